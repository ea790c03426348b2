"""A game in several languages, from columns beside the originals."""

import io
import json
import re
from pathlib import Path

import pypdfium2
import pytest
from PIL import Image

from tts_tools import api
from tts_tools.playtest import Table
from tts_tools.render import Renderer, fonts
from tts_tools.render.scene import Picture, Text

CARDS = """Name (de),Name,Type,Type (de),Text,Text (de),Name (ko)
Kobold,Imp,Beast,Bestie,Deal 2 damage.,Verursache 2 Schaden.,임프
Fee,Elf,Spirit,Geist,Draw a card.,Ziehe 1 Karte.,엘프
"""
SMALL = ("--jobs", 1, "--cell-width", 32)


def texts(renderer, card):
    contents = (layer.content for layer in renderer.scene(card).layers)
    return ["".join(span.text for span in c.spans) for c in contents if isinstance(c, Text)]


def messages(result, code):
    return [problem["message"] for problem in result["problems"] if problem["code"] == code]


@pytest.mark.parametrize(
    ("header", "language"),
    [
        *((h, "de") for h in ("Text (de)", "text_de", "Text DE", "Text [DE]", "text.de")),
        *((h, "de") for h in ("DE Text", "German text", "Text (Deutsch)", "Text - German")),
        *(("Text (pt-BR)", "pt-BR"), ("text_zh_hant", "zh-Hant"), ("Text JP", "ja")),
        ("Text (Norwegian)", "no"),
    ],
)
def test_usual_spellings(write, header, language):
    folder = write({"cards.csv": f"Name,{header},Text\nImp,Zieh mal.,Draw one.\nElf,,Fly.\n"})
    game = api.load(folder, lang=language)
    assert game.languages == ("en", language)
    assert (game.components[0].roles.text, game.components[0].roles.other) == ("Text", ())
    assert [game.shown(card).fields["Text"] for card in game.cards] == ["Zieh mal.", "Fly."]


@pytest.mark.parametrize(
    "sheet",
    [
        "Card,Card ID,Text,Text No\nImp,imp,Fly.,one\nElf,elf,Run.,two\n",
        "Card,Card (ID),Text,Text (No)\nImp,C-01,Fly.,1\nElf,C-02,Run.,2\n",
        "Name,Cost,Cost PT,On,On KO\nImp,1,2,3,Draw a card.\nElf,2,3,4,Heal.\n",
        "Name,Rule DE,Text (old)\nImp,Fliegt.,Fly.\nElf,Rennt.,Run.\n",
    ],
)
def test_what_only_looks_like_a_language(write, sheet):
    assert api.load(write({"cards.csv": sheet})).languages == ("en",)


def test_with_no_plain_column_the_first_language_is_the_original(write):
    rows = "Name (ko),Name (en),Text (en),Text (ko)\n임프,Imp,Fly.,난다.\n엘프,Elf,Run.,달린다.\n"
    game = api.load(write({"cards.csv": rows}), lang="en")
    imp = game.cards[0]
    assert (game.languages, game.problems) == (("ko", "en"), ())
    assert (imp.id, game.role_text(imp, "text")) == ("임프", "난다.")
    assert (game.shown(imp).name, game.role_text(game.shown(imp), "text")) == ("Imp", "Fly.")


def test_no_is_norwegian_among_other_languages_and_usual_headers_are_translated(cli, write):
    rows = "name_en,name_sv,name_de,name_no,cost\nWolf,Varg,Wolf,Ulv,1\nFox,Räv,Fuchs,Rev,2\n"
    folder = write({"cards.csv": rows})
    assert api.load(folder).languages == ("en", "de", "no", "sv")
    assert api.load(folder, lang="de").tr("cost") == "Kosten"
    assert cli.json("validate", folder, "--lang", "de")["problems"] == []


def test_conditions_see_the_original_and_text_shows_the_translation(write):
    layout = """
        [values.title]
        by = "type | lower"
        beast = "Wild {{ name }}"
        [layers.title]
        when = "type == 'Beast' and name.startswith('I')"
        text = "{{ title }}: {{ type | upper }}{% if type == 'Beast' %}!{% endif %}"
        [layers.words]
        repeat = "text | split(' ')"
        when = "item == 'Deal'"
        text = "{{ item }}"
        [layers.art]
        image = "art/{{ name }}.png"
    """
    picture = io.BytesIO()
    Image.new("RGB", (4, 4)).save(picture, "PNG")
    sheet = "Card,Column,Original,Translation\n,(layout),Wild {{ name }},Wilder {{ name }}\n"
    files = {"cards.csv": CARDS, "layouts/face.toml": layout, "translations/de.csv": sheet}
    files |= {f"art/{name}.png": picture.getvalue() for name in ("Imp", "Imp.de", "Elf", "ko/Elf")}
    folder, art = write(files), []
    for language in ("en", "ko", "de"):
        renderer = Renderer(api.load(folder, lang=language))
        layers = (layer for card in renderer.game.cards for layer in renderer.scene(card).layers)
        paths = (each.content.asset.path for each in layers if isinstance(each.content, Picture))
        art += (path.relative_to(folder / "art").as_posix() for path in paths)
    assert texts(renderer, renderer.game.cards[0]) == ["Wilder Kobold: BESTIE!", "Verursache"]
    assert art == ["Imp.png", "Elf.png", "Imp.png", "ko/Elf.png", "Imp.de.png", "Elf.png"]


def test_each_edition_has_its_own_files_and_only_its_own_words(cli, write, tmp_path):
    settings = '[languages.de]\nname = "Wald"\n[[rules]]\nexactly = 4\n'
    decks = {"decks/Mixed.txt": "Imp\nKobold\n2 엘프\n"}
    folder = write({"cards.csv": CARDS, "game.toml": settings, **decks})
    result = cli.json("build", folder, "--lang", "all", "--tts-dir", tmp_path / "tts", *SMALL)
    saves = [Path(game["save"]) for game in result["games"]]
    assert [save.relative_to(tmp_path / "build").as_posix() for save in saves] == [
        "game/game.json",
        "game/lang-de/Wald (de).json",
        "game/lang-ko/game (ko).json",
    ]
    assert len(list((tmp_path / "tts" / "Saves").glob("*.json"))) == 3
    english, german, korean = (save.read_text("utf-8") for save in saves)
    assert not re.search("Kobold|Zug beenden|[가-힣]", english)
    assert "Zug beenden" in german and not re.search("[가-힣]", german)
    assert "턴 종료" in korean and "Kobold" not in korean
    deck = json.loads(Path(result["games"][1]["objects"][0]).read_bytes())["ObjectStates"][0]
    cards = [(card["Nickname"], card["GMNotes"]) for card in deck["ContainedObjects"]]
    assert cards == [("Kobold", "game/Imp")] * 2 + [("Fee", "game/Elf")] * 2
    assert "Verursache 2 Schaden." in deck["ContainedObjects"][0]["Description"]


def test_validate_names_what_is_missing_stale_and_too_long(cli, write):
    rows = [
        "Name,Text,Text (de)",
        "Imp,Deal 3 damage.,Verursache 2 Schaden.",
        "Elf,Gain {heart}.,Erhalte {star}.",
        "Orc,Gets +1.,Erhält -1.",
        'Ent,Draw two cards for 1.5 gold.,"Ziehe 2 Karten für 1,5 Gold."',
        "Bat,Fly.,",
        f"Owl,Hoot.,{'Uhu ruft. ' * 400}",
    ]
    folder = write({"cards.csv": "\n".join(rows), "rules.md": "# Rules"})
    result = cli.json("validate", folder)
    differing = [m.split('"')[1] for m in messages(result, "translation-differs")]
    assert differing == ["Imp", "Elf", "Orc"]
    missing = "\n".join(messages(result, "untranslated"))
    assert '"Bat": Not translated, so shown as written: "Name", "Text".' in missing
    assert "Write rules.de.md" in missing
    assert [m[:21] for m in messages(result, "text-overflow")] == ['In German (de): "Owl"']
    assert cli.json("validate", folder, "--lang", "en")["problems"] == []


def test_a_language_that_the_game_lacks(cli, write):
    folder = write({"cards.csv": CARDS})
    [message] = messages(cli.json("cards", folder, "--lang", "xx", status=1), "unknown-language")
    assert "German (de), Korean (ko)" in message
    [message] = messages(cli.json("validate", folder, "--lang", "French"), "untranslated")
    assert "Only the tool's own words" in message


def test_a_game_written_in_korean(cli, write):
    settings = """language = "ko"
        name = "숲"
        [table]
        places = [{ name = "전장", slots = 3 }, { name = "산", role = "deck" }]
        [behaviours]
        counters = [{ name = "점수", win_at = 2 }]
        turns = { phases = ["준비", "전투"] }
        actions = [{ name = "득점", phases = ["전투"], steps = [{ do = "add", counter = "점수", amount = 1 }] }]
    """  # noqa: E501
    bot = """return { move = function(seat)
        if seat.whose_turn() ~= seat.color then return end
        seat.click(seat.phase() == "전투" and "득점" or "Next phase")
    end }"""
    main = """local piles = require("piles")
        function wrongPlace()
          piles.count("White", "row")
        end
        wrongSeat = require("errors").guard(function()
          piles.count("Mauve", "전장")
        end)"""
    cards = "이름,수량,효과,효과 (en)\n임프,4,피해 2.,Deal 2.\n엘프,4,날기.,Fly.\n"
    folder = write(
        {"cards.csv": cards, "game.toml": settings, "bot.lua": bot, "lua/main.lua": main}
    )
    built = cli.json("build", folder, *SMALL)["games"][0]
    assert api.load(folder).languages == ("ko", "en")
    played = api.playtest(
        api.load(folder).with_settings("sheets", {"cell_width": 32}), games=1, log=True
    )
    [outcome] = played.results.outcomes
    assert outcome.finished and outcome.winner == outcome.first
    assert outcome.chat[-1].endswith("의 점수: 2.") and not re.search(
        "[a-z]", "".join(outcome.chat)
    )
    table = Table.load(built["save"], strict=False)
    for name in ("wrongPlace", "wrongSeat"):
        table.run(f"{name}()")
    assert [(e.file, e.line) for e in table.errors] == [("lua/main.lua", 3), ("lua/main.lua", 6)]


def test_english_columns_need_the_game_to_state_its_own_language(cli, write):
    folder = write({"cards.csv": "이름,이름 (en)\n임프,Imp\n엘프,Elf\n"})
    result = cli.json("cards", folder, "--lang", "en")
    assert [(card["id"], card["name"]) for card in result["cards"]] == [
        ("임프", "Imp"),
        ("엘프", "Elf"),
    ]
    assert 'language = "ko"' in messages(result, "own-language")[0]


@pytest.mark.skipif(not fonts.cjk_family(), reason="the cjk extra is not installed")
def test_korean_pages_carry_their_own_letters(cli, write):
    files = {"cards.csv": "Name,Name (ko)\nImp,임프\n", "game.toml": '[languages.ko]\nname = "숲"'}
    folder = write({**files, "rules.md": "Rules", "rules.ko.md": "규칙과 **승리**"})
    cards, rulebook = cli.json("print", folder, "--lang", "ko", "--jobs", 1)["files"]
    with pypdfium2.PdfDocument(cards) as document:
        margin = document[0].get_textpage().get_text_range()
        assert re.findall("[a-z]{3,}", margin) == []
    with pypdfium2.PdfDocument(rulebook) as document:
        page = document[0]
        assert "규칙과 승리" in page.get_textpage().get_text_range()
        assert page.render(crop=(0, 400, 0, 0)).to_pil().convert("L").getextrema()[0] < 100
