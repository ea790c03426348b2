-- Where checks work: on copies, so that the exhibits stay as they are.
local lists = require("lists")
local places = require("places")
local runner = require("runner")

local bench = {}

local PLACE = places.get("White", "bench")

-- A point over one of its four slots.
function bench.at(slot, height)
  return { x = PLACE.slots[slot].x, y = 1.3 + (height or 0), z = PLACE.slots[slot].z }
end

local function is_on_bench(object) return places.slot_under(PLACE, object.getPosition()) ~= nil end

-- What lies on it, apart from the table and its mat.
function bench.objects()
  return lists.filter(getObjects(), function(object)
    local is_furniture = object.interactable == false or object.type == "Hand"
    return not object.isDestroyed() and not is_furniture and is_on_bench(object)
  end)
end

local strays = {}

function bench.clear()
  for _, object in ipairs(lists.extend(bench.objects(), strays)) do
    if not object.isDestroyed() then object.destruct() end
  end
  strays = {}
end

-- For a copy that leaves the bench.
function bench.clear_later(object) strays[#strays + 1] = object end

-- The exhibit of this name, if it is there: a bag rather than a piece that came out of it.
function bench.find(name)
  local found = lists.filter(getObjects(), function(object)
    return object.getName() == name and not is_on_bench(object)
  end)
  return lists.find(found, function(object) return object.type == "Bag" end) or found[1]
end

function bench.original(name) return bench.find(name) or error('"' .. name .. '" is not on the table') end

function bench.settle(object)
  runner.frames(5)
  runner.wait_until(function() return object.isDestroyed() or not object.spawning and object.resting end)
  return object
end

function bench.spawn(data, slot, face_down, height)
  local rotation = { 0, 180, face_down and 180 or 0 }
  return bench.settle(spawnObjectData({ data = data, position = bench.at(slot, height), rotation = rotation }))
end

function bench.copy(name, slot) return bench.spawn(bench.original(name).getData(), slot) end

-- The deck's first cards, as the save has them.
function bench.deck(count, slot, face_down)
  local data = bench.original("Letters").getData()
  while #data.ContainedObjects > count do
    table.remove(data.ContainedObjects)
    table.remove(data.DeckIDs)
  end
  return bench.spawn(data, slot, face_down), data.ContainedObjects
end

function bench.card_data(keys)
  local data = bench.original("Face up").getData()
  for key, value in pairs(keys or {}) do data[key] = value end
  return data
end

function bench.take(container, slot)
  return bench.settle(container.takeObject({ position = bench.at(slot), smooth = false }))
end

function bench.names(container)
  return table.concat(lists.map(container.getObjects(), function(entry) return entry.name end), ", ")
end

return bench
