-- What players read, in the table's language: tr("{seat} wins.", { seat = "Red" }), or with a
-- number, tr("{n} card", "{n} cards", { n = 3 }). A name from game.toml is tr(name).
-- This uses no patterns, which the game applies to a character's low byte only.
local words = require("tts-tools/words")

local function fill(text, values)
  local parts, at = {}, 1
  while values do
    local open = text:find("{", at, true)
    local close = open and text:find("}", open, true)
    if not close then break end
    local value = values[text:sub(open + 1, close - 1)]
    parts[#parts + 1] = value == nil and text:sub(at, open) or text:sub(at, open - 1) .. tostring(value)
    at = (value == nil and open or close) + 1
  end
  return table.concat(parts) .. text:sub(at)
end

-- Plural rules repeat with each hundred after the first.
local function form(forms, n)
  if n ~= math.floor(n) then return forms[#forms] end
  n = math.abs(n)
  n = (n < 200 and n or 100 + n % 100) + 1
  return forms[tonumber(words.forms:sub(n, n)) + 1] or forms[#forms]
end

local function tr(line, many, values)
  local found = words.lines[line]
  if type(many) == "string" then
    found = words.plurals[line] and form(words.plurals[line], values.n)
    line = values.n == 1 and line or many
  else
    values = many
  end
  local given = values and {}
  for name, value in pairs(values or {}) do given[name] = name == "seat" and tr(value) or value end
  local text = fill(found or line, given)
  -- Only a playtest has this. Its bots read every edition as the lines were written.
  local note = words.forms and rawget(_G, "ttsToolsTranslated")
  if note then note(text, line, given) end
  return text
end

return tr
