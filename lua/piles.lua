-- Draws, moves, shuffles and makes cards. A pile may be nothing, one card or a deck.
-- Places are given as (seat, name). All that change something wait, so need a task.
local board = require("board")
local chat = require("chat")
local config = require("config")
local events = require("events")
local lists = require("lists")
local places = require("places")
local card_copies = require("tts-tools/card_copies")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local piles = {}

local CARD_THICKNESS = 0.012
local catalog = {}

local function objects_in(seat, id)
  if id == "hand" then return lists.filter(Player[seat].getHandObjects(), places.is_cards) end
  return lists.map(places.contents(places.get(seat, id)), function(each) return each.object end)
end

local function size(object) return object.type == "Deck" and object.getQuantity() or 1 end

function piles.count(seat, id) return lists.sum(objects_in(seat, id), size) end

-- The identities of the cards in a place or a hand, hidden ones too: never say them aloud.
function piles.list(seat, id)
  local identities = {}
  for _, object in ipairs(objects_in(seat, id)) do lists.extend(identities, card_copies.identities(object)) end
  return identities
end

-- Likewise for all that is in the seat's hand and in its own places.
function piles.owned(seat)
  local identities = piles.list(seat, "hand")
  for _, place in ipairs(places.all) do
    if place.seat == seat then lists.extend(identities, piles.list(seat, place.id)) end
  end
  return identities
end

-- The identity of each card of the game, in the spreadsheet's order.
function piles.every_card()
  local identities = {}
  for identity, card in pairs(config.cards) do
    if card.number then identities[card.number] = identity end
  end
  return identities
end

-- How many cards the seat must discard to keep to the hand limit.
function piles.over_limit(seat)
  return config.piles.hand_limit and math.max(0, piles.count(seat, "hand") - config.piles.hand_limit) or 0
end

local function upright(place, is_sideways, face_down)
  return { x = 0, y = (place.rot + (is_sideways and 90 or 0)) % 360, z = face_down and 180 or 0 }
end

local function is_sideways(object)
  local known = config.cards[card_copies.identities(object)[1]]
  if not known then return false end
  if known.sideways == nil then known.sideways = object.getData().SidewaysCard or false end
  return known.sideways
end

-- The first empty slot of a place, if any.
function piles.free_slot(seat, id)
  local place, used = places.get(seat, id), {}
  for _, each in ipairs(places.contents(place)) do used[each.slot] = true end
  for slot = 1, #place.slots do
    if not used[slot] then return slot end
  end
  return nil
end

local function wait_for_count(seat, id, count)
  tasks.wait_until(function() return piles.count(seat, id) == count end)
end

local function deal(object, seat, count)
  local expected = piles.count(seat, "hand") + count
  board.claim(object)
  object.deal(count, seat)
  wait_for_count(seat, "hand", expected)
end

-- The game joins nothing to a locked card.
local function can_stack(object, heap)
  return math.abs(object.getScale().x - heap.getScale().x) < 0.01 and not (heap.type == "Card" and heap.locked)
end

local function join(object, heap)
  object.setLock(false)
  if object.type == "Deck" and heap.type == "Card" then object, heap = heap, object end
  heap.putObject(object)
end

-- Lays a card or a deck in a place. In a full one it joins the last slot's pile of its size.
local function put(object, seat, id, options)
  local place = places.get(seat, id)
  local others = lists.filter(places.contents(place), function(each) return each.object ~= object end)
  local slot = options.slot or piles.free_slot(seat, id) or #place.slots
  local below = lists.filter(others, function(each) return each.slot == slot end)
  local expected = lists.sum(others, function(each) return size(each.object) end) + size(object)
  local heap = lists.find(below, function(each) return can_stack(object, each.object) end)
  local height = size(object) + lists.sum(below, function(each) return size(each.object) end)
  local position = places.above(place, slot, CARD_THICKNESS * height)
  local face_down = options.face_down
  if face_down == nil then face_down = place.face_down end
  board.claim(object)
  object.setRotation(upright(place, is_sideways(object), face_down))
  object.setPosition(position)
  events.emit("object_laid", object)
  if heap then join(object, heap.object) end
  tasks.wait_frames(1)
  wait_for_count(seat, id, expected)
end

local function leave_hand(object, seat)
  tasks.wait_until(function() return not lists.index(Player[seat].getHandObjects(), object) end, 1)
end

-- Moves one loose card. Options: slot, face_down.
function piles.move(card, seat, id, options)
  local object, hand = board.object(card), card.place == "hand" and card.seat
  if not object then return end
  if id == "hand" then deal(object, seat, 1) else put(object, seat, id, options or {}) end
  if hand and id ~= "hand" then leave_hand(object, hand) end
  board.sync()
end

-- To its owner's discard pile.
function piles.discard(card)
  local seat = card.owner or card.seat
  local id = places.with_role(seat, "discard")
  if id then piles.move(card, seat, id) end
end

function piles.flip(cards, face_down)
  for _, object in ipairs(lists.map(cards, board.object)) do
    object.setRotation({ x = 0, y = object.getRotation().y, z = face_down and 180 or 0 })
    board.notice(object, face_down)
  end
  board.sync()
end

-- Takes the top card off a pile, to a spot in the air, and waits until both can be used again.
local function lift(object)
  if object.type == "Card" then return object end
  local position = object.getPosition()
  local card = object.takeObject({
    index = object.is_face_down and 0 or object.getQuantity() - 1,
    position = { position.x, position.y + 2, position.z },
    smooth = false,
  })
  local rest = object.remainder
  tasks.wait_until(function()
    return (card.isDestroyed() or not card.spawning) and (not rest or rest.isDestroyed() or not rest.spawning)
  end)
  return not card.isDestroyed() and card or nil
end

-- Makes a loose card of one of `board.tops()`, to be moved at once. Nil if a player got in the way.
function piles.loosen(top)
  local object = board.object(top) and lift(board.object(top))
  local guid = object and object.getGUID()
  board.sync()
  return guid and board.card(guid)
end

local function move_some(seat, from, to_seat, to, limit, options)
  local object = objects_in(seat, from)[1]
  if not object then return 0 end
  local count = 1
  if to == "hand" then
    -- A deck vanishes with its last card but one, so its last card is dealt by itself.
    local left = piles.count(seat, from)
    count = math.max(1, math.min(limit, size(object) - 1))
    deal(object, to_seat, count)
    wait_for_count(seat, from, left - count)
    return count
  elseif size(object) <= limit and #places.get(to_seat, to).slots == 1 then
    count = size(object)
  else
    object = lift(object)
  end
  if object then put(object, to_seat, to, options) end
  if from == "hand" then leave_hand(object, seat) end
  return count
end

-- Moves `count` cards off the top, or all of them. Returns how many there were to move.
function piles.transfer(seat, from, to_seat, to, count, options)
  local wanted, moved = math.min(count or math.huge, piles.count(seat, from)), 0
  while moved < wanted do
    local some = move_some(seat, from, to_seat, to, wanted - moved, options or {})
    if some == 0 then break end
    moved = moved + some
  end
  board.sync()
  return moved
end

function piles.shuffle(seat, id)
  for _, object in ipairs(objects_in(seat, id)) do
    if object.type == "Deck" then object.shuffle() end
  end
  tasks.wait_frames(1)
end

-- Shuffles the seat's discard pile into its deck. Returns how many cards that added.
function piles.reshuffle(seat)
  local deck, discard = places.with_role(seat, "deck"), places.with_role(seat, "discard")
  local moved = deck and discard and piles.transfer(seat, discard, seat, deck) or 0
  if moved > 0 then
    piles.shuffle(seat, deck)
    chat.log(tr("{seat} shuffles the discard pile into the deck.", { seat = seat }))
  end
  return moved
end

-- Returns how many were drawn. Each card that the deck lacks emits "deck_empty".
function piles.draw(seat, count, from)
  local deck = places.with_role(seat, "deck")
  from, count = from or deck, count or 1
  if not from or count < 1 then return 0 end
  local drawn = piles.transfer(seat, from, seat, "hand", count)
  if drawn < count and from == deck and config.piles.reshuffle and piles.reshuffle(seat) > 0 then
    drawn = drawn + piles.transfer(seat, from, seat, "hand", count - drawn)
  end
  local values = { seat = seat, n = drawn }
  chat.log(drawn >= count and tr("{seat} draws {n} card.", "{seat} draws {n} cards.", values)
    or tr("{seat} draws {n} card: the pile is empty.", "{seat} draws {n} cards: the pile is empty.", values))
  for _ = drawn + 1, count do events.emit("deck_empty", seat, from) end
  return drawn
end

-- Deals a card to each empty slot of a place.
function piles.fill(seat, id, from)
  for _ in ipairs(places.get(seat, id).slots) do
    if not piles.free_slot(seat, id) or piles.transfer(seat, from, seat, id, 1) == 0 then return end
  end
end

-- Remembers how to make these cards, for when those on the table have been cleared away.
function piles.learn(identities) card_copies.catalog(identities, catalog) end

function piles.forget() catalog = {} end

-- Makes new cards in a place. Options: slot, face_down.
function piles.spawn(identities, seat, id, options)
  options = options or {}
  piles.learn(identities)
  local place, made = places.get(seat, id), {}
  local data, missing = card_copies.piles(identities, catalog)
  for index, pile in ipairs(data) do
    local height = CARD_THICKNESS * #identities * index
    made[index] = spawnObjectData({
      data = pile,
      position = places.above(place, options.slot or piles.free_slot(seat, id) or 1, height),
      rotation = upright(place, pile.SidewaysCard, options.face_down or options.face_down == nil and place.face_down),
    })
  end
  if #missing > 0 then
    chat.warn(tr("{n} card could not be made, as no copy is left on the table.",
      "{n} cards could not be made, as no copy is left on the table.", { n = #missing }))
  end
  tasks.wait_until(function()
    return not lists.find(made, function(object) return not object.isDestroyed() and object.spawning end)
  end, 10)
  tasks.wait_frames(2)
end

-- Destroys the cards in a place or a hand. Those of other games, and locked ones, stay.
function piles.clear(seat, id)
  for _, object in ipairs(objects_in(seat, id)) do
    local is_ours = lists.find(card_copies.identities(object), function(each) return config.cards[each] end)
    if is_ours and not object.locked then object.destruct() end
  end
end

return piles
