-- The double's one entrance: a command as a table goes in, and its reply as JSON comes out.
local clock = require("clock")
local geometry = require("geometry")
local guard = require("guard")
local json = require("json")
local library = require("sandbox.library")
local objects = require("objects")
local people = require("people")
local physics = require("physics")
local proxies = require("proxies")
local saving = require("saving")
local scripts = require("scripts")
local session = require("session")
local tables = require("tables")
local ui = require("ui")
local views = require("views")
local world = require("world")
local zones = require("zones")

local commands = {}
local save -- the one that was given, which `open` starts from

local function ids(list) return tables.map(list, function(object) return object.id end) end
local function owner(given) return given.object or world.global end

function commands.give(given) save = given.save end
function commands.open(given) session.open(save, given) end
function commands.source(given) return library.sources[given.chunk] end
function commands.advance(given) clock.advance(given.frames) end
function commands.settle() end
function commands.save() return saving.snapshot().save end
function commands.world(given) return world[given.key] end
function commands.rig(given) world.rigged = given.values end
function commands.alive(given) return world.by_id[given.of] ~= nil end
function commands.describe(given) return views.describe(given.object) end
function commands.contents(given) return views.contents(given.object) end
function commands.json(given) return objects.save(given.object) end
function commands.texts(given) return views.texts(owner(given), given.by) end
function commands.buttons(given) return views.buttons(owner(given), given.by) end
function commands.menu() return views.labels(world.global.menu) end
commands.hot_seat_colors = people.hot_seat_colors
function commands.hotkeys() return views.labels(world.hotkeys) end
commands.autosave, commands.reload, commands.rewind = saving.autosave, session.reload, session.rewind
commands.save_and_play = session.save_and_play
commands.card_counts, commands.fingerprint = views.card_counts, views.fingerprint

function commands.act(given)
  local result = session.act(given.act, given)
  return result and result.id
end

function commands.chat(given)
  local lines = {}
  for index = math.max(1, #world.chat + 1 - (given.last or #world.chat)), #world.chat do
    lines[#lines + 1] = world.chat[index]
  end
  return lines
end

function commands.state(given)
  scripts.save(owner(given))
  return owner(given).data.LuaScriptState or ""
end

function commands.find(given)
  return ids(tables.filter(world.objects, function(object)
    local data, near = object.data, given.near
    return (not given.name or (data.Nickname or "") == given.name)
      and (not given.notes or (data.GMNotes or "") == given.notes)
      and (not given.type or object.type == given.type)
      and (not given.tag or objects.has_tag(object, given.tag))
      and (not near or not object.data.Locked and not object.occupants
        and geometry.distance(geometry.point(near.x, object.position.y, near.z), object.position) <= given.within)
  end))
end

function commands.hand(given)
  local hand = zones.hands(given.color)[1]
  return ids(hand and hand.occupants or {})
end

function commands.spawn(given)
  local object = guard.outside(objects.spawn, given.json, {})
  local at = given.at
  physics.move(object, at and geometry.point(at.x, world.surface + 1, at.z) or object.position)
  return object.id
end

function commands.element(given)
  local state = ui.of(owner(given))
  local node = state.by_id[given.label] or guard.impossible('no XML element has the id "' .. given.label .. '"')
  return given.name and { ui.attribute(state, node, given.name) } or { ui.text(node) }
end

function commands.dialog(given)
  local dialog = world.dialogs[given.by]
  return dialog and dialog.text
end

local function plain(value, depth)
  local record = proxies.record(value)
  if record then return record.data and record.data.GUID or record.color or "-1" end
  if type(value) == "function" or type(value) == "thread" or depth > 50 then return type(value) end
  if type(value) ~= "table" then return value end
  local result, is_list = {}, #tables.keys(value) == #value
  for key, item in next, value do result[is_list and key or tostring(key)] = plain(item, depth + 1) end
  return result
end

function commands.run(given)
  local script = owner(given).script or guard.impossible("this object has no script to run Lua in")
  local _, result = scripts.execute(script, given.source)
  return plain(result, 0)
end

-- Of the data in a generated Global script, only the places, which players see drawn on the mats.
function commands.layout(given)
  local _, layout = guard.run({ name = "the table's layout" }, "the layout", function()
    return assert(load(given.source, "=layout", "t", {}))().table
  end)
  return plain(layout, 0)
end

function commands.message(given) scripts.emit("onExternalMessage", given.data) end
function commands.monkey(given) return require("monkey").run(given) end
function commands.play(given) return require("bots").play(save, given) end

local function perform(given)
  guard.renew()
  if given.id then given.object = session.object(given.id) end
  local result = commands[given.command](given)
  if given.settle then session.settle() end
  return result
end

guard.watch()
collectgarbage("setpause", 400)

return function(given)
  local ok, result = xpcall(perform, function(problem)
    local reason = guard.impossibility(problem)
    if reason then return "impossible: " .. reason end
    return guard.MOONSHARP and problem or debug.traceback(tostring(problem))
  end, given)
  local reply = { errors = world.errors, remarks = world.remarks[1] and world.remarks }
  world.errors, world.remarks = {}, {}
  if ok then reply.result = result else reply.failure = result end
  return json.encode(reply)
end
