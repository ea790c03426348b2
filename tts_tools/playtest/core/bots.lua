-- One game between bots, with the checks that follow every move.
local guard = require("guard")
local library = require("sandbox.library")
local new_random = require("random")
local new_seat = require("seat")
local originals = require("originals")
local people = require("people")
local session = require("session")
local tables = require("tables")
local views = require("views")
local world = require("world")

local bots = {}

local MAX_MOVES = 5000
local IDLE_ROUNDS = 3
local REFUSAL = "Against the rules: "
local REFEREE = { name = "the playtest" }

local function starts_with(text, start) return string.sub(text, 1, #start) == start end

-- Runs a bot's source, with the standard library and nothing of the game's.
local function run_apart(script, source)
  local chunk, run, problem = library.compile(source)
  script.chunk = chunk
  script.env = setmetatable({ print = script.print }, { __metatable = false, __index = function(env, name)
    if name ~= nil then rawset(env, name, library.get(name)) end
    return rawget(env, name)
  end })
  if not run then return guard.report(script, problem) end
  local _, result = guard.run(script, script.name, run, script.env)
  return result
end

-- The library tells by its events. A game that is scripted without them can only say it in the chat.
local function read_announcements(match)
  local course = world.course
  if course.finished then match.finished, match.winner = true, course.winner end
  match.first = match.first or course.first
  for index = match.read + 1, #world.chat do
    local line = world.chat[index]
    local written = originals.of(line.text)
    local text = not (line.to or line.from) and written or ""
    if starts_with(written, REFUSAL) then match.refusals, match.refused_at = match.refusals + 1, match.moves end
    if starts_with(text, "The game is a draw.") then match.finished = true end
    for _, color in ipairs(match.colors) do
      if starts_with(text, color .. " wins.") then match.finished, match.winner = true, color end
      if starts_with(text, color .. " goes first.") then match.first = match.first or color end
      local opening = color .. ' plays the deck "'
      if starts_with(text, opening) then match.decks[color] = string.sub(text, #opening + 1, -3) end
    end
  end
  match.read = #world.chat
end

-- Cards that have an infinite bag to themselves are tokens, which come and go.
local function tokens()
  local found = {}
  for _, object in ipairs(world.objects) do
    local pattern = object.type == "Infinite" and object.contents[1]
    if pattern and not pattern.ContainedObjects then found[views.identity(pattern)] = true end
  end
  return found
end

-- The first key, in sorted order, whose value differs.
local function difference(before, after, exempt)
  local keys = {}
  for key, value in next, before do
    if after[key] ~= value and not exempt[key] then keys[key] = true end
  end
  for key in next, after do
    if before[key] == nil and not exempt[key] then keys[key] = true end
  end
  return tables.sorted_keys(keys)[1]
end

local function check_census(match)
  local counts = views.card_counts()
  local card = difference(match.census, counts, match.tokens)
  if card then
    guard.report(REFEREE, 'the number of cards "' .. card .. '" went from ' .. (match.census[card] or 0)
      .. " to " .. (counts[card] or 0))
  end
end

local function check_reload(match)
  local before = views.fingerprint()
  session.reload()
  session.settle()
  local after = views.fingerprint()
  local what = difference(before, after, {})
  if what then
    guard.report(REFEREE, "saving and loading changed " .. what .. " from " .. tostring(before[what])
      .. " to " .. tostring(after[what]))
  end
  match.reloads = match.reloads + 1
  match.reload_at = match.moves + match.random.between(1, 4 * match.moves + 60)
end

local function is_over(match)
  return match.finished or world.errors[1] ~= nil or match.moves >= MAX_MOVES
end

local function act(match, name, details)
  if is_over(match) then guard.impossible("the game is over") end
  local result = session.act(name, details)
  session.settle()
  match.moves = match.moves + 1
  read_announcements(match)
  if match.census then
    check_census(match)
    -- A question that is open on somebody's screen is no part of the game's state.
    local is_asking = next(world.dialogs) or match.refused_at == match.moves
    if (match.moves >= match.reload_at or match.finished) and not is_asking and not world.errors[1] then
      check_reload(match)
    end
  end
  match.faults = #world.errors
  return result
end

-- A bot need not notice that the game has ended in the middle of its move.
local function call_bot(match, player, name)
  if is_over(match) then return end
  guard.run(player.script, "the bot's " .. name, player.bot[name], player.seat)
  if match.finished or match.faults > 0 or match.moves >= MAX_MOVES then world.errors[match.faults + 1] = nil end
end

-- One that nobody has yet, if there is one: equal decks say nothing about which is better.
local function choose_deck(match, seat)
  local labels = tables.filter(seat.buttons(), function(text) return starts_with(text, "Deck: ") end)
  local free = tables.filter(labels, function(label) return not match.chosen[label] end)
  local label = match.random.pick(free[1] and free or labels)
  if not label then return end
  match.chosen[label] = true
  seat.click(label)
end

local function new_player(match, color, index, source)
  local script = { name = "the bot of " .. color, random = new_random(world.seed, 10 + index) }
  function script.print(text) people.tell("(bot) " .. tostring(text), "Grey") end
  local bot = run_apart(script, source)
  if type(bot) ~= "table" or type(rawget(bot, "move")) ~= "function" then
    if not world.errors[1] then guard.report(script, "bot.lua must return a table with a function `move`") end
    return nil
  end
  local setup = rawget(bot, "setup") or function(seat) choose_deck(match, seat) end
  bot = { move = rawget(bot, "move"), setup = setup }
  return { script = script, bot = bot, seat = new_seat(color, match) }
end

local function play_out(match, players)
  for _, player in ipairs(players) do call_bot(match, player, "setup") end
  if not is_over(match) and players[1].seat.can("Set up") then
    act(match, "click", { by = match.colors[1], label = "Set up" })
  end
  match.census, match.tokens = views.card_counts(), tokens()
  local idle = 0
  while not is_over(match) and idle < IDLE_ROUNDS do
    local before = match.moves
    for _, player in ipairs(players) do call_bot(match, player, "move") end
    idle = match.moves == before and idle + 1 or 0
  end
end

-- `given` has `seed`, `seated`, `bot` (its source), `layout`, `cards`, and `originals` by their translations.
function bots.play(save, given)
  session.open(save, { seed = given.seed, seated = given.seated, autosaves = false })
  for _, pair in ipairs(given.originals or {}) do originals.note(pair[1], pair[2]) end
  session.settle()
  local random = new_random(given.seed, 6)
  local match = {
    colors = given.seated, cards = given.cards, layout = given.layout, decks = {}, chosen = {},
    random = random, reload_at = random.between(1, 60),
    moves = 0, turns = 0, refusals = 0, reloads = 0, read = 0, faults = 0, finished = false,
  }
  function match.act(name, details) return act(match, name, details) end

  local players = {}
  for index, color in ipairs(match.colors) do
    if not world.errors[1] then players[index] = new_player(match, color, index, given.bot) end
  end
  play_out(match, players)
  for _, fault in ipairs(world.errors) do fault.move = match.moves end
  return {
    finished = match.finished, winner = match.winner, first = match.first, decks = match.decks, moves = match.moves,
    turns = match.turns, refusals = match.refusals, reloads = match.reloads,
  }
end

return bots
