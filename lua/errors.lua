-- The game reports an error by its line in the whole bundle. This names the source file instead.
local sources = require("sources")

local errors = {}

-- MoonSharp writes "chunk_0:(36,4-8): ...", and Lua 5.2 writes "name:36: ...".
local PLACES = { ":%((%d+),[%d,%-]+%): ", ":(%d+): " }
local LONGEST_PLACE = 80
local DEEPEST_CALL = 20

function errors.locate(message)
  message = tostring(message)
  local head = message:sub(1, LONGEST_PLACE)
  if head:find(".lua, line ", 1, true) then return message end
  for _, place in ipairs(PLACES) do
    local _, stop, digits = head:find(place)
    for _, source in ipairs(stop and sources or {}) do
      local line, first, last, file = tonumber(digits), source[1], source[2], source[3]
      if line >= first and line <= last then
        return file .. ", line " .. (line - first + 1) .. ": " .. message:sub(stop + 1)
      end
    end
  end
  return message
end

-- For a mistake of the caller's, such as a name that the game does not have. It is placed at the
-- nearest line of the game's own Lua, if `error` can tell that.
function errors.blame_caller(message)
  for level = 2, DEEPEST_CALL do
    local _, failure = pcall(error, message, level)
    failure = errors.locate(failure)
    if failure:sub(1, 4) == "lua/" then error(failure, 0) end
  end
  error(message, 3)
end

-- Wraps a function that the game calls, so that its errors name their file and line.
function errors.guard(handler)
  return function(...)
    local ok, result = pcall(handler, ...)
    if not ok then error(errors.locate(result), 0) end
    return result
  end
end

return errors
