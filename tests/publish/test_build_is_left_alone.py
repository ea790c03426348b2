"""Only `build` and `upload` change the build."""

import re
import tempfile
from pathlib import Path

import pytest

from tests.publish.test_adopt import upload_all
from tts_tools.tts import images

OWN_FILES = re.compile(r"workshop|package|playtest|export")


def build_files():
    files = (file for file in Path("build").rglob("*") if file.is_file())
    return {file: file.read_bytes() for file in files if not OWN_FILES.search(str(file))}


@pytest.mark.parametrize("command", ["playtest", "package", "adopt"])
def test_a_hosted_build_stays_as_it_is(cli, game, edit, command, monkeypatch, tmp_path):
    uploaded = upload_all(cli.json("build", game)["games"][0]["save"])
    cli.json("build", game, "--base-url", "https://example.com/tiny/")
    before = build_files()
    edit("Draw 5.", "Draw 6.")
    (tmp_path / "temp").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path / "temp"))
    cli.json(command, game, *{"playtest": ("--games", "1"), "adopt": (uploaded,)}.get(command, ()))
    assert build_files() == before
    assert list((tmp_path / "temp").iterdir()) == []


def test_the_builds_sheets_are_reused_unless_damaged(cli, game, monkeypatch):
    sheet = next(
        i
        for i in cli.json("build", game)["games"][0]["images"]
        if "sheet" in Path(i).name or "face" in Path(i).name
    )
    Path(sheet).write_bytes(b"damaged")
    drawn, task = [], images.SheetTask
    monkeypatch.setattr(images, "SheetTask", lambda *parts: drawn.append(parts) or task(*parts))
    cli.json("playtest", game, "--games", "1")
    assert len(drawn) == 1
    assert Path(sheet).read_bytes() == b"damaged"
