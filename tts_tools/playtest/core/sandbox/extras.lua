-- What MoonSharp's library has beyond the part that is safe to rely on. Only a lenient table offers it.
local json = require("json")
local stand_in = require("stand_in")
local tables = require("tables")
local utf16 = require("sandbox.utf16")

local function unmodelled(name) return function() return stand_in(name) end end

return {
  _MOONSHARP = { version = "2.0.0.0", luacompat = "5.2" },
  bit32 = tables.copy(bit32),
  collectgarbage = function() return 0 end,
  dynamic = { eval = unmodelled("dynamic.eval"), prepare = unmodelled("dynamic.prepare") },
  json = {
    parse = function(text) return json.decode(text, utf16.character) end,
    serialize = function(value) return json.encode(value) end,
    null = unmodelled("json.null"),
    isNull = function(value) return value == nil end,
  },
  pack = table.pack,
  string = {
    contains = function(text, part) return require("sandbox.strings").find(text, part, 1, true) ~= nil end,
    startsWith = function(text, part) return string.sub(text, 1, #part) == part end,
    endsWith = function(text, part) return part == "" or string.sub(text, -#part) == part end,
    unicode = function(text, at) return utf16.units(text)[at or 1] end,
  },
}
