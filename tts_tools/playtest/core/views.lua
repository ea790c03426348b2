-- The table as plain data: all of it for tests, and what one seat can see for bots.
local containers = require("containers")
local geometry = require("geometry")
local kinds = require("kinds")
local objects = require("objects")
local physics = require("physics")
local tables = require("tables")
local ui = require("ui")
local world = require("world")

local views = {}

function views.labels(list)
  return tables.map(list, function(item) return item.label end)
end

function views.is_clickable(button) return button.width > 0 and button.height > 0 end

local function rounded(number) return math.floor(number * 1000 + 0.5) / 1000 end
local function triple(at) return { rounded(at.x), rounded(at.y), rounded(at.z) } end

function views.spin(object) return math.floor(physics.rotation(object).y + 0.5) % 360 end
function views.quantity(object) return object.contents and #object.contents or 1 end

function views.value(object)
  local value = objects.class.methods.getValue(object)
  return object.data.RotationValues and type(value) == "string" and tonumber(value) or value
end

-- The spin at which a card would read as the button does. A face-down card does not mirror it.
local function button_spins(object)
  return tables.map(object.buttons, function(button)
    return math.floor(physics.rotation(object).y + (button.rotation and button.rotation.y or 0) + 0.5) % 360
  end)
end

function views.describe(object)
  local data = object.data
  return {
    name = data.Nickname or "", notes = data.GMNotes or "", description = data.Description or "",
    memo = data.Memo, type = object.type, guid = data.GUID, tags = data.Tags or {}, locked = data.Locked or false,
    position = triple(physics.position(object)), rotation = triple(physics.rotation(object)),
    spin = views.spin(object), face_down = physics.is_face_down(object), value = views.value(object),
    quantity = views.quantity(object), buttons = views.labels(object.buttons), menu = views.labels(object.menu),
    inputs = tables.map(object.inputs, function(input) return input.value or "" end),
    hand = object.hand and object.hand.data.FogColor, button_spins = button_spins(object),
  }
end

function views.contents(object)
  return tables.map(object.contents and containers.top_first(object) or {}, function(item)
    return {
      name = item.Nickname or "", gm_notes = item.GMNotes or "", description = item.Description or "",
      guid = item.GUID or "", memo = item.Memo, tags = item.Tags or {},
    }
  end)
end

function views.texts(owner, color)
  return tables.filter(tables.map(ui.visible(owner, color), ui.text), function(text) return text ~= "" end)
end

function views.buttons(owner, color) return tables.map(ui.controls(owner, color), ui.label) end

-- Whether a script has hidden it from a colour, or with nil from anybody. `way` may be "invisible".
function views.is_hidden(object, color, way)
  if not object.hiders then return false end
  for id, colors in pairs(object.hiders) do
    if string.sub(id, 1, #way) == way and (color and tables.index_of(colors, color) or not color and colors[1]) then
      return true
    end
  end
  return false
end

-- Whether a colour, or with nil everybody, can see the face of a card or of a deck's top card.
function views.shows_face(object, color)
  if views.is_hidden(object, color, "") then return false end
  if object.hand and object.hand.data.FogColor ~= color then return false end
  return not geometry.is_face_down(object.rotation)
end

function views.identity(json)
  return (json.GMNotes or "") ~= "" and json.GMNotes or json.Nickname or ""
end

-- How many there are of each card and piece, wherever it is. An infinite bag's pattern does not count.
function views.card_counts()
  local counts = {}
  local function count(json, contents)
    local name, copies = json.Name, kinds.copies(json)
    if copies > 0 then
      local identity = views.identity(json)
      counts[identity] = (counts[identity] or 0) + (contents and #contents or copies)
    elseif contents and name ~= "Infinite_Bag" then
      for index = 1, #contents do count(contents[index], contents[index].ContainedObjects) end
    end
  end
  for _, object in ipairs(world.objects) do count(object.data, object.contents) end
  return counts
end

local function in_any_order(list)
  return table.concat(tables.sort_texts(views.labels(list)), " | ")
end

-- A line for each thing that a save and load must keep, by a name for that thing.
function views.fingerprint()
  local lines = { ["whose turn it is"] = world.turns.turn_color }
  for _, person in ipairs(world.people) do
    lines["the screen of " .. person.color] = table.concat(views.texts(world.global, person.color), " | ")
  end
  lines["the hotkeys"] = in_any_order(world.hotkeys)
  for _, object in ipairs(world.objects) do
    if not kinds.is_zone(object) then
      local at = object.position
      lines[object.type .. ' "' .. (object.data.Nickname or "") .. '" (' .. object.id .. ")"] = table.concat({
        math.floor(at.x * 10 + 0.5) / 10, math.floor(at.z * 10 + 0.5) / 10, views.spin(object),
        geometry.is_face_down(object.rotation) and "face down" or "face up", tostring(views.value(object)),
        in_any_order(object.buttons), in_any_order(object.menu),
        table.concat(views.texts(object), " | "),
        table.concat(tables.map(object.contents or {}, views.identity), " | "),
      }, ", ")
    end
  end
  return lines
end

return views
