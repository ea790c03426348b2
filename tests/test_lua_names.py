"""The library can grow and rename its modules without breaking a game's own Lua."""

from tts_tools import playtest
from tts_tools.luatools.bundle import library_modules

MAIN = """
local own = require("card_copies")
function answers()
  return table.concat({
    own.whose,
    tostring(require("stock") == require("tts-tools/card_copies")),
    tostring(require("board") == require("tts-tools/board")),
    type(require("stock").catalog),
  }, " ")
end
"""


def test_a_game_may_have_a_module_named_like_a_newer_one_of_the_library(cli, write):
    folder = write(
        {
            "cards.csv": "name\nImp\n",
            "game.toml": "sheets = { cell_width = 64 }\n",
            "lua/main.lua": MAIN,
            "lua/card_copies.lua": 'return { whose = "mine" }\n',
        }
    )
    table = playtest.Table.load(cli.json("build", folder, "--jobs", 1)["games"][0]["save"])
    assert table.run("return answers()") == "mine true true function"


def test_the_library_takes_no_further_short_name():
    assert len([name for name in library_modules() if not name.startswith("tts-tools/")]) == 35
