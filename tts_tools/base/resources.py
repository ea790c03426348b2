"""Finds the data that ships with the tool, in an installed wheel or in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).resolve().parents[1]
_ROOT = _PACKAGE / "bundled" if (_PACKAGE / "bundled").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
LUA = _ROOT / "lua"
CATALOGUES = TEMPLATES / "languages"
EXAMPLES = _ROOT / "cards"


def example_games() -> dict[str, Path]:
    """The bundled games' folders, by name."""
    return {file.parent.name: file.parent for file in sorted(EXAMPLES.glob("*/game.toml"))}
