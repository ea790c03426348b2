-- Rolls real dice, waits until they settle, and announces each roll once.
-- A set is { name, sides, count, target, notes }; its dice are those with these GMNotes.
-- Picture dice also have `faces`, each { name, shown, id }, and their values are the faces' names.
local chat = require("chat")
local events = require("events")
local lists = require("lists")
local tasks = require("tasks")
local tr = require("tts-tools/tr")

local dice = {}

local TAKE_OFF_FRAMES, PATIENCE, TRIES = 12, 6, 3
local TURNING = {
  "RotateIncrementalLeft", "RotateIncrementalRight", "RotateOver",
  "FlipIncrementalLeft", "FlipIncrementalRight", "FlipOver",
}

-- By GUID: dice whose roll will be announced, and which of them a player has picked up or turned.
local rolling, grabbed = {}, {}

local function distance(object, point)
  local position = object.getPosition()
  return (position.x - point.x) ^ 2 + (position.z - point.z) ^ 2
end

-- With more than enough dice on the table, those nearest to `set.near` are taken.
function dice.objects(set)
  local all = lists.filter(getObjects(), function(object)
    return object.type == "Dice" and object.getGMNotes() == set.notes and not object.spawning
  end)
  while #all > set.count do
    local farthest = lists.best(all, function(die) return distance(die, set.near or { x = 0, z = 0 }) end)
    table.remove(all, lists.index(all, farthest[1]))
  end
  return all
end

local function wait_for_rest(objects)
  tasks.wait_frames(TAKE_OFF_FRAMES)
  tasks.wait_until(function()
    return not lists.find(objects, function(die)
      return not die.isDestroyed() and (die.held_by_color or not die.resting)
    end)
  end, PATIENCE)
end

local function fair_value(set, die)
  if die.isDestroyed() or die.held_by_color or not die.resting or grabbed[die.getGUID()] then
    return nil
  end
  return set.faces and tostring(die.getRotationValue()) or tonumber(die.getRotationValue())
end

-- The values of the dice that came to rest untouched. The others are rolled again.
local function throw(set, objects)
  local values, guids = {}, lists.map(objects, function(die) return die.getGUID() end)
  for _, guid in ipairs(guids) do rolling[guid] = true end
  for _ = 1, TRIES do
    if #objects == 0 then break end
    for _, die in ipairs(objects) do
      grabbed[die.getGUID()] = die.held_by_color
      if not die.held_by_color then die.roll() end
    end
    wait_for_rest(objects)
    objects = lists.filter(objects, function(die)
      local value = fair_value(set, die)
      values[#values + 1] = value
      return not value and not die.isDestroyed()
    end)
  end
  for _, guid in ipairs(guids) do rolling[guid], grabbed[guid] = nil, nil end
  return values
end

local function faces_of(set, values)
  return lists.map(set.faces and values or {}, function(value)
    return lists.find(set.faces, function(face) return face.shown == value end)
  end)
end

local function announce(who, set, values, remark)
  local total = lists.sum(faces_of(set, values), function(face) return face.number or 0 end)
  local result = table.concat(values, ", ")
  if not set.faces then
    total = lists.sum(values)
    result = table.concat(values, " + ") .. (#values > 1 and " = " .. total or "")
  end
  if set.target and #values == set.count then
    local roll = { result = result, target = set.target }
    result = total >= set.target and tr("{result}, a success (needs {target})", roll)
      or tr("{result}, a failure (needs {target})", roll)
  end
  chat.say(tr("{seat} rolls {dice}: {result}.", { seat = who, dice = tr(set.name), result = result }) .. (remark or ""))
  return total
end

-- In a task. Returns the sum, the list of values, and for picture dice that of their faces.
function dice.roll(set, who)
  -- A locked die would give the same number for ever, and a tie would never be broken.
  local values, remark = throw(set, lists.filter(dice.objects(set), function(die) return not die.locked end)), nil
  while #values < set.count do
    local side = math.random(set.sides)
    values[#values + 1] = set.faces and set.faces[side].shown or side
    remark = set.notes and " " .. tr("A die was missing, locked or held, so the script drew its number.")
  end
  local faces = faces_of(set, values)
  local results = set.faces and lists.map(faces, function(face) return face.name end) or values
  return announce(who, set, values, remark), results, faces
end

-- In a task. Each player rolls `set_of(player)`, and those who tie for the highest roll again.
function dice.roll_off(players, set_of)
  while #players > 1 do
    players = lists.best(players, function(player) return (dice.roll(set_of(player), player)) end)
    if #players > 1 then chat.say(tr("A tie: {seats} roll again.", { seats = chat.all(players) })) end
  end
  return players[1]
end

-- Returns "heads" or "tails".
function dice.toss(who)
  local side = math.random(2) == 1 and "heads" or "tails"
  chat.say(side == "heads" and tr("{seat} tosses a coin: heads.", { seat = who })
    or tr("{seat} tosses a coin: tails.", { seat = who }))
  return side
end

-- Of two players, the first wins on heads. Of any other number, one is drawn by lot.
function dice.coin_off(players)
  if #players ~= 2 then return players[math.random(#players)] end
  return dice.toss(players[1]) == "heads" and players[1] or players[2]
end

-- Turns the set's first die to show a value, if it has such a side.
function dice.show(set, value)
  local die = dice.objects(set)[1]
  local has_side = value >= 1 and value <= set.sides and value == math.floor(value)
  if die and has_side and not die.held_by_color and tonumber(die.getRotationValue()) ~= value then
    die.setRotationValue(die.getRotationValues()[value].value)
  end
  return has_side
end

local function read_throw(who, set, objects, guids)
  wait_for_rest(objects)
  local values = lists.map(objects, function(die) return fair_value(set, die) end)
  for _, guid in ipairs(guids) do rolling[guid], grabbed[guid] = nil, nil end
  if #values == #objects then announce(who, set, values) end
end

-- Announces dice that players roll themselves. `set_of(die)` gives its set, or nil to ignore it.
function dice.watch(set_of)
  local throws = {}
  events.on("onObjectRandomize", function(die, who)
    local set = die.type == "Dice" and who and not rolling[die.getGUID()] and set_of(die)
    if not set then return end
    local key, guid = who .. set.notes, die.getGUID()
    rolling[guid] = true
    if not throws[key] then
      throws[key] = { objects = {}, guids = {} }
      Wait.frames(function()
        local together = throws[key]
        throws[key] = nil
        tasks.run(function() read_throw(who, set, together.objects, together.guids) end)
      end, TAKE_OFF_FRAMES)
    end
    table.insert(throws[key].objects, die)
    table.insert(throws[key].guids, guid)
  end)
end

-- Calls `handler(die, color)` when Q, E or F is about to change a die's side. No rotate event tells of it.
function dice.on_turn(handler)
  events.on("onPlayerAction", function(player, action, targets)
    local is_turn = lists.find(TURNING, function(name) return Player.Action[name] == action end)
    for _, object in ipairs(is_turn and targets or {}) do
      if object.type == "Dice" then handler(object, player.color) end
    end
    return true
  end)
end

local function spoil_roll(object)
  if rolling[object.getGUID()] then grabbed[object.getGUID()] = true end
end

events.on("onObjectPickUp", function(_, object) spoil_roll(object) end)
dice.on_turn(spoil_roll)

return dice
