-- Everything that a player may do. An action that is against the rules says why, and is
-- done all the same if the player then presses "Do it anyway". Keys: docs/reference/lua-library.md.
local board = require("board")
local chat = require("chat")
local errors = require("errors")
local events = require("events")
local lists = require("lists")
local match = require("match")
local piles = require("piles")
local places = require("places")
local state = require("state")
local tasks = require("tasks")
local tr = require("tts-tools/tr")
local turns = require("turns")

local actions = {}

local all = {}
local saved = state.slice("actions", function() return { refused = {}, used = {} } end)

local function by_id(id) return lists.find(all, function(action) return action.id == id end) end
local function known(id) return by_id(id) or errors.blame_caller("there is no action called " .. tostring(id)) end

function actions.add(action)
  if not action.id or by_id(action.id) then errors.blame_caller("an action needs an id of its own") end
  action.rules = {}
  all[#all + 1] = action
end

-- Replaces some keys of an action, such as one of the library's.
function actions.change(id, keys)
  local action = known(id)
  for key, value in pairs(keys) do action[key] = value end
end

function actions.remove(id) table.remove(all, lists.index(all, known(id))) end

-- Adds one more check to an action.
function actions.rule(id, check) table.insert(known(id).rules, check) end

local function tally_of(action) return action.counts_as or action.id end

-- How often the seat has done it in this turn.
function actions.used(seat, id) return saved.used[seat .. "/" .. id] or 0 end

function actions.refusal(seat) return saved.refused[seat] and saved.refused[seat].reason end

local function is_timely(action)
  return action.when == "always" or (action.when or "playing") == match.status()
end

local function timing_reason(action, seat)
  if not match.is_on() or action.when == "always" then return nil end
  if not match.is_player(seat) then return tr("{seat} is not in this game.", { seat = seat }) end
  if not action.any_turn and turns.seat() ~= seat then return tr("It is not {seat}'s turn.", { seat = seat }) end
  if action.phases and not lists.index(action.phases, turns.phase()) then
    return tr("That is for the {phase} phase.", { phase = chat.either(action.phases) })
  end
  if action.per_turn and actions.used(seat, tally_of(action)) >= action.per_turn then
    return tr("That is allowed once a turn.", "That is allowed {n} times a turn.", { n = action.per_turn })
  end
  return nil
end

-- Why the seat may not do it now; nil if it may.
function actions.reason(action, seat, subject)
  local reason = timing_reason(action, seat) or action.check and action.check(seat, subject)
  for _, rule in ipairs(action.rules) do reason = reason or rule(seat, subject) end
  return reason or nil
end

local function label_of(action, subject)
  return type(action.label) == "function" and action.label(subject) or action.label
end

-- What the seat's panel offers: a list of { action, label, option }.
function actions.on_panel(seat)
  local offers = {}
  for _, last in ipairs({ false, true }) do
    for _, action in ipairs(all) do
      local is_due = not action.on and (action.last or false) == last and is_timely(action)
      if is_due and (not action.show or action.show(seat)) then
        for _, each in ipairs(action.options and action.options(seat) or { { label = label_of(action, seat) } }) do
          offers[#offers + 1] = { action = action, label = each.label, option = each.value }
        end
      end
    end
  end
  return offers
end

local function suits(action, card) return is_timely(action) and (not action.show or action.show(card)) end

-- The buttons of a card. A face-down card has none that could tell what it is.
function actions.on_card(card)
  local offers = {}
  for _, action in ipairs(card.place ~= "hand" and all or {}) do
    local is_here = action.on and action.on == card.place and action.label and (action.to or not card.is_top)
    if is_here and (action.face_down or false) ~= card.face_up and suits(action, card) then
      offers[#offers + 1] = { action = action, label = label_of(action, card) }
    end
  end
  return offers
end

local function perform(action, seat, subject)
  if action.on and subject.is_top then subject = piles.loosen(subject) end
  if action.on and not subject then return end
  saved.refused[seat] = nil
  saved.used[seat .. "/" .. tally_of(action)] = actions.used(seat, tally_of(action)) + 1
  saved.running = true
  if action.to and subject.place ~= action.to then piles.move(subject, seat, action.to) end
  if action.run then action.run(seat, subject) end
  saved.running = nil
end

local function attempt(action, seat, subject)
  local reason = actions.reason(action, seat, subject)
  if not reason then return perform(action, seat, subject) end
  local is_secret = action.on and board.is_hidden(subject)
  saved.refused[seat] = { id = action.id, subject = subject, reason = reason, is_secret = is_secret }
  local refusal = tr("Against the rules: {reason}", { reason = reason })
  if is_secret then chat.tell(seat, refusal) else chat.warn(refusal) end
end

-- Runs `task` once the board is up to date, and the moves made by hand have been dealt with.
function actions.when_settled(task)
  tasks.run(function()
    board.sync()
    tasks.run(task)
  end)
end

local function is_offered(action, seat, subject)
  if action.on and subject.is_top and (board.card(subject.guid) or {}).id ~= subject.id then return false end
  local offers = action.on and actions.on_card(subject) or actions.on_panel(seat)
  return not (action.on and subject.gone) and lists.find(offers, function(offer)
    return offer.action == action and (action.on or offer.option == subject)
  end)
end

-- A player has pressed a button. A second click that comes too late for it does nothing.
function actions.press(action, seat, subject)
  if not lists.index(places.seats, seat) then
    return chat.tell(seat, tr("Take a seat to play: click your name, then Change Color."))
  end
  actions.when_settled(function()
    if is_offered(action, seat, subject) then attempt(action, seat, subject) end
  end)
end

function actions.press_id(id, seat) actions.press(known(id), seat) end

function actions.dismiss(seat) saved.refused[seat] = nil end

function actions.overrule(seat)
  actions.when_settled(function()
    local refused = saved.refused[seat]
    local action = refused and by_id(refused.id)
    saved.refused[seat] = nil
    if not action or not is_timely(action) then return end
    local subject = refused.subject
    if action.on and not subject.gone then subject = board.card(subject.guid) end
    if action.on and not subject then return end
    chat.say(refused.is_secret and tr("{seat} sets a rule aside.", { seat = seat })
      or tr("{seat} sets a rule aside: {reason}", { seat = seat, reason = refused.reason }))
    perform(action, seat, subject)
  end)
end

local function forget_refusals(card)
  for _, seat in ipairs(places.seats) do
    local subject = saved.refused[seat] and saved.refused[seat].subject
    if type(subject) == "table" and subject.guid == card.guid then saved.refused[seat] = nil end
  end
end

-- A card dragged from an action's `on` to its `to` is that action. It stays where it was put.
events.on("card_moved", function(card, from, by)
  forget_refusals(card)
  local seat = from.place == "hand" and from.seat or card.seat or from.seat or by
  if not by or not card.place or not lists.index(places.seats, seat) then return end
  local action = lists.find(all, function(each)
    local is_this_move = each.to == card.place and each.on == from.place
    return is_this_move and not (each.face_down and card.face_up) and suits(each, card)
  end)
  if action then
    tasks.run(function()
      if is_timely(action) and card.place == action.to then attempt(action, seat, card) end
    end)
  end
end)

events.on("turn_start", function() saved.used, saved.refused = {}, {} end)
events.on("game_over", function() saved.refused = {} end)

events.on("onLoad", function()
  if saved.running then
    chat.warn(tr("This game was saved in the middle of a move. Finish it by hand, or restart."))
    saved.running = nil
  end
end)

return actions
