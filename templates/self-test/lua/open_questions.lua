-- What the scripts cope with either way. Each is named as in the simulation of the game, whose
-- doubt an answer settles.
local bench = require("bench")
local lists = require("lists")
local runner = require("runner")

local checks = {}

local function question(name, run) checks[#checks + 1] = { name = name, run = run, open = true } end

question("new_decks_are_blank", function()
  local deck = bench.spawn(bench.card_data(), 1).putObject(bench.spawn(bench.card_data(), 2))
  return bench.settle(deck).getName() == ""
end)

question("indexes_shift_at_once", function()
  local deck = bench.deck(4, 1, true)
  deck.takeObject({ index = 0, position = bench.at(2), smooth = false })
  return deck.getObjects()[1].index == 0
end)

question("bags_give_last_first", function()
  local data = bench.original("Hexagonal tile").getData()
  data.ContainedObjects = { bench.card_data({ Nickname = "First" }), bench.card_data({ Nickname = "Last" }) }
  return bench.take(bench.spawn(data, 1), 2).getName() == "Last"
end)

question("data_keys_are_numbers", function() return type((next(bench.card_data().CustomDeck))) == "number" end)

question("no_buttons_give_nil", function() return bench.copy("Cube", 1).getButtons() == nil end)

question("dice_rest_after_roll", function()
  local die = bench.copy("d20", 2)
  bench.clear_later(die)
  die.roll()
  return die.resting
end)

question("getters_lag", function()
  local cube = bench.copy("Cube", 1)
  cube.setPositionSmooth(bench.at(3))
  runner.frames(1)
  return math.abs(cube.getPosition().x - bench.at(3).x) > 0.5
end)

question("hands_lag", function()
  local card = bench.spawn(bench.card_data(), 1)
  bench.clear_later(card)
  card.deal(1, "White")
  return not lists.index(Player.White.getHandObjects(), card)
end)

return checks
