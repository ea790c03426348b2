-- Who sits where, whose turn it is, and what has been said.
local clock = require("clock")
local guard = require("guard")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local world = require("world")
local zones = require("zones")

local people = {}

people.COLORS = {
  "White", "Brown", "Red", "Orange", "Yellow", "Green", "Teal", "Blue", "Purple", "Pink", "Grey", "Black",
}
people.class = nil -- set by `api.players`
local MAX_CHAT_LINES, MAX_LINE_LENGTH = 200000, 2000

-- The first to join is the host.
function people.join(color)
  local person = { color = color, name = "Player " .. world.new_id(), members = {} }
  person.proxy = proxies.new(people.class, person)
  world.people[#world.people + 1] = person
  return person
end

function people.at(color)
  for _, person in ipairs(world.people) do
    if person.color == color then return person end
  end
  return nil
end

function people.check_color(color)
  if not tables.index_of(people.COLORS, color) then
    guard.fail('"' .. tostring(color) .. '" is not a player colour')
  end
  return color
end

-- What `Player[color]` gives, whether or not somebody sits there.
function people.proxy(color)
  local person = people.at(color)
  return person and person.proxy or proxies.new(people.class, { color = color, absent = true, members = {} })
end

function people.seats()
  return tables.filter(people.COLORS, function(color) return zones.hands(color)[1] ~= nil end)
end

function people.seated()
  return tables.filter(people.COLORS, function(color)
    return color ~= "Grey" and color ~= "Black" and people.at(color) ~= nil
  end)
end

function people.change_color(person, color)
  for _, object in ipairs(world.objects) do
    if object.held_by == person.color then people.let_go(object) end
  end
  person.color = color
  scripts.emit("onPlayerChangeColor", color)
end

people.let_go = nil -- set by `acts`

-- To everybody when `to` is nil.
function people.tell(text, to)
  text = guard.text(text, "the message")
  if world.lenient then text = string.sub(text, 1, MAX_LINE_LENGTH) end
  local digits = string.match(text, "%d%.%d%d%d%d%d%d%d%d%d%d%d%d%d")
    or string.match(text, "%de[+-]%d%d%f[^A-Za-z0-9]")
  if digits and not world.lenient and world.script and not string.find(world.script.source or "", digits, 1, true) then
    guard.refuse('the game writes the number in "' .. text .. '" differently. Use string.format')
  end
  if to and not people.at(people.check_color(to)) then
    if world.quirks.empty_seats_raise then guard.fail("nobody sits at " .. to .. " to get a message") end
    return true
  end
  if #world.chat >= MAX_CHAT_LINES then guard.give_up("the scripts flood the chat") end
  world.chat[#world.chat + 1] = { text = text, to = to }
  return true
end

function people.turn_order()
  local turns = world.turns
  local order = tables.filter(turns.type == 2 and turns.order or people.seated(), function(color)
    local hand = zones.hands(color)[1]
    return not (turns.skip_empty_hands and not (hand and hand.occupants[1]))
  end)
  if not turns.reverse_order then return order end
  return tables.map(order, function(_, index) return order[#order + 1 - index] end)
end

-- A custom order limits hot-seat play even while turns are switched off.
function people.hot_seat_colors()
  return tables.filter(people.COLORS, function(color)
    return color ~= "Grey" and (world.turns.type ~= 2 or tables.index_of(world.turns.order, color) ~= nil)
  end)
end

function people.turn_after(steps)
  local order = people.turn_order()
  if not order[1] then return nil end
  return order[((tables.index_of(order, world.turns.turn_color) or 0) + steps - 1) % #order + 1]
end

local function turn_player(color)
  if not color or color == "" or (world.quirks.empty_seats_have_no_player and not people.at(color)) then return nil end
  return people.proxy(color)
end

function people.give_turn(color, is_first)
  local previous = not is_first and world.turns.turn_color or nil
  world.turns.turn_color = color or ""
  if not world.turns.enable then return end
  clock.after(1, function()
    if previous and previous ~= "" then scripts.emit("onPlayerTurnEnd", previous, color) end
    scripts.emit("onPlayerTurn", turn_player(color), turn_player(previous))
    if color then scripts.emit("onPlayerTurnStart", color, previous) end
  end)
end

return people
