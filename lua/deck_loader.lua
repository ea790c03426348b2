-- Runs on the deck loader, a tile that needs no Global. The list is typed into a dialog of the
-- player's own and the cards arrive face down, so a secret deck stays secret.
local book = require("rule_book")
local deck_limits = require("deck_limits")
local deck_list = require("deck_list")
local errors = require("errors")
local lists = require("lists")
local spellings = require("spellings")
local card_copies = require("tts-tools/card_copies")
local tool_tile = require("tool_tile")
local tr = require("tts-tools/tr")

local loader = {}

-- The whole table waits while a list is read and its cards are made.
local LONGEST_LIST, MOST_CARDS, FAULTS_SHOWN = 20000, 500, 10
local PROMPT = tr('Paste a deck list: one card a line, as in "4 Card name".')

local identities = {}
for identity, card in pairs(book.numbers) do identities[card] = identity end

-- By colour, so that a mistake can be corrected without pasting it all again.
local last_lists = {}

local function about_lines(unknown)
  local faults = {}
  for index = 1, math.min(#unknown, FAULTS_SHOWN) do
    local each = unknown[index]
    faults[index] = tr("Line {line} names no card: {text}.", { line = each.line, text = tool_tile.quote(each.text) })
      .. (each.nearest and " " .. tr('Did you mean "{card}"?', { card = book.names[each.nearest] }) or "")
  end
  if #unknown > #faults then faults[#faults + 1] = tr("And {more} more.", { more = #unknown - #faults }) end
  return faults
end

local function about_entries(entries)
  local size = lists.sum(entries, function(entry) return entry.count end)
  if size == 0 then return { tr('The list has no cards. Write one a line, as in "4 Card name".') } end
  if size > MOST_CARDS then
    return { tr("The list has more than {most} cards, which is the limit.", { most = MOST_CARDS }) }
  end
  local sections = lists.map(tool_tile.places, function(place) return place.section end)
  local astray = lists.find(entries, function(entry) return not lists.index(sections, entry.section) end)
  if not astray then return {} end
  local choices = table.concat(lists.map(sections, tool_tile.plain), ", ")
  local values = { section = tool_tile.quote(astray.section):sub(2, -2), sections = choices }
  return { tr('There is no section "{section}". Choose from: {sections}.', values) }
end

local function about_missing_cards(entries, catalog)
  card_copies.catalog(lists.map(entries, function(entry) return identities[entry.card] end), catalog)
  local missing = lists.find(entries, function(entry) return not catalog[identities[entry.card]] end)
  if not missing then return {} end
  return {
    tr('No "{card}" is on the table to copy. It must be in the bag "{bag}", which leaves out cards with a count of 0.',
      { card = book.names[missing.card], bag = tr("All cards") }),
  }
end

local function lay_out(place, entries, catalog)
  local wanted = {}
  for _, entry in ipairs(entries) do
    for _ = 1, entry.section == place.section and entry.count or 0 do
      wanted[#wanted + 1] = identities[entry.card]
    end
  end
  for index, pile in ipairs((card_copies.piles(wanted, catalog))) do
    -- By this name, `validate` knows the section of a pile that is saved from the game.
    if pile.DeckIDs and place.section ~= "main" then pile.Nickname = tool_tile.plain(tr(place.section)) end
    local position = tool_tile.above(place)
    position.y = position.y + index - 1
    local turn = (self.getRotation().y + (pile.SidewaysCard and 90 or 0)) % 360
    spawnObjectData({ data = pile, position = position, rotation = { x = 0, y = turn, z = 180 } })
  end
end

local function refuse(color, faults)
  tool_tile.answer(color, lists.extend({ tr("No deck was made:") }, faults))
end

local function load_list(text, color, format)
  if #text > LONGEST_LIST then
    return refuse(color, { tr("The list is longer than {most} characters.", { most = LONGEST_LIST }) })
  end
  last_lists[color] = text
  if #tool_tile.piles() > 0 then return refuse(color, { tr("Take the cards off the loader, and try again.") }) end
  local entries, unknown = deck_list.read(text, spellings)
  entries = lists.filter(entries, function(entry) return entry.count > 0 end)
  local catalog, deck = {}, {}
  local faults = #unknown > 0 and about_lines(unknown) or about_entries(entries)
  if #faults == 0 then faults = about_missing_cards(entries, catalog) end
  if #faults > 0 then return refuse(color, faults) end

  last_lists[color] = nil
  for _, place in ipairs(tool_tile.places) do lay_out(place, entries, catalog) end
  if #book.formats[format].limits == 0 then return tool_tile.answer(color, { tr("Your deck is ready.") }, true) end
  for _, entry in ipairs(entries) do
    deck_limits.add(book, deck, entry.section, identities[entry.card], entry.count)
  end
  tool_tile.answer(color, deck_limits.verdict(book, deck, format, {}))
end

local function ask(color, format)
  if not tool_tile.is_seated(color) then return end
  Player[color].showMemoDialog(PROMPT, last_lists[color] or "", errors.guard(function(text, now_color)
    if not self.isDestroyed() then load_list(text, now_color, format) end
  end))
end

function loader.start() tool_tile.start(ask) end

return loader
