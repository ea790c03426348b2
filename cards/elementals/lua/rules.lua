-- The rules of Elementals, as functions of plain values. A `why_not` gives a reason, or nil.
local lists = require("lists")
local tr = require("tts-tools/tr")

local rules = { OPENING_HAND = 5, FATIGUE_STEP = 10 }

-- Whose phase it is. In a battle, that is the side that attacks.
rules.ROLE_IN = {
  ["Active main"] = "active", ["Passive main"] = "passive",
  ["Battle"] = "active", ["Counter-attack"] = "passive",
  ["Active second main"] = "active", ["Passive second main"] = "passive",
}

function rules.is_battle(phase) return phase == "Battle" or phase == "Counter-attack" end

function rules.why_not_play(role, phase, cost, aura)
  if rules.ROLE_IN[phase] ~= role or rules.is_battle(phase) then
    return tr("Cards are played in your own main phases.")
  end
  if cost > aura then return tr("That costs {cost} aura, and there is only {aura}.", { cost = cost, aura = aura }) end
  return nil
end

-- What to take from each of `pool`, a list of { element, amount }: the card's own element
-- first, and then whichever there is most of.
function rules.payment(pool, cost, element)
  local paid = {}
  local function left(aura) return aura.amount - (paid[aura.element] or 0) end
  for _ = 1, cost do
    local usable = lists.filter(pool, function(aura) return left(aura) > 0 end)
    local source = lists.find(usable, function(aura) return aura.element == element end) or lists.best(usable, left)[1]
    if source then paid[source.element] = (paid[source.element] or 0) + 1 end
  end
  return paid
end

-- A fighter is { name, speed, has_attacked, is_blocking }.
function rules.why_not_block(blocker, attacker)
  if blocker.has_attacked then return tr("{name} attacked in this turn, so it cannot block.", blocker) end
  if blocker.is_blocking then return tr("{name} already blocks another attacker.", blocker) end
  if blocker.speed < attacker.speed then
    return tr("{name} has speed {speed}, and needs {needed} to block {attacker}.",
      { name = blocker.name, speed = blocker.speed, needed = attacker.speed, attacker = attacker.name })
  end
  return nil
end

function rules.is_destroyed(damage, defence) return damage >= defence end

return rules
