-- Whether a script's failure may come from a part of the game that is not modelled.
-- Gives that part's name. `failed` is the call that failed: see `guard`.

-- Whether the message is about a local that the script sets to nil, and never to anything else.
local function is_plainly_nil(script, message)
  local name, source = string.match(message, "local '([%w_]+)' %(a nil value%)"), script.source or ""
  return name and string.find(source, "local " .. name .. " *= *nil%f[%W]")
    and select(2, string.gsub(source, "%f[%w_]" .. name .. " *=[^=]", "")) == 1
end

-- A global may have been left empty by an earlier handler, unless the script never sets it.
return function(script, message, failed)
  local met_stand_in = string.find(message, "table") or string.find(message, "must be a number")
  if met_stand_in then return failed.doubt or failed.lacks end
  local global = string.match(message, "attempt to [%a ]+ global '([%w_]+)'")
  if not global then return not is_plainly_nil(script, message) and failed.doubt end
  return string.find(script.source or "", "%f[%w_]" .. global .. "%s*[=,]") and (failed.doubt or script.doubt)
end
