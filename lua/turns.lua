-- Rounds, turns and phases. All that changes them needs a task, as their handlers may wait.
local chat = require("chat")
local config = require("config")
local errors = require("errors")
local events = require("events")
local lists = require("lists")
local match = require("match")
local state = require("state")
local tr = require("tts-tools/tr")

local turns = {}

local phases = config.turns.phases
local saved = state.slice("turns", function() return { number = 0, round = 0, phase = 0, done = {} } end)

-- Whose turn it is: nil before the first, and while a game holds the next round back.
function turns.seat() return saved.seat end

-- Who opened this round.
function turns.first() return saved.first end

-- Both count from 1.
function turns.number() return saved.number end
function turns.round() return saved.round end

function turns.phase() return saved.seat and phases[saved.phase] and phases[saved.phase].name end
function turns.is_last_phase() return saved.phase >= #phases end

local function enter_phase(index)
  saved.phase = index
  if phases[index] and match.is_on() then events.emit("phase_start", phases[index].name, saved.seat) end
end

local function start_turn(seat)
  saved.seat, saved.number, saved.phase = seat, saved.number + 1, 0
  chat.say(tr("{seat}'s turn.", { seat = seat }))
  local number = saved.number
  events.emit("turn_start", seat)
  if saved.number == number then enter_phase(1) end
end

-- Starts a round with this seat's turn.
function turns.begin(seat)
  if saved.round == 0 then chat.say(tr("{seat} goes first.", { seat = seat })) end
  saved.first, saved.round, saved.done = seat, saved.round + 1, {}
  events.emit("round_start", saved.round)
  if match.is_on() then start_turn(seat) end
end

-- A "round_end" handler that returns false holds the next round back, until `turns.begin`.
function turns.next_turn()
  local seat = saved.seat
  if not seat then return end
  events.emit("turn_end", seat)
  if not match.is_on() or saved.seat ~= seat then return end
  table.insert(saved.done, seat)
  local following = match.left_of(seat)
  if not lists.index(saved.done, following) then return start_turn(following) end
  if events.emit("round_end", saved.round) == false then
    saved.seat = nil
  elseif match.is_on() then
    turns.begin(following)
  end
end

function turns.next_phase()
  if turns.is_last_phase() then return turns.next_turn() end
  enter_phase(saved.phase + 1)
end

function turns.go_to(name)
  local phase = lists.find(phases, function(each) return each.name == name end)
  enter_phase(lists.index(phases, phase) or errors.blame_caller("there is no phase called " .. tostring(name)))
end

events.on("player_out", function(seat)
  if seat == saved.seat then turns.next_turn() end
end)

return turns
