-- Elementals at the table: the opening, and the turn that both players share.
-- The library's "player whose turn it is" is the active player.
local actions = require("actions")
local aura = require("aura")
local battle = require("battle")
local board = require("board")
local chat = require("chat")
local config = require("config")
local counters = require("counters")
local dice = require("dice")
local dice_sets = require("dice_sets")
local events = require("events")
local lists = require("lists")
local match = require("match")
local panel = require("panel")
local piles = require("piles")
local rules = require("rules")
local state = require("state")
local tr = require("tts-tools/tr")
local turns = require("turns")

-- `chooser` won the roll, and said who is `active` in the first turn.
local opening = state.slice("opening", function() return {} end)

local function role_of(seat) return turns.seat() == seat and "active" or "passive" end
local function cost(card) return board.values(card).cost or 0 end

-- After a rewind to the middle of the roll nobody has won it, so the players settle it themselves.
local function picks_role(seat)
  return match.is_player(seat) and not opening.active and (opening.chooser or seat) == seat
end

local function over_limit()
  return lists.filter(match.players(), function(seat) return piles.over_limit(seat) > 0 end)
end

local function phase_owner()
  local role = rules.ROLE_IN[turns.phase() or ""]
  return role and (role == "active" and turns.seat() or match.left_of(turns.seat()))
end

-- Who is awaited, and for what.
local function awaited()
  if not turns.seat() then
    return lists.filter(match.players(), function(seat)
      return not aura.type_of(seat) or picks_role(seat)
    end), tr("choose on the panel")
  end
  if turns.phase() == "Aura" then return aura.awaited(), tr("gain aura or use a channeler") end
  if turns.phase() == "End" then
    return over_limit(), tr("discard down to {most} cards", { most = config.piles.hand_limit })
  end
  local fighter, is_blocking = battle.actor()
  if fighter then return { fighter }, is_blocking and tr("choose blockers") or tr("choose attackers") end
  return { phase_owner() }, tr("play cards on the field")
end

local function finish_step()
  if (not battle.actor() or battle.advance()) and match.is_on() then turns.next_phase() end
end

actions.add({
  id = "choose_role", any_turn = true,
  show = picks_role,
  options = function(seat)
    return { { label = tr("Be active"), value = seat }, { label = tr("Be passive"), value = match.left_of(seat) } }
  end,
  run = function(_, active)
    opening.active = active
    events.emit("choice_made")
  end,
})

actions.add({
  id = "play", on = "hand", to = "field", any_turn = true,
  check = function(seat, card)
    return rules.why_not_play(role_of(seat), turns.phase() or "", cost(card), aura.total(seat))
  end,
  run = function(seat, card)
    piles.flip({ card }, false)
    local paid = aura.pay(seat, cost(card), board.values(card).element)
    chat.say(tr("{seat} plays {card} for {price}.", { seat = seat, card = board.name(card), price = paid }))
  end,
})

actions.remove("end_turn")
actions.remove("next_phase")
actions.add({
  id = "done", label = tr("Done"), any_turn = true, show = turns.seat, run = finish_step,
  check = function(seat)
    local seats, task = awaited()
    local may_pass = phase_owner() and seats[1] == seat
    return #seats > 0 and not may_pass and tr("{seats} must first {task}.", { seats = chat.all(seats), task = task })
  end,
})

events.on("setup", function()
  local decide = config.options.decide_by == "coin" and dice.coin_off or dice_sets.roll_off
  opening.chooser = decide(match.players())
  chat.say(tr("{seat} chooses to be active or passive.", { seat = opening.chooser }))
end)

events.on("choice_made", function()
  if #awaited() > 0 then return end
  for _, seat in ipairs(match.players()) do piles.draw(seat, rules.OPENING_HAND) end
  turns.begin(opening.active)
end)

-- Phases in which nobody has a choice pass by themselves.
events.on("phase_start", function(phase)
  local side = rules.is_battle(phase) and phase_owner() or nil
  battle.open(side)
  if phase == "Battle resolution" then battle.clear_damage() end
  if match.is_on() and (#awaited() == 0 or (side and #battle.creatures(side) == 0)) then finish_step() end
end)

-- Spells and channelers lie on the field for the turn, so that both players can read them.
events.on("turn_end", function()
  for _, card in ipairs(board.all()) do
    if card.place == "field" and card.face_up and not board.values(card).creature then piles.discard(card) end
  end
end)

events.on("deck_empty", function(seat)
  local damage = counters.add(seat, "Fatigue", rules.FATIGUE_STEP)
  chat.say(tr("{seat} takes {damage} damage for drawing from an empty deck.", { seat = seat, damage = damage }))
  counters.add(seat, "Survival", -damage)
end)

panel.hint(function()
  if not match.is_on() then return nil end
  local seats, task = awaited()
  return #seats > 0 and chat.all(seats) .. ": " .. task .. "." or tr("Press Done.")
end)
panel.detail(function(seat) return turns.seat() and (role_of(seat) == "active" and tr("active") or tr("passive")) end)
panel.detail(function(seat) return aura.type_of(seat) and tr(aura.type_of(seat)) end)
