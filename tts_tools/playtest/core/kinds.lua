-- What an object is, by its `Name` in a save: its type, its size at scale 1 and a die's sides.
local point = require("geometry").point

local kinds = {}

local CARD, CUBE = point(2.2, 0.02, 3.1), point(1, 1, 1)
local KINDS = {
  Card = { "Card", CARD }, CardCustom = { "Card", CARD },
  Deck = { "Deck", CARD }, DeckCustom = { "Deck", CARD },
  Bag = { "Bag", point(2.4, 2, 2.4) }, Infinite_Bag = { "Infinite", point(2.4, 2, 2.4) },
  BlockSquare = { "Block", CUBE }, BlockRectangle = { "Block", point(1, 1, 2) },
  BlockTriangle = { "Block", CUBE }, Custom_Tile = { "Tile", point(2, 0.1, 2) },
  Custom_Token = { "Tile", point(2, 0.1, 2) }, Counter = { "Counter", point(2, 0.4, 1.5) },
  HandTrigger = { "Hand", CUBE }, ScriptingTrigger = { "Scripting", CUBE },
  Notecard = { "Notecard", point(4, 0.02, 3) }, Quarter = { "Coin", point(1, 0.1, 1) },
  Custom_Tile_Stack = { "Tile", point(2, 0.1, 2) }, PlayerPawn = { "Figurine", point(0.7, 0, 0.7) },
  Figurine_Custom = { "Figurine", point(1, 0.34, 1) }, Custom_PDF = { "Tile", point(2.7, 0.1, 3.8) },
  Custom_Dice = { "Dice", CUBE }, ["3DText"] = { "3D Text", point(0, 0, 0) },
}
local SIDES = { Die_4 = 4, Die_6 = 6, Die_6_Rounded = 6, Die_8 = 8, Die_10 = 10, Die_12 = 12, Die_20 = 20 }
for name in pairs(SIDES) do KINDS[name] = { "Dice", CUBE } end

function kinds.is_known(name) return KINDS[name] ~= nil end

function kinds.of(name)
  local kind = KINDS[name] or { "Generic", CUBE }
  return kind[1], kind[2]
end

function kinds.is_pile(object) return object.type == "Card" or object.type == "Deck" end
function kinds.is_stack(object) return object.data.Name == "Custom_Tile_Stack" end
function kinds.is_zone(object) return object.type == "Hand" or object.type == "Scripting" end

local COUNTED = {
  Card = true, CardCustom = true, Custom_Tile = true, Custom_Tile_Stack = true, Custom_Token = true,
  Figurine_Custom = true, PlayerPawn = true, BlockSquare = true, Custom_Dice = true,
}

-- How many cards or pieces this JSON is. The table's own blocks and mats are none.
function kinds.copies(json)
  local is_furniture = not json.CardID and string.sub(json.GMNotes or "", 1, 10) == "tts-tools:"
  if not COUNTED[json.Name] or is_furniture then return 0 end
  return json.Name == "Custom_Tile_Stack" and json.Number or 1
end

-- For a die or coin that is given none. Only the values are the game's.
function kinds.default_sides(name)
  if name == "Quarter" then
    return { { Value = "Heads", Rotation = point(0, 0, 180) }, { Value = "Tails", Rotation = point(0, 0, 0) } }
  end
  if not SIDES[name] then return nil end
  local sides = {}
  for value = 1, SIDES[name] do
    sides[value] = { Value = value, Rotation = point(0, 0, 360 * (value - 1) / SIDES[name]) }
  end
  return sides
end

return kinds
