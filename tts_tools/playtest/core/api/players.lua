-- `Player`, each player, `Turns` and `Hands`.
local color = require("api.color")
local geometry = require("geometry")
local guard = require("guard")
local names = require("names")
local objects = require("objects")
local people = require("people")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")
local zones = require("zones")

local point = geometry.point

local function hand_of(person, index)
  local hand = zones.hands(person.color)[index or 1]
  if not hand and world.quirks.missing_hands_raise then guard.fail(person.color .. " has no hand zone") end
  return hand
end

local person = { name = "Player", api = "PlayerInstance", methods = {}, getters = {} }
people.class = person

local function is_host(who) return who == world.people[1] end
person.getters.admin, person.getters.host = is_host, is_host
function person.getters.color(who) return who.color end
function person.getters.seated(who) return not who.absent and who.color ~= "Grey" end
function person.getters.steam_name(who) return who.name end
function person.getters.steam_id(who) return who.name and string.match(who.name, "%d+") end
proxies.add_members(person, { team = "None", promoted = false, blindfolded = false, lift_height = 0.5 })

function person.methods.print(who, text, tint)
  if tint then color.read(tint) end
  return people.tell(text, who.color)
end
person.methods.broadcast = person.methods.print

function person.methods.showInfoDialog(who, text) return people.tell(text, who.color) end
function person.methods.getHandCount(who) return #zones.hands(who.color) end

function person.methods.getHandObjects(who, index)
  local hand = hand_of(who, index)
  return objects.proxies(hand and hand.occupants or {})
end

function person.methods.getHandTransform(who, index)
  local hand = hand_of(who, index)
  if not hand then return nil end
  local function direction(x, y, z) return vector.of(geometry.rotate(point(x, y, z), hand.rotation)) end
  return {
    position = vector.of(hand.position), rotation = vector.of(hand.rotation), scale = vector.of(hand.scale),
    right = direction(1, 0, 0), up = direction(0, 1, 0), forward = direction(0, 0, 1),
  }
end

function person.methods.getHoldingObjects(who)
  return objects.proxies(tables.filter(world.objects, function(object) return object.held_by == who.color end))
end

function person.methods.getHoverObject(who) return who.hover and not who.hover.destroyed and who.hover.proxy or nil end
function person.methods.getPointerPosition(who) return vector.of(who.hover and who.hover.position or point(0, 1, 0)) end

function person.methods.getPointerRotation(who)
  return (zones.hands(who.color)[1] or { rotation = { y = 0 } }).rotation.y
end

function person.methods.getSelectedObjects() return {} end

function person.methods.setHandTransform(who, pose, index)
  local hand = hand_of(who, index)
  if not hand then return false end
  for _, key in ipairs({ "position", "rotation", "scale" }) do
    hand[key] = pose[key] and geometry.read(pose[key], "the " .. key) or hand[key]
  end
  return true
end

function person.methods.promote(who)
  who.members.promoted = not who.members.promoted
  return true
end

function person.methods.changeColor(who, to)
  if who.absent or (people.check_color(to) ~= "Grey" and people.at(to)) then return false end
  people.change_color(who, to)
  return true
end

proxies.add_effects(person.methods, [[
  attachCameraToObject clearSelectedObjects lookAt mute pingTable setCameraMode setUITheme
]])
proxies.add_unmodelled(person.methods, "Player.", "kick drawHandStash setHandStashLocation")

-- The callback is the last argument; those before it are optional.
local function dialog(kind)
  return function(who, text, ...)
    local arguments = { text, ... }
    local callback = scripts.callback(arguments[4] or arguments[3] or arguments[2] or text, "a dialog's callback")
    if who.absent then return people.tell("", who.color) end
    world.dialogs[who.color] = {
      kind = kind, text = type(text) == "string" and text or "", callback = callback,
      options = kind == "options" and tables.list(guard.expect((...), "table", "the options")) or nil,
    }
    return true
  end
end
person.methods.showConfirmDialog, person.methods.showOptionsDialog = dialog("confirm"), dialog("options")
person.methods.showInputDialog, person.methods.showMemoDialog = dialog("input"), dialog("input")
person.methods.showColorDialog = dialog("color")

local manager = { name = "Player", methods = {}, getters = {} }

for _, name in ipairs(people.COLORS) do
  manager.getters[name] = function() return people.proxy(name) end
end

local ACTIONS = {}
for index, name in ipairs(tables.sorted_keys(names.actions)) do ACTIONS[name] = index end

function manager.getters.Action() return tables.copy(ACTIONS) end
function manager.methods.getColors() return tables.list(people.COLORS) end
manager.methods.getAvailableColors = people.seats
function manager.methods.getPlayers() return objects.proxies(world.people) end

function manager.methods.getSpectators()
  return objects.proxies(tables.filter(world.people, function(who) return who.color == "Grey" end))
end

local turns = { name = "Turns", methods = {}, getters = {}, setters = {} }

for name, kind in pairs({
  enable = "boolean", type = "number", reverse_order = "boolean", skip_empty_hands = "boolean",
  disable_interactations = "boolean", pass_turns = "boolean", turn_color = "string",
}) do
  turns.getters[name] = function() return world.turns[name] end
  turns.setters[name] = function(_, value) world.turns[name] = guard.expect(value, kind, "Turns." .. name) end
end

function turns.getters.order() return tables.list(world.turns.order) end
function turns.setters.order(_, order) world.turns.order = tables.map(order, people.check_color) end
function turns.setters.turn_color(_, to) people.give_turn(to ~= "" and people.check_color(to) or nil) end

function turns.setters.enable(_, enable)
  local starts = guard.expect(enable, "boolean", "Turns.enable") and not world.turns.enable
  world.turns.enable = enable
  if starts then people.give_turn(people.turn_order()[1], true) end
end

turns.methods.getTurnOrder = people.turn_order
function turns.methods.getNextTurnColor() return people.turn_after(1) end
function turns.methods.getPreviousTurnColor() return people.turn_after(-1) end

function turns.methods.endTurn()
  if world.turns.enable then people.give_turn(people.turn_after(1)) end
  return true
end

local hands = proxies.add_members({ name = "Hands", methods = {} }, {
  enable = true, disable_unused = false, hiding = 1,
})

function hands.methods.getHands()
  return objects.proxies(tables.filter(world.zones, function(zone) return zone.type == "Hand" end))
end

return { ACTIONS = ACTIONS, person = person, manager = manager, turns = turns, hands = hands }
