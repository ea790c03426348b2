-- What only a person can do: answer the signs, and press keys.
local actions = require("actions")
local bench = require("bench")
local board = require("board")
local buttons = require("buttons")
local config = require("config")
local dice = require("dice")
local events = require("events")
local lists = require("lists")
local report = require("report")
local tasks = require("tasks")

local exhibits = {}

local ANSWERS = {
  { label = "Yes", status = "ok", x = -0.9, color = { 0.1, 0.55, 0.2 } },
  { label = "No", status = "FAILED", x = 0.9, color = { 0.8, 0.15, 0.1 } },
}
local PASTED = "2 Élan\n1 Fox"

local function offer_answers(sign)
  buttons.set(sign, lists.map(ANSWERS, function(answer)
    return {
      label = answer.label, x = answer.x, y = 0.15, z = 1.5, width = 1.6, height = 0.55,
      color = report.answer_to(sign.getName()) == answer.status and answer.color or nil,
      click = function()
        report.answer(sign.getName(), answer.status)
        offer_answers(sign)
      end,
    }
  end))
end

local function signs()
  local found = lists.filter(getObjects(), function(object)
    local is_there = not (object.isDestroyed() or object.spawning)
    return is_there and (config.cards[object.getGMNotes()] or {}).component == "Signs"
  end)
  local function number(sign) return tonumber(sign.getName():match("^%d+")) end
  table.sort(found, function(a, b) return number(a) < number(b) end)
  return found
end

-- Also after Restart, which lays out new signs.
events.on("idle", function()
  for _, sign in ipairs(signs()) do
    sign.setLock(true)
    offer_answers(sign)
  end
end)

function exhibits.show()
  report.ask(lists.map(signs(), function(sign) return sign.getName() end))
  for name, flip in pairs({ ["Face up"] = 0, ["Face down"] = 180 }) do
    local card = bench.find(name)
    if card then card.setRotation({ 0, 90, flip }) end
  end
  Wait.time(function() tasks.run(board.sync) end, 1)
end

for _, face_down in ipairs({ false, true }) do
  actions.add({
    id = "upright-" .. tostring(face_down), label = "Upright?", on = "turned cards", face_down = face_down,
    when = "always", any_turn = true, run = function() end,
  })
end

actions.add({
  id = "paste", label = "Paste", when = "always", any_turn = true,
  run = function(seat)
    Player[seat].showMemoDialog("Just press OK.", PASTED, function(text)
      if text == PASTED then report.saw("dialog") else report.saw("dialog", text, "FAILED") end
    end)
  end,
})

actions.add({ id = "korean", label = "카드 뽑기", when = "always", any_turn = true, run = function() end })

dice.on_turn(function() report.saw("die_key") end)
events.on("onScriptingButtonDown", function(index) report.saw("numpad", "key " .. index) end)
events.on("onObjectNumberTyped", function(object, _, number)
  if object.type == "Dice" then report.saw("number", "typed " .. number) end
end)
events.on("onObjectRotate", function(object, spin, _, _, old_spin)
  if object.type == "Card" and spin ~= old_spin then
    report.saw("rotate", string.format("from %.0f to %.0f", old_spin, spin))
  end
end)

return exhibits
