-- The rules of NFTCG, as functions of plain values. Each `why_not` gives a reason, or nil.
local tr = require("tts-tools/tr")

local rules = {}

rules.MOST_HEROES = 6
rules.REVIVE_COST = 5
rules.REVIVE_DRAW = 4
rules.BURN = 1

function rules.income(round) return round > 1 and 2 or 0 end

function rules.cards_drawn(round) return round > 1 and 1 or 0 end

local function why_not_pay(what, cost, eth)
  return cost > eth
    and tr("{what} costs {cost} ETH, and there is only {eth}.", { what = what, cost = cost, eth = eth }) or nil
end

-- `heroes` counts those already deployed.
function rules.why_not_deploy(cost, eth, heroes)
  if heroes >= rules.MOST_HEROES then
    return tr("At most {most} heroes can be active.", { most = rules.MOST_HEROES })
  end
  return why_not_pay(tr("That hero"), cost, eth)
end

function rules.why_not_revive(in_deck, in_discard, eth)
  if in_deck > 0 then return tr("Reviving is only for a player with no hero left in the deck.") end
  if in_discard == 0 then return tr("There is no hero to revive.") end
  return why_not_pay(tr("Reviving"), rules.REVIVE_COST, eth)
end

function rules.why_not_hit_player(defenders)
  return defenders > 0 and tr("A player can be attacked only with no hero in the way.") or nil
end

return rules
