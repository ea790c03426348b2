"""Data moves one way, only the command line talks, and the tool knows no game."""

import ast
import re
import subprocess
import sys
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOURCES = sorted((ROOT / "tts_tools").rglob("*.py"))
STAGES = [
    *("problems", "progress", "resources", "files", "output", "workers", "web"),
    *("base", "game", "readers", "luatools"),
    *("render", "compile", "tts", "press", "playtest"),
    *("publish", "starter", "preview", "api", "cli"),
]


def stage_of(file):
    return file.relative_to(ROOT / "tts_tools").parts[0].removesuffix(".py")


def imported_stages(file):
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8"))):
        if isinstance(node, ast.Import | ast.ImportFrom):
            assert not getattr(node, "level", 0), f"{file} has a relative import"
            prefix = f"{node.module}." if isinstance(node, ast.ImportFrom) else ""
            names = ((prefix + alias.name).split(".") for alias in node.names)
            yield from (name[1] for name in names if name[0] == "tts_tools" and name[1:])


def test_a_stage_imports_only_earlier_stages():
    wrong = [
        f"{file.relative_to(ROOT)} imports {other}"
        for file in SOURCES
        if not stage_of(file).startswith("__")
        for other in imported_stages(file)
        if other != "__version__" and STAGES.index(other) > STAGES.index(stage_of(file))
    ]
    assert wrong == []


def test_only_the_command_line_prints_or_exits():
    talks = re.compile(
        r"^\s*(print\(|sys\.exit\(|raise SystemExit|(import|from) (click|rich))", re.M
    )
    others = (file for file in SOURCES if stage_of(file) not in ("cli", "__main__"))
    assert [file for file in others if talks.search(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("folder", ["tts_tools", "lua", "templates"])
def test_the_tool_names_no_game_outside_help_examples(folder):
    # In lower case and unquoted, "kort" is the Scandinavian header for a card.
    game = re.compile(r"(?i:\b(ko-inc|k\.o\. inc|elementals|nftcg)\b)|\bKort\b|[\"'/]kort\b")
    files = (f for f in (ROOT / folder).rglob("*.*") if f.is_file() and f.suffix != ".pyc")
    lines = (line for f in files for line in f.read_text("utf-8", "replace").splitlines())
    assert [x for x in lines if game.search(x) and not x.lstrip().startswith("tts-tools ")] == []


def test_help_loads_no_heavy_library():
    script = (
        "import sys; from tts_tools.cli import main\n"
        "main(['--help'], standalone_mode=False); print(*sys.modules)"
    )
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert not {"PIL", "requests", "jinja2", "msgspec", "rich", "lupa"} & set(loaded)
