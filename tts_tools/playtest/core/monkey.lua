-- Players who do anything, at any moment, by the table's seed.
local clock = require("clock")
local geometry = require("geometry")
local guard = require("guard")
local kinds = require("kinds")
local new_random = require("random")
local people = require("people")
local saving = require("saving")
local scripts = require("scripts")
local secrets = require("secrets")
local session = require("session")
local tables = require("tables")
local ui = require("ui")
local utf16 = require("sandbox.utf16")
local world = require("world")

local monkey = {}

local MAX_ERRORS = 10
local LONGEST_PAUSE = 3 * clock.FPS -- between two moves in anyone's mod, whose timers may never end
local TEXTS = {
  "", " ", "0", "1", "7", "-3", "1,5", "2.5", "1e9", "0x10", "99999999999999999999", "nil", "%", "%d%",
  "]]", '"', "\\", "[FF0000]x[-]", "</Text>", "&", "我č “é” ★", "Sideboard:\n3 x\n\n# y", string.rep("long ", 60),
}
local NUMBERS = { "", "0", "1", "2", "7", "-3", "40" }
local TURNS = { 15, -15, 15, -15, 30, 45, 90, -90, 180 }

local random

local function any(test)
  return random.pick(tables.filter(world.objects, function(object)
    local has_controls = world.lenient and (object.buttons[1] or object.inputs[1] or object.ui)
    return (has_controls or object.members.interactable ~= false) and not kinds.is_zone(object)
      and (not test or test(object))
  end))
end

local function loose(object) return not object.data.Locked end
local function is_card(object) return object.type == "Card" end
local function any_loose() return random.chance(0.6) and any(is_card) or any(loose) end

local function anywhere()
  local snap = random.pick(world.global.data.SnapPoints or {})
  local zone, object, roll = random.pick(world.zones), any(), random.fraction()
  if snap and roll < 0.6 then return snap.Position end
  if zone and roll < 0.7 then return zone.position end
  if object and roll < 0.9 then return object.position end
  return geometry.point(random.between(-30, 30), 1, random.between(-20, 20))
end

-- Pasting the names of the cards on the table gets further than nonsense does.
local function any_text()
  local card = random.chance(0.25) and any(is_card)
  return card and random.between(1, 4) .. " " .. (card.data.Nickname or "") or random.pick(TEXTS)
end

-- What a player could enter into this element, or with nil into a field that takes numbers.
local function any_value(node)
  local tag, attributes = node and node.tag, node and node.attributes or { characterValidation = "Integer" }
  if tag == "Toggle" or tag == "ToggleButton" then return random.chance(0.5) end
  if tag == "Slider" then
    return random.between(tonumber(attributes.minValue) or 0, tonumber(attributes.maxValue) or 1)
  end
  if tag == "Dropdown" then return node.children[1] and ui.text(random.pick(node.children)) or "" end
  local takes = attributes.characterValidation
  return (takes == "Integer" or takes == "Decimal") and random.pick(NUMBERS) or any_text()
end

local function screen_owner()
  return random.chance(world.lenient and 0.5 or 0.1) and any(function(object) return object.ui ~= nil end) or nil
end

local function position_in(list) return list[1] and random.between(0, #list - 1) end

local function on(object, details)
  if not object then return nil end
  details = details or {}
  details.object = object
  return details
end

-- Each is {weight, act, choose}. `choose(by)` gives the act's details, or nil if there is no occasion.
local WHIMS = {
  { 30, "click_xml", function(by)
    local owner = screen_owner()
    local label = position_in(ui.controls(owner or world.global, by))
    return label and { object = owner, label = label, alt = random.chance(0.1) }
  end },
  { 14, "click", function()
    local object = any(function(each) return each.buttons[1] ~= nil end)
    return object and on(object, { label = position_in(object.buttons), alt = random.chance(0.3) })
  end },
  { 4, "choose", function()
    local object = random.chance(0.9) and any(function(each) return each.menu[1] ~= nil end) or nil
    local label = position_in((object or world.global).menu)
    return label and { object = object, label = label }
  end },
  { 3, "hotkey", function()
    local object = random.chance(0.8) and any_loose() or nil
    return world.hotkeys[1] and { label = position_in(world.hotkeys), object = object }
  end },
  { 2, "enter", function(by)
    local owner = screen_owner()
    local fields = ui.controls(owner or world.global, by, true)
    local label = position_in(fields)
    return label and { object = owner, label = label, value = any_value(fields[label + 1]) }
  end },
  { 1, "type_in", function()
    local object = any(function(each) return each.inputs[1] ~= nil end)
    if not object then return nil end
    local index = position_in(object.inputs)
    local takes = object.inputs[index + 1].validation
    return on(object, { index = index, text = (takes == 2 or takes == 3) and any_value() or any_text() })
  end },
  { 6, "answer", function(by)
    local dialog = world.dialogs[by]
    return dialog and { value = dialog.options and position_in(dialog.options) or any_text() }
  end },
  { 14, "move", function() return on(any_loose(), { at = anywhere() }) end },
  { 2, "pick_up", function() return on(any(loose)) end },
  { 5, "drop", function(by)
    return on(any(function(each) return each.held_by == by end), { at = random.chance(0.7) and anywhere() or nil })
  end },
  { 2, "to_hand", function() return on(any(is_card), { color = random.pick(people.seats()) }) end },
  { 4, "take", function()
    local object = any(function(each) return each.contents and (each.type ~= "Infinite" or random.chance(0.2)) end)
    return object and on(object, { at = anywhere(), index = position_in(object.contents), flip = random.chance(0.5) })
  end },
  { 2, "draw", function()
    return on(any(function(each) return each.type == "Deck" end), { count = random.between(1, 3) })
  end },
  { 5, "flip", function() return on(any_loose()) end },
  { 5, "turn", function() return on(any_loose(), { degrees = random.pick(TURNS) }) end },
  { 1, "type_number", function() return on(any(loose), { number = random.between(0, 21) }) end },
  { 1, "numpad", function()
    return { object = any_loose(), number = random.between(1, world.lenient and 10 or 3) }
  end },
  { 2, "randomize", function() return on(any(loose)) end },
  { 1, "delete", function() return on(not world.lenient and random.chance(0.1) and any() or any_loose()) end },
  { 0.5, "edit", function() return on(any(), { name = any_text(), description = any_text() }) end },
  { 0.5, "say", function() return { text = any_text() } end },
  { 0.5, "end_turn", function() return {} end },
  { 1, "sit", function() return #world.people < 12 and { color = random.pick(people.seats()) } end },
  { 1, "change_seat", function()
    return { color = random.pick(random.chance(0.7) and people.seats() or { "Grey", "Black" }) }
  end },
  { 0.3, "leave", function(by) return by ~= world.people[1].color and {} end },
  { 0.5, "rewind" }, { 0.3, "reload" }, { 1, "autosave" },
}
local OF_THE_HOST = { rewind = session.rewind, reload = session.reload, autosave = saving.autosave }

-- The library's scripts hear none of these.
local MORE_WHIMS = {
  { 2, "change_state", function()
    local object = any(function(each) return each.data.States and next(each.data.States) end)
    return object and on(object, { number = tonumber(random.pick(tables.sorted_keys(object.data.States))) })
  end },
  { 1, "hover", function() return on(any()) end }, { 1, "peek", function() return on(any()) end },
  { 1, "search", function() return on(any(function(each) return each.contents end)) end },
  { 0.5, "ping", function() return on(any()) end },
  { 0.3, "join_team", function() return { team = random.pick({ "None", "Clubs", "Hearts" }) } end },
}
for _, whim in ipairs(WHIMS) do MORE_WHIMS[#MORE_WHIMS + 1] = whim end

local function any_whim()
  local whims, total = world.lenient and MORE_WHIMS or WHIMS, 0
  for _, whim in ipairs(whims) do total = total + whim[1] end
  local roll, index = random.fraction() * total, 1
  while roll > whims[index][1] and whims[index + 1] do
    roll = roll - whims[index][1]
    index = index + 1
  end
  return whims[index][2], whims[index][3]
end

local function described(name, act)
  local object = act.object
  local button = name == "click" and object.buttons[act.label + 1]
  local detail = button and (button.label ~= "" and button.label or button.click_function)
    or act.text or type(act.value) == "string" and act.value
  if name == "click_xml" then
    local node = ui.controls(object or world.global, act.by)[act.label + 1]
    name, detail = "click", ui.label(node) ~= "" and ui.label(node) or node.attributes.id or node.attributes.onClick
  end
  return act.by .. ": " .. string.gsub(name, "_", " ")
    .. (detail and ' "' .. utf16.sub(string.gsub(detail, "[\r\n]+", " "), 1, 30) .. '"' or "")
    .. (object and " on " .. scripts.name_of(object) or "")
end

-- Returns the act's name if it could be done.
local function attempt()
  local name, choose = any_whim()
  world.doing = world.lenient and name or nil
  if not choose then
    OF_THE_HOST[name]()
    return name
  end
  local by = random.chance(0.8) and random.pick(people.seated()) or random.pick(world.people).color
  local act = choose(by)
  if not act then return nil end
  act.by = by
  world.doing = world.lenient and described(name, act) or nil
  local ok, failure = pcall(session.act, name, act)
  if not ok and not guard.impossibility(failure) then error(failure, 0) end
  return ok and name or nil
end

-- Returns how often each act was done. Stops early after many errors.
function monkey.run(given)
  random = new_random(world.seed + world.frame, 5)
  local done, moves = {}, 0
  local patience = world.lenient and LONGEST_PAUSE or nil
  while moves < given.moves and (world.lenient or #world.errors < MAX_ERRORS) and not world.halted do
    world.move = moves + 1
    guard.renew()
    local name = attempt()
    if name then
      done[name], moves = (done[name] or 0) + 1, moves + 1
      if random.chance(0.6) then clock.settle(patience) else clock.advance(random.between(0, 25)) end
      if not world.lenient then secrets.check() end
    end
  end
  clock.settle(patience)
  world.move, world.doing = nil, nil
  return done
end

return monkey
