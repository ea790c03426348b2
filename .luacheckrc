-- Scripts get only the globals that the game has, from the lint's own list of names.
local names = assert(io.open("tts_tools/luatools/api_names.toml")):read("*a")
local function words(key) return names:match("\n" .. key .. ' = """(.-)"""'):gmatch("%S+") end

local game = { globals = { "_G" }, read_globals = {
  "assert", "error", "getmetatable", "ipairs", "next", "pairs", "pcall", "rawequal", "rawget",
  "rawlen", "rawset", "select", "setmetatable", "tonumber", "tostring", "type", "xpcall",
  "require", -- defined by the bundle
  coroutine = stds.lua52.read_globals.coroutine, math = stds.lua52.read_globals.math,
  string = stds.lua52.read_globals.string, table = stds.lua52.read_globals.table,
  os = { fields = { "clock", "date", "difftime", "time" } },
} }
for name in words("globals") do
  game.read_globals[name] = { other_fields = true, read_only = false }
end
for _, scope in ipairs({ "universal", "global", "object" }) do
  for name in words(scope) do table.insert(game.globals, name) end
end

std = game
max_line_length = 120
exclude_files = { ".venv", "build" }
files["tts_tools/playtest/core"] = { std = "lua52", read_globals = { "_MOONSHARP" } }
