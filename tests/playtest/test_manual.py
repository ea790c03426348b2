import re

from tests.playtest.manual import DOCS, files_in
from tts_tools.playtest import Table
from tts_tools.playtest.engine import CORE


def test_the_ten_line_example_passes(write, tmp_path, monkeypatch):
    monkeypatch.chdir(write(files_in("playtesting.md")))
    source = files_in("reference/testing-lua.md")["test_game.py"]
    assert len([line for line in source.splitlines() if line]) <= 10
    example = {}
    exec(source, example)
    for seed in (0, 1):
        example["test_a_giant_hits_for_three"](tmp_path, seed)


def test_the_manual_names_every_unverified_fact_and_all_that_a_bot_can_do():
    page = (DOCS / "reference/testing-lua.md").read_text(encoding="utf-8")
    assert [name for name in Table.empty().send("world", key="quirks") if name not in page] == []
    page = (DOCS / "reference/bots.md").read_text(encoding="utf-8")
    offered = re.findall(r"function seat\.(\w+)", (CORE / "seat.lua").read_text(encoding="utf-8"))
    assert [name for name in offered if f"seat.{name}(" not in page] == []
