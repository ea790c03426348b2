-- Whether things are as large as the tool takes them to be. A wrong shape may also mean that a
-- picture did not load. Sizes are those of game.toml, in millimetres.
local bench = require("bench")
local lists = require("lists")
local runner = require("runner")

local UNITS_PER_MM = 3.1 / 88.9
local LEEWAY = 0.08

local checks = { {
  name = "Every object loads", patience = 70,
  run = function()
    local function late()
      return lists.find(getObjects(), function(object) return object.spawning or object.loading_custom end)
    end
    runner.wait_until(function() return not late() end, 60)
    runner.seconds(1)
    return not late(), late() and late().getName()
  end,
}, {
  name = "Nothing falls through the table",
  run = function()
    local fallen = lists.find(getObjects(), function(object)
      return not object.locked and object.getPosition().y < 0.7
    end)
    return not fallen, fallen and fallen.getName()
  end,
} }

-- `wanted` has some of x (across), y (up) and z (deep). With `at_most`, smaller is fine.
local function size(name, wanted, find, at_most)
  checks[#checks + 1] = { name = "Size: " .. name, run = function()
    local bounds, holds, seen = (find or bench.original)(name).getBounds().size, true, {}
    for _, axis in ipairs({ "x", "y", "z" }) do
      if wanted[axis] then
        local measured = bounds[axis] / UNITS_PER_MM
        local share = measured / wanted[axis]
        holds = holds and share < 1 + LEEWAY and (at_most or share > 1 - LEEWAY)
        seen[#seen + 1] = string.format("%s %.1f mm for %.1f", axis, measured, wanted[axis])
      end
    end
    return holds, table.concat(seen, ", ")
  end }
end

local function named(name) return function() return bench.original(name) end end

size("A poker deck", { x = 63.5, z = 88.9 }, named("Letters"))
size("Wide card", { x = 88.9, z = 63.5 }, named("[Coins] (b)"))
size("Round card", { x = 70, z = 70 })
size("Hexagonal card", { x = 80, z = 69.3 })
size("Square tile", { x = 110, z = 110 }, named("1. Mats"))
size("Long tile", { x = 80, z = 40 })
size("Hexagonal tile", { x = 50.8, z = 44 }, function(name)
  local data = bench.original(name).getData().ContainedObjects[1]
  local tile = bench.spawn(data, 1)
  runner.wait_until(function() return not tile.loading_custom end)
  return tile
end)
size("Token", { x = 40, z = 40 })
size("Board", { x = 180, z = 120 })
size("Picture die", { x = 25, y = 25, z = 25 })
size("Standee", { y = 63.5 })
size("Pawn", { x = 20, z = 20 })
size("Cube", { x = 20, y = 20, z = 20 })
size("A PDF at scale 1", { x = 2.7 / UNITS_PER_MM, z = 3.8 / UNITS_PER_MM }, function()
  local data = lists.find(getObjects(), function(object) return object.name == "Custom_PDF" end).getData()
  data.Transform.scaleX, data.Transform.scaleZ = 1, 1
  local page = bench.spawn(data, 2)
  runner.wait_until(function() return not page.loading_custom end)
  return page
end)
size("Bag", { x = 2.8 / UNITS_PER_MM, z = 2.8 / UNITS_PER_MM }, named("Hexagonal tile"), true)
size("Endless bag", { x = 2.8 / UNITS_PER_MM, z = 2.8 / UNITS_PER_MM }, named("Spare pieces"), true)

return checks
