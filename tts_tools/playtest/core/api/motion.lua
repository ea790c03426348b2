-- An object's functions for its pose, and for dice.
local geometry = require("geometry")
local guard = require("guard")
local people = require("people")
local physics = require("physics")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")

local methods = {}

local point, read = geometry.point, geometry.read

function methods.getPosition(object) return vector.of(physics.position(object)) end
function methods.getRotation(object) return vector.of(physics.rotation(object)) end
function methods.getScale(object) return vector.of(object.scale) end

function methods.getPositionSmooth(object)
  return physics.is_under_way(object.glide) and vector.of(object.position) or nil
end

function methods.getRotationSmooth(object)
  return physics.is_under_way(object.swing) and vector.of(object.rotation) or nil
end

function methods.isSmoothMoving(object)
  return physics.is_under_way(object.glide) or physics.is_under_way(object.swing)
end

function methods.getVelocity(object) return vector.of(point(0, physics.is_resting(object) and 0 or -1, 0)) end
methods.getAngularVelocity = methods.getVelocity

for name, axis in pairs({ Right = point(1, 0, 0), Up = point(0, 1, 0), Forward = point(0, 0, 1) }) do
  methods["getTransform" .. name] = function(object)
    return vector.of(geometry.rotate(axis, physics.rotation(object)))
  end
end

for name, apply in pairs({ Position = physics.move, Rotation = physics.rotate }) do
  methods["set" .. name] = function(object, target)
    apply(object, read(target, "the " .. string.lower(name)))
    return true
  end
  methods["set" .. name .. "Smooth"] = function(object, target, _, fast)
    apply(object, read(target, "the " .. string.lower(name)), true, fast)
    return true
  end
end

function methods.translate(object, by)
  return methods.setPositionSmooth(object, geometry.add(physics.position(object), read(by, "the offset")))
end

function methods.rotate(object, by)
  return methods.setRotationSmooth(object, geometry.add(physics.rotation(object), read(by, "the rotation")))
end

function methods.setScale(object, scale)
  object.scale = read(scale, "the scale")
  return true
end

function methods.scale(object, by)
  return methods.setScale(object, vector.of(object.scale):scale(type(by) == "table" and read(by, "the scale") or by))
end

function methods.positionToWorld(object, offset)
  offset = read(offset, "the position")
  return vector.of(geometry.to_world(offset, physics.position(object), physics.rotation(object), object.scale))
end

function methods.positionToLocal(object, position)
  local offset = vector.of(read(position, "the position")):sub(physics.position(object))
  offset = geometry.unrotate(offset, physics.rotation(object))
  return vector.of(point(offset.x / object.scale.x, offset.y / object.scale.y, offset.z / object.scale.z))
end

function methods.getBoundsNormalized(object)
  local size = vector.of(object.size):scale(object.scale)
  return { center = methods.getPosition(object), size = size, offset = vector.of(point(0, 0, 0)) }
end
methods.getVisualBoundsNormalized = methods.getBoundsNormalized

function methods.getBounds(object)
  local bounds, spin = methods.getBoundsNormalized(object), math.rad(physics.rotation(object).y)
  local size, along, across = bounds.size, math.abs(math.cos(spin)), math.abs(math.sin(spin))
  size:set(size.x * along + size.z * across, size.y, size.x * across + size.z * along)
  return bounds
end

function methods.flip(object)
  local old = object.rotation
  physics.rotate(object, physics.flipped(old), true)
  if world.quirks.flips_fire_rotate then
    local host = world.people[1] and world.people[1].color
    scripts.emit("onObjectRotate", object.proxy, old.y, object.rotation.z, host, old.y, old.z)
    scripts.tell(object.script, "onRotate", old.y, object.rotation.z, host, old.y, old.z)
  end
  return true
end

proxies.add_unmodelled(methods, "Object.", "addForce addTorque setVelocity setAngularVelocity jointTo")

function methods.registerCollisions(object)
  if not world.lenient then guard.unmodelled("Object.registerCollisions") end
  object.reports_collisions = true
  return true
end

function methods.unregisterCollisions(object)
  object.reports_collisions = nil
  return true
end

function methods.drop(object)
  if object.held_by then people.let_go(object) end
  return true
end

function methods.getRotationValue(object)
  local value = physics.value(object)
  return world.lenient and tonumber(value) or value
end

function methods.setRotationValue(object, value)
  local side = physics.side(object, value) or guard.unwise("this object has no side " .. tostring(value))
  if side then physics.rotate(object, side.Rotation, true) end
end

function methods.getRotationValues(object)
  return tables.map(object.data.RotationValues or {}, function(side)
    return { value = world.lenient and tonumber(side.Value) or side.Value, rotation = vector.of(side.Rotation) }
  end)
end

function methods.setRotationValues(object, sides)
  object.data.RotationValues = tables.map(sides, function(side)
    return { Value = side.value, Rotation = read(side.rotation, "a side's rotation") }
  end)
  return true
end

return methods
