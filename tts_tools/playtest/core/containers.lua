-- Decks, bags and stacks of tiles. `contents[1]` is the top of a face-down deck, and the bottom of a face-up one.
local clock = require("clock")
local geometry = require("geometry")
local guard = require("guard")
local kinds = require("kinds")
local objects = require("objects")
local physics = require("physics")
local scripts = require("scripts")
local tables = require("tables")
local world = require("world")
local zones = require("zones")

local containers = {}

local point = geometry.point

local function first_is_top(container)
  if container.type == "Deck" then return geometry.is_face_down(container.rotation) end
  return not world.quirks.bags_give_last_first
end

function containers.end_position(container, top)
  return first_is_top(container) == top and 1 or #container.contents
end

function containers.top_first(container)
  local count, forwards = #container.contents, first_is_top(container)
  return tables.map(container.contents, function(item, index)
    return forwards and item or container.contents[count + 1 - index]
  end)
end

-- The `index` that scripts see for each item, when it differs from the item's position less one.
local function numbering(container)
  return container.numbered_in == world.frame and container.numbering or nil
end

function containers.index_at(container, position)
  local numbers = numbering(container)
  return numbers and numbers[position] or position - 1
end

function containers.position_of(container, index)
  local numbers = numbering(container)
  if numbers then return tables.index_of(numbers, index) end
  return container.contents[index + 1] and index + 1
end

local function remove(container, position)
  if not world.quirks.indexes_shift_at_once then
    container.numbering = numbering(container) or tables.map(container.contents, function(_, at) return at - 1 end)
    container.numbered_in = world.frame
    table.remove(container.numbering, position)
  end
  return table.remove(container.contents, position)
end

local function bring_out(container, json, callback)
  local object = objects.spawn(json, { callback = callback, taken = true })
  object.position = container.position
  if kinds.is_stack(container) then object.rotation, object.scale = container.rotation, container.scale end
  if container.type == "Deck" then
    object.rotation, object.scale = container.rotation, container.scale
    local key = string.format("%d", math.floor((json.CardID or 0) / 100))
    local sheet = container.data.CustomDeck and container.data.CustomDeck[key]
    if sheet and not json.CustomDeck then object.data.CustomDeck = { [key] = sheet } end
  end
  physics.disturb(object)
  return object
end

local function take_remainder(container, place, callback)
  guard.in_vain("this deck is gone: taking its last card but one left only deck.remainder")
  local last = container.remainder
  if not last or last.is_taken then return nil end
  last.is_taken = true
  place(last)
  if callback then clock.after(4, function() return last.destroyed or callback(last.proxy) end) end
  return last
end

-- `place(object)` puts the taken object where it goes, before any script hears of it.
function containers.take(container, position, place, callback)
  if container.destroyed then return take_remainder(container, place, callback) end
  local json = container.type == "Infinite" and container.contents[1] or remove(container, position)
  local object = bring_out(container, json, callback)
  place(object)
  local vanishes = container.type == "Deck" or kinds.is_stack(container)
  local last = vanishes and #container.contents == 1 and table.remove(container.contents)
  if last then container.remainder = bring_out(container, last) end
  scripts.emit("onObjectLeaveContainer", container.proxy, object.proxy)
  if last then scripts.emit("onObjectLeaveContainer", container.proxy, container.remainder.proxy) end
  if vanishes and #container.contents == 0 then objects.destroy(container) end
  return object
end

local function may_enter(container, object)
  return scripts.allow("tryObjectEnterContainer", container.proxy, object.proxy)
    and scripts.allow("filterObjectEnterContainer", container.proxy, object.proxy)
    and scripts.permits(container.script, "tryObjectEnter", object.proxy)
    and scripts.permits(container.script, "filterObjectEnter", object.proxy)
    and not (container.destroyed or object.dying)
end

local function swallow(container, object, position)
  local json = objects.to_json(object)
  local items = container.type == "Deck" and object.type == "Deck" and json.ContainedObjects or { json }
  if container.type == "Deck" and object.type == "Deck" then
    local sheets = tables.copy(json.CustomDeck or {})
    for key, sheet in pairs(container.data.CustomDeck or {}) do sheets[key] = sheet end
    container.data.CustomDeck = sheets
  end
  if container.type ~= "Infinite" or not container.contents[1] then
    for offset, item in ipairs(items) do table.insert(container.contents, position + offset - 1, item) end
  end
  container.numbering = nil
  scripts.emit("onObjectEnterContainer", container.proxy, object.proxy)
  objects.destroy(object, true)
end

local function new_deck(model)
  local blank, data = world.quirks.new_decks_are_blank, model.data
  local deck = objects.spawn({
    Name = "Deck", GUID = objects.new_guid(), Nickname = not blank and data.Nickname or "",
    Tags = not blank and data.Tags or nil, Description = "", GMNotes = "", Hands = false,
    SidewaysCard = data.SidewaysCard, CustomDeck = data.CustomDeck,
  }, {})
  deck.position, deck.rotation, deck.scale = model.position, model.rotation, model.scale
  physics.disturb(deck)
  return deck
end

-- Returns the container that the object is then in, or nil if a script forbade it.
function containers.put(target, object, on_top, index)
  if target.type == "Card" and object.type == "Deck" then
    object.position, object.glide = target.position, nil
    physics.disturb(object)
    return containers.put(object, target, not on_top)
  end
  if not may_enter(target, object) then return nil end
  local container = target
  if target.type == "Card" then
    container = new_deck(target)
    swallow(container, target, 1)
    if object.dying then return container end
  end
  local count = #container.contents
  local position = container.type ~= "Bag" and first_is_top(container) == on_top and 1 or count + 1
  swallow(container, object, index and math.max(1, math.min(index + 1, count + 1)) or position)
  return container
end

function containers.can_stack(a, b)
  return kinds.is_pile(a) and kinds.is_pile(b) and math.abs(a.scale.x - b.scale.x) < 0.01
end

local function picture_of(object)
  local data = object.data
  return data.CustomImage and data.CustomImage.ImageURL or data.CustomMesh and data.CustomMesh.DiffuseURL
end

function containers.are_alike(a, b)
  return kinds.stack_name(a) ~= nil and kinds.stack_name(a) == kinds.stack_name(b) and picture_of(a) == picture_of(b)
end

-- Pieces that may stack, and that look alike, become one object with the lower one's name.
function containers.stack(object, target)
  local json = objects.to_json(target)
  json.Number = (target.contents and #target.contents or 1) + (object.contents and #object.contents or 1)
  json.Name, json.GUID, json.MaterialIndex, json.MeshIndex = kinds.stack_name(target), objects.new_guid(), -1, -1
  objects.destroy(object, true)
  if world.lenient and target.contents then
    for index = #target.contents + 1, json.Number do target.contents[index] = target.contents[1] end
    return target
  end
  objects.destroy(target, true)
  local stack = objects.spawn(json, {})
  physics.disturb(stack)
  return stack
end

function physics.on_landing(object, target)
  if containers.are_alike(object, target) and not target.data.Locked then return containers.stack(object, target) end
  local stacks = containers.can_stack(object, target) and not target.data.Locked
    and geometry.is_face_down(object.rotation) == geometry.is_face_down(target.rotation)
  if stacks or target.type == "Bag" then containers.put(target, object, true) end
end

function containers.shuffle(container)
  world.dice_random.shuffle(container.contents)
  container.numbering = nil
end

function containers.send_to_hand(object, hand)
  physics.move(object, zones.hand_position(hand), true)
  object.rotation, object.swing = geometry.normal(point(0, hand.rotation.y + 180, 0)), nil
  if not world.quirks.hands_lag then
    zones.notice(object, object.position, false, true)
    clock.after(1, function()
      if object.hand == hand and not object.destroyed then objects.tell_of_zone("Enter", hand, object) end
    end)
  end
end

-- Deals one, and returns what is left to deal from.
function containers.deal(source, hand, from_bottom)
  if not source.contents then
    containers.send_to_hand(source, hand)
    return nil
  end
  if not source.contents[1] then return nil end
  containers.take(source, containers.end_position(source, not from_bottom), function(object)
    containers.send_to_hand(object, hand)
  end)
  return source.destroyed and source.remainder or source
end

-- Moves the top `count` cards to a new deck beside the old one.
function containers.cut(deck, count, steps_aside)
  local upper = new_deck(deck)
  local first = first_is_top(deck) and 1 or #deck.contents - count + 1
  for index = 1, count do upper.contents[index] = table.remove(deck.contents, first) end
  deck.numbering = nil
  upper.position = geometry.add(deck.position, point(2.5 * steps_aside * deck.scale.x, 0, 0))
  return upper
end

return containers
