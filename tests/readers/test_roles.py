"""Which column the default look draws where."""

import pytest

from tts_tools.game.model import Roles
from tts_tools.readers import load_game


@pytest.fixture
def roles(write):
    return lambda sheet, settings="": (
        load_game(write({"cards.csv": sheet, "game.toml": f"[spreadsheet]\n{settings}"}))
        .components[0]
        .roles
    )


@pytest.mark.parametrize(
    "headers",
    [
        "Name,Mana Cost,Card Type,Rarity,Rules Text,Flavor Text,Art File,Back Image,ATK",
        "Name,Kosten,Typ,Seltenheit,Effekt,Stimmungstext,Bild,Rückseite,Angriff",
        "Nom,Coût,Type de carte,Rareté,Effet,Texte d'ambiance,Illustration,Dos,Attaque",
        "Nombre,Coste,Tipo,Rareza,Efecto,Cita,Imagen,Reverso,Ataque",
        "Nazwa,Koszt,Typ karty,Rzadkość,Efekt,Opis fabularny,Grafika,Rewers,Atak",
        "名前,コスト,種類,レアリティ,効果,フレーバー,画像,裏面,攻撃力",
    ],
)
def test_the_usual_headers(roles, headers):
    name, cost, kind, rarity, text, flavor, art, back, stat = headers.split(",")
    assert roles(
        f"{headers}\nImp,2,Beast,Rare,Deal 2.,Hot!,a.png,b.png,X\nRat,,,,,,,,3\n"
    ) == Roles(name, None, cost, kind, rarity, text, flavor, art, None, back, (stat,))


def test_cells_count_for_more_than_headers(roles):
    found = roles(
        "ID,Name,Back,Image,Zz,Blurb,Pips,Tick,Notes,_sum,Text,Tint\n"
        "1,Imp,Ogre,flame,imp.png,When it enters deal two damage.,2d6,x,too good,4,,#ff8800\n"
    )
    assert found == Roles("Name", text="Blurb", art="Zz", stats=("Pips",), other=("Back", "Tick"))


def test_two_costs_keep_their_labels(roles):
    found = roles("Name,Wood cost,Gold cost\nHut,1,2\n")
    assert (found.cost, found.stats) == (None, ("Wood cost", "Gold cost"))


def test_a_description_is_flavor_only_beside_rules(roles):
    story = "Nobody knows where it came from."
    assert roles(f"Name,Description\nImp,{story}\n").text == "Description"
    found = roles(f"Name,Description,Effect\nImp,{story},Deal 2.\n")
    assert (found.text, found.flavor) == ("Effect", "Description")


def test_settings_go_first(roles):
    settings = 'cost_column = "none"\ntext_column = "lore"\nstat_columns = ["B"]'
    found = roles("Name,Cost,Lore,HP\nImp,1,Hot,3\n", settings)
    assert found == Roles("Name", text="Lore", stats=("Cost",), other=("HP",))


@pytest.mark.parametrize("cell", ["IMG_1234", r"Phone\imp", r'"""C:\Me\a.JPG"""', "a.HEIC"])
def test_photos_as_a_phone_and_windows_name_them(roles, cell):
    found = roles(f"Name,Photo,What it does\nImp,{cell},Bite.\nRat,{cell},Hide.\n")
    assert (found.art, found.text) == ("Photo", "What it does")


def test_a_card_s_number_is_no_stat_but_cards_to_draw_are(roles):
    assert roles("Name,Card,Cards\nImp,1,2\nRat,2,1\nBat,1,3\nElf,2,1\n").stats == ("Cards",)


def test_a_title_is_the_name_where_most_names_are_blank(read):
    result = read("Name,Title,Cost\nAda,Queen,1\n,Guard,2\n,Cook,2\n")
    assert ([name for name, _ in result.counts], result.codes) == (["Queen", "Guard", "Cook"], [])


@pytest.mark.parametrize("names", ["imp_1 rat_1 bat_1", "Base Base Base", "a.png b.png c.png"])
def test_a_title_beside_names_that_are_none_is_pointed_out(read, names):
    rows = zip(names.split(), ("Imp", "Rat", "Bat"), strict=True)
    sheet = "Name,Title\n" + "".join(f"{name},{title}\n" for name, title in rows)
    assert read(sheet).codes == [("name-doubt", 1)]
    assert read(sheet, "--name-column", "Title").codes == []


def test_repeated_names_get_one_warning(cli, write):
    folder = write({"cards.csv": "Name,Text\nImp,a\nImp,b\nRat,c\nRat,d\nImp,e\n"})
    (problem,) = cli.json("validate", folder)["problems"]
    assert problem["line"] == 3
    assert problem["message"].endswith('The same goes for "Rat #2", "Imp #3".')


def test_ticks_are_no_stats_and_a_program_s_lists_no_text(roles):
    listed = '"[[""sword"", 2], [""shield"", 1], [""boot"", 3]]"'
    found = roles(f"Name,Starting,Done?,Effect\nImp,Y,Y,{listed}\nRat,Y,N,coin\nBat,N,Y,{listed}\n")
    assert found == Roles("Name", other=("Starting",))


def test_instructions_are_the_text_where_there_is_no_other(roles):
    assert roles("Name,Instructions\nFire,Run.\n").text == "Instructions"
    assert roles("Name,Instructions,Effect\nFire,Redraw,Run.\n") == Roles("Name", text="Effect")
