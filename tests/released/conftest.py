"""What release 0.1.0 wrote and accepted, as `record.py` found it."""

import zipfile

import pytest

from tests.released import observing


@pytest.fixture(scope="session")
def facts():
    return observing.read_json(observing.FIXTURES / "facts.json")


@pytest.fixture
def home(tmp_path):
    """A user's files: game folders, a build folder, a lock file, a package and saved games."""
    with zipfile.ZipFile(observing.FIXTURES / "stored.zip") as archive:
        archive.extractall(tmp_path / "home")
    return tmp_path / "home"
