-- The table's own dice, by the names that game.toml gives them.
local config = require("config")
local dice = require("dice")
local errors = require("errors")
local lists = require("lists")
local places = require("places")

local dice_sets = {}

local by_notes = {}

-- Picture dice carry their identity, not their seat, so a seat's own are those nearest to its mat.
local function mat_of(seat)
  local found = lists.find(config.table.seats, function(each) return each.color == seat end)
  return found and found.mat
end

local function set_for(seat, number)
  local given = config.dice[number]
  local notes = "tts-tools:die:" .. (given.each_seat and seat or "shared") .. ":" .. number
  by_notes[notes] = by_notes[notes] or {
    name = given.name, sides = given.sides, count = given.count, target = given.target,
    notes = given.notes or notes, announced = given.button, faces = given.faces,
    near = given.notes and given.each_seat and mat_of(seat) or nil,
  }
  by_notes[given.notes or notes] = by_notes[notes]
  return by_notes[notes]
end

for number in ipairs(config.dice) do
  for _, seat in ipairs(places.seats) do set_for(seat, number) end
end

-- The seat's own set of that name, or the shared one.
function dice_sets.get(seat, name)
  local given = lists.find(config.dice, function(each) return each.name == name end)
  if not given then errors.blame_caller("there are no dice called " .. tostring(name)) end
  return set_for(seat, lists.index(config.dice, given))
end

-- In a task. Returns the sum, and the list of values.
function dice_sets.roll(seat, name) return dice.roll(dice_sets.get(seat, name), seat) end

-- In a task. Rolls the first dice that have a button, and returns the winner.
function dice_sets.roll_off(players)
  local given = lists.find(config.dice, function(each) return each.button and not each.faces end)
  return dice.roll_off(players, function(seat)
    return given and dice_sets.get(seat, given.name) or { name = "d6", sides = 6, count = 1 }
  end)
end

dice.watch(function(die)
  local set = by_notes[die.getGMNotes()]
  return set and set.announced and set
end)

return dice_sets
