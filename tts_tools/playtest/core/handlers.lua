-- Which script handles which event, and what is wrong with a handler's name or place.
local ascii = require("ascii")
local clock = require("clock")
local guard = require("guard")
local names = require("names")
local old_events = require("old_events")
local tables = require("tables")
local world = require("world")

local handlers = {}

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

function handlers.runs_every_frame() return EVERY_FRAME[guard.running() or ""] end

handlers.is_event = scope_of

local listeners -- by event, the scripts that handle it; replaced and never changed

function handlers.reset()
  listeners = {}
end

function handlers.listening(event) return listeners[event] end

function handlers.listen(script, event, wanted)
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

function handlers.set(script, event, handler)
  local old = script.handlers[event]
  if handler ~= nil then check_handler(script, event) end
  -- A handler is not lost if it was read before it was replaced, or if it is put back.
  if type(handler) == "function" then script.lost[handler] = nil end
  if type(old) == "function" and type(handler) == "function" and not script.chained[event] and old ~= handler then
    script.lost[old] = guard.placed(event .. " is defined twice, and the game would call only the later one")
  end
  script.handlers[event], script.chained[event] = handler, nil
  local is_function = type(handler) == "function"
  if (type(old) == "function") ~= is_function and is_heard(script, event) then
    handlers.listen(script, event, is_function)
  end
end

-- A function named like an event that does not exist, and that nothing else mentions.
function handlers.check_misspelling(script, name)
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

-- MoonSharp loses values in `a, b = 1, 2` where there is a __newindex, so there the handlers stay
-- plain globals, and are looked for after a script has run or loaded.
function handlers.find(script)
  if not guard.MOONSHARP then return end
  for event in pairs(SCOPES) do
    local handler = rawget(script.env, event)
    if handler ~= nil and handler ~= script.handlers[event] then
      guard.run(script, "the script", handlers.set, script, event, handler)
    end
  end
end

return handlers
