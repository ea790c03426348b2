-- Reads a translated table back as its lines were written, so that one bot plays every edition.
local world = require("world")

local originals = {}

local find, sub = string.find, string.sub

-- The library's `tr` tells of each text that it makes, with its line and its values.
function originals.note(text, line, values)
  if type(text) ~= "string" or type(line) ~= "string" or text == "" or text == line then return end
  local known = world.translated
  if not known.readings[text] then
    known.readings[text], known.texts[#known.texts + 1] = {}, text
  end
  for _, reading in ipairs(known.readings[text]) do
    if reading.line == line then return end
  end
  table.insert(known.readings[text], { line = line, values = type(values) == "table" and values or {} })
  known.read[text] = nil
end

local function written(reading, text)
  return (string.gsub(reading.line, "{([%w_]+)}", function(name)
    local value = rawget(reading.values, name)
    if type(value) == "string" and #value < #text then return originals.of(value) end
    return value ~= nil and tostring(value) or nil
  end))
end

-- A text that a script joined together is read piece by piece, the longest first.
local function pieced(text)
  local best, at = "", nil
  for _, piece in ipairs(world.translated.texts) do
    local start = #piece > #best and find(text, piece, 1, true)
    if start then best, at = piece, start end
  end
  if not at then return text end
  return originals.of(sub(text, 1, at - 1)) .. originals.of(best) .. originals.of(sub(text, at + #best))
end

function originals.of(text)
  local known = world.translated
  if not known.texts[1] or type(text) ~= "string" then return text end
  local readings = known.readings[text]
  known.read[text] = known.read[text] or readings and written(readings[1], text) or pieced(text)
  return known.read[text]
end

-- Two lines may have one translation.
function originals.means(text, wanted)
  if text == wanted or originals.of(text) == wanted then return true end
  for _, reading in ipairs(world.translated.readings[text] or {}) do
    if written(reading, text) == wanted then return true end
  end
  return false
end

-- The position of a text as it is shown or, failing that, as it was written.
function originals.index(texts, wanted)
  local meant
  for index, text in ipairs(texts) do
    if text == wanted then return index end
    meant = meant or originals.means(text, wanted) and index
  end
  return meant or nil
end

return originals
