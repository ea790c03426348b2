-- Arithmetic, and numbers as text, wherever the game's answer is not Lua 5.2's.
local guard = require("guard")
local world = require("world")

local numbers = {}

local find, floor = string.find, math.floor

function numbers.text(number)
  local text = tostring(number)
  if world.lenient then return string.format("%.15g", number) end
  if find(text, "[en]") or text ~= string.format("%.15g", number) then
    guard.unwise("the game writes the number " .. text .. " differently. Use string.format")
  end
  return text
end

function numbers.tonumber(value, base)
  if base and base ~= 10 then
    if base > 10 and base ~= 16 then guard.fail("the game's tonumber has no base " .. base) end
    return tonumber(value, base)
  end
  if type(value) ~= "string" then return tonumber(value) end
  local number = tonumber(value)
  local differs = number and find(value, "[xX]")
    or not number and find(value, "^%s*%(?[+-]?%d[%d,]*%.?%d*[+-]?%)?%s*$")
  if differs then
    guard.unwise('the game reads "' .. value .. '" differently. Check it with ^%-?%d+$ first')
    local digits = tonumber((string.gsub(value, "[%s,()+-]", "")))
    return not number and digits and (find(value, "[(-]") and -digits or digits) or nil
  end
  return number
end

function numbers.fmod(dividend, divisor)
  local remainder = math.fmod(dividend, divisor)
  if math.abs(remainder) * 2 >= math.abs(divisor) then
    guard.unwise("math.fmod gives another result in the game. Use % with a positive divisor")
    return dividend - divisor * floor(dividend / divisor + 0.5)
  end
  return remainder
end

function numbers.modf(number)
  if number < 0 and number ~= floor(number) then
    guard.unwise("math.modf rounds a negative number down in the game. Use math.floor")
    return floor(number), number - floor(number)
  end
  return math.modf(number)
end

return numbers
