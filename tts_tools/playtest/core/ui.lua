-- The XML UI of Global or of an object, as `owner.ui = {nodes, by_id, loading}`, and who sees what.
local guard = require("guard")
local scripts = require("scripts")
local tables = require("tables")
local world = require("world")
local xml = require("xml")

local ui = {}

local parsed = {}

local function index(nodes, state, defaults)
  for _, node in ipairs(nodes) do
    if node.tag == "Defaults" then
      for _, default in ipairs(node.children) do defaults[#defaults + 1] = default end
    else
      local classes = tables.words(node.attributes.class or "")
      local inherited = {}
      for _, default in ipairs(defaults) do
        local class = default.attributes.class
        if default.tag == node.tag and (not class or classes[class]) then
          for name, value in pairs(default.attributes) do inherited[name] = value end
        end
      end
      state.defaults[node] = inherited
      local id = node.attributes.id
      if id and id ~= "" and state.by_id[id] then guard.unwise('two XML elements have the id "' .. id .. '"') end
      if world.lenient and (node.attributes.onDrag or node.attributes.onEndDrag or node.attributes.onBeginDrag) then
        guard.unmodelled("dragging in the XML UI")
      end
      if id then state.by_id[id] = node end
      index(node.children, state, defaults)
    end
  end
  return state
end

function ui.build(nodes)
  return index(nodes, { nodes = nodes, by_id = {}, defaults = {} }, {})
end

function ui.load(owner)
  local text = owner.data.XmlUI or ""
  if text == "" then return end
  guard.run({ name = scripts.name_of(owner) .. " (XML)" }, "the XML", function()
    parsed[text] = parsed[text] or xml.parse(text)
    owner.ui = ui.build(tables.deep_copy(parsed[text]))
  end)
end

function ui.of(owner)
  owner.ui = owner.ui or ui.build({})
  return owner.ui
end

function ui.saved(owner)
  if world.quirks.load_forgets_ui or not owner.ui or owner.ui.loading then return owner.data.XmlUI end
  return owner.ui.nodes[1] and xml.write(owner.ui.nodes) or owner.data.XmlUI
end

function ui.attribute(state, node, name)
  return node.attributes[name] or state.defaults[node][name]
end

function ui.is_off(value) return value == "false" or value == "False" or value == "0" end

function ui.text(node) return node.attributes.text or node.value or "" end

local function is_shown(state, node, color)
  if ui.is_off(ui.attribute(state, node, "active")) then return false end
  local viewers = ui.attribute(state, node, "visibility")
  if not color or not viewers or viewers == "" then return true end
  viewers = "|" .. viewers .. "|"
  local is_host = world.people[1] and world.people[1].color == color
  return string.find(viewers, "|" .. color .. "|", 1, true) ~= nil
    or is_host and (string.find(viewers, "|Host|", 1, true) or string.find(viewers, "|Admin|", 1, true))
end

-- The elements that a colour sees, or that anybody does, in the order of the document.
function ui.visible(owner, color)
  local state, found = owner.ui, {}
  local function walk(nodes)
    for position = 1, #nodes do
      local node = nodes[position]
      if node.tag ~= "Defaults" and is_shown(state, node, color) then
        found[#found + 1] = node
        walk(node.children)
      end
    end
  end
  if state then walk(state.nodes) end
  return found
end

-- What a player would call an element: its own text, else that of its first child.
function ui.label(node)
  local text = ui.text(node)
  return text == "" and node.children[1] and ui.label(node.children[1]) or text
end

local ENTRIES = tables.words("InputField Toggle ToggleButton Slider Dropdown")

-- The visible elements that take a click, or else those that take a value.
function ui.controls(owner, color, entries)
  return tables.filter(ui.visible(owner, color), function(node)
    local usable = entries and ENTRIES[node.tag] or not entries and (ui.attribute(owner.ui, node, "onClick")
      or ui.attribute(owner.ui, node, "onMouseDown") or ui.attribute(owner.ui, node, "onMouseUp"))
    return usable and not ui.is_off(ui.attribute(owner.ui, node, "interactable"))
  end)
end

return ui
