"""`print --changed` goes by looks, and a card has a limit in pixels."""

import json

import pytest

from tests.press.measuring import sides_by_page
from tests.swatches import swatch_files
from tts_tools.press import history, history_v1, impressions
from tts_tools.render import identity

# What release 0.1 wrote after `print --style duplex` of `swatch_files([2, 1])`, with its libraries.
RELEASED_RECORD = {
    "version": 1,
    "cards": {
        "Card 0": {
            "face": "504a6c4cfff42837f1d1c77e153af7677c1986ef0f1e03035b3734bd3dd876ed",
            "back": "63597734a066a153df2e9df3075fd02a9c0cfc8623f11bf953122574a22e2fac",
            "copies": 2,
        },
        "Card 1": {
            "face": "f7631ec46779fc9fb107791d19e028cc5845928c0d61686b0b8b0c83c638ecd3",
            "back": "63597734a066a153df2e9df3075fd02a9c0cfc8623f11bf953122574a22e2fac",
            "copies": 1,
        },
    },
}
RELEASED_LIBRARIES = [
    "fonticon_materialdesignicons7-7.2.96.dist-info",
    "pillow-13.0.0.dist-info",
    "resvg",
    "resvg-0.2.0.dist-info",
    "resvg_py",
    "resvg_py-0.5.0.dist-info",
    "segno-1.6.6.dist-info",
    "uharfbuzz-0.57.0.dist-info",
]


@pytest.fixture
def printed(cli, write):
    def run(*flags, file="cards.csv", edit=("", "")):
        files = swatch_files([2, 1])
        assert edit[0] in files[file]
        files[file] = files[file].replace(*edit)
        pdfs = cli.json("print", write(files), "--changed", *flags)["files"][:1]
        return sum(len(page) for pdf in pdfs for page in sides_by_page(pdf))

    return run


@pytest.mark.parametrize(
    ("edit", "copies"),
    [
        (("layers.mark", "layers.corner"), 0),
        (
            (
                "[layers.mark]",
                '[layers.under]\nbox = ["20%", "20%", 2, 2]\nfill = "red"\n[layers.mark]',
            ),
            0,
        ),
        (('"black"', '"#000001"'), 3),
        (('"poker"', "[63.51, 88.9]"), 3),
    ],
    ids=["renamed", "hidden", "recoloured", "resized"],
)
def test_only_an_edit_that_shows_is_printed(printed, edit, copies):
    assert printed() == 3
    assert printed("--dpi", 310, file="layouts/face.toml", edit=edit) == copies


def test_an_upgrade_that_draws_a_hair_differently_prints_nothing(printed, monkeypatch):
    assert printed() == 3
    monkeypatch.setattr(identity, "drawing_code", lambda: b"a later version")
    monkeypatch.setattr(impressions, "draw", lambda *_: pytest.fail("pixels were compared"))
    assert printed() == 0


def test_an_upgrade_that_describes_cards_differently_prints_nothing(printed, monkeypatch):
    assert printed() == 3
    monkeypatch.setattr(history, "design_key", lambda scene: f"later {scene.key}")
    assert printed() == 0


def test_backs_count_once_they_are_printed(printed):
    assert printed() == 3
    assert printed("--style", "duplex") == 6
    assert printed() == printed("--style", "duplex") == 0
    assert printed("--style", "duplex", file="layouts/back.toml", edit=("black", "red")) == 6


@pytest.mark.parametrize("removed", [(), ("resvg_py", "resvg_py-0.5.0.dist-info")])
def test_the_record_of_release_0_1_still_holds(printed, tmp_path, monkeypatch, removed):
    libraries = [name for name in RELEASED_LIBRARIES if name not in removed]
    monkeypatch.setattr(history_v1, "drawing_libraries", lambda: libraries)
    monkeypatch.setattr(history_v1, "_engines", history_v1._engines.__wrapped__)
    record = tmp_path / "build/game/.tts-tools/printed.json"
    record.parent.mkdir(parents=True)
    record.write_text(json.dumps(RELEASED_RECORD), encoding="utf-8")
    assert printed("--style", "duplex") == 0
    assert printed(file="layouts/face.toml", edit=("layers.mark", "layers.corner")) == 0
    assert printed(edit=("#502828", "#ff2828")) == 1


def test_a_card_of_too_many_pixels_is_refused_with_the_dpi_that_fits(cli, write):
    folder = write(swatch_files([1], size="[300, 300]"))
    answer = cli.json("print", folder, "--paper", "400x400mm", "--dpi", 1200, status=1)
    (problem,) = answer["problems"]
    assert problem["code"] == "card-too-large"
    assert "80 megapixels. Use --dpi 750 or less" in problem["message"]
