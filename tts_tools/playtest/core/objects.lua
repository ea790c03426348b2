-- The life of a loose object: from its JSON, through spawning, to its end, and back to JSON.
-- `object.data` is its own JSON but for the pose and the contents. JSON in a container is shared
-- between copies, and never changed.
local ascii = require("ascii")
local clock = require("clock")
local geometry = require("geometry")
local guard = require("guard")
local kinds = require("kinds")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local ui = require("ui")
local world = require("world")

local objects = {}

objects.class = nil -- set by `api.object`
local point = geometry.point
local MAX_OBJECTS = 5000

function objects.reset()
  world.objects, world.zones, world.by_guid, world.by_id = {}, {}, {}, {}
end

function objects.new_guid()
  local guid = ""
  for _ = 1, 6 do
    local digit = world.random.between(1, 16)
    guid = guid .. string.sub("0123456789abcdef", digit, digit)
  end
  return world.by_guid[guid] and objects.new_guid() or guid
end

local function claim_guid(object, renew)
  local guid = object.data.GUID
  if renew or not guid or guid == "" or world.by_guid[guid] then guid = objects.new_guid() end
  object.data.GUID, world.by_guid[guid] = guid, object
end

-- A deck may list its cards by their ids alone, and a bowl lists no stones.
local function cards_of(data)
  local stone = string.match(data.Name, "^go_game_bowl(.*)")
  if stone then return { { Name = "go_game_piece" .. stone } } end
  return tables.map(data.DeckIDs or {}, function(id) return { Name = "Card", CardID = id } end)
end

-- Gives an object the type, contents and sides that its data calls for.
function objects.take_shape(object)
  local data = object.data
  object.type, object.size = kinds.of(data)
  if not object.contents and (object.type == "Deck" or object.type == "Bag" or object.type == "Infinite") then
    object.contents, data.ContainedObjects = tables.list(data.ContainedObjects or cards_of(data)), nil
  end
  if not object.contents and kinds.is_stack(object) then
    local piece = tables.copy(data)
    piece.Name, piece.Number, piece.MaterialIndex, piece.MeshIndex = kinds.stacked_name(object), nil, nil, nil
    object.contents = {}
    for index = 1, math.min(data.Number or 2, MAX_OBJECTS) do object.contents[index] = piece end
  end
  if not (data.RotationValues and data.RotationValues[1]) then data.RotationValues = kinds.default_sides(data) end
end

local function add(json, id)
  if type(json.Name) ~= "string" then guard.fail("an object's data needs a Name") end
  if #world.objects >= MAX_OBJECTS then guard.give_up("more than " .. MAX_OBJECTS .. " objects lie on the table") end
  local data, pose = tables.copy(json), {}
  for key, value in next, type(json.Transform) == "table" and json.Transform or {} do pose[key] = tonumber(value) end
  local object = {
    id = id or world.new_id(), data = data, resting = true,
    position = point(pose.posX or 0, pose.posY or 0, pose.posZ or 0),
    rotation = geometry.normal(point(pose.rotX or 0, pose.rotY or 0, pose.rotZ or 0)),
    scale = point(pose.scaleX or 1, pose.scaleY or 1, pose.scaleZ or 1),
    buttons = {}, inputs = {}, lingering = {}, menu = {}, members = {},
  }
  objects.take_shape(object)
  object.proxy = proxies.new(objects.class, object)
  world.objects[#world.objects + 1] = object
  world.by_id[object.id] = object
  if kinds.is_zone(object) then
    object.occupants = {}
    world.zones[#world.zones + 1] = object
  end
  return object
end

-- An object of a save that is being loaded. Its script is started later, with the others.
function objects.load(json, id)
  local object = add(json, id)
  claim_guid(object)
  return object
end

-- `how` has `callback` and `taken`. The caller gives the object its place.
function objects.spawn(json, how)
  local object = add(json)
  object.spawning, object.resting, object.frozen_until = true, false, math.huge
  if world.lenient then claim_guid(object) end
  local function call_back()
    if object.destroyed then return end
    local frames = object.glide and object.glide.finish - world.frame or 0
    local waits = frames > 0 and how.taken and not world.quirks.callbacks_ignore_motion
    if waits then return clock.after(frames, call_back) end
    how.callback(object.proxy)
  end
  clock.after(world.lenient and 1 or world.random.between(1, 3), function()
    if object.destroyed then return end
    if not world.lenient then claim_guid(object, how.taken and world.quirks.guids_change) end
    object.spawning, object.frozen_until = false, world.frame + 1
    ui.load(object)
    scripts.start(object)
    local load_first = world.quirks.load_precedes_callback
    if load_first then scripts.load(object) end
    scripts.emit("onObjectSpawn", object.proxy)
    scripts.tell(object.script, "onSpawn")
    if how.callback then call_back() end
    if not load_first then scripts.load(object) end
  end)
  return object
end

-- The reference stays usable until the next frame.
function objects.destroy(object, joining)
  if object.destroyed or object.dying then return end
  object.dying, object.ended_by = true, world.lenient and world.move
  scripts.emit("onObjectDestroy", object.proxy)
  scripts.tell(object.script, "onDestroy")
  object.destroyed, object.held_by = world.frame, nil
  if world.quirks.scripts_end_at_once then scripts.stop(object) end
  clock.cancel(object.landing)
  tables.remove(world.objects, object)
  tables.remove(world.zones, object)
  if world.by_guid[object.data.GUID or ""] == object then world.by_guid[object.data.GUID] = nil end
  world.by_id[object.id] = nil
  for _, zone in ipairs(tables.list(world.zones)) do
    if tables.index_of(zone.occupants, object) then
      tables.remove(zone.occupants, object)
      if world.quirks.joining_leaves_zones or not joining then objects.tell_of_zone("Leave", zone, object) end
    end
  end
  scripts.stop(object)
end

function objects.tell_of_zone(way, zone, object)
  scripts.emit("onObject" .. way .. "Zone", zone.proxy, object.proxy)
  if zone.type == "Scripting" then
    scripts.emit("onObject" .. way .. "ScriptingZone", zone.proxy, object.proxy)
  end
end

local function describe_deck(data, contents)
  local sheets = tables.copy(data.CustomDeck or {})
  data.DeckIDs = {}
  for index, card in ipairs(contents) do
    data.DeckIDs[index] = card.CardID or 0
    if card.CustomDeck then
      for key, sheet in next, card.CustomDeck do sheets[key] = sheets[key] or sheet end
    end
  end
  data.CustomDeck = next(sheets) and sheets or nil
end

-- Holds the script's state as last saved or set: the game runs no onSave to copy an object.
function objects.to_json(object)
  local data, position, rotation, scale = tables.copy(object.data), object.position, object.rotation, object.scale
  data.Transform = {
    posX = position.x, posY = position.y, posZ = position.z,
    rotX = rotation.x, rotY = rotation.y, rotZ = rotation.z,
    scaleX = scale.x, scaleY = scale.y, scaleZ = scale.z,
  }
  data.XmlUI = ui.saved(object)
  if kinds.is_stack(object) then
    data.Number = #object.contents
  elseif object.contents and object.contents[1] then
    data.ContainedObjects = tables.list(object.contents)
  end
  if object.type == "Deck" then describe_deck(data, object.contents) end
  return data
end

function objects.save(object)
  scripts.save(object)
  return objects.to_json(object)
end

-- Converts, in place, the keys of the maps that JSON keeps as text and the game as numbers.
function objects.rekey(data, convert)
  for _, name in ipairs({ "CustomDeck", "States" }) do
    if type(data[name]) == "table" then
      local map = {}
      for key, value in next, data[name] do
        map[convert(key) or key] = name == "States" and objects.rekey(value, convert) or value
      end
      data[name] = map
    end
  end
  for _, item in ipairs(data.ContainedObjects or {}) do objects.rekey(item, convert) end
  return data
end

function objects.has_tag(object, wanted)
  for _, tag in ipairs(object.data.Tags or {}) do
    if ascii.lower(tag) == ascii.lower(wanted) then return true end
  end
  return false
end

function objects.has_any_tag(object, tags)
  for _, tag in ipairs(tags or {}) do
    if objects.has_tag(object, tag) then return true end
  end
  return false
end

-- As for zones and snap points: no tags means anything.
function objects.suits(object, tags)
  return not (tags and tags[1]) or objects.has_any_tag(object, tags)
end

-- What `getObjects`, `getStates` and `getAttachments` tell of an object that is not loose.
function objects.summary(json, index)
  local nickname = json.Nickname or ""
  return {
    index = index, guid = json.GUID or "", nickname = nickname, name = nickname ~= "" and nickname or json.Name,
    description = json.Description or "", gm_notes = json.GMNotes or "", tags = tables.list(json.Tags or {}),
    memo = json.Memo or world.lenient and "" or nil,
    lua_script = json.LuaScript or "", lua_script_state = json.LuaScriptState or "",
  }
end

-- The table itself, which casts hit and things land on.
function objects.table()
  if not world.room.table then
    world.room.table = {
      id = 0, data = { Name = world.global.data.Table or "Table", GUID = "000000", Locked = true }, type = "Surface",
      position = point(0, world.surface - 0.5, 0), rotation = point(0, 0, 0), scale = point(1, 1, 1),
      size = point(200, 1, 200), resting = true,
      buttons = {}, inputs = {}, lingering = {}, menu = {}, members = { interactable = false },
    }
    world.room.table.proxy = proxies.new(objects.class, world.room.table)
  end
  return world.room.table
end

function objects.proxies(list)
  local result = {}
  for index = 1, #list do result[index] = list[index].proxy end
  return result
end

return objects
