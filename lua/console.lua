-- The plates on the mats: Set up, counters, roll buttons and the coin. GMNotes say which is which.
local actions = require("actions")
local buttons = require("buttons")
local chat = require("chat")
local config = require("config")
local counters = require("counters")
local dice = require("dice")
local dice_sets = require("dice_sets")
local events = require("events")
local lists = require("lists")
local match = require("match")
local places = require("places")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

-- By GMNotes: a function that describes the plate's buttons.
local plates = {}

local function whole_plate(label, click) return { { label = label, width = 2.6, height = 1.2, click = click } } end

local function counter_plate(owner, name)
  local function stepper(label, x, sign)
    local function click(color, alt)
      if color == "Grey" then return end
      tasks.run(function()
        local value = counters.get(owner, name) + sign * (alt and 5 or 1)
        chat.counter_set(color, owner, name, value)
        counters.set(owner, name, value)
      end)
    end
    local tooltip = tr("Right-click for 5")
    return { label = label, x = x, z = 0.2, width = 0.65, height = 0.8, tooltip = tooltip, click = click }
  end
  return function()
    return {
      { label = tr(name), z = -0.45, width = 2.6, height = 0.45 },
      { label = tostring(counters.get(owner, name)), z = 0.2, width = 1.3, height = 1 },
      stepper("-", -1, -1),
      stepper("+", 1, 1),
    }
  end
end

local function roll_plate(owner, name)
  local is_rolling = false
  local function click(color)
    if is_rolling then return end
    is_rolling = true
    tasks.run(function()
      dice.roll(dice_sets.get(owner, name), color)
      is_rolling = false
    end)
  end
  return function() return whole_plate(tr("Roll {dice}", { dice = tr(name) }), click) end
end

for _, owner in ipairs(lists.extend({ "shared" }, places.seats)) do
  for index, counter in ipairs(config.counters) do
    plates["tts-tools:counter:" .. owner .. ":" .. index] = counter_plate(owner, counter.name)
  end
  for index, set in ipairs(config.dice) do
    plates["tts-tools:roll:" .. owner .. ":" .. index] = roll_plate(owner, set.name)
  end
end

plates["tts-tools:coin"] = function() return whole_plate(tr("Toss a coin"), dice.toss) end

plates["tts-tools:setup"] = function()
  local is_waiting = match.status() == "waiting"
  return whole_plate(is_waiting and tr("Set up") or tr("Restart"), function(color)
    actions.press_id(is_waiting and "setup" or "restart", color)
  end)
end

events.on("idle", function()
  for _, object in ipairs(getObjects()) do
    local describe = object.type == "Block" and plates[object.getGMNotes()]
    if describe and not object.isDestroyed() and not object.spawning then buttons.set(object, describe()) end
  end
end)
