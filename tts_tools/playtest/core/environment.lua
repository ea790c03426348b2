-- A script's own globals. Those of the game are made when they are first read.
local guard = require("guard")
local handlers = require("handlers")
local library = require("sandbox.library")
local names = require("names")
local stand_in = require("stand_in")

local environment = {}

-- The game's globals by name, as functions of the script that asks. `api.globals` fills it.
environment.provided = {}

function environment.new(script)
  local env = {}
  local settled = {} -- the names that have been read or set, so that one set to nil stays so
  local own_meta -- what the script has set with setmetatable(_G, ...)

  local function lookup(name)
    if handlers.is_event(name) then
      script.chained[name] = true
      return script.handlers[name]
    end
    if name == nil or settled[name] then return nil end
    settled[name] = true
    local provide, value = environment.provided[name], nil
    if provide then
      value = provide(script)
    elseif names.globals[name] then
      value = function() return stand_in(name) end
    end
    if value == nil then value = library.get(name) end
    rawset(env, name, value)
    return value
  end

  local function store(name, value)
    if handlers.is_event(name) then return handlers.set(script, name, value) end
    if type(value) == "function" and type(name) == "string" then handlers.check_misspelling(script, name) end
    settled[name] = true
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

return environment
