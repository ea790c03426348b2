"""Fixtures that every test may use."""

import json
import os
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner
from hypothesis import HealthCheck, settings

from tts_tools.cli import main

# Containers often forbid this, and then each process that a test starts compiles the whole tool.
os.environ.pop("PYTHONDONTWRITEBYTECODE", None)
sys.dont_write_bytecode = False

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=40,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture(scope="session", autouse=True)
def isolated_from_the_user(tmp_path_factory):
    """No test touches the real cache or the real game's folders, and crashes stay loud."""
    os.environ["TTS_TOOLS_CACHE"] = str(tmp_path_factory.mktemp("cache"))
    os.environ["TTS_TOOLS_TTS_DIR"] = str(tmp_path_factory.mktemp("tabletop"))
    os.environ["TTS_TOOLS_GAMES"] = str(tmp_path_factory.mktemp("games"))
    os.environ["TTS_TOOLS_DEBUG"] = "1"


class Cli:
    """Runs the command line in this process."""

    def __call__(self, *arguments, status=0):
        result = CliRunner().invoke(main, [str(a) for a in arguments], catch_exceptions=False)
        assert result.exit_code == status, result.output
        return result

    def json(self, *arguments, status=0):
        return json.loads(self(*arguments, "--json", status=status).stdout)


@pytest.fixture
def cli(tmp_path, monkeypatch):
    """The command line, in an empty working folder."""
    monkeypatch.chdir(tmp_path)
    return Cli()


@pytest.fixture
def write(tmp_path):
    """Writes `{relative path: text or bytes}` into a folder, and returns the folder."""

    def write_files(files, folder="game"):
        for name, content in files.items():
            path = tmp_path / folder / name
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return tmp_path / folder

    return write_files


@pytest.fixture
def unplayed(monkeypatch):
    """`package` leaves out its playtest, for a test about something else."""
    monkeypatch.setattr("tts_tools.publish.package._PLAYTEST_GAMES", 0)


@pytest.fixture(scope="session")
def reference():
    """Other people's files, which are kept beside the checkout. Skips where they are absent."""
    folder = Path(__file__).resolve().parents[2] / "shared"
    if not folder.is_dir():
        pytest.skip("no reference files beside the checkout")
    return folder


@pytest.fixture(scope="session")
def built(tmp_path_factory):
    """Builds an example game once, and returns its entry of `build --json`. Do not change it."""
    games, folder = {}, tmp_path_factory.getbasetemp()
    if "PYTEST_XDIST_WORKER" in os.environ:
        # One folder for all test processes: the second to ask finds the first one's cache.
        folder = folder.parent

    def build(name):
        if name not in games:
            games[name] = Cli().json("build", name, "-o", folder / "built", "--jobs", 1)["games"][0]
        return games[name]

    return build
