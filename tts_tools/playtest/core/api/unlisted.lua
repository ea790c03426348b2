-- Functions that the game has and its reference does not: old spellings, mostly. `true` is one not modelled.
local color = require("api.color")
local environment = require("environment")
local globals = require("api.globals")
local guard = require("guard")
local object_api = require("api.object")
local people = require("people")
local players = require("api.players")
local stand_in = require("stand_in")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")

local methods, person = object_api.object.methods, players.person.methods

local unlisted = tables.words([[
  getFogOfWar setFogOfWar getHighlightColor getMaterials getMaterialsInChildren getNearestPointFromObject
  getNearestPointFromPosition script
]])
object_api.object.unlisted = unlisted
unlisted.destroy, unlisted.destroyObject = methods.destruct, methods.destruct
unlisted.dealToColor, unlisted.dealToAll = methods.deal, function(object, count) return methods.deal(object, count) end
unlisted.get, unlisted.set, unlisted.callLuaFunctionInOtherScript = methods.getVar, methods.setVar, methods.call
unlisted.getMemo, unlisted.setMemo = object_api.object.getters.memo, object_api.object.setters.memo
function unlisted.lock(object) return methods.setLock(object, true) end
function unlisted.unlock(object) return methods.setLock(object, false) end
function unlisted.sendToHand(object, to) return methods.deal(object, 1, to) end
function unlisted.startLuaCoroutine(object, name) return globals.functions.startLuaCoroutine(object.proxy, name) end

function unlisted.getStatesCount(object)
  local others = methods.getStates(object)
  return others and #others + 1 or -1
end

object_api.global.unlisted = tables.pick(unlisted, "get set callLuaFunctionInOtherScript startLuaCoroutine")

local function flat_hand(who)
  local hand = person.getHandTransform(who)
  if not hand then return nil end
  local flat = {}
  for prefix, key in pairs({
    pos_ = "position", rot_ = "rotation", trigger_forward_ = "forward", trigger_right_ = "right", trigger_up_ = "up",
  }) do
    flat[prefix .. "x"], flat[prefix .. "y"], flat[prefix .. "z"] = hand[key]:get()
  end
  return flat
end

players.person.unlisted = { getPlayerHand = flat_hand }

local functions = {
  getPlayer = people.proxy,
  getPlayerHandPositionAndRotation = function(name) return flat_hand({ color = name }) end,
  getPointerPosition = function(name) return people.proxy(name).getPointerPosition() end,
  getPointerRotation = function(name) return people.proxy(name).getPointerRotation() end,
  colorToPlayerName = function(name) return people.proxy(name).steam_name end,
  callLuaFunctionInOtherScript = function(owner, ...) return (owner or world.global.proxy).call(...) end,
  vector = function(x, y, z) return vector.methods.new(x, y, z) end,
  color = function(...) return color.methods.new(...) end,
}
functions.callLuaFunctionInOtherScriptWithParams = functions.callLuaFunctionInOtherScript

for old, name in pairs({
  getGlobalScriptVar = "getVar", setGlobalScriptVar = "setVar", getGlobalScriptTable = "getTable",
  setGlobalScriptTable = "setTable",
}) do
  functions[old] = function(...) return methods[name](world.global, ...) end
end
for name, method in pairs(globals.classes.Notes.methods) do
  functions[name] = function(...) return method(nil, ...) end
end
for name in pairs(tables.words([[
  addConsoleCommand clearConsoleCommands clearPixelPaint clearVectorPaint getAllTags inspect
]])) do
  functions[name] = function() return stand_in(name) end
end

-- Names such as `color` are common for variables, so a strict table leaves them nil.
for name, implementation in pairs(functions) do
  local function warned(...)
    guard.unwise(name .. " works, but the game's reference does not list it")
    return implementation(...)
  end
  environment.provided[name] = function() return world.lenient and warned or nil end
end

return functions
