-- Lets `build --push` give the running table its cards' new numbers and its new deck lists.
local board = require("board")
local config = require("config")
local events = require("events")
local lists = require("lists")
local piles = require("piles")
local setup = require("setup")
local tasks = require("tasks")

-- What is worked out for each card is numbered by its place in these.
local RULES = { "card_counters", "setup", "turns", "actions", "ending" }

local function equal(one, other)
  if type(one) ~= "table" or type(other) ~= "table" then return one == other end
  for key, value in pairs(one) do
    if not equal(value, other[key]) then return false end
  end
  for key in pairs(other) do
    if one[key] == nil then return false end
  end
  return true
end

local function renew_places(old, new)
  for id, place in pairs(old) do
    if new[id] and #new[id].slots == #place.slots then place.starts_with = new[id].starts_with end
  end
end

local function renew(new)
  -- A card that has left the spreadsheet may still lie on the table.
  for _, card in pairs(config.cards) do card.number = nil end
  for identity, card in pairs(new.cards) do config.cards[identity] = card end
  for _, deck in ipairs(config.decks) do
    local sections = (lists.find(new.decks, function(each) return each.name == deck.name end) or deck).sections
    for name, identities in pairs(deck.sections) do setup.relist(identities, sections[name] or {}) end
    deck.sections = sections
  end
  renew_places(config.table.shared, new.table.shared)
  for index, seat in ipairs(config.table.seats) do
    renew_places(seat.places, (new.table.seats[index] or seat).places)
  end
end

-- Gives false if the table's rules have changed, which only loading the new save can mend.
events.expose("tts_tools_pushed", function(new)
  if new.name ~= config.name then return true end
  piles.forget()
  if lists.find(RULES, function(key) return not equal(config[key], new[key]) end) then return false end
  renew(new)
  tasks.run(board.sync)
  return true
end)
