"""Tiny games, and tables such as people arrange by hand."""

import json
from pathlib import Path

from PIL import Image

from tts_tools.tts.local_address import path_in

SETTINGS = """\
name = "Tiny"
[spreadsheet]
file = "cards.csv"
id_column = "id"
[look]
description = "{{ text }}"
back = "art/back.png"
[sheets]
cell_width = 60
[behaviours]
panel = false
[[components]]
name = "Coins"
where = "kind == 'coin'"
type = "token"
"""
COLORS = {
    "red": (200, 30, 30),
    "green": (30, 200, 30),
    "blue": (30, 30, 200),
    "gold": (220, 200, 30),
    "teal": (30, 200, 200),
    "back": (90, 60, 30),
}
ROWS = {
    "a": ("Imp", 3, "red", "Burns.", "card"),
    "b": ("Elf", 2, "green", "Hides.", "card"),
    "c": ("Orc", 2, "blue", "", "card"),
    "d": ("Penny", 1, "gold", "", "coin"),
}


def write_game(folder, rows=ROWS):
    (folder / "art").mkdir(parents=True, exist_ok=True)
    for name, color in COLORS.items():
        Image.new("RGB", (50, 70), color).save(folder / "art" / f"{name}.png")
    lines = [
        f"{id},{n},{k},{art}.png,{text},{kind}" for id, (n, k, art, text, kind) in rows.items()
    ]
    (folder / "cards.csv").write_text("\n".join(["id,name,count,face,text,kind", *lines]), "utf-8")
    (folder / "game.toml").write_text(SETTINGS, "utf-8")
    return folder


def read(path, **hooks):
    return json.loads(Path(path).read_text("utf-8"), **hooks)


def objects(holder):
    """Each object with what holds it."""
    for key in ("ObjectStates", "ContainedObjects", "States", "ChildObjects"):
        held = holder.get(key) or []
        for item in held.values() if isinstance(held, dict) else held:
            yield item, holder
            yield from objects(item)


def picture(item, holder, side="Face"):
    """What the game would show, by the deck's sheets if it lies in one."""
    if "CustomImage" in item:
        return Image.open(path_in(item["CustomImage"]["ImageURL"])).convert("RGB")
    index, slot = divmod(item["CardID"], 100)
    sheet = (holder if "DeckIDs" in holder else item)["CustomDeck"][str(index)]
    image = Image.open(path_in(sheet[f"{side}URL"])).convert("RGB")
    if side == "Back" and not sheet["UniqueBack"]:
        return image
    width, height = image.width // sheet["NumWidth"], image.height // sheet["NumHeight"]
    row, column = divmod(slot, sheet["NumWidth"])
    return image.crop((column * width, row * height, (column + 1) * width, (row + 1) * height))


def color_of(image):
    middle = image.convert("RGB").getpixel((image.width // 2, image.height // 2))
    near = (n for n, c in COLORS.items() if max(map(abs, map(int.__sub__, c, middle))) < 20)
    return next(near, None)


def card(name, card_id, sheet=None, **keys):
    own = {"CustomDeck": {str(card_id // 100): sheet}} if sheet else {}
    return {"Name": "Card", "Nickname": name, "CardID": card_id, **own, **keys}


def deck(cards, sheets, name="", **keys):
    ids = [each["CardID"] for each in cards]
    held = {"DeckIDs": ids, "CustomDeck": sheets, "ContainedObjects": cards}
    return {"Name": "Deck", "Nickname": name, "Transform": {"posX": 1.5}, **held, **keys}


def write_save(path, items, **keys):
    text = json.dumps({"SaveName": "Mine", "Table": "Table_RPG", **keys, "ObjectStates": items})
    path.write_text(text.replace('"ODD"', "[4.2E-07, 1.50, -0.0, 1e400]"), "utf-8")
    return path
