-- The `Object` class, and the part of it that `Global` has.
local devices = require("api.devices")
local guard = require("guard")
local json = require("json")
local objects = require("objects")
local physics = require("physics")
local proxies = require("proxies")
local saving = require("saving")
local screen = require("api.screen")
local scripts = require("scripts")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")
local zones = require("zones")

local methods, getters, setters = {}, tables.copy(devices.getters), {}

for _, part in ipairs({
  require("api.motion"), require("api.piles").methods, require("api.widgets"), require("api.spawning").methods,
  require("api.states"), require("api.custom"), require("api.appearance"), devices.methods,
}) do
  for name, method in pairs(part) do methods[name] = method end
end

for name, key in pairs({
  Name = "Nickname", Description = "Description", GMNotes = "GMNotes", LuaScript = "LuaScript",
}) do
  methods["get" .. name] = function(object) return object.data[key] or "" end
  methods["set" .. name] = function(object, text)
    object.data[key] = guard.text(text, "the argument of set" .. name)
    return true
  end
end

-- Members that are saved: the key in the JSON, and the value when that is absent.
for name, saved in pairs({
  auto_raise = { "Autoraise", true }, drag_selectable = { "DragSelectable", true },
  grid_projection = { "GridProjection", false }, hide_when_face_down = { "HideWhenFaceDown", false },
  ignore_fog_of_war = { "IgnoreFoW", false }, locked = { "Locked", false },
  measure_movement = { "MeasureMovement", false }, script_code = { "LuaScript", "" },
  script_state = { "LuaScriptState", "" }, sticky = { "Sticky", true }, tooltip = { "Tooltip", true },
  use_grid = { "Grid", true }, use_hands = { "Hands", false }, use_snap_points = { "Snap", true },
  value = { "Value", 0 },
}) do
  local key, default = saved[1], saved[2]
  getters[name] = function(object)
    if object.data[key] == nil then return default end
    return object.data[key]
  end
  setters[name] = function(object, value) object.data[key] = guard.expect(value, type(default), name) end
end

proxies.add_members({ getters = getters, setters = setters }, {
  angular_drag = 0.1, bounciness = 0, drag = 0.1, dynamic_friction = 0.6, gizmo_selectable = true,
  interactable = true, mass = 1, max_typed_number = -1, static_friction = 0.6, use_gravity = true,
  use_rotation_value_flip = false, value_flags = 0, held_reduce_force = false,
  alt_view_angle = vector.methods.new(), held_position_offset = vector.methods.new(),
  held_rotation_offset = vector.methods.new(),
})

function getters.guid(object) return object.is_global and "-1" or object.data.GUID or "" end
function getters.name(object) return object.data.Name end
function getters.type(object) return object.type end
function getters.held_by_color(object) return object.held_by end
function getters.held_spin_index(object) return math.floor(object.rotation.y / 15 + 0.5) % 24 end
function getters.held_flip_index(object) return math.floor(object.rotation.z / 15 + 0.5) % 24 end
function getters.spawning(object) return object.spawning or false end
function getters.memo(object) return object.data.Memo end
function setters.memo(object, text) object.data.Memo = text ~= nil and guard.text(text, "memo") or nil end
function getters.pick_up_position(object) return vector.of(object.picked_up_at or object.position) end
function getters.pick_up_rotation(object) return vector.of(object.picked_up_turned or object.rotation) end

function getters.remainder(object)
  return object.remainder and object.remainder.spawning and object.remainder.proxy or nil
end

proxies.add_effects(setters, "held_spin_index held_flip_index")

function setters.resting(object, resting) if not resting then physics.disturb(object) end end
getters.tag, getters.loading_custom, getters.use_hands = getters.type, getters.spawning, zones.uses_hands
getters.is_face_down, getters.resting, getters.UI = physics.is_face_down, physics.is_resting, screen.of

methods.getGUID, methods.getLock = getters.guid, getters.locked

function methods.setLock(object, locked)
  setters.locked(object, locked)
  return true
end

function methods.isDestroyed(object)
  return object.destroyed ~= nil or object.dying ~= nil and not world.quirks.dying_objects_look_alive
end

function methods.destruct(object)
  objects.destroy(object)
  return true
end

function methods.getData(object)
  local data = tables.deep_copy(objects.to_json(object))
  return world.quirks.data_keys_are_numbers and objects.rekey(data, tonumber) or data
end

function methods.getJSON(object) return json.encode(objects.to_json(object)) end

function methods.getSelectingPlayers() return {} end
proxies.add_unmodelled(methods, "Object.", "addToPlayerSelection removeFromPlayerSelection moveToHandStash")

function methods.getTags(object) return tables.list(object.data.Tags or {}) end
function methods.hasAnyTag(object) return methods.getTags(object)[1] ~= nil end
function methods.hasTag(object, tag) return objects.has_tag(object, guard.text(tag, "the tag")) end
function methods.hasMatchingTag(object, other) return objects.has_any_tag(object, other.getTags()) end

function methods.setTags(object, tags)
  object.data.Tags = tables.map(tags, function(tag) return guard.text(tag, "a tag") end)
  return true
end

function methods.removeTag(object, tag)
  return methods.setTags(object, tables.filter(methods.getTags(object), function(own) return own ~= tag end))
end

function methods.addTag(object, tag)
  local tags = methods.getTags(object)
  if not methods.hasTag(object, tag) then tags[#tags + 1] = tag end
  return methods.setTags(object, tags)
end

function methods.call(object, name, argument, extra)
  if extra ~= nil then guard.unwise("call passes one argument only. Put them in a table") end
  if not scripts.has_handler(object, name) then
    return guard.in_vain('call found no global function "' .. tostring(name) .. '" in that script')
  end
  return proxies.lend(scripts.call_named(object, name, proxies.lend(argument)))
end

function methods.getVar(object, name)
  local value = scripts.global(object.script, name)
  if proxies.type(value) == "table" then guard.unwise("getVar does not carry tables. Use getTable") end
  return proxies.lend(value)
end

function methods.getTable(object, name) return proxies.copy(scripts.global(object.script, name)) end

function methods.setTable(object, name, value)
  scripts.of(object).env[name] = proxies.copy(value)
  return true
end

function methods.setVar(object, name, value)
  if proxies.type(value) == "table" then guard.unwise("setVar does not carry tables. Use setTable") end
  if object.script ~= world.script then value = proxies.lend(value) end
  scripts.of(object).env[name] = value
  return true
end

objects.class = {
  name = "Object", methods = methods, getters = getters, setters = setters,
  text = function(object) return object.data.Name .. "(Clone) (LuaGameObjectScript)" end,
  takes_itself = { hasMatchingTag = true, putObject = true, addAttachment = true },
  check = function(object, key, is_call)
    if object.destroyed == world.frame or key == "isDestroyed" then return true end
    if world.lenient and (key == "guid" or key == "getGUID") then return true end
    if is_call or world.quirks.dead_members_raise then
      local fail = world.quirks.pcall_catches_dead_references and guard.fail or guard.abort
      local which = world.lenient and scripts.name_of(object) .. ", which" or "an object that"
      fail(key .. " was used on " .. which .. " no longer exists: it joined a deck or was deleted"
        .. (object.ended_by and " at move " .. object.ended_by or "") .. ". Test with isDestroyed()")
    end
    return false
  end,
}

saving.global_class = {
  name = "Global", api = "Object",
  methods = tables.pick(methods, [[
    call getVar setVar getTable setTable getGUID getLuaScript setLuaScript getSnapPoints setSnapPoints
    getDecals setDecals addDecal getVectorLines setVectorLines
  ]]),
  getters = tables.pick(getters, "UI guid script_state script_code"),
  setters = tables.pick(setters, "script_state script_code"),
}

return { object = objects.class, global = saving.global_class }
