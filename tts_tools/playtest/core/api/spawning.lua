-- The ways in which scripts make objects: from a type, from data, and as copies.
local geometry = require("geometry")
local guard = require("guard")
local json = require("json")
local kinds = require("kinds")
local objects = require("objects")
local physics = require("physics")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local utf16 = require("sandbox.utf16")
local world = require("world")

local functions, methods = {}, {}
local spawning = { functions = functions, methods = methods }

spawning.CALLBACK_KEYS = "callback_function callback callback_owner params"

function spawning.callback_of(how)
  if how.callback_function then return scripts.callback(how.callback_function, "callback_function") end
  if not how.callback or how.callback == "" then return nil end
  guard.unwise("callback and callback_owner are old names. Use callback_function")
  local owner, name, params = proxies.record(how.callback_owner) or world.global, how.callback, how.params
  return function(object) scripts.call_named(owner, tostring(name), object, params) end
end

local function check_deck(data)
  local cards, ids = data.ContainedObjects or {}, data.DeckIDs or {}
  if #cards < 2 then guard.unwise("a deck needs two ContainedObjects or more. Spawn one card as a Card") end
  for index = 1, math.max(#cards, #ids) do
    if not cards[index] or cards[index].CardID ~= ids[index] then
      guard.unwise("a deck's DeckIDs must list the CardID of each of its ContainedObjects")
    end
  end
end

local function checked(data)
  if type(data.Name) ~= "string" then guard.fail("an object's data needs a Name") end
  if kinds.of(data) == "Deck" then check_deck(data) end
  return data
end

local function spawn(data, how, position)
  if how.guid then data.GUID = guard.text(how.guid, "guid") end
  local object = objects.spawn(data, { callback = spawning.callback_of(how) })
  if how.rotation then object.rotation = geometry.normal(geometry.read(how.rotation, "the rotation")) end
  if how.scale then object.scale = geometry.read(how.scale, "the scale") end
  position = how.position or position
  physics.move(object, position and geometry.read(position, "the position") or object.position)
  return object.proxy
end

local function keys(own) return tables.words(own .. " position rotation scale " .. spawning.CALLBACK_KEYS) end

local function spawner(name, own_keys, data_of)
  local known = keys(own_keys .. " guid")
  functions[name] = function(how) return spawn(data_of(guard.parameters(how, known, name)), how) end
end

spawner("spawnObject", "type sound snap_to_grid", function(how)
  local data = { Name = guard.text(how.type, "the type") }
  if not kinds.is_known(data.Name) then guard.unmodelled('spawning the type "' .. data.Name .. '"', true) end
  if kinds.of(data) == "Deck" then
    data.DeckIDs = {}
    for index = 1, 52 do data.DeckIDs[index] = index - 1 end
  end
  return data
end)
spawner("spawnObjectData", "data", function(how)
  return checked(objects.rekey(proxies.copy(guard.expect(how.data, "table", "data")), tostring))
end)
spawner("spawnObjectJSON", "json", function(how)
  local data = json.decode(guard.expect(how.json, "string", "json"), utf16.character)
  return checked(guard.expect(data, "table", "the JSON"))
end)

local CLONING = keys("snap_to_grid sound")

function methods.clone(object, how)
  return spawn(objects.to_json(object), guard.parameters(how or {}, CLONING, "clone"), { 0, 3, 0 })
end

function methods.reload(object)
  local data = objects.to_json(object)
  objects.destroy(object)
  return spawn(data, {})
end

function functions.copy(list)
  world.room.clipboard = tables.map(guard.expect(list, "table", "the objects to copy"), function(value)
    return objects.to_json(proxies.record(value) or guard.fail("copy takes a list of objects"))
  end)
  return true
end

function functions.paste(how)
  local copies = world.room.clipboard
  if not copies then return nil end
  local to = geometry.read(how and how.position or { 0, 3, 0 }, "the position")
  return tables.map(copies, function(data)
    local pose, first = data.Transform, copies[1].Transform
    return spawn(data, {}, { to.x + pose.posX - first.posX, to.y, to.z + pose.posZ - first.posZ })
  end)
end

return spawning
