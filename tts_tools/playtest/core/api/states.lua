-- An object's other states, and what is attached to it.
local geometry = require("geometry")
local guard = require("guard")
local objects = require("objects")
local physics = require("physics")
local piles = require("api.piles")
local scripts = require("scripts")
local tables = require("tables")
local world = require("world")

local methods = {}

local function other_ids(object)
  local ids = tables.map(tables.keys(object.data.States or {}), function(key) return tonumber(key) or 0 end)
  table.sort(ids)
  return ids
end

-- A save lists every state but the present one.
function methods.getStateId(object)
  local ids, id = other_ids(object), 1
  while tables.index_of(ids, id) do id = id + 1 end
  return ids[1] and id or -1
end

function methods.getStates(object)
  local ids = other_ids(object)
  return ids[1] and tables.map(ids, function(id)
    local state = objects.summary(object.data.States[tostring(id)] or {})
    state.id = id
    return state
  end)
end

function methods.setState(object, id)
  id = guard.expect(id, "number", "the state")
  local states, own_id = tables.copy(object.data.States or {}), methods.getStateId(object)
  if id == own_id then return guard.complain("the object is already in the state " .. id) end
  if not states[tostring(id)] then return guard.unwise("the object has no state " .. id) end
  if object.destroyed then return guard.unwise("setState was used on the state that has just been left") end
  local old, new = objects.to_json(object), tables.copy(states[tostring(id)])
  old.States, new.States, new.Locked = nil, states, old.Locked
  states[tostring(id)], states[tostring(own_id)] = nil, old
  objects.destroy(object)
  local changed = objects.spawn(new, { callback = function(proxy)
    scripts.emit("onObjectStateChange", proxy, old.GUID)
    scripts.tell((world.by_guid[proxy.guid] or {}).script, "onStateChange", old.GUID)
  end })
  changed.rotation = object.rotation
  physics.move(changed, object.position)
  return changed.proxy
end

function methods.shuffleStates(object)
  local id = world.dice_random.pick(other_ids(object))
  return id and methods.setState(object, id)
end

function methods.getAttachments(object)
  return tables.map(object.data.ChildObjects or {}, function(child, at) return objects.summary(child, at - 1) end)
end

function methods.addAttachment(object, value)
  local child = piles.living(value, "what is attached")
  local json, offset = objects.to_json(child), objects.class.methods.positionToLocal(object, child.position)
  json.Transform.posX, json.Transform.posY, json.Transform.posZ = offset:get()
  object.data.ChildObjects = tables.list(object.data.ChildObjects or {})
  table.insert(object.data.ChildObjects, json)
  objects.destroy(child)
  return true
end

local function detach(object, index)
  local children = tables.list(object.data.ChildObjects or {})
  index = guard.expect(index, "number", "the index")
  if not children[index + 1] then guard.fail("there is no attachment " .. index) end
  object.data.ChildObjects = children
  return table.remove(children, index + 1)
end

function methods.removeAttachment(object, index)
  local child = objects.spawn(detach(object, index), {})
  physics.move(child, geometry.to_world(child.position, object.position, object.rotation, object.scale))
  return child.proxy
end

function methods.removeAttachments(object)
  return tables.map(methods.getAttachments(object), function() return methods.removeAttachment(object, 0) end)
end

function methods.destroyAttachment(object, index) return detach(object, index) ~= nil end

function methods.destroyAttachments(object)
  object.data.ChildObjects = nil
  return true
end

return methods
