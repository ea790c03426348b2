"""Several components, ids that outlast names, outlines, and yes and no."""

import json
import pickle
from dataclasses import replace

import pytest

from tts_tools import api
from tts_tools.game.expressions import card_values, expression_over
from tts_tools.publish.shown_cells import shown_cells
from tts_tools.readers import load_game
from tts_tools.readers.saved_deck import read_saved_deck
from tts_tools.render import Renderer, draw_cut
from tts_tools.render.scene import Text

WITH_IDS = 'name = "G"\n[spreadsheet]\nid_column = "Key"\nformer_names_column = "Was"\n'
BEFORE = "Key,Name,Cost,Was\nzq,Imp,1,\nxv,Ogre,2,\n"
AFTER = "Key,Name,Cost,Was\nzq,Fiend,1,Imp; Little imp\nxv,Ogre,2,\n"


def words(renderer, card):
    texts = [layer.content for layer in renderer.scene(card).layers]
    return " ".join("".join(s.text for s in t.spans) for t in texts if isinstance(t, Text))


@pytest.fixture
def two(write):
    folder = write(
        {
            "heroes.csv": "Name,Kosten,Effect,ATK\nImp,2,Draw a card.,3\n",
            "events.csv": "Title,Text\nStorm,All discard.\nCalm,Nothing happens.\n",
        }
    )
    heroes, events = (load_game(folder / name) for name in ("heroes.csv", "events.csv"))
    return replace(heroes, components=heroes.components + events.components), heroes, events


def test_a_row_is_read_by_the_roles_of_its_own_component(two):
    game = two[0]
    assert game.columns == ("Name", "Kosten", "Effect", "ATK", "Title", "Text")
    names = ("component", "name", "cost", "text", "atk", "title")
    assert [[str(card_values(game, c)[name]) for name in names] for c in game.cards[:2]] == [
        ["heroes", "Imp", "2", "Draw a card.", "3", ""],
        ["events", "Storm", "", "All discard.", "", "Storm"],
    ]


def test_a_component_says_what_it_would_alone_and_has_its_own_name_and_colour(two):
    game, *alone = two
    together = Renderer(game)
    for part in (replace(part, name=game.name) for part in alone):
        for card in part.cards:
            said = words(Renderer(part), card).split()
            assert sorted(words(together, card).split()) == sorted([*said, card.component.upper()])
    imp, storm, calm = (together.scene(card).layers[0].content.fill for card in game.cards)
    assert imp != storm == calm
    assert shown_cells(together)["Storm"] == {"Text": "All discard."}


def test_a_game_of_two_components_builds(two, tmp_path):
    built = api.build(two[0], tmp_path / "out")
    assert built.cards == 3


def test_values_are_made_once_and_cannot_be_changed(two):
    game = two[0]
    values = card_values(game, game.cards[0])
    assert card_values(game, game.cards[0]) is values
    with pytest.raises(TypeError):
        values["cost"] = 9
    copy = pickle.loads(pickle.dumps(game))
    assert card_values(copy, copy.cards[0]) == values


@pytest.mark.parametrize(
    ("shape", "corner", "near_corner", "area"),
    [
        ("rectangle", 255, 255, 1),
        ("rounded", 0, 255, 0.9986),
        ("circle", 0, 0, 0.785),
        ("hex", 0, 0, 0.75),
    ],
)
def test_a_picture_is_cut_to_its_shape(two, shape, corner, near_corner, area):
    game = replace(two[1], components=(replace(two[1].components[0], shape=shape),))
    alpha = draw_cut(Renderer(game).scene(game.cards[0]), (200, 280)).getchannel("A")
    assert (alpha.getpixel((0, 0)), alpha.getpixel((10, 10))) == (corner, near_corner)
    assert alpha.getpixel((2, 140)) == 255
    assert sum(alpha.tobytes()) / (255 * 200 * 280) == pytest.approx(area, abs=0.004)


def test_ids_are_listed_and_not_drawn(cli, write):
    folder = write({"cards.csv": AFTER, "game.toml": WITH_IDS})
    listed = cli.json("cards", folder)["cards"]
    assert [(c["id"], c["component"]) for c in listed] == [("zq", "cards"), ("xv", "cards")]
    game = load_game(folder)
    drawn = words(Renderer(game), game.cards[0])
    assert "Fiend" in drawn
    assert "zq" not in drawn
    assert "Imp" not in drawn


def test_blank_repeated_and_shadowed_ids_are_reported(write):
    sheet = "Key,Name,Cost,Was\na,Imp,1,\n,Ogre,2,\nA,Rat,3,\nimp,Bat,4,\n"
    game = load_game(write({"cards.csv": sheet, "game.toml": WITH_IDS}))
    found = [(problem.code, problem.line) for problem in game.problems]
    assert found == [("blank-id", 3), ("repeated-id", 4), ("shadowed-name", 5)]


def test_lists_and_bans_follow_a_renamed_card(cli, write):
    settings = WITH_IDS + '[[rules]]\nname = "Ban"\nbanned = ["Imp"]\n'
    deck = "1 Fiend\n2 ZQ\n3 little imp\n"
    folder = write({"cards.csv": AFTER, "game.toml": settings, "decks/a.txt": deck})
    assert "Remove Fiend x6" in cli("validate", folder, status=1).output


def test_a_deck_saved_before_ids_or_a_rename_is_read(write):
    cards = [{"Name": "Card", "GMNotes": notes} for notes in ("G/zq", "G/Imp", "G/Ogre")]
    saved = json.dumps({"ObjectStates": cards})
    folder = write({"cards.csv": AFTER, "game.toml": WITH_IDS, "deck.json": saved})
    deck = read_saved_deck(folder / "deck.json", load_game(folder))
    assert [card.name for card in deck.cards()] == ["Fiend", "Fiend", "Ogre"]


def test_adding_ids_reprints_nothing_and_a_rename_only_that_card(write, tmp_path):
    def printed(sheet, settings):
        game = load_game(write({"cards.csv": sheet, "game.toml": settings}))
        return api.print_cards(game, tmp_path / "out", changed=True).copies

    assert printed("Name,Cost\nImp,1\nOgre,2\n", 'name = "G"') == 2
    assert printed(BEFORE, WITH_IDS) == 0
    assert printed(AFTER, WITH_IDS) == 1


def test_a_cell_is_never_both_true_and_false(write):
    sheet = "Name,Foil,Text\nA,yes,No\nB,No,0\nC,false,Draw.\nD,FALSE,false\nE,,\n"
    game = load_game(write({"cards.csv": sheet}))

    def matching(source):
        test = expression_over(game, source)
        return "".join(card.name for card in game.cards if test(card_values(game, card)))

    assert (matching("foil"), matching("foil == false")) == ("A", "BCDE")
    assert (matching("text"), matching("text == false")) == ("ABC", "DE")


def test_layouts_take_headers_as_they_stand_and_print_a_no(write):
    layout = (
        '[layers.a]\nwhen = "answer"\ntext = "{{ answer }}"\n'
        '[layers.b]\nwhen = "Is Foil"\ntext = "foil"\n'
        '[layers.c]\nrepeat = "Mana Cost"\ntext = "o"\n'
    )
    sheet = "Name,Answer,Is Foil,Mana Cost\nA,No,yes,2\nB,False,no,1\nC,FALSE,no,0\n"
    game = load_game(write({"cards.csv": sheet, "layouts/face.toml": layout}))
    assert [words(Renderer(game), card) for card in game.cards] == ["No foil o o", "False o", ""]
