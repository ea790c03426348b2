-- Makes cards by copying those on the table or in its bags, so no script holds a picture's address.
-- A card's identity is its GMNotes. This module needs no Global.
local card_copies = {}

-- The identities in a card or a deck.
function card_copies.identities(object)
  if object.type == "Card" then return { object.getGMNotes() } end
  local identities = {}
  for _, entry in ipairs(object.type == "Deck" and object.getObjects() or {}) do
    identities[#identities + 1] = entry.gm_notes
  end
  return identities
end

local function sheet_in(holder, index)
  local sheets = holder and holder.CustomDeck or {}
  return sheets[index] or sheets[tostring(index)]
end

local function note(catalog, data, deck)
  for _, inner in ipairs(data.ContainedObjects or {}) do note(catalog, inner, data) end
  if not data.CardID or not data.GMNotes or catalog[data.GMNotes] then return end
  -- The game renumbers cards inside decks, so the deck knows the sheet best.
  local index = math.floor(data.CardID / 100)
  local _, only = next(data.CustomDeck or {})
  local sheet = sheet_in(deck, index) or sheet_in(data, index) or only
  if sheet then catalog[data.GMNotes] = { data = data, sheet = sheet, index = index } end
end

local function is_missing(catalog, identities)
  for _, identity in ipairs(identities) do
    if not catalog[identity] then return true end
  end
  return false
end

-- Finds a model for each identity, and adds it to `catalog`. Bags come first: nobody edits those.
function card_copies.catalog(identities, catalog)
  catalog = catalog or {}
  for _, kind in ipairs({ "Infinite", "Bag", "Deck", "Card" }) do
    for _, object in ipairs(getObjects()) do
      if object.type == kind and not object.isDestroyed() and is_missing(catalog, identities) then
        note(catalog, object.getData())
      end
    end
  end
  return catalog
end

local function add_card(deck, model)
  local index = model.index
  local function clashes(sheet)
    return sheet and (sheet.FaceURL ~= model.sheet.FaceURL or sheet.BackURL ~= model.sheet.BackURL)
  end
  while clashes(deck.CustomDeck[index]) do index = index + 1 end
  local card = {}
  for key, value in pairs(model.data) do card[key] = value end
  card.GUID, card.LuaScriptState, card.Locked = nil, "", false
  card.CardID, card.CustomDeck = index * 100 + model.data.CardID % 100, { [index] = model.sheet }
  deck.CustomDeck[index] = model.sheet
  table.insert(deck.DeckIDs, card.CardID)
  table.insert(deck.ContainedObjects, card)
end

-- Data for spawnObjectData: a list with a deck, or a single card, for each size of card.
-- The second result lists the identities that the catalog lacks.
function card_copies.piles(identities, catalog)
  local piles, by_size, missing = {}, {}, {}
  for _, identity in ipairs(identities) do
    local model = catalog[identity]
    if model then
      local data = model.data
      local size = math.floor(data.Transform.scaleX * 100 + 0.5) .. tostring(data.SidewaysCard)
      if not by_size[size] then
        by_size[size] = {
          Name = "DeckCustom", Transform = data.Transform, ColorDiffuse = data.ColorDiffuse,
          SidewaysCard = data.SidewaysCard, HideWhenFaceDown = true, Hands = false,
          DeckIDs = {}, CustomDeck = {}, ContainedObjects = {},
        }
        piles[#piles + 1] = by_size[size]
      end
      add_card(by_size[size], model)
    else
      missing[#missing + 1] = identity
    end
  end
  for index, pile in ipairs(piles) do
    if #pile.DeckIDs == 1 then piles[index] = pile.ContainedObjects[1] end
  end
  return piles, missing
end

return card_copies
