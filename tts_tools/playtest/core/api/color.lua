-- The scripts' `Color`.
local ascii = require("ascii")
local guard = require("guard")
local people = require("people")
local proxies = require("proxies")
local tables = require("tables")

local CHANNELS = { "r", "g", "b", "a" }
local NAMED = {
  White = { 1, 1, 1 }, Brown = { 0.443, 0.231, 0.09 }, Red = { 0.856, 0.1, 0.094 },
  Orange = { 0.956, 0.392, 0.113 }, Yellow = { 0.905, 0.898, 0.172 }, Green = { 0.192, 0.701, 0.168 },
  Teal = { 0.129, 0.694, 0.607 }, Blue = { 0.118, 0.53, 1 }, Purple = { 0.627, 0.125, 0.941 },
  Pink = { 0.96, 0.439, 0.807 }, Grey = { 0.5, 0.5, 0.5 }, Black = { 0.25, 0.25, 0.25 },
}
local methods, unlisted, meta = {}, {}, { __metatable = "Color" }
proxies.SHARED.Color = meta

local function capitalised(name) return ascii.upper(string.sub(name, 1, 1)) .. ascii.lower(string.sub(name, 2)) end
local function named(name) return type(name) == "string" and NAMED[capitalised(name)] or nil end

-- A colour as a script may give it: a table or a player colour's name.
local function read(value)
  if type(value) == "string" then
    if not NAMED[value] then guard.unwise('"' .. value .. '" is not a player colour') end
    value = named(value) or NAMED.White
  end
  guard.expect(value, "table", "a colour")
  local color = {}
  for index, channel in ipairs(CHANNELS) do
    local amount = value[channel] or value[index] or (index == 4 and 1)
      or guard.unwise("a colour needs three numbers") or 0
    color[channel] = guard.expect(amount, "number", "a colour's " .. channel)
  end
  return setmetatable(color, meta)
end

local function new(r, g, b, a)
  return read(type(r) == "table" and r or { r or 0, g or 0, b or 0, a })
end

function meta.__index(color, key)
  if CHANNELS[key] then return rawget(color, CHANNELS[key]) end
  if named(key) then return read(named(key)) end
  if key == "list" then return tables.list(people.COLORS) end
  return methods[key] or unlisted[key]
end

methods.new, methods.copy = new, read

function methods.fromString(name)
  return read(named(name) or guard.fail(tostring(name) .. " is not a player colour"))
end

function methods.Add(name, color) NAMED[capitalised(name)] = read(color) end

function unlisted.fromHex(text)
  local r, g, b, a = string.match(text, "^#?(%x%x)(%x%x)(%x%x)(%x?%x?)$")
  if not r then guard.fail('"' .. text .. '" is not a colour in hex') end
  return read(tables.map({ r, g, b, a ~= "" and a or "ff" }, function(digits) return tonumber(digits, 16) / 255 end))
end

function methods.get(c) return c.r, c.g, c.b, c.a end

function methods.set(c, r, g, b, a)
  c.r, c.g, c.b, c.a = r or c.r, g or c.g, b or c.b, a or c.a
  return c
end

function methods.setAt(c, channel, value)
  c[channel] = value
  return c
end

function methods.lerp(c, other, part)
  return read(tables.map(CHANNELS, function(channel) return c[channel] + (other[channel] - c[channel]) * part end))
end

function methods.equals(c, other, margin)
  return math.abs(c.r - other.r) + math.abs(c.g - other.g) + math.abs(c.b - other.b) <= (margin or 0.01)
end
meta.__eq = methods.equals

function methods.toString(c, margin)
  return tables.filter(people.COLORS, function(name) return methods.equals(c, read(name), margin) end)[1]
end

function methods.dump(c, prefix)
  return string.format("%s{ r = %f, g = %f, b = %f }", prefix and prefix .. ": " or "", c.r, c.g, c.b)
end

function meta.__tostring(c) return methods.dump(c, "Color") end
function meta.__newindex(c, key, value) rawset(c, CHANNELS[key] or key, value) end

function methods.toHex(c, with_alpha)
  local digits = tables.map(CHANNELS, function(channel)
    return string.format("%02x", math.floor(c[channel] * 255 + 0.5))
  end)
  return table.concat(digits, "", 1, with_alpha and 4 or 3)
end

return {
  methods = methods,
  read = read,
  named = function(name) return named(name) and read(named(name)) end,
  class = function()
    return setmetatable({}, { __index = meta.__index, __call = function(_, ...) return new(...) end })
  end,
}
