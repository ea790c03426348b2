-- `build --push` runs this in the game: it gives our cards and pieces their new faces, wherever they lie.
-- The game cannot change a card in place, so each pile is made again from its own data.
local errors = require("errors")
local lists = require("lists")

local push = {}

local HOLDERS = { Card = true, Deck = true, Bag = true, Infinite = true }
local DECKS = { Deck = true, DeckCustom = true }
local SHEET_KEYS = { "FaceURL", "BackURL", "NumWidth", "NumHeight", "UniqueBack" }
local PILE_KEYS = { "GUID", "Transform", "Locked" }
local SPAWN_SECONDS = 10

local build, tally

local function copy(source)
  local result = {}
  for key, value in pairs(source) do result[key] = value end
  return result
end

local function is_ours(data)
  if build.pieces[data.GMNotes or ""] then return true end
  if data.CardID then return (data.GMNotes or ""):sub(1, #build.prefix) == build.prefix end
  return lists.find(data.ContainedObjects or {}, is_ours) ~= nil
end

local function same_sheet(one, other)
  return not lists.find(SHEET_KEYS, function(key) return one[key] ~= other[key] end)
end

local function sheet_of(holder, id)
  local sheets, index = holder.CustomDeck or {}, math.floor(id / 100)
  return sheets[index] or sheets[tostring(index)]
end

local function is_current(card, id, sheet, model)
  return sheet and same_sheet(sheet, build.sheets[math.floor(model.id / 100)]) and id % 100 == model.id % 100
    and card.Nickname == model.name and (card.Description or "") == model.text
    and (card.LuaScript or "") == build.scripts[model.script]
end

-- Gives the card its number and sheet, and says whether anything about it is new.
local function renew_card(card, id, sheet)
  local model = build.cards[card.GMNotes or ""]
  local is_new = model ~= nil and not is_current(card, id, sheet, model)
  if is_new then
    id, sheet = model.id, build.sheets[math.floor(model.id / 100)]
    card.Nickname, card.Description, card.LuaScript = model.name, model.text, build.scripts[model.script]
    tally.cards = tally.cards + 1
  elseif not model and is_ours(card) then
    tally.unknown = tally.unknown + 1
  end
  card.CardID, card.CustomDeck = id, sheet and { [math.floor(id / 100)] = copy(sheet) }
  return is_new
end

-- A deck lists its cards' sheets by number, and two sheets must not share one.
local function index_deck(deck)
  deck.DeckIDs, deck.CustomDeck = {}, {}
  for position, card in ipairs(deck.ContainedObjects) do
    local index, sheet = next(card.CustomDeck or {})
    if sheet then
      while deck.CustomDeck[index] and not same_sheet(deck.CustomDeck[index], sheet) do index = index + 1 end
      card.CardID, card.CustomDeck = index * 100 + card.CardID % 100, { [index] = sheet }
      deck.CustomDeck[index] = copy(sheet)
    end
    deck.DeckIDs[position] = card.CardID
  end
end

-- Makes the cards those of the list. Those that stay keep their order, and new ones go last.
local function recount(cards, identities)
  local wanted = {}
  for _, identity in ipairs(identities) do wanted[identity] = (wanted[identity] or 0) + 1 end
  local function take(identity)
    wanted[identity] = (wanted[identity] or 0) - 1
    return wanted[identity] >= 0
  end
  local result = lists.filter(cards, function(card) return not is_ours(card) or take(card.GMNotes) end)
  local changed, pattern = #result ~= #cards, lists.find(cards, is_ours)
  for _, identity in ipairs(lists.filter(identities, take)) do
    local card = copy(pattern)
    card.GUID, card.GMNotes, card.Nickname, card.LuaScriptState = nil, identity, nil, ""
    result[#result + 1], changed = card, true
  end
  return result, changed
end

local function pile_of(cards, old)
  local pile = cards[1]
  if #cards > 1 then
    pile = DECKS[old.Name] and old or {
      Name = "DeckCustom", ColorDiffuse = old.ColorDiffuse, SidewaysCard = old.SidewaysCard, HideWhenFaceDown = true,
    }
    pile.ContainedObjects = cards
    index_deck(pile)
  end
  for _, key in ipairs(PILE_KEYS) do pile[key] = old[key] end
  return pile
end

-- Gives a piece its model's words and pictures, and says whether any was new.
local function renew_piece(data, model)
  local changed = false
  for key, value in pairs(model) do
    if type(value) == "table" and data[key] then
      changed = renew_piece(data[key], value) or changed
    elseif type(value) == "string" and tostring(data[key] or "") ~= value then
      data[key], changed = value, true
    end
  end
  return changed
end

-- New data for a card, a deck, a piece or a bag; nil if it is up to date. `identities` sets a pile's cards.
local function renewed(data, identities)
  if not is_ours(data) then return nil end
  local model = build.pieces[data.GMNotes or ""]
  if model then
    if not renew_piece(data, model) then return nil end
    tally.cards = tally.cards + 1
    return data
  end
  local changed = false
  if not (data.CardID or DECKS[data.Name]) then
    for position, inner in ipairs(data.ContainedObjects) do
      local new = renewed(inner, data.Name == "Infinite_Bag" and build.bags[data.GMNotes or ""] or nil)
      if new then data.ContainedObjects[position], changed = new, true end
    end
    return changed and data or nil
  end
  local cards = data.CardID and { copy(data) } or data.ContainedObjects
  for position, card in ipairs(cards) do
    -- The game renumbers cards inside decks, so the deck knows best.
    local id = data.DeckIDs and data.DeckIDs[position] or card.CardID
    local _, own = next(card.CustomDeck or {})
    local sheet = sheet_of(data, id) or own
    card.CardID, card.CustomDeck = id, sheet and { [math.floor(id / 100)] = sheet }
  end
  if identities then cards, changed = recount(cards, identities) end
  for _, card in ipairs(cards) do
    changed = renew_card(card, card.CardID, sheet_of(card, card.CardID)) or changed
  end
  return changed and pile_of(cards, data) or nil
end

local function has_cards(data) return data.CardID or lists.find(data.ContainedObjects or {}, has_cards) end

-- Until a card is dealt, each of our piles is a whole deck under its own name.
local function is_undealt(found)
  local seen = {}
  for _, each in ipairs(found) do
    if each.object.type ~= "Infinite" and has_cards(each.data) then
      local name = each.data.Nickname or ""
      if each.object.type ~= "Deck" or seen[name] or not build.decks[name] then return false end
      seen[name] = true
    end
  end
  return true
end

-- `getData` runs no onSave, and a card's script may not have set its state since its last change.
local function data_of(object)
  local data = object.getData()
  if object.type == "Card" and is_ours(data) and not object.spawning and object.getVar("onSave") then
    data.LuaScriptState = object.call("onSave") or data.LuaScriptState
  end
  return data
end

local function our_objects()
  local found = {}
  for _, object in ipairs(getObjects()) do
    local may_be_ours = not object.isDestroyed() and (HOLDERS[object.type] or build.pieces[object.getGMNotes()])
    local data = may_be_ours and data_of(object)
    if data and is_ours(data) then found[#found + 1] = { object = object, data = data } end
  end
  return found
end

local function tell(result)
  result.tts_tools_push = build.token
  sendExternalMessage(result)
end

local function guarded(step)
  return function()
    local ok, failure = pcall(step)
    if not ok then tell({ failure = errors.locate(failure) }) end
  end
end

local function spawn(fresh)
  local made = lists.map(fresh, function(data) return spawnObjectData({ data = data }) end)
  local function is_spawning(object) return not object.isDestroyed() and object.spawning end
  local finish = guarded(function()
    local renew_scripts = rawget(_G, "tts_tools_pushed")
    tally.stale = renew_scripts ~= nil and build.config ~= nil and not renew_scripts(build.config)
    tell(tally)
  end)
  Wait.condition(finish, function() return not lists.find(made, is_spawning) end, SPAWN_SECONDS, finish)
end

local function replace()
  local found, old, fresh = our_objects(), {}, {}
  local undealt = is_undealt(found)
  tally.found = #found
  for _, each in ipairs(found) do
    local list = undealt and each.object.type == "Deck" and build.decks[each.data.Nickname] or nil
    if each.object.held_by_color then
      tally.held = tally.held + 1
    else
      local data = renewed(each.data, list)
      if data then old[#old + 1], fresh[#fresh + 1] = each.object, data end
    end
  end
  tally.piles = #fresh
  -- Nothing goes until all the new data is ready. Two frames on, the old GUIDs are free again.
  for _, object in ipairs(old) do object.destruct() end
  Wait.frames(guarded(function() spawn(fresh) end), 2)
end

-- `given` has token, prefix, cards, sheets, scripts, decks, bags, pieces, and the table's config if any.
function push.run(given)
  build, tally = given, { found = 0, piles = 0, cards = 0, unknown = 0, held = 0 }
  guarded(replace)()
end

return push
