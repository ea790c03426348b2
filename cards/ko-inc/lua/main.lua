-- K.O. INC at the table. A card's marks: `new` until it is revealed, `seen` once it has lain face
-- up, and `chosen`, `attacked` and `used` with the number of the turn in which that happened.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local counters = require("counters")
local dice_sets = require("dice_sets")
local events = require("events")
local hp = require("hp")
local lists = require("lists")
local match = require("match")
local panel = require("panel")
local piles = require("piles")
local places = require("places")
local rules = require("rules")
local tr = require("tts-tools/tr")
local turns = require("turns")
require("draft")

local function row(seat, keep) return lists.filter(board.cards(seat, "row"), keep) end
local function played(seat) return row(seat, function(card) return card.marks.new end)[1] end
local function this_turn(card, mark) return card.marks[mark] == turns.number() end
local function is_on_turn(card) return card.seat == turns.seat() end
local function is_knocked_out(card) return card.marks.seen and not card.face_up end
local function knocked_out(seat) return #row(seat, is_knocked_out) end

local function attackers(seat)
  return row(seat, function(card) return card.face_up and this_turn(card, "chosen") end)
end

local function awaited()
  return lists.filter(match.players(), function(seat) return not played(seat) and piles.count(seat, "hand") > 0 end)
end

local function reveal()
  local seats, speeds = match.players(), {}
  local cards = lists.map(seats, played)
  piles.flip(cards, false)
  for _, card in ipairs(cards) do
    card.marks.new, speeds[card.seat] = nil, board.values(card).spd or 0
    chat.say(tr("{seat} reveals {card}, SPD {speed}.",
      { seat = card.seat, card = board.name(card), speed = speeds[card.seat] }))
  end
  turns.begin(rules.first(seats, speeds, turns.first()) or dice_sets.roll_off(seats))
end

local function next_slot(seat, card)
  local slots, used = #places.get(seat, "row").slots, {}
  for _, other in ipairs(row(seat, function(each) return each ~= card end)) do used[other.slot] = true end
  for position = 1, slots do
    local slot = rules.slot(position, slots, seat ~= places.seats[1])
    if not used[slot] then return slot end
  end
  return card.slot
end

actions.add({
  id = "play", on = "hand", to = "row", any_turn = true,
  check = function(seat)
    if turns.seat() then return tr("Cards are played when a round starts.") end
    return played(seat) and tr("Each player plays one card a round.")
  end,
  run = function(seat, card)
    if turns.seat() or played(seat) or card.seat ~= seat then return end
    card.marks = { new = true }
    piles.move(card, seat, "row", { slot = next_slot(seat, card), face_down = true })
    if #awaited() == 0 then reveal() end
  end,
})

actions.add({
  id = "reveal", label = tr("Reveal"), any_turn = true,
  show = function() return not turns.seat() end,
  check = function() return awaited()[1] and tr("{seat} has not played a card yet.", { seat = awaited()[1] }) end,
  run = reveal,
})

actions.add({
  id = "choose", on = "row", show = is_on_turn,
  label = function(card) return this_turn(card, "chosen") and tr("Hold back") or tr("Attack") end,
  check = function(_, card)
    return this_turn(card, "attacked") and not this_turn(card, "chosen")
      and tr("{card} has already attacked in this turn.", { card = board.name(card) })
  end,
  run = function(_, card) card.marks.chosen = not this_turn(card, "chosen") and turns.number() or nil end,
})

actions.add({
  id = "attack", label = tr("Target"), on = "row", color = { 0.78, 0.2, 0.16 },
  show = function(card)
    return turns.seat() and not is_on_turn(card) and #attackers(turns.seat()) > 0 and hp.value(card)
  end,
  run = function(_, target)
    local seat = match.left_of(target.seat)
    local cards, name = attackers(seat), board.name(target)
    local attack = lists.sum(cards, function(card) return counters.get(card, "ATK") end)
    local defence = (hp.value(target) or 0) + counters.get(target, "+DEF")
    local die = dice_sets.roll(seat, "d6")
    local is_hit = rules.hits(die, attack, defence)
    for _, card in ipairs(cards) do card.marks.chosen, card.marks.attacked = nil, turns.number() end
    local values = { die = die, attack = attack, defence = defence, card = name }
    chat.say(is_hit and tr("{die} + ATK {attack} against DEF {defence} of {card}: a hit.", values)
      or tr("{die} + ATK {attack} against DEF {defence} of {card}: a miss.", values))
    if is_hit then hp.hit(target) end
  end,
})

actions.add({
  id = "effect", label = tr("Effect"), on = "row",
  show = function(card) return is_on_turn(card) and board.values(card).active end,
  check = function(_, card) return this_turn(card, "used") and tr("An Active effect is used once a turn.") end,
  run = function(seat, card)
    card.marks.used = turns.number()
    chat.say(tr("{seat} uses the effect of {card}.", { seat = seat, card = board.name(card) }))
  end,
})

actions.remove("draw")

local function keep_score(card)
  if card.place ~= "row" then return end
  card.marks.seen = card.marks.seen or card.face_up
  if is_knocked_out(card) and rules.has_lost(knocked_out(card.seat)) then
    match.eliminate(card.seat, tr("{seat} has three KOs.", { seat = card.seat }))
  end
end

events.on("card_flipped", keep_score)
events.on("card_moved", keep_score)

-- With both hands empty there is nothing to wait for, and the last order stands.
events.on("round_end", function() return #awaited() == 0 end)

panel.detail(function(seat) return tr("{n} KO", "{n} KOs", { n = knocked_out(seat) }) end)

panel.hint(function()
  if not match.is_on() then return nil end
  if turns.seat() then return tr("Press Attack on one or more of your cards, then Target on an opposing one.") end
  return tr("Put a card from your hand face down in your row. Waiting for {seats}.", { seats = chat.all(awaited()) })
end)
