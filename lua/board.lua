-- Knows where each loose card of the game is, whoever moved it.
-- A card is a saved record: { guid, id, seat, place, slot, face_up, owner, marks }.
-- `place` is a place's name, "hand", or nil for anywhere else; `seat` is nil in a shared place.
local config = require("config")
local events = require("events")
local lists = require("lists")
local places = require("places")
local state = require("state")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local board = {}

local saved = state.slice("board", function() return { cards = {}, arrivals = 0 } end)

local LANDING_SECONDS = 0.3

-- What events have told since the last look. The first two are by GUID.
local movers, swallowed, taken, restless = {}, {}, {}, {}
local timer

-- By the deck's GUID: the top card of each face-up pile in a play place, marked `is_top`.
local tops = {}

function board.object(card)
  local object = not card.gone and getObjectFromGUID(card.guid)
  return object and not object.isDestroyed() and object or nil
end

function board.card(guid) return saved.cards[guid] or tops[guid] end

function board.tops()
  local cards = {}
  for _, card in pairs(tops) do cards[#cards + 1] = card end
  return cards
end

-- What `[behaviours.values]` worked out for the card.
function board.values(card) return config.cards[card.id].values end

function board.is_hidden(card) return card.place == "hand" or not card.face_up end

-- Safe to say aloud, and in the table's language.
function board.name(card)
  return board.is_hidden(card) and tr("a card") or config.cards[card.id].shown or config.cards[card.id].name
end

function board.role(where)
  return where.place and where.place ~= "hand" and places.get(where.seat, where.place).role or nil
end

function board.in_play(card) return board.role(card) == "play" end

local function in_order(cards)
  table.sort(cards, function(a, b)
    if a.slot ~= b.slot then return a.slot < b.slot end
    return a.arrival < b.arrival
  end)
  return cards
end

function board.all()
  local cards = {}
  for _, card in pairs(saved.cards) do cards[#cards + 1] = card end
  return in_order(cards)
end

-- The loose cards in a place or a hand, from left to right. Cards inside a deck are not loose.
function board.cards(seat, place)
  local cards = {}
  if places.is_shared(place) then seat = nil end
  for _, card in pairs(saved.cards) do
    if card.seat == seat and card.place == place then cards[#cards + 1] = card end
  end
  return in_order(cards)
end

local function spot(point)
  local place, slot = places.at(point)
  return { seat = place and place.seat, place = place and place.id, slot = slot }
end

local function hands()
  local spots = {}
  for _, seat in ipairs(places.seats) do
    for index, object in ipairs(Player[seat].getHandObjects()) do
      spots[object.getGUID()] = { seat = seat, place = "hand", slot = index }
    end
  end
  return spots
end

local function new_card(object)
  local source = lists.find(taken, function(each) return each.object == object end)
  local from = source and source.from or {}
  saved.arrivals = saved.arrivals + 1
  return {
    guid = object.getGUID(), id = object.getGMNotes(), arrival = saved.arrivals, marks = {},
    seat = from.seat, place = from.place, slot = 0, owner = from.seat, face_up = not object.is_face_down,
  }
end

-- Nil for a card of another game.
local function record_of(object)
  local guid, id = object.getGUID(), object.getGMNotes()
  if not config.cards[id] then return nil end
  if not saved.cards[guid] or saved.cards[guid].id ~= id then saved.cards[guid] = new_card(object) end
  return saved.cards[guid]
end

-- Updates the record, and adds what happened to `news`.
local function relocate(card, to, face_up, news)
  local flipped = card.face_up ~= face_up
  card.slot, card.face_up = to.slot or 0, face_up
  if card.seat ~= to.seat or card.place ~= to.place then
    -- A card put down beside the mat on its way still comes from where it last belonged.
    local from = card.place and { seat = card.seat, place = card.place } or card.from or {}
    card.seat, card.place, card.from = to.seat, to.place, from
    card.owner = card.owner or to.seat
    local by = movers[card.guid]
    movers[card.guid] = nil
    news[#news + 1] = function() events.emit("card_moved", card, from, by) end
  elseif flipped and card.place ~= "hand" then
    news[#news + 1] = function() events.emit("card_flipped", card) end
  end
end

local function note_top(deck)
  local top = spot(deck.getPosition())
  if deck.is_face_down or not board.in_play(top) then return end
  local entries = deck.getObjects()
  top.guid, top.id = deck.getGUID(), entries[#entries].gm_notes
  top.is_top, top.face_up, top.marks = true, true, {}
  tops[top.guid] = config.cards[top.id] and top
end

local function look()
  local in_hand, seen, news = hands(), {}, {}
  tops = {}
  for _, object in ipairs(getObjects()) do
    local kind = places.is_cards(object) and not object.spawning and object.type
    local card = kind == "Card" and record_of(object)
    if kind == "Deck" then note_top(object) end
    if card then seen[card.guid] = true end
    if card and not object.held_by_color then
      -- A card that flies over a place, on its way to a hand, is not in that place.
      if not in_hand[card.guid] and object.isSmoothMoving() then
        board.notice(object)
      else
        relocate(card, in_hand[card.guid] or spot(object.getPosition()), not object.is_face_down, news)
      end
    end
  end
  for _, card in ipairs(board.all()) do
    if not seen[card.guid] then
      local to = swallowed[card.guid] or {}
      saved.cards[card.guid], card.gone = nil, true
      relocate(card, to, to.face_up or false, news)
      movers[card.guid] = nil
      news[#news + 1] = function() events.emit("card_gone", card) end
    end
  end
  swallowed = {}
  taken = lists.filter(taken, function(each) return not each.object.isDestroyed() and each.object.spawning end)
  for _, tell in ipairs(news) do tell() end
end

local function has_landed(each)
  local object = each.object
  if object.isDestroyed() or object.held_by_color then return true end
  if each.face_down ~= nil and object.is_face_down ~= each.face_down then return false end
  return not object.spawning and not object.isSmoothMoving()
end

-- In a task: lets moving cards land, brings the records up to date, and emits what changed.
function board.sync()
  local moving = restless
  restless = {}
  tasks.wait_until(function() return #lists.filter(moving, has_landed) == #moving end, 2)
  look()
end

-- Has the board looked at soon, once this object has landed.
function board.notice(object, face_down)
  -- A card that is about to vanish may call itself destroyed already, and is news all the same.
  if object.type ~= "Card" and object.type ~= "Deck" then return end
  restless = lists.filter(restless, function(each) return each.object ~= object or face_down == nil end)
  restless[#restless + 1] = { object = object, face_down = face_down }
  if timer then Wait.stop(timer) end
  timer = Wait.time(function()
    timer = nil
    tasks.run(board.sync)
  end, LANDING_SECONDS)
end

-- The script is about to move this object, so no player is to blame.
function board.claim(object)
  movers[object.getGUID()] = nil
  board.notice(object)
end

events.on("onObjectDrop", function(color, object)
  if object.type == "Card" then movers[object.getGUID()] = color end
  board.notice(object)
end)

events.on("onObjectRotate", function(object, _, flip)
  board.notice(object, flip > 90 and flip < 270)
end)

events.on("onObjectEnterContainer", function(container, object)
  if object.type ~= "Card" then return board.notice(object) end
  local to = container.type == "Deck" and spot(object.getPosition()) or {}
  to.face_up = container.type == "Deck" and not container.is_face_down
  swallowed[object.getGUID()] = to
  -- It may have gone from one pile to another since the last look.
  if movers[object.getGUID()] then record_of(object) end
  board.notice(object)
end)

-- Two cards in play that stuck together by accident would both lose their numbers.
events.on("tryObjectEnterContainer", function(container, object)
  local known = container.type == "Card" and object.type == "Card" and config.cards[container.getGMNotes()]
  local place = known and (known.hp or config.cards_keep_numbers) and places.at(container.getPosition())
  return not (place and place.seat and place.role == "play")
end)

events.on("onObjectLeaveContainer", function(container, object)
  taken[#taken + 1] = { object = object, from = spot(container.getPosition()) }
  board.notice(object)
end)

events.on("onObjectSpawn", function(object) board.notice(object) end)
events.on("onObjectDestroy", function(object) board.notice(object) end)
events.on("onObjectEnterZone", function(_, object) board.notice(object) end)
events.on("onObjectLeaveZone", function(_, object) board.notice(object) end)
events.on("onLoad", function() Wait.frames(function() tasks.run(board.sync) end, 2) end)

return board
