-- NFTCG at the table. A hero's marks: `burned`, and `fought` with the number of that turn.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local counters = require("counters")
local dice = require("dice")
local events = require("events")
local lists = require("lists")
local match = require("match")
local panel = require("panel")
local piles = require("piles")
local rules = require("rules")
local state = require("state")
local tr = require("tts-tools/tr")
local turns = require("turns")

-- `first` won the toss, `ready` has the seats that have opened, `attacker` is a hero's GUID.
local duel = state.slice("duel", function() return { ready = {} } end)

local function heroes(seat) return board.cards(seat, "metaverse") end
local function is_opening() return turns.round() == 0 end
local function has_fought(hero) return hero.marks.fought == turns.number() end
local function cost(card) return board.values(card).cost or 0 end

local function attacker()
  return turns.seat() and lists.find(heroes(turns.seat()), function(hero) return hero.guid == duel.attacker end)
end

local function strike(hero, target, counter, name)
  local damage = counters.get(hero, "ATK")
  hero.marks.fought, duel.attacker = turns.number(), nil
  turns.go_to("Fight")
  chat.say(tr("{card} attacks {target} for {damage}.", { card = board.name(hero), target = name, damage = damage }))
  counters.add(target, counter, -damage)
end

local function strike_player(hero)
  local opponent = match.left_of(hero.seat)
  strike(hero, opponent, "Hit points", tr(opponent))
end

actions.add({
  id = "deploy", on = "hand", to = "metaverse", any_turn = true,
  check = function(seat, card)
    if not is_opening() and turns.seat() ~= seat then return tr("It is not {seat}'s turn.", { seat = seat }) end
    if turns.phase() == "Fight" then return tr("Heroes are deployed before the fight.") end
    return rules.why_not_deploy(cost(card), counters.get(seat, "ETH"), piles.count(seat, "metaverse") - 1)
  end,
  run = function(seat, card)
    piles.flip({ card }, false)
    chat.log(tr("{seat} deploys {card} for {cost} ETH.", { seat = seat, card = board.name(card), cost = cost(card) }))
    counters.add(seat, "ETH", -cost(card))
  end,
})

actions.add({
  id = "ready", label = tr("Ready"), any_turn = true,
  show = function(seat) return is_opening() and not duel.ready[seat] end,
  check = function(seat) return #heroes(seat) == 0 and tr("Each player opens with at least one hero.") end,
  run = function(seat)
    duel.ready[seat] = true
    if duel.ready[match.left_of(seat)] then turns.begin(duel.first) end
  end,
})

actions.add({
  id = "attack", on = "metaverse",
  label = function(hero)
    return hero == attacker() and tr("Hold back") or has_fought(hero) and tr("Fought") or tr("Attack")
  end,
  show = function(hero) return hero.seat == turns.seat() end,
  check = function(_, hero)
    return has_fought(hero) and hero ~= attacker()
      and tr("{card} has already attacked in this turn.", { card = board.name(hero) })
  end,
  run = function(_, hero)
    if #heroes(match.left_of(hero.seat)) == 0 then return strike_player(hero) end
    duel.attacker = hero ~= attacker() and hero.guid or nil
  end,
})

actions.add({
  id = "target", label = tr("Target"), on = "metaverse", color = { 0.78, 0.2, 0.16 },
  show = function(hero) return attacker() and hero.seat ~= turns.seat() end,
  run = function(_, hero)
    if attacker() then strike(attacker(), hero, "HP", board.name(hero)) end
  end,
})

actions.add({
  id = "hit_player", label = tr("Attack the player"), show = attacker,
  check = function() return rules.why_not_hit_player(#heroes(match.left_of(turns.seat()))) end,
  run = function()
    if attacker() then strike_player(attacker()) end
  end,
})

actions.add({
  id = "burn", on = "metaverse", any_turn = true, color = { 0.6, 0.33, 0.08 },
  label = function(hero) return hero.marks.burned and tr("End burn") or tr("Burn") end,
  run = function(_, hero)
    hero.marks.burned = not hero.marks.burned
    local values = { card = board.name(hero) }
    chat.log(hero.marks.burned and tr("{card} is burned.", values) or tr("{card} is no longer burned.", values))
  end,
})

actions.add({
  id = "revive", label = tr("Revive"), phases = { "Deploy" }, show = turns.seat,
  check = function(seat)
    return rules.why_not_revive(piles.count(seat, "deck"), piles.count(seat, "discard"), counters.get(seat, "ETH"))
  end,
  run = function(seat)
    counters.add(seat, "ETH", -rules.REVIVE_COST)
    piles.reshuffle(seat)
    piles.draw(seat, rules.REVIVE_DRAW)
    turns.next_turn()
  end,
})

actions.remove("next_phase")

actions.rule("end_turn", function(seat)
  local idle = lists.find(heroes(seat), function(hero) return not has_fought(hero) end)
  return idle and tr("Every hero must fight, and {card} has not.", { card = board.name(idle) })
end)

events.on("setup", function()
  duel.first = dice.coin_off(match.players())
  chat.say(tr("{seat} wins the toss.", { seat = duel.first }))
end)

events.on("round_start", function(round)
  for _, seat in ipairs(match.players()) do
    counters.add(seat, "ETH", rules.income(round))
    for _, hero in ipairs(heroes(seat)) do
      if hero.marks.burned then counters.add(hero, "HP", -rules.BURN) end
    end
  end
end)

events.on("turn_start", function(seat)
  duel.attacker = nil
  piles.draw(seat, rules.cards_drawn(turns.round()))
end)

panel.hint(function()
  if not match.is_on() then return nil end
  if is_opening() then return tr("Drag at least one hero to your Metaverse, then press Ready.") end
  return attacker() and tr("Press Target on an opposing hero.") or tr("Deploy heroes, then attack with each of them.")
end)
