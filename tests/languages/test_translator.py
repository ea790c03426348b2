"""The sheet that a translator fills in."""

import csv

import openpyxl
import pytest

from tts_tools import api

CARDS = (
    "Name,Type,Text,Notes\nImp,Beast,+1 attack,secret\nElf,Beast,Draw 2 cards.,\nOrc,Brute,Hit.,\n"
)
SETTINGS = '[behaviours]\ncounters = [{ name = "Gold" }]\n'
MAIN = 'local tr = require("tts-tools/tr")\nprint(tr("{n} coin", "{n} coins", { n = 2 }))\n'


def read(file):
    if file.suffix == ".xlsx":
        return [[cell or "" for cell in row] for row in openpyxl.load_workbook(file).active.values]
    return list(csv.reader(file.read_text("utf-8-sig").splitlines(keepends=True)))


def fill(file, translations):
    rows = [[*row, "Checked by" if n == 0 else "Kim"] for n, row in enumerate(read(file))]
    for row in rows[1:]:
        row[3] = translations.get(row[2].removeprefix("'"), row[3])
    if file.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append(row)
        book.save(file)
    else:
        with file.open("w", encoding="utf-8", newline="") as stream:
            csv.writer(stream, delimiter=",").writerows(rows)


@pytest.mark.parametrize("kind", ["xlsx", "csv"])
def test_a_sheet_follows_the_game_and_loses_nothing(cli, write, kind):
    folder = write({"cards.csv": CARDS, "game.toml": SETTINGS, "lua/main.lua": MAIN})
    cli("translate", folder, "--lang", "de", *["--csv"] * (kind == "csv"))
    file = folder / "translations" / f"de.{kind}"
    originals = [row[2] for row in read(file)[1:]]
    assert originals.count("Beast") == 1 and "secret" not in originals
    assert {"Gold", "{n} coin | {n} coins", "+1 attack" if kind == "xlsx" else "'+1 attack"} <= {
        *originals
    }
    done = {"Imp": "Kobold", "Beast": "Bestie", "+1 attack": "+1 Angriff", "Hit.": "Schlag zu."}
    done |= {"Draw 2 cards.": "Ziehe 2 Karten.", "{n} coin | {n} coins": "{n} Münze | {n} Münzen"}
    fill(file, done)
    game = api.load(folder, lang="de")
    assert [*game.shown(game.cards[0]).fields.values()] == [
        "Kobold",
        "Bestie",
        "+1 Angriff",
        "secret",
    ]
    assert game.tr("{n} coin", "{n} coins", n=1) == "1 Münze"

    changed = CARDS.replace("Draw 2", "Discard 2").replace("Orc,Brute,Hit.", "Bat,Beast,Fly.")
    write({"cards.csv": changed.replace("Imp,", "Gremlin,")})

    def stale():
        problems = cli.json("validate", folder)["problems"]
        return [p["message"].split('"')[1] for p in problems if p["code"] == "stale-translation"]

    assert stale() == ["Elf"]
    [sheet] = cli.json("translate", folder)["sheets"]
    rows = {row[2].removeprefix("'"): row for row in read(file)}
    assert set(done.values()) <= {row[3].removeprefix("'") for row in rows.values()}
    assert rows["Discard 2 cards."][3:] == [
        "Ziehe 2 Karten.",
        "The original has changed. It was: Draw 2 cards.",
        "Kim",
    ]
    assert rows["+1 attack"][0] == "Gremlin" and rows["Hit."][4].startswith("Not in the game")
    assert sheet["changed"] == 1 and stale() == ["Elf"]
    before = file.read_bytes()
    cli("translate", folder)
    assert file.read_bytes() == before


def test_a_game_changes_a_line_or_adds_a_language(cli, write):
    folder = write({"cards.csv": CARDS})
    for language, text in (("en", "Pass"), ("pl", "Koniec tury {who}")):
        cli("translate", folder, "--lang", language, "--csv")
        fill(folder / "translations" / f"{language}.csv", {"End turn": text})
        assert api.load(folder, lang=language).tr("End turn") == text
    assert api.load(folder).tr("End turn") == "Pass"
    said = [problem["message"] for problem in cli.json("validate", folder)["problems"]]
    assert any("has no {who}" in message for message in said)
    assert any("will be in English" in message for message in said)


def test_a_sheet_that_cannot_be_read_is_left_alone_and_stops_only_its_language(cli, write):
    folder = write({"cards.csv": CARDS, "translations/de.csv": "Karte,Text\nImp,Kobold\n"})
    assert "No row has the headers" in cli("translate", folder, status=1).output
    assert (folder / "translations" / "de.csv").read_text() == "Karte,Text\nImp,Kobold\n"
    cli("validate", folder, "--lang", "en")
    cli("validate", folder, "--lang", "de", status=1)
