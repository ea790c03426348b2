-- Points and rotations as plain {x, y, z}, in Unity's axes and degrees. None is ever changed.
local guard = require("guard")
local world = require("world")

local geometry = {}

local sin, cos, rad, abs = math.sin, math.cos, math.rad, math.abs

function geometry.point(x, y, z) return { x = x, y = y, z = z } end
local point = geometry.point

-- A vector as a script may give it.
function geometry.read(value, what)
  guard.expect(value, "table", what)
  local x, y, z = value.x or value[1] or 0, value.y or value[2] or 0, value.z or value[3] or 0
  if type(x) ~= "number" or type(y) ~= "number" or type(z) ~= "number" then
    if not world.lenient then guard.fail(what .. " must hold three numbers") end
    x, y, z = guard.expect(x, "number", "x"), guard.expect(y, "number", "y"), guard.expect(z, "number", "z")
  end
  if not (abs(x) + abs(y) + abs(z) < 1e30) then -- luacheck: ignore 581 (true of NaN too)
    guard.unwise(what .. " must hold three numbers")
    return point(0, 0, 0)
  end
  return point(x, y, z)
end

function geometry.add(a, b) return point(a.x + b.x, a.y + b.y, a.z + b.z) end

function geometry.between(a, b, part)
  return point(a.x + (b.x - a.x) * part, a.y + (b.y - a.y) * part, a.z + (b.z - a.z) * part)
end

function geometry.distance(a, b)
  return math.sqrt((a.x - b.x) ^ 2 + (a.y - b.y) ^ 2 + (a.z - b.z) ^ 2)
end

-- The angles that the game reports for a rotation: (180, 0, 0) comes back as (0, 180, 180).
function geometry.normal(angles)
  local x, y, z = angles.x, angles.y, angles.z
  if cos(rad(x)) < -1e-9 then x, y, z = 180 - x, y + 180, z + 180 end
  return point(x % 360, y % 360, z % 360)
end

-- From a to b the short way round.
function geometry.turn_between(a, b, part)
  local function angle(from, to) return (from + ((to - from + 180) % 360 - 180) * part) % 360 end
  return point(angle(a.x, b.x), angle(a.y, b.y), angle(a.z, b.z))
end

local function turn(a, b, degrees)
  local sine, cosine = sin(rad(degrees)), cos(rad(degrees))
  return a * cosine - b * sine, a * sine + b * cosine
end

function geometry.rotate(vector, angles)
  local x, y, z = vector.x, vector.y, vector.z
  x, y = turn(x, y, angles.z)
  y, z = turn(y, z, angles.x)
  z, x = turn(z, x, angles.y)
  return point(x, y, z)
end

function geometry.unrotate(vector, angles)
  local x, y, z = vector.x, vector.y, vector.z
  z, x = turn(z, x, -angles.y)
  y, z = turn(y, z, -angles.x)
  x, y = turn(x, y, -angles.z)
  return point(x, y, z)
end

function geometry.to_world(offset, position, angles, scale)
  local scaled = point(offset.x * scale.x, offset.y * scale.y, offset.z * scale.z)
  return geometry.add(position, geometry.rotate(scaled, angles))
end

function geometry.is_face_down(angles) return cos(rad(angles.x)) * cos(rad(angles.z)) < 0 end

local UP = point(0, 1, 0)

-- Of a die's RotationValues, the one that is nearest to up.
function geometry.side_up(sides, angles)
  local up, best, best_distance = geometry.unrotate(UP, angles), nil, 9
  for _, side in ipairs(sides) do
    local distance = geometry.distance(up, geometry.unrotate(UP, side.Rotation))
    if distance < best_distance then best, best_distance = side, distance end
  end
  return best
end

return geometry
