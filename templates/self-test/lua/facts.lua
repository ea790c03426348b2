-- What the tool's saves and scripts need to be true.
local bench = require("bench")
local codec = require("codec")
local errors = require("errors")
local lists = require("lists")
local places = require("places")
local runner = require("runner")

local checks = {}

local function fact(name, run) checks[#checks + 1] = { name = name, run = run } end

local function equal(seen, wanted)
  if seen == wanted then return true, nil end
  return false, tostring(seen) .. ", not " .. tostring(wanted)
end

local ACCENTED = "Élan “č”"

-- Text and scripts

fact("Letters outside ASCII are the same in a save and in a script", function()
  local names = bench.names(bench.deck(6, 1, true))
  return names:find(ACCENTED, 1, true) ~= nil, names
end)

fact("What scripts remember keeps such letters", function()
  return equal(codec.decode(codec.encode({ name = ACCENTED })).name, ACCENTED)
end)

fact("An error can be traced to its file and line", function()
  local _, failure = pcall(function() error("on purpose") end)
  local placed = errors.locate(failure)
  return placed:find("facts.lua, line", 1, true) ~= nil, placed
end)

fact("A mistake in a game's own Lua can be traced to the caller", function()
  local _, failure = pcall(function() return (places.get(nil, "nowhere")) end)
  return tostring(failure):find("facts.lua, line", 1, true) ~= nil, failure
end)

fact("A script can change the panel", function()
  local before = UI.getAttribute("status", "color")
  UI.setAttribute("status", "color", "#123456")
  runner.frames(2)
  local after = UI.getAttribute("status", "color")
  UI.setAttribute("status", "color", before or "#FFFFFF")
  return equal(after, "#123456")
end)

fact("Hand zones make the seats, in the automatic order", function()
  local colors = Player.getAvailableColors()
  return #colors == 2 and lists.index(colors, "Green") and Turns.type == 1, table.concat(colors, ", ")
end)

-- Turning

fact("A growing rotation is clockwise from above", function()
  local card = bench.spawn(bench.card_data(), 1)
  card.setRotation({ 0, 90, 0 })
  return bench.settle(card).getTransformForward().x > 0.9
end)

fact("A card is face down at 180 degrees", function()
  return bench.spawn(bench.card_data(), 1, true).is_face_down and not bench.spawn(bench.card_data(), 2).is_face_down
end)

fact("A board's snap point lies where the tool means it to", function()
  local board, slot = bench.original("Board"), places.get(nil, "spot").slots[1]
  local point = board.positionToWorld(board.getSnapPoints()[1].position)
  local across, deep = point.x - slot.x, point.z - slot.z
  return math.abs(across) + math.abs(deep) < 0.1, string.format("off by %.2f, %.2f", across, deep)
end)

-- Decks

fact("A deck lists its cards in the save's order, with their notes", function()
  local deck, cards = bench.deck(3, 1, true)
  return equal(deck.getObjects()[3].gm_notes, cards[3].GMNotes)
end)

fact("The first card is the top of a face-down deck", function()
  local deck, cards = bench.deck(4, 1, true)
  return equal(bench.take(deck, 2).getName(), cards[1].Nickname)
end)

fact("The last card is the top of a face-up deck", function()
  local deck, cards = bench.deck(4, 1, false)
  return equal(bench.take(deck, 2).getName(), cards[4].Nickname)
end)

fact("Taking the last card but one leaves the other as the remainder", function()
  local deck, cards = bench.deck(2, 1, true)
  deck.takeObject({ position = bench.at(2), smooth = false })
  local left = deck.remainder
  return equal(left and bench.settle(left).getName(), cards[2].Nickname)
end)

for _, face_down in ipairs({ true, false }) do
  fact("A card put on a face-" .. (face_down and "down" or "up") .. " deck from above is its top", function()
    local deck, card = bench.deck(3, 1, face_down), bench.spawn(bench.card_data(), 2, face_down)
    card.setPosition(bench.at(1, 0.6))
    deck.putObject(card)
    runner.frames(1)
    runner.wait_until(function() return deck.getQuantity() == 4 end)
    return equal(bench.take(deck, 3).getName(), "Face up")
  end)
end

fact("Two cards put together make a deck", function()
  local lower, upper = bench.spawn(bench.card_data(), 1), bench.spawn(bench.card_data(), 2)
  upper.setPosition(bench.at(1, 0.6))
  lower.putObject(upper)
  runner.seconds(1)
  return equal(table.concat(lists.map(bench.objects(), function(each) return each.type end), ", "), "Deck")
end)

fact("Cards of two sizes do not stack", function()
  bench.spawn(bench.card_data(), 1)
  local round = bench.original("Round card").getData()
  spawnObjectData({ data = round, position = bench.at(1, 0.5), rotation = { 0, 180, 0 } })
  runner.seconds(2)
  return equal(#bench.objects(), 2)
end)

fact("A script can stop two cards from stacking", function()
  local refusing = "function tryObjectEnter() return false end"
  local lower = bench.spawn(bench.card_data({ LuaScript = refusing }), 1)
  local upper = bench.spawn(bench.card_data({ LuaScript = refusing }), 2)
  upper.setPosition(bench.at(1, 0.5))
  runner.seconds(2)
  return not (lower.isDestroyed() or upper.isDestroyed())
end)

fact("A script can shuffle", function()
  local deck = bench.deck(6, 1, true)
  local before = bench.names(deck)
  for _ = 1, 3 do
    deck.shuffle()
    runner.seconds(0.5)
    if bench.names(deck) ~= before then return true end
  end
  return false
end)

fact("A card keeps what its script has stored, through a deck", function()
  local script = "function onLoad(saved) self.setDescription(saved) end"
  local deck, card = bench.deck(3, 1, true), bench.spawn(bench.card_data({ LuaScript = script }), 2, true)
  card.script_state = "two hits"
  deck.putObject(card)
  runner.wait_until(function() return deck.getQuantity() == 4 end)
  local entry = lists.find(deck.getObjects(), function(each) return each.name == "Face up" end)
  local again = deck.takeObject({ index = entry.index, position = bench.at(3), smooth = false })
  return equal(bench.settle(again).getDescription(), "two hits")
end)

fact("A card that is spawned again keeps its GUID", function()
  local card = bench.spawn(bench.card_data(), 1)
  local data, guid = card.getData(), card.getGUID()
  card.destruct()
  runner.frames(2)
  return equal(bench.spawn(data, 1).getGUID(), guid)
end)

fact("A script can deal a card, and take it out of the hand by its position", function()
  local card = bench.spawn(bench.card_data(), 1)
  local function is_held() return lists.index(Player.White.getHandObjects(), card) ~= nil end
  bench.clear_later(card)
  card.deal(1, "White")
  if not runner.wait_until(is_held) then return false, "it did not reach the hand" end
  runner.seconds(1.5)
  card.setPosition(bench.at(2))
  runner.seconds(2)
  return not is_held() and #bench.objects() == 1
end)

fact("A script can add a button and remove it", function()
  local cube = bench.copy("Cube", 1)
  cube.createButton({ label = "x", click_function = "onSave", function_owner = self })
  local made = #cube.getButtons()
  cube.removeButton(cube.getButtons()[1].index)
  runner.frames(2)
  return made == 1 and #(cube.getButtons() or {}) == 0
end)

-- Pieces

fact("A locked bag gives what it holds", function()
  local bag = bench.copy("Hexagonal tile", 1)
  local before = bag.getQuantity()
  return bench.take(bag, 2).type == "Tile" and bag.locked and bag.getQuantity() == before - 1
end)

fact("An endless bag gives copies, whose contents keep their positions", function()
  local spares, cube = bench.copy("Spare pieces", 1), bench.original("Cube").getPosition()
  bench.take(spares, 2)
  local inside = bench.take(spares, 3).getData().ContainedObjects
  local kept = lists.find(inside, function(data) return data.Nickname == "Cube" end).Transform
  return math.abs(kept.posX - cube.x) + math.abs(kept.posZ - cube.z) < 0.5
end)

fact("A stack of tokens can be drawn down, and none is lost", function()
  local stack = bench.copy("Token", 1)
  if stack.name ~= "Custom_Tile_Stack" or stack.getQuantity() ~= 3 then return false, stack.name end
  local notes = stack.getGMNotes()
  bench.take(stack, 2)
  bench.take(stack, 3)
  runner.seconds(1)
  return equal(#lists.filter(bench.objects(), function(each) return each.getGMNotes() == notes end), 3)
end)

fact("A rolled picture die comes to rest, and its value is a face's name", function()
  local die = bench.copy("Picture die", 2)
  bench.clear_later(die)
  die.roll()
  runner.frames(12)
  local rests = runner.wait_until(function() return die.resting end, 8)
  local value = tostring(die.getRotationValue())
  return rests and lists.index({ "Fish", "Sun", "Moon", "Star", "Leaf", "Key" }, value), value
end)

fact("A script can set a die, and it stays on that side", function()
  local die = bench.copy("d20", 2)
  bench.clear_later(die)
  for _, value in ipairs({ 1, 12, 20 }) do
    die.setRotationValue(value)
    runner.seconds(1.5)
    if tonumber(die.getRotationValue()) ~= value then return equal(die.getRotationValue(), value) end
  end
  return true
end)

return checks
