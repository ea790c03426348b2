-- Motion, reduced to what scripts can tell: things take time, fall, snap, and land on each other.
-- `object.position` and `.rotation` are where it is going; `glide` and `swing` say how it gets there.
local clock = require("clock")
local geometry = require("geometry")
local kinds = require("kinds")
local objects = require("objects")
local scripts = require("scripts")
local shapes = require("shapes")
local tables = require("tables")
local world = require("world")
local zones = require("zones")

local physics = {}

physics.on_landing = nil -- set by `containers`: (object, the object it has landed on)

local point, abs = geometry.point, math.abs
local SNAP_REACH, JOIN_REACH = 1.0, 0.6
local SMOOTH_FRAMES, FAST_FRAMES, FALL_FRAMES = 30, 12, 8

local function on_the_way(motion, target, blend)
  if not motion or world.frame >= motion.finish or not world.quirks.getters_lag then return target end
  return blend(motion.from, target, (world.frame - motion.start) / (motion.finish - motion.start))
end

function physics.position(object) return on_the_way(object.glide, object.position, geometry.between) end
function physics.rotation(object) return on_the_way(object.swing, object.rotation, geometry.turn_between) end
function physics.is_face_down(object) return geometry.is_face_down(physics.rotation(object)) end

function physics.is_under_way(motion) return motion ~= nil and world.frame < motion.finish end

function physics.is_resting(object)
  return object.resting or world.frame < (object.seems_at_rest_until or 0)
end

function physics.top(object)
  return object.position.y + (object.type == "Deck" and #object.contents * 0.01 or 0.01)
end

-- A model's opening is not known, so only its very middle counts.
local function is_over_opening(bag, dx, dz)
  local reach = not world.lenient and 1 or bag.data.Name == "Bag" and bag.scale.x or 0.1
  return abs(dx) < reach and abs(dz) < reach and (not world.lenient or bag.position.y > 0)
end

-- The highest pile that the object overlaps, and a pile, bag or tile that it is squarely over.
local function beneath(object)
  local x, z, height, target = object.position.x, object.position.z, world.surface, nil
  local all = world.objects
  for index = 1, #all do
    local other = all[index]
    local at = other.position
    local dx, dz = at.x - x, at.z - z
    if dx < 2 and dx > -2 and dz < 2 and dz > -2 and other ~= object
      and not (other.held_by or other.hand or physics.is_under_way(other.glide)) then
      if other.type == "Bag" and is_over_opening(other, dx, dz) then return height, other end
      local is_on_tile = object.type == "Tile" and other.type == "Tile" and abs(dx) < 0.3 and abs(dz) < 0.3
      if is_on_tile and not (other.data.Locked or other.spawning) then target = other end
      if kinds.is_pile(other) then
        height = math.max(height, physics.top(other))
        local square = abs(dx) < JOIN_REACH and abs(dz) < JOIN_REACH
        if square and not other.spawning and (not target or at.y > target.position.y) then target = other end
      end
    end
  end
  return height, target
end

local function noise() return (world.random.fraction() - 0.5) * 0.04 end

local function collide(object, other)
  local at = object.position
  local info = {
    collision_object = other.proxy, contact_points = { { at.x, at.y, at.z, x = at.x, y = at.y, z = at.z } },
    relative_velocity = { 0, 1, 0, x = 0, y = 1, z = 0 },
  }
  if other.destroyed then return end
  scripts.tell(object.script, "onCollisionEnter", info)
  if object.reports_collisions then scripts.emit("onObjectCollisionEnter", object.proxy, info) end
end

local function land(object)
  object.landing, object.glide, object.swing = nil, nil, nil
  if object.held_by then return end
  object.resting = true
  if object.result then object.rotation, object.result = object.result, nil end
  local before = object.hand
  zones.notice(object, object.position)
  if object.destroyed or object.landing or object.data.Locked or kinds.is_zone(object) then return end
  local at, angles = object.position, object.rotation
  if object.hand then
    if object.hand ~= before and world.quirks.hands_turn_cards then
      object.rotation = geometry.normal(point(0, object.hand.rotation.y + 180, angles.z))
    end
    return
  end
  if not geometry.is_face_down(angles) then world.shown[object.data.Nickname or ""] = true end
  local height, target = beneath(object)
  local support = nil
  if world.lenient then support, height = shapes.support(object) end
  object.position = point(at.x, height + (kinds.is_pile(object) and 0 or object.size.y * object.scale.y / 2), at.z)
  object.rotation = point(angles.x, (angles.y + noise()) % 360, (angles.z + noise()) % 360)
  if support then
    collide(object, support)
    collide(support, object)
  end
  if target and not (object.destroyed or target.destroyed) then physics.on_landing(object, target) end
end

-- The object comes to rest once its moves have ended and it has fallen for `frames`.
function physics.disturb(object, frames)
  if object.destroyed then return end
  local glide, swing = object.glide, object.swing
  local finish = math.max(world.frame, glide and glide.finish or 0, swing and swing.finish or 0)
  local wait = finish - world.frame + (frames or FALL_FRAMES)
  if object.result and object.landing then wait = math.max(wait, object.landing.due - world.frame) end
  clock.cancel(object.landing)
  object.resting = false
  object.landing = clock.after(wait, function() land(object) end)
end

local function motion(from, fast)
  local frames = (fast and FAST_FRAMES or SMOOTH_FRAMES) + world.random.between(0, 10)
  return { from = from, start = world.frame, finish = world.frame + frames }
end

function physics.pass(object, from, to)
  if world.quirks.zones_see_passers then zones.notice(object, geometry.between(from, to, 0.5), true) end
end

function physics.move(object, target, smooth, fast)
  local from = physics.position(object)
  if smooth and geometry.distance(from, target) < 0.001 then return end
  local glide = smooth and motion(from, fast) or nil
  object.position, object.glide = target, glide
  physics.disturb(object)
  if not world.zones[1] then return end
  clock.after(smooth and FAST_FRAMES / 2 or 2, function()
    if object.position ~= target then return end
    if smooth then physics.pass(object, from, target) else zones.notice(object, target, true) end
  end)
end

function physics.rotate(object, target, smooth, fast)
  local from = physics.rotation(object)
  target = geometry.normal(target)
  if smooth and geometry.distance(geometry.turn_between(from, target, 1), from) < 0.001 then return end
  object.rotation, object.swing, object.result = target, smooth and motion(from, fast) or nil, nil
  physics.disturb(object)
end

function physics.flipped(angles) return geometry.normal(point(angles.x, angles.y, angles.z + 180)) end

function physics.side(object, value)
  for _, side in ipairs(object.data.RotationValues or {}) do
    if tostring(side.Value) == tostring(value) then return side end
  end
  return nil
end

function physics.value(object)
  local side = geometry.side_up(object.data.RotationValues or {}, physics.rotation(object))
  return side and side.Value
end

-- Until it lands, a die shows some other throw.
function physics.roll(object)
  local sides = object.data.RotationValues
  if object.data.Locked or object.held_by or world.frame < (object.frozen_until or 0) then return end
  if not (sides and sides[1]) then return physics.disturb(object) end
  -- A face's name is no secret, though a card may have it too.
  for _, side in ipairs(sides) do world.shown[tostring(side.Value)] = true end
  local rigged = world.rigged[1] ~= nil and physics.side(object, table.remove(world.rigged, 1))
  local was_resting = physics.is_resting(object)
  object.result, object.swing = nil, nil
  physics.disturb(object, world.random.between(45, 100))
  object.result = geometry.normal((rigged or world.dice_random.pick(sides)).Rotation)
  if was_resting and world.quirks.dice_rest_after_roll then
    object.seems_at_rest_until = world.frame + world.random.between(2, 3)
  end
  clock.after(4, function()
    if object.result then object.rotation = geometry.normal(world.random.pick(sides).Rotation) end
  end)
end

local function snap_points()
  local found = tables.list(world.global.data.SnapPoints or {})
  for _, owner in ipairs(world.objects) do
    for _, snap in ipairs(owner.data.AttachedSnapPoints or {}) do
      found[#found + 1] = {
        Position = geometry.to_world(snap.Position, owner.position, owner.rotation, owner.scale),
        Rotation = snap.Rotation and geometry.add(snap.Rotation, owner.rotation),
        Tags = snap.Tags,
      }
    end
  end
  return found
end

-- For what a player drops.
function physics.snap(object)
  if object.data.Snap == false then return end
  local at, best, reach = object.position, nil, SNAP_REACH ^ 2
  for _, snap in ipairs(snap_points()) do
    local distance = (snap.Position.x - at.x) ^ 2 + (snap.Position.z - at.z) ^ 2
    if distance < reach and objects.suits(object, snap.Tags) then best, reach = snap, distance end
  end
  if not best then return end
  object.position = point(best.Position.x, at.y, best.Position.z)
  if best.Rotation and world.quirks.snaps_turn_cards then
    object.rotation, object.swing = point(object.rotation.x, best.Rotation.y % 360, object.rotation.z), nil
  end
end

return physics
