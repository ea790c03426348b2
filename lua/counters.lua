-- Numbers kept for seats, for the table and for cards, with modifiers that reverse.
-- A holder is a seat's colour or a card. A shared counter answers to any seat.
local board = require("board")
local config = require("config")
local errors = require("errors")
local events = require("events")
local lists = require("lists")
local state = require("state")

local counters = {}

local saved = state.slice("counters", function() return { changes = {}, modifiers = {} } end)

local function is_card(holder) return type(holder) == "table" end

local function definition(holder, name)
  local known = is_card(holder) and config.card_counters or config.counters
  local found = lists.find(known, function(each) return each.name == name end)
  return found or errors.blame_caller("there is no counter called " .. tostring(name))
end

local function key_of(holder, counter)
  return is_card(holder) and holder.guid or counter.shared and "shared" or holder
end

-- A number from game.toml, or what an expression there gave for this card. A blank counts as 0.
function counters.amount(given, card)
  if type(given) ~= "string" then return given end
  return config.cards[card.id].results[given] or 0
end

-- Whether a card meets a `where` of game.toml.
function counters.applies(where, card) return not where or config.cards[card.id].results[where] == true end

function counters.of_card(card)
  return lists.filter(config.card_counters, function(each) return counters.applies(each.where, card) end)
end

local function unbounded(holder, counter)
  local key = key_of(holder, counter)
  local modified = lists.sum(saved.modifiers, function(each)
    return each.key == key and each.name == counter.name and each.amount or 0
  end)
  return counters.amount(counter.start, holder) + ((saved.changes[key] or {})[counter.name] or 0) + modified
end

function counters.get(holder, name)
  local counter = definition(holder, name)
  local value = unbounded(holder, counter)
  return is_card(holder) and math.max(value, counter.min or value) or value
end

-- Sets it to exactly this, whatever its bounds.
function counters.set(holder, name, value)
  local counter = definition(holder, name)
  local key = key_of(holder, counter)
  local by = value - unbounded(holder, counter)
  saved.changes[key] = saved.changes[key] or {}
  saved.changes[key][name] = (saved.changes[key][name] or 0) + by
  events.emit("counter_changed", holder, name, value)
  return value
end

-- Adds, or with a negative amount takes away, up to the counter's bounds. Returns the new value.
function counters.add(holder, name, amount)
  local counter, before = definition(holder, name), counters.get(holder, name)
  local value = before + amount
  if amount < 0 and counter.min then value = math.max(value, math.min(before, counter.min)) end
  if amount > 0 and counter.max then value = math.min(value, math.max(before, counter.max)) end
  return counters.set(holder, name, value)
end

local function source_key(source) return is_card(source) and source.guid or source end

-- Adds an amount for as long as its source lasts: a card while it is in play, "turn" until the
-- turn ends, and any other word until `counters.reverse` is called with it.
function counters.modify(holder, name, amount, source)
  local key = key_of(holder, definition(holder, name))
  table.insert(saved.modifiers, {
    key = key, name = name, amount = amount, source = source_key(source), on_card = is_card(holder),
  })
  events.emit("counter_changed", holder, name, counters.get(holder, name))
end

function counters.reverse(source)
  local function is_from(each) return each.source == source_key(source) end
  local ended = lists.filter(saved.modifiers, is_from)
  saved.modifiers = lists.filter(saved.modifiers, function(each) return not is_from(each) end)
  for _, each in ipairs(ended) do
    local holder = each.key
    if each.on_card then holder = board.card(each.key) end
    if holder then events.emit("counter_changed", holder, each.name, counters.get(holder, each.name)) end
  end
end

local function forget(card)
  card.marks = {}
  saved.changes[card.guid] = nil
  saved.modifiers = lists.filter(saved.modifiers, function(each) return each.key ~= card.guid end)
  counters.reverse(card)
end

-- A card that is only put down beside the mat keeps its numbers.
events.on("card_moved", function(card)
  if card.place and not board.in_play(card) then forget(card) end
end)
events.on("card_gone", forget)
events.on("turn_end", function() counters.reverse("turn") end)

return counters
