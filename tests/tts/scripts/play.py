"""A built table in the double, handled by the names of its places and cards."""

import json
from functools import cache
from pathlib import Path

from tests.conftest import Cli
from tts_tools.playtest import Table
from tts_tools.tts.objects import walk


@cache
def read_save(path):
    return json.loads(Path(path).read_bytes())


def build(files, folder):
    """Builds a game of these files, with tiny blank cards. Returns its entry of `build --json`."""
    blank = {"layouts/face.toml": 'background = "white"', "layouts/back.toml": 'background = "red"'}
    for name, text in (blank | files).items():
        (folder / "game" / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / "game" / name).write_text(text, encoding="utf-8")
    flags = "-o", folder / "build", "--jobs", 1, "--cell-width", 64
    return Cli().json("build", folder / "game", *flags)["games"][0]


class Play(Table):
    def __init__(self, save, **options):
        super().__init__(save, **options)
        self.source = save

    @classmethod
    def start(cls, path, **options):
        play = cls(read_save(path), **options)
        play.click("Set up")
        return play

    def lying(self, seat, place, number=1):
        """The card or deck on a slot, or None."""
        return next(iter(self.at(self.slot(seat, place, number))), None)

    def count(self, seat, place, number=1):
        pile = self.lying(seat, place, number)
        return pile.quantity if pile else 0

    def copy_of(self, name, at=(60, 60)):
        """A new copy of a card, face up; by default beside the mats."""
        objects = walk(self.source["ObjectStates"])
        card = next(o for o in objects if o["Nickname"] == name and "CardID" in o)
        return self.spawn(card | {"Transform": card["Transform"] | {"rotZ": 0.0}}, at)

    def give(self, seat, name):
        """A new copy of a card, in the seat's hand."""
        card = self.copy_of(name)
        card.to_hand(seat, by=seat)
        return card

    def empty_hand(self, seat):
        for card in self.hand(seat):
            card.delete()

    def counter(self, seat, number=1):
        return int(self.ui.attribute(f"counter-{seat}-{number}", "text"))

    def set_counter(self, seat, number, value):
        self.enter(f"counter-{seat}-{number}", str(value))

    @property
    def heading(self):
        return self.ui.text("status")

    def refusal(self, seat):
        """The reason on the seat's panel, or None."""
        shown = self.ui.attribute(f"refusal-{seat}", "active").lower() == "true"
        return self.ui.text(f"reason-{seat}") if shown else None

    def said(self, part):
        return [line for line in self.chat if part in line]
