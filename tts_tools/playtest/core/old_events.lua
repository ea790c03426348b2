-- Events that the game calls by a second, older name too, and those that the double never sends.
local tables = require("tables")

local OLD_NAMES = {
  onLoad = "onload", onUpdate = "update", onFixedUpdate = "fixedUpdate", onDrop = "onDropped",
  onPickUp = "onPickedUp", onObjectDrop = "onObjectDropped", onObjectPickUp = "onObjectPickedUp",
  onObjectSpawn = "onObjectSpawned", onObjectDestroy = "onObjectDestroyed",
  onPlayerChangeColor = "onPlayerChangedColor",
}

-- By a name that the reference lacks: the event to use instead.
local SUCCESSORS = { onPlayerTurnStart = "onPlayerTurn", onPlayerTurnEnd = "onPlayerTurn", onSpawn = "onLoad" }
for event, old in pairs(OLD_NAMES) do SUCCESSORS[old] = event end

return {
  NAMES = OLD_NAMES,
  SUCCESSORS = SUCCESSORS,
  NEVER_SENT = tables.words([[
    onBlindfold onCollisionExit onCollisionStay onFlick onGroupSort onObjectCollisionExit onObjectCollisionStay
    onObjectFlick onPlayerChatTyping onPlayerHandChoice onZoneGroupSort onExternalMessage
  ]]),
}
