-- The acts that work what scripts have put up: buttons, inputs, menus, hotkeys, XML and dialogs.
local color = require("api.color")
local guard = require("guard")
local originals = require("originals")
local people = require("people")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local ui = require("ui")
local vector = require("api.vector")
local views = require("views")
local world = require("world")

local controls = {}

local CENTRE = { x = 0, y = 1, z = 0 }

-- `wanted` is a label, or a position counted from 0.
local function choose(list, wanted, what, label_of)
  if type(wanted) == "number" and list[wanted + 1] then return list[wanted + 1] end
  local labels = tables.map(list, label_of or function(item) return item.label end)
  return list[originals.index(labels, wanted) or 0] or guard.impossible("there is no " .. what .. ' "'
    .. tostring(wanted) .. '"' .. (labels[1] and ', only "' .. table.concat(labels, '", "') .. '"' or ""))
end

local function call_widget(widget, name, ...)
  local owner = proxies.record(widget.function_owner)
  return not owner.destroyed and scripts.call_named(owner, name, ...)
end

-- An XML handler is `name`, `name(value)`, `Global/name` or `guid/name`.
local function call_xml(owner, node, event, by, value)
  local name = ui.attribute(owner.ui, node, event)
  if not name or name == "" then return end
  local bracket = string.find(name, "(", 1, true)
  if bracket then name, value = string.sub(name, 1, bracket - 1), string.sub(name, bracket + 1, -2) end
  local slash = string.find(name, "/", 1, true)
  local target = slash and string.sub(name, 1, slash - 1)
  local host = not target and owner or target == "Global" and world.global or world.by_guid[target]
  if not host then return scripts.report_missing(owner, name) end
  scripts.call_named(host, string.sub(name, (slash or 0) + 1), people.proxy(by), value, node.attributes.id)
end

local function element(act, entries, what)
  local owner = act.object or world.global
  local nodes = ui.controls(owner, act.by, entries)
  local by_id = owner.ui and owner.ui.by_id[act.label]
  if by_id and tables.index_of(nodes, by_id) then return owner, by_id end
  return owner, choose(nodes, act.label, what .. " that " .. act.by .. " can use called", function(node)
    return entries and node.attributes.id or ui.label(node)
  end)
end

function controls.click_xml(act)
  local owner, node = element(act, false, "button")
  for _, event in ipairs({ "onMouseEnter", "onMouseDown", "onMouseUp", "onClick", "onMouseExit" }) do
    if owner.ui.defaults[node] then call_xml(owner, node, event, act.by, act.value or act.alt and "-2" or "-1") end
  end
end

local function has_button(object, label)
  for _, button in ipairs(object.buttons) do
    if originals.means(button.label, label) then return true end
  end
  return type(label) == "number" and object.buttons[1] ~= nil
end

function controls.click(act)
  local object = act.object
  if not object or (object.ui and object.ui.nodes[1] and not has_button(object, act.label)) then
    return controls.click_xml(act)
  end
  local button = choose(object.buttons, act.label, "button")
  if not views.is_clickable(button) then guard.impossible('"' .. button.label .. '" is only a label') end
  call_widget(button, button.click_function, object.proxy, act.by, act.alt or false)
end

function controls.type_in(act)
  local input, object = choose(act.object.inputs, act.index or 0, "input"), act.object
  input.value = act.text
  for _, selected in ipairs({ true, false }) do
    local corrected = call_widget(input, input.input_function, object.proxy, act.by, input.value, selected)
    if type(corrected) == "string" then input.value = corrected end
  end
end

-- What is typed does not reach the element's attributes unless a script sets them.
function controls.enter(act)
  local owner, node = element(act, true, "field")
  local value = act.value == true and "True" or act.value == false and "False" or tostring(act.value)
  call_xml(owner, node, "onValueChanged", act.by, value)
  if node.tag == "InputField" and owner.ui.defaults[node] then call_xml(owner, node, "onEndEdit", act.by, value) end
end

function controls.choose(act)
  local object = act.object
  local item = choose((object or world.global).menu, act.label, "menu item")
  item.callback(act.by, vector.of(object and object.position or CENTRE), object and object.proxy)
end

function controls.hotkey(act)
  local hotkey, object = choose(world.hotkeys, act.label, "hotkey"), act.object
  for _, released in ipairs(hotkey.on_release and { false, true } or { false }) do
    hotkey.callback(act.by, object and object.proxy, vector.of(object and object.position or CENTRE), released)
  end
end

function controls.answer(act)
  local dialog = world.dialogs[act.by] or guard.impossible(act.by .. " has no dialog open")
  local option = dialog.options and choose(dialog.options, act.value or 0, "option", tostring)
  world.dialogs[act.by] = nil
  if dialog.kind == "confirm" then
    dialog.callback(act.by)
  elseif dialog.kind == "color" then
    dialog.callback(color.read(act.by), act.by)
  elseif option then
    dialog.callback(option, tables.index_of(dialog.options, option), act.by)
  else
    dialog.callback(tostring(act.value or ""), act.by)
  end
end

return controls
