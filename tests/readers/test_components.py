"""Which tabs, tables and files are the game, and what `[[components]]` says of them."""

import datetime
import tomllib

import pytest

from tests.readers.books import xlsx
from tts_tools import api
from tts_tools.render import Renderer
from tts_tools.workbench.editing import settings
from tts_tools.workbench.editing.game_files import Draft, seal_of

SMITHS = [["Name", "Copies", "Effect"], ["Ida", 2, "Forge a nail."], ["Joe", 1, "Sell a nail."]]
MULES = [["Title", "Load", "Gait"], ["Dot", 2, "Amble"], ["Pip", 3, "Trot"]]
TOKENS = [["Name", "Qty"], ["Coal", 9]]
RECIPES = [
    ["Tool", "Use"],
    ["Tongs", "Hold one more hot bar."],
    ["Anvil", "Forge two nails a turn."],
]
BOOK = {"Smiths": SMITHS, "Mules": MULES, "Tokens": TOKENS}


def parts(result):
    found = {}
    for card in result["cards"]:
        found.setdefault(card["component"], []).append(card["name"])
    return found


@pytest.mark.parametrize(
    ("tab", "rows", "reason"),
    [
        (
            "Glossary",
            [["Name", "Description"], ["Forge", "Turn ore into a nail."]],
            "for reference",
        ),
        ("Old Smiths", [SMITHS[0], ["Una", 1, "Rest."]], "a draft"),
        ("Gaits", [["Gait", "Count", "Cost"], ["Amble", 1, 2], ["Trot", 1, 4]], "figures"),
        ("Smiths (old)", [SMITHS[0], ["Una", 1, "Rest."]], "a draft"),
        ("Odds", [["Ore", "Count", "Share"], ["Tin", 3, 0.4286], ["Iron", 4, 0.5714]], "figures"),
        ("By cost", [["Name", "Cost", "Rank"], ["Joe", 1, 4], ["Ida", 2, 9]], 'repeats "Smiths"'),
    ],
)
def test_what_holds_no_cards_is_left_out_and_named(read, tab, rows, reason):
    result = read(xlsx({tab: rows, "Smiths": SMITHS, "Mules": MULES}))
    assert parts(result) == {"Smiths": ["Ida", "Joe"], "Mules": ["Dot", "Pip"]}
    assert (result.codes, result["choices"][-1]) == ([], f'Left out: "{tab}" ({reason}).')
    assert list(result["cards"][-1]["fields"]) == MULES[0]


def test_the_same_names_in_another_colour_are_other_cards(read):
    book = {c: [["Name", "Colour"], ["One", c], ["Two", c]] for c in ("Red", "Blue")}
    assert parts(read(xlsx(book))) == {"Red": ["One", "Two"], "Blue": ["One", "Two"]}


def test_a_gap_and_a_title_start_a_table_whatever_its_headers(read):
    rows = [["Smiths"], *SMITHS, [], ["Perils"], SMITHS[0], ["Fog", 1, "Wait."]]
    rows += [[], ["Roads"], ["Road", "Goes to", "Miles"], ["High", "Town", 2], ["Low", "Sea", 3]]
    found = parts(read(xlsx(rows)))
    assert found == {"Smiths": ["Ida", "Joe"], "Perils": ["Fog"], "Roads": ["High", "Low"]}


def test_only_the_newest_version_is_read(read):
    book = {"v0.9": SMITHS, "v0.10": [SMITHS[0], ["Una", 1, "Rest."]], "Set 2": MULES}
    assert parts(read(xlsx(book))) == {"v0.10": ["Una"], "Set 2": ["Dot", "Pip"]}


def test_commands_print_a_line_for_each_component(cli, write):
    folder = write({"game.xlsx": xlsx(BOOK | {"Notes": [["Buy glue"]]})})
    assert cli("validate", folder).stdout.splitlines()[:-1] == [
        "Smiths: 2 cards (3 copies).",
        "Mules: 2 cards.",
        "Tokens: 1 card (9 copies).",
        'Left out: "Notes" (for reference).',
    ]
    assert "--header-row" in cli("cards", folder).stdout


def test_stacked_tables_go_by_their_titles(read):
    text = "Smiths\nName,Effect\nIda,Forge\n\nMules:\nQty,Name,Cost,Type,Text\n2,Dot,1,Beast,Haul\n"
    result = read(text)
    assert (parts(result), result.codes) == ({"Smiths": ["Ida"], "Mules": ["Dot"]}, [])
    assert result.counts == [("Ida", 1), ("Dot", 2)]


def test_the_spreadsheets_of_a_folder_are_its_components(cards, write):
    files = {"smiths.xlsx": xlsx(SMITHS), "mules.csv": "Name,Load\nDot,2\n", "empty.csv": ""}
    folder = write(files | {"todo.csv": "Name,Text\nArt,Ask Kim\n"})
    assert parts(cards(folder)) == {"mules": ["Dot"], "smiths": ["Ida", "Joe"]}


def test_tabs_that_are_listed_share_their_columns_and_their_deck(write):
    game = api.load(write({"game.xlsx": xlsx(BOOK)}), tab=("Smiths", "Mules"))
    assert [(c.name, c.shares_deck) for c in game.components] == [("Smiths", True), ("Mules", True)]
    assert game.cards[-1].fields["Name"] == "Pip"


@pytest.mark.parametrize(
    ("entries", "expected"),
    [
        ('name = "Tokens"', {"Smiths": 2, "Mules": 2, "Tokens": 1}),
        ('name = "Folk"\ntab = ["Smiths", "Mules"]', {"Folk": 4}),
        ('name = "Big"\nwhere = "count > 1"', {"Smiths": 1, "Mules": 2, "Big": 2}),
        ('name = "Slow"\ntab = "Mules"\nwhere = "load < 3"', {"Mules": 1, "Slow": 1}),
        ('name = "Ore"\nfile = "ore.csv"', {"Smiths": 2, "Mules": 2, "Tokens": 1, "Ore": 1}),
        ('name = "Ore"', {"Smiths": 2, "Mules": 2, "Tokens": 1, "Ore": 1}),
    ],
)
def test_an_entry_takes_a_tab_a_file_or_some_rows(cards, write, entries, expected):
    files = {"cards.xlsx": xlsx(BOOK), "ore.csv": "Name\nTin\n"}
    result = cards(write(files | {"game.toml": f"[[components]]\n{entries}"}))
    assert ({n: len(rows) for n, rows in parts(result).items()}, result.codes) == (expected, [])


@pytest.mark.parametrize(
    ("entries", "problem"),
    [
        ('name = "Mule"', ("missing-tab", 2)),
        ('name = "A"\nwhere = "lode > 1"', ("bad-expression", 3)),
        ('name = "A"\ntab = "Mules"\ntable = 2', ("missing-table", 4)),
        ('name = "Mules"\n[[components]]\nname = "mules"', ("repeated-component", 4)),
        ('name = "Mules"\ncount_column = "Copies"', ("missing-column", None)),
    ],
)
def test_a_wrong_entry_is_an_error_at_its_line(cards, write, entries, problem):
    folder = write({"cards.xlsx": xlsx(BOOK), "game.toml": f"[[components]]\n{entries}"})
    assert cards(folder, status=1).codes == [problem]


def test_flags_choose_among_the_entries(cards, write):
    settings = "".join(f'[[components]]\nname = "My {tab}"\ntab = "{tab}"\n' for tab in BOOK)
    folder = write({"cards.xlsx": xlsx(BOOK), "game.toml": settings})
    assert list(parts(cards(folder, "--skip", "mules"))) == ["My Smiths", "My Tokens"]
    assert list(parts(cards(folder, "--tab", "Mules"))) == ["My Mules"]


def test_a_flag_holds_for_the_tabs_that_have_its_column(read):
    assert [n for _, n in read(xlsx(BOOK), "--count-column", "Load").counts] == [2, 1, 2, 3, 9]
    assert read(xlsx(BOOK), "--count-column", "Lode", status=1).codes == [("missing-column", None)]


def test_a_component_has_its_own_size_and_face(write):
    settings = '[[components]]\nname = "Mules"\nsize = "tarot"\nface = "mule"'
    layout = '[layers.line]\ntext = "A {{ gait }} of {{ component }}"\nbox = [5, 5, 50, 20]'
    files = {"cards.xlsx": xlsx(BOOK), "game.toml": settings, "layouts/mule.toml": layout}
    game = api.load(write(files))
    scenes = {card.name: Renderer(game).scene(card, "face") for card in game.cards}
    assert (scenes["Ida"].size.height, scenes["Pip"].size.height) == (88.9, 120.65)
    assert "A Trot of Mules" in repr(scenes["Pip"].layers)


def test_new_writes_the_components_out(cli, cards, write, tmp_path):
    dice = [["Name", "Count"], ["Hit", 4], ["Miss", 2]]
    stacked = [*MULES, [], ["Carts"], ["Name", "Cost"], ["Dray", 3]]
    book = BOOK | {"Mules": stacked, "Dice": dice, "Notes": [["Buy glue"]]}
    source, folder = write({"forge.xlsx": xlsx(book)}) / "forge.xlsx", tmp_path / "made"
    assert 'Tokens is written as type = "token"' in cli("new", folder, "--from", source).stdout
    entries = tomllib.loads((folder / "game.toml").read_text("utf-8"))["components"]
    assert [(e["name"], e.get("table"), e.get("type")) for e in entries] == [
        ("Smiths", None, None),
        ("Mules", 1, None),
        ("Carts", 2, None),
        ("Tokens", None, "token"),
        ("Dice", None, "die"),
    ]
    assert cards(folder)["cards"] == cards(source)["cards"]
    assert cli.json("validate", folder)["problems"] == []


def say(game, action, key, value, component=None):
    """Changes game.toml as the editor's page does, and gives its text."""
    file, draft = settings.settings_path(game), Draft({})
    sent = list(value) if isinstance(value, tuple) else value
    settings.apply(
        draft, game, settings.SettingsChange(action, seal_of(file), key, sent, component)
    )
    file.write_bytes(draft.after()[file])
    return file.read_text("utf-8")


@pytest.mark.parametrize(
    "rows",
    [
        RECIPES,
        [["Name", "Stock"], ["Ash", 3], ["Elm", 2], ["Oak", 3]],
        [["Name", "Type", "Cost"], ["Ash", "Log", 1], ["", "Log", 2], ["", "Twig"]],
        [["Name", "Text"], *([name, "Burns"] for name in ("Ash", "Elm", "", "Oak", "Yew"))],
    ],
)
def test_every_answer_to_a_doubt_ends_it(write, rows):
    folder = write({"cards.xlsx": xlsx({"Smiths": SMITHS, "More": rows})})
    game = api.load(folder)
    (question,) = (problem.question for problem in game.problems)
    copies = []
    for _, value in question.answers:
        (folder / "game.toml").unlink(missing_ok=True)
        say(game, "answer", question.key, value, question.component)
        answered = api.load(folder)
        assert answered.problems == ()
        copies.append(api.cards(answered).copies)
    assert len(set(copies)) == 2


def test_a_tab_that_was_left_out_can_be_taken_in(write):
    folder = write(
        {"cards.xlsx": xlsx({"Smiths": SMITHS, "Ideas": MULES}), "game.toml": "# Mine\n"}
    )
    text = say(api.load(folder), "read", "Ideas", True)
    game = api.load(folder)
    assert ([c.name for c in game.components], game.left_out) == (["Smiths", "Ideas"], ())
    assert text.startswith("# Mine\n")


def test_rows_with_content_need_no_name(read):
    text = "Title,Suit,Rank,Qty\nLead,Ash,1,1\n,Ash,2,3\n,Yew,1,2\n,Yew,,\n"
    assert read(text).counts == [("Lead", 1), ("Ash 2", 3), ("Yew 1", 2)]
    assert read(text).codes == [("row-left-out", 5)]
    assert read(text, "--unnamed-rows", "skip").counts == [("Lead", 1)]


def test_a_number_beside_an_id_counts_copies_and_a_stat_is_not_doubted(read):
    assert read("id,number,name\n1,4,Fog\n2,1,Hail\n3,7,Sun\n").counts[2] == ("Sun", 7)
    assert read("id,number,name\n1,4,Red 4\n2,1,Red 1\n3,7,Red 7\n").counts[2] == ("Red 7", 1)
    assert read("Name,Courage,Text\nA,2,x\nB,1,y\nC,2,z\nD,3,w\n").codes == []


def test_a_row_for_each_copy_keeps_its_title_apart_from_its_text(read):
    result = read("Deed,Tip\n" + "row,Cross the lake.\n" * 3 + "fish,Take a carp.\n" * 3)
    assert ({name for name, _ in result.counts}, result.codes) == ({"row", "fish"}, [])


@pytest.mark.parametrize(
    ("header", "count", "layout", "level"),
    [
        ("DEF", 1, None, "error"),
        ("DEF", 0, None, "warning"),
        ("Value", 1, None, "warning"),
        ("Value", 1, "{{ value }}", "error"),
        ("DEF", 1, "{{ name }}", "warning"),
        ("Kind", 1, None, "error"),
        ("Kind", 1, "{{ type }}", "error"),
        ("Kind", 1, "{{ name }}", "warning"),
    ],
)
def test_a_spoilt_cell_is_an_error_only_where_it_is_used(
    cards, write, header, count, layout, level
):
    good, bad = ("Cave", "#REF!") if header == "Kind" else (2, datetime.date(2026, 1, 2))
    rows = [["Name", "Qty", header], ["A", 1, good], ["B", count, bad], ["C", 1, good]]
    own = {"layouts/face.toml": f'[layers.line]\ntext = "{layout}"'} if layout else {}
    result = cards(write({"cards.xlsx": xlsx(rows), **own}), status=int(level == "error"))
    assert [(p["level"], p["line"]) for p in result["problems"]] == [(level, 3)]


def test_many_rows_of_a_type_are_cards_without_names(read):
    bonuses = [["Type", "Left", "Right"], *(["Daily", "LL" + c, "R" + c] for c in "ABCD")]
    result = read(xlsx({"Spells": [["Name", "Text"], ["Zap", "Deal 1."]], "Bonuses": bonuses}))
    assert [card["component"] for card in result["cards"]] == ["Spells", *4 * ["Bonuses"]]


def test_a_tab_that_repeats_most_cards_but_has_more_is_a_doubt(read):
    cards = [
        ["Name", "Cost", "Text"],
        *([name, 1, "Draw."] for name in ["Aa", "Bb", "Cc", "Dd", "Ee"]),
    ]
    towns = [
        ["Name", "Size", "Heat"],
        *([n, "Big", "Low"] for n in ["Aa", "Bb", "Cc", "Dd", "Yy", "Zz"]),
    ]
    assert read(xlsx({"Cards": cards, "Towns": towns})).codes == [("more-tabs", None)]


def test_a_starting_quantity_is_the_count(read):
    result = read("Name,HP,Initial_quantity\nImp,1,3\nRat,5,2\n")
    assert (result.counts, result.codes) == ([("Imp", 3), ("Rat", 2)], [("count-doubt", 1)])


def test_a_key_to_the_cards_symbols_is_left_out(read):
    jobs = [["Name", "Speed", "Cost", "Text"], ["Chief", 2, 1, "➜➜ 🔥"], ["Medic", 3, 2, "➕"]]
    key = [["Step", "Name", "Description"], *([s, f"Do {s}", "Once."] for s in "➜🔥➕")]
    result = read(xlsx({"Jobs": jobs, "Steps": key}))
    assert (result.counts, result.codes) == ([("Chief", 1), ("Medic", 1)], [("more-tabs", None)])
