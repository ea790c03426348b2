-- Lets the steps of game.toml, the ending and the restart reach pieces.
local chat = require("chat")
local config = require("config")
local counters = require("counters")
local events = require("events")
local lists = require("lists")
local pieces = require("tts-tools/pieces")
local places = require("places")
local steps = require("steps")
local tr = require("tts-tools/tr")

local function move(step, seat, card)
  local count, from, to = counters.amount(step.count, card), places.get(seat, step.from), places.get(seat, step.to)
  local moved = pieces.transfer(seat, step.from, seat, step.to, count)
  if from.role ~= "supply" or to.role == "supply" then return end
  local names = lists.map(moved, function(id) return config.cards[id].shown or config.cards[id].name end)
  if #moved > 0 and not to.face_down then
    local values = { seat = seat, place = tr(from.name), pieces = table.concat(names, ", ") }
    chat.log(tr("{seat} draws from {place}: {pieces}.", values))
  end
  if #moved < (count or 0) then chat.log(tr("{place} is empty.", { place = tr(from.name) })) end
end

steps.reach({
  move = move,
  fill = function(step, seat) pieces.fill(seat, step.place, step.from) end,
  shuffle = function(step, seat) pieces.shuffle(seat, step.place) end,
  list = function(seat, id)
    if id then return id ~= "hand" and pieces.list(seat, id) or {} end
    local owned = {}
    for _, place in ipairs(places.all) do
      if place.seat == seat then lists.extend(owned, pieces.list(seat, place.id)) end
    end
    return owned
  end,
})

events.on("restart", pieces.restart)
