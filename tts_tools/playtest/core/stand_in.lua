-- What a script gets from a part of the game that is not modelled. It can be read, called and
-- computed with, so that the rest of the handler still runs.
local guard = require("guard")

local function nothing() end
local function zero() return 0 end
local function never() return false end

return function(name)
  guard.unmodelled(name, true)
  local value = {}
  local function itself()
    guard.doubt(name)
    return value
  end
  local function no_items()
    guard.doubt(name)
    return nothing, value, nil
  end
  return setmetatable(value, {
    __index = itself,
    __call = itself, __newindex = nothing, __pairs = no_items, __ipairs = no_items, __lt = never, __le = never,
    __len = zero, __add = zero, __sub = zero, __mul = zero, __div = zero, __unm = zero,
    __concat = function() return "" end, __tostring = function() return name end,
  })
end
