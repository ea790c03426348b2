-- Objects as upright boxes, for casts and collisions. A model's real shape is in a file that is never fetched.
local geometry = require("geometry")
local kinds = require("kinds")
local objects = require("objects")
local world = require("world")

local shapes = {}

local point, abs = geometry.point, math.abs
local AXES = { "x", "y", "z" }

-- Half the size of the upright box around a turned one.
function shapes.half_of(size, angles)
  local half = point(0, 0, 0)
  for _, side in ipairs({ point(size.x, 0, 0), point(0, size.y, 0), point(0, 0, size.z) }) do
    side = geometry.rotate(side, angles)
    half = point(half.x + abs(side.x) / 2, half.y + abs(side.y) / 2, half.z + abs(side.z) / 2)
  end
  return half
end

local function half_size(object)
  if object.half_for ~= object.rotation or object.half_scale ~= object.scale then
    local size, scale = object.size, object.scale
    local height = object.type == "Deck" and 0.01 * #object.contents or size.y
    size = point(size.x * scale.x, math.max(height * scale.y, 0.1), size.z * scale.z)
    object.half = shapes.half_of(size, object.rotation)
    object.half_for, object.half_scale = object.rotation, object.scale
  end
  return object.half
end

-- How far a box of `reach` travels before it touches the object, or nil.
local function distance_to(object, origin, direction, reach, most)
  local half, first, last = half_size(object), 0, most
  for index = 1, 3 do
    local axis = AXES[index]
    local gap, room, speed = object.position[axis] - origin[axis], half[axis] + reach[axis], direction[axis]
    if abs(speed) < 1e-9 then
      if abs(gap) > room then return nil end
    else
      local enters, leaves = (gap - room) / speed, (gap + room) / speed
      first, last = math.max(first, math.min(enters, leaves)), math.min(last, math.max(enters, leaves))
    end
  end
  return first <= last and first or nil
end

-- Each {object, distance} on the way, the table too, nearest first.
function shapes.sweep(origin, direction, reach, most)
  local hits = {}
  for index = 0, #world.objects do
    local object = world.objects[index] or objects.table()
    local distance = not kinds.is_zone(object) and distance_to(object, origin, direction, reach, most)
    if distance then hits[#hits + 1] = { object = object, distance = distance } end
  end
  table.sort(hits, function(a, b)
    if a.distance ~= b.distance then return a.distance < b.distance end
    return a.object.id < b.object.id
  end)
  return hits
end

-- What an object would fall onto, and the height of its top.
function shapes.support(object)
  local at = object.position
  for _, hit in ipairs(shapes.sweep(at, point(0, -1, 0), point(0, 0, 0), math.huge)) do
    local other = hit.object
    if other ~= object and other.resting and other.position.y < at.y then
      return other, math.min(at.y, other.position.y + half_size(other).y)
    end
  end
  return objects.table(), math.min(at.y, world.surface)
end

return shapes
