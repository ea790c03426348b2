-- Kort's rules, over plain values. A `why_not` function gives a reason, or nil if it is allowed.
-- A turn is { number, acted }; `acted` is "attacked" or "used an ability", once one is done.
local tr = require("tts-tools/tr")

local rules = {}

local MOST_ATTACHES = 3

local function what_was_done(turn) return turn.acted == "attacked" and tr("attacked") or tr("used an ability") end

function rules.is_creature(kind) return kind == "creature" or kind == "token" end

-- `field` is { creatures, attaches }: how many lie there, counting the card just played.
function rules.why_not_summon(kind, turn, field)
  if not rules.is_creature(kind) then return tr("Only a creature can be summoned.") end
  if field.creatures > 1 then return tr("A player has one creature at a time. Discard the other first.") end
  return turn.acted and tr("No summoning once you have {acted}.", { acted = what_was_done(turn) }) or nil
end

function rules.why_not_attach(kind, field)
  if kind ~= "attach" then return tr("That card is not an attach.") end
  if field.creatures == 0 then return tr("An attach needs a creature.") end
  return field.attaches > MOST_ATTACHES
    and tr("A creature holds {most} attaches at most.", { most = MOST_ATTACHES }) or nil
end

-- For attacks and abilities alike.
function rules.why_not_act(turn)
  if turn.number == 1 then return tr("No attack or ability on the game's first turn.") end
  return turn.acted
    and tr("One attack or ability a turn, and you have {acted}.", { acted = what_was_done(turn) }) or nil
end

function rules.why_not_dodge(attack, lucky)
  if not attack.target then return tr("Only a creature can dodge, and this attack is direct.") end
  if not lucky then return tr("That creature has no lucky number.") end
  return attack.rolled and tr("A creature rolls once to dodge.") or nil
end

function rules.is_defeated(health) return health <= 0 end

-- Where a direct attack takes a card from: "deck" or "hand". With neither, the player loses.
function rules.direct_loss(cards) return cards.deck > 0 and "deck" or cards.hand > 0 and "hand" or nil end

function rules.has_run_out(cards) return cards.deck + cards.hand == 0 end

return rules
