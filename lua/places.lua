-- The seats and the labelled places of the table, and what lies in them.
-- A place is { id, name, seat, role, section, face_down, x, z, w, d, rot, slots, starts_with }.
local config = require("config")
local errors = require("errors")
local lists = require("lists")

local places = {}

-- Colours, clockwise: the next one sits to the left.
places.seats = {}
places.all = {}

local by_owner = { shared = {} }

local function register(seat, ids, given)
  for _, id in ipairs(ids) do
    local place = given[id]
    place.seat = seat
    by_owner[seat or "shared"][id] = place
    places.all[#places.all + 1] = place
  end
end

for _, seat in ipairs(config.table.seats) do
  places.seats[#places.seats + 1] = seat.color
  by_owner[seat.color] = {}
  register(seat.color, config.table.place_order.seat, seat.places)
end
register(nil, config.table.place_order.shared, config.table.shared)

-- The seat's own place of that name, or else the shared one.
function places.get(seat, id)
  local place = seat and by_owner[seat][id] or by_owner.shared[id]
  if not place then errors.blame_caller("there is no place called " .. tostring(id)) end
  return place
end

function places.is_shared(id) return by_owner.shared[id] ~= nil end

local function find_role(seat, role)
  local suitable = lists.filter(places.all, function(place)
    return place.role == role and (place.seat == seat or not place.seat)
  end)
  local main = lists.find(suitable, function(place) return place.section == "main" end) or suitable[1]
  return main and main.id
end

local by_role = {}
for owner in pairs(by_owner) do
  by_role[owner] = { deck = find_role(owner, "deck"), discard = find_role(owner, "discard") }
end

-- The name of the place that a seat draws from ("deck") or discards to ("discard"), if any.
function places.with_role(seat, role) return by_role[seat or "shared"][role] end

local function nearest_slot(place, point)
  local best, shortest = 1, math.huge
  for index, slot in ipairs(place.slots) do
    local distance = (slot.x - point.x) ^ 2 + (slot.z - point.z) ^ 2
    if distance < shortest then best, shortest = index, distance end
  end
  return best
end

local function holds(place, point)
  local across, along = place.w, place.d
  if place.rot % 180 ~= 0 then across, along = along, across end
  if math.abs(point.x - place.x) > across / 2 or math.abs(point.z - place.z) > along / 2 then return false end
  -- Places on a board may lie among each other, so each is only the cells around its slots.
  local slot = place.cell and place.slots[nearest_slot(place, point)]
  return not slot or math.abs(point.x - slot.x) <= place.cell.w / 2 and math.abs(point.z - slot.z) <= place.cell.d / 2
end

-- The slot of this place that is under a point, if any.
function places.slot_under(place, point) return holds(place, point) and nearest_slot(place, point) or nil end

-- The place and the slot under a point, if any.
function places.at(point)
  for _, place in ipairs(places.all) do
    if holds(place, point) then return place, nearest_slot(place, point) end
  end
  return nil
end

function places.is_cards(object)
  local kind = object.type
  return (kind == "Card" or kind == "Deck") and not object.isDestroyed()
end

-- A dealt card may belong to a hand while it is still above its deck.
local function in_hands()
  local guids = {}
  for _, seat in ipairs(places.seats) do
    for _, object in ipairs(Player[seat].getHandObjects()) do guids[object.getGUID()] = true end
  end
  return guids
end

local function survey()
  local lying, in_hand = {}, in_hands()
  for _, object in ipairs(getObjects()) do
    local is_loose = places.is_cards(object) and not object.spawning and not object.held_by_color
    if is_loose and not in_hand[object.getGUID()] then
      local point = object.getPosition()
      lying[#lying + 1] = { object = object, x = point.x, z = point.z }
    end
  end
  return lying
end

local glance = nil

-- Asking the game is slow. While `look` runs, which must move nothing, it is asked only once.
function places.at_a_glance(look)
  glance = {}
  local ok, failure = pcall(errors.guard(look))
  glance = nil
  if not ok then error(failure, 0) end
end

-- The cards and decks lying in a place, as { object, slot }, from left to right.
function places.contents(place)
  if glance then glance.lying = glance.lying or survey() end
  local found = {}
  for index, each in ipairs(glance and glance.lying or survey()) do
    if holds(place, each) then
      found[#found + 1] = { object = each.object, slot = nearest_slot(place, each), order = index }
    end
  end
  table.sort(found, function(a, b) return a.slot < b.slot or a.slot == b.slot and a.order < b.order end)
  return found
end

-- Where to let go of something so that it falls on a slot.
function places.above(place, slot, height)
  return { x = place.slots[slot].x, y = config.table.y + 0.3 + (height or 0), z = place.slots[slot].z }
end

return places
