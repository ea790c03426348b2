-- What went wrong, for the reply: `world.errors`, and on a lenient table `world.remarks` too.
local world = require("world")

local reports = {}

local MAX_ERRORS, MAX_REMARKS, MAX_LENGTH = 200, 500, 2000

-- `message` may start with its place, as "chunk_3:12: ".
local function entry(script, message)
  local _, last, chunk, line = string.find(message, "^chunk_(%d+):%(?(%d+)[^ ]* ")
  return {
    script = script.name, chunk = tonumber(chunk or script.chunk or 0), line = line and tonumber(line),
    message = string.sub(message, (last or 0) + 1, (last or 0) + MAX_LENGTH), move = world.move, after = world.doing,
  }
end

-- Copies of one script fail alike, and an onUpdate fails in every frame, so a line is reported once.
local function is_new(kind, found)
  local key = kind .. found.chunk .. ":" .. (found.line or found.message)
  if world.reported[key] then return false end
  world.reported[key] = true
  return true
end

function reports.error(script, message, callers)
  -- Scripts that fail again and again would keep the table busy for nothing.
  if #world.errors >= MAX_ERRORS then
    if not world.lenient then error("too many errors", 0) end
    world.halted = true
  end
  local found = entry(script, message)
  found.callers = callers
  if not world.lenient or is_new("error", found) then world.errors[#world.errors + 1] = found end
end

-- `kind` is "unwise", "doubtful", "unmodelled" (whose message is a name) or "halted".
function reports.remark(kind, script, message)
  local found = entry(script or { name = "the table" }, message)
  found.kind = kind
  if kind == "unmodelled" or kind == "halted" or #world.remarks < MAX_REMARKS and is_new(kind, found) then
    world.remarks[#world.remarks + 1] = found
  end
end

-- For what is found outside a script's run. See `guard.unwise`.
function reports.unwise(script, message)
  if world.lenient then reports.remark("unwise", script, message) else reports.error(script, message) end
end

-- Whether this is the first time that the table hears of it.
function reports.is_first(text)
  local is_first = not world.reported[text]
  world.reported[text] = true
  return is_first
end

return reports
