-- The game's global functions and values.
local color = require("api.color")
local course = require("course")
local environment = require("environment")
local guard = require("guard")
local handlers = require("handlers")
local names = require("names")
local objects = require("objects")
local originals = require("originals")
local people = require("people")
local piles = require("api.piles")
local players = require("api.players")
local proxies = require("proxies")
local screen = require("api.screen")
local scripts = require("scripts")
local spawning = require("api.spawning")
local tables = require("tables")
local vector = require("api.vector")
local wait = require("api.wait")
local widgets = require("api.widgets")
local world = require("world")

local functions = { getSeatedPlayers = people.seated, group = piles.group }

local function scan(test)
  if handlers.runs_every_frame() then
    guard.unwise("looking through all objects in " .. guard.running() .. " would slow every frame")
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

for name, spawner in pairs(spawning.functions) do functions[name] = spawner end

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

proxies.add_effects(functions, "log logStyle showHotkeyConfig setLookingForPlayers storeRewindState allowRewindStore")
proxies.add_unmodelled(functions, "", "flipTable")
functions.stringColorToRGB = color.named

function functions.logString(value, label) return (label and label .. "\n" or "") .. tostring(value) end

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
  local owner = proxies.record(value) or value == nil and world.global
  if not (owner and scripts.has_handler(owner, name)) then
    return guard.unwise('startLuaCoroutine found no global function "' .. tostring(name) .. '"')
  end
  wait.start_coroutine(owner.script, name)
  return true
end

local classes = tables.copy(require("api.room"))
classes.Hands, classes.Player, classes.Turns = players.hands, players.manager, players.turns
classes.JSON, classes.Wait, classes.Timer = require("api.encoding"), wait.class, wait.timer

local provided = environment.provided
for name, implementation in pairs(functions) do
  provided[name] = function() return implementation end
end
for name in pairs(names.globals) do
  if names.classes[name] then
    provided[name] = function()
      world.room[name] = world.room[name] or proxies.new(classes[name] or { name = name }, { members = {} })
      return world.room[name]
    end
  end
end
provided.Vector, provided.Color = vector.class, color.class

-- In the game JSON is a table of Lua functions, which a script may add to or replace.
local strict_json = provided.JSON
function provided.JSON()
  local json = strict_json()
  return world.lenient and { encode = json.encode, encode_pretty = json.encode, decode = json.decode } or json
end

function provided.self(script) return script.owner.proxy end
function provided.Global() return world.global.proxy end
function provided.UI() return screen.of(world.global) end

-- The game has neither. The Lua library looks for them, to tell a playtest what it says and does.
function provided.ttsToolsTranslated() return originals.note end
function provided.ttsToolsObserved() return course.hear end

return { functions = functions, classes = classes }
