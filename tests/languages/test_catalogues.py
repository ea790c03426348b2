"""The shipped catalogues are whole, and Python and Lua say the same from them."""

import random
import runpy
import subprocess
import sys

import pytest
from babel.messages.pofile import read_po

from tests.rules.tiles import CARDS, RULES
from tts_tools.base.resources import CATALOGUES
from tts_tools.compile.rules import Referee
from tts_tools.compile.scripts.deck_rules_data import rule_book
from tts_tools.game.editions import in_language
from tts_tools.game.model import Deck, DeckEntry
from tts_tools.game.words import PLACEHOLDER, Words, shipped_languages, shipped_words
from tts_tools.luatools.bundle import bundle
from tts_tools.playtest import Table
from tts_tools.readers import load_game

LANGUAGES = shipped_languages()
HOW = (
    "Run `python run.py python templates/languages/update.py`, and then fill in each empty msgstr "
    "in templates/languages/*.po."
)


def as_tuple(texts):
    return (texts,) if isinstance(texts, str) else tuple(texts)


def run_lua(source, words, **data):
    return Table.empty().run(bundle(source, data=data, words=words))


@pytest.fixture(scope="module")
def source_lines():
    return set(map(as_tuple, runpy.run_path(str(CATALOGUES / "update.py"))["source_lines"]()))


def test_eight_languages_ship():
    assert LANGUAGES == ["de", "en", "es", "fr", "ja", "ko", "pt", "zh"]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_catalogue_has_every_line_with_its_placeholders(language, source_lines):
    with (CATALOGUES / f"{language}.po").open("rb") as stream:
        catalogue = read_po(stream)
    lines = {as_tuple(each.id): as_tuple(each.string) for each in catalogue if each.id}
    missing = sorted(line for line in source_lines if not all(lines.get(line, [""])))
    assert not missing, f"{language}.po lacks {missing}. {HOW}"
    assert not lines.keys() - source_lines, f"{language}.po has lines that nothing says. {HOW}"
    assert language == "en" or "Model-translated" in catalogue.header_comment
    for line, forms in lines.items():
        wanted = set(PLACEHOLDER.findall(line[-1]))
        assert len(forms) == (catalogue.num_plurals if len(line) > 1 else 1), line
        assert set(PLACEHOLDER.findall(forms[-1])) == wanted, line
        assert set(PLACEHOLDER.findall(forms[0])) | {"n"} == wanted | {"n"}, line


@pytest.mark.parametrize(
    ("language", "expected"),
    [
        ("en", ["0 cards", "1 card", "2 cards"]),
        ("de", ["0 Karten", "1 Karte", "2 Karten"]),
        ("fr", ["0 carte", "1 carte", "2 cartes"]),
        ("pt-BR", ["0 carta", "1 carta", "2 cartas"]),
        ("ko", ["0장", "1장", "2장"]),
    ],
)
def test_plurals(language, expected):
    assert [shipped_words(language)("{n} card", "{n} cards", n=n) for n in range(3)] == expected


def test_an_added_language_has_its_own_plural_rule_in_python_and_lua():
    words = shipped_words("pl").with_lines({}, {"{n} card": ("{n} karta", "{n} karty", "{n} kart")})
    numbers = [0, 1, 2, 5, 12, 22, 101, 112, 1022, 1001, -2]
    source = """local tr, said = require("tts-tools/tr"), {}
        for at, n in ipairs(require("numbers")) do said[at] = tr("{n} card", "{n} cards", { n = n }) end
        return said"""  # noqa: E501
    endings = ["", "a", "y", "", "", "y", "", "", "y", "", "y"]
    expected = [f"{n} kart{ending}" for n, ending in zip(numbers, endings, strict=True)]
    assert [words("{n} card", "{n} cards", n=n) for n in numbers] == expected
    assert run_lua(source, words, numbers=numbers) == expected


def test_values_stay_text():
    words = Words({"Take {card}, {seat}": "{seat}: 我 %1 {card} {", "Red": "č"})
    expected = "č: 我 %1 {seat} 100% {"
    source = 'return require("tts-tools/tr")("Take {card}, {seat}", require("values"))'
    values = {"card": "{seat} 100%", "seat": "Red"}
    assert words("Take {card}, {seat}", **values) == expected
    assert run_lua(source, words, values=values) == expected


def test_english_loads_no_catalogue(write):
    script = (
        "import sys, tts_tools\n"
        "tts_tools.validate(tts_tools.load(sys.argv[1])); print(*sys.modules)"
    )
    folder = write({"cards.csv": "name\nImp\n"})
    assert "babel" not in subprocess.check_output([sys.executable, "-c", script, folder], text=True)


@pytest.mark.parametrize("language", LANGUAGES)
def test_both_checkers_say_the_same(language, write):
    sheet = "Card,Column,Original,Translation\nPlains,name,Plains,평원 “Ebene”\n"
    files = {"cards.csv": CARDS, "game.toml": RULES, f"translations/{language}.csv": sheet}
    game = in_language(load_game(write(files)), language)
    referee, chance, cases, expected = Referee(game), random.Random(3), [], []
    for number in range(60):
        sections = chance.choices(["main"] * 9 + ["sideboard", "leader"], k=number % 12 + 1)
        sections += ["attic"] * (number % 20 == 0)
        entries = [DeckEntry(chance.choice(game.cards), chance.randint(1, 3), s) for s in sections]
        rules = referee.formats[number % 2]
        verdict = referee.judge(Deck("", tuple(entries)), rules.name)
        expected.append("\n".join(problem.message for problem in verdict.broken))
        listed = [[each.section, game.identity(each.card), each.count] for each in entries]
        cases.append({"format": number % 2 + 1, "cards": listed})
    source = """local limits, book, said = require("deck_limits"), require("rule_book"), {}
        for at, case in ipairs(require("cases")) do
          local deck = {}
          for _, each in ipairs(case.cards) do limits.add(book, deck, each[1], each[2], each[3]) end
          said[at] = table.concat(limits.judge(book, deck, case.format), "\\n")
        end
        return said"""
    assert run_lua(source, game.tr, rule_book=rule_book(referee), cases=cases) == expected
    assert ("Remove" in "".join(expected)) == (language == "en")
    assert ("평원" in "".join(expected)) == (language != "en")
