"""What the built-in looks make of spreadsheets that they have never seen."""

import json
import random
import zipfile

import pytest
from PIL import Image, ImageDraw

from tests.render.support import encoded, sheet
from tts_tools.readers import load_game
from tts_tools.render import Renderer, draw, mat_colors, measure, print_problems
from tts_tools.render.auto.headers import as_words
from tts_tools.render.icons import icon_glyph
from tts_tools.render.outlines import polygon
from tts_tools.render.scene import Scenery, Text

STYLES = ("modern", "fantasy", "scifi", "playing")


@pytest.fixture
def faces(write):
    def scenes(text, name="cards.csv", **files):
        game = load_game(write({name: text, **files}) / name)
        renderer = Renderer(game)
        return [renderer.scene(card) for card in game.cards]

    return scenes


def words(scene, layer=""):
    texts = (x.content for x in scene.layers if isinstance(x.content, Text) and layer in x.name)
    lines = ("".join(span.text for span in text.spans) for text in texts)
    return "\n".join(lines).replace("\xa0", " ")


def subject(scene):
    [found] = (x.content.subject for x in scene.layers if isinstance(x.content, Scenery))
    return found.picture.label.rstrip("\ufe0f") if found.picture else found.glyph


@pytest.mark.parametrize(
    ("row", "shown"),
    [
        ({"name": "Giant Squid"}, "🦑"),
        ({"name": "Fire Spider"}, "🕷"),
        ({"name": "Audio Streaming"}, "📡"),
        ({"name": "Crown of Fire"}, "👑"),
        ({"name": "Swarm of Rats"}, "🐀"),
        ({"name": "Red-footed Vorlag"}, ""),
        ({"name": "Spiderkeeper"}, "🕷"),
        ({"name": "Vorlag", "type": "Dragon", "text": "Deal 2 damage."}, "🐉"),
        ({"name": "Vorlag", "type": "Action", "text": "Deal 2 damage."}, "💥"),
        ({"name": "Carpet", "text": "Nothing happens."}, ""),
        ({"name": "Squid", "icon": "anvil"}, icon_glyph("anvil")),
        ({"name": "Squid", "icon": "🐙"}, "🐙"),
        ({"name": "Gift", "text": "Lege eine Karte auf die Hand."}, "☠"),
        ({"name": "Gift", "text": "Put the card in your hand."}, "🎁"),
        ({"name": "Renard des neiges", "text": "Posez une carte dans la main."}, "🦊"),
        ({"name": "はがねの剣", "text": "カードをすてる。"}, "⚔"),
    ],
)
def test_a_card_without_art_shows_what_it_is_about_or_a_seal(faces, row, shown):
    assert subject(faces(sheet({**row, "cost": 1}))[0]) == shown


def test_an_emoji_that_stands_in_for_art_is_credited(write):
    def sets(name):
        game = load_game(write({"cards.csv": f"name,cost\n{name},1"}) / "cards.csv")
        return {credit.name for credit in Renderer(game).credits()}

    assert sets("Squid") - sets("Vorlag") == {"Twemoji"}


@pytest.mark.parametrize(
    ("header", "label"),
    [("HowToWin", "How to win"), ("duct_tape", "Duct tape"), ("maxHP", "Max HP"), ("vp", "VP")],
)
def test_headers_become_words(header, label):
    assert as_words(header) == label


def test_fillers_and_bookkeeping_stay_off_the_card_and_the_artist_is_a_credit(faces):
    first, second = faces(
        "Name,Eats1,Eats2,Text,Pile,rate,Illustrator,\n"
        "Ada,figs,none,Hop.,main_pile,0.25,Kim,done\nBo,nuts,figs,-,main_pile,0.5,Kim,todo\n"
    )
    assert words(first).split("\n")[1:] == ["Ada", "Hop.", "Eats: figs"]
    assert words(first, "credit").endswith("Kim")
    assert words(second).split("\n")[1:] == ["Bo", "Eats: nuts, figs"]


def test_sentences_are_the_rules_before_a_programs_words(faces):
    first, _ = faces(
        "name,target_rule,description_template,enabled\n"
        "Jab,single,Deal 2 damage.,TRUE\nRest,self,Draw 1 card.,TRUE\n"
    )
    assert words(first).split("\n")[1:] == ["Deal 2 damage.", "Target rule: single"]


def test_a_label_that_says_nothing_is_left_off(faces):
    first, _ = faces("Name,Text,?,Swap\nAda,Hop.,quick,swap\nBo,Sit.,quick,never\n")
    assert words(first, "tags") == "quick  ·  Swap"


@pytest.mark.parametrize(
    "headers", ["Move 1,Move 1 Cost,Move 2,Move 2 Cost", "attack1,cost1,attack2,cost2"]
)
def test_numbered_columns_stay_together_and_in_order(faces, headers):
    long = "Leap across the widest of the ditches"
    first, second = faces(f"Name,{headers}\nAda,Hop,1,{long},3\nBo,{long},2,Spin,4\n")
    assert words(first, "text") == f"Hop (Cost 1)\n{long} (Cost 3)"
    assert words(second, "text") == f"{long} (Cost 2)\nSpin (Cost 4)"


def test_a_programs_copies_of_a_column_stay_off_the_card(faces):
    first, _ = faces(
        "name,text,faith,faithRaw,faithKind,is_holy\nAda,Hop.,3,3,numeric,true\nBo,Sit.,4,4,numeric,false\n"
    )
    assert words(first).split("\n") == ["Ada", "Hop.", "Holy", "3", "FAITH"]


def test_equal_amounts_are_both_shown(faces):
    [scene] = faces("Name,Gain 1 num,Gain 1 type,Gain 2 num,Gain 2 type\nAda,1,wood,1,wood\n")
    assert words(scene, "text") == "Gain: 1 wood, 1 wood"


@pytest.mark.parametrize(
    ("cells", "shown"),
    [
        ("x,,x,x", "Needs: Wood\nGives: Wood, Clay"),
        ("2,0,1,3", "Needs: 2 Wood\nGives: 1 Wood, 3 Clay"),
    ],
)
def test_columns_under_a_heading_are_shown_under_it(faces, cells, shown):
    scene, *_ = faces(
        f",,Needs,,Gives,\nName,Cost,Wood,Clay,Wood,Clay\nMill,1,{cells}\nHut,2,{cells}\n"
    )
    assert words(scene, "text") == shown


def test_a_heading_that_is_not_needed_leaves_numbers_as_badges(faces):
    rows = "Name,Cost,Attack,Health\nImp,1,2,3\nOgre,2,4,5\n"
    assert words(faces(f",,Stats,\n{rows}")[0]) == words(faces(rows)[0])


def test_background_beside_the_rules_is_set_as_flavour(faces):
    fact = "Hares can leap three metres from a standing start."
    as_trivia, as_flavor = (faces(f"Name,Text,{h}\nAda,Hop.,{fact}\n") for h in ("Info", "Flavor"))
    assert as_trivia[0].key == as_flavor[0].key


def test_a_second_type_and_packed_words_read_as_words(faces):
    [scene] = faces('Name,Type,Type 2,Cost,Uses\nAda,Beast,Hare,1,"melee,fast"\n')
    assert "BEAST · HARE" in words(scene)
    assert words(scene, "tags") == "Uses: melee, fast"


def test_a_file_name_that_is_no_title_is_not_printed(faces):
    text = "Text\nWhat is the worst thing to say at a wedding?\n"
    assert words(faces(text, "data.csv")[0], "game") == ""
    assert words(faces(text, "bad-guests.csv")[0], "game") == "BAD GUESTS"


def test_a_row_with_no_name_does_not_say_its_text_twice(faces):
    text = "Every player draws two cards, and then discards one."
    assert words(faces(f'name,cost,text\nImp,1,Burn.\n,2,"{text}"\n')[1]).count("Every") == 1


@pytest.mark.parametrize("header", ["Icon", "Art"])
def test_an_icon_is_shown_whole(faces, header):
    ring = Image.new("RGBA", (200, 200))
    ImageDraw.Draw(ring).ellipse((0, 0, 199, 199), outline=(255, 0, 255), width=30)
    [scene] = faces(f"Name,Cost,Text,{header}\nAda,1,Hop.,o.png\n", **{"o.png": encoded(ring)})
    picture = draw(scene, (254, 356))
    points = [(x, y) for x in range(254) for y in range(356)]
    xs, ys = zip(*(at for at in points if picture.getpixel(at) == (255, 0, 255)), strict=True)
    assert abs((max(xs) - min(xs)) - (max(ys) - min(ys))) <= 2 < 80 < max(xs) - min(xs)


def test_cards_share_one_arrangement_and_one_long_text_moves_no_other_card(faces):
    chance = random.Random(4)
    rows = [
        {"name": f"Imp {n}", "power": n % 3, "text": "Gain a coin. " * chance.randint(1, 9)}
        for n in range(9)
    ]
    before = faces(sheet(*rows))
    assert len({x.box for scene in before for x in scene.layers if x.name == "art"}) == 1
    for index in chance.sample(range(9), 3):
        edited = [*rows[:index], {**rows[index], "text": "Gain a coin. " * 40}, *rows[index + 1 :]]
        changed = [a.key != b.key for a, b in zip(before, faces(sheet(*edited)), strict=True)]
        assert changed == [n == index for n in range(9)]


def tint(scene):
    [found] = (x.content.tint for x in scene.layers if isinstance(x.content, Scenery))
    return "RGB"[max(range(3), key=found.__getitem__)]


@pytest.mark.parametrize(
    "text",
    [
        "name,type,cost\nRED,Wild,1\nGreen,Wild,1\nblue,Wild,1\n",
        "name,type,cost\nRed Imp,Demon,1\nGreen Imp,Demon,1\nBlue Imp,Demon,1\n",
        "name,tipo,cost\nAda,roja,1\nBo,verde,1\nCy,azul,1\n",
        "name,type,team,cost\nAda,Elf,red,1\nBo,Elf,green,1\nCy,Elf,blue,1\n",
    ],
)
def test_a_colour_that_is_named_is_the_cards(faces, text):
    assert "".join(map(tint, faces(text))) == "RGB"


@pytest.mark.parametrize("style", STYLES[:3])
def test_many_numbers_stand_in_a_table_without_their_noughts(write, style):
    goods = [f"{good}_count" for good in ("wool", "flax", "salt", "tin", "amber", "silk", "tea")]
    rows = f"name,attack,{','.join(goods)}\nAda,0,1,2,3,4,5,6,7\nBo,1,0,0,0,0,0,2,0\n"
    game = load_game(write({"cards.csv": rows, "game.toml": f'[look]\nstyle = "{style}"'}))
    renderer = Renderer(game)
    first, second = map(renderer.scene, game.cards)
    assert words(first, "table").split()[:4] == ["Attack", "0", "Wool", "1"]
    assert words(first, "table").endswith("Tea\n7")
    assert "Silk" in words(second).title()
    assert "Wool" not in words(second).title()
    assert renderer.description(game.cards[0]).endswith("Tea count 7")
    assert renderer.check() == []


def test_labels_too_long_for_badges_stand_in_a_table(faces):
    [scene] = faces("name,text,Determination,Understanding,Craftsmanship,HP\nAda,Hop.,1,2,3,4\n")
    assert (words(scene, "stats"), words(scene, "table").split()[0]) == ("", "Determination")


QUESTION = "What is the worst thing to say at a wedding?"


@pytest.mark.parametrize(
    ("text", "title", "pictured"),
    [
        ("Text,Type\nSmug,Mood\nTiresome,Mood\nUncanny,Mood\n", "Smug", False),
        (f"Question,Points,Answer\n{QUESTION},2,Next time\n", QUESTION, False),
        ("Name\nfox\nowl\nVorlag\n", "Fox", True),
    ],
)
def test_prompts_are_set_large_and_things_are_pictured(faces, text, title, pictured):
    scene = faces(text)[0]
    assert (words(scene, "title"), words(scene).count(title)) == (title, 1)
    assert any(isinstance(layer.content, Scenery) for layer in scene.layers) == pictured


def test_the_first_of_a_series_needs_no_number(faces):
    [scene] = faces("Name,Move,Move Range,Move 2,Move 2 Range\nAda,Hop,1,Spin,3\n")
    assert words(scene, "text") == "Hop (Range 1)\nSpin (Range 3)"


def test_a_card_whose_numbers_are_all_nought_shows_none(faces):
    scenes = faces("name,attack,health\nWall,0,4\nSpark,0,0\n")
    assert ["ATTACK" in words(scene) for scene in scenes] == [True, False]


@pytest.mark.parametrize("style", STYLES[:3])
def test_a_stand_in_gives_way_to_a_card_full_of_text(write, style):
    files = {"cards.csv": f"name,type,hp,text\nAda,Elf,1,{'Gain a coin. ' * 45}\n"}
    game = load_game(write({**files, "game.toml": f'[look]\nstyle = "{style}"'}))
    renderer = Renderer(game)
    assert "art" not in [layer.name for layer in renderer.scene(game.cards[0]).layers]
    assert renderer.check() == []


def test_art_that_is_missing_is_reported_however_long_the_text(faces):
    [scene] = faces(f"name,hp,art,text\nAda,1,ada.png,{'Gain a coin. ' * 45}\n")
    assert [problem.code for problem in scene.problems] == ["missing-art"]


def test_a_list_of_keywords_is_set_as_words(faces):
    assert words(faces("name,abilities\nAda,halt;bury\n")[0], "text") == "Halt · Bury"


def test_colours_and_ranks_make_playing_cards(faces):
    assert words(faces("name\nRed Seven\nBlue Two\n")[0], "corners") == "7\n7"


def test_suits_and_ranks_make_playing_cards(faces):
    seven, queen = faces("name,suit\n7,Hearts\nQueen,Spades\n")
    assert sum(layer.name == "pips" for layer in seven.layers) == 7
    assert (words(seven), words(queen, "corners")) == ("7\n7", "Q\nQ")


PIECES = [
    *((kind, shape) for kind in ("token", "tile") for shape in ("rounded", "circle", "hex")),
    *(("tile", "rectangle"), ("board", "hex"), ("standee", "rounded")),
    *(("card", "circle"), ("card", "hex")),
]


def box_of(write, style):
    files = {"game.toml": f'name = "Box"\n[look]\nstyle = "{style}"\n'}
    for number, (kind, shape) in enumerate([("card", "rounded"), ("card", "rounded"), *PIECES]):
        files[f"{number}.csv"] = f"name,vp,text\nOld harbour {number},12,Gain two wood.\n"
        files["game.toml"] += (
            f'[[components]]\nname = "Part {number}"\nfile = "{number}.csv"\n'
            f'type = "{kind}"\nshape = "{shape}"\n'
        )
    return load_game(write(files))


def is_inside(point, corners):
    sides = zip(corners, [*corners[1:], corners[0]], strict=True)
    return all((c - a) * (point[1] - b) >= (d - b) * (point[0] - a) for (a, b), (c, d) in sides)


@pytest.mark.parametrize("style", STYLES)
def test_a_style_keeps_the_words_of_every_piece_inside_its_cut(write, style):
    game = box_of(write, style)
    renderer = Renderer(game)
    assert renderer.check() == []
    for row in game.cards:
        scene = renderer.scene(row)
        assert row.name.lower() in words(scene).lower()
        cut = polygon(scene.cut, scene.size.width, scene.size.height)
        for box in (x.box.inset(-0.8, -0.8) for x in scene.layers if isinstance(x.content, Text)):
            corners = [(x, y) for x in (box.x, box.right) for y in (box.y, box.bottom)]
            assert all(is_inside(corner, cut) for corner in corners), (row.component, box)
    for side in ("face", "back"):
        assert print_problems(renderer.scene(game.cards[0], side), 3.175) == []
    assert measure(renderer.scene(game.cards[0])).problems == ()


def test_one_key_changes_faces_backs_tokens_and_mats(write):
    def looks(style):
        game = box_of(write, style)
        scene, card = Renderer(game).scene, game.cards[0]
        return scene(card).key, scene(card, "back").key, scene(game.cards[2]).key, mat_colors(game)

    assert [len({*each}) for each in zip(*map(looks, STYLES), strict=True)] == [4, 4, 4, 4]


def test_a_back_names_its_component_unless_a_deck_mixes_it_with_another(write):
    game = box_of(write, "")
    assert [words(Renderer(game).scene(c, "back")) for c in game.cards[:2]] == ["Part 0", "Part 1"]
    game = load_game(write({"decks/Both.txt": "1 Old harbour 0\n1 Old harbour 1\n"}))
    assert [words(Renderer(game).scene(c, "back")) for c in game.cards[:2]] == ["Box", "Box"]


CARDS = (
    "name,type,cost,power,text,traitor\n"
    "Imp,Demon,3,4,**Rush.** Deal 2{fire}.<br>Flee.,Mordred\nElf,Fey,1,1,Hide.,Nobody\n"
)


def descriptions(save):
    def walk(item):
        yield item.get("Nickname"), item.get("Description")
        for inner in (*item.get("ObjectStates", ()), *item.get("ContainedObjects", ())):
            yield from walk(inner)

    return dict(walk(json.loads(save)))


def test_a_deck_can_be_searched_by_type_numbers_and_text(cli, write):
    folder = write({"cards.csv": CARDS})
    save = cli.json("build", folder, "--jobs", 1, "--cell-width", 64)["games"][0]["save"]
    with open(save, encoding="utf-8") as file:  # noqa: PTH123
        found = descriptions(file.read())["Imp"]
    assert found == "Demon\nCost 3 · Power 4\nRush. Deal 2 fire.\nFlee.\nTraitor: Mordred"


def test_a_description_holds_no_cell_that_the_face_hides(write):
    # The hidden power equals the printed cost, and the traitor is read but not printed.
    layout = '[layers.a]\ntext = "{{ cost }} {{ text }}"\nwhen = "traitor"'
    game = load_game(write({"cards.csv": CARDS, "layouts/face.toml": layout}))
    assert Renderer(game).description(game.cards[1]) == "Cost 1\nHide."


def test_a_template_is_the_description_even_in_a_package(cli, write):
    settings = '[sheets]\ncell_width = 64\n[look]\ndescription = "{{ %s }}!"'
    files = {"cards.csv": CARDS, "layouts/face.toml": '[layers.a]\ntext = "{{ name }}"'}
    folder = write({**files, "game.toml": settings % "traitor"})
    made = cli.json("package", folder, "--jobs", 1, "--base-url", "https://example.com/")
    with zipfile.ZipFile(next(f for f in made["files"] if f.endswith(".zip"))) as package:
        saves = [package.read(name) for name in package.namelist() if name.endswith(".json")]
    assert {descriptions(save).get("Imp") for save in saves} - {None} == {"Mordred!"}
    [problem] = Renderer(load_game(write({"game.toml": settings % "traitr"}))).problems
    assert (problem.code, problem.line) == ("bad-expression", 4)
