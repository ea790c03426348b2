import pytest

from tests.conftest import Cli
from tests.tts.pieces.box import FILES


@pytest.fixture(scope="package")
def box(tmp_path_factory):
    """The game of everything, built once. Do not change it."""
    folder = tmp_path_factory.mktemp("pieces") / "box"
    for name, text in FILES.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text, encoding="utf-8")
    result = Cli().json("build", folder, "-o", folder.parent / "build", "--jobs", 1)
    assert result["problems"] == []
    return result["games"][0]
