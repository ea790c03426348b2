import pytest

from tts_tools.readers import load_game

NAMES = [
    *("Ember Imp", "Dragon's Lair", "Épée", "1984", "4 Horsemen", "Agent 47", "#1 Fan", "Onyx"),
    *("Ra: Sun God", "Fire // Ice", "Model X2", "Twin", "Twin", "Wolves", "3 Wolves", "Total"),
]
SHEET = "Name,Text\n" + "".join(f"{name},Card {n}\n" for n, name in enumerate(NAMES))


@pytest.fixture
def deck(write):
    return lambda text: load_game(write({"cards.csv": SHEET, "decks/Mine.txt": text})).decks[0]


def listed(deck):
    return [(entry.count, entry.card.id) for entry in deck.entries]


@pytest.mark.parametrize(
    ("line", "count", "name"),
    [
        *(
            (line, 4, "Ember Imp")
            for line in (
                *("4 Ember Imp", "4x Ember Imp", "Ember Imp x4", "4 X  ember IMP ", "4×Ember Imp"),
                *(
                    "x4 Ember Imp",
                    "Ember Imp (4)",
                    "Ember Imp 4",
                    "Ember Imp: 4",
                    "4\tEmber\xa0Imp",
                ),
                *('4,"Ember Imp"', "Ember Imp;4", "- 4 Ember Imp # cheap", "４ Ember Imp // cheap"),
            )
        ),
        ("Ember Imp", 1, "Ember Imp"),
        ("2 Dragon’s Lair", 2, "Dragon's Lair"),
        ("2 E\u0301PE\u0301E", 2, "Épée"),
        ("1984", 1, "1984"),
        ("2 1984", 2, "1984"),
        ("1984 x2", 2, "1984"),
        ("4 Horsemen", 1, "4 Horsemen"),
        ("2 4 Horsemen", 2, "4 Horsemen"),
        ("Agent 47", 1, "Agent 47"),
        ("Agent 47 x3", 3, "Agent 47"),
        ("#1 Fan", 1, "#1 Fan"),
        ("#1 Fan x2", 2, "#1 Fan"),
        ("2 #1 Fan # best", 2, "#1 Fan"),
        ("Onyx 2", 2, "Onyx"),
        ("Model X2", 1, "Model X2"),
        ("Ra: Sun God", 1, "Ra: Sun God"),
        ("2 Fire // Ice", 2, "Fire // Ice"),
        ("2 Twin #2", 2, "Twin #2"),
        ("2 Twin #1", 2, "Twin"),
        ("3x Wolves", 3, "Wolves"),
        ("Total x2", 2, "Total"),
    ],
)
def test_forms_of_a_line(deck, line, count, name):
    result = deck(line)
    assert (listed(result), result.problems) == ([(count, name)], ())


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "utf-16-be", "cp1252"])
def test_any_encoding(deck, encoding):
    assert listed(deck("2 Épée\r\n\r\nOnyx\r\n".encode(encoding))) == [(2, "Épée"), (1, "Onyx")]


@pytest.mark.parametrize("encoding", ["cp1252", "cp850", "mac-roman"])
def test_a_list_that_is_not_unicode_says_so_first(deck, encoding):
    doubt = deck("2 Épée\r\n\r\nOnyx\r\n".encode(encoding)).problems[0]
    assert (doubt.code, "UTF-8" in doubt.message) == ("encoding", True)


def test_sections_and_comments(deck):
    result = deck(
        "# Mine\nDeck\n2 Onyx\n#4 Onyx\n----\nSIDEBOARD (1):\nOnyx\n[ Aura ] # five\n1984\n"
        "Main deck:\nÉpée\nSB: 2 Épée\n"
    )
    sections = [entry.section for entry in result.entries]
    assert (sections, result.problems) == (["main", "sideboard", "aura", "main", "sideboard"], ())


def test_every_bad_line_is_named(deck):
    result = deck("4 Embr Imp\nOnyx\n\n-1 Onyx\n2.5 Onyx\nEpee x2\nTwin #3\n2 Agent 74\n")
    assert [(problem.code, problem.line) for problem in result.problems] == [
        ("unknown-card", 1),
        ("bad-count", 4),
        ("bad-count", 5),
        ("unknown-card", 6),
        ("unknown-card", 7),
        ("unknown-card", 8),
    ]
    assert (
        result.problems[0].message
        == 'There is no card called "Embr Imp". Did you mean "Ember Imp"?'
    )
    assert 'Did you mean "Épée"?' in result.problems[3].message


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("3 Wolves", "ambiguous-line"),
        ("2 Twin", "repeated-name"),
        ("# nothing yet", "empty-deck"),
        ("999999 Onyx", "too-large"),
        ("9" * 5000 + " Onyx", "bad-count"),
        ("{\\rtf1 4 Onyx}", "not-text"),
    ],
    ids=lambda value: value[:15],
)
def test_doubts_and_refusals(deck, text, code):
    assert [problem.code for problem in deck(text).problems] == [code]


def test_a_number_after_a_name_that_only_one_card_has(deck):
    result = deck("3x Onyx #1\n1x Onyx #2\n")
    assert listed(result) == [(3, "Onyx")]
    assert [problem.message for problem in result.problems] == [
        'There is no card called "Onyx #2". Fewer cards are called "Onyx". For the first, write '
        '"Onyx #1".'
    ]


def test_decks_as_columns(write):
    sheet = "Name,Deck: Fire,Deck: Ice,Mine\nImp,3,,1\nYeti,-,2,1\nRat,1,1,\n"
    game = load_game(write({"cards.csv": sheet}))
    assert {deck.name: listed(deck) for deck in game.decks} == {
        "Fire": [(3, "Imp"), (1, "Rat")],
        "Ice": [(2, "Yeti"), (1, "Rat")],
    }
    game = load_game(write({"game.toml": '[spreadsheet]\ndeck_columns = ["mine"]'}))
    assert [(deck.name, len(deck.cards())) for deck in game.decks] == [("Mine", 2)]
