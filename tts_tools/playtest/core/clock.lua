-- Frames and what is due in them. Frames in which nothing can happen are skipped.
local tables = require("tables")
local world = require("world")

local clock = {}

clock.FPS = 60
local PATIENCE = 20 -- frames for which open conditions are still polled once all else is quiet
local LONGEST_SETTLING = 120 * clock.FPS
local LONGEST_PERIOD = 3 * clock.FPS -- of a repeating timer that settling waits for

local queue -- tasks, the soonest last
local pollers -- functions that run in every frame; one that returns true has had an effect
local last_activity

function clock.reset()
  queue, pollers, last_activity = {}, {}, world.frame
end

-- A background task, such as a timer that repeats for ever, does not keep the table from settling.
function clock.after(frames, action, background)
  local task = { due = world.frame + math.max(1, frames), action = action, background = background }
  local index = #queue
  while index > 0 and queue[index].due <= task.due do
    queue[index + 1] = queue[index]
    index = index - 1
  end
  queue[index + 1] = task
  return task
end

function clock.cancel(task)
  if task then tables.remove(queue, task) end
end

function clock.poll(poller)
  pollers = tables.list(pollers)
  pollers[#pollers + 1] = poller
end

function clock.stop_polling(poller)
  pollers = tables.list(pollers)
  tables.remove(pollers, poller)
end

-- Goes to the next frame in which something happens, but not past `limit`.
local function step(limit)
  local soonest, polling = queue[#queue], pollers
  world.frame = polling[1] and world.frame + 1 or math.min(limit, soonest and soonest.due or limit)
  while soonest and soonest.due <= world.frame do
    queue[#queue] = nil
    if not soonest.background then last_activity = world.frame end
    soonest.action()
    soonest = queue[#queue]
  end
  for index = 1, #polling do
    if polling[index]() then last_activity = world.frame end
  end
end

function clock.advance(frames)
  local limit = world.frame + frames
  while world.frame < limit and not world.halted do step(limit) end
end

-- The frame up to which something is still to be expected.
local function horizon()
  local frame = pollers[1] and last_activity + PATIENCE or 0
  for index = 1, #queue do
    local task = queue[index]
    if not task.background then return math.max(frame, task.due) end
    -- A timer that watches the table gets one look at how things have ended up.
    if task.period and task.period <= LONGEST_PERIOD and task.due - task.period <= last_activity then
      frame = math.max(frame, task.due)
    end
  end
  return frame
end

function clock.settle(longest)
  last_activity = world.frame
  local limit = world.frame + (longest or LONGEST_SETTLING)
  local target = math.max(horizon(), world.frame + 1)
  while world.frame < math.min(target, limit) and not world.halted do
    step(math.min(target, limit))
    target = horizon()
  end
end

return clock
