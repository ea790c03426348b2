-- State that survives save, load and rewind. Each module keeps a named, versioned slice.
local codec = require("codec")
local events = require("events")
local tr = require("tts-tools/tr")

local state = {}

local FORMAT = 1
local slices = {}

local function refill(slice, values)
  local keys = {}
  for key in pairs(slice.data) do keys[#keys + 1] = key end
  for _, key in ipairs(keys) do slice.data[key] = nil end
  for key, value in pairs(slice.fresh()) do slice.data[key] = value end
  for key, value in pairs(values or {}) do slice.data[key] = value end
end

-- Returns a table that stays the same table, and is refilled on load and by `state.reset`.
--   fresh    function that gives the starting values
--   options  version (1), upgrade(old_data, old_version) -> data, lasting (survives a restart)
function state.slice(name, fresh, options)
  assert(not slices[name], "there is already a state slice named " .. name)
  options = options or {}
  slices[name] = {
    data = fresh(),
    fresh = fresh,
    version = options.version or 1,
    upgrade = options.upgrade,
    lasting = options.lasting,
  }
  return slices[name].data
end

function state.reset()
  for _, slice in pairs(slices) do
    if not slice.lasting then refill(slice) end
  end
end

local function restore(slice, saved)
  local values = saved.data
  if saved.version ~= slice.version then
    values = slice.upgrade and saved.version < slice.version and slice.upgrade(values, saved.version)
  end
  refill(slice, values)
  return values
end

local function load_all(text)
  local saved = codec.decode(text)
  if type(saved) ~= "table" or saved.format ~= FORMAT then return false end
  local whole = true
  for name, slice in pairs(slices) do
    if saved.slices[name] and not restore(slice, saved.slices[name]) then whole = false end
  end
  return whole
end

events.on("onLoad", function(text)
  if text and text ~= "" and not load_all(text) then
    printToAll(tr("Some of what the scripts remembered is from another version, and starts afresh."))
  end
end)

events.expose("onSave", function()
  local saved = {}
  for name, slice in pairs(slices) do saved[name] = { version = slice.version, data = slice.data } end
  return codec.encode({ format = FORMAT, slices = saved })
end)

return state
