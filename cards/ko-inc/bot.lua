-- Plays K.O. INC by what a player sees. It plays no effects.
local bot_tools = require("bot_tools")
local lists = require("lists")

local bot = {}

local function face_up(seat, color)
  return lists.filter(seat.at(seat.places_of(color).row), function(card) return not card.face_down end)
end

local function defence(card) return bot_tools.number(card, "DEF ") end

local function play_a_card(seat)
  local hand = seat.hand()
  seat.move(hand[math.random(#hand)], bot_tools.free_slot(seat, seat.places.row), true)
end

-- Sends cards at the weakest DEF until a roll of 3 would do. Returns false when none is left.
local function attack(seat, spent)
  local opponent = lists.find(seat.colors, function(color) return color ~= seat.color end)
  local target = lists.best(face_up(seat, opponent), function(card) return -defence(card) end)[1]
  local total, sent = 0, 0
  for _, card in ipairs(target and bot_tools.labelled(face_up(seat, seat.color), "Attack") or {}) do
    if not spent[card.id] and (sent == 0 or total + 3 < defence(target)) then
      seat.press(card, "Attack")
      spent[card.id], total, sent = true, total + card.card.atk, sent + 1
    end
  end
  if sent > 0 then seat.press(target, "Target") end
  return sent > 0
end

function bot.move(seat)
  if seat.can("Reveal") then
    local is_awaited = seat.sees("Waiting for " .. seat.color) or seat.sees(" and " .. seat.color .. ".")
    if is_awaited then play_a_card(seat) end
  elseif seat.whose_turn() == seat.color then
    local spent = {}
    seat.count_turn()
    repeat until not (seat.can("End turn") and attack(seat, spent))
    if seat.can("End turn") then seat.click("End turn") end
  end
end

return bot
