-- What scripts hold instead of the game's own things, and how values cross between scripts.
local ascii = require("ascii")
local guard = require("guard")
local names = require("names")
local tables = require("tables")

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

function proxies.unmodelled(name)
  guard.refuse(name .. " exists in the game, but the playtest double does not model it")
end

local function missing(class, key)
  local name = class.name .. "." .. tostring(key)
  local known = names.classes[class.api or class.name]
  if known[key] then proxies.unmodelled(name) end
  for other in pairs(known) do
    if ascii.lower(other) == ascii.lower(tostring(key)) then
      name = name .. " (but there is " .. other .. ")"
    end
  end
  guard.refuse("the game has no " .. name)
end

-- A class is {name, methods, getters, setters, check}; each function takes the record first.
-- Once the record is `destroyed`, `check(record, key, is_call)` may raise, or return false to give
-- nil for a member.
function proxies.new(class, record)
  local proxy, bound = {}, {}
  local methods, getters, check = class.methods or {}, class.getters or {}, class.check
  records[proxy] = record

  local function bind(key)
    local method = methods[key]
    local colon = class.takes_itself and class.takes_itself[key] and bound or proxy
    bound[key] = function(first, second, third, fourth)
      if record.destroyed and check then check(record, key, true) end
      if first == colon then guard.fail("call " .. key .. " with a dot, not a colon") end
      return method(record, first, second, third, fourth)
    end
    return bound[key]
  end

  setmetatable(bound, {
    __index = function(_, key)
      local getter = getters[key]
      if not getter then return methods[key] and bind(key) or missing(class, key) end
      if record.destroyed and check and check(record, key, false) == false then return nil end
      return getter(record)
    end,
  })

  return setmetatable(proxy, {
    __metatable = false,
    __tostring = function() return class.name end,
    __index = bound,
    __newindex = function(_, key, value)
      local setter = class.setters and class.setters[key]
      if not setter and (getters[key] or methods[key]) then
        guard.fail(class.name .. "." .. key .. " cannot be set")
      end
      if not setter then missing(class, key) end
      if record.destroyed and check then check(record, key, true) end
      setter(record, value)
    end,
  })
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
  if type(value) ~= "table" and type(value) ~= "function" then return value end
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
