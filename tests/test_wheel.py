"""The wheel holds all that the tool needs, and runs with no checkout in reach."""

import json
import os
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest

ROOT = Path(__file__).resolve().parents[1]
# What an installer's launcher does, once it is sure which copy it has found.
LAUNCHER = """
import importlib.metadata, pathlib, sys, tts_tools
site = pathlib.Path(sys.argv.pop(1))
assert pathlib.Path(tts_tools.__file__).is_relative_to(site), tts_tools.__file__
[wheel] = importlib.metadata.distributions(path=[str(site)])
sys.exit(wheel.entry_points["tts-tools"].load()())
"""


@pytest.fixture(scope="module")
def site(tmp_path_factory):
    pytest.importorskip("hatchling")
    folder = tmp_path_factory.mktemp("wheel")
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", str(folder)]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    [wheel] = folder.glob("*.whl")
    with zipfile.ZipFile(wheel) as archive:
        archive.extractall(folder / "site")
    return folder / "site"


def files_in(folder):
    files = (file for file in folder.rglob("*") if file.is_file())
    return {file.relative_to(folder) for file in files if "__pycache__" not in file.parts}


def test_the_wheel_holds_the_package_and_its_data_and_nothing_else(site):
    expected = files_in(ROOT / "tts_tools")
    for name in ("cards", "lua", "templates"):
        expected |= {Path("bundled", name, file) for file in files_in(ROOT / name)}
    assert files_in(site / "tts_tools") == expected
    assert [path.name for path in site.iterdir() if path.suffix != ".dist-info"] == ["tts_tools"]


def test_the_wheel_takes_a_game_from_new_to_a_package(site, tmp_path):
    places = os.pathsep.join(filter(None, [str(site), os.environ.get("PYTHONPATH")]))

    def run(*arguments):
        done = subprocess.run(
            [sys.executable, "-c", LAUNCHER, str(site), *arguments, "--json"],
            cwd=tmp_path,
            env=os.environ | {"PYTHONPATH": places},
            capture_output=True,
        )
        assert done.returncode == 0, (done.stdout, done.stderr)
        return json.loads(done.stdout)

    decks = run("validate", "ko-inc")["decks"]
    assert decks and all(Path(deck["file"]).is_relative_to(site) for deck in decks)

    run("new", "mine")
    # It builds, plays and prints, so it reads the templates, the fonts and all the Lua.
    files = run("package", "mine", "--base-url", "https://example.com/", "--jobs", "2")["files"]
    assert {".zip", ".json", ".pdf", ".jpg"} <= {Path(file).suffix for file in files}
    assert all(Path(file).stat().st_size for file in files)
