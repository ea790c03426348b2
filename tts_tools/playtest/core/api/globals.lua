-- The game's global functions and values.
local clock = require("clock")
local color = require("api.color")
local course = require("course")
local geometry = require("geometry")
local guard = require("guard")
local json = require("json")
local kinds = require("kinds")
local names = require("names")
local objects = require("objects")
local originals = require("originals")
local people = require("people")
local physics = require("physics")
local piles = require("api.piles")
local players = require("api.players")
local proxies = require("proxies")
local screen = require("api.screen")
local scripts = require("scripts")
local tables = require("tables")
local utf16 = require("sandbox.utf16")
local vector = require("api.vector")
local wait = require("api.wait")
local widgets = require("api.widgets")
local world = require("world")

local functions = { getSeatedPlayers = people.seated, group = piles.group }

local function scan(test)
  local running = guard.running()
  if running == "onUpdate" or running == "onFixedUpdate" then
    guard.refuse("looking through all objects in " .. running .. " would slow every frame")
  end
  return objects.proxies(test and tables.filter(world.objects, test) or world.objects)
end

function functions.getObjects() return scan() end
function functions.getAllObjects() return scan(function(object) return object.type ~= "Hand" end) end
function functions.getObjectsWithTag(tag) return functions.getObjectsWithAnyTags({ guard.text(tag, "the tag") }) end

function functions.getObjectsWithAnyTags(tags)
  return scan(function(object) return objects.has_any_tag(object, tags) end)
end

function functions.getObjectsWithAllTags(tags)
  return scan(function(object)
    return #tables.filter(tags, function(tag) return objects.has_tag(object, tag) end) == #tags
  end)
end

function functions.getObjectFromGUID(guid)
  local object = guid == "-1" and world.global or world.by_guid[guid or ""]
  return object and object.proxy
end

function functions.destroyObject(value)
  objects.destroy(piles.living(value, "what destroyObject destroys"))
  return true
end

local function check_data(data)
  if type(data.Name) ~= "string" then guard.fail("an object's data needs a Name") end
  if kinds.of(data.Name) ~= "Deck" then return end
  local cards, ids = data.ContainedObjects or {}, data.DeckIDs or {}
  if #cards < 2 then guard.refuse("a deck needs two ContainedObjects or more. Spawn one card as a Card") end
  for index = 1, math.max(#cards, #ids) do
    if not cards[index] or cards[index].CardID ~= ids[index] then
      guard.refuse("a deck's DeckIDs must list the CardID of each of its ContainedObjects")
    end
  end
end

local function spawner(name, keys, data_of)
  local known = tables.words(keys .. " position rotation scale callback_function")
  functions[name] = function(how)
    local data = data_of(guard.parameters(how, known, name))
    check_data(data)
    local callback = how.callback_function and scripts.callback(how.callback_function, "callback_function")
    local object = objects.spawn(data, { callback = callback })
    if how.rotation then object.rotation = geometry.normal(geometry.read(how.rotation, "the rotation")) end
    if how.scale then object.scale = geometry.read(how.scale, "the scale") end
    physics.move(object, how.position and geometry.read(how.position, "the position") or object.position)
    return object.proxy
  end
end

spawner("spawnObject", "type sound snap_to_grid", function(how)
  if not kinds.is_known(how.type) or kinds.of(how.type) == "Deck" then
    guard.refuse('the playtest double cannot spawn the type "' .. tostring(how.type) .. '"')
  end
  return { Name = how.type }
end)
spawner("spawnObjectData", "data", function(how)
  return objects.rekey(proxies.copy(guard.expect(how.data, "table", "data")), tostring)
end)
spawner("spawnObjectJSON", "json", function(how)
  return guard.expect(json.decode(guard.expect(how.json, "string", "json"), utf16.character), "table", "the JSON")
end)

function functions.printToAll(text, tint)
  if tint then color.read(tint) end
  return people.tell(text)
end

function functions.printToColor(text, to, tint)
  if tint then color.read(tint) end
  return people.tell(text, people.check_color(to))
end
functions.broadcastToAll, functions.broadcastToColor = functions.printToAll, functions.printToColor

function functions.print(...)
  local parts = table.pack(...)
  for index = 1, parts.n do parts[index] = tostring(parts[index]) end
  people.tell(table.concat(parts, "\t"), world.people[1] and world.people[1].color)
end

function functions.log() return true end
functions.logStyle, functions.showHotkeyConfig = functions.log, functions.log
functions.stringColorToRGB = color.read

function functions.sendExternalMessage(data)
  table.insert(world.external, proxies.copy(guard.expect(data, "table", "the message")))
  return true
end

function functions.addContextMenuItem(label, action) return widgets.addContextMenuItem(world.global, label, action) end
function functions.clearContextMenu() return widgets.clearContextMenu(world.global) end

function functions.addHotkey(label, action, on_release)
  table.insert(world.hotkeys, {
    label = guard.text(label, "the label"), callback = scripts.callback(action, "a hotkey's function"),
    on_release = on_release,
  })
  return true
end

function functions.clearHotkeys()
  world.hotkeys = {}
  return true
end

function functions.startLuaCoroutine(value, name)
  local owner = proxies.record(value)
  if not (owner and scripts.has_handler(owner, name)) then
    guard.fail('startLuaCoroutine found no global function "' .. tostring(name) .. '"')
  end
  wait.start_coroutine(owner.script, name)
  return true
end

local notes = { name = "Notes", methods = {} }

function notes.methods.getNotes() return world.global.data.Note or "" end

function notes.methods.setNotes(_, text)
  world.global.data.Note = guard.text(text, "the notes")
  return true
end

function notes.methods.getNotebookTabs()
  local tabs, saved = {}, world.global.data.TabStates or {}
  while saved[tostring(#tabs)] do
    local tab = saved[tostring(#tabs)]
    tabs[#tabs + 1] = { index = #tabs, title = tab.title, body = tab.body, color = tab.color }
  end
  return tabs
end

local function one_frame() return 1 / clock.FPS end
local time = { name = "Time", getters = {
  time = function() return world.frame / clock.FPS end, delta_time = one_frame, fixed_delta_time = one_frame,
} }

local classes = {
  Hands = players.hands, JSON = require("api.encoding"), Notes = notes, Player = players.manager,
  Time = time, Turns = players.turns, Wait = wait.class,
}

local provided = scripts.provided
for name, implementation in pairs(functions) do
  provided[name] = function() return implementation end
end
for name in pairs(names.globals) do
  if names.classes[name] then
    provided[name] = function() return proxies.new(classes[name] or { name = name }, {}) end
  end
end
provided.Vector, provided.Color = vector.class, color.class
function provided.self(script) return script.owner.proxy end
function provided.Global() return world.global.proxy end
function provided.UI() return screen.of(world.global) end

-- The game has neither. The Lua library looks for them, to tell a playtest what it says and does.
function provided.ttsToolsTranslated() return originals.note end
function provided.ttsToolsObserved() return course.hear end

return { functions = functions, classes = classes }
