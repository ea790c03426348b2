-- The `string` library as the game has it. Plain, short text goes straight to Lua's own.
local ascii = require("ascii")
local guard = require("guard")
local matcher = require("sandbox.matcher")
local numbers = require("sandbox.numbers")
local utf16 = require("sandbox.utf16")

local strings = {}

local find, sub, unpack, type = string.find, string.sub, table.unpack, type
local MAX_LENGTH = 2 ^ 24
local MAX_WORK = 2 ^ 28 -- steps of one search in C, which no limit can interrupt

local last_ascii = ""

local function is_ascii(text)
  if text == last_ascii then return true end
  if type(text) == "number" then return true end
  if type(text) ~= "string" then guard.fail("the text must be a string, not " .. type(text)) end
  if find(text, "[\128-\255]") then return false end
  last_ascii = text
  return true
end

local function compile(pattern, may_anchor)
  pattern = guard.text(pattern, "the pattern")
  local anchored = may_anchor and sub(pattern, 1, 1) == "^"
  return matcher.compile(anchored and sub(pattern, 2) or pattern), anchored
end

-- True when not even the worst case reaches the game's limit.
local function is_easy(text, items)
  if not is_ascii(text) or items.is_foreign then return false end
  local length = #tostring(text)
  if length * (items.balances and length or #items) > MAX_WORK then return false end
  if items.repeats == 0 or (items.repeats == 1 and #items == 1) then return true end
  return (length + 1) ^ items.repeats * (2 * items.captures + items.repeats) < 190
end

local function searcher(text, items, anchored)
  text = tostring(text)
  local codes, offsets = utf16.units(text)
  local function slice(first, last) return sub(text, offsets[first], offsets[last + 1] - 1) end
  return function(from) return matcher.search(items, codes, from, anchored, slice) end, slice, #codes
end

local function search(text, items, anchored, from)
  local next_match, slice, length = searcher(text, items, anchored)
  from = utf16.range(length, from or 1, -1)
  local first, last, captures = next_match(math.min(from, length + 1))
  return first, last, captures, slice
end

local function find_plain(text, wanted, from)
  if #tostring(text) * #tostring(wanted) > 256 * MAX_WORK then guard.give_up("this search would freeze the game") end
  if is_ascii(text) then return find(text, wanted, from, true) end
  local codes, offsets = utf16.units(text)
  from = offsets[(utf16.range(#codes, from or 1, -1))]
  local at = from and find(text, wanted, from, true)
  if not at then return nil end
  local first = utf16.length(sub(text, 1, at - 1)) + 1
  return first, first + utf16.length(tostring(wanted)) - 1
end

function strings.find(text, pattern, from, plain)
  if plain or not find(pattern, "[%^$*+?.(%[%%%-]") then return find_plain(text, pattern, from) end
  local items, anchored = compile(pattern, true)
  if is_easy(text, items) then return find(text, pattern, from) end
  local first, last, captures = search(text, items, anchored, from)
  if not first then return nil end
  return first, last, unpack(captures)
end

function strings.match(text, pattern, from)
  local items, anchored = compile(pattern, true)
  if is_easy(text, items) then return string.match(text, pattern, from) end
  local first, last, captures, slice = search(text, items, anchored, from)
  if not first then return nil end
  if captures[1] then return unpack(captures) end
  return slice(first, last)
end

function strings.gmatch(text, pattern)
  local items = compile(pattern, false)
  if is_easy(text, items) then return string.gmatch(text, pattern) end
  local next_match, slice = searcher(text, items, false)
  local from = 1
  return function()
    local first, last, captures = next_match(from)
    if not first then return nil end
    from = math.max(last, first) + 1
    if captures[1] then return unpack(captures) end
    return slice(first, last)
  end
end

local function replacement(with, whole, captures)
  captures[1] = captures[1] or whole
  local value
  if type(with) == "function" then
    value = with(unpack(captures))
  elseif type(with) == "table" then
    value = with[captures[1]]
  else
    value = string.gsub(guard.text(with, "the replacement"), "%%(.?)", function(code)
      if code == "%" or code == "0" then return code == "0" and whole or code end
      return captures[tonumber(code) or 0] or guard.fail("invalid use of '%' in replacement string")
    end)
  end
  return guard.text(value or whole, "the replacement")
end

-- Replacing single characters from a table is safe: one that matches by mistake is not in it.
local function is_lookup(items, with)
  if #items ~= 1 or items[1].kind ~= "one" or type(with) ~= "table" or getmetatable(with) then return false end
  for key in next, with do
    if type(key) == "string" and not utf16.is_ascii(key) then return false end
  end
  return true
end

function strings.gsub(text, pattern, with, most)
  local items, anchored = compile(pattern, true)
  if is_easy(text, items) or is_lookup(items, with) then return string.gsub(text, pattern, with, most) end
  local next_match, slice, length = searcher(text, items, anchored)
  local parts, copied, from, count = {}, 0, 1, 0
  while count < (anchored and math.min(most or 1, 1) or most or math.huge) do
    local first, last, captures = next_match(from)
    if not first then break end
    count = count + 1
    parts[#parts + 1] = slice(copied + 1, first - 1) .. replacement(with, slice(first, last), captures)
    copied, from = last, math.max(last, first) + 1
  end
  return table.concat(parts) .. slice(copied + 1, length), count
end

function strings.len(text) return is_ascii(text) and #tostring(text) or utf16.length(text) end

function strings.sub(text, first, last)
  first = first or 1
  if is_ascii(text) then return sub(text, first, last) end
  return utf16.sub(text, first, last)
end

function strings.byte(text, first, last)
  if is_ascii(text) then return string.byte(text, first, last) end
  local codes, result = utf16.units(text), {}
  first, last = utf16.range(#codes, first or 1, last or first or 1)
  for index = first, last do result[#result + 1] = codes[index] > 255 and 63 or codes[index] end
  return unpack(result)
end

function strings.char(...)
  local parts = { ... }
  for index, code in ipairs(parts) do parts[index] = utf16.character(code) end
  return table.concat(parts)
end

function strings.reverse(text)
  local codes, parts = utf16.units(tostring(text)), {}
  for index = #codes, 1, -1 do parts[#parts + 1] = utf16.character(codes[index]) end
  return table.concat(parts)
end

function strings.rep(text, count, separator)
  if (#tostring(text) + #(separator or "") + 1) * count > MAX_LENGTH then
    guard.fail("string.rep would make too long a string")
  end
  return string.rep(text, count, separator)
end

-- The game also changes the case of other alphabets; this covers Latin-1, Greek and Cyrillic.
local CAPITALS = { { 192, 214, 32 }, { 216, 222, 32 }, { 913, 929, 32 }, { 931, 939, 32 },
  { 1024, 1039, 80 }, { 1040, 1071, 32 } }
local lowered, raised = {}, {}
for _, range in ipairs(CAPITALS) do
  for code = range[1], range[2] do
    local capital, small = utf16.character(code), utf16.character(code + range[3])
    lowered[capital], raised[small] = small, capital
  end
end

function strings.lower(text) return (string.gsub(ascii.lower(text), "[\194-\223].", lowered)) end
function strings.upper(text) return (string.gsub(ascii.upper(text), "[\194-\223].", raised)) end

function strings.format(format, ...)
  local values, index = { ... }, 0
  for precision, kind in string.gmatch(format, "%%[-+ #%d]*%.?(%d*)(.)") do
    index = index + (kind == "%" and 0 or 1)
    local value = values[index]
    if kind == "s" and type(value) == "number" then
      numbers.text(value)
    elseif kind == "s" and type(value) ~= "string" then
      guard.fail("string.format cannot put a " .. type(value) .. " in %s. Wrap it in tostring")
    elseif kind == "f" and type(value) == "number" then
      local scaled = math.abs(value) * 10 ^ (tonumber(precision) or 6)
      if scaled % 2 == 0.5 then
        guard.unwise("the game rounds " .. value .. " the other way. Round it with math.floor first")
      end
    end
  end
  return string.format(format, ...)
end

return strings
