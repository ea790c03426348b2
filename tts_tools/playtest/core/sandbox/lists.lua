-- `table`, `pairs` and `next`. Lua 5.2 orders keys anew in every process, so they are sorted here,
-- and a seed repeats a game.
local guard = require("guard")
local proxies = require("proxies")
local tables = require("tables")
local world = require("world")

local lists = {}

local next, type, sort = next, type, table.sort
local RANKS = { number = 1, string = 2, boolean = 3 }

local serials, last_serial = setmetatable({}, { __mode = "k" }), 0

local function serial(key)
  local record = proxies.record(key)
  if record and record.id then return record.id end
  if not serials[key] then
    last_serial = last_serial + 1
    serials[key] = 2 ^ 40 + last_serial
  end
  return serials[key]
end

local function precedes(a, b)
  local rank_a, rank_b = RANKS[type(a)] or 4, RANKS[type(b)] or 4
  if rank_a ~= rank_b then return rank_a < rank_b end
  if rank_a == 3 then return b and not a end
  if rank_a == 4 then return serial(a) < serial(b) end
  return a < b
end

-- Walks tables that have the keys of `source`. A list, like one built item by item, goes forwards.
local function new_iterator(source)
  local keys = tables.keys(source)
  sort(keys, precedes)
  local is_list = keys[1] == 1 and keys[#keys] == #keys
  local following, first = {}, nil
  for index = 1, #keys do
    local key = keys[(is_list or world.quirks.pairs_ascend) and #keys + 1 - index or index]
    following[key], first = first, key
  end
  return function(walked, key)
    if key == nil then key = first else key = following[key] end
    while key ~= nil do
      local value = walked[key]
      if value ~= nil then return key, value end
      key = following[key]
    end
  end
end

local function plain(source, what)
  if type(source) ~= "table" or proxies.record(source) then
    guard.fail("bad argument #1 to '" .. what .. "' (table expected, got " .. proxies.type(source) .. ")")
  end
  return proxies.usable(source)
end

-- Sorting is slow and most tables have the same few sets of keys, so iterators are kept in a tree
-- with a branch for each key.
local ITERATOR, MAX_BRANCHES = {}, 100000
local tree, branches, tree_quirks

function lists.pairs(source)
  local meta = getmetatable(source)
  if meta ~= nil or type(source) ~= "table" then
    plain(source, "pairs")
    if type(meta) == "table" and meta.__pairs then return pairs(source) end
  end
  if tree_quirks ~= world.quirks or branches > MAX_BRANCHES then tree, branches, tree_quirks = {}, 0, world.quirks end
  local node = tree
  for key in next, source do
    local branch = node[key]
    if not branch then
      branch, branches = {}, branches + 1
      node[key] = branch
    end
    node = branch
  end
  local iterator = node[ITERATOR]
  if not iterator then
    iterator = new_iterator(source)
    node[ITERATOR], branches = iterator, branches + 10
  end
  return iterator, source, nil
end

function lists.next(source, previous)
  if next(plain(source, "next")) == nil then return nil end
  local best
  for key in next, source do
    if (previous == nil or precedes(previous, key)) and (best == nil or precedes(key, best)) then
      best = key
    end
  end
  if best == nil then return nil end
  return best, rawget(source, best)
end

function lists.remove(list, position)
  if position == nil then return table.remove(list) end
  if position < 1 and #list == 0 then return nil end
  if position < 1 or position > #list then
    guard.fail("bad argument #2 to 'remove' (position out of bounds)")
  end
  return table.remove(list, position)
end

function lists.unpack(list, first, last)
  for index = 1, last and 0 or #list do
    if list[index] == nil then
      guard.unwise("this list holds a nil, at which the game stops unpacking")
      return table.unpack(list, first, index - 1)
    end
  end
  return table.unpack(list, first, last)
end

-- The game asks both ways round, and objects only when two items each come before the other.
local function sort_leniently(list, before)
  sort(list, function(a, b)
    if rawequal(a, b) or not before(a, b) then return false end
    return not before(b, a) or guard.fail("invalid order function for sorting")
  end)
end

function lists.sort(list, before)
  if not before then
    if type(list[1]) == "string" and list[2] then
      guard.unwise("the game orders text by the host's language. Sort by a number instead")
    end
    if type(list[1]) ~= "string" then return sort(list) end
    -- Long texts take long to compare, and the limits see only Lua.
    return sort(list, function(a, b) return a < b end)
  end
  if world.lenient then return sort_leniently(list, before) end
  if list[2] ~= nil and before(list[1], list[1]) then
    guard.fail("invalid order function for sorting")
  end
  sort(list, before)
  for index = 2, #list do
    if list[index - 1] ~= list[index] and not before(list[index - 1], list[index]) then
      guard.unwise("table.sort met a tie, which the game orders differently. Break every tie")
    end
  end
end

return lists
