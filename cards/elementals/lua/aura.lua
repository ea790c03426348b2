-- Aura: choosing a type, gaining it in the aura phase, and paying for cards with it.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local config = require("config")
local counters = require("counters")
local events = require("events")
local lists = require("lists")
local match = require("match")
local piles = require("piles")
local rules = require("rules")
local state = require("state")
local tr = require("tts-tools/tr")
local turns = require("turns")

local aura = {}

-- By seat: the type chosen, and the number of the last turn in which aura was taken.
local saved = state.slice("aura", function() return { types = {}, taken = {} } end)

local ELEMENTS = lists.map(config.counters, function(counter)
  return counter.name ~= "Survival" and counter.name ~= "Fatigue" and counter.name or nil
end)

function aura.type_of(seat) return saved.types[seat] end

local function is_due(seat) return turns.phase() == "Aura" and saved.taken[seat] ~= turns.number() end

-- The players who have yet to take this turn's aura.
function aura.awaited() return lists.filter(match.players(), is_due) end

local function pool(seat)
  return lists.map(ELEMENTS, function(element) return { element = element, amount = counters.get(seat, element) } end)
end

function aura.total(seat) return lists.sum(pool(seat), function(each) return each.amount end) end

-- Returns what was paid, as "2 Fire and 1 Air aura".
function aura.pay(seat, cost, element)
  local paid, parts = rules.payment(pool(seat), cost, element), {}
  for _, name in ipairs(ELEMENTS) do
    if paid[name] then
      counters.add(seat, name, -paid[name])
      parts[#parts + 1] = paid[name] .. " " .. tr(name)
    end
  end
  return #parts > 0 and tr("{amounts} aura", { amounts = chat.all(parts) }) or tr("no aura")
end

local function gain(seat, element)
  if lists.index(ELEMENTS, element) then counters.add(seat, element, 1) end
  saved.taken[seat] = turns.number()
  if turns.phase() == "Aura" and #aura.awaited() == 0 then turns.next_phase() end
end

local function channel(seat, card)
  piles.flip({ card }, false)
  chat.say(tr("{seat} uses {card}.", { seat = seat, card = board.name(card) }))
  gain(seat, board.values(card).element)
end

actions.add({
  id = "choose_aura", any_turn = true,
  show = function(seat) return turns.number() == 0 and match.is_player(seat) and not saved.types[seat] end,
  options = function()
    return lists.map(ELEMENTS, function(element)
      return { label = tr("Aura: {element}", { element = tr(element) }), value = element }
    end)
  end,
  run = function(seat, element)
    saved.types[seat] = element
    chat.say(tr("{seat} chooses {element} aura.", { seat = seat, element = tr(element) }))
    events.emit("choice_made")
  end,
})

actions.add({
  id = "gain_aura", label = tr("Gain aura"), any_turn = true, show = is_due,
  run = function(seat)
    chat.log(tr("{seat} gains 1 {element} aura.", { seat = seat, element = tr(saved.types[seat]) }))
    gain(seat, saved.types[seat])
  end,
})

actions.add({
  id = "top_channeler", label = tr("Use a channeler"), any_turn = true,
  show = function(seat) return is_due(seat) and piles.count(seat, "aura deck") > 0 end,
  check = function(seat) return not piles.free_slot(seat, "field") and tr("The field has no free slot for it.") end,
  run = function(seat)
    local before = board.cards(seat, "field")
    piles.transfer(seat, "aura deck", seat, "field", 1)
    local card = lists.find(board.cards(seat, "field"), function(each) return not lists.index(before, each) end)
    if card then channel(seat, card) end
  end,
})

actions.add({
  id = "chosen_channeler", on = "aura deck", to = "field", any_turn = true, run = channel,
  check = function(seat)
    return not is_due(seat) and tr("A channeler is used in the aura phase, instead of the aura.")
  end,
})

return aura
