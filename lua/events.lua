-- One dispatcher for the game's events ("onLoad") and the library's own ("turn_start").
-- The game calls a single global function for each event, so modules must share it.
local errors = require("errors")

local events = {}

local handlers = {}
local dispatchers = {}
-- Only a playtest has this.
local observer = rawget(_G, "ttsToolsObserved")

-- Calls the handlers in the order they were added. One that returns false stops the rest.
-- Gives false then; true if a handler gave true; and otherwise nil.
function events.emit(name, ...)
  local answer = nil
  if observer then observer(name, ...) end
  for _, handler in ipairs(handlers[name] or {}) do
    local given = handler(...)
    if given == false then return false end
    answer = given == true or answer
  end
  return answer
end

local function dispatcher(name)
  return errors.guard(function(...)
    local answer = events.emit(name, ...)
    if name:sub(1, 3) == "try" then return answer ~= false end
    return answer
  end)
end

-- A plain `function onLoad()` would replace the dispatcher, so it becomes one more handler.
local function install(name)
  local present = rawget(_G, name)
  if present and present ~= dispatchers[name] then table.insert(handlers[name], present) end
  _G[name] = dispatchers[name]
end

function events.on(name, handler)
  handlers[name] = handlers[name] or {}
  if name:find("^on%u") or name:find("^try%u") then
    dispatchers[name] = dispatchers[name] or dispatcher(name)
    install(name)
  end
  table.insert(handlers[name], handler)
end

-- Call once all modules are loaded.
function events.adopt_globals()
  for name in pairs(dispatchers) do install(name) end
end

-- Makes a function findable by a button or an XML element, and returns the name to give it.
function events.expose(name, handler)
  _G[name] = errors.guard(handler)
  return name
end

return events
