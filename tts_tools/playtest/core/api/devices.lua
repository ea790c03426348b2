-- Objects that hold a value or have controls of their own: counters, texts, clocks, books and the like.
local color = require("api.color")
local guard = require("guard")
local motion = require("api.motion")
local people = require("people")
local physics = require("physics")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")

local methods, getters, classes = {}, {}, {}

-- By type: where the value is in the JSON, and what it is when absent.
local VALUES = {
  Counter = { "Counter", "value", 0 }, ["3D Text"] = { "Text", "Text", "" },
  Clock = { "Clock", "SecondsPassed", 0 }, Tablet = { "Tablet", "PageURL", "" },
}

local function get(object, part, key, default) return (object.data[part] or {})[key] or default end

local function set(object, part, key, value)
  object.data[part] = tables.copy(object.data[part] or {})
  object.data[part][key] = value
  return true
end

local function has_owner(object) return object.type == "Hand" or object.type == "Fog" end

function methods.getValue(object)
  if object.data.RotationValues then return motion.getRotationValue(object) end
  if VALUES[object.type] then return get(object, table.unpack(VALUES[object.type])) end
  return has_owner(object) and object.data.FogColor or tonumber(string.match(object.data.Name, "^Chip_(%d+)") or "")
end

function methods.setValue(object, value)
  local where, sides = VALUES[object.type], object.data.RotationValues
  if sides then
    motion.setRotationValue(object, not physics.side(object, value) and (sides[value] or {}).Value or value)
  elseif where then
    value = where[3] == 0 and math.floor(guard.expect(value, "number", "the value")) or guard.text(value, "the text")
    set(object, where[1], where[2], value)
  elseif has_owner(object) then
    object.data.FogColor = people.check_color(value)
  else
    guard.unwise("setValue does nothing to a " .. object.type)
    return false
  end
  return true
end

-- Returns the device's functions. Other objects have nil for it.
local function device(name, is_one, members)
  local class = proxies.add_members({ name = name, methods = {} }, members or {})
  classes[name] = class
  getters[name] = function(object) return is_one(object) and proxies.new(class, object) or nil end
  return class.methods
end

local function of_type(wanted) return function(object) return object.type == wanted end end

local counter = device("Counter", of_type("Counter"))
counter.getValue, counter.setValue = methods.getValue, methods.setValue
function counter.increment(object) return methods.setValue(object, methods.getValue(object) + 1) end
function counter.decrement(object) return methods.setValue(object, methods.getValue(object) - 1) end
function counter.clear(object) return methods.setValue(object, 0) end

local text = device("TextTool", of_type("3D Text"))
text.getValue, text.setValue = methods.getValue, methods.setValue
function text.getFontSize(object) return get(object, "Text", "fontSize", 64) end

function text.setFontSize(object, size)
  return set(object, "Text", "fontSize", guard.expect(size, "number", "the size"))
end

function text.getFontColor(object) return color.read(get(object, "Text", "colorstate", "White")) end
function text.setFontColor(object, tint) return set(object, "Text", "colorstate", tables.copy(color.read(tint))) end

local stopwatch = device("Clock", of_type("Clock"), { paused = true })
stopwatch.getValue, stopwatch.setValue = methods.getValue, methods.setValue
proxies.add_unmodelled(stopwatch, "Clock.", "pauseStart startStopwatch showCurrentTime")

local book = device("Book", function(object) return object.data.Name == "Custom_PDF" end, { page_offset = 0 })
proxies.add_effects(book, "setHighlight clearHighlight")
function book.getPage(object) return get(object, "CustomPDF", "PDFPage", 0) end

function book.setPage(object, page)
  if page == book.getPage(object) then return true end
  set(object, "CustomPDF", "PDFPage", guard.expect(page, "number", "the page"))
  scripts.emit("onObjectPageChange", object.proxy)
  scripts.tell(object.script, "onPageChange")
  return true
end

local bundle = device("AssetBundle", function(object) return string.find(object.data.Name, "^Custom_Assetbundle") end)
function bundle.getLoopingEffectIndex(object) return get(object, "CustomAssetbundle", "LoopingEffectIndex", 0) end
function bundle.playTriggerEffect(object, index) scripts.emit("onObjectTriggerEffect", object.proxy, index) end

function bundle.playLoopingEffect(object, index)
  set(object, "CustomAssetbundle", "LoopingEffectIndex", guard.expect(index, "number", "the index"))
  scripts.emit("onObjectLoopingEffect", object.proxy, index)
end

proxies.add_effects(device("RPGFigurine", of_type("rpgFigurine")), "attack changeMode die")
proxies.add_unmodelled(device("LayoutZone", of_type("Layout")), "LayoutZone.", "layout setOptions")
proxies.add_unmodelled(device("Container", function(object) return object.contents end), "Container.", "search")
device("Browser", of_type("Tablet"), { url = "", pixel_width = 1280 })

return { methods = methods, getters = getters, classes = classes }
