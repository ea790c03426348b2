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
  Custom_Token_Stack = { "Tile", point(2, 0.1, 2) }, Custom_Board = { "Board", point(18, 0.6, 18) },
  Custom_Model = { "Generic", CUBE }, Custom_Assetbundle = { "Generic", CUBE }, Bowl = { "Generic", CUBE },
  Custom_Model_Stack = { "Chip", CUBE }, Digital_Clock = { "Clock", CUBE }, Tablet = { "Tablet", CUBE },
  Calculator = { "Calculator", CUBE }, Domino = { "Domino", CUBE }, Mp3 = { "MP3", CUBE },
  FogOfWarTrigger = { "Fog", CUBE }, FogOfWar = { "FogOfWar", CUBE }, LayoutZone = { "Layout", CUBE },
  RandomizeTrigger = { "Randomize", CUBE },
}
local BOARD = point(18, 0.6, 18)
-- Built-in objects by a pattern of their name. The first that fits counts.
local FAMILIES = {
  { "_Infinite_Bag$", "Infinite" }, { "_Bag$", "Bag" }, { "^go_game_bowl", "Infinite" },
  { "_[Bb]oard$", "Board", BOARD }, { "^Deck_", "Deck", CARD }, { "^Chess_", "Chess" }, { "Checker", "Checker" },
  { "^Chip", "Chip" }, { "^go_game_piece", "GoPiece" }, { "^backgammon_piece", "Backgammon Piece" },
  { "^Figurine_", "Figurine" }, { "^rpg_", "rpgFigurine" }, { "^Tileset_", "Tileset" }, { "^Die_", "Dice" },
  { "^PiecePack_", "Piecepack" }, { "^Mahjong_", "Domino" }, { "^reversi_", "Chip" }, { "^Metal Ball", "Generic" },
}
local MODEL_TYPES = { [0] = "Generic", "Figurine", "Dice", "Coin", "Board", "Chip", "Bag", "Infinite" }
local ZONES = { Hand = true, Scripting = true, Fog = true, FogOfWar = true, Layout = true, Randomize = true }
-- By a stack's name, that of one of its pieces.
local STACKED = {
  Custom_Tile_Stack = "Custom_Tile", Custom_Token_Stack = "Custom_Token", Custom_Model_Stack = "Custom_Model",
  ChipStack = "Chip_10", CheckerStack = "Checker_red",
}
local SIDES = { Die_4 = 4, Die_6 = 6, Die_6_Rounded = 6, Die_8 = 8, Die_10 = 10, Die_12 = 12, Die_20 = 20 }
for name in pairs(SIDES) do KINDS[name] = { "Dice", CUBE } end

local function kind_of(name)
  if KINDS[name] then return KINDS[name] end
  for _, family in ipairs(FAMILIES) do
    if string.find(name, family[1]) then return { family[2], family[3] or CUBE } end
  end
  return nil
end

function kinds.is_known(name) return type(name) == "string" and kind_of(name) ~= nil end

function kinds.of(json)
  local kind, model = kind_of(json.Name) or { "Generic", CUBE }, json.CustomMesh or json.CustomAssetbundle
  return kind[1] == "Generic" and model and MODEL_TYPES[model.TypeIndex or 0] or kind[1], kind[2]
end

function kinds.stacked_name(object) return STACKED[object.data.Name] end

-- The name of the stack that this piece makes with its like, if it makes one.
function kinds.stack_name(object)
  local image, name = object.data.CustomImage or {}, object.data.Name
  if STACKED[name] then return name end
  if (image.CustomTile or image.CustomToken or {}).Stackable or name == "Custom_Model" and object.type == "Chip" then
    return name .. "_Stack"
  end
  return string.find(name, "^Chip_") and "ChipStack" or string.find(name, "^Checker_[brw]") and "CheckerStack" or nil
end

function kinds.is_pile(object) return object.type == "Card" or object.type == "Deck" end
function kinds.is_stack(object) return STACKED[object.data.Name] ~= nil end
function kinds.is_zone(object) return ZONES[object.type] or false end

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

local CUSTOM_SIDES = { [0] = 4, 6, 8, 10, 12, 20 }

-- For a die or coin that is given none. Only the values are the game's.
function kinds.default_sides(json)
  local name, custom = json.Name, json.CustomImage and json.CustomImage.CustomDice
  local count = SIDES[name] or name == "Custom_Dice" and CUSTOM_SIDES[custom and custom.Type or 1]
  if name == "Quarter" then
    return { { Value = "Heads", Rotation = point(0, 0, 180) }, { Value = "Tails", Rotation = point(0, 0, 0) } }
  end
  if not count then return nil end
  local sides = {}
  for value = 1, count do
    sides[value] = { Value = value, Rotation = point(0, 0, 360 * (value - 1) / count) }
  end
  return sides
end

return kinds
