"""Finds the data that ships with the tool, in an installed wheel or in a checkout."""

import importlib.util
from functools import cache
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


def package_folder(name: str) -> Path | None:
    """Where a package of data lies, found without running it."""
    spec = importlib.util.find_spec(name)
    return Path(spec.origin).parent if spec and spec.origin else None


@cache
def dependency_folder(name: str) -> Path:
    """As `package_folder`, for one that is always installed."""
    folder = package_folder(name)
    assert folder is not None, "a dependency is missing"
    return folder
