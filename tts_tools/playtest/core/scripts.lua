-- Each script's own globals, and the events that reach it.
local ascii = require("ascii")
local clock = require("clock")
local guard = require("guard")
local library = require("sandbox.library")
local names = require("names")
local old_events = require("old_events")
local reports = require("reports")
local stand_in = require("stand_in")
local tables = require("tables")
local world = require("world")

local scripts = {}

-- The game's globals by name, as functions of the script that asks. `api.globals` fills it.
scripts.provided = {}

local SCOPES = {}
for scope, events in pairs(names.events) do
  for event in pairs(events) do SCOPES[event] = scope end
end
local BY_LOWER_CASE = {}
for event in pairs(SCOPES) do BY_LOWER_CASE[ascii.lower(event)] = event end

local EVERY_FRAME = tables.words("onUpdate onFixedUpdate update fixedUpdate")

local function scope_of(name)
  return SCOPES[name] or world.lenient and SCOPES[old_events.SUCCESSORS[name or ""] or ""]
end

function scripts.runs_every_frame() return EVERY_FRAME[guard.running() or ""] end

local listeners -- by event, the scripts that handle it; replaced and never changed

function scripts.reset()
  listeners = {}
end

local function listen(script, event, wanted)
  local list = tables.list(listeners[event] or {})
  tables.remove(list, script)
  if wanted then list[#list + 1] = script end
  listeners[event] = list
  if wanted and EVERY_FRAME[event] then
    local function each_frame()
      if script.stopped or type(script.handlers[event]) ~= "function" then return clock.stop_polling(each_frame) end
      if script.loaded then guard.run(script, event, script.handlers[event]) end
    end
    clock.poll(each_frame)
  end
end

local function is_heard(script, event)
  local scope = scope_of(event)
  return scope == "universal" or (scope == "global") == script.is_global
end

local function check_handler(script, event)
  if not is_heard(script, event) then
    guard.unwise("the game calls " .. event .. " only in "
      .. (script.is_global and "an object's script" or "the Global script"))
  elseif not SCOPES[event] then
    guard.unwise(event .. " is an old name. Use " .. old_events.SUCCESSORS[event])
  elseif world.lenient and old_events.NEVER_SENT[event] then
    guard.unmodelled(event)
  end
end

local function set_handler(script, event, handler)
  local old = script.handlers[event]
  if handler ~= nil then check_handler(script, event) end
  -- A handler is not lost if it was read before it was replaced, or if it is put back.
  if type(handler) == "function" then script.lost[handler] = nil end
  if type(old) == "function" and type(handler) == "function" and not script.chained[event] and old ~= handler then
    script.lost[old] = guard.placed(event .. " is defined twice, and the game would call only the later one")
  end
  script.handlers[event], script.chained[event] = handler, nil
  local is_function = type(handler) == "function"
  if (type(old) == "function") ~= is_function and is_heard(script, event) then listen(script, event, is_function) end
end

-- A function named like an event that does not exist, and that nothing else mentions.
local function check_misspelling(script, name)
  local lower = ascii.lower(name)
  local meant = BY_LOWER_CASE[lower] or BY_LOWER_CASE[string.gsub(lower, "p?ed$", "")]
  if not meant and not (string.find(name, "^onObject%u") or string.find(name, "^onPlayer%u")
    or string.find(name, "^tryObject%u")) then return end
  local text = script.source .. (script.owner.data.XmlUI or "")
  local _, first_end = string.find(text, name, 1, true)
  if first_end and string.find(text, name, first_end, true) then return end
  local successor = old_events.SUCCESSORS[name]
  if successor then return guard.unwise(name .. " is an old name. Use " .. successor) end
  guard.unwise("the game has no event " .. name .. (meant and " (but there is " .. meant .. ")" or ""))
end

local function new_globals(script)
  local env = {}
  local own_meta -- what the script has set with setmetatable(_G, ...)

  local function lookup(name)
    if scope_of(name) then
      script.chained[name] = true
      return script.handlers[name]
    end
    local provide, value = scripts.provided[name], nil
    if provide then
      value = provide(script)
    elseif names.globals[name] then
      value = function() return stand_in(name) end
    end
    if value == nil then value = library.get(name) end
    if name ~= nil then rawset(env, name, value) end
    return value
  end

  local function store(name, value)
    if scope_of(name) then return set_handler(script, name, value) end
    if type(value) == "function" and type(name) == "string" then check_misspelling(script, name) end
    rawset(env, name, value)
  end

  env._G = env
  function env.rawget(source, key)
    local value = rawget(source, key)
    if value == nil and source == env then return lookup(key) end
    return value
  end
  function env.rawset(target, key, value)
    if target ~= env then return rawset(target, key, value) end
    store(key, value)
    return target
  end
  function env.setmetatable(target, meta)
    if target ~= env then return library.get("setmetatable")(target, meta) end
    own_meta = meta
    return target
  end

  return setmetatable(env, {
    __metatable = false,
    __index = function(_, name)
      local value, fallback = lookup(name), own_meta and own_meta.__index
      if value ~= nil or not fallback then return value end
      if type(fallback) == "function" then return fallback(env, name) end
      return fallback[name]
    end,
    __newindex = not guard.MOONSHARP and function(_, name, value)
      if own_meta and own_meta.__newindex then return own_meta.__newindex(env, name, value) end
      store(name, value)
    end or nil,
  })
end

-- MoonSharp loses values in `a, b = 1, 2` where there is a __newindex, so there the handlers stay
-- plain globals, and are looked for after a script has run or loaded.
local function find_handlers(script)
  if not guard.MOONSHARP then return end
  for event in pairs(SCOPES) do
    local handler = rawget(script.env, event)
    if handler ~= nil and handler ~= script.handlers[event] then
      guard.run(script, "the script", set_handler, script, event, handler)
    end
  end
end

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
  find_handlers(script)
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
    owner.script.env = new_globals(owner.script)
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
  find_handlers(script)
end

function scripts.stop(owner)
  local script = owner.script
  if not script then return end
  script.stopped = true
  for event in pairs(script.handlers) do listen(script, event, false) end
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
  local list = listeners[event]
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

function scripts.is_heeded(event) return listeners[event] ~= nil and listeners[event][1] ~= nil end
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
