-- Carries out what game.toml describes: steps, actions, and the ways to win and lose.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local config = require("config")
local counters = require("counters")
local dice_sets = require("dice_sets")
local events = require("events")
local lists = require("lists")
local match = require("match")
local piles = require("piles")
local places = require("places")
local tasks = require("tasks")
local tr = require("tts-tools/tr")
local turns = require("turns")

local steps = {}

local pieces = { list = function() return {} end }

-- In a game with pieces: how to `move`, `fill`, `shuffle` and `list` them.
function steps.reach(given) pieces = given end

local function named(list, name) return lists.find(list, function(each) return each.name == name end) end

local function holder(step, seat, card) return named(config.counters, step.counter) and seat or card end

local function add(step, seat, card, amount)
  if step.lasts == "game" then return counters.add(holder(step, seat, card), step.counter, amount) end
  counters.modify(holder(step, seat, card), step.counter, amount, step.lasts == "card" and card or "turn")
end

local KINDS = {
  draw = function(step, seat, card) piles.draw(seat, counters.amount(step.count, card), step.from) end,
  shuffle = function(step, seat) piles.shuffle(seat, step.place) end,
  fill = function(step, seat) piles.fill(seat, step.place, step.from) end,
  add = function(step, seat, card) add(step, seat, card, counters.amount(step.amount, card)) end,
  end_turn = function() turns.next_turn() end,
}

function KINDS.move(step, seat, card)
  piles.transfer(seat, step.from, seat, step.to, counters.amount(step.count, card))
end

function KINDS.set(step, seat, card)
  counters.set(holder(step, seat, card), step.counter, counters.amount(step.amount, card))
end

function KINDS.flip(_, _, card) piles.flip({ card }, card.face_up) end

function KINDS.total(step, seat, card)
  local identities = step.place and piles.list(seat, step.place) or piles.owned(seat)
  lists.extend(identities, pieces.list(seat, step.place))
  local sum = lists.sum(identities, function(identity)
    return config.cards[identity] and counters.amount(step.amount, { id = identity }) or 0
  end)
  counters.set(holder(step, seat, card), step.counter, sum)
end

function KINDS.roll(step, seat, card)
  local total, _, faces = dice_sets.roll(seat, step.dice)
  if step.amount then total = lists.sum(faces, function(face) return counters.amount(step.amount, face) end) end
  if step.counter then add(step, seat, card, total) end
end

-- A step that touches nothing of a player's own is done once, however many it is for.
local function is_shared(step)
  if step.kind == "flip" then return true end
  if step.counter then return (named(config.counters, step.counter) or {}).shared end
  if step.kind == "move" then return places.is_shared(step.from) and places.is_shared(step.to) end
  return step.place and places.is_shared(step.place)
end

-- In a task. With no seat, the steps are for each player.
function steps.run(list, seat, card)
  for _, step in ipairs(list) do
    local seats = { seat }
    if step.who == "others" then seats = match.others(seat) end
    if step.who == "everyone" or not seat then seats = match.players() end
    for _, each in ipairs(is_shared(step) and { seats[1] } or seats) do
      if match.is_on() then (step.pieces and pieces or KINDS)[step.kind](step, each, card) end
    end
  end
end

local function shortfall(given, seat, card)
  for _, price in ipairs(given.pay) do
    local cost, has = counters.amount(price.amount, card), counters.get(seat, price.counter)
    if cost > has then
      return tr("That costs {cost} {counter}, and {seat} has {value}.",
        { cost = cost, counter = tr(price.counter), seat = seat, value = has })
    end
  end
  return nil
end

for index, given in ipairs(config.actions) do
  local namesake = lists.find(config.actions, function(each) return each.label == given.label end)
  actions.add({
    id = "action " .. index, label = tr(given.label), on = given.on, to = given.to,
    phases = given.phases, per_turn = given.per_turn, any_turn = given.any_turn,
    face_down = given.face_down, counts_as = "action " .. lists.index(config.actions, namesake),
    show = given.on and function(card) return counters.applies(given.where, card) end,
    check = function(seat, card)
      local source = card and (card.place == given.on and card or card.from)
      if source and source.seat and source.seat ~= seat then
        return tr("That card is {seat}'s.", { seat = source.seat })
      end
      return shortfall(given, seat, card)
    end,
    run = function(seat, card)
      local named_card = card and not given.face_down and ", " .. board.name(card) or ""
      chat.log(tr(seat) .. ": " .. tr(given.label) .. named_card .. ".")
      for _, price in ipairs(given.pay) do
        counters.add(seat, price.counter, -counters.amount(price.amount, card))
      end
      steps.run(given.steps, seat, card)
    end,
  })
end

local function end_on_points()
  steps.run(config.ending.steps)
  local name = config.ending.most
  local best = lists.best(match.players(), function(seat) return counters.get(seat, name) end)
  local reason = tr("The most {counter}: {value}.", { counter = tr(name), value = counters.get(best[1], name) })
  match.finish(#best == 1 and best[1] or nil, reason)
end

events.on("setup", function() steps.run(config.setup.steps) end)
events.on("turn_start", function(seat) steps.run(config.turns.start, seat) end)
events.on("phase_start", function(name, seat) steps.run(named(config.turns.phases, name).steps, seat) end)

events.on("turn_end", function(seat)
  steps.run(config.turns.finish, seat)
  local empty = config.ending and config.ending.empty
  if empty and piles.count(seat, empty) + #pieces.list(seat, empty) == 0 then end_on_points() end
end)

events.on("round_end", function(round)
  if config.ending and config.ending.rounds and round == config.ending.rounds then end_on_points() end
end)

local function judge_card(card, name)
  local limit = named(config.card_counters, name).discard_at
  if limit and not card.gone and board.in_play(card) and counters.get(card, name) <= limit then
    chat.say(tr("{card} has no {counter} left.", { card = board.name(card), counter = tr(name) }))
    piles.discard(card)
  end
end

local function judge_seat(seat, name, value)
  local counter = named(config.counters, name)
  if counter.shared or not match.is_player(seat) then return end
  local reason = tr("{seat} has {value} {counter}.", { seat = seat, value = value, counter = tr(name) })
  if counter.lose_at and value <= counter.lose_at then match.eliminate(seat, reason) end
  if counter.win_at and value >= counter.win_at then match.finish(seat, reason) end
end

events.on("counter_changed", function(changed, name, value)
  if type(changed) == "string" then return judge_seat(changed, name, value) end
  -- After the move that did it, which may still have a use for the card.
  tasks.run(function() judge_card(changed, name) end)
end)

return steps
