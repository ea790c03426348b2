"""The manual is true: its commands run, its links lead somewhere, its references are current."""

import re
import runpy
import shlex
import shutil
from pathlib import Path

import click
import pytest

from tests.press.toy_profile import toy_profile
from tests.this_computer import needs_cjk
from tts_tools.cli import main

ROOT = Path(__file__).resolve().parents[1]
INDEX = ROOT / "docs" / "README.md"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").rglob("*.md"))]


def blocks(page, language):
    return re.findall(rf"^```{language}\n(.*?)^```", page.read_text("utf-8"), re.M | re.S)


def commands(page, language):
    lines = (line for block in blocks(page, language) for line in block.splitlines())
    prefix = "$ tts-tools " if language == "console" else "tts-tools "
    return [
        shlex.split(x.removeprefix(prefix), comments=True) for x in lines if x.startswith(prefix)
    ]


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p, "console")], ids=lambda p: p.name)
def test_the_commands_shown_run(cli, built, page):
    shown = commands(page, "console")
    if ["new", "my-game"] not in shown:
        cli("new", "my-game")
    for example in {words[1] for words in shown if words[1:]} & {
        p.name for p in ROOT.glob("cards/*")
    }:
        # Starting from the suite's one build of an example, the cache saves drawing it again.
        shutil.copytree(Path(built(example)["save"]).parent, Path("build", example))
    Path("press.icc").write_bytes(toy_profile())
    shutil.copy(ROOT / "docs" / "sample" / "Wildwood.xlsx", ".")
    for words in shown:
        assert cli(*words).output


@pytest.mark.parametrize("page", [p for p in PAGES if commands(p, "sh")], ids=lambda p: p.name)
def test_commands_that_cannot_run_here_are_at_least_well_formed(page):
    for name, *words in commands(page, "sh"):
        command = main.get_command(None, name)
        parsed, left_over, _ = command.make_parser(click.Context(command)).parse_args(words)
        assert (bool(parsed), left_over) == (True, [])


@needs_cjk
def test_the_python_example_runs(cli, capsys):
    (example,) = blocks(ROOT / "docs" / "reference" / "python.md", "python")
    exec(example, {})
    save, pdf = (line.rsplit(" ", 1) for line in capsys.readouterr().out.splitlines())
    assert (Path(save[0]).is_file(), save[1], Path(pdf[0]).is_file(), pdf[1]) == (
        True,
        "3",
        True,
        "1",
    )


def prose(page):
    return re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.M | re.S)


def anchors(page):
    """As GitHub makes them of the headings."""
    headings = re.findall(r"^#+ (.*)", prose(page), re.M)
    return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}


def test_links_lead_somewhere_and_the_index_lists_every_page():
    listed, broken = set(), []
    for page in PAGES:
        text = re.sub(r"`[^`\n]*`", "", prose(page))
        for path, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", text):
            target = (page.parent / path).resolve() if path else page
            if not target.exists() or (anchor and anchor not in anchors(target)):
                broken.append(f"{page.relative_to(ROOT)} links to {path}#{anchor}")
            listed |= {target} if page == INDEX else set()
    assert broken == []
    assert set(PAGES[1:]) - listed == {INDEX}


def test_the_reference_pages_are_current():
    for name, text in runpy.run_path(str(ROOT / "docs" / "generate.py"))[
        "reference_pages"
    ]().items():
        assert (ROOT / "docs" / name).read_text("utf-8") == text, "Run docs/generate.py."
