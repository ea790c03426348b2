-- Lua cannot overload `#`, `%` or `<` for strings and numbers, so a script's source is rewritten
-- to pass their operand through a check: `#x` becomes `LENGTH^x`, as `^` binds tighter than all.
local guard = require("guard")
local proxies = require("proxies")
local utf16 = require("sandbox.utf16")
local world = require("world")

local operators = {}

local find, sub, type = string.find, string.sub, type

-- To stay quick, each `#` looks for a hole at both ends of a list and at one more place.
local probe = 0

local function length(_, value)
  local kind = type(value)
  if kind == "table" then
    local count = #value
    if count < 2 then return count end
    probe = probe + 1
    if (value[count - 1] ~= nil and value[1] ~= nil and value[probe % count + 1] ~= nil) or getmetatable(value) then
      return count
    end
    guard.unwise("this list holds a nil, at which the game stops counting")
    count = 0
    while value[count + 1] ~= nil do count = count + 1 end
    return count
  end
  if kind ~= "string" then guard.fail("attempt to get length of a " .. kind .. " value") end
  return utf16.length(value)
end

local function divisor(_, value)
  if type(value) == "number" and value <= 0 then
    guard.unwise("% gives another result in the game unless its divisor is positive")
  end
  return value
end

local function compared(_, value)
  if type(value) == "string" then
    guard.unwise("the game orders text by the host's language. Compare numbers instead")
  end
  return value
end

local function living(_, value)
  local record = proxies.record(value)
  if record and record.destroyed and record.destroyed ~= world.frame then return nil end
  return value
end

operators.NAMES = "_LENGTH_, _DIVISOR_, _COMPARED_, _LIVING_"
operators.CHECKS = {
  setmetatable({}, { __pow = length }),
  setmetatable({}, { __pow = divisor }),
  setmetatable({}, { __pow = compared }),
  setmetatable({}, { __pow = living }),
}

local function after_long_bracket(source, at)
  local level = string.match(source, "^%[(=*)%[", at)
  return level and select(2, find(source, "]" .. level .. "]", at, true)) + 1
end

-- The position after a quoted string. `on_escape(first, last, code)` hears of each byte escape above 127.
local function after_string(source, at, on_escape)
  local stops = sub(source, at, at) == '"' and '["\\]' or "['\\]"
  while true do
    at = find(source, stops, at + 1)
    if sub(source, at, at) ~= "\\" then return at + 1 end
    local code = tonumber(string.match(source, "^%d%d%d", at + 1))
      or tonumber(string.match(source, "^x(%x%x)", at + 1) or "0", 16)
    if code > 127 then on_escape(at, at + 3, code) end
    at = at + 1
  end
end

local MAX_PATH = 120

-- Where the `name.field[key]` that ends before `at` starts, if it is all in `from` onwards and on one line.
local function path_start(source, from, at)
  local before = string.reverse(sub(source, math.max(from, at - MAX_PATH), at - 1))
  local taken = 0
  while true do
    taken = select(2, find(before, "^ *%][A-Za-z0-9_. ]+%[", taken + 1)) or taken
    local _, name_end = find(before, "^ *[A-Za-z0-9_]*[A-Za-z_]", taken + 1)
    if not name_end then return nil end
    local _, dot = find(before, "^ *%.", name_end + 1)
    if not dot then return find(before, "^ *[A-Za-z_(,=]", name_end + 1) and at - name_end or nil end
    taken = dot
  end
end

-- For source that compiles. Gives the new source, and the position of its first byte escape.
-- In the game a destroyed object equals nil, which a lenient table follows for `name == nil`.
function operators.rewrite(source)
  local parts, copied, at, escape = {}, 0, 1, nil
  local function insert(kept, skipped, text)
    parts[#parts + 1] = sub(source, copied + 1, kept) .. text
    copied = skipped
  end
  local function on_escape(first, last, code)
    escape = escape or first
    insert(first - 1, last, utf16.character(code))
  end
  local marks = world.lenient and "[-\"'%[#%%<>=~]" or "[-\"'%[#%%<>]"
  while true do
    at = find(source, marks, at)
    if not at then return table.concat(parts) .. sub(source, copied + 1), escape end
    local mark = sub(source, at, at)
    if mark == '"' or mark == "'" then
      at = after_string(source, at, on_escape)
    elseif mark == "[" then
      at = after_long_bracket(source, at) or at + 1
    elseif mark == "-" then
      local comment = sub(source, at + 1, at + 1) == "-"
      at = not comment and at + 1
        or after_long_bracket(source, at + 2) or find(source, "[\r\n]", at) or #source + 1
    elseif mark == "#" then
      insert(at - 1, at, " _LENGTH_^")
      at = at + 1
    elseif mark == "=" or mark == "~" then
      local start = find(source, "^.= *nil%f[^A-Za-z0-9_]", at) and path_start(source, copied + 1, at)
      if start then insert(start - 1, start - 1, " _LIVING_^") end
      at = at + 1
    else
      if sub(source, at + 1, at + 1) == "=" then at = at + 1 end
      if not find(source, mark == "%" and "^%s*[1-9]" or "^%s*[%d#]", at + 1) then
        insert(at, at, mark == "%" and " _DIVISOR_^" or " _COMPARED_^")
      end
      at = at + 1
    end
  end
end

return operators
