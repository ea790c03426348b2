"""A font in fonts/ serves more than the cards."""

from tts_tools.render import fonts

KOREAN = {
    "game.toml": 'name = "용의 탑"\n[print]\npaper = "a4"',
    "cards.csv": "name,count\n붉은 용,1\nÉclair à deux,1",
}


def test_a_label_on_the_table_that_no_font_has_is_a_warning(cli, write):
    folder = write({"game.toml": 'name = "ᚠᚢ"', "cards.csv": "name,count\nImp,1"})
    messages = [problem["message"] for problem in cli.json("validate", folder)["problems"]]
    assert any("on the table" in message and "U+16A0" in message for message in messages)


def test_shop_files_keep_their_names(cli, write, tmp_path):
    cli("export", write(KOREAN), "--for", "gamecrafter", "--jobs", 1)
    names = {file.name.partition("[")[0] for file in tmp_path.rglob("*face*.png")}
    assert names == {"001-붉은-용", "002-eclair-a-deux"}


def test_mats_and_the_rulebook_use_the_games_font(cli, write, tmp_path):
    files = {"game.toml": 'name = "ไฟ"', "cards.csv": "name,count\nImp,1", "rules.md": "ไฟ"}

    def made(folder):
        made = cli.json("build", folder, "--jobs", 1)["games"][0]
        built = made["images"] + made["documents"]
        hashes = {kind: set() for kind in ("-mat-", "-rules-")}
        for name in map(str, built):
            for kind in filter(name.__contains__, hashes):
                hashes[kind].add(name.rpartition("-")[2])
        return hashes.values()

    mats, rules = made(write(files))
    own = fonts.font_file("Noto Sans Thai").read_bytes().replace(b"GPOS", b"GPOZ")
    own_mats, own_rules = made(write({"fonts/own.ttf": own}))
    assert rules
    assert own_rules != rules
    assert mats
    assert own_mats != mats
