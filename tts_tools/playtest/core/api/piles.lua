-- An object's functions for decks, bags and zones.
local containers = require("containers")
local geometry = require("geometry")
local guard = require("guard")
local objects = require("objects")
local people = require("people")
local physics = require("physics")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local world = require("world")
local zones = require("zones")

local methods = {}

local point = geometry.point
local TAKING = tables.words("position rotation flip guid index top smooth callback_function")

local function container(object, what)
  if not object.contents then
    guard.fail(what .. " needs a deck or a bag, and this is a " .. object.type .. ". A pile may be one Card")
  end
  return object
end

local function living(value, what)
  local object = proxies.record(value)
  if not (object and object.position) then guard.fail(what .. " must be an object") end
  if object.destroyed then guard.fail(what .. " no longer exists") end
  return object
end

function methods.getQuantity(object)
  return object.contents and object.type ~= "Infinite" and #object.contents or -1
end

function methods.getObjects(object, ignore_tags)
  if object.occupants and ignore_tags then
    return objects.proxies(tables.filter(world.objects, function(other)
      return zones.holds(object, other, other.position, true)
    end))
  end
  if object.occupants then return objects.proxies(object.occupants) end
  return tables.map(container(object, "getObjects").contents, function(item, position)
    local nickname = item.Nickname or ""
    return {
      index = containers.index_at(object, position), guid = item.GUID or "", nickname = nickname,
      name = nickname ~= "" and nickname or item.Name, description = item.Description or "",
      gm_notes = item.GMNotes or "", memo = item.Memo, tags = tables.list(item.Tags or {}),
      lua_script = item.LuaScript or "", lua_script_state = item.LuaScriptState or "",
    }
  end)
end

function methods.getZones(object)
  return objects.proxies(tables.filter(world.zones, function(zone) return object.zones and object.zones[zone] end))
end

local function chosen(source, how)
  if how.guid and how.index then guard.refuse("takeObject takes a guid or an index, never both") end
  if how.index then
    return containers.position_of(source, how.index) or guard.fail("the container has no index " .. how.index)
  end
  if not how.guid then return containers.end_position(source, how.top ~= false) end
  for position, item in ipairs(source.contents) do
    if item.GUID == how.guid then return position end
  end
  guard.fail("the container holds no GUID " .. tostring(how.guid))
end

function methods.takeObject(object, how)
  how = guard.parameters(how or {}, TAKING, "takeObject")
  if not container(object, "takeObject").contents[1] and not object.destroyed then return nil end
  local position = how.position and geometry.read(how.position, "the position")
    or geometry.add(object.position, point(2, 0, 0))
  local rotation = how.rotation and geometry.read(how.rotation, "the rotation")
  local callback = how.callback_function and scripts.callback(how.callback_function, "callback_function")
  return containers.take(object, not object.destroyed and chosen(object, how), function(taken)
    rotation = rotation or (how.flip and object.type == "Deck" and physics.flipped(taken.rotation))
    physics.move(taken, position, how.smooth ~= false)
    if rotation then physics.rotate(taken, rotation, how.smooth ~= false) end
  end, callback).proxy
end

local function is_locked_card(object) return object.type == "Card" and object.data.Locked end

function methods.putObject(target, value, index)
  local object = living(value, "what putObject puts")
  living(target.proxy, "the target of putObject")
  local is_bag = target.type == "Bag" or target.type == "Infinite"
  if object == target or not (is_bag or containers.can_stack(target, object)) then
    guard.fail("putObject cannot put this " .. object.type .. " into this " .. target.type)
  end
  if not is_bag and (is_locked_card(target) or is_locked_card(object)) then return nil end
  local is_above = physics.position(object).y > (target.position.y + physics.top(target)) / 2 + 0.02
  return (containers.put(target, object, is_above, index) or target).proxy
end

function methods.deal(object, count, to, index, from_bottom)
  living(object.proxy, "the deck to deal from")
  local source = object
  for _ = 1, guard.expect(count, "number", "the number to deal") do
    for _, color in ipairs(to and to ~= "" and { people.check_color(to) } or people.seated()) do
      local hand = zones.hands(color)[index or 1]
      if not hand and world.quirks.missing_hands_raise then guard.fail(color .. " has no hand zone") end
      if hand then source = containers.deal(source, hand, from_bottom) end
      if not source then return true end
    end
  end
  return true
end

function methods.shuffle(object)
  if object.contents then containers.shuffle(object) end
  return object.contents ~= nil
end

function methods.randomize(object, color)
  if not methods.shuffle(object) then physics.roll(object) end
  if not color then return true end
  scripts.emit("onObjectRandomize", object.proxy, color)
  scripts.tell(object.script, "onRandomize", color)
  return true
end

function methods.cut(deck, count)
  local total = #container(deck, "cut").contents
  count = count or math.floor(total / 2)
  if count < 2 or count > total - 2 then guard.fail("cut must leave two cards or more in each deck") end
  return { deck.proxy, containers.cut(deck, count, 1).proxy }
end

function methods.split(deck, count)
  local total, piles = #container(deck, "split").contents, { deck.proxy }
  count = count or 2
  if count < 2 or count > total / 2 then guard.fail("split must leave two cards or more in each deck") end
  for left = count, 2, -1 do
    table.insert(piles, 2, containers.cut(deck, math.floor(#deck.contents / left), left - 1).proxy)
  end
  return piles
end

local function group(values)
  local piles = {}
  for _, value in ipairs(guard.expect(values, "table", "the objects to group")) do
    local object, joined = living(value, "an object to group"), false
    for index, pile in ipairs(piles) do
      if not joined and pile ~= object and containers.can_stack(pile, object) then
        piles[index], joined = containers.put(pile, object, true) or pile, true
      end
    end
    if not joined then piles[#piles + 1] = object end
  end
  return objects.proxies(tables.filter(piles, function(pile) return pile.type == "Deck" end))
end

return { methods = methods, group = group, living = living }
