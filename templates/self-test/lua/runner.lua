-- Runs checks one after another, so that none can stop the rest.
-- A check is { name, run }. `run` may wait, and gives whether the fact holds, and what it saw.
-- With `open` set, either answer is fine, and the report only notes it.
local errors = require("errors")

local runner = {}

local PATIENCE = 20 -- seconds for one check, unless it has its own `patience`

function runner.frames(count)
  for _ = 1, count do coroutine.yield() end
end

function runner.seconds(count)
  local finish = Time.time + count
  while Time.time < finish do coroutine.yield() end
end

-- Gives whether it came true in time.
function runner.wait_until(is_true, seconds)
  local finish = Time.time + (seconds or 5)
  while not is_true() do
    if Time.time > finish then return false end
    coroutine.yield()
  end
  return true
end

local function verdict(check, holds, seen)
  if check.open then return "NOTE", holds and "yes" or "no" end
  return holds and "ok" or "FAILED", seen
end

-- `prepare` runs before each check and after the last, and `record` gets each result.
function runner.run(checks, prepare, record, finish)
  local index, thread, deadline, is_inside = 1, nil, 0, false

  local function conclude(status, seen)
    local check = checks[index]
    index, thread, is_inside = index + 1, nil, false
    record(status, check.name, seen)
  end

  local function step()
    local check = checks[index]
    if not check then
      finish()
      return prepare()
    end
    -- First, because some of the game's errors pass through resume and end this handler.
    Wait.frames(step, 1)
    if is_inside then return conclude("ERROR", "see the red line in the chat") end
    if not thread then
      deadline = Time.time + (check.patience or PATIENCE)
      thread = coroutine.create(function()
        prepare()
        runner.frames(2)
        return check.run()
      end)
    end
    if Time.time > deadline then return conclude("ERROR", "it did not end") end
    is_inside = true
    local ok, holds, seen = coroutine.resume(thread)
    is_inside = false
    if not ok then return conclude("ERROR", errors.locate(holds)) end
    if coroutine.status(thread) == "dead" then conclude(verdict(check, holds, seen)) end
  end

  step()
end

return runner
