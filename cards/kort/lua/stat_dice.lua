-- The red and blue D20s show the creature's health and attack. Turning one changes that number.
local board = require("board")
local chat = require("chat")
local counters = require("counters")
local dice = require("dice")
local dice_sets = require("dice_sets")
local events = require("events")
local field = require("field")
local lists = require("lists")
local places = require("places")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local SETTLING_FRAMES = 30

-- One for each D20: { seat, name, set, shown, touches }.
local stats = {}
for _, seat in ipairs(places.seats) do
  for _, name in ipairs({ "Health", "Attack" }) do
    stats[#stats + 1] = { seat = seat, name = name, set = dice_sets.get(seat, name), touches = 0 }
  end
end

-- Past a D20's ends, the label on the card has the true number.
local function side_for(creature, stat) return math.max(1, math.min(20, counters.get(creature, stat.name))) end

events.on("idle", function()
  for _, stat in ipairs(stats) do
    local creature = field.creature(stat.seat)
    local side = creature and side_for(creature, stat)
    if side and side ~= stat.shown then dice.show(stat.set, side) end
    stat.shown = side
  end
end)

local function handled(die, color)
  local notes = die.type == "Dice" and die.getGMNotes()
  local stat = notes and lists.find(stats, function(each) return each.set.notes == notes end)
  if not stat then return end
  -- Of several quick key presses, the last reads the die.
  stat.touches = stat.touches + 1
  local touch = stat.touches
  tasks.run(function()
    if touch ~= stat.touches then return end
    tasks.wait_frames(SETTLING_FRAMES)
    tasks.wait_until(function() return die.isDestroyed() or die.resting and not die.isSmoothMoving() end)
    if touch ~= stat.touches then return end
    local creature = field.creature(stat.seat)
    local value = not die.isDestroyed() and not die.held_by_color and tonumber(die.getRotationValue())
    if not creature or not value or value == stat.shown then return end
    chat.log(tr("{seat} sets {counter} of {card} to {value}.",
      { seat = color, counter = tr(stat.name), card = board.name(creature), value = value }))
    stat.shown = value
    counters.set(creature, stat.name, value)
  end)
end

dice.on_turn(handled)
events.on("onObjectDrop", function(color, object) handled(object, color) end)
events.on("onObjectRandomize", function(object, color)
  if color then handled(object, color) end
end)
events.expose("onObjectNumberTyped", handled)
