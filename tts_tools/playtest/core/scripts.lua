-- Starts, stops and saves scripts, and sends them events.
local environment = require("environment")
local guard = require("guard")
local handlers = require("handlers")
local library = require("sandbox.library")
local old_events = require("old_events")
local reports = require("reports")
local tables = require("tables")
local world = require("world")

local scripts = {}

-- Runs source in a script's globals. Returns whether it ended well, and its result.
function scripts.execute(script, source)
  local chunk, run, problem = library.compile(source)
  script.chunk = script.chunk or chunk
  if not run then
    if world.lenient and string.find(problem, "too many") then
      reports.remark("unmodelled", script, "functions with more than 200 locals")
    else
      guard.report(script, problem)
    end
    return false, nil
  end
  local ok, result = guard.run(script, "the script", run, script.env)
  handlers.find(script)
  return ok, result
end

function scripts.name_of(owner)
  if owner.is_global then return "Global" end
  local data = owner.data
  local name = (data.Nickname or "") ~= "" and data.Nickname or data.Name
  return world.lenient and name .. " (" .. (data.GUID or "no GUID") .. ")" or name
end

-- Every object has globals, even before its script starts, or with none.
function scripts.of(owner)
  if not owner.script then
    owner.script = {
      owner = owner, source = "", handlers = {}, chained = {}, lost = {}, is_global = owner.is_global or false,
      name = scripts.name_of(owner),
    }
    owner.script.env = environment.new(owner.script)
  end
  return owner.script
end

-- Runs the main chunk of an object's script, or of Global's.
function scripts.start(owner)
  local source = owner.data.LuaScript or ""
  if source == "" and not owner.is_global then return end
  local script = scripts.of(owner)
  script.source, script.name = source, scripts.name_of(owner)
  scripts.execute(script, source)
  local messages = {}
  for _, message in pairs(script.lost) do messages[message] = true end
  for _, message in ipairs(tables.sorted_keys(messages)) do reports.unwise(script, message) end
end

function scripts.load(owner)
  local script = owner.script
  if not script then return end
  script.loaded = true
  scripts.tell(script, "onLoad", owner.data.LuaScriptState or "")
  handlers.find(script)
end

function scripts.stop(owner)
  local script = owner.script
  if not script then return end
  script.stopped = true
  for event in pairs(script.handlers) do handlers.listen(script, event, false) end
end

-- A global of a script, without waking anything in it.
function scripts.global(script, name)
  if not script then return nil end
  return script.handlers[name] or rawget(script.env, name)
end

-- Calls one script's handler, if it has one. Returns the handler's result.
function scripts.tell(script, event, ...)
  local handler = script and not script.stopped and script.handlers[event]
  local result = handler and select(2, guard.run(script, event, handler, ...))
  if world.lenient and old_events.NAMES[event] then scripts.tell(script, old_events.NAMES[event], ...) end
  return result
end

-- A `try` handler forbids by returning nothing, too.
local function forbids(event, result)
  return result == false or result == nil and string.sub(event, 1, 3) == "try"
end

local function claims(_, result) return result == true end

-- Asks one script's handler, if it has one, whether something may happen.
function scripts.permits(script, event, ...)
  local handler = script and not script.stopped and script.handlers[event]
  if not handler then return true end
  local ok, result = guard.run(script, event, handler, ...)
  return not (ok and forbids(event, result))
end

-- Calls every script's handler, until `stops(event, result)`. Says whether that happened.
local function emit(stops, event, ...)
  local list = handlers.listening(event)
  for index = 1, list and #list or 0 do
    local script = list[index]
    if script.loaded and not script.stopped and script.handlers[event] then
      local ok, result = guard.run(script, event, script.handlers[event], ...)
      if ok and stops and stops(event, result) then return true end
      if not ok and not world.quirks.errors_spare_other_handlers then break end
    end
  end
  return false
end

function scripts.emit(event, ...)
  emit(nil, event, ...)
  if old_events.NAMES[event] then emit(nil, old_events.NAMES[event], ...) end
end
function scripts.allow(event, ...) return not emit(forbids, event, ...) end
function scripts.handle(event, ...) return emit(claims, event, ...) end

function scripts.has_handler(owner, name)
  return type(scripts.global(owner.script, name)) == "function" and not owner.script.stopped
end

function scripts.report_missing(owner, name)
  reports.unwise(owner.script or { name = scripts.name_of(owner) }, 'the handler "' .. name
    .. '" is not a global function of this script (the game never finds a local function)')
end

-- Calls the function that a button or an XML element names.
function scripts.call_named(owner, name, ...)
  if not scripts.has_handler(owner, name) then return scripts.report_missing(owner, name) end
  local _, result = guard.run(owner.script, name, scripts.global(owner.script, name), ...)
  return result
end

-- Wraps a function that the running script hands to the game for later.
function scripts.callback(action, what)
  guard.expect(action, "function", what)
  local script = world.script
  return function(...)
    local lingers = script.owner.destroyed and not world.quirks.scripts_end_at_once
    if script.stopped and not lingers then return false, nil end
    return guard.run(script, what, action, ...)
  end
end

local MAX_SAVING_INSTRUCTIONS = 1000000

function scripts.save(owner)
  local script = owner.script
  if not (script and script.loaded and script.handlers.onSave) or script.saving then return end
  script.saving = true
  local ok, state = guard.run(script, "onSave", function()
    if guard.running() == "onSave" and not world.lenient then guard.limit(MAX_SAVING_INSTRUCTIONS) end
    local result = script.handlers.onSave()
    if type(result) ~= "string" then guard.unwise("onSave must return a string, not " .. type(result)) end
    return result
  end)
  script.saving = false
  if ok and type(state) == "string" then owner.data.LuaScriptState = state end
end

return scripts
