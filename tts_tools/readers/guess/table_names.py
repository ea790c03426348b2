"""What the name of a tab or a file says of what is in it."""

import re

from tts_tools.game.piece_types import ComponentType
from tts_tools.readers.guess.vocabulary import (
    DECK_WORDS,
    core_words,
    hints,
    meaning,
    word_set,
    words,
)

# These say so only alone: "Old" is a draft, and "Old Gods" is not.
_DRAFTS = word_set(
    """removed cut old archive archived unused deprecated rejected retired graveyard backup ideas
    idea scratch draft drafts wip test tests testing temp tmp brainstorm template alt
    alte archiv ideen entwurf entwürfe ancien anciennes anciens idées brouillon brouillons antiguas
    descartadas borrador borradores vecchie bozze stare 没 旧"""
)
_REFERENCES = word_set(
    """stats rules rule keywords keyword terms icons symbols colors colours key lists
    info about help totals counts count math maths calc economy balance distribution types values
    scores results read me variables constants defines templates layouts
    regeln symbole règles reglas regole zasady"""
)
# These say so among any other words: "Tally of Cards", "Printer Settings".
_ALWAYS_REFERENCES = word_set(
    """glossary legend statistics analysis analytics summary overview settings config configuration
    lookup lookups tally calculations calculator pivot chart charts playtests playtesting balancing
    reference guide log history playtesters budget curve rulebook how keywords terminology
    probabilities credits faq translations glossar legende statistik übersicht einstellungen
    glossaire lexique statistiques glosario leyenda estadísticas glossario słownik
    用語 用語集 集計"""
)
_MARKED_AS_DRAFT = re.compile(
    r"^(copy of|kopie von|copie de|copia de) "
    r"|(\(|[-_] ?)(old|copy|backup|bak|draft|wip|unused)\b|\w (old|backup|wip|drafts?|archive)$",
    re.I,
)
_VERSION = re.compile(
    r"(?:(?<![a-z])v(?:er(?:sion)?)?[ ._]?|(?=\d+\.\d))(\d{1,9}(?:\.\d{1,9})*)", re.I
)
_CARDS = word_set(
    "card cards karte karten carte cartes carta cartas karty kaarten kort карты カード"
)
_NEW_TABS = word_set(
    """sheet tabelle tabellenblatt feuil feuille hoja foglio planilha folha blad arkusz list
    лист シート"""
)
_PIECES: dict[ComponentType, frozenset[str]] = {
    "token": word_set("tokens token chits marker markers jetons fichas segnalini żetony"),
    "tile": word_set("tiles tile hexes plättchen tuiles losetas tessere kafelki"),
    "die": word_set("dice die würfel dés dados dadi kości"),
    "board": word_set("board boards spielplan plateau tablero"),
    "standee": word_set("standees"),
    "pawn": word_set("pawns"),
    "cube": word_set("cubes"),
}


def is_draft(name: str) -> bool:
    """`Removed Cards`, `Heroes (old)`."""
    core = core_words(name) - {"version", "v"}
    return (bool(core) and core <= _DRAFTS) or bool(_MARKED_AS_DRAFT.search(name))


def is_draft_of(name: str, other: str) -> bool:
    """`Old Heroes` and `Heroes v1` beside `Heroes`."""
    added = set(words(name)) - set(words(other))
    is_first = () < version_of(name) < (2,) and not version_of(other)
    return set() < set(words(other)) < set(words(name)) and (added <= _DRAFTS or is_first)


def is_reference(name: str) -> bool:
    """`Glossary`, `Card stats`, `Notes`; but not `Rule cards` or `Card list`."""
    if words(name)[-1:] in [(word,) for word in _CARDS] and "of" not in words(name):
        return False
    core = core_words(name) - {"version"}
    if core & _ALWAYS_REFERENCES or "note" in (*hints(" ".join(core)), meaning(name)[0]):
        return True
    return bool(core) and core <= _REFERENCES


def version_of(name: str) -> tuple[int, ...]:
    """(0, 8) for `0.8 Alpha` and (2,) for `Cards v2`; nothing for `Set 2`."""
    found = _VERSION.search(name)
    return tuple(map(int, found[1].split("."))) if found else ()


def names_cards(name: str) -> bool:
    """Whether it speaks of cards, a deck or pieces."""
    found = words(name)
    if found[-2:-1] == ("card",) and (meaning(found[-1])[0] or found[-1] in _REFERENCES):
        return False  # "Card types"
    return bool((_CARDS | DECK_WORDS).intersection(found)) or piece_type(name) != "card"


def is_default_name(tab: str) -> bool:
    """As a spreadsheet program calls a new tab."""
    return len(found := words(tab)) == 2 and found[0] in _NEW_TABS and found[1].isdigit()


def piece_type(name: str) -> ComponentType:
    """By its last word: `Map tiles` are tiles, and `Token cards` are cards."""
    last = words(name)[-1:]
    return next((kind for kind, known in _PIECES.items() if known.intersection(last)), "card")
