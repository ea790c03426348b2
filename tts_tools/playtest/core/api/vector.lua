-- The scripts' `Vector`.
local geometry = require("geometry")
local proxies = require("proxies")

local AXES = { "x", "y", "z" }
local methods, meta = {}, { __metatable = "Vector" }
proxies.SHARED.Vector = meta

local function new(x, y, z)
  if type(x) == "table" then return setmetatable(geometry.read(x, "a Vector"), meta) end
  return setmetatable({ x = x or 0, y = y or 0, z = z or 0 }, meta)
end

function meta.__index(vector, key)
  if AXES[key] then return rawget(vector, AXES[key]) end
  return methods[key]
end

function meta.__newindex(vector, key, value) rawset(vector, AXES[key] or key, value) end

methods.new, methods.copy = new, new

function methods.get(v) return v.x, v.y, v.z end

function methods.set(v, x, y, z)
  v.x, v.y, v.z = x or v.x, y or v.y, z or v.z
  return v
end

function methods.setAt(v, axis, value)
  v[axis] = value
  return v
end

function methods.add(v, other) return v:set(v.x + other.x, v.y + other.y, v.z + other.z) end
function methods.sub(v, other) return v:set(v.x - other.x, v.y - other.y, v.z - other.z) end

function methods.scale(v, by)
  if type(by) == "number" then by = new(by, by, by) end
  return v:set(v.x * by.x, v.y * by.y, v.z * by.z)
end

function methods.inverse(v) return v:scale(-1) end
function methods.dot(v, other) return v.x * other.x + v.y * other.y + v.z * other.z end
function methods.sqrMagnitude(v) return methods.dot(v, v) end
function methods.magnitude(v) return math.sqrt(methods.dot(v, v)) end
function methods.between(from, to) return new(to):sub(from) end
function methods.distance(v, other) return geometry.distance(v, other) end
function methods.sqrDistance(v, other) return methods.between(v, other):sqrMagnitude() end
function methods.equals(v, other, margin) return geometry.distance(v, other) <= (margin or 1e-3) end
function methods.lerp(v, other, part) return new(geometry.between(v, other, part)) end
function methods.normalize(v) return v:magnitude() > 0 and v:scale(1 / v:magnitude()) or v end
function methods.normalized(v) return new(v):normalize() end
function methods.clamp(v, most) return v:magnitude() > most and v:normalize():scale(most) or v end
function methods.min(a, b) return new(math.min(a.x, b.x), math.min(a.y, b.y), math.min(a.z, b.z)) end
function methods.max(a, b) return new(math.max(a.x, b.x), math.max(a.y, b.y), math.max(a.z, b.z)) end

function methods.cross(a, b)
  return new(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x)
end

function methods.rotateOver(v, axis, degrees)
  local turned = geometry.rotate(v, new():setAt(axis, degrees))
  return v:set(turned.x, turned.y, turned.z)
end

function methods.angle(a, b)
  local cosine = methods.dot(a, b) / (methods.magnitude(a) * methods.magnitude(b))
  return math.deg(math.acos(math.max(-1, math.min(1, cosine))))
end

local HEADINGS = { x = { "y", "z" }, y = { "x", "z" }, z = { "x", "y" } }

function methods.heading(v, axis)
  if not axis then return v:heading("x"), v:heading("y"), v:heading("z") end
  return math.deg(math.atan2(v[HEADINGS[axis][1]], v[HEADINGS[axis][2]]))
end

function methods.project(v, onto)
  local unit = new(onto):normalize()
  return v:set(unit:scale(v:dot(unit)):get())
end

function methods.projectOnPlane(v, normal) return v:sub(new(v):project(normal)) end
function methods.reflect(v, normal) return v:sub(new(v):project(normal):scale(2)) end
function methods.moveTowards(v, target, most) return v:add(v:between(target):clamp(most)) end

function methods.rotateTowards(v, target, most)
  local angle, length = math.rad(math.min(v:angle(target), most)), v:magnitude()
  local across = new(target):projectOnPlane(v):normalize():scale(length * math.sin(angle))
  return v:scale(math.cos(angle)):add(across)
end
methods.rotateTowardsUnit = methods.rotateTowards

function methods.orthoNormalize(v, planar)
  local base = v:normalized()
  local normal = base:cross(planar or (math.abs(base.x) < 0.9 and new(1, 0, 0) or new(0, 1, 0))):normalize()
  return base, normal, base:cross(normal)
end

function methods.string(v, prefix)
  return string.format("%s{ %f, %f, %f }", prefix and prefix .. ": " or "", v.x, v.y, v.z)
end

function meta.__add(a, b) return new(a):add(new(b)) end
function meta.__sub(a, b) return new(a):sub(new(b)) end
function meta.__mul(a, b) return type(a) == "number" and new(b):scale(a) or new(a):scale(b) end
function meta.__eq(a, b) return methods.equals(a, b) end
function meta.__tostring(v) return v:string("Vector") end

return {
  methods = methods,
  of = function(point) return setmetatable({ x = point.x, y = point.y, z = point.z }, meta) end,
  class = function()
    return setmetatable({}, { __index = meta.__index, __call = function(_, x, y, z) return new(x, y, z) end })
  end,
}
