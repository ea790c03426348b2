-- An object's buttons, inputs and menu items.
local ascii = require("ascii")
local color = require("api.color")
local geometry = require("geometry")
local guard = require("guard")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")

local methods = {}

local function number(value, what) return guard.expect(value, "number", what) end

local function owner(value, what)
  local record = proxies.record(value)
  if record and record.data then return value end
  guard.unwise(what .. " must be an object or Global")
  return world.global.proxy
end

local SHARED = {
  function_owner = owner, label = guard.text, tooltip = guard.text, index = number,
  position = geometry.read, rotation = geometry.read, scale = geometry.read,
  width = number, height = number, font_size = number, color = color.read, font_color = color.read,
  alignment = number,
}

local DEFAULTS = {
  position = { 0, 0, 0 }, rotation = { 0, 0, 0 }, scale = { 1, 1, 1 }, font_size = 100,
  color = { 1, 1, 1 }, font_color = { 0, 0, 0 },
}

local function define(kind, list, handler_key, own)
  local readers = tables.copy(SHARED)
  readers[handler_key] = guard.text
  for key, reader in pairs(own) do readers[key] = reader end

  local function apply(widget, parameters, what)
    for key, value in next, guard.parameters(parameters, readers, what) do
      if readers[key] then widget[key] = readers[key](value, key) end
    end
    return widget
  end

  -- What scripts see. A removed one stays listed, under its index, until the next frame.
  local function listed(object)
    local lingering = object.lingering[list]
    return lingering and lingering.frame == world.frame and lingering.widgets or object[list]
  end

  local function widget_at(object, index, fail)
    return listed(object)[number(index, "the index") + 1]
      or fail("there is no " .. ascii.lower(kind) .. " with the index " .. index .. " (they start at 0)")
  end

  methods["create" .. kind] = function(object, parameters)
    if parameters == nil then return guard.in_vain("create" .. kind .. " needs a table") or false end
    local defaults = { label = "", tooltip = "", width = 100, height = 100, function_owner = world.global.proxy }
    local widget = apply(defaults, parameters, "create" .. kind)
    if not widget[handler_key] then return guard.complain("create" .. kind .. " needs a " .. handler_key) end
    table.insert(object[list], widget)
    if listed(object) ~= object[list] then table.insert(listed(object), widget) end
    return true
  end

  methods["edit" .. kind] = function(object, parameters)
    if parameters == nil then return guard.in_vain("edit" .. kind .. " needs a table") or false end
    local index = parameters.index or world.lenient and 0
    apply(widget_at(object, index, guard.fail), parameters, "edit" .. kind)
    return true
  end

  methods["remove" .. kind] = function(object, index)
    local widget = widget_at(object, index, guard.complain)
    if not widget then return false end
    object.lingering[list] = { frame = world.frame, widgets = tables.list(listed(object)) }
    tables.remove(object[list], widget)
    return true
  end

  methods["clear" .. kind .. "s"] = function(object)
    object[list], object.lingering[list] = {}, nil
    return true
  end

  methods["get" .. kind .. "s"] = function(object)
    if not listed(object)[1] and world.quirks.no_buttons_give_nil then return nil end
    return tables.map(listed(object), function(widget, position)
      local copy = proxies.copy(widget)
      copy.index = position - 1
      for key, default in pairs(world.lenient and DEFAULTS or {}) do
        copy[key] = readers[key](copy[key] or default, key)
        if readers[key] == geometry.read then copy[key] = vector.of(copy[key]) end
      end
      if kind == "Input" then copy.value = copy.value or "" end
      return copy
    end)
  end
end

define("Button", "buttons", "click_function", { hover_color = color.read, press_color = color.read })
define("Input", "inputs", "input_function", {
  value = guard.text, validation = number, tab = number,
})

function methods.addContextMenuItem(object, label, action)
  local callback = scripts.callback(action, "a menu item's function")
  table.insert(object.menu, { label = guard.text(label, "the label"), callback = callback })
  return true
end

function methods.clearContextMenu(object)
  object.menu = {}
  return true
end

return methods
