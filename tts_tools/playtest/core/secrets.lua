-- Watches chat and labels for the names of hidden cards, and for names that turn into BBCode.
local tables = require("tables")
local views = require("views")
local world = require("world")

local secrets = {}

local find = string.find
local TAGS = { "%[%x%x%x%x%x%x%]", "%[/?[bius]%]", "%[/?su[bp]%]", "%[%-%]" }

local read -- how many lines of chat have been checked
local marked -- by name, whether it holds a BBCode tag

-- As a whole word. A name that is only a number turns up in any count.
local function mentions(text, name)
  local first, last = find(text, name, 1, true)
  if not first or not find(name, "%D") then return false end
  return not find(string.sub(text, first - 1, first - 1) .. string.sub(text, last + 1, last + 1), "[A-Za-z0-9]")
end

local function note(name, text)
  world.shown[name] = true
  world.leaks[#world.leaks + 1] = text
end

function secrets.reset()
  read, marked, world.leaks = 0, {}, {}
  world.shown = { [""] = true } -- the names of cards that have been face up on the table
end

local function has_tag(name)
  if marked[name] == nil then
    marked[name] = #tables.filter(TAGS, function(tag) return find(name, tag) end) > 0
  end
  return marked[name]
end

-- A private line may well be about another copy, such as one in a deck that is being checked.
local function check_chat(name, is_hidden)
  for index = read + 1, #world.chat do
    local line = world.chat[index]
    local is_wrong = has_tag(name) or (is_hidden and not line.to)
    if is_wrong and not line.from and mentions(line.text, name) then return note(name, line.text) end
  end
end

function secrets.check()
  local cards = {}
  for _, object in ipairs(world.objects) do
    if object.type == "Card" then
      cards[#cards + 1] = object
      if views.shows_face(object) then world.shown[object.data.Nickname or ""] = true end
    elseif object.type == "Deck" and views.shows_face(object) then
      for _, item in ipairs(object.contents) do world.shown[item.Nickname or ""] = true end
    end
  end
  for _, card in ipairs(cards) do
    local name = card.data.Nickname or ""
    if not world.shown[name] or has_tag(name) then check_chat(name, not world.shown[name]) end
    if not world.shown[name] then
      for _, button in ipairs(card.buttons) do
        if mentions(button.label, name) then note(name, button.label) end
      end
    end
  end
  read = #world.chat
end

return secrets
