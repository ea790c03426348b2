-- One sitting at the table: opening a save, and a player's act from start to rest.
local acts = require("acts")
local clock = require("clock")
local guard = require("guard")
local people = require("people")
local saving = require("saving")
local secrets = require("secrets")
local tables = require("tables")
local views = require("views")
local world = require("world")

require("api.object")
require("api.globals")
require("api.unlisted")

local session = {}

local ANYBODY_S = { sit = true, end_turn = true }

function session.settle()
  clock.settle()
  if not world.lenient then secrets.check() end
end

-- `how` has `seed`, and may have `seated`, `lenient`, `quirks` and `autosaves`.
function session.open(save, how)
  world.reset(how.seed, how.quirks, how.lenient)
  guard.watch()
  world.people, world.autosaves = {}, how.autosaves ~= false
  world.loaded = { save = save }
  saving.load(world.loaded, function()
    local seats = how.seated or people.seats()
    for _, color in ipairs(seats) do people.join(color) end
    if not seats[1] and not how.seated then people.join("White") end
    if not how.lenient then people.join("Grey") end
    secrets.reset()
  end)
end

function session.reload()
  world.loaded = saving.snapshot()
  saving.load(world.loaded)
end

function session.save_and_play(given)
  local save = tables.copy(world.loaded.save)
  save.LuaScript = given.source or save.LuaScript
  world.loaded = { save = save, ids = world.loaded.ids }
  saving.load(world.loaded)
end

function session.rewind() saving.load(world.rewind_point) end

function session.object(id)
  return world.by_id[id] or guard.impossible("that object is gone: it joined a pile or was deleted")
end

function session.act(name, act)
  guard.renew()
  act.by = act.by or people.seated()[1] or "Grey"
  local person = people.at(act.by)
  if not person and act.by == "Black" then person = people.join("Black") end
  if not person and not ANYBODY_S[name] then guard.impossible("nobody sits at " .. tostring(act.by)) end
  if act.object and views.is_hidden(act.object, act.by, "invisible") then
    guard.impossible(act.by .. " cannot see this")
  end
  if person then person.hover = act.object end
  return acts[name](act)
end

return session
