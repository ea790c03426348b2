-- Choosing a deck, setting up and restarting, and the other actions that every game has.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local config = require("config")
local dice = require("dice")
local dice_sets = require("dice_sets")
local events = require("events")
local lists = require("lists")
local match = require("match")
local piles = require("piles")
local places = require("places")
local state = require("state")
local tasks = require("tasks")
local tr = require("tts-tools/tr")
local turns = require("turns")

local setup = {}

-- What lay in each deck place at the set-up, as { seat, id, cards }, to lay it out again.
local saved = state.slice("setup", function() return { piles = {} } end, { lasting = true })

local function awaits_deck(place) return place.role == "deck" and #place.starts_with == 0 end

-- Where the seat's chosen deck goes: to its own deck places or, with none, to the shared ones.
local function deck_places(seat)
  local own = lists.filter(places.all, function(place) return place.seat == seat and place.role == "deck" end)
  if #own == 0 then own = lists.filter(places.all, function(place) return not place.seat end) end
  return lists.filter(own, awaits_deck)
end

function setup.has_deck(seat)
  return lists.sum(deck_places(seat), function(place) return piles.count(seat, place.id) end) > 0
end

-- Who would be dealt in now: those with a deck of their own or in a seat, then empty seats.
function setup.players()
  local seated = getSeatedPlayers()
  local function is_in(seat)
    local first = deck_places(seat)[1]
    return lists.index(seated, seat) or first and first.seat and setup.has_deck(seat)
  end
  local spare = config.setup.min_players - #lists.filter(places.seats, is_in)
  return lists.filter(places.seats, function(seat)
    if is_in(seat) then return true end
    spare = spare - 1
    return spare >= 0
  end)
end

local function same_cards(some, others)
  local balance = {}
  for _, identity in ipairs(some) do balance[identity] = (balance[identity] or 0) + 1 end
  for _, identity in ipairs(others) do balance[identity] = (balance[identity] or 0) - 1 end
  return #some == #others and not lists.find(some, function(identity) return balance[identity] ~= 0 end)
end

-- A restart lays out the `new` identities wherever the game began with just the `old` ones.
function setup.relist(old, new)
  for _, pile in ipairs(saved.piles) do
    if #old > 0 and same_cards(pile.cards, old) then pile.cards = lists.extend({}, new) end
  end
end

local function deck_of(seat)
  return lists.find(config.decks, function(deck)
    return not lists.find(deck_places(seat), function(place)
      return not same_cards(piles.list(seat, place.id), deck.sections[place.section] or {})
    end)
  end)
end

-- Whether the seat's deck is none of those that the game offers.
function setup.has_own_deck(seat) return setup.has_deck(seat) and not deck_of(seat) end

local function lay_deck(seat, deck)
  for _, place in ipairs(deck_places(seat)) do
    local cards = deck.sections[place.section] or {}
    piles.learn(cards)
    piles.clear(seat, place.id)
    tasks.wait_frames(2)
    piles.spawn(cards, seat, place.id, { slot = 1 })
  end
  board.sync()
end

-- The deck that a player gets who has chosen none.
local function default_deck(seat)
  return config.decks[(lists.index(places.seats, seat) - 1) % math.max(#config.decks, 1) + 1]
end

-- The identities that the seat would play with, in one section of its deck.
function setup.deck_list(seat, section)
  section = section or "main"
  if not setup.has_deck(seat) then return default_deck(seat) and default_deck(seat).sections[section] or {} end
  local place = lists.find(deck_places(seat), function(each) return each.section == section end)
  return place and piles.list(seat, place.id) or {}
end

local function find_first(players)
  if config.setup.first == "roll" then return dice_sets.roll_off(players) end
  if config.setup.first == "coin" then return dice.coin_off(players) end
  return players[math.random(#players)]
end

local function prepare_decks(players)
  for _, seat in ipairs(players) do
    if #deck_places(seat) > 0 then
      if not setup.has_deck(seat) and default_deck(seat) then lay_deck(seat, default_deck(seat)) end
      local deck = deck_of(seat)
      chat.log(deck and tr('{seat} plays the deck "{deck}".', { seat = seat, deck = tr(deck.name) })
        or tr("{seat} plays a deck of their own.", { seat = seat }))
    end
  end
  saved.piles = lists.map(lists.filter(places.all, awaits_deck), function(place)
    return { seat = place.seat, id = place.id, cards = piles.list(place.seat, place.id) }
  end)
  for _, place in ipairs(places.all) do
    if place.role == "deck" and place.face_down then piles.shuffle(place.seat, place.id) end
  end
end

local function set_up()
  local players = setup.players()
  prepare_decks(players)
  match.begin(players)
  events.emit("setup")
  if config.setup.first ~= "script" then turns.begin(find_first(players)) end
end

local function starting_piles()
  local all = lists.extend({}, saved.piles)
  for _, place in ipairs(places.all) do
    for _, pile in ipairs(place.starts_with) do
      all[#all + 1] = { seat = place.seat, id = place.id, slot = pile.slot, cards = pile.cards }
    end
  end
  return lists.filter(all, function(pile) return #pile.cards > 0 end)
end

-- In a task: clears the game away, and lays out what was there before the set-up.
function setup.restart()
  local all = starting_piles()
  for _, pile in ipairs(all) do piles.learn(pile.cards) end
  for _, card in ipairs(board.all()) do
    local object = not card.place and card.from and card.from.place and board.object(card)
    if object and not object.locked then object.destruct() end
  end
  for _, seat in ipairs(places.seats) do piles.clear(seat, "hand") end
  for _, place in ipairs(places.all) do piles.clear(place.seat, place.id) end
  state.reset()
  tasks.wait_frames(2)
  for _, pile in ipairs(all) do piles.spawn(pile.cards, pile.seat, pile.id, { slot = pile.slot or 1 }) end
  board.sync()
  chat.say(tr("The table is ready for a new game."))
  events.emit("restart")
end

local function hand_limit_reason(seat)
  local over = piles.over_limit(seat)
  return over > 0 and tr("{seat} must first discard {n} card, down to {most}.",
    "{seat} must first discard {n} cards, down to {most}.", { seat = seat, n = over, most = config.piles.hand_limit })
end

actions.add({ id = "setup", label = tr("Set up"), when = "waiting", run = set_up })

actions.add({
  id = "choose_deck", when = "waiting",
  options = function(seat)
    local options = {}
    for index, deck in ipairs(#deck_places(seat) > 0 and config.decks or {}) do
      options[index] = { label = tr("Deck: {deck}", { deck = tr(deck.name) }), value = index }
    end
    return options
  end,
  check = function(seat)
    return setup.has_own_deck(seat) and tr("That would clear away {seat}'s own deck.", { seat = seat })
  end,
  run = function(seat, index)
    lay_deck(seat, config.decks[index])
    chat.log(tr('{seat} takes "{deck}".', { seat = seat, deck = tr(config.decks[index].name) }))
  end,
})

actions.add({
  id = "next_phase", label = tr("Next phase"),
  show = function() return turns.seat() and not turns.is_last_phase() end,
  run = function() turns.next_phase() end,
})

actions.add({
  id = "end_turn", label = tr("End turn"), check = hand_limit_reason,
  show = function() return turns.seat() end,
  run = function() turns.next_turn() end,
})

actions.add({
  id = "draw", label = tr("Draw a card"), any_turn = true,
  show = function(seat) return places.with_role(seat, "deck") end,
  run = function(seat) piles.draw(seat, 1) end,
})

actions.add({
  id = "concede", label = tr("Concede"), any_turn = true, last = true, show = match.is_player,
  check = function(seat) return tr("The game is not over, and {seat} would lose it.", { seat = seat }) end,
  run = function(seat) match.eliminate(seat, tr("{seat} concedes.", { seat = seat })) end,
})

actions.add({
  id = "play_on", label = tr("Play on"), when = "always", last = true,
  show = function(seat)
    return match.status() == "over" or lists.index(match.everyone(), seat) and not match.is_player(seat)
  end,
  run = function(seat)
    if match.is_on() then match.readmit(seat) else match.resume() end
    chat.say(tr("{seat} plays on.", { seat = seat }))
  end,
})

actions.add({
  id = "restart", label = tr("Restart"), when = "always", last = true,
  show = function() return match.status() ~= "waiting" end,
  check = function() return match.is_on() and tr("The game is not over, and a restart would clear it away.") end,
  run = function() setup.restart() end,
})

return setup
