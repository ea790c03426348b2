-- The scripts' `JSON`, with the game's limits.
local guard = require("guard")
local handlers = require("handlers")
local json = require("json")
local proxies = require("proxies")
local utf16 = require("sandbox.utf16")

local methods = {}

local MAX_DECODED = 16000 -- characters: about a second in the game

local function check(value)
  if proxies.record(value) then guard.fail("JSON.encode cannot hold an object. Save its GUID or notes") end
  if type(value) == "table" then proxies.usable(value) end
  if type(value) ~= "string" or guard.MOONSHARP or utf16.is_ascii(value) then return end
  for _, code in ipairs((utf16.units(value))) do
    local low = code % 256
    if code > 255 and (low < 32 or low == 34 or low == 92) then
      guard.unwise('the game\'s JSON.encode turns "' .. utf16.character(code) .. '" into "?". Save ids, not text')
    end
  end
end

local function escaped(code)
  if code > 127 then guard.unwise("the game's JSON.decode garbles \\u escapes. Write the character itself") end
  return utf16.character(code)
end

function methods.encode(_, value) return json.encode(value, check) end
methods.encode_pretty = methods.encode

function methods.decode(_, text)
  if type(text) ~= "string" then guard.fail("the argument of JSON.decode must be a string, not " .. type(text)) end
  if text == "" then return nil end
  if handlers.runs_every_frame() then
    guard.unwise("JSON.decode in " .. guard.running() .. " would slow every frame")
  end
  if utf16.length(text) > MAX_DECODED then
    guard.unwise("JSON.decode of " .. utf16.length(text) .. " characters would freeze the game. Use a Lua table")
  end
  return json.decode(text, escaped)
end

return { name = "JSON", methods = methods }
