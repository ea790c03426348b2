"""The program that needs no Python, short of building it: `python -m program` tries the result."""

import re
import subprocess
import sys
from importlib.util import find_spec
from pathlib import Path
from types import SimpleNamespace
from unittest.mock import Mock

import pytest

from program import contents, licences, manual, start

ROOT = Path(__file__).resolve().parents[1]
needs_extras = pytest.mark.skipif(
    not all(map(find_spec, ("boto3", "noto_cjk_sans_otc"))), reason="an extra is not installed"
)


@needs_extras
def test_it_holds_every_module_and_the_data_but_no_tests():
    modules, folders = contents.modules(), {p.rpartition("/")[0] for p in contents.data()}
    assert {"tts_tools.cli.edit", "tts_tools.__main__", "lupa.lua52", "boto3"} <= set(modules)
    assert {"tts_tools/bundled/lua", "tts_tools/playtest/core", "noto_cjk_sans_otc"} <= folders
    assert [name for name in modules if name.startswith(("tests", "emoji_data"))] == []
    assert "tests" in contents.strangers()


def test_our_tests_are_not_hidden_by_a_dependency_s():
    script = "import tests; print(tests.__file__)"
    found = subprocess.check_output([sys.executable, "-c", script], cwd=ROOT, text=True)
    assert Path(found.strip()).parent == ROOT / "tests"


@needs_extras
def test_every_licence_allows_it_and_is_carried():
    assert licences.refusals() == []
    assert {"bidi", "pyphen"} <= set(licences.kept_as_source())
    texts = licences.texts()
    assert {each.name for each in contents.libraries()} < {place.split("/")[0] for place in texts}
    assert "libheif" in texts["pi_heif/LICENSES_bundled.txt"].read_text("utf-8")
    # The notice for pic-scale points to this text.
    assert "3.  Neither the name" in texts["click/LICENSE.txt"].read_text("utf-8")
    assert "creativecommons.org/licenses/by/4.0" in licences.summary()


@needs_extras
def test_a_library_under_the_gpl_alone_is_refused(monkeypatch):
    [real] = (each for each in contents.libraries() if each.name == "click")
    about = SimpleNamespace(get_all=lambda key, default=None: ["GPL-3.0"] * ("License" in key))
    strict = Mock(metadata=about, files=real.files)
    strict.name = "strict"
    monkeypatch.setattr(licences, "libraries", lambda: [real, strict])
    [refusal] = licences.refusals()
    assert refusal.startswith("strict: its licence (GPL-3.0)")


def test_the_manual_comes_as_web_pages_whose_links_all_lead_somewhere(tmp_path):
    manual.write(tmp_path)
    assert "index.html" in (ROOT / "program" / "read-me.txt").read_text("utf-8")
    pages = {page: page.read_text("utf-8") for page in tmp_path.rglob("*.html")}
    assert '<a href="tutorial.html">tutorial</a>' in pages[tmp_path / "index.html"]
    assert '<img src="images/tutorial-ship.webp"' in pages[tmp_path / "tutorial.html"]
    for page, text in pages.items():
        for path, anchor in re.findall(r'(?:href|src)="(?!https?:)([^"#]*)#?([^"]*)"', text):
            target = (page.parent / path).resolve() if path else page
            assert target.is_file(), page
            assert not anchor or f'id="{anchor}"' in pages[target], page


@pytest.fixture
def explorer(monkeypatch, tmp_path):
    """Starts the program in a window of its own, and says whether that waited for a key."""
    monkeypatch.chdir(tmp_path)

    def launch(*arguments):
        prompts = []
        monkeypatch.setattr("builtins.input", prompts.append)
        monkeypatch.setattr(sys, "argv", ["tts-tools.exe", *map(str, arguments)])
        with pytest.raises(SystemExit) as end:
            start.run_in_own_window()
        return end.value.code, bool(prompts)

    return launch


def test_a_double_click_or_a_drop_opens_the_editor(explorer, monkeypatch, write):
    asked = []
    monkeypatch.setattr(start, "run", lambda: sys.exit(asked.append(sys.argv[1:])))
    sheet = write({"my cards.csv": "name\nImp\n"}) / "my cards.csv"
    assert explorer() == explorer(sheet) == (None, False)
    assert asked == [["edit"], ["edit", str(sheet)]]
    assert Path.cwd() == sheet.parent


def test_a_failure_stays_on_the_screen(explorer, tmp_path, capsys):
    assert explorer(tmp_path / "gone.xlsx") == (1, True)
    assert "gone.xlsx" in capsys.readouterr().err
    assert explorer(tmp_path / "a.csv", tmp_path / "b.csv") == (1, True)
    assert "Drop one spreadsheet" in capsys.readouterr().err
    assert explorer("--version") == (0, False)
