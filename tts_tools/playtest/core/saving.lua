-- Loading a save, making one, and the automatic saves that a rewind goes back to.
local clock = require("clock")
local geometry = require("geometry")
local guard = require("guard")
local handlers = require("handlers")
local kinds = require("kinds")
local objects = require("objects")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local ui = require("ui")
local world = require("world")
local zones = require("zones")

local saving = {}

saving.global_class = nil -- set by `api.object`
local AUTOSAVE_FRAMES = 10 * clock.FPS
local TABLE_TOP = 0.98
local TURN_KEYS = {
  enable = "Enable", reverse_order = "Reverse", skip_empty_hands = "SkipEmpty",
  disable_interactations = "DisableInteractions", pass_turns = "PassTurns",
}

local function read_turns(json)
  local turns = { type = (json.Type or 0) + 1, order = json.TurnOrder or {}, turn_color = json.TurnColor or "" }
  for name, key in pairs(TURN_KEYS) do turns[name] = json[key] or false end
  return turns
end

local function write_turns(turns)
  local json = { Type = turns.type - 1, TurnOrder = turns.order, TurnColor = turns.turn_color }
  for name, key in pairs(TURN_KEYS) do json[key] = turns[name] end
  return json
end

-- Keeps each object's id beside the save, so that a test's or a bot's references outlive a load.
function saving.snapshot()
  scripts.save(world.global)
  local save, loose = tables.copy(world.global.data), tables.list(world.objects)
  save.XmlUI, save.Turns = ui.saved(world.global), write_turns(world.turns)
  save.ObjectStates = tables.map(loose, objects.save)
  return { save = save, ids = tables.map(loose, function(object) return object.id end) }
end

function saving.autosave()
  world.rewind_point = saving.snapshot()
end

local function keep_saving()
  clock.after(AUTOSAVE_FRAMES, function()
    saving.autosave()
    keep_saving()
  end, true)
end

-- Piles that are saved above the table drop onto it, or onto the mats.
local function let_fall(is_at_rest)
  world.surface = TABLE_TOP
  for _, object in ipairs(world.objects) do
    if object.type == "Tile" and object.data.Locked and object.position.y < TABLE_TOP + 0.2 then
      world.surface = math.max(world.surface, object.position.y + 0.12)
    end
  end
  for _, object in ipairs(world.objects) do
    local at = object.position
    zones.notice(object, at, false, true)
    if kinds.is_pile(object) and not (object.hand or object.data.Locked or is_at_rest) then
      object.position = geometry.point(at.x, world.surface, at.z)
    end
  end
end

local function check_handlers(owner)
  for _, button in ipairs(owner.buttons) do
    local host = proxies.record(button.function_owner)
    if button.width > 0 and button.height > 0 and not scripts.has_handler(host, button.click_function) then
      scripts.report_missing(host, button.click_function)
    end
  end
end

-- Older saves keep their hand zones apart from the objects.
local function load_hands(data)
  if not (data.Hands and data.Hands.HandTransforms) then return end
  for _, hand in ipairs(data.Hands.HandTransforms) do
    objects.load({ Name = "HandTrigger", FogColor = hand.Color, Transform = hand.Transform, Locked = true })
  end
  data.Hands = tables.copy(data.Hands)
  data.Hands.HandTransforms = nil
end

local function start_scripts()
  local owners = tables.list(world.objects)
  if not world.lenient then world.random.shuffle(owners) end
  table.insert(owners, world.quirks.global_loads_first and 1 or #owners + 1, world.global)
  for _, owner in ipairs(owners) do ui.load(owner) end
  for _, owner in ipairs(owners) do
    if not owner.destroyed then scripts.start(owner) end
  end
  for _, owner in ipairs(owners) do scripts.load(owner) end
  for _, owner in ipairs(world.lenient and {} or owners) do check_handlers(owner) end
end

-- `before_scripts` runs when the objects are there.
function saving.load(snapshot, before_scripts)
  for _, owner in ipairs(world.objects or {}) do owner.destroyed = -1 end
  clock.reset()
  handlers.reset()
  objects.reset()
  local data = tables.copy(snapshot.save)
  data.ObjectStates = nil
  world.global = { is_global = true, data = data, buttons = {}, menu = {}, members = {} }
  world.global.proxy = proxies.new(saving.global_class, world.global)
  world.turns, world.hotkeys, world.dialogs = read_turns(data.Turns or {}), {}, {}
  world.waits, world.pending, world.timers, world.room = {}, 0, {}, {}
  guard.run({ name = "the table" }, "loading", function()
    for index, json in ipairs(snapshot.save.ObjectStates or {}) do
      objects.load(json, snapshot.ids and snapshot.ids[index])
    end
    load_hands(data)
  end)
  let_fall(snapshot.ids ~= nil or world.lenient)
  world.rewind_point = snapshot
  if before_scripts then before_scripts() end
  start_scripts()
  if world.autosaves then keep_saving() end
end

return saving
