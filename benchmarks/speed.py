"""Times whole processes side by side: tts-tools, the floor and protograf. Linux and macOS.

Usage: python run.py python benchmarks/speed.py [--peer-python PYTHON] [--folder DIR]
It prints the tables of docs/speed.md. `--only TEXT` and `--skip TEXT` choose cases by their names.
"""

import argparse
import compileall
import os
import platform
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from concurrent.futures import ProcessPoolExecutor
from pathlib import Path
from typing import NamedTuple

import PIL
from workload import write_workload

HERE = Path(__file__).resolve().parent
OURS = [sys.executable, "-m", "tts_tools"]
CARDS, PHOTOS, CUT_OUTS = 280, 70, 35
HP_CARDS = 1000  # Each of two seats gets the deck.
EXAMPLES = sorted(game.parent.name for game in HERE.parent.glob("cards/*/game.toml"))
# The default look with a smaller title, as a designer's first layout of their own might be.
LAYOUT = 'extends = "modern"\n\n[layers.title]\nfont_size = {}\n'

FLOOR, BUILD, PRINT = "The floor (one core)", "`build`", "`print`"
ONE_CORE, LARGE = "`build`, one core", "`build`, 2,800 cards"
NO_CHANGE, ONE_CELL = "`build` again, with no change", "`build` again, after one cell changes"
ALIKE = "`build`, like for like: 750 × 1050 px cells, PNG"
PEER_SHEETS, PEER_PDF = "protograf's sheets", "protograf's PDF"
PHONE, LAYOUT_EDIT = f"`build`, {PHOTOS} phone photos", "The photos again, after a layout edit"
HP = "`build`, 2,000 cards with HP rotation"
HELP, CLICK = "`--help`", "Starting Python and importing click"
RATIOS = {
    "`build` over the floor": (BUILD, FLOOR),
    "protograf's sheets over ours, **our defaults**": (PEER_SHEETS, BUILD),
    "protograf's sheets over ours, **like for like**": (PEER_SHEETS, ALIKE),
    "protograf's PDF over `print`": (PEER_PDF, PRINT),
    "`build kort` over the floor": ("`build kort`", FLOOR),
    "One core over two": (ONE_CORE, BUILD),
    "No change over a cold build": (NO_CHANGE, BUILD),
    "One changed cell over a cold build": (ONE_CELL, BUILD),
    "A layout edit over a cold build, with phone photos": (LAYOUT_EDIT, PHONE),
    "2,800 cards over 280": (LARGE, BUILD),
    "`--help` over starting Python and importing click": (HELP, CLICK),
}


class Run(NamedTuple):
    cpu: float
    clock: float
    megabytes: float
    """The peak of the largest single process."""
    output: float
    """Megabytes of sheets or of PDF."""
    save: float


class Case(NamedTuple):
    command: list[object]
    prepare: Callable[[], object]
    repeats: int
    after: str = ""
    """The case whose results it starts from."""


def measure(command: list[object], output: Path) -> Run:
    def megabytes(*patterns: str) -> float:
        return sum(file.stat().st_size for each in patterns for file in output.glob(each)) / 10**6

    start = time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    clock = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"Failed: {command}")
    peak = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    # protograf makes its sheets from a PDF.
    made = megabytes("*/images/*", "*.jpg", "*.png") or megabytes("*/print/*.pdf", "*.pdf")
    return Run(usage.ru_utime + usage.ru_stime, clock, peak, made, megabytes("*/*.json"))


def write_games(folder: Path) -> dict[str, Path]:
    """Each game's spreadsheet."""
    sheets = {
        "mixed": write_workload(folder, CARDS),
        "large": write_workload(folder, 10 * CARDS),
        "no art": write_workload(folder / "no-art", CARDS, None),
        "phone": write_workload(folder / "phone", PHOTOS, "phone"),
        "cut-out": write_workload(folder / "cut-out", CUT_OUTS, "cut-out"),
        "hp": write_workload(folder / "hp", HP_CARDS, None),
    }
    settings = '[behaviours]\nhp_rotation = { column = "health" }\n[sheets]\ncell_width = 100\n'
    (folder / "hp" / "game.toml").write_text(settings, encoding="utf-8")
    (folder / "phone" / "game.toml").write_text('name = "Photos"\n', encoding="utf-8")
    (folder / "phone" / "layouts").mkdir(exist_ok=True)
    return sheets


def cases(folder: Path, output: Path, peer: Path | None, repeats: int) -> dict[str, Case]:
    # In another process, since a child's peak of memory starts at its parent's.
    with ProcessPoolExecutor(1) as other:
        games = other.submit(write_games, folder).result()
    sheet, layout = games["mixed"], folder / "phone" / "layouts" / "face.toml"

    def ours(command: str, game: object, *flags: object, jobs: int = 2) -> list[object]:
        return [*OURS, command, game, "-q", "-o", output, "--jobs", jobs, *flags]

    def clean() -> None:
        for made in (output, os.environ["TTS_TOOLS_CACHE"]):
            shutil.rmtree(made, ignore_errors=True)
        write_workload(folder, CARDS)
        layout.write_text(LAYOUT.format(12), encoding="utf-8")

    def cold(command: list[object], repeats: int = repeats) -> Case:
        return Case(command, clean, repeats)

    def edit_one_cell() -> None:
        lines = sheet.read_text(encoding="utf-8").splitlines()
        lines[150] = f"Elder {lines[150]}"
        sheet.write_text("\n".join(lines), encoding="utf-8")

    def edit_the_layout() -> None:
        layout.write_text(LAYOUT.format(11), encoding="utf-8")

    def theirs(product: str) -> Case:
        return cold([peer, HERE / "peer.py", sheet, output, product], 1 if peer else 0)

    build, photos = ours("build", sheet), ours("build", games["phone"].parent)
    return {
        FLOOR: cold([sys.executable, HERE / "floor.py", sheet, output]),
        ONE_CORE: cold(ours("build", sheet, jobs=1)),
        BUILD: cold(build),
        NO_CHANGE: Case(build, lambda: None, repeats, BUILD),
        ONE_CELL: Case(build, edit_one_cell, repeats, BUILD),
        ALIKE: cold([*build, "--image-format", "png", "--cell-width", 750], 1),
        PEER_SHEETS: theirs("sheets"),
        PRINT: cold(ours("print", sheet)),
        PEER_PDF: theirs("pdf"),
        LARGE: cold(ours("build", games["large"]), 1),
        "`print`, 2,800 cards": cold(ours("print", games["large"]), 1),
        "`build`, no art": cold(ours("build", games["no art"])),
        PHONE: cold(photos),
        LAYOUT_EDIT: Case(photos, edit_the_layout, repeats, PHONE),
        f"`build`, {CUT_OUTS} large PNGs": cold(ours("build", games["cut-out"]), 1),
        **{f"`build {name}`": cold(ours("build", name)) for name in EXAMPLES},
        HP: cold(ours("build", games["hp"].parent), 1),
        HELP: cold([*OURS, "--help"]),
        CLICK: cold([sys.executable, "-c", "import click"]),
    }


def report(results: dict[str, Run]) -> None:
    print("| Case | CPU | Clock | Largest process | Sheets or PDF |\n|---|--:|--:|--:|--:|")
    for name, run in results.items():
        times = " | ".join(f"{seconds:.{1 if seconds >= 10 else 2}f} s" for seconds in run[:2])
        made = f"{run.output:.0f} MB" if run.output else ""
        print(f"| {name} | {times} | {run.megabytes:.0f} MB | {made} |")
    print("\n| Comparison | CPU | Clock |\n|---|--:|--:|")
    for name, (top, bottom) in RATIOS.items():
        if top in results and bottom in results:
            cpu, clock = (results[top][n] / results[bottom][n] for n in range(2))
            print(f"| {name} | {cpu:.2f} | {clock:.2f} |")
    if HP in results:
        print(f"\nThe save of 2,000 cards with HP rotation takes {results[HP].save:.1f} MB.")


def chosen(found: dict[str, Case], only: list[str], skip: list[str]) -> dict[str, Case]:
    names = {name for name in found if not only or any(text in name for text in only)}
    names = {name for name in names if not any(text in name for text in skip)}
    names |= {found[name].after for name in names}
    return {name: case for name, case in found.items() if name in names}


def machine() -> str:
    system = f"{platform.system()}, {os.cpu_count()} cores, load {os.getloadavg()[0]:.1f}"
    return f"{system}, Python {platform.python_version()}, Pillow {PIL.__version__}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", type=Path, help="one that has protograf 0.6.0")
    parser.add_argument("--folder", type=Path, help="keeps the workload for the next run")
    parser.add_argument("--repeats", type=int, default=3, help="the median is reported")
    parser.add_argument("--skip", action="append", default=[], help="cases with this in the name")
    parser.add_argument("--only", action="append", default=[], help="cases with this in the name")
    arguments = parser.parse_args()
    # As an install does; otherwise PYTHONDONTWRITEBYTECODE would have every run compile us anew.
    compileall.compile_dir(HERE.parent / "tts_tools", quiet=1)
    with tempfile.TemporaryDirectory() as scratch:
        folder, output = arguments.folder or Path(scratch), Path(scratch) / "output"
        os.environ["TTS_TOOLS_CACHE"] = str(Path(scratch) / "cache")
        if arguments.peer_python is None:
            print("With no --peer-python, protograf is left out.", file=sys.stderr)
        found = cases(folder, output, arguments.peer_python, arguments.repeats)
        print(f"{machine()}\n")
        runs: dict[str, list[Run]] = {}
        # Round by round, so that a machine that speeds up or slows down affects all cases alike.
        for round_number in range(arguments.repeats):
            for name, case in chosen(found, arguments.only, arguments.skip).items():
                if round_number < case.repeats:
                    case.prepare()
                    runs.setdefault(name, []).append(measure(case.command, output))
    report({n: Run(*map(statistics.median, zip(*r, strict=True))) for n, r in runs.items()})


if __name__ == "__main__":
    main()
