-- Kort: playing cards from the hand, and running out of them.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local combat = require("combat")
local config = require("config")
local counters = require("counters")
local events = require("events")
local field = require("field")
local lists = require("lists")
local match = require("match")
local panel = require("panel")
local places = require("places")
local rules = require("rules")
local tasks = require("tasks")
local tr = require("tts-tools/tr")
require("stat_dice")

local function add_play(id, to, say, any_turn, check)
  actions.add({
    id = id, on = "hand", to = to, any_turn = any_turn, check = check,
    run = function(seat, card) chat.say(say({ seat = seat, card = board.name(card) })) end,
  })
end

local function summons(values) return tr("{seat} summons {card}.", values) end
local function attaches(values) return tr("{seat} attaches {card}.", values) end
local function casts(values) return tr("{seat} casts {card}.", values) end

add_play("summon", "creature", summons, false, function(seat, card)
  return card.seat ~= seat and tr("A creature is summoned to its player's own field.")
    or rules.why_not_summon(field.kind(card), combat.turn(), field.counts(seat))
end)

add_play("attach", "attaches", attaches, false, function(_, card)
  return rules.why_not_attach(field.kind(card), field.counts(card.seat))
end)

add_play("cast", "spell", casts, true, function(_, card)
  return field.kind(card) ~= "spell" and tr("That card is not a spell.")
end)

for _, place in ipairs({ "creature", "attaches", "spell", "golden rule" }) do
  actions.add({
    id = "discard " .. place, label = tr("Discard"), on = place, any_turn = true,
    run = function(seat, card)
      chat.log(tr("{seat} discards {card}.", { seat = seat, card = board.name(card) }))
      field.discard(card)
    end,
  })
end

local function has_run_out(seat) return rules.has_run_out(combat.cards(seat)) end

local function judge_running_out()
  for _, seat in ipairs(config.options.lose_when_empty == true and match.is_on() and match.players() or {}) do
    if has_run_out(seat) then match.eliminate(seat, tr("{seat} has no cards left.", { seat = seat })) end
  end
end

events.on("card_lost", judge_running_out)
events.on("card_moved", function(card, from)
  if card.place and from.place then tasks.run(judge_running_out) end
end)

events.on("turn_end", function()
  for _, seat in ipairs(places.seats) do
    for _, spell in ipairs(board.cards(seat, "spell")) do field.discard(spell) end
  end
  local can_go_on = lists.find(match.players(), function(seat) return field.creature(seat) or not has_run_out(seat) end)
  if not can_go_on then match.finish(nil, tr("Nobody has a card or a creature left.")) end
end)

panel.detail(function(seat)
  local creature = field.creature(seat)
  return creature and tr("health {health}, attack {attack}",
    { health = counters.get(creature, "Health"), attack = counters.get(creature, "Attack") })
end)
