-- Lua patterns over UTF-16 units, which stop where MoonSharp gives up or gives another answer.
local ascii = require("ascii")
local guard = require("guard")
local utf16 = require("sandbox.utf16")

local matcher = {}

local MAX_ATTEMPTS = 200 -- from one starting position
local sub, find = string.sub, string.find

local function class_end(pattern, at)
  local first = sub(pattern, at, at)
  if first == "%" then
    if at == #pattern then guard.fail("malformed pattern (ends with '%')") end
    return at + 1
  elseif first ~= "[" then
    return at
  end
  at = at + (sub(pattern, at + 1, at + 1) == "^" and 2 or 1)
  repeat
    if at > #pattern then guard.fail("malformed pattern (missing ']')") end
    at = at + (sub(pattern, at, at) == "%" and 2 or 1)
  until sub(pattern, at, at) == "]"
  return at
end

-- Whether a code is in the class, worked out when it is first asked for.
local function members(class)
  local is_foreign = not utf16.is_ascii(class)
  return setmetatable({}, {
    __index = function(known, code)
      if is_foreign then return find(string.char(code < 128 and code or 128 + code % 128), class) ~= nil end
      local held = ascii.is_in_class(code, class)
      if code > 127 and held ~= ascii.is_in_class(code % 256, class) then
        guard.unwise('the game tests only the low byte of "' .. utf16.character(code)
          .. '" against ' .. string.format("%q", class) .. ", and gets it wrong. Keep patterns away from players' text")
        held = not held
      end
      known[code] = held
      return held
    end,
  })
end

local function read_item(pattern, at)
  local first, second = sub(pattern, at, at), sub(pattern, at + 1, at + 1)
  if first == "(" then
    if second == ")" then return { kind = "position" }, at + 2 end
    return { kind = "open" }, at + 1
  elseif first == ")" then
    return { kind = "close" }, at + 1
  elseif first == "$" and at == #pattern then
    return { kind = "end" }, at + 1
  elseif first == "%" and second == "b" then
    local open, close = string.byte(pattern, at + 2, at + 3)
    if not close then guard.fail("unbalanced pattern") end
    return { kind = "balance", open = open, close = close }, at + 4
  elseif first == "%" and second == "f" then
    local last = class_end(pattern, at + 2)
    return { kind = "frontier", class = members(sub(pattern, at + 2, last)) }, last + 1
  elseif first == "%" and find(second, "%d") then
    return { kind = "again", capture = tonumber(second) }, at + 2
  end
  local last = class_end(pattern, at)
  local repeats = string.match(pattern, "^[*+?-]", last + 1)
  local item = { kind = repeats or "one", class = members(sub(pattern, at, last)) }
  return item, last + (repeats and 2 or 1)
end

-- One byte for each character. Those above 127 keep to the top half, where they mean nothing in a pattern.
local function low_bytes(pattern)
  local codes = utf16.units(pattern)
  local parts = {}
  for index, code in ipairs(codes) do parts[index] = string.char(code < 128 and code or 128 + code % 128) end
  return table.concat(parts)
end

local compiled, compiled_count = {}, 0

-- `repeats` counts the items that may be tried more than once.
function matcher.compile(pattern)
  if compiled[pattern] then return compiled[pattern] end
  if not utf16.is_ascii(pattern) then
    guard.unwise("the game tests only the low byte of each character in the pattern " .. pattern
      .. ". Use string.find(text, wanted, 1, true)")
  end
  local given = pattern
  pattern = low_bytes(pattern)
  local items, at, open = { repeats = 0, captures = 0, is_foreign = given ~= pattern }, 1, {}
  while at <= #pattern do
    local item
    item, at = read_item(pattern, at)
    if item.kind == "open" or item.kind == "position" then
      items.captures = items.captures + 1
      item.capture = items.captures
      if item.kind == "open" then open[#open + 1] = item.capture end
    elseif item.kind == "close" then
      item.capture = table.remove(open) or guard.fail("invalid pattern capture")
    elseif item.kind == "balance" then
      items.balances = true
    elseif #item.kind == 1 then
      items.repeats = items.repeats + 1
    end
    items[#items + 1] = item
  end
  if open[1] then guard.fail("unfinished capture") end
  if compiled_count > 500 then compiled, compiled_count = {}, 0 end
  compiled[given], compiled_count = items, compiled_count + 1
  return items
end

local function after_balance(codes, at, item)
  if codes[at] ~= item.open then return nil end
  local depth = 1
  for index = at + 1, #codes do
    if codes[index] == item.close then
      depth = depth - 1
      if depth == 0 then return index + 1 end
    elseif codes[index] == item.open then
      depth = depth + 1
    end
  end
  return nil
end

local function after_repetition(codes, at, first, last)
  if not last then guard.fail("invalid capture index") end
  for index = first, last do
    if codes[at + index - first] ~= codes[index] then return nil end
  end
  return at + last - first + 1
end

local items, codes, firsts, lasts, attempts

local function match(at, index)
  attempts = attempts + 1
  if attempts > MAX_ATTEMPTS then
    guard.fail("pattern too complex (the game gives up on long text; avoid .- and .*)")
  end
  while at and items[index] do
    local item = items[index]
    local kind, class = item.kind, item.class
    index = index + 1
    if kind == "one" then
      at = codes[at] and class[codes[at]] and at + 1
    elseif kind == "*" or kind == "+" then
      local stop = at
      while codes[stop] and class[codes[stop]] do stop = stop + 1 end
      for from = stop, kind == "+" and at + 1 or at, -1 do
        local result = match(from, index)
        if result then return result end
      end
      return nil
    elseif kind == "-" then
      while true do
        local result = match(at, index)
        if result or not (codes[at] and class[codes[at]]) then return result end
        at = at + 1
      end
    elseif kind == "?" then
      local result = codes[at] and class[codes[at]] and match(at + 1, index)
      if result then return result end
    elseif kind == "open" or kind == "position" then
      firsts[item.capture], lasts[item.capture] = at, false
      return match(at, index)
    elseif kind == "close" then
      lasts[item.capture] = at - 1
      return match(at, index)
    elseif kind == "end" then
      at = not codes[at] and at
    elseif kind == "balance" then
      at = after_balance(codes, at, item)
    elseif kind == "frontier" then
      at = not class[codes[at - 1] or 0] and class[codes[at] or 0] and at
    else
      at = after_repetition(codes, at, firsts[item.capture], lasts[item.capture])
    end
  end
  return at
end

-- The first match at or after `from`: its first and last position, and the list of captures.
function matcher.search(pattern, units, from, anchored, slice)
  items, codes, firsts, lasts = pattern, units, {}, {}
  for first = from, anchored and from or #units + 1 do
    attempts = 0
    local after = match(first, 1)
    if after then
      local captures = {}
      for index = 1, pattern.captures do
        captures[index] = lasts[index] and slice(firsts[index], lasts[index]) or firsts[index]
      end
      return first, after - 1, captures
    end
  end
  return nil
end

return matcher
