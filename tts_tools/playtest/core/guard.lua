-- Runs scripts' code within limits, and turns what goes wrong into entries of `world.errors`.
local world = require("world")

local guard = {}

guard.MOONSHARP = _MOONSHARP ~= nil

local STEP = 1000 -- instructions between two looks at the limits
local MAX_STEPS = 50000
local MAX_SECONDS = 20
local MAX_ERRORS = 200
local sethook, getinfo = debug.sethook, debug.getinfo

-- The outermost call into a script that is under way: {steps, limit, refusal, exhausted, after}.
local call = nil
local spent = 0 -- steps of all calls since a player last acted

function guard.renew() spent = 0 end

-- "chunk_3:12: ", for the innermost line of a script.
local function place()
  for level = 2, getinfo and 60 or 0 do
    local info = getinfo(level, "Sl")
    if not info then break end
    if string.sub(info.source, 1, 7) == "=chunk_" and info.currentline > 0 then
      return info.short_src .. ":" .. info.currentline .. ": "
    end
  end
  return ""
end

-- The lines of scripts that were running when the last error was first raised, innermost first.
local callers = {}

function guard.note_callers(message)
  if type(message) == "string" and string.find(message, ".lua, line ", 1, true) then return message end
  callers = {}
  for level = 2, getinfo and 60 or 0 do
    local info = getinfo(level, "Sl")
    if not info then break end
    if string.sub(info.source, 1, 7) == "=chunk_" then
      callers[#callers + 1] = { chunk = tonumber(string.sub(info.source, 8)), line = info.currentline }
    end
  end
  return message
end

local function placed(message)
  if type(message) ~= "string" then message = "an error that is a " .. type(message) end
  guard.note_callers(message)
  if string.sub(message, 1, 6) == "chunk_" then return message end
  local _, own_place = string.find(message, "^double/[%w./_]+:%d+: ")
  return place() .. string.sub(message, (own_place or 0) + 1)
end
guard.placed = placed

-- An error that the game raises too, and that a script may catch.
function guard.fail(message)
  error(place() .. message, 0)
end

-- Something that would go wrong quietly in the game, so `pcall` does not hide it.
function guard.refuse(message)
  message = place() .. message
  if call then call.refusal = call.refusal or message end
  error(message, 0)
end

-- An exception of the game's own code, which passes through pcall and coroutine.resume.
function guard.abort(message)
  if call then call.exhausted = true end
  guard.refuse(message)
end

-- An action that a test or a bot asked for and that no player could do.
function guard.impossible(message)
  error("impossible: " .. message, 0)
end

-- The reason, if this error came from `impossible`. MoonSharp puts a place before it.
function guard.impossibility(problem)
  local _, last = string.find(tostring(problem), "impossible: ", 1, true)
  return last and string.sub(problem, last + 1)
end

local function watch()
  local current = call
  if not current then
    -- Only a metamethod gets here, on a table that a script has left with the game.
    local running = getinfo(2, "S")
    if running.what == "Lua" and string.sub(running.source, 1, 7) == "=chunk_" then
      error("a metamethod runs too long", 2)
    end
    return
  end
  current.steps, spent = current.steps + 1, spent + 1
  if current.steps % 50 == 0 then
    current.started = current.started or os.clock()
    if os.clock() - current.started > MAX_SECONDS then current.limit = 0 end
  end
  if current.steps > current.limit or spent > 4 * MAX_STEPS then
    current.exhausted = true
    guard.refuse(current.what .. " runs too long, and would freeze the game. Is a loop endless?")
  end
end

-- Limits apply to each coroutine separately.
function guard.watch(thread)
  if not sethook then return thread end
  if thread then sethook(thread, watch, "", STEP) else sethook(watch, "", STEP) end
  return thread
end

-- Passes on the results of `pcall` or `resume`, unless what they caught was the end of the limit.
function guard.unless_exhausted(...)
  if call and call.exhausted then error(call.refusal, 0) end
  return ...
end

function guard.report(script, message)
  -- Scripts that fail again and again would keep the table busy for nothing.
  if #world.errors >= MAX_ERRORS then error("too many errors", 0) end
  local _, last, chunk, line = string.find(message, "^chunk_(%d+):%(?(%d+)[^ ]* ")
  world.errors[#world.errors + 1] = {
    script = script.name,
    chunk = tonumber(chunk or script.chunk or 0),
    line = line and tonumber(line),
    message = string.sub(message, (last or 0) + 1),
    callers = callers,
  }
  callers = {}
end

-- Calls `action` when control has gone back from scripts to the game.
function guard.afterwards(action)
  if not call then return end
  call.after = call.after or {}
  call.after[#call.after + 1] = action
end

-- The name of the outermost handler that is running.
function guard.running()
  return call and call.what
end

function guard.limit(instructions)
  call.limit = math.min(call.limit, call.steps + instructions / STEP)
end

-- Runs a handler of `script`. Returns whether it ended well, and its first result.
function guard.run(script, what, handler, ...)
  local outer, outer_script = call, world.script
  local current = outer or { steps = 0, limit = MAX_STEPS, what = what }
  call, world.script = current, script
  local ok, result = xpcall(handler, placed, ...)
  call, world.script = outer, outer_script
  if outer and current.exhausted then error(current.refusal, 0) end
  local refusal = current.refusal
  current.refusal = nil
  if refusal or not ok then guard.report(script, refusal or result) end
  if not outer and current.after then
    for _, action in ipairs(current.after) do action() end
  end
  if refusal or not ok then return false, nil end
  return true, result
end

-- Lets the game run on from inside a bot, whose limit is not the scripts' limit.
function guard.outside(action, ...)
  local outer, outer_script = call, world.script
  call, world.script = nil, nil
  local ok, result = pcall(action, ...)
  call, world.script = outer, outer_script
  if not ok then guard.fail(guard.impossibility(result) or tostring(result)) end
  return result
end

function guard.expect(value, kind, what)
  if type(value) ~= kind then
    guard.fail(what .. " must be a " .. kind .. ", not " .. type(value))
  end
  return value
end

-- The game turns a number into text where it wants text, and nothing else.
function guard.text(value, what)
  if type(value) == "number" then return tostring(value) end
  return guard.expect(value, "string", what)
end

-- A table of named parameters, of which the game would ignore a misspelt one.
function guard.parameters(given, known, what)
  for key in next, guard.expect(given, "table", "the argument of " .. what) do
    if not known[key] then guard.refuse(what .. ' has no parameter "' .. tostring(key) .. '"') end
  end
  return given
end

return guard
