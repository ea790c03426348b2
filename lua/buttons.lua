-- Buttons on objects, described as data and redrawn only when the description changes.
-- A button is { label, x, y, z, width, height, tooltip, color, click = function(color, alt) }.
-- Lengths are in table units from the object's centre, with z towards whoever reads it upright.
local events = require("events")
local lists = require("lists")

local buttons = {}

local HANDLER = "ttsToolsButton"
-- A button of width 1000 is about two units wide. Drawn large and scaled down, its text is sharp.
local PER_UNIT, SHRINK = 1000, 0.5
local DARK, WHITE = { 0.17, 0.2, 0.27 }, { 1, 1, 1 }

local drawn, handlers = {}, {}

local function handler(index)
  handlers[index] = handlers[index] or events.expose(HANDLER .. index, function(object, color, alt)
    local shown = drawn[object.getGUID()]
    local button = shown and shown.list[index]
    if button and button.click then button.click(color, alt) end
  end)
  return handlers[index]
end

-- About how many Latin letters a label is as wide as. Chinese, Japanese and Korean take two each.
-- The game gives the byte of "?" for any letter past Latin-1, so Greek and Cyrillic count two too.
local function label_width(label)
  local width = math.max(#label, 1)
  for at = 1, #label do
    if label:byte(at) == 63 and label:sub(at, at) ~= "?" then width = width + 1 end
  end
  return width
end

local function draw(object, button, index, turn)
  local scale = object.getScale()
  local sin, cos = math.sin(math.rad(turn)), math.cos(math.rad(turn))
  local is_card = object.type == "Card" or object.type == "Deck"
  local below = is_card and object.is_face_down
  local x, z = button.x or 0, button.z or 0
  -- Turning a card over swaps its left and right for a button's position, but not for its rotation.
  local mirror = below and -1 or 1
  -- On a card, buttons grow with it. A plate is a stretched cube, which must not stretch them.
  local wide, deep = is_card and 1 or scale.x, is_card and 1 or scale.z
  local y = button.y or below and -0.4 or object.type == "Card" and 0.4 or is_card and 0.9 or 0.55
  local fitting = button.width * PER_UNIT * 1.7 / label_width(button.label)
  object.createButton({
    label = button.label,
    tooltip = button.tooltip or "",
    click_function = handler(index),
    function_owner = self,
    position = { mirror * (x * cos - z * sin) / wide, y, (x * sin + z * cos) / deep },
    rotation = { 0, turn, below and 180 or 0 },
    scale = { SHRINK / wide, 1, SHRINK / deep },
    width = button.click and button.width * PER_UNIT or 0,
    height = button.click and button.height * PER_UNIT or 0,
    font_size = math.floor(math.min(button.height * PER_UNIT * 0.62, fitting)),
    color = button.color or DARK,
    font_color = WHITE,
  })
end

-- Replaces this script's buttons on an object. `turn` turns them all clockwise, in degrees.
function buttons.set(object, list, turn)
  turn = turn or 0
  local look = table.concat(lists.map(list, function(button)
    return button.label .. (button.tooltip or "") .. table.concat(button.color or {})
  end), "|")
  if #list > 0 then look = look .. turn .. tostring(object.is_face_down) end
  local before = drawn[object.getGUID()]
  drawn[object.getGUID()] = { object = object, look = look, list = list }
  if look == (before and before.object == object and before.look or "") then return end
  local present = object.getButtons() or {}
  for index = #present, 1, -1 do
    if present[index].click_function:sub(1, #HANDLER) == HANDLER then
      object.removeButton(present[index].index)
    end
  end
  for index, button in ipairs(list) do draw(object, button, index, turn) end
end

return buttons
