"""How reading scales with the rows, and how quickly input past a limit is refused.

Run from the checkout: `python -m benchmarks.reading`. Linux and macOS only, for `os.wait4`.
"""

import json
import multiprocessing
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from tests.readers.books import ods, ods_row, raw_ods, raw_xlsx, xlsx_row
from tts_tools.readers.grid import column_letter

HEADERS = ["Name", "Count", "Cost", "Type", "ATK", "DEF", "Text", "Art"]
REFUSAL_SECONDS, REFUSAL_MB = 5, 500


def rows(count, copies=2):
    text = "When this enters, deal {} damage to any target."
    cards = (
        [f"Card {n}", copies, n % 7, "Beast", n % 5, n % 9, text.format(n), f"art/{n}.png"]
        for n in range(count)
    )
    return [HEADERS, *cards]


def as_csv(table):
    return "\n".join(",".join(f'"{cell}"' for cell in row) for row in table).encode()


def as_xlsx(table):
    def cell(place, value):
        if isinstance(value, str):
            return f'<c r="{place}" t="inlineStr"><is><t>{value}</t></is></c>'
        return f'<c r="{place}"><v>{value}</v></c>'

    def row(number, values):
        return xlsx_row(*(cell(f"{column_letter(c)}{number}", v) for c, v in enumerate(values)))

    return raw_xlsx("".join(row(number, values) for number, values in enumerate(table, 1)))


def with_shared_texts(count, width):
    """As Excel saves text: once, in a list of its own."""
    cells = [f'<c t="s"><v>{n}</v></c>' for n in range(count * width)]
    return raw_xlsx(
        "".join(xlsx_row(*cells[n : n + width]) for n in range(0, len(cells), width)),
        "".join(f"<si><t>Text {n}</t></si>" for n in range(len(cells))),
    )


def wide(count, copies):
    """45 columns, the copies in the last."""
    stats = range(43)
    cards = ([f"Card {n}", *((n + s) % 9 for s in stats), copies] for n in range(count))
    return [["Name", *(f"Stat {s}" for s in stats), "Count"], *cards]


FORMATS = {"csv": as_csv, "xlsx": as_xlsx, "ods": ods}
SIZES = (2_000, 20_000)
PAST_A_LIMIT = {
    "25,000 rows, csv": lambda: as_csv(rows(25_000)),
    "25,000 rows, xlsx": lambda: as_xlsx(rows(25_000)),
    "25,000 rows, ods": lambda: ods(rows(25_000)),
    "20,001 rows, xlsx": lambda: as_xlsx(rows(20_001)),
    "9 million rows, csv": lambda: b"Name\n" + b"a\n" * 9_000_000,
    "120,000 copies in 20,000 rows, csv": lambda: as_csv(rows(20_000, copies=6)),
    **{
        f"{label} of 45 columns, {kind}": lambda save=save, shape=shape: save(wide(*shape))
        for label, shape in {"20,001 rows": (20_001, 1), "120,000 copies": (20_000, 6)}.items()
        for kind, save in FORMATS.items()
    },
    "25,000 rows of 45 columns, csv": lambda: as_csv(wide(25_000, 1)),
    "25,000 rows of 45 columns, xlsx": lambda: as_xlsx(wide(25_000, 1)),
    "a count of 10^12": lambda: b"Name,Count\nImp,1000000000000",
    "a cell of 19 MB": lambda: b'Name\n"' + b"a" * 19_000_000,
    "a cell of 19 MB in a code page": lambda: b"Name\n" + b"\xe9a " * 6_300_000,
    "a cell of 55 MB, xlsx": lambda: raw_xlsx(xlsx_row("a" * 55_000_000)),
    "9 million columns": lambda: b"a," * 9_000_000,
    "4 million cells, csv": lambda: (b'"a",' * 400 + b"\n") * 10_000,
    "a file of 100 MB": lambda: b"a" * 100_000_000,
    "a zip bomb of 500 MB": lambda: raw_xlsx(" " * 500_000_000),
    "one cell at XFD1048576": lambda: raw_xlsx(
        xlsx_row("Name") + '<row r="1048576"><c r="XFD1048576"><v>1</v></c></row>'
    ),
    "a million rows of one cell, xlsx": lambda: raw_xlsx(xlsx_row("<c><v>1</v></c>") * 1_000_000),
    "9 million blank cells, xlsx": lambda: raw_xlsx(xlsx_row("<c/>" * 9_000_000)),
    "a cell in column 500 of each row, xlsx": lambda: raw_xlsx(
        "".join(xlsx_row(f'<c r="SF{n}"><v>1</v></c>') for n in range(1, 20_000))
    ),
    "25,000 rows of 10 shared texts, xlsx": lambda: with_shared_texts(25_000, 10),
    "one row repeated 10^9 times, ods": lambda: raw_ods(
        ods_row("Imp", attributes='table:number-rows-repeated="1000000000"')
    ),
}


def write_inputs(folder):
    for kind, save in FORMATS.items():
        for size in SIZES:
            (folder / f"{size}.{kind}").write_bytes(save(rows(size)))
    for number, make in enumerate(PAST_A_LIMIT.values()):
        (folder / f"refused-{number}").write_bytes(make())


def measure(path):
    """The JSON of `cards`, with the CPU seconds and peak megabytes of its whole process."""
    command = [sys.executable, "-m", "tts_tools", "cards", str(path), "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        output = process.stdout.read()
        usage = os.wait4(process.pid, 0)[2]
    megabytes = usage.ru_maxrss / (1e6 if sys.platform == "darwin" else 1e3)
    result = json.loads(output)
    return result, usage.ru_utime + usage.ru_stime, megabytes


def main():
    failed = False
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        # A child's peak memory starts at its parent's, so the inputs are made elsewhere.
        writer = multiprocessing.Process(target=write_inputs, args=(folder,))
        writer.start()
        writer.join()
        for number, label in enumerate(PAST_A_LIMIT):
            result, seconds, megabytes = measure(folder / f"refused-{number}")
            refused = any(problem["code"] == "too-large" for problem in result["problems"])
            good = refused and seconds < REFUSAL_SECONDS and megabytes < REFUSAL_MB
            failed |= not good
            print(
                f"{label:40}{seconds:6.2f} s {megabytes:5.0f} MB  {'refused' if good else 'FAILED'}"
            )
        for kind in FORMATS:
            for size in SIZES:
                result, seconds, megabytes = measure(folder / f"{size}.{kind}")
                failed |= len(result["cards"]) != size
                print(f"{f'{size:,} cards, {kind}':40}{seconds:6.2f} s {megabytes:5.0f} MB")
    return failed


if __name__ == "__main__":
    sys.exit(main())
