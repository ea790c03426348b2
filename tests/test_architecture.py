"""Data moves one way, only the command line talks, and the tool knows no game."""

import ast
import graphlib
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
SOURCES = sorted((ROOT / "tts_tools").rglob("*.py"))
ROOMS = [
    *("base", "game", "readers", "luatools", "render", "compile", "tts", "press", "playtest"),
    *("publish", "starter", "api", "workbench", "cli"),
]
# The page is a client of the other commands, and these start it.
STARTS_THE_PAGE = ("tts_tools.api", "tts_tools.api.previewing")


def module_of(file):
    return ".".join(file.relative_to(ROOT).with_suffix("").parts).removesuffix(".__init__")


TREES = {module_of(file): ast.parse(file.read_text(encoding="utf-8")) for file in SOURCES}


def stage_of(file):
    return file.relative_to(ROOT / "tts_tools").parts[0].removesuffix(".py")


def imports(module):
    """Wherever they stand: in functions and under TYPE_CHECKING too."""
    for node in ast.walk(TREES[module]):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names if alias.name in TREES)
        elif isinstance(node, ast.ImportFrom) and (node.level or node.module in TREES):
            assert not node.level, f"{module} has a relative import"
            for alias in node.names:
                if (inner := f"{node.module}.{alias.name}") in TREES:
                    yield inner
                elif alias.name != "__version__":
                    yield node.module


def test_a_room_imports_only_earlier_rooms():
    def rank(module):
        return ROOMS.index("cli" if module in STARTS_THE_PAGE else module.split(".")[1])

    inside = [module for module in TREES if module not in ("tts_tools", "tts_tools.__main__")]
    assert [(a, b) for a in inside for b in imports(a) if rank(b) > rank(a)] == []


def test_no_import_runs_in_a_circle():
    graphlib.TopologicalSorter({module: set(imports(module)) for module in TREES}).prepare()


def test_no_two_classes_share_a_name():
    nodes = (node for tree in TREES.values() for node in ast.walk(tree))
    names = Counter(node.name.lstrip("_") for node in nodes if isinstance(node, ast.ClassDef))
    assert [name for name, times in names.items() if times > 1] == []


def test_only_the_command_line_prints_or_exits():
    talks = re.compile(
        r"^\s*(print\(|sys\.exit\(|raise SystemExit|(import|from) (click|rich))", re.M
    )
    others = (file for file in SOURCES if stage_of(file) not in ("cli", "__main__"))
    assert [file for file in others if talks.search(file.read_text(encoding="utf-8"))] == []


@pytest.mark.parametrize("folder", ["tts_tools", "lua", "templates"])
def test_the_tool_names_no_game_outside_help_examples(folder):
    # In lower case and unquoted, "kort" is the Scandinavian header for a card.
    game = re.compile(
        r"(?i:\b(ko-inc|k\.o\. inc|elementals|nftcg|skerries)\b)|\bKort\b|[\"'/]kort\b"
    )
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
