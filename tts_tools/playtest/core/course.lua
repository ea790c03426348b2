-- How a game goes, by the events of the Lua library, whatever its table calls them.
local world = require("world")

local course = {}

local HEARD = {}

function HEARD.turn_start(now, seat) now.first, now.seat, now.phase = now.first or seat, seat, nil end
function HEARD.phase_start(now, name) now.phase = name end
function HEARD.turn_end(now) now.seat, now.phase = nil, nil end
function HEARD.game_over(now, winner) now.finished, now.winner = true, winner end

function course.hear(name, ...)
  if HEARD[name] then HEARD[name](world.course, ...) end
end

return course
