-- Who is playing, and how the game ends.
local chat = require("chat")
local events = require("events")
local lists = require("lists")
local state = require("state")
local tr = require("tts-tools/tr")

local match = {}

local saved = state.slice("match", function() return { status = "waiting", players = {}, out = {} } end)

-- "waiting" for the set-up, "playing" or "over".
function match.status() return saved.status end
function match.is_on() return saved.status == "playing" end
function match.result() return saved.result end

-- Everybody who was dealt in, clockwise.
function match.everyone() return saved.players end

-- Those who are still in the game.
function match.players()
  return lists.filter(saved.players, function(seat) return not lists.index(saved.out, seat) end)
end

function match.is_player(seat) return lists.index(match.players(), seat) ~= nil end

function match.others(seat)
  return lists.filter(match.players(), function(other) return other ~= seat end)
end

-- The next player clockwise who is still in. With two players, the opponent.
function match.left_of(seat)
  local at = lists.index(saved.players, seat) or 0
  for step = 1, #saved.players do
    local other = saved.players[(at + step - 1) % #saved.players + 1]
    if not lists.index(saved.out, other) then return other end
  end
  return seat
end

function match.begin(players)
  saved.status, saved.players = "playing", players
end

-- With no winner it is a draw.
function match.finish(winner, reason)
  if not match.is_on() then return end
  saved.status, saved.result = "over", winner and tr("{seat} wins.", { seat = winner }) or tr("The game is a draw.")
  chat.say(saved.result .. (reason and " " .. reason or ""))
  events.emit("game_over", winner)
end

-- The last player left wins.
function match.eliminate(seat, reason)
  if not match.is_on() or not match.is_player(seat) then return end
  local others = match.others(seat)
  if #others <= 1 then return match.finish(others[1], reason) end
  table.insert(saved.out, seat)
  chat.say(tr("{seat} is out.", { seat = seat }) .. (reason and " " .. reason or ""))
  events.emit("player_out", seat)
end

-- Takes an ending back.
function match.resume() saved.status, saved.result = "playing", nil end

-- Takes an elimination back.
function match.readmit(seat)
  saved.out = lists.filter(saved.out, function(other) return other ~= seat end)
end

return match
