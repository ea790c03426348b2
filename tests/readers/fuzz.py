"""Fuzzers for the deck-list parser, header finding and the workbook readers.

The tests run a few hundred seeds. For longer: `python -m tests.readers.fuzz tables 600`.
"""

import functools
import io
import random
import re
import sys
import time
import traceback
import zipfile
from datetime import date
from pathlib import Path

from tests.readers.books import ods_row, raw_ods, xlsx, zipped
from tts_tools.base.problems import ProblemError
from tts_tools.game.model import Card
from tts_tools.game.settings.spreadsheet import SpreadsheetSettings
from tts_tools.readers.deck_list import CardIndex, parse_list
from tts_tools.readers.formats.spreadsheet import read_grids
from tts_tools.readers.grid import Merge, ReadingNotes
from tts_tools.readers.joining import RowGroup, join
from tts_tools.readers.sheet_cards import read_part

NAMES = ["Imp", "4 Imp", "1984", "Agent 47", "#1 Fan", "Imp x2", "Ra: Sun", "It’s", "[x]", "火"]
HEADERS = ["Name", "Count", "Qty", "#", "No", "Nombre", "Total", "Sum", "Card", "Deck:", "Type"]
PIECES = [
    *NAMES,
    *HEADERS,
    *("Text", "Cost", "Art", "Sideboard:", "SB:", "0", "1", "2", "3", "3.0", "1,5", "-1", "X"),
    *("d6", "9/7/5", "2-Jan", "#REF!", "a.png", "x", "×", "３", "²", "٣", "99999999999", "1e9"),
    *("//", "sep=;"),
    *" \t\n\r\"'“,;:|#[]()-*\\=\xa0\u200b\ufeff\x00\x1a\u0301İß",
    *("", "", "", "Deck A", "Deck B", "http://x", "A long sentence, with a comma and more."),
]
ENCODINGS = ["utf-8"] * 5 + ["utf-8-sig", "utf-16", "utf-16-le", "cp1252", "cp850", "cp932"]


def noise(rng):
    text = "".join(rng.choices(PIECES, k=rng.choice([1, 1, 1, 1, 1, 1, 2, 3, 6])))
    return text * rng.choice([30, 900, 9000]) if rng.random() < 0.001 else text


def deck_lists(seed):
    rng = random.Random(seed)
    cards = [Card(name, name, 1, {}) for name in NAMES] + [Card("Imp #2", "Imp", 1, {}, namesake=2)]
    lines = [" ".join(noise(rng) for _ in range(rng.randint(0, 3))) for _ in range(20)]
    try:
        entries, problems = parse_list("\n".join(lines), CardIndex(cards), Path("deck.txt"))
    except ProblemError as failure:
        entries, problems = [], failure.problems
    assert entries or problems
    assert all(entry.count >= 0 and entry.section for entry in entries)


def tables(seed):
    rng = random.Random(seed)
    width, mark = rng.randint(1, 6), rng.choice(",;\t")
    rows = [
        [noise(rng) for _ in range(width if rng.random() < 0.8 else rng.randint(0, 8))]
        for _ in range(rng.randint(0, 12))
    ]
    if rng.random() < 0.6:
        rows.insert(rng.randint(0, 2), rng.sample([*HEADERS, "Text", "Cost", "Art"], width))
    data = "\n".join(map(mark.join, rows)).encode(rng.choice(ENCODINGS), "replace")
    settings = SpreadsheetSettings(header_row=rng.choice([None] * 8 + [0, 2]))
    try:
        (grid,) = read_grids(io.BytesIO(data), "cards.csv", settings)
        for _ in range(rng.choice([0, 0, 3])):
            top, left = rng.randint(1, 8), rng.randint(0, 6)
            grid.merges.append(Merge(top, left, top + rng.randint(0, 3), left + rng.randint(0, 1)))
        joined = join([RowGroup([read_part(grid, settings)])], ReadingNotes())
    except ProblemError as failure:
        assert failure.problems
        return
    (game,) = joined.components
    assert len({card.id for card in game.cards}) == len(game.cards) > 0
    assert all(card.name and tuple(card.fields) == game.columns for card in game.cards)


def workbooks(seed):
    """Damages the XML inside a workbook."""
    rng = random.Random(seed)
    with zipfile.ZipFile(io.BytesIO(rng.choice(_sound_workbooks()))) as archive:
        parts = {name: archive.read(name) for name in archive.namelist() if "theme" not in name}
    name = rng.choice([name for name in parts if re.search("sheet|book|styles|content", name)])
    spots = list(re.finditer(rb'(?<=")[^"<>= ]*(?=")|(?<=>)[^<>]+', parts[name]))
    start, end = rng.choice(spots).span()
    value = rng.choice([noise(rng), "-5", "inf", "nan", "1e400", "A0", "ZZZZ9", "9" * 30])
    parts[name] = parts[name][:start] + value.encode() + parts[name][end:]
    settings = SpreadsheetSettings()
    try:
        read_part(read_grids(io.BytesIO(zipped(parts)), "cards", settings)[0], settings)
    except ProblemError as failure:
        assert failure.problems


@functools.cache
def _sound_workbooks():
    def edit(book):
        book.active.merge_cells("A2:A3")
        book.active["B2"].number_format = "+0.0%"
        book.active.column_dimensions["C"].hidden = True

    cell = (
        '<table:table-cell office:value="2" table:number-columns-repeated="2" '
        'table:number-rows-spanned="2"><text:p>2<text:s text:c="2"/></text:p></table:table-cell>'
    )
    repeated = ods_row("Imp", cell, attributes='table:number-rows-repeated="2"')
    rows = [["Name", "HP", "Day"], ["Imp", 2, date(2020, 1, 2)], ["", "=1+1", True]]
    return xlsx(rows, edit), raw_ods(ods_row(*rows[0]) + repeated)


TARGETS = {"deck-lists": deck_lists, "tables": tables, "workbooks": workbooks}


def main(target, seconds):
    run, end = TARGETS[target], time.monotonic() + seconds
    seed, slowest, failures = 0, (0.0, 0), set()
    while time.monotonic() < end:
        started = time.process_time()
        try:
            run(seed)
        except Exception as failure:
            place = traceback.extract_tb(failure.__traceback__)[-1][:2]
            if place not in failures:
                print(f"seed {seed}: {traceback.format_exc(-2)}", flush=True)
            failures.add(place)
        slowest = max(slowest, (time.process_time() - started, seed))
        seed += 1
    print(
        f"{seed:,} inputs, {len(failures)} faults, slowest {slowest[0]:.2f} s (seed {slowest[1]})"
    )
    return bool(failures)


if __name__ == "__main__":
    sys.exit(main(sys.argv[1], float(sys.argv[2])))
