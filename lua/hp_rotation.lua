-- Runs on a card. Its hit points are how far it is turned from upright.
-- Every copy of the card carries this, so it stays small and needs no other module.
local hp = {}

local card
-- `upright` is unknown until the card is first put down. `turned` counts degrees towards the KO.
local upright, turned = nil, 0

function hp.configure(config) card = config end

function hp.save()
  return upright and "1 " .. math.floor(upright % 360 + 0.5) .. " " .. math.floor(turned + 0.5) or ""
end

-- The game copies a card, and puts it in a deck, without running onSave.
local function keep(angle, degrees)
  upright, turned = angle, degrees
  self.script_state = hp.save()
end

local function facing() return self.getRotation().y end
local function offset(angle, from) return (angle - from + 180) % 360 - 180 end

local function hits_at(degrees)
  return math.max(0, math.min(#card.values, math.floor((degrees - 2) / card.step + 0.5)))
end

local function in_hand()
  for _, color in ipairs(Player.getAvailableColors()) do
    for _, object in ipairs(Player[color].getHandObjects()) do
      if object == self then return true end
    end
  end
  return false
end

-- A knocked-out card lies face down at the angle of its last value.
local function last_turn() return (#card.values - 1) * card.step end
local function spin_now() return upright + card.sign * math.min(turned, last_turn()) end
local function is_askew() return math.abs(offset(facing(), spin_now())) > card.step / 2 end

function hp.left() return #card.values - hits_at(turned) end

-- A translated card brings each thing that it can say, by the English.
local function say(text) return (card.words or {})[text] or text end

local function status() return card.label .. " " .. card.values[hits_at(turned) + 1] end

local function button(label, action, x, width)
  -- The buttons turn back against the card, so that they stay upright for its owner.
  local back = -card.sign * turned
  local sin, cos = math.sin(math.rad(back)), math.cos(math.rad(back))
  self.createButton({
    label = say(label), click_function = action, function_owner = self,
    position = { x * cos + 0.55 * sin, 0.4, x * sin - 0.55 * cos }, rotation = { 0, back, 0 },
    scale = { 0.5, 1, 0.5 }, width = width, height = 380,
    font_size = math.min(220, math.floor(width * (card.fit or 1.7) / #say(label))),
    color = { 0.08, 0.09, 0.12 }, font_color = { 1, 1, 1 },
  })
end

-- Other scripts may have buttons on this card too.
function hp.show(face_down)
  local buttons = self.getButtons() or {}
  for index = #buttons, 1, -1 do
    if buttons[index].click_function:sub(1, 2) == "hp" then self.removeButton(buttons[index].index) end
  end
  if type(face_down) ~= "boolean" then face_down = self.is_face_down end
  if face_down or hp.left() == 0 or self.held_by_color and turned == 0 or in_hand() then return end
  button("Hit", "hpHit", -0.88, 460)
  button(status(), "hpShow", 0, 880)
  button("Heal", "hpHeal", 0.9, 520)
end

local function announce()
  local left = hp.left()
  printToAll(say(card.name .. (left == 0 and " is knocked out." or ": " .. status() .. ", " .. left .. " HP.")))
  if Global.getVar("ttsToolsTable") then Global.call("ttsToolsNotice", self) end
end

local function lay(down) self.setRotation({ 0, spin_now() % 360, down and 180 or 0 }) end

local function take_pose()
  lay(hp.left() == 0)
  hp.show(hp.left() == 0)
end

local function change(by)
  if in_hand() or self.is_face_down and (by > 0 or hp.left() > 0) then return end
  local hits = hits_at(turned) + by
  if hits < 0 or hits > #card.values then return end
  keep(upright or facing(), hits * card.step)
  take_pose()
  announce()
end

function hp.hit() change(1) end
function hp.heal() change(-1) end

function hp.numpad(key, color)
  if key <= 2 and color ~= "Grey" and Player[color].getHoverObject() == self then change(3 - 2 * key) end
end

-- The game passes the angles that the card is heading for.
function hp.rotated(spin, flip, _, old_spin)
  local down, before = math.abs(offset(flip, 180)) < 90, hp.left()
  if in_hand() or not upright and self.held_by_color then return hp.show(down) end
  upright = upright or old_spin
  local by = offset(spin, spin_now()) * card.sign
  if down or before == 0 then
    upright = upright + by * card.sign
    if not down then turned = last_turn() end
  else
    turned = turned + (by == -180 and turned < 180 and 180 or by)
    if turned <= -180 and turned + 360 <= last_turn() then turned = turned + 360 end
  end
  keep(upright, turned)
  hp.show(down)
  if hp.left() == before then return end
  if hp.left() == 0 then
    keep(upright, #card.values * card.step)
    hp.dropped()
  end
  announce()
end

function hp.picked_up()
  if in_hand() then keep(facing(), 0) end
end

-- A snap point may have turned the card, which must not change its hit points.
local function landed()
  if self.held_by_color then return end
  if in_hand() then
    keep(nil, 0)
  elseif not upright or is_askew() and turned == 0 then
    keep(facing(), turned)
  elseif hp.left() == 0 then
    take_pose()
  elseif is_askew() then
    lay(self.is_face_down)
  end
  hp.show()
end

local waiting, is_gone
local function stop()
  if waiting then Wait.stop(waiting) end
end

-- A wait may outlive the card, and a hand may yet report that the card has left it.
function hp.destroyed()
  is_gone = true
  stop()
end

function hp.dropped()
  stop()
  waiting = Wait.time(function()
    waiting = Wait.condition(landed, function() return self.resting end, 2, landed)
  end, 0.3)
end

-- A hand may list the card late, so it shows nothing until it has come to rest.
function hp.zone(zone, object)
  if is_gone or object ~= self or zone.type ~= "Hand" then return end
  hp.show(true)
  hp.dropped()
end

function hp.make_upright()
  keep(facing(), 0)
  hp.show()
end

function hp.load(saved)
  local angle, degrees = (saved or ""):match("^1 (%d+) (%-?%d+)$")
  if angle then
    upright, turned = tonumber(angle), tonumber(degrees)
    -- It comes out of a deck, which has turned it.
    if is_askew() or hp.left() == 0 and not self.is_face_down then keep(nil, 0) end
  end
  self.addContextMenuItem(say("Hit"), hp.hit)
  self.addContextMenuItem(say("Heal"), hp.heal)
  self.addContextMenuItem(say("This way is upright"), hp.make_upright)
  stop()
  waiting = Wait.time(hp.show, 0.5)
end

return hp
