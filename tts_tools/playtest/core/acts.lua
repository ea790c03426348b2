-- What a player can do. Each act takes `{by, object, ...}`; tests, the monkey and bots share them.
local clock = require("clock")
local containers = require("containers")
local geometry = require("geometry")
local guard = require("guard")
local objects = require("objects")
local people = require("people")
local physics = require("physics")
local players = require("api.players")
local scripts = require("scripts")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")
local zones = require("zones")

local acts = {}

local point, impossible = geometry.point, guard.impossible
local LIFT = 1.5

local function allowed(act, action)
  local object = act.object
  if act.by == "Grey" then impossible("a spectator cannot handle objects") end
  if object.members.interactable == false then impossible("this object is not interactable") end
  if object.held_by and object.held_by ~= act.by then impossible(object.held_by .. " is holding this") end
  return scripts.allow("onPlayerAction", people.proxy(act.by), players.ACTIONS[action], { object.proxy })
    and not object.destroyed
end

local function movable(act, action)
  if act.object.data.Locked then impossible("this object is locked") end
  return allowed(act, action)
end

local function lift(object, by)
  local at = physics.position(object)
  object.held_by, object.resting, object.glide, object.result = by, false, nil, nil
  object.picked_up_at, object.picked_up_turned = at, object.rotation
  object.position = point(at.x, world.surface + LIFT, at.z)
  scripts.emit("onObjectPickUp", by, object.proxy)
  scripts.tell(object.script, "onPickUp", by)
end

function people.let_go(object)
  local by = object.held_by
  object.held_by = nil
  physics.snap(object)
  physics.disturb(object)
  scripts.emit("onObjectDrop", by, object.proxy)
  scripts.tell(object.script, "onDrop", by)
end

local function carry(object, to)
  if object.destroyed or not object.held_by then return end
  if to then
    local from = object.position
    object.position, object.glide = point(to.x, from.y, to.z), nil
    physics.pass(object, from, object.position)
    zones.notice(object, object.position, true)
  end
  if object.held_by then people.let_go(object) end
end

function acts.pick_up(act)
  if not act.object.held_by and movable(act, "PickUp") then lift(act.object, act.by) end
end

function acts.drop(act)
  if act.object.held_by ~= act.by then impossible(act.by .. " is not holding this") end
  carry(act.object, act.at)
end

function acts.move(act)
  acts.pick_up(act)
  if act.flip and act.object.held_by == act.by then acts.flip(act) end
  if act.object.held_by == act.by then carry(act.object, act.at) end
end

local function hand_of(color)
  return zones.hands(color)[1] or impossible(color .. " has no hand zone")
end

function acts.to_hand(act)
  acts.move({ by = act.by, object = act.object, at = zones.hand_position(hand_of(act.color or act.by)) })
end

-- `index` counts from 0 at the top, as when searching.
function acts.take(act)
  local source = act.object
  if not (source.contents and source.contents[(act.index or 0) + 1]) then
    impossible("there is no such thing to take")
  end
  if not allowed(act, "PickUp") then return nil end
  local top = containers.end_position(source, true)
  local position = top + (act.index or 0) * (top == 1 and 1 or -1)
  local taken = containers.take(source, position, function(object) object.held_by = act.by end)
  -- Nobody is quick enough to drop a card before it has spawned.
  clock.advance(4)
  if taken.destroyed then return nil end
  lift(taken, act.by)
  if act.flip and not taken.destroyed then acts.flip({ by = act.by, object = taken }) end
  carry(taken, act.at)
  return taken
end

function acts.draw(act)
  local source, hand = act.object, hand_of(act.by)
  for _ = 1, act.count or 1 do
    if not source or source.destroyed then return end
    source = containers.deal(source, hand)
  end
end

local function whole_steps(angle) return math.floor(angle / 15 + 0.5) * 15 % 360 end

-- Q and E go to the side before and the side after, and F to the opposite one.
local function change_side(die, spin_by)
  local sides = die.data.RotationValues
  local index = tables.index_of(sides, geometry.side_up(sides, die.rotation))
  index = spin_by == 0 and #sides + 1 - index or (index - 1 + (spin_by < 0 and -1 or 1)) % #sides + 1
  physics.rotate(die, sides[index].Rotation, true, true)
end

local function rotate(act, action, spin_by, flip_by)
  local object, by = act.object, act.by
  if not movable(act, action) then return end
  if object.type == "Dice" and (object.data.RotationValues or {})[1] then return change_side(object, spin_by) end
  local old_spin, old_flip = whole_steps(object.rotation.y), whole_steps(object.rotation.z)
  local spin, flip = (old_spin + spin_by) % 360, (old_flip + flip_by) % 360
  if not scripts.allow("tryObjectRotate", object.proxy, spin, flip, by, old_spin, old_flip)
    or not scripts.permits(object.script, "tryRotate", spin, flip, by, old_spin, old_flip) then return end
  physics.rotate(object, point(object.rotation.x, spin, flip), true, true)
  scripts.emit("onObjectRotate", object.proxy, spin, flip, by, old_spin, old_flip)
  scripts.tell(object.script, "onRotate", spin, flip, by, old_spin, old_flip)
end

function acts.flip(act) rotate(act, "FlipOver", 0, 180) end

-- Clockwise, seen from above.
function acts.turn(act)
  if act.degrees % 15 ~= 0 then impossible("players turn things in steps of 15 degrees") end
  rotate(act, act.degrees < 0 and "RotateIncrementalLeft" or "RotateIncrementalRight", act.degrees, 0)
end

-- The R key: shuffles a deck or rolls a die.
function acts.randomize(act)
  local object = act.object
  if allowed(act, "Randomize") and scripts.allow("tryObjectRandomize", object.proxy, act.by)
    and scripts.permits(object.script, "tryRandomize", act.by) then
    objects.class.methods.randomize(object, act.by)
  end
end

-- Typing a number over a deck draws that many cards, and over a die turns that side up.
function acts.type_number(act)
  local object, by, number = act.object, act.by, act.number
  if by == "Grey" then impossible("a spectator cannot handle objects") end
  if scripts.handle("onObjectNumberTyped", object.proxy, by, number, false)
    or scripts.tell(object.script, "onNumberTyped", by, number, false) == true or object.destroyed then return end
  local side = physics.side(object, number)
  if side then physics.rotate(object, side.Rotation, true) end
  if object.type == "Deck" then acts.draw({ by = by, object = object, count = number }) end
end

-- A key of the number pad, from 1 to 10, with the pointer over an object or over nothing.
function acts.numpad(act)
  scripts.emit("onScriptingButtonDown", act.number, act.by)
  scripts.emit("onScriptingButtonUp", act.number, act.by)
end

function acts.change_state(act)
  local object = act.object
  if not (object.data.States or {})[tostring(act.number)] then impossible("this object has no such state") end
  if scripts.allow("tryObjectStateChange", object.proxy, act.number, act.by)
    and scripts.permits(object.script, "tryStateChange", act.number, act.by) and not object.destroyed then
    objects.class.methods.setState(object, act.number)
  end
end

function acts.hover(act)
  scripts.emit("onObjectHover", act.by, act.object.proxy)
  scripts.tell(act.object.script, "onHover", act.by)
  scripts.emit("onObjectHover", act.by, nil)
end

local function announce(act, what)
  scripts.emit("onObject" .. what, act.object.proxy, act.by)
  scripts.tell(act.object.script, "on" .. what, act.by)
end

function acts.peek(act) announce(act, "Peek") end

function acts.search(act)
  announce(act, "SearchStart")
  announce(act, "SearchEnd")
end

function acts.ping(act)
  scripts.emit("onPlayerPing", people.proxy(act.by), vector.of(act.object.position), act.object.proxy)
end

function acts.join_team(act)
  people.at(act.by).members.team = act.team
  scripts.emit("onPlayerChangeTeam", act.by, act.team)
end

function acts.delete(act)
  if allowed(act, "Delete") then objects.destroy(act.object) end
end

function acts.edit(act)
  local data = act.object.data
  data.Nickname, data.Description = act.name or data.Nickname, act.description or data.Description
  world.shown[act.name or ""] = true
  if act.value ~= nil then guard.outside(objects.class.methods.setValue, act.object, act.value) end
end

local function free_seat(color)
  if not tables.index_of(people.COLORS, color) then impossible(tostring(color) .. " is not a player colour") end
  if color ~= "Grey" and people.at(color) then impossible("somebody already sits at " .. color) end
  if color ~= "Grey" and color ~= "Black" then hand_of(color) end
  return color
end

function acts.sit(act)
  local color = free_seat(act.color)
  local person = people.join("Grey")
  scripts.emit("onPlayerConnect", person.proxy)
  people.change_color(person, color)
end

function acts.change_seat(act) people.change_color(people.at(act.by), free_seat(act.color)) end

function acts.leave(act)
  local person = people.at(act.by)
  scripts.emit("onPlayerDisconnect", person.proxy)
  tables.remove(world.people, person)
  people.change_color(person, "Grey")
end

function acts.end_turn()
  if not world.turns.enable then impossible("the game's own turns are switched off") end
  people.give_turn(people.turn_after(1))
end

function acts.say(act)
  if scripts.allow("onChat", act.text, people.proxy(act.by)) then
    world.chat[#world.chat + 1] = { text = act.text, from = act.by }
  end
end

for name, act in pairs(require("controls")) do acts[name] = act end

return acts
