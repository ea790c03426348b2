-- What a script gets from a part of the game that is not modelled. It can be read, called and
-- computed with, so that the rest of the handler still runs.
local guard = require("guard")

local function nothing() end

return function(name)
  guard.unmodelled(name)
  local value = {}
  local function itself() return value end
  local function guess(...)
    local results = { ... }
    return function()
      guard.doubt(name)
      return table.unpack(results)
    end
  end
  local no_items, never, zero = guess(nothing, value), guess(false), guess(0)
  return setmetatable(value, {
    __index = itself, __call = itself, __newindex = nothing, __pairs = no_items, __ipairs = no_items,
    __lt = never, __le = never, __len = zero, __add = zero, __sub = zero, __mul = zero, __div = zero, __unm = zero,
    __concat = guess(""), __tostring = guess(name),
  })
end
