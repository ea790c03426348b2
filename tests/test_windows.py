"""What only Windows does, imitated so that it is tested everywhere."""

import json
import os
import sys
from pathlib import Path
from types import SimpleNamespace

import openpyxl
import pytest

from tts_tools.base import files
from tts_tools.base.output import Output
from tts_tools.cli import main


@pytest.fixture
def cards_read(tmp_path, monkeypatch, capsys):
    """Runs `cards` beside a workbook. On Windows, click expands wildcards in place of a shell."""
    book = openpyxl.Workbook()
    for sheet, name in ((book.active, "Imp"), (book.create_sheet("Spells"), "Zap")):
        sheet.append(["name", "count"])
        sheet.append([name, 1])
    book.save(tmp_path / "book.xlsx")
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("click.core.os", SimpleNamespace(**vars(os) | {"name": "nt"}))

    def run(*words):
        monkeypatch.setattr(sys, "argv", ["tts-tools", "cards", *words, "--json"])
        main(prog_name="tts-tools", standalone_mode=False)
        return [card["name"] for card in json.loads(capsys.readouterr().out)["cards"]]

    return run


def test_a_star_for_every_tab_is_not_taken_for_file_names(cards_read):
    assert cards_read("book.xlsx", "--tab", "*") == ["Imp", "Zap"]


def test_a_wildcard_in_a_path_is_still_expanded(cards_read):
    assert cards_read("*.xlsx", "--tab", "Spells") == ["Zap"]


@pytest.fixture
def scanner(monkeypatch):
    """Makes each new file refuse so many moves, as while a virus scanner reads it."""

    def hold(times):
        refused, replace = [], Path.replace

        def held(source, target):
            refused.append(source)
            if refused.count(source) <= times:
                raise PermissionError(13, "The file is being used by another process")
            return replace(source, target)

        monkeypatch.setattr(Path, "replace", held)
        monkeypatch.setattr(files, "MOVE_PAUSES", (0, 0))

    return hold


def test_a_file_that_is_held_for_a_moment_is_waited_for(scanner, tmp_path):
    scanner(times=2)
    with Output(tmp_path, "job") as output:
        file = output.write("a.txt", b"new")
    assert file.read_bytes() == b"new"


def test_a_file_that_stays_held_is_left_as_it_was(scanner, tmp_path):
    (tmp_path / "a.txt").write_bytes(b"old")
    scanner(times=3)
    with pytest.raises(PermissionError):
        files.write_atomically(tmp_path / "a.txt", b"new")
    assert [file.read_bytes() for file in tmp_path.iterdir()] == [b"old"]


def test_a_path_that_keeps_its_long_prefix_is_no_link(tmp_path, monkeypatch):
    """`realpath` leaves it on when another process makes a parent folder meanwhile."""
    realpath = os.path.realpath

    def prefixed(path, **options):
        return "\\\\?\\" * (Path(path).name == ".tts-tools") + realpath(path, **options)

    monkeypatch.setattr(os.path, "realpath", prefixed)
    with Output(tmp_path / "game", "build") as output:
        written = output.write("a.txt", b"a")
    assert written.read_bytes() == b"a"
