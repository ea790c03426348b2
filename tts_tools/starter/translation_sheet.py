"""Writes the sheet that a translator fills in, and brings it up to date."""

import csv
import io
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from tts_tools.compile.translatable import original_cells
from tts_tools.game.styled import as_typed
from tts_tools.game.translation import CHANGED, HEADERS, Phrase, Translation
from tts_tools.readers.translations import FORMULA_STARTS
from tts_tools.render import Renderer

UNUSED = "Not in the game any more."
_WIDTHS = (22, 14, 60, 60, 40)


def cell_rows(renderer: Renderer, translation: Translation) -> list[Phrase]:
    """A text that several cards have is one row, unless the translator has told them apart."""
    owners: dict[tuple[str, str], list[str]] = {}
    for card, header in original_cells(renderer):
        beside = translation.columns.get((card.component, header), "")
        if not card.fields.get(beside, "").strip():
            owners.setdefault((header, as_typed(card.fields[header]).strip()), []).append(card.id)
    apart = {(row.card, row.column) for row in translation.phrases if row.card and row.text}
    rows: list[Phrase] = []
    for (header, text), ids in owners.items():
        own = [each for each in ids if len(ids) == 1 or (each, header) in apart]
        rows += (Phrase(each, header, text) for each in [*own, *[""] * (len(own) < len(ids))])
    return rows


def updated(wanted: Iterable[Phrase], translation: Translation) -> Iterator[Phrase]:
    """The wanted rows with what the translator has written, and then the rest of their work."""
    untouched = {(p.card, p.column, p.original): p for p in translation.phrases if not p.text}
    used = set()
    for row in wanted:
        key = row.card, row.column, row.original
        if old := translation.find(*key) or untouched.get(key):
            used.add(old.line)
            note = old.note.removeprefix(UNUSED).strip()
            if old.original != row.original and not note.startswith(CHANGED):
                note = f"{CHANGED} {old.original}\n{note}".strip()
            row = replace(row, text=old.text, note=note, more=old.more)
        yield row
    for old in translation.phrases:
        if old.line not in used and (old.text or old.note or any(old.more)):
            is_told = old.note.startswith(UNUSED) or not old.original
            yield old if is_told else replace(old, note=f"{UNUSED} {old.note}".strip())


def encoded(rows: Sequence[Phrase], more_headers: Sequence[str], suffix: str) -> bytes:
    table = [(*HEADERS, *more_headers)]
    table += ((r.card, r.column, r.original, r.text, r.note, *r.more) for r in rows)
    return (
        _workbook(table) if suffix == ".xlsx" else _text(table, "\t" if suffix == ".tsv" else ",")
    )


def _text(table: Sequence[Sequence[str]], delimiter: str) -> bytes:
    stream = io.StringIO()
    csv.writer(stream, delimiter=delimiter, lineterminator="\n").writerows(
        [f"'{cell}" if cell.startswith(FORMULA_STARTS) else cell for cell in row] for row in table
    )
    # Without the mark, Excel takes the file for the computer's own code page.
    return stream.getvalue().encode("utf-8-sig")


def _workbook(table: Sequence[Sequence[str]]) -> bytes:
    from openpyxl.styles import PatternFill

    from tts_tools.starter.text_tabs import add_tab, empty_workbook

    book, stream = empty_workbook(), io.BytesIO()
    tab = add_tab(book, "Translation", table, _WIDTHS)
    tab.freeze_panes = "A2"
    for number, (_, _, _, text, note, *_) in enumerate(table, 1):
        if not text or note.startswith(CHANGED):
            tab.cell(number, 4).fill = PatternFill("solid", "FFF6D5")
    book.save(stream)
    return stream.getvalue()
