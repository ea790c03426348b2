-- The room's own classes: notes, light, music, the table, the grid, time, casts and the web.
local clock = require("clock")
local color = require("api.color")
local geometry = require("geometry")
local guard = require("guard")
local objects = require("objects")
local proxies = require("proxies")
local shapes = require("shapes")
local tables = require("tables")
local vector = require("api.vector")
local world = require("world")

local classes = {}

local function class(name, members)
  classes[name] = proxies.add_members({ name = name, methods = {} }, members or {})
  return classes[name].methods
end

-- `getX` and `setX`, for something that has no effect here.
local function add_setting(methods, name, read, default)
  methods["get" .. name] = function(record) return read(record.members[name] or default()) end
  methods["set" .. name] = function(record, value)
    record.members[name] = read(value)
    return true
  end
end

local function text(value) return guard.text(value, "the argument") end
local function saved(key) return function() return world.global.data[key] or "" end end

local notes = class("Notes")
notes.getNotes = saved("Note")

function notes.setNotes(_, value)
  world.global.data.Note = guard.text(value, "the notes")
  return true
end

function notes.getNotebookTabs()
  local states = world.global.data.TabStates or {}
  local keys = tables.keys(states)
  table.sort(keys, function(a, b) return (tonumber(a) or 0) < (tonumber(b) or 0) end)
  return tables.map(keys, function(key, at)
    local tab = states[key]
    return { index = at - 1, title = tab.title or "", body = tab.body or "", color = tab.color or "Grey" }
  end)
end

local function write_tabs(tabs)
  world.global.data.TabStates = {}
  for at, tab in ipairs(tabs) do
    world.global.data.TabStates[tostring(at - 1)] = {
      id = at - 1, title = text(tab.title or ""), body = text(tab.body or ""), color = tab.color,
    }
  end
  return true
end

function notes.addNotebookTab(_, tab)
  local tabs = notes.getNotebookTabs()
  tabs[#tabs + 1] = guard.expect(tab, "table", "the tab")
  write_tabs(tabs)
  return #tabs - 1
end

function notes.editNotebookTab(_, changes)
  local tabs = notes.getNotebookTabs()
  local tab = tabs[guard.expect(changes.index or 0, "number", "the index") + 1]
  if not tab then return false end
  tab.title, tab.body, tab.color = changes.title or tab.title, changes.body or tab.body, changes.color or tab.color
  return write_tabs(tabs)
end

function notes.removeNotebookTab(_, index)
  local tabs = notes.getNotebookTabs()
  index = guard.expect(index, "number", "the index")
  return tabs[index + 1] ~= nil and table.remove(tabs, index + 1) and write_tabs(tabs)
end

local lighting = class("Lighting", {
  ambient_intensity = 1.3, ambient_type = 1, light_intensity = 0.54, lut_contribution = 1, lut_index = 0,
  lut_url = "", reflection_intensity = 1,
})
proxies.add_effects(lighting, "apply")
for name in pairs(tables.words("AmbientEquatorColor AmbientGroundColor AmbientSkyColor LightColor")) do
  add_setting(lighting, name, color.read, function() return "White" end)
end

local music = class("MusicPlayer", { playlistIndex = -1, playlist_index = -1, repeat_track = false, shuffle = false })
proxies.add_effects(music, "pause play skipBack skipForward")
add_setting(music, "Playlist", proxies.copy, function() return {} end)
add_setting(music, "CurrentAudioclip", proxies.copy, function() return { url = "", title = "" } end)
function classes.MusicPlayer.getters.loaded() return true end
function classes.MusicPlayer.getters.player_status() return "Ready" end

local furniture, backgrounds = class("Tables"), class("Backgrounds")
add_setting(furniture, "Table", text, saved("Table"))
add_setting(furniture, "CustomURL", text, saved("TableURL"))
add_setting(backgrounds, "Background", text, saved("Sky"))
add_setting(backgrounds, "CustomURL", text, saved("SkyURL"))
function furniture.getTableObject() return objects.table().proxy end

class("Grid", {
  type = 1, show_lines = false, color = color.read("Black"), opacity = 0.75, thick_lines = false, snapping = 1,
  offsetX = 0, offsetY = 0, sizeX = 2, sizeY = 2,
})
class("Info", {
  complexity = "", name = "", type = "", number_of_players = { 0, 0 }, playing_time = { 0, 0 }, tags = {},
})

local function one_frame() return 1 / clock.FPS end
classes.Time = { name = "Time", getters = {
  time = function() return world.frame / clock.FPS end, delta_time = one_frame, fixed_delta_time = one_frame,
} }

local physics = class("Physics", { play_area = 0.5 })
add_setting(physics, "Gravity", function(value) return vector.of(geometry.read(value, "gravity")) end,
  function() return { 0, -25, 0 } end)

local CASTING = tables.words("origin direction type size orientation max_distance debug")
local RAY, SPHERE = 1, 2

function physics.cast(_, how)
  guard.parameters(how, CASTING, "Physics.cast")
  local function read(key) return vector.of(geometry.read(how[key] or {}, "the " .. key)) end
  local origin, direction, size, kind = read("origin"), read("direction"):normalize(), read("size"), how.type or RAY
  local reach = kind == RAY and size:scale(0) or kind == SPHERE and size:set(size.x, size.x, size.x):scale(0.5)
    or shapes.half_of(size, read("orientation"))
  if world.lenient then guard.unmodelled("the exact shapes that Physics.cast hits", true) end
  local most = guard.expect(how.max_distance or math.huge, "number", "max_distance")
  return tables.map(shapes.sweep(origin, direction, reach, most), function(hit)
    return {
      hit_object = hit.object.proxy, distance = hit.distance, point = origin + direction * hit.distance,
      normal = direction * -1,
    }
  end)
end

-- A request goes nowhere, and is never answered.
local web = class("WebRequest")
for name in pairs(tables.words("custom delete get head post put")) do
  web[name] = function()
    guard.unmodelled("WebRequest." .. name)
    world.script.doubt = "WebRequest." .. name
    return { is_done = false, is_error = false, download_progress = 0, upload_progress = 0, dispose = function() end }
  end
end

return classes
