-- Cards spawn late and dice take time. A task is a function that may wait for them.
-- Tasks run one at a time, in order, so two quick clicks never interleave.
local errors = require("errors")
local events = require("events")

local tasks = {}

local queue, current, is_inside = {}, nil, false

local proceed

local function drop_failed_task()
  current, is_inside = nil, false
  proceed()
end

-- Gives whether the task waits. Some of the game's errors pass through resume and pcall, so the
-- next task is started by an alarm that only success turns off.
local function resume()
  local alarm = Wait.frames(drop_failed_task, 1)
  is_inside = true
  local ok, failure = coroutine.resume(current)
  is_inside = false
  if not ok then error(errors.locate(failure), 0) end
  Wait.stop(alarm)
  return coroutine.status(current) == "suspended"
end

function proceed()
  while current or #queue > 0 do
    -- The game's resume drops an error's line, so it is looked up inside the task.
    current = current or coroutine.create(errors.guard(table.remove(queue, 1)))
    if resume() then return end
    current = nil
  end
  errors.guard(events.emit)("idle")
end

function tasks.run(task)
  queue[#queue + 1] = task
  if not current then proceed() end
end

local function must_be_inside()
  if not is_inside then errors.blame_caller("only a task can wait: wrap the call in tasks.run(function() ... end)") end
end

function tasks.wait_frames(count)
  must_be_inside()
  Wait.frames(proceed, count)
  coroutine.yield()
end

-- Gives false if it has not come true in time: a player may have got in the way.
function tasks.wait_until(is_true, seconds)
  must_be_inside()
  if is_true() then return true end
  -- The timer is separate, so that the task goes on even if the condition fails.
  local timer
  local poll = Wait.condition(function()
    Wait.stop(timer)
    proceed()
  end, errors.guard(function() return is_true() and true or false end))
  timer = Wait.time(function()
    Wait.stop(poll)
    proceed()
  end, seconds or 3)
  coroutine.yield()
  return is_true() and true or false
end

return tasks
