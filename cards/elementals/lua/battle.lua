-- The battle and the counter-attack: one side names attackers, and then the other blockers.
-- A creature's marks: `attacking`, `blocker` (a GUID), and `attacked` with that turn's number.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local counters = require("counters")
local events = require("events")
local lists = require("lists")
local match = require("match")
local piles = require("piles")
local rules = require("rules")
local state = require("state")
local tasks = require("tasks")
local tr = require("tts-tools/tr")
local turns = require("turns")

local battle = {}

local RED = { 0.78, 0.2, 0.16 }

-- `side` attacks; `blocking` is set once it has named its attackers; `chosen` is about to block.
local saved = state.slice("battle", function() return {} end)

local function is_creature(card) return card.place == "field" and card.face_up and board.values(card).creature end

function battle.creatures(seat) return lists.filter(board.cards(seat, "field"), is_creature) end

local function defender() return match.left_of(saved.side) end

-- Who must act, and whether that is to block. Nothing outside a battle.
function battle.actor() return saved.side and (saved.blocking and defender() or saved.side), saved.blocking end

local function attackers()
  return lists.filter(battle.creatures(saved.side), function(card) return card.marks.attacking end)
end

local function defending(guid)
  return lists.find(battle.creatures(defender()), function(card) return card.guid == guid end)
end

local function fighter(card)
  return {
    name = board.name(card),
    speed = counters.get(card, "Speed"),
    has_attacked = card.marks.attacked == turns.number(),
    is_blocking = lists.find(attackers(), function(each) return each.marks.blocker == card.guid end) ~= nil,
  }
end

local function discard_if_destroyed(card)
  if card.gone or not is_creature(card) then return end
  if rules.is_destroyed(counters.get(card, "Damage"), counters.get(card, "DEF")) then
    chat.say(tr("{card} is destroyed.", { card = board.name(card) }))
    piles.discard(card)
  end
end

local function deal_damage()
  local unblocked = 0
  for _, attacker in ipairs(attackers()) do
    local damage, blocker = counters.get(attacker, "ATK"), defending(attacker.marks.blocker)
    attacker.marks.attacked = turns.number()
    if blocker then
      chat.log(tr("{card} deals {damage} to {target}.",
        { card = board.name(attacker), damage = damage, target = board.name(blocker) }))
      counters.add(blocker, "Damage", damage)
    else
      unblocked = unblocked + damage
    end
  end
  lists.map(battle.creatures(defender()), discard_if_destroyed)
  if unblocked > 0 then
    chat.say(tr("{seat} takes {damage} damage.", { seat = defender(), damage = unblocked }))
    counters.add(defender(), "Survival", -unblocked)
  end
end

-- Starts a side's attack or, with nil, only forgets the last one.
function battle.open(side)
  for _, card in ipairs(board.all()) do card.marks.attacking, card.marks.blocker = nil, nil end
  saved.side, saved.blocking, saved.chosen = side, nil, nil
end

-- The acting player is done. Returns true when the attack is over.
function battle.advance()
  if not saved.blocking and #attackers() > 0 then
    local names = table.concat(lists.map(attackers(), board.name), "; ")
    chat.say(tr("{seat} attacks with {cards}.", { seat = saved.side, cards = names }))
    saved.blocking = true
    if #battle.creatures(defender()) > 0 then return false end
  end
  deal_damage()
  battle.open(nil)
  return true
end

function battle.clear_damage()
  for _, seat in ipairs(match.players()) do
    for _, card in ipairs(battle.creatures(seat)) do counters.set(card, "Damage", 0) end
  end
end

local function why_not_choose(seat)
  local actor = battle.actor()
  return seat ~= actor and tr("That is for {seat} to choose.", { seat = actor })
end

actions.add({
  id = "attack", on = "field", any_turn = true, color = RED, check = why_not_choose,
  label = function(card) return card.marks.attacking and tr("Attacking") or tr("Attack") end,
  show = function(card) return card.seat == saved.side and not saved.blocking and is_creature(card) end,
  run = function(_, card) card.marks.attacking = not card.marks.attacking end,
})

actions.add({
  id = "choose_blocker", on = "field", any_turn = true, check = why_not_choose,
  label = function(card)
    return card.guid == saved.chosen and tr("Cancel") or fighter(card).is_blocking and tr("Blocking") or tr("Block")
  end,
  show = function(card) return saved.blocking and card.seat == defender() and is_creature(card) end,
  run = function(_, card) saved.chosen = card.guid ~= saved.chosen and card.guid or nil end,
})

-- On an attacker. With no blocker chosen, it takes the block back.
actions.add({
  id = "block", on = "field", any_turn = true, color = RED,
  label = function(card)
    return defending(saved.chosen) and tr("Block this")
      or defending(card.marks.blocker) and tr("Blocked") or tr("Unblocked")
  end,
  show = function(card) return saved.blocking and card.seat == saved.side and card.marks.attacking end,
  check = function(seat, card)
    local blocker = defending(saved.chosen)
    return why_not_choose(seat) or blocker and rules.why_not_block(fighter(blocker), fighter(card))
  end,
  run = function(_, card)
    local blocker = defending(saved.chosen)
    card.marks.blocker, saved.chosen = blocker and blocker.guid, nil
    chat.log(blocker and tr("{blocker} blocks {card}.", { blocker = board.name(blocker), card = board.name(card) })
      or tr("Nothing blocks {card}.", { card = board.name(card) }))
  end,
})

-- Damage that players add for a spell destroys a creature too.
events.on("counter_changed", function(holder)
  if type(holder) == "table" and match.is_on() then tasks.run(function() discard_if_destroyed(holder) end) end
end)

return battle
