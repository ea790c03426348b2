"""The Lua that carries a build into the running game, made from the build's own files."""

from collections import Counter
from collections.abc import Iterable

import msgspec

from tts_tools.luatools.bundle import bundle
from tts_tools.tts.build import Built
from tts_tools.tts.objects import JsonObject, walk
from tts_tools.tts.rulebook_object import rulebook_notes
from tts_tools.tts.table.footprint import CARD_KINDS

_PIECE_KEYS = ("Nickname", "Description", "CustomImage", "CustomPDF", "RotationValues")


def push_script(built: Built, token: str) -> str:
    """The game answers with `token`, through `sendExternalMessage`, when it is done."""
    save = msgspec.json.decode(built.save.read_bytes())
    table = save["ObjectStates"]
    saved = [o for f in built.objects for o in msgspec.json.decode(f.read_bytes())["ObjectStates"]]
    prefix = f"{built.game.name}/"
    cards = {o["GMNotes"]: o for o in walk([*table, *saved]) if _is_card(o, prefix)}
    texts = dict.fromkeys(card["LuaScript"] for card in cards.values())
    scripts = {text: number for number, text in enumerate(texts, 1)}
    bags = (o for o in table if o["Name"] == "Infinite_Bag")
    parcel = {
        "token": token,
        "config": built.compiled.scripts.config,
        "prefix": prefix,
        "scripts": list(scripts),
        "sheets": {int(i): sheet for c in cards.values() for i, sheet in c["CustomDeck"].items()},
        "cards": {
            identity: {
                "id": card["CardID"],
                "name": card["Nickname"],
                "text": card["Description"],
                "script": scripts[card["LuaScript"]],
            }
            for identity, card in cards.items()
        },
        "decks": _lists(saved, "Nickname", prefix)
        | _lists((o for o in table if o["Name"] in CARD_KINDS), "Nickname", prefix),
        "pieces": {
            item["GMNotes"]: _model(item)
            for item in walk([*saved, *table])
            if item["GMNotes"] == rulebook_notes(built.game) or _is_piece(item, prefix)
        },
        "bags": _lists(bags, "GMNotes", prefix),
    }
    return bundle('require("push").run(require("parcel"))', name="push", data={"parcel": parcel})


def _is_card(item: JsonObject, prefix: str) -> bool:
    return "CardID" in item and item["GMNotes"].startswith(prefix)


def _is_piece(item: JsonObject, prefix: str) -> bool:
    return "CardID" not in item and item["GMNotes"].startswith(prefix)


def _model(piece: JsonObject) -> JsonObject:
    """Its words and pictures, which are the same for every copy."""
    return {key: piece[key] for key in _PIECE_KEYS if key in piece}


def _lists(holders: Iterable[JsonObject], key: str, prefix: str) -> dict[str, list[str]]:
    """Each holder's cards, by a key's value. A value that two share tells neither apart."""
    lists = [(o[key], [c["GMNotes"] for c in walk([o]) if _is_card(c, prefix)]) for o in holders]
    times = Counter(name for name, _ in lists)
    return {name: cards for name, cards in lists if name and cards and times[name] == 1}
