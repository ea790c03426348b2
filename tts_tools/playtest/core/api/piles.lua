-- An object's functions for decks, bags and zones.
local containers = require("containers")
local geometry = require("geometry")
local guard = require("guard")
local objects = require("objects")
local people = require("people")
local physics = require("physics")
local proxies = require("proxies")
local scripts = require("scripts")
local spawning = require("api.spawning")
local tables = require("tables")
local world = require("world")
local zones = require("zones")

local methods = {}

local point, in_vain = geometry.point, guard.in_vain
local TAKING = tables.words("position rotation flip guid index top smooth " .. spawning.CALLBACK_KEYS)

local function is_container(object, what, fail)
  if not object.contents then
    fail(what .. " needs a deck or a bag, and this is a " .. object.type .. ". A pile may be one Card")
  end
  return object.contents ~= nil
end

local function living(value, what)
  local object = proxies.record(value)
  if not (object and object.position) then guard.fail(what .. " must be an object") end
  if object.destroyed and not (world.lenient and object.destroyed == world.frame) then
    guard.fail(what .. " no longer exists")
  end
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
  if not is_container(object, "getObjects", guard.complain) then return nil end
  return tables.map(object.contents, function(item, position)
    return objects.summary(item, containers.index_at(object, position))
  end)
end

function methods.getZones(object)
  return objects.proxies(tables.filter(world.zones, function(zone) return object.zones and object.zones[zone] end))
end

local function chosen(source, how)
  if how.guid and how.index then guard.unwise("takeObject takes a guid or an index, never both") end
  if world.lenient and source.type == "Infinite" then return 1 end
  if how.index and not how.guid then
    local index = math.floor(guard.expect(how.index, "number", "the index"))
    return containers.position_of(source, index) or guard.fail("the container has no index " .. how.index)
  end
  if not how.guid then return containers.end_position(source, how.top ~= false) end
  for position, item in ipairs(source.contents) do
    if item.GUID == how.guid then return position end
  end
  guard.fail("the container holds no GUID " .. tostring(how.guid))
end

function methods.takeObject(object, how)
  how = guard.parameters(how or {}, TAKING, "takeObject")
  if not is_container(object, "takeObject", in_vain) then return nil end
  if not object.contents[1] and not object.destroyed then return nil end
  local position = how.position and geometry.read(how.position, "the position")
    or geometry.add(object.position, point(2, 0, 0))
  local rotation = how.rotation and geometry.read(how.rotation, "the rotation")
  local result = containers.take(object, not object.destroyed and chosen(object, how), function(taken)
    rotation = rotation or (how.flip and object.type == "Deck" and physics.flipped(taken.rotation))
    physics.move(taken, position, how.smooth ~= false)
    if rotation then physics.rotate(taken, rotation, how.smooth ~= false) end
  end, spawning.callback_of(how))
  return result and result.proxy
end

local function is_locked_card(object) return object.type == "Card" and object.data.Locked end

function methods.putObject(target, value, index)
  local object = living(value, "what putObject puts")
  living(target.proxy, "the target of putObject")
  local is_bag = target.type == "Bag" or target.type == "Infinite"
  if object.destroyed or target.destroyed then return in_vain("putObject was given what has just joined a pile") end
  if object ~= target and containers.are_alike(object, target) then return containers.stack(object, target).proxy end
  if object == target or not (is_bag or containers.can_stack(target, object)) then
    return in_vain("putObject cannot put this " .. object.type .. " into this " .. target.type)
  end
  if not is_bag and (is_locked_card(target) or is_locked_card(object)) then return nil end
  local is_above = physics.position(object).y > (target.position.y + physics.top(target)) / 2 + 0.02
  return (containers.put(target, object, is_above, index) or target).proxy
end

function methods.deal(object, count, to, index, from_bottom)
  living(object.proxy, "the deck to deal from")
  local source = object.destroyed and object.remainder or object
  local colors = to == "All" and people.seats()
    or to and to ~= "" and to ~= "Seated" and { people.check_color(to) } or people.seated()
  for _ = 1, guard.expect(count, "number", "the number to deal") do
    for _, color in ipairs(colors) do
      local hand = zones.hands(color)[index or 1]
      if not hand and world.quirks.missing_hands_raise then guard.fail(color .. " has no hand zone") end
      if hand then source = containers.deal(source, hand, from_bottom) end
      if not source then return true end
    end
  end
  return true
end

function methods.dealToColorWithOffset(object, offset, flip, to)
  local hand = zones.hands(people.check_color(to))[1]
  if not hand then return in_vain(to .. " has no hand zone") end
  local position = geometry.to_world(geometry.read(offset, "the offset"), hand.position, hand.rotation, point(1, 1, 1))
  position = point(position.x, world.surface + 1, position.z)
  return methods.takeObject(object, { position = position, flip = flip })
end

function methods.randomize(object, color)
  if object.contents then containers.shuffle(object) else physics.roll(object) end
  if not color then return true end
  scripts.emit("onObjectRandomize", object.proxy, color)
  scripts.tell(object.script, "onRandomize", color)
  return true
end

function methods.shuffle(object) return methods.randomize(object) end
methods.roll = methods.shuffle

function methods.reset(object)
  if object.type == "Deck" then guard.unmodelled("Object.reset on a deck", true) end
  if object.type == "Bag" or object.type == "Infinite" then object.contents, object.numbering = {}, nil end
  return true
end

function methods.spread(deck, distance)
  if not is_container(deck, "spread", in_vain) then return nil end
  local cards = {}
  for index = 1, #deck.contents do
    local position = geometry.add(deck.position, point((distance or 0.6) * index, 0, 0))
    cards[index] = deck.destroyed and deck.remainder.proxy or methods.takeObject(deck, { position = position })
  end
  return cards
end

function methods.cut(deck, count)
  if not is_container(deck, "cut", in_vain) then return nil end
  local total = #deck.contents
  count = count or math.floor(total / 2)
  if count < 2 or count > total - 2 then return in_vain("cut must leave two cards or more in each deck") end
  return { deck.proxy, containers.cut(deck, count, 1).proxy }
end

function methods.split(deck, count)
  if not is_container(deck, "split", in_vain) then return nil end
  local total, piles = #deck.contents, { deck.proxy }
  count = count or 2
  if count < 2 or count > total / 2 then return in_vain("split must leave two cards or more in each deck") end
  for left = count, 2, -1 do
    table.insert(piles, 2, containers.cut(deck, math.floor(#deck.contents / left), left - 1).proxy)
  end
  return piles
end

local function group(values)
  local piles = {}
  for _, value in ipairs(guard.expect(values, "table", "the objects to group")) do
    local object = living(value, "an object to group")
    local joined = object.destroyed ~= nil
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
