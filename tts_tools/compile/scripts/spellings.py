"""The names of the cards, in every spelling that the deck loader at the table should find."""

import functools
import unicodedata

from tts_tools.compile.rules import Referee
from tts_tools.compile.scripts.deck_rules_data import card_numbers
from tts_tools.readers.deck_list import CardIndex, name_key

# Quotes, dashes and spaces from word processors, and the full-width forms of Japanese keyboards.
_LOOK_ALIKES = "‘’‚´`ʼ“”„«»–—‐‑−…\xa0\xad\u2009\u200b\u202f\u2060\u3000" + "".join(
    map(chr, range(0xFF01, 0xFF5F))
)


def spellings(referee: Referee) -> dict[str, object]:
    """What `lua/deck_list.lua` needs to find names as the Python reader does, letter by letter."""
    game = referee.game
    index = CardIndex(game.deck_rows)
    in_play = {card.id for card in game.playing_cards}
    rows = ((game.cards[row].id, number) for row, number in card_numbers(referee).items())
    numbers = {card_id: number for card_id, number in rows if card_id in in_play}
    names = [name for card in game.cards for name in card.known_as]
    names += [game.shown(card).label for card in game.cards if card.id in game.edition.cells]
    names = [name for name in names if (card := index.get(name)) and card.id in numbers]
    # Text that is copied on a Mac may have its accents as letters of their own.
    typed = [unicodedata.normalize(form, name) for name in names for form in ("NFC", "NFD")]
    cards = {
        " ".join("".join(map(_fold_letter, name)).split()): numbers[card.id]
        for name in reversed(typed)
        if (card := index.get(name)) and card.id in numbers
    }
    used = "".join(set("".join([*typed, *referee.sections])))
    others = {*used, *used.upper(), *used.lower(), *_LOOK_ALIKES}
    letters = {c: _fold_letter(c) for c in sorted(others) if not c.isascii() or c == "`"}
    return {"cards": cards, "letters": {c: plain for c, plain in letters.items() if c != plain}}


@functools.cache
def _fold_letter(letter: str) -> str:
    """Lua sees a character beyond U+FFFF as two, and leaves them alone."""
    if letter.isspace():
        return " "
    return name_key(letter) if letter <= "\uffff" else letter
