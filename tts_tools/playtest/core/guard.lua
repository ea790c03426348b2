-- Runs scripts' code within limits, and turns what goes wrong into entries of `world.errors`.
local doubt_about = require("doubts")
local reports = require("reports")
local world = require("world")

local guard = {}

guard.MOONSHARP = _MOONSHARP ~= nil

local STEP = 1000 -- instructions between two looks at the limits
local LOOKS = 10 -- in each step of a lenient table, where one instruction may copy a huge text
local MAX_STEPS = 50000
local MAX_SECONDS, MAX_LENIENT_SECONDS = 20, 5
local NO_MEMORY = "not enough memory"
local sethook, getinfo = debug.sethook, debug.getinfo

-- The outermost call into a script that is under way: {steps, limit, refusal, exhausted, after, doubt, lacks}.
local call = nil
local spent = 0 -- steps of all calls since a player last acted

-- Given up when a script has taken all memory, so that there is room to say so.
guard.reserve = string.rep(" ", 2 ^ 21)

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
  local is_misuse = own_place and world.lenient and string.find(message, "^double/api/")
  return place() .. (is_misuse and "the game cannot use what this call gives it: " or "")
    .. string.sub(message, (own_place or 0) + 1)
end
guard.placed = placed

-- An error that the game raises too, and that a script may catch.
function guard.fail(message)
  error(place() .. message, 0)
end

-- An error that the game prints, and after which the script goes on.
function guard.complain(message)
  if not world.lenient then guard.fail(message) end
  reports.error(world.script or { name = "the table" }, place() .. message)
  return nil
end

-- Something that would go wrong quietly in the game, so `pcall` does not hide it.
function guard.refuse(message)
  message = place() .. message
  if call then call.refusal = call.refusal or message end
  error(message, 0)
end

-- What the game lets pass, but is unwise. On a lenient table the caller goes on as the game would.
function guard.unwise(message)
  if not world.lenient then guard.refuse(message) end
  if reports.is_first(message) then reports.remark("unwise", world.script, place() .. message) end
  return nil
end

-- A call that the game answers with nil, and that a strict table's scripts may catch.
function guard.in_vain(message) return (world.lenient and guard.unwise or guard.fail)(message) end

-- A part of the game that the double lacks. A handler that `relies` on its result may fail for that reason.
function guard.unmodelled(name, relies)
  if not world.lenient then guard.refuse(name .. " exists in the game, but the playtest double does not model it") end
  if relies then guard.doubt(name) end
  if call then call.lacks = name end
  if reports.is_first(name) then reports.remark("unmodelled", world.script, place() .. name) end
end

-- The running script may have missed something, because `name` is not modelled.
function guard.doubt(name)
  if call then call.doubt = name end
  if world.script then world.script.doubt = name end
end

-- What goes wrong next is the script's own doing.
function guard.no_doubt()
  if call then call.doubt, call.lacks = nil, nil end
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
  local steps = world.lenient and 1 / LOOKS or 1
  current.steps, spent = current.steps + steps, spent + steps
  current.started = current.started or os.clock()
  if os.clock() - current.started > (world.lenient and MAX_LENIENT_SECONDS or MAX_SECONDS) then current.limit = 0 end
  if current.steps > current.limit or spent > 4 * MAX_STEPS and not world.lenient then
    guard.give_up(current.what .. " runs too long, and would freeze the game. Is a loop endless?")
  end
end

-- A script has passed one of the double's limits.
function guard.give_up(message)
  world.halted = world.lenient
  guard.abort(message)
end

function guard.check_memory(problem)
  if problem ~= NO_MEMORY then return end
  guard.reserve = nil
  collectgarbage()
  world.halted = world.lenient
  if not call then return end
  call.exhausted = true
  call.refusal = place() .. call.what .. " uses more than 512 MB of memory. Does a table or a text grow for ever?"
end

-- Limits apply to each coroutine separately.
function guard.watch(thread)
  if not sethook then return thread end
  local count = world.lenient and STEP / LOOKS or STEP
  if thread then sethook(thread, watch, "", count) else sethook(watch, "", count) end
  return thread
end

-- Passes on the results of `pcall` or `resume`, unless what they caught was the end of the limit.
function guard.unless_exhausted(...)
  if call and call.exhausted then error(call.refusal, 0) end
  return ...
end

function guard.report(script, message)
  reports.error(script, message, callers)
  callers = {}
end

local function report_failure(script, message, failed)
  local doubt = world.lenient and not world.halted and doubt_about(script, message, failed)
  if not doubt then return guard.report(script, message) end
  reports.remark("doubtful", script, message .. " (this may come from what is not modelled: " .. doubt .. ")")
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
  if world.lenient and spent > 4 * MAX_STEPS and not world.halted then
    world.halted = true
    reports.remark("halted", script, "the scripts are too busy to be played out")
  end
  if world.halted then return false, nil end
  local outer, outer_script = call, world.script
  local current = outer or { steps = 0, limit = MAX_STEPS, what = what }
  call, world.script = current, script
  local ok, result = xpcall(handler, placed, ...)
  if not ok then guard.check_memory(result) end
  if not ok and world.lenient and string.find(result, "stack overflow", 1, true) then world.halted = true end
  call, world.script = outer, outer_script
  if outer and current.exhausted then error(current.refusal, 0) end
  local refusal = current.refusal
  current.refusal = nil
  if refusal or not ok then report_failure(script, refusal or result, current) end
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

local function converted(value, kind)
  if kind == "number" and type(value) == "string" then return tonumber(value) end
  if kind == "boolean" then return value ~= nil and value ~= 0 and value ~= "false" end
  if kind == "string" and type(value) ~= "table" and type(value) ~= "function" then
    return value == nil and "" or tostring(value)
  end
  return nil
end

function guard.expect(value, kind, what)
  if type(value) == kind then return value end
  local message = what .. " must be a " .. kind .. ", not " .. type(value)
  if not world.lenient or converted(value, kind) == nil then guard.fail(message) end
  guard.unwise(message)
  return converted(value, kind)
end

-- The game turns a number into text where it wants text.
function guard.text(value, what)
  if type(value) == "number" then return tostring(value) end
  return guard.expect(value, "string", what)
end

-- A table of named parameters, of which the game would ignore a misspelt one.
function guard.parameters(given, known, what)
  for key in next, guard.expect(given, "table", "the argument of " .. what) do
    if not known[key] then guard.unwise(what .. ' has no parameter "' .. tostring(key) .. '"') end
  end
  return given
end

return guard
