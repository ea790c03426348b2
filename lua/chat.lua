-- Messages to the players.
local tr = require("tts-tools/tr")

local chat = {}

local PLAIN, WARNING = { 1, 1, 1 }, { 1, 0.62, 0.3 }

-- On screen and in the chat.
function chat.say(text) broadcastToAll(text, PLAIN) end

-- In the chat only.
function chat.log(text) printToAll(text, PLAIN) end

function chat.warn(text) broadcastToAll(text, WARNING) end

-- To one seat, if anybody sits there.
function chat.tell(color, text)
  for _, seated in ipairs(getSeatedPlayers()) do
    if seated == color then broadcastToColor(text, color, WARNING) end
  end
end

local function joined(names, join)
  local text = names[1] and tr(names[1]) or ""
  for index = 2, #names do text = join({ one = text, other = tr(names[index]) }) end
  return text
end

-- Seats, or names from game.toml, as "Red and Blue" and "Red or Blue".
function chat.all(names) return joined(names, function(two) return tr("{one} and {other}", two) end) end
function chat.either(names) return joined(names, function(two) return tr("{one} or {other}", two) end) end

-- A player has changed a counter by hand. `owner` is a seat or "shared".
function chat.counter_set(color, owner, name, value)
  local values = { seat = color, owner = tr(owner), counter = tr(name), value = value }
  chat.log(owner == "shared" and tr("{seat} sets {counter} to {value}.", values)
    or tr("{seat} sets {owner}'s {counter} to {value}.", values))
end

function chat.plural(count, noun, many)
  return count .. " " .. (count == 1 and noun or many or noun .. "s")
end

return chat
