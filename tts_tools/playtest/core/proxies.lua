-- What scripts hold instead of the game's own things, and how values cross between scripts.
local ascii = require("ascii")
local guard = require("guard")
local names = require("names")
local stand_in = require("stand_in")
local tables = require("tables")
local world = require("world")

local proxies = {}

local type, getmetatable = type, getmetatable
local records = setmetatable({}, { __mode = "k" })
local MAX_DEPTH = 100

function proxies.record(value)
  return type(value) == "table" and records[value] or nil
end

function proxies.type(value)
  local kind = type(value)
  if kind == "table" and records[value] then return "userdata" end
  return kind
end

local function with_first(change, text) return change(string.sub(text, 1, 1)) .. string.sub(text, 2) end

-- The game also finds `SetName` and `set_name`, and `assetBundle`.
local function respelt(class, key)
  if type(key) ~= "string" then return nil end
  local known = names.classes[class.api or class.name]
  local camel = string.gsub(key, "_([A-Za-z])", ascii.upper)
  for _, name in ipairs({ with_first(ascii.lower, camel), with_first(ascii.upper, camel) }) do
    local is_member = name ~= with_first(ascii.upper, name) and (class.getters or {})[name]
    if name ~= key and (known[name] or (class.unlisted or {})[name]) and not is_member then
      guard.unwise(class.name .. "." .. key .. " is spelt " .. name .. " in the game's reference")
      return name
    end
  end
  return nil
end

local function missing(class, key)
  local name = class.name .. "." .. tostring(key)
  local known = names.classes[class.api or class.name]
  if known[key] or (class.unlisted or {})[key] then return stand_in(name) end
  for other in pairs(known) do
    if ascii.lower(other) == ascii.lower(tostring(key)) then
      name = name .. " (but there is " .. other .. ")"
    end
  end
  guard.no_doubt()
  return (world.lenient and guard.fail or guard.refuse)("the game has no " .. name)
end

local function unlisted_method(class, key)
  local method = class.unlisted and class.unlisted[key]
  if type(method) ~= "function" then return nil end
  guard.unwise(class.name .. "." .. key .. " works, but the game's reference does not list it")
  return method
end

-- A class is {name, methods, getters, setters, unlisted, text, check}; each function takes
-- the record first.
-- Once the record is `destroyed`, `check(record, key, is_call)` may raise, or return false to give
-- nil for a member.
function proxies.new(class, record)
  local proxy, bound = {}, {}
  local methods, getters, check = class.methods or {}, class.getters or {}, class.check
  records[proxy] = record

  local function bind(key, method)
    local takes_itself = class.takes_itself and class.takes_itself[key]
    bound[key] = function(first, ...)
      if record.destroyed and check then check(record, key, true) end
      if first ~= proxy or takes_itself and not proxies.record((...)) then return method(record, first, ...) end
      guard.unwise("call " .. key .. " with a dot, not a colon")
      return method(record, ...)
    end
    return bound[key]
  end

  setmetatable(bound, {
    __index = function(_, key)
      local getter = getters[key]
      if getter then
        if record.destroyed and check and check(record, key, false) == false then return nil end
        return getter(record)
      end
      local method = methods[key] or unlisted_method(class, key)
      if method then return bind(key, method) end
      local spelling = respelt(class, key)
      if spelling then return bound[spelling] end
      return missing(class, key)
    end,
  })

  return setmetatable(proxy, {
    __metatable = false,
    __tostring = function() return class.text and class.text(record) or class.name end,
    __index = bound,
    __newindex = function(_, key, value)
      local setter = class.setters and class.setters[key]
      if not setter and (getters[key] or methods[key]) then
        guard.fail(class.name .. "." .. key .. " cannot be set")
      end
      if not setter then return missing(class, key) end
      if record.destroyed and check then check(record, key, true) end
      setter(record, value)
    end,
  })
end

-- A member with no effect here, which keeps what it is given in `record.members`.
function proxies.add_members(class, defaults)
  class.getters, class.setters = class.getters or {}, class.setters or {}
  for name, default in pairs(defaults) do
    class.getters[name] = function(record)
      local value = record.members[name]
      if value == nil then value = default end
      return proxies.copy(value)
    end
    class.setters[name] = function(record, value)
      if type(default) ~= "table" then value = guard.expect(value, type(default), name) end
      record.members[name] = proxies.copy(value)
    end
  end
  return class
end

-- Functions whose effect no script can tell, such as a sound.
function proxies.add_effects(methods, list)
  for name in pairs(tables.words(list)) do methods[name] = function() return true end end
end

-- Functions whose effect a script could tell, and that the double leaves out.
function proxies.add_unmodelled(methods, prefix, list)
  for name in pairs(tables.words(list)) do
    methods[name] = function()
      guard.unmodelled(prefix .. name)
      return true
    end
  end
end

local function kept()
  guard.refuse("Attempt to perform operations with resources owned by different scripts: "
    .. "a table or function from another script was kept. Copy what you keep")
end

local EXPIRED = { __index = kept, __newindex = kept, __len = kept, __pairs = kept, __ipairs = kept }

function proxies.usable(value)
  if getmetatable(value) == EXPIRED then kept() end
  return value
end

-- By name, the metatables that the game knows, and that survive the crossing.
proxies.SHARED = {}

local function copy(value, loan, depth)
  if type(value) == "function" and loan then
    return function(...)
      if loan.over then kept() end
      return value(...)
    end
  end
  if type(value) ~= "table" or records[value] then return value end
  if depth > MAX_DEPTH then guard.fail("a table that contains itself cannot be passed on") end
  local result = {}
  for key, item in next, proxies.usable(value) do
    local kind = type(item)
    if kind == "table" or kind == "function" then item = copy(item, loan, depth + 1) end
    result[key] = item
  end
  if loan then loan[#loan + 1] = result end
  return setmetatable(result, proxies.SHARED[getmetatable(value) or false])
end

function proxies.copy(value) return copy(value, nil, 0) end

-- A value for another script, whose tables and functions stop working when the handler has ended.
function proxies.lend(value)
  if world.lenient or type(value) ~= "table" and type(value) ~= "function" then return value end
  local loan = {}
  guard.afterwards(function()
    loan.over = true
    for _, lent in ipairs(loan) do
      for _, key in ipairs(tables.keys(lent)) do lent[key] = nil end
      debug.setmetatable(lent, EXPIRED)
    end
  end)
  return copy(value, loan, 0)
end

return proxies
