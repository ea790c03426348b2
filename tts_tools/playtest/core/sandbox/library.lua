-- The part of Lua's standard library that scripts have, and the compiling of a script.
local clock = require("clock")
local extras = require("sandbox.extras")
local guard = require("guard")
local numbers = require("sandbox.numbers")
local operators = require("sandbox.operators")
local proxies = require("proxies")
local tables = require("tables")
local world = require("world")

local library = {}

local EPOCH = 1750000000 -- a fixed day, so that a seed repeats a game
local unpack, pick = table.unpack, tables.pick

local base = pick(_G, "assert error ipairs next pairs rawequal rawget rawlen rawset select tonumber _VERSION")
local modules = {
  coroutine = pick(coroutine, "running status yield"),
  math = tables.copy(math),
  os = pick(os, "difftime"),
  string = pick(string, "byte char find format gmatch gsub len lower match rep reverse sub upper"),
  table = pick(table, "concat insert pack remove sort unpack"),
}

base.type = proxies.type
base.unpack = unpack

function base.tostring(value)
  if type(value) == "number" and not guard.MOONSHARP then
    return numbers.text(value)
  end
  return tostring(value)
end

local function strict_error(message, level)
  if type(message) ~= "string" and type(message) ~= "number" then
    (world.lenient and guard.fail or guard.refuse)("the game's error() takes only text, not a " .. type(message))
  end
  guard.no_doubt()
  error(message, level == 0 and 0 or (level or 1) + 1)
end

local function caught(ok, ...)
  if not ok then guard.check_memory((...)) end
  if not ok and type((...)) == "string" and string.find((...), "stack overflow", 1, true) then
    guard.refuse("runaway recursion, which pcall does not catch in the game")
  end
  return guard.unless_exhausted(ok, ...)
end

function base.pcall(action, ...)
  if guard.MOONSHARP then return caught(pcall(action, ...)) end
  return caught(xpcall(action, guard.note_callers, ...))
end

-- Lua's own would run the handler where the limits are off.
function base.xpcall(action, handler, ...)
  local results = table.pack(base.pcall(action, ...))
  if results[1] then return unpack(results, 1, results.n) end
  return false, handler(results[2])
end

function base.getmetatable(value)
  if proxies.type(value) ~= "table" then return nil end
  return getmetatable(value)
end

function base.setmetatable(target, meta)
  if type(meta) == "table" and rawget(meta, "__gc") ~= nil then
    guard.unwise("the game has no __gc")
    meta.__gc = nil
  end
  return setmetatable(target, meta)
end

function modules.coroutine.create(body) return guard.watch(coroutine.create(body)) end

-- Unlike its pcall, the game's resume gives an error without its place.
local function unplaced(ok, first, ...)
  if not ok and type(first) == "string" then first = string.gsub(first, "^chunk_%d+:%d+: ", "") end
  return ok, first, ...
end

function modules.coroutine.resume(...) return unplaced(caught(coroutine.resume(...))) end

function modules.coroutine.wrap(body)
  local thread = modules.coroutine.create(body)
  local function finish(ok, ...)
    if not ok then error((...), 0) end
    return ...
  end
  return function(...) return finish(coroutine.resume(thread, ...)) end
end

function modules.math.random(low, high)
  local random = world.script and world.script.random or world.script_random
  if not low then return random.fraction() end
  if not high then low, high = 1, low end
  low, high = low + 0, high + 0
  if high < low then
    guard.unwise("math.random has an empty range, which the game lets pass")
    low, high = high, low
  end
  return random.between(math.floor(low), math.floor(high))
end

function modules.math.randomseed() end

function modules.os.clock() return world.frame / clock.FPS end
function modules.os.time(date) return date and os.time(date) or EPOCH + 0.25 + modules.os.clock() end
function modules.os.date(format, time) return os.date(format, math.floor(time or modules.os.time())) end

if not guard.MOONSHARP then
  local lists = require("sandbox.lists")
  modules.string = require("sandbox.strings")
  modules.math.fmod, modules.math.modf, modules.math.huge = numbers.fmod, numbers.modf, 1.7976931348623157e308
  modules.table.remove, modules.table.sort, modules.table.unpack = lists.remove, lists.sort, lists.unpack
  base.error = strict_error
  base.pairs, base.next, base.unpack, base.tonumber = lists.pairs, lists.next, lists.unpack, numbers.tonumber
end

-- `text:method()` finds what the running script has added to its own `string`, too.
getmetatable("").__index = setmetatable(tables.copy(modules.string), {
  __index = function(_, name)
    local own = world.script and world.script.env and rawget(world.script.env, "string")
    return type(own) == "table" and rawget(own, name) or world.lenient and extras.string[name] or nil
  end,
})

-- A standard global. Each script gets its own copy of a module.
function library.get(name)
  local module = modules[name] and tables.copy(modules[name])
  local extra = world.lenient and extras[name]
  if type(extra) ~= "table" then return module or base[name] or extra or nil end
  module = module or {}
  for key, value in pairs(extra) do module[key] = value end
  return module
end

library.sources = {}
local compiled = {}

local function compile(source, name)
  local chunk, problem = load(source, name, "t", {})
  if not chunk and not guard.MOONSHARP then
    source = require("plain_lua")(source) -- given by engine.py
    chunk, problem = load(source, name, "t", {})
  end
  if not chunk then return nil, problem end
  if not guard.MOONSHARP then
    local rewritten, escape = operators.rewrite(source)
    if escape and not world.lenient then
      local line = select(2, string.gsub(string.sub(source, 1, escape), "\n", "")) + 1
      return nil, string.sub(name, 2) .. ":" .. line
        .. ": the game reads a byte escape above 127 as one character. Type the character itself"
    end
    source = rewritten
  end
  local wrapped = "local " .. operators.NAMES .. " = ...; return function(_ENV, ...) " .. source .. "\nend"
  chunk, problem = load(wrapped, name, "t", {})
  return chunk and chunk(unpack(operators.CHECKS)), problem
end

-- The chunk's number, and a function that runs it in given globals, or nil and the syntax error.
function library.compile(source)
  if not compiled[source] then
    local number = #library.sources + 1
    library.sources[number] = source
    local run, problem = compile(source, (guard.MOONSHARP and "chunk_" or "=chunk_") .. number)
    compiled[source] = { number = number, run = run, problem = problem }
  end
  local entry = compiled[source]
  return entry.number, entry.run, entry.problem
end

return library
