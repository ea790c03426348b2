-- `UI`, of Global and of objects. The record is the owner's `{owner = ...}`.
local clock = require("clock")
local guard = require("guard")
local proxies = require("proxies")
local tables = require("tables")
local ui = require("ui")
local world = require("world")
local xml = require("xml")

local methods = {}

local function element(screen, id)
  local state = ui.of(screen.owner)
  return state.by_id[guard.text(id, "the id")] or guard.unwise('no XML element has the id "' .. tostring(id) .. '"'
    .. (state.loading and " yet: wait until UI.loading is false" or ""))
end

local function read(screen, id)
  return ui.of(screen.owner).by_id[guard.text(id, "the id")] or { attributes = {} }
end

function methods.getAttribute(screen, id, name) return read(screen, id).attributes[xml.attribute_name(name)] end
function methods.getAttributes(screen, id) return tables.copy(read(screen, id).attributes) end
function methods.getValue(screen, id) return read(screen, id).value end
function methods.getXml(screen) return xml.write(ui.of(screen.owner).nodes) end
function methods.getXmlTable(screen) return tables.deep_copy(ui.of(screen.owner).nodes) end

function methods.setAttributes(screen, id, values)
  local node = element(screen, id)
  if not node then return false end
  if node.tag == "Button" and values.text ~= nil and not world.lenient then
    node.attributes.textColor, node.attributes.colors = nil, nil
  end
  for name, value in next, values do
    local is_plain = type(value) == "boolean" or world.lenient and type(value) == "table"
    node.attributes[xml.checked_attribute(node.tag, name)] = is_plain and tostring(value) or guard.text(value, name)
  end
  if values.id then ui.of(screen.owner).by_id[node.attributes.id] = node end
  return true
end

function methods.setAttribute(screen, id, name, value)
  if value == nil then guard.unwise("the value of " .. tostring(name) .. " is nil") end
  return methods.setAttributes(screen, id, { [name] = value })
end

function methods.setValue(screen, id, value)
  local node = element(screen, id)
  if node then node.value = guard.text(value, "the value") end
  return node ~= nil
end

function methods.setClass(screen, id, classes) return methods.setAttributes(screen, id, { class = classes }) end

function methods.show(screen, id) return methods.setAttributes(screen, id, { active = "true" }) end
function methods.hide(screen, id) return methods.setAttributes(screen, id, { active = "false" }) end

local function replace(screen, nodes, text, assets)
  local owner, state = screen.owner, ui.build(nodes)
  owner.data.XmlUI = text
  if assets then methods.setCustomAssets(screen, assets) end
  local old = ui.of(owner)
  clock.cancel(old.loading)
  old.loading = clock.after(world.random.between(2, 4), function() owner.ui = state end)
  return true
end

function methods.setXml(screen, text, assets)
  return replace(screen, xml.parse(guard.text(text, "the XML")), text, assets)
end

function methods.setXmlTable(screen, nodes, assets)
  nodes = xml.checked(guard.expect(nodes, "table", "the XML table"))
  return replace(screen, nodes, xml.write(nodes), assets)
end

function methods.getCustomAssets(screen)
  return tables.map(screen.owner.data.CustomUIAssets or {}, function(asset)
    return { name = asset.Name, url = asset.URL }
  end)
end

function methods.setCustomAssets(screen, assets)
  screen.owner.data.CustomUIAssets = tables.map(assets, function(asset)
    return { Name = asset.name, URL = asset.url }
  end)
  return true
end

local class = {
  name = "UI", methods = methods,
  getters = { loading = function(screen) return ui.of(screen.owner).loading ~= nil end },
}

return {
  class = class,
  of = function(owner)
    owner.screen = owner.screen or proxies.new(class, { owner = owner })
    return owner.screen
  end,
}
