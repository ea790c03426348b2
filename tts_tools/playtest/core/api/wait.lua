-- `Wait`, and the coroutines that the game resumes in every frame.
local clock = require("clock")
local guard = require("guard")
local proxies = require("proxies")
local scripts = require("scripts")
local tables = require("tables")
local world = require("world")

local methods = {}

-- A wait that has scheduled itself this often is taken to go on for ever.
local ENDLESS_CHAIN = 200
local ENDLESS_FRAMES = 30 * clock.FPS -- and so is a coroutine that has run this long
local MAX_PENDING = 1000
local chain = 0 -- how many waits led up to the one that is running

local function frames_in(seconds)
  return math.max(1, math.ceil(guard.expect(seconds, "number", "the time") * clock.FPS - 1e-6))
end

local function begin()
  local most = world.lenient and 3 * MAX_PENDING or MAX_PENDING
  if world.pending >= most then guard.give_up("more than " .. most .. " waits are pending") end
  world.pending = world.pending + 1
  local wait = { id = world.new_id(), script = world.script, chain = chain + 1 }
  world.waits[wait.id] = wait
  return wait
end

local function finish(wait)
  world.waits[wait.id], world.pending = nil, world.pending - 1
  clock.cancel(wait.task)
  if wait.poller then clock.stop_polling(wait.poller) end
end

local function fire(wait, action)
  chain = wait.chain
  action()
  chain = 0
end

local function schedule(wait, frames, repetitions, action)
  wait.task = clock.after(frames, function()
    wait.task = nil
    local is_last = wait.script.stopped or (repetitions >= 0 and repetitions <= 1)
    if is_last then finish(wait) else schedule(wait, frames, repetitions - 1, action) end
    fire(wait, action)
  end, repetitions < 0 or wait.chain > ENDLESS_CHAIN)
  wait.task.period = frames
  return wait.id
end

function methods.frames(_, action, count)
  count = math.ceil(guard.expect(count or 1, "number", "the number of frames"))
  return schedule(begin(), math.max(count, 1), 1, scripts.callback(action, "the function of Wait.frames"))
end

function methods.time(_, action, seconds, repetitions)
  return schedule(begin(), frames_in(seconds), repetitions or 1, scripts.callback(action, "the function of Wait.time"))
end

function methods.condition(_, action, condition, timeout, on_timeout)
  action = scripts.callback(action, "the function of Wait.condition")
  condition = scripts.callback(condition, "the condition of Wait.condition")
  on_timeout = on_timeout and scripts.callback(on_timeout, "the timeout function of Wait.condition")
  local wait = begin()
  function wait.poller()
    if not world.waits[wait.id] then return false end
    local ok, is_met = condition()
    if ok and not is_met then return false end
    finish(wait)
    if ok then fire(wait, action) end
    return wait.chain <= ENDLESS_CHAIN
  end
  clock.poll(wait.poller)
  if timeout then schedule(wait, frames_in(timeout), 1, on_timeout or function() end) end
  return wait.id
end

function methods.stop(_, id)
  if id == nil then return guard.unwise("the id given to Wait.stop is nil") or false end
  local wait = world.waits[guard.expect(id, "number", "the id given to Wait.stop")]
  if wait then finish(wait) end
  return wait ~= nil
end

function methods.stopAll()
  local own = {}
  for _, wait in pairs(world.waits) do
    if wait.script == world.script then own[#own + 1] = wait end
  end
  for _, wait in ipairs(own) do finish(wait) end
end

local function start_coroutine(script, name)
  local thread = guard.watch(coroutine.create(scripts.global(script, name)))
  local started = world.frame
  local function resume()
    if script.stopped then return end
    guard.run(script, name, function()
      local ok, result = guard.unless_exhausted(coroutine.resume(thread))
      if not ok then error(result, 0) end
      local is_running = coroutine.status(thread) ~= "dead"
      if is_running and world.lenient and type(result) == "number" and result ~= 0 then
        return guard.unwise("the coroutine " .. name .. " ends when it yields anything but 0")
      end
      if is_running then return clock.after(1, resume, world.lenient and world.frame - started > ENDLESS_FRAMES) end
      if result ~= 1 then guard.unwise("the coroutine " .. name .. " must end with `return 1`") end
    end)
  end
  resume()
end

local timer = { name = "Timer", methods = {} }
local TIMING = tables.words("identifier function_name function_owner parameters delay repetitions")

-- Timers are known by a name that all scripts share.
function timer.methods.create(_, how)
  local name = guard.text(guard.parameters(how, TIMING, "Timer.create").identifier, "a timer's identifier")
  if world.waits[world.timers[name] or 0] then
    guard.complain('there is already a timer called "' .. name .. '"')
    return false
  end
  local owner, handler = proxies.record(how.function_owner) or world.script.owner, how.function_name
  local parameters, repetitions = proxies.copy(how.parameters), how.repetitions or 1
  world.timers[name] = methods.time(nil, function()
    if not owner.destroyed then scripts.call_named(owner, tostring(handler), parameters) end
  end, how.delay or 0, repetitions == 0 and -1 or repetitions)
  return true
end

function timer.methods.destroy(_, name)
  return methods.stop(nil, world.timers[guard.text(name, "the identifier")] or 0)
end

return { class = { name = "Wait", methods = methods }, timer = timer, start_coroutine = start_coroutine }
