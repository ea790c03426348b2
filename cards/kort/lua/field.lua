-- What lies on a seat's field: its creature, and the attaches that change it.
local board = require("board")
local chat = require("chat")
local counters = require("counters")
local events = require("events")
local lists = require("lists")
local piles = require("piles")
local rules = require("rules")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local field = {}

-- By seat: { creatures, attaches }. The panel asks often, so they are kept until a card moves.
local known = {}

function field.kind(card) return board.values(card).kind end

local function of_seat(seat)
  if known[seat] then return known[seat] end
  local cards = {}
  for _, place in ipairs({ "creature", "attaches", "golden rule" }) do lists.extend(cards, board.cards(seat, place)) end
  known[seat] = {
    creatures = lists.filter(cards, function(card) return card.face_up and rules.is_creature(field.kind(card)) end),
    attaches = lists.filter(cards, function(card) return card.face_up and field.kind(card) == "attach" end),
  }
  return known[seat]
end

function field.creature(seat) return of_seat(seat).creatures[1] end
function field.counts(seat) return { creatures = #of_seat(seat).creatures, attaches = #of_seat(seat).attaches } end

-- In a task. A token leaves the game.
function field.discard(card)
  local object = board.object(card)
  if not object then return end
  if field.kind(card) ~= "token" then return piles.discard(card) end
  object.destruct()
  tasks.wait_frames(2)
  board.sync()
end

-- An attach keeps to its creature while they share a field, and else takes the one that is there.
local function bind(attach, creatures)
  local own = board.card(attach.marks.on or "")
  -- A creature that is only put down beside the mat keeps its attaches.
  if own and creatures and (not own.place or own.seat == attach.seat and board.in_play(own)) then return end
  local creature = creatures and creatures[1]
  attach.marks.on = creature and creature.guid
  counters.reverse(attach)
  if not creature then return end
  counters.modify(creature, "Health", tonumber(board.values(attach).health) or 0, attach)
  counters.modify(creature, "Attack", tonumber(board.values(attach).attack) or 0, attach)
end

local function follow(card, from)
  if field.kind(card) == "spell" or from and from.place == "deck" and not board.in_play(card) then return end
  known = {}
  local is_discarded = card.place == "discard" or card.gone and field.kind(card) == "token"
  for _, attach in ipairs(board.all()) do
    if is_discarded and attach.marks.on == card.guid then
      tasks.run(function() field.discard(attach) end)
    elseif attach.place ~= "hand" and field.kind(attach) == "attach" then
      local here = attach.seat and of_seat(attach.seat)
      bind(attach, here and lists.index(here.attaches, attach) and here.creatures)
    end
  end
end

events.on("card_moved", follow)
events.on("card_flipped", follow)
events.on("restart", function() known = {} end)

events.on("counter_changed", function(card, name)
  if name ~= "Health" then return end
  tasks.run(function()
    if card.gone or not board.in_play(card) or not rules.is_defeated(counters.get(card, name)) then return end
    chat.say(tr("{card} is defeated.", { card = board.name(card) }))
    field.discard(card)
  end)
end)

return field
