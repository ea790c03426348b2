-- Runs on the deck checker, a tile that needs no Global.
local book = require("rule_book")
local deck_limits = require("deck_limits")
local tool_tile = require("tool_tile")
local tr = require("tts-tools/tr")

local checker = {}

local STRANGERS_NAMED = 5

local function cards_in(pile)
  if pile.type == "Deck" then return pile.getObjects() end
  return { { gm_notes = pile.getGMNotes(), name = pile.getName() } }
end

local function about_strangers(strangers)
  if #strangers == 0 then return {} end
  local names = {}
  for index = 1, math.min(#strangers, STRANGERS_NAMED) do
    names[index] = strangers[index] == "" and tr("a card with no name") or tool_tile.quote(strangers[index])
  end
  local cards = table.concat(names, "; ")
  if #strangers > #names then cards = tr("{cards} and {more} more", { cards = cards, more = #strangers - #names }) end
  return {
    tr("Not from {game}: {n} card. Remove {cards}.", "Not from {game}: {n} cards. Remove {cards}.",
      { game = book.game, n = #strangers, cards = cards }),
  }
end

local function check(color, format)
  local piles, deck, strangers = tool_tile.piles(), {}, {}
  if #piles == 0 then
    return tool_tile.answer(color, { tr("There is nothing to check. Put a deck on the checker first.") })
  end
  for _, pile in ipairs(piles) do
    for _, card in ipairs(cards_in(pile.object)) do
      if not deck_limits.add(book, deck, pile.section, card.gm_notes or "") then
        strangers[#strangers + 1] = card.name or ""
      end
    end
  end
  tool_tile.answer(color, deck_limits.verdict(book, deck, format, about_strangers(strangers)))
end

function checker.start() tool_tile.start(check) end

return checker
