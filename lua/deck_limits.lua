-- Judges a deck by rules that are data. compile/rules/referee.py is its twin, and the two
-- must say the same in the same words. Nothing here touches the table.
--
-- A deck is { [section] = { [card number] = copies } }; numbers follow the order of the rows.
local tr = require("tts-tools/tr")

local deck_limits = {}

local NAMES_SHOWN = 20
local SUM_SCALE = 1000

local function sorted_keys(map)
  local keys = {}
  for key in pairs(map) do keys[#keys + 1] = key end
  table.sort(keys)
  return keys
end

local function show(limit, amount)
  if limit.kind ~= "sum" then return tostring(amount) end
  local size = math.abs(amount)
  local decimals = tostring(SUM_SCALE + size % SUM_SCALE):sub(2):gsub("0+$", "")
  local whole = (amount < 0 and "-" or "") .. tostring(math.floor(size / SUM_SCALE))
  return decimals == "" and whole or whole .. "." .. decimals
end

local function listed(names)
  local text = table.concat(names, "; ", 1, math.min(#names, NAMES_SHOWN))
  if #names <= NAMES_SHOWN then return text end
  return tr("{cards} and {more} more", { cards = text, more = #names - NAMES_SHOWN })
end

local function tally_for(limit, deck)
  local tally = {}
  for section, cards in pairs(deck) do
    if not limit.sections or limit.sections[section] then
      for card, copies in pairs(cards) do tally[card] = (tally[card] or 0) + copies end
    end
  end
  return tally
end

-- `each` stands in for a table that would have the same amount for every card.
local function amount_of(limit, card)
  return limit.each or limit.cards[card]
end

local function total(book, limit, tally)
  local found, counted = 0, {}
  for _, card in ipairs(sorted_keys(tally)) do
    local amount, copies = amount_of(limit, card), tally[card]
    if amount then
      found = found + amount * copies
      counted[#counted + 1] = book.names[card] .. (copies > 1 and " x" .. copies or "")
    end
  end
  return found, counted
end

local function distinct(limit, tally)
  local present, counted = {}, {}
  for card in pairs(tally) do
    for _, value in ipairs(limit.values[card] or {}) do present[value] = true end
  end
  for position, value in ipairs(sorted_keys(present)) do counted[position] = limit.labels[value] end
  return #counted, counted
end

local function too_many(limit, found, counted)
  local values = {
    n = found, found = show(limit, found), allowed = limit.allowed, by = show(limit, found - limit.most),
    cards = counted,
  }
  if limit.kind == "sum" then return tr("{found}, {allowed}. Lower it by {by}.", values) end
  if limit.kind == "distinct" then return tr("{found}, {allowed}. Drop {by} of: {cards}.", values) end
  if limit.most == 0 then
    return tr("{n} card not allowed. Remove {cards}.", "{n} cards not allowed. Remove {cards}.", values)
  end
  if limit.selective then return tr("{found}, {allowed}. Remove {by}. Counted: {cards}.", values) end
  return tr("{found}, {allowed}. Remove {by}.", values)
end

local function too_few(limit, found)
  local values = { found = show(limit, found), allowed = limit.allowed, by = show(limit, limit.least - found) }
  if limit.kind == "sum" then
    return limit.or_none and tr("{found}, {allowed}. Raise it by {by}, or remove all.", values)
      or tr("{found}, {allowed}. Raise it by {by}.", values)
  end
  return limit.or_none and tr("{found}, {allowed}. Add {by}, or remove all.", values)
    or tr("{found}, {allowed}. Add {by}.", values)
end

local function too_many_copies(book, limit, tally)
  local copies, allowed, faults = {}, {}, {}
  for card, count in pairs(tally) do
    local most, original = amount_of(limit, card), book.originals[card] or card
    if most then
      copies[original] = (copies[original] or 0) + count
      allowed[original] = math.min(allowed[original] or most, most)
    end
  end
  for _, card in ipairs(sorted_keys(copies)) do
    local count, most = copies[card], allowed[card]
    if count > most then
      faults[#faults + 1] = tr("{found} of {card}, at most {most}. Remove {by}.",
        { found = count, card = book.names[card], most = most, by = count - most })
    end
  end
  return faults
end

local function faults_of(book, limit, tally)
  if limit.kind == "same_size" then return {} end
  if limit.kind == "copies" then return too_many_copies(book, limit, tally) end
  local found, counted
  if limit.kind == "distinct" then
    found, counted = distinct(limit, tally)
  else
    found, counted = total(book, limit, tally)
  end
  if limit.or_none and found == 0 then return {} end
  if limit.most and found > limit.most then return { too_many(limit, found, listed(counted)) } end
  if limit.least and found < limit.least then return { too_few(limit, found) } end
  return {}
end

local function unknown_sections(format, deck)
  local known, messages = {}, {}
  for _, section in ipairs(format.sections) do known[section] = true end
  for section, cards in pairs(deck) do
    if #format.limits > 0 and not known[section] and next(cards) then
      messages[#messages + 1] = tr('There is no section "{section}". Choose from: {sections}.',
        { section = section, sections = table.concat(format.sections, ", ") })
    end
  end
  return messages
end

-- Adds copies of the card with this GMNotes to a deck. Returns false for another game's card.
function deck_limits.add(book, deck, section, identity, copies)
  local card = book.numbers[identity] or book.former_numbers[identity]
  if not card then return false end
  deck[section] = deck[section] or {}
  deck[section][card] = (deck[section][card] or 0) + (copies or 1)
  return true
end

-- Returns a message for each broken rule; none for a legal deck. `format` counts from 1.
function deck_limits.judge(book, deck, format)
  format = book.formats[format or 1]
  local messages = unknown_sections(format, deck)
  for _, limit in ipairs(format.limits) do
    for _, fault in ipairs(faults_of(book, limit, tally_for(limit, deck))) do
      messages[#messages + 1] = limit.name .. ": " .. fault
    end
  end
  return messages
end

-- Returns a message for each same_size rule by which `deck` differs from `other`.
function deck_limits.match(book, deck, other, other_name, format)
  local messages = {}
  for _, limit in ipairs(book.formats[format or 1].limits) do
    if limit.kind == "same_size" then
      local size = total(book, limit, tally_for(limit, deck))
      local wanted = total(book, limit, tally_for(limit, other))
      if size ~= wanted then
        local values = { found = size, deck = other_name, wanted = wanted, by = math.abs(size - wanted) }
        messages[#messages + 1] = limit.name .. ": "
          .. (size > wanted and tr('{found}, but "{deck}" has {wanted}. Remove {by}.', values)
            or tr('{found}, but "{deck}" has {wanted}. Add {by}.', values))
      end
    end
  end
  return messages
end

-- "Legal: 60 cards." or "Not legal:", and then the messages: lines to show a player.
function deck_limits.verdict(book, deck, format, other_faults)
  local lines, size = { "" }, 0
  for _, cards in pairs(deck) do
    for _, copies in pairs(cards) do size = size + copies end
  end
  for _, fault in ipairs(other_faults) do lines[#lines + 1] = fault end
  for _, fault in ipairs(deck_limits.judge(book, deck, format)) do lines[#lines + 1] = fault end
  local values = { format = book.formats[format or 1].name, cards = tr("{n} card", "{n} cards", { n = size }) }
  if values.format == "" then
    lines[1] = #lines == 1 and tr("Legal ({cards}).", values) or tr("Not legal ({cards}):", values)
  else
    lines[1] = #lines == 1 and tr("Legal in {format} ({cards}).", values)
      or tr("Not legal in {format} ({cards}):", values)
  end
  return lines, #lines == 1
end

return deck_limits
