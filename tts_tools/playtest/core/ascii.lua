-- Lua's own `lower`, `upper` and classes such as %w ask the C library, whose answer follows the
-- computer's locale: on Windows it takes the bytes of UTF-8 for letters. These do not.
local ascii = {}

local SMALL, CAPITAL = {}, {}
for code = 65, 90 do
  SMALL[string.char(code)], CAPITAL[string.char(code + 32)] = string.char(code + 32), string.char(code)
end

function ascii.lower(text) return (string.gsub(text, "[A-Z]", SMALL)) end
function ascii.upper(text) return (string.gsub(text, "[a-z]", CAPITAL)) end

-- Whether one item of an ASCII pattern, such as "%S" or "[^%a_]", matches a character.
function ascii.is_in_class(code, class)
  if code < 128 then
    return string.find(string.char(code), (class == "^" or class == "$") and "^%" .. class or "^" .. class) ~= nil
  end
  local is_listed = class == "."
  for letter in string.gmatch(class, "%%(.)") do
    is_listed = is_listed or string.find("ACDGLPSUWXZ", letter, 1, true) ~= nil
  end
  return is_listed ~= (string.sub(class, 1, 2) == "[^")
end

return ascii
