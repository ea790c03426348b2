-- Before the set-up, players may pick their decks from ten cards.
local actions = require("actions")
local board = require("board")
local chat = require("chat")
local dice_sets = require("dice_sets")
local lists = require("lists")
local match = require("match")
local panel = require("panel")
local piles = require("piles")
local places = require("places")
local rules = require("rules")
local setup = require("setup")
local state = require("state")
local tr = require("tts-tools/tr")

local draft = state.slice("draft", function() return {} end)

local function left() return draft.opener and #board.cards(nil, "draft") or 0 end

local function picker(cards_left)
  local is_opener = rules.opener_picks(rules.DRAFT_SIZE - cards_left)
  return lists.find(places.seats, function(seat) return (seat == draft.opener) == is_opener end)
end

actions.add({
  id = "draft", label = tr("Draft"), when = "waiting",
  show = function() return left() == 0 end,
  check = function()
    local builder = lists.find(places.seats, setup.has_own_deck)
    return builder and tr("That would clear away {seat}'s own deck.", { seat = builder })
  end,
  run = function()
    local pool = lists.shuffled(piles.every_card())
    for _, seat in ipairs(places.seats) do piles.clear(seat, "deck") end
    for slot = 1, rules.DRAFT_SIZE do
      piles.spawn({ pool[(slot - 1) % #pool + 1] }, nil, "draft", { slot = slot })
    end
    board.sync()
    draft.opener = dice_sets.roll_off(places.seats)
    chat.say(tr("{seat} picks first.", { seat = draft.opener }))
  end,
})

actions.add({
  id = "pick", label = tr("Pick"), on = "draft", to = "deck", when = "waiting",
  show = function() return draft.opener end,
  check = function(seat, card)
    local due = picker(left() + (card.place == "draft" and 0 or 1))
    return due ~= seat and tr("It is {seat}'s pick.", { seat = due })
  end,
})

actions.rule("setup", function() return left() > 0 and tr("The draft is not finished.") end)

panel.hint(function()
  return match.status() == "waiting" and left() > 0 and tr("{seat} picks a card.", { seat = picker(left()) })
end)
