"""Tells the columns that designers keep for themselves from those that players read."""

import re
from collections.abc import Sequence

from tts_tools.readers.guess.cell_kinds import share
from tts_tools.readers.guess.vocabulary import words

_OWN_WORDS = """rate ratio probability odds avg average unused helper debug json tested implemented
    approved printed checked wip rating done ok ready codigo enabled"""
_OWN_ENDING = re.compile(r"[a-z](IDs?|Raw|_raw)$|\b([Rr]atio|[Pp]robability)$")
_PROGRESS = "done redo todo wip ok fix tbd draft final review cut keep new changed finished ready"
_PROGRAM_TEXT = re.compile(
    r'[a-z0-9]+(_[a-z0-9]+)+|\{ *"?\w+"? *:.*|"\w+":.*|[{}\[\]],?', re.DOTALL
)
_DATA_TYPES = frozenset({"numeric", "integer", "int", "boolean", "bool"})
_JSON_LIST = re.compile(r'\[[\[{]?"')
_WORKED_OUT = re.compile(r"-?\d+[.,]\d{4,}|#[A-Z/0]+[!?]")


def is_bookkeeping(header: str, cells: Sequence[str]) -> bool:
    """By its header, or by cells that are marks of progress, a program's text, or say nothing."""
    named = [word for word in words(header) if not word.isdigit()]
    if " ".join(named) in _OWN_WORDS.split() or _OWN_ENDING.search(header):
        return True
    if {cell.casefold() for cell in cells} <= {*_PROGRESS.split()}:
        return True
    if len(cells) > 5 and {*cells} in ({"0"}, {" ".join(named)}):
        return True
    if are_data_types(cells):
        return True
    return is_program_text(cells) or share(cells, _WORKED_OUT.fullmatch) > 0.3


def is_program_text(cells: Sequence[str]) -> bool:
    """Among lists of JSON, the plain words are the program's too."""
    return share(cells, _PROGRAM_TEXT.fullmatch) >= 0.8 or share(cells, _JSON_LIST.match) > 0.2


def are_data_types(cells: Sequence[str]) -> bool:
    """A program's note on what another column holds."""
    return share(cells, _DATA_TYPES.__contains__) > 0.5
