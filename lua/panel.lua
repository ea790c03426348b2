-- The on-screen panel: whose turn it is, the counters, and each seat's buttons.
local actions = require("actions")
local chat = require("chat")
local config = require("config")
local counters = require("counters")
local events = require("events")
local lists = require("lists")
local match = require("match")
local places = require("places")
local tasks = require("tasks")
local tr = require("tts-tools/tr")
local turns = require("turns")

local panel = {}

local LOOKS = {
  allowed = { colors = "#2F6FD0|#4585E6|#245AAE|#2F6FD0", textColor = "#FFFFFF" },
  refused = { colors = "#2A2F3A|#39404F|#20242D|#2A2F3A", textColor = "#9AA3B5" },
  overrule = { colors = "#C9502E|#E0643F|#A33F23|#C9502E", textColor = "#FFFFFF" },
}

local hints, details = {}, {}
-- By element: what it shows, so that only changes go over the network; and what a button does.
local shown, clicks, pages = {}, {}, {}

-- `describe()` gives a sentence for under the heading, or nil.
function panel.hint(describe) hints[#hints + 1] = describe end

-- `describe(seat)` gives a few words for that player's row, or nil.
function panel.detail(describe) details[#details + 1] = describe end

local function show(id, attributes)
  local before, changed = shown[id] or {}, false
  for name, value in pairs(attributes) do
    attributes[name] = tostring(value)
    changed = changed or before[name] ~= attributes[name]
  end
  if changed then UI.setAttributes(id, attributes) end
  shown[id] = attributes
end

local function heading()
  if match.status() == "waiting" then return tr("Ready to set up") end
  if match.status() == "over" then return match.result() end
  if not turns.seat() then return tr("Round {round}", { round = turns.round() + 1 }) end
  local now = { round = turns.round(), seat = turns.seat(), phase = turns.phase() and tr(turns.phase()) }
  return now.phase and tr("Round {round}: {seat}, {phase}", now) or tr("Round {round}: {seat}'s turn", now)
end

local function hint()
  local lines = lists.map(hints, function(describe) return describe() or nil end)
  if #lines == 0 and match.status() == "waiting" then
    return #config.decks > 0 and tr("Choose a deck, or put your own on its place. Then press Set up.")
      or tr("Take a seat, then press Set up.")
  end
  return table.concat(lines, " ")
end

local function show_counters(owner)
  for index, counter in ipairs(config.counters) do
    if counter.shared == (owner == "shared") then
      show("counter-" .. owner .. "-" .. index, { text = counters.get(owner, counter.name) })
    end
  end
end

local function show_row(seat)
  local is_dealt_in = lists.index(match.everyone(), seat) ~= nil
  local words = { tr(seat) }
  if is_dealt_in and not match.is_player(seat) then words[2] = tr("out") end
  if match.is_player(seat) then
    lists.extend(words, lists.map(details, function(describe) return describe(seat) or nil end))
  end
  local is_turn = match.is_on() and turns.seat() == seat
  show("seat-" .. seat, { text = table.concat(words, "  ·  "), color = is_turn and "#FFD75E" or "#FFFFFF" })
  show_counters(seat)
end

local function controls(seat)
  local list = {}
  if actions.refusal(seat) then
    list[1] = { label = tr("Do it anyway"), look = LOOKS.overrule, click = function() actions.overrule(seat) end }
    list[2] = { label = tr("Never mind"), look = LOOKS.refused, click = function() actions.dismiss(seat) end }
  end
  for _, offer in ipairs(actions.on_panel(seat)) do
    -- The checks before a game read whole decks, which is too slow to do at every move.
    local reason = match.status() ~= "waiting" and actions.reason(offer.action, seat, offer.option)
    list[#list + 1] = {
      label = offer.label, tooltip = reason, look = reason and LOOKS.refused or LOOKS.allowed,
      click = function() actions.press(offer.action, seat, offer.option) end,
    }
  end
  return list
end

local function one_page(seat, list)
  if #list <= config.panel_buttons then return list end
  local size, page = config.panel_buttons - 1, {}
  local start = (actions.refusal(seat) and 0 or pages[seat] or 0) % math.ceil(#list / size) * size
  for index = start + 1, math.min(start + size, #list) do page[#page + 1] = list[index] end
  page[#page + 1] = {
    label = tr("More..."), look = LOOKS.allowed,
    click = function()
      actions.dismiss(seat)
      pages[seat] = (pages[seat] or 0) + 1
    end,
  }
  return page
end

local function show_controls(seat)
  show("refusal-" .. seat, { active = actions.refusal(seat) ~= nil })
  show("reason-" .. seat, { text = actions.refusal(seat) or "" })
  local list = one_page(seat, controls(seat))
  for slot = 1, config.panel_buttons do
    local id, control = "button-" .. seat .. "-" .. slot, list[slot]
    clicks[id] = control and { seat = seat, click = control.click }
    -- Setting a button's text alone would drop its colours.
    show(id, control and {
      active = true, text = control.label, tooltip = control.tooltip or "",
      colors = control.look.colors, textColor = control.look.textColor,
    } or { active = false })
  end
end

local function show_all()
  show("status", { text = heading() })
  show("hint", { text = hint() })
  show_counters("shared")
  local seated = getSeatedPlayers()
  for _, seat in ipairs(places.seats) do
    show_row(seat)
    if lists.index(seated, seat) then show_controls(seat) end
  end
end

events.on("idle", function()
  if not UI.loading then places.at_a_glance(show_all) end
end)

local function redraw() tasks.run(function() end) end

events.on("onLoad", function() Wait.condition(redraw, function() return not UI.loading end) end)
events.on("onPlayerChangeColor", function() Wait.frames(redraw, 1) end)

events.expose("ttsToolsPressed", function(player, _, id)
  local button = clicks[id]
  if button and button.seat == player.color then button.click() end
  redraw()
end)

local function counter_of(id)
  for _, owner in ipairs(lists.extend({ "shared" }, places.seats)) do
    for index, counter in ipairs(config.counters) do
      if id == "counter-" .. owner .. "-" .. index then return owner, counter.name end
    end
  end
  return nil
end

events.expose("ttsToolsTyped", function(player, text, id)
  local owner, name = counter_of(id)
  local who, value = player.color, #text <= 9 and text:find("^%-?[0-9]+$") and tonumber(text)
  shown[id] = nil
  tasks.run(function()
    if not value or who == "Grey" or value == counters.get(owner, name) then return end
    chat.counter_set(who, owner, name, value)
    counters.set(owner, name, value)
  end)
end)

return panel
