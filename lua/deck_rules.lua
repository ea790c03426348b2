-- Holds the decks against the game's deck rules at the set-up.
local actions = require("actions")
local book = require("rule_book")
local deck_limits = require("deck_limits")
local lists = require("lists")
local setup = require("setup")
local tr = require("tts-tools/tr")

local function deck_of(seat)
  local deck = {}
  for _, section in ipairs(book.formats[1].sections) do
    for _, identity in ipairs(setup.deck_list(seat, section)) do deck_limits.add(book, deck, section, identity) end
  end
  return deck
end

-- The designer's own decks are let through: they may break a rule on purpose.
actions.rule("setup", function()
  local players = setup.players()
  local decks = lists.map(players, deck_of)
  for index, seat in ipairs(players) do
    local fault = setup.has_own_deck(seat) and deck_limits.judge(book, decks[index])[1]
    if fault then
      -- The rest of the message would name cards of a hidden deck.
      local rule = fault:sub(1, (fault:find(": ", 1, true) or 0) - 1)
      return tr("{seat}'s deck breaks the rule \"{rule}\". The deck checker says how.", { seat = seat, rule = rule })
    end
    local difference = deck_limits.match(book, decks[index], decks[1], tr(players[1]))[1]
    if difference then return tr("{seat}'s deck. {reason}", { seat = seat, reason = difference }) end
  end
  return nil
end)
