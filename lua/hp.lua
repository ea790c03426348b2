-- The table's side of HP rotation. Each card keeps its own hit points: see hp_rotation.lua.
local board = require("board")
local config = require("config")
local events = require("events")
local tr = require("tts-tools/tr")

local hp = {}

local function values_of(object)
  local known = object and object.type == "Card" and config.cards[object.getGMNotes()]
  return known and not object.spawning and object.getVar("hpReady") and known.hp
end

local function call(object, name)
  if values_of(object) then return object.call(name) end
  return nil
end

-- 0 for a card that is knocked out; nil for one that has no hit points.
function hp.left(card) return call(board.object(card), "hpLeft") end

-- The value that applies now.
function hp.value(card)
  local left, values = hp.left(card), config.cards[card.id].hp
  return left and values[#values - left + 1]
end

-- These two need a task.
function hp.hit(card)
  call(board.object(card), "hpHit")
  board.sync()
end

function hp.heal(card)
  call(board.object(card), "hpHeal")
  board.sync()
end

-- Cards look for this flag, and then report each change.
_G.ttsToolsTable = true
events.expose("ttsToolsNotice", function(object) board.notice(object) end)

-- A card gets no event of its own when a script turns it over or moves it.
events.on("card_flipped", function(card) call(board.object(card), "hpShow") end)
events.on("card_moved", function(card) call(board.object(card), "hpShow") end)
events.on("object_laid", function(object) call(object, "hpUpright") end)

events.on("onLoad", function()
  addHotkey(tr("Hit a card"), function(_, object) call(object, "hpHit") end)
  addHotkey(tr("Heal a card"), function(_, object) call(object, "hpHeal") end)
end)

return hp
