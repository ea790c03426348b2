-- Puts actions and counters on the cards that lie in places. A hidden card shows nothing of itself.
local actions = require("actions")
local board = require("board")
local buttons = require("buttons")
local chat = require("chat")
local counters = require("counters")
local events = require("events")
local lists = require("lists")
local places = require("places")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local CARD_WIDTH, ROW, BOTTOM = 2.2, 0.5, 1.75
local ACTION_COLOR = { 0.18, 0.44, 0.82 }

local function counter_button(card, counter)
  local function click(color, alt)
    tasks.run(function()
      if color == "Grey" or card.gone or board.is_hidden(card) then return end
      local value = counters.get(card, counter.name) + (alt and -1 or 1) * counter.step
      chat.log(tr("{seat} sets {counter} of {card} to {value}.",
        { seat = color, counter = tr(counter.name), card = board.name(card), value = value }))
      counters.set(card, counter.name, value)
    end)
  end
  local label = tr(counter.name) .. " " .. counters.get(card, counter.name)
  local tooltip = tr("Click: +{step}. Right-click: -{step}.", { step = counter.step })
  return { label = label, tooltip = tooltip, click = click }
end

local function action_button(card, offer)
  local function click(color) actions.press(offer.action, color, card) end
  return { label = offer.label, color = offer.action.color or ACTION_COLOR, click = click }
end

-- Two to a row, from `z` towards the owner.
local function arrange(list, z)
  for index, button in ipairs(list) do
    local is_alone = index == #list and index % 2 == 1
    button.width, button.height = CARD_WIDTH / 2 * (is_alone and 1.5 or 0.97), ROW * 0.9
    button.x = is_alone and 0 or (index % 2 == 1 and -1 or 1) * CARD_WIDTH / 4
    button.z = z + ROW * math.floor((index - 1) / 2)
  end
  return list
end

local function describe(card)
  local numbers = board.in_play(card) and card.face_up and not card.is_top and counters.of_card(card) or {}
  return lists.extend(
    arrange(lists.map(numbers, function(counter) return counter_button(card, counter) end), 0),
    arrange(lists.map(actions.on_card(card), function(offer) return action_button(card, offer) end), BOTTOM)
  )
end

-- However the card is turned, its buttons read upright from its seat.
local function turn_of(card, object)
  local angle = places.get(card.seat, card.place).rot - object.getRotation().y
  return math.floor(angle / 15 + 0.5) * 15 % 360
end

local piles_shown = {}

events.on("idle", function()
  for _, top in ipairs(piles_shown) do
    if not board.card(top.guid) and board.object(top) then buttons.set(board.object(top), {}) end
  end
  piles_shown = board.tops()
  for _, card in ipairs(lists.extend(board.all(), piles_shown)) do
    local object = board.object(card)
    if object then
      local list = board.role(card) and object.is_face_down ~= card.face_up and describe(card) or {}
      buttons.set(object, list, #list > 0 and turn_of(card, object) or 0)
    end
  end
end)
