-- Attacks, dodges and abilities. An attack waits for its answer, so that spells can be played first.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local counters = require("counters")
local dice_sets = require("dice_sets")
local events = require("events")
local field = require("field")
local lists = require("lists")
local match = require("match")
local panel = require("panel")
local piles = require("piles")
local rules = require("rules")
local state = require("state")
local tr = require("tts-tools/tr")
local turns = require("turns")

local combat = {}

-- `attack` is { by, with, on, target, rolled }: two seats, and their creatures' GUIDs.
-- `owing` is the seat that must still discard from its hand.
local saved = state.slice("kort", function() return {} end)

function combat.turn() return { number = turns.number(), acted = saved.acted } end
function combat.cards(seat) return { deck = piles.count(seat, "deck"), hand = piles.count(seat, "hand") } end

local function waiting_for()
  return saved.attack
    and tr("{seat} must first answer {other}'s attack.", { seat = saved.attack.on, other = tr(saved.attack.by) })
    or saved.owing and tr("{seat} must first discard a card from their hand.", { seat = saved.owing })
end

local function in_play(guid)
  local card = guid and board.card(guid)
  return card and board.in_play(card) and card.face_up and card or nil
end

local function declare(seat, other)
  local creature, target = field.creature(seat), field.creature(other)
  if not creature or not match.is_player(other) then return end
  saved.acted = "attacked"
  saved.attack = { by = seat, with = creature.guid, on = other, target = target and target.guid }
  local values = { seat = seat, card = board.name(creature), other = tr(other), target = target and board.name(target) }
  chat.say(target and tr("{seat}'s {card} attacks {other}'s {target}.", values)
    or tr("{seat}'s {card} attacks {other} directly.", values))
end

local function hit_directly(seat)
  local source = rules.direct_loss(combat.cards(seat))
  if source == "deck" then
    chat.say(tr("{seat} discards the top card of their deck.", { seat = seat }))
    piles.transfer(seat, "deck", seat, "discard", 1)
    events.emit("card_lost", seat)
  elseif source == "hand" then
    saved.owing = seat
    chat.say(tr("{seat} must discard a card from their hand.", { seat = seat }))
  else
    match.eliminate(seat, tr("{seat} was attacked with no cards left.", { seat = seat }))
  end
end

local function hit()
  local attack = saved.attack
  local creature, target = in_play(attack.with), in_play(attack.target)
  saved.attack = nil
  if not creature or attack.target and not target then
    return chat.say(tr("The attack ends: a creature has left."))
  end
  if not target then return hit_directly(attack.on) end
  local damage = counters.get(creature, "Attack")
  chat.say(tr("{card} takes {damage} damage.", { card = board.name(target), damage = damage }))
  counters.add(target, "Health", -damage)
end

local function lucky_number(card) return card and tonumber(board.values(card).lucky) end

local function dodge()
  local attack = saved.attack
  local lucky = lucky_number(in_play(attack.target))
  attack.rolled = true
  if dice_sets.roll(attack.on, "Lucky") ~= lucky then return chat.say(tr("The dodge fails.")) end
  saved.attack = nil
  chat.say(tr("The attack is dodged."))
end

local function add_answer(id, label, run, check)
  actions.add({
    id = id, label = label, any_turn = true,
    show = function(seat) return saved.attack and (seat == saved.attack.on or seat == saved.attack.by) end,
    check = function(seat)
      if not saved.attack then return nil end
      return seat ~= saved.attack.on and tr("That is for {seat} to say.", { seat = saved.attack.on })
        or check and check()
    end,
    run = function() if saved.attack then run() end end,
  })
end

local function add_ability(id, label, succeeds)
  actions.add({
    id = id, label = label, on = "creature",
    show = function(card) return field.kind(card) == "creature" end,
    check = function(seat, card)
      return card.seat ~= seat and tr("That is another player's creature.") or rules.why_not_act(combat.turn())
    end,
    run = function(seat, card)
      local name = board.name(card)
      saved.acted = "used an ability"
      chat.say(succeeds(seat, card) and tr("{card} uses its ability.", { card = name })
        or tr("{card} misses: its ability and attack are lost.", { card = name }))
    end,
  })
end

actions.add({
  id = "attack", run = declare,
  show = function(seat) return field.creature(seat) and not saved.attack end,
  options = function(seat)
    return lists.map(match.others(seat), function(other)
      return { label = tr("Attack {seat}", { seat = other }), value = other }
    end)
  end,
  check = function() return rules.why_not_act(combat.turn()) or waiting_for() end,
})

add_answer("dodge", tr("Dodge"), dodge, function()
  return rules.why_not_dodge(saved.attack, lucky_number(in_play(saved.attack.target)))
end)
add_answer("hit", tr("Take the hit"), hit)
add_answer("cancel", tr("Cancel the attack"), function()
  saved.attack = nil
  chat.say(tr("The attack is cancelled."))
end, function() return tr("Only a card's effect can cancel an attack.") end)

add_ability("ability", tr("Ability"), function() return true end)
add_ability("lucky", tr("Lucky"), function(seat, card)
  return dice_sets.roll(seat, "Lucky") == lucky_number(card)
end)

actions.rule("end_turn", waiting_for)
panel.hint(function() return match.is_on() and waiting_for() end)

events.on("card_moved", function(card, from)
  if from.place ~= "hand" or from.seat ~= saved.owing then return end
  if card.place == "discard" or piles.count(from.seat, "hand") == 0 then saved.owing = nil end
end)

events.on("player_out", function(seat)
  if saved.owing == seat then saved.owing = nil end
  if saved.attack and saved.attack.on == seat then saved.attack = nil end
end)

events.on("turn_end", function() saved.acted, saved.attack, saved.owing = nil, nil, nil end)

return combat
