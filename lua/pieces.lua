-- Counts, draws and moves tokens, tiles, standees, pawns and cubes: loose, stacked or in a bag.
-- Places are given as (seat, name). One that `holds` a component sees only pieces of that.
-- All that change something wait, so need a task.
local chat = require("chat")
local config = require("config")
local events = require("events")
local lists = require("lists")
local places = require("places")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local pieces = {}

local FLAT = { token = true, tile = true }
local MOVABLE = { token = true, tile = true, standee = true, pawn = true, cube = true }
local THICKNESS, ELBOW_ROOM, GOLDEN_ANGLE = 0.1, 0.5, 2.4

local function known(identity, component)
  local row = config.cards[identity]
  return row and MOVABLE[row.type] and (not component or row.component == component) and row or nil
end

local function is_ours(object, kind) return object.getGMNotes() == "tts-tools:" .. kind .. ":" .. config.game end
local function is_supply(object) return is_ours(object, "supply") or is_ours(object, "endless") end
local function is_stack(object) return object.name == "Custom_Tile_Stack" end
local function is_bag(object) return object.type == "Bag" or object.type == "Infinite" end

-- The identities in a piece, a stack or a bag. An endless bag gives the one that it copies.
local function identities(object)
  if object.type == "Bag" then return lists.map(object.getObjects(), function(entry) return entry.gm_notes end) end
  if object.type == "Infinite" then
    return lists.map(object.getData().ContainedObjects or {}, function(data) return data.GMNotes or "" end)
  end
  local all = {}
  for index = 1, is_stack(object) and object.getQuantity() or 1 do all[index] = object.getGMNotes() end
  return all
end

-- The pieces, stacks and bags in a place, as { object, slot }, from the first slot on.
function pieces.at(seat, id)
  local place, found = places.get(seat, id), {}
  for order, object in ipairs(getObjects()) do
    local is_lying = not (object.isDestroyed() or object.spawning or object.held_by_color)
    if is_lying and (known(object.getGMNotes(), place.holds) or is_bag(object) and is_supply(object)) then
      local slot = places.slot_under(place, object.getPosition())
      found[#found + 1] = slot and { object = object, slot = slot, order = order }
    end
  end
  table.sort(found, function(a, b) return a.slot < b.slot or a.slot == b.slot and a.order < b.order end)
  return found
end

-- The identity of each piece in a place, those in bags too: never say them aloud.
function pieces.list(seat, id)
  local all, holds = {}, places.get(seat, id).holds
  for _, each in ipairs(pieces.at(seat, id)) do lists.extend(all, identities(each.object)) end
  return lists.filter(all, function(identity) return known(identity, holds) end)
end

function pieces.count(seat, id) return #pieces.list(seat, id) end

function pieces.shuffle(seat, id)
  for _, each in ipairs(pieces.at(seat, id)) do
    if each.object.type == "Bag" then each.object.shuffle() end
  end
  tasks.wait_frames(1)
end

-- An empty slot, or else one with nothing of the same component: a pawn does not take a tile's.
local function free_slot(seat, id, component)
  local used, alike = {}, {}
  for _, each in ipairs(places.contents(places.get(seat, id))) do used[each.slot] = true end
  for _, each in ipairs(pieces.at(seat, id)) do
    used[each.slot] = true
    alike[each.slot] = alike[each.slot] or is_bag(each.object) or known(each.object.getGMNotes(), component)
  end
  for _, taken in ipairs({ used, alike }) do
    for slot = 1, #places.get(seat, id).slots do
      if not taken[slot] then return slot end
    end
  end
  return nil
end

-- The first thing in a place that has a piece to give, and that piece's row.
local function source_in(seat, id, component)
  for _, each in ipairs(pieces.at(seat, id)) do
    local first = lists.find(identities(each.object), function(identity) return known(identity, component) end)
    if first and (is_bag(each.object) or not each.object.locked) then return each.object, known(first) end
  end
  return nil
end

local function has_arrived(object) return object.isDestroyed() or not object.spawning end

local function loosen(source)
  if not (is_bag(source) or is_stack(source)) then return source end
  local at = source.getPosition()
  local object = source.takeObject({ position = { at.x, at.y + 4, at.z }, smooth = false })
  -- A stack of two leaves a new object behind, which takes as long to spawn.
  tasks.wait_until(function()
    return not lists.find(getObjects(), function(each) return known(each.getGMNotes()) and not has_arrived(each) end)
  end)
  return object and not object.isDestroyed() and object or nil
end

-- The bag that a piece goes back into: one that is not endless, or that copies this very piece.
local function bag_for(identity, lying)
  local found = lists.find(lying, function(each)
    return each.object.type == "Bag" or each.object.type == "Infinite" and identities(each.object)[1] == identity
  end)
  return found and found.object
end

local function lay(object, seat, id)
  local place, identity = places.get(seat, id), object.getGMNotes()
  local row, lying = config.cards[identity] or {}, pieces.at(seat, id)
  local bag = bag_for(identity, lying)
  if bag then
    if bag.type == "Bag" then bag.putObject(object) else object.destruct() end
    return tasks.wait_frames(2)
  end
  local twin = lists.find(lying, function(each) return each.object.getGMNotes() == identity end)
  local slot = place.role == "supply" and twin and twin.slot or free_slot(seat, id, row.component)
  slot = slot or twin and twin.slot or #place.slots
  local below = lists.sum(lying, function(each) return each.slot == slot and #identities(each.object) or 0 end)
  local position = places.above(place, slot, THICKNESS * (below + 2))
  if below > 0 and not FLAT[row.type] then
    position.x = position.x + ELBOW_ROOM * math.cos(GOLDEN_ANGLE * below)
    position.z = position.z + ELBOW_ROOM * math.sin(GOLDEN_ANGLE * below)
  end
  local heading = place.rot + (row.turn or 0)
  object.setRotation({ x = 0, y = heading, z = FLAT[row.type] and place.face_down and 180 or 0 })
  object.setPosition(position)
  tasks.wait_frames(2)
  -- It may join a stack, which then spawns anew.
  tasks.wait_until(function() return object.isDestroyed() or object.resting end, 1)
  if object.isDestroyed() then tasks.wait_frames(5) end
end

-- Moves `count` pieces, or all. Returns the identities of those that there were to move.
function pieces.transfer(seat, from, to_seat, to, count)
  local moved, component = {}, places.get(to_seat, to).holds
  for _ = 1, count or pieces.count(seat, from) do
    local source = source_in(seat, from, component)
    local object = source and loosen(source)
    if not object then break end
    moved[#moved + 1] = object.getGMNotes()
    lay(object, to_seat, to)
    events.emit("piece_moved", moved[#moved], to_seat, to)
  end
  return moved
end

-- Puts a piece on each free slot of a place.
function pieces.fill(seat, id, from)
  for _ in ipairs(places.get(seat, id).slots) do
    local _, row = source_in(seat, from, places.get(seat, id).holds)
    if not (row and free_slot(seat, id, row.component)) then return end
    pieces.transfer(seat, from, seat, id, 1)
  end
end

-- Clears every piece away, and lays out a copy of what the bag of spares holds.
function pieces.restart()
  local spares = lists.find(getObjects(), function(object) return is_ours(object, "spares") end)
  local box = spares and (spares.getData().ContainedObjects or {})[1]
  if not box then return chat.warn(tr("The spare pieces are gone, so put the pieces back by hand.")) end
  for _, object in ipairs(getObjects()) do
    if not object.isDestroyed() and (known(object.getGMNotes()) or is_ours(object, "supply")) then object.destruct() end
  end
  tasks.wait_frames(2)
  local made = lists.map(box.ContainedObjects or {}, function(data) return spawnObjectData({ data = data }) end)
  tasks.wait_until(function() return #lists.filter(made, has_arrived) == #made end, 10)
  tasks.wait_frames(2)
end

return pieces
