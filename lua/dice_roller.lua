-- Runs on the dice roller, a saved object that needs no Global.
local buttons = require("buttons")
local dice = require("dice")
local events = require("events")
local lists = require("lists")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local roller = {}

-- Of several rollers on one table, only one announces the dice that players roll themselves.
local function is_spokesman()
  return self == lists.find(getObjects(), function(object)
    return object.getGMNotes() == self.getGMNotes()
  end)
end

local function roll_button(set)
  local is_rolling = false
  local function click(color)
    if is_rolling then return end
    is_rolling, set.near = true, self.getPosition()
    tasks.run(function()
      dice.roll(set, color)
      is_rolling = false
    end)
  end
  return { label = tr("Roll {dice}", { dice = tr(set.name) }), click = click }
end

function roller.start(sets, has_coin)
  local list = lists.map(sets, roll_button)
  if has_coin then list[#list + 1] = { label = tr("Toss a coin"), click = dice.toss } end
  for index, button in ipairs(list) do
    button.z, button.width, button.height = index - (#list + 1) / 2, 2.5, 0.85
  end
  events.on("onLoad", function() buttons.set(self, list) end)
  dice.watch(function(die)
    return is_spokesman() and lists.find(sets, function(set) return set.notes == die.getGMNotes() end)
  end)
end

return roller
