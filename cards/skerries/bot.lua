-- Plays Skerries by what a player sees: it sails to the best tile within reach.
local bot_tools = require("bot_tools")
local lists = require("lists")

local bot = {}

-- From the middle of one space to the next, in the table's units.
local STEP = 1.62
local EXTRA = { shoal = 3, beacon = 1.5 }

local function steps_between(one, other)
  return math.ceil(math.sqrt((one.x - other.x) ^ 2 + (one.z - other.z) ^ 2) / STEP - 0.3)
end

local function worth(tile) return tile.card.glory + (EXTRA[tile.card.kind] or 0) end

local function play_tides(seat)
  for _, tide in ipairs(seat.hand()) do
    if tide.card.glory == "" then seat.move(tide, seat.shared.spent.slots[1]) end
  end
end

-- With no tile in reach, it makes for the nearest.
local function sail(seat, boat)
  local steps, sea = bot_tools.number(seat.find("Steps"), ""), seat.shared.sea
  local function in_reach(space) return steps_between(boat, space) <= steps end
  local tiles = lists.filter(seat.at(sea), function(thing) return thing.type == "Tile" end)
  local tile = lists.best(lists.filter(tiles, in_reach), worth)[1]
  if not tile then
    local nearest = lists.best(tiles, function(each) return -steps_between(boat, each) end)[1]
    local spaces = lists.filter(sea.slots, in_reach)
    return seat.move(boat, lists.best(spaces, function(space) return -steps_between(space, nearest) end)[1])
  end
  seat.move(tile, bot_tools.free_slot(seat, seat.places.log))
  seat.move(boat, tile)
  if tile.card.kind == "shoal" then seat.click("Haul the net") end
  if tile.card.kind == "beacon" then seat.click("Draw a card") end
end

function bot.move(seat)
  if not seat.sees(seat.color .. "'s turn") then return end
  seat.count_turn()
  play_tides(seat)
  sail(seat, lists.find(seat.things("Figurine"), function(boat) return boat.tags[1] == seat.color end))
  seat.click("End turn")
end

return bot
