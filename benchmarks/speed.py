"""Times whole processes side by side: tts-tools, the floor and protograf. Linux and macOS.

Usage: python run.py python benchmarks/speed.py [--peer-python PYTHON_3_13] [--folder DIR]
`--only TEXT` and `--skip TEXT` choose cases by their names.
"""

import argparse
import compileall
import os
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

from workload import write_workload

HERE = Path(__file__).resolve().parent
OURS = [sys.executable, "-m", "tts_tools"]
CARDS, PHOTOS, CUT_OUTS = 280, 70, 35
HP_CARDS = 1000  # Each of two seats gets the deck.
EXAMPLES = sorted(game.parent.name for game in HERE.parent.glob("cards/*/game.toml"))
# The default look with a smaller title, as a designer's first layout of their own might be.
LAYOUT = 'extends = "modern"\n\n[layers.title]\nfont_size = {}\n'


class Run(NamedTuple):
    cpu: float
    clock: float
    megabytes: float
    """The peak of the largest single process."""
    sheets_written: float
    files_written: float
    save_megabytes: float


class Case(NamedTuple):
    command: list[object]
    prepare: Callable[[], object]
    repeats: int
    after: str = ""
    """The case whose results it starts from."""


def measure(command: list[object], output: Path) -> Run:
    def files() -> set[tuple[Path, int]]:
        found = (p for p in output.rglob("*.*") if p.is_file() and p.suffix != ".lock")
        return {(path, path.stat().st_mtime_ns) for path in found}

    before, start = files(), time.perf_counter()
    with subprocess.Popen(list(map(str, command)), stdout=subprocess.DEVNULL) as process:
        _, status, usage = os.wait4(process.pid, 0)
        process.returncode = os.waitstatus_to_exitcode(status)
    clock = time.perf_counter() - start
    if process.returncode:
        sys.exit(f"Failed: {command}")
    written = [path for path, _ in files() - before]
    megabytes = usage.ru_maxrss / (2**20 if sys.platform == "darwin" else 2**10)
    sheets = sum("-faces-" in path.name for path in written)
    save = max((path.stat().st_size for path in output.glob("*/*.json")), default=0) / 10**6
    return Run(usage.ru_utime + usage.ru_stime, clock, megabytes, sheets, len(written), save)


def install_peer(python: str, folder: Path) -> Path:
    program = folder / "peer" / "bin" / "python"
    if not program.exists():
        subprocess.run([python, "-m", "venv", folder / "peer"], check=True)
    subprocess.run([program, "-m", "pip", "install", "-q", "protograf==0.6.0"], check=True)
    return program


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

    build, photos = ours("build", sheet), ours("build", games["phone"].parent)
    found = {
        "floor": cold([sys.executable, HERE / "floor.py", sheet, output]),
        "build, one core": cold(ours("build", sheet, jobs=1)),
        "build, two cores": cold(build),
        "no change": Case(build, lambda: None, repeats, "build, two cores"),
        "one cell changed": Case(build, edit_one_cell, repeats, "build, two cores"),
        "like for like": cold([*build, "--image-format", "png", "--cell-width", 750], 1),
        "print": cold(ours("print", sheet)),
        "no art": cold(ours("build", games["no art"])),
        "phone photos": cold(photos),
        "layout edited": Case(photos, edit_the_layout, repeats, "phone photos"),
        "large PNGs": cold(ours("build", games["cut-out"])),
        **{f"example {name}": cold(ours("build", name)) for name in EXAMPLES},
        "2,800 cards": cold(ours("build", games["large"]), 1),
        "2,800 cards on paper": cold(ours("print", games["large"]), 1),
        "2,000 cards with HP": cold(ours("build", games["hp"].parent), 1),
        "--help": cold([*OURS, "--help"]),
    }
    for product in ("sheets", "pdf") if peer else ():
        found[f"protograf {product}"] = cold([peer, HERE / "peer.py", sheet, output, product], 1)
    return found


# A case, the case that it is divided by, and the measure.
RATIOS = [
    ("build, two cores", "floor", "cpu"),
    ("build, one core", "floor", "cpu"),
    ("protograf sheets", "build, two cores", "cpu"),
    ("protograf sheets", "build, two cores", "clock"),
    ("protograf sheets", "like for like", "cpu"),
    ("protograf pdf", "print", "cpu"),
    ("example kort", "floor", "clock"),
    ("build, one core", "build, two cores", "clock"),
    ("one cell changed", "build, two cores", "cpu"),
    ("no change", "build, two cores", "cpu"),
    ("layout edited", "phone photos", "cpu"),
    ("2,800 cards", "build, two cores", "clock"),
]


def report(results: dict[str, Run]) -> None:
    print("| case | CPU s | clock s | peak MB | sheets written | files written | save MB |")
    print("|---|--:|--:|--:|--:|--:|--:|")
    for name, run in results.items():
        counts = " | ".join(f"{value:.0f}" for value in run[2:5])
        print(f"| {name} | {run.cpu:.2f} | {run.clock:.2f} | {counts} | {run.save_megabytes:.1f} |")
    print("\n| ratio | measure | result |\n|---|---|--:|")
    for top, bottom, unit in RATIOS:
        if top in results and bottom in results:
            ratio = getattr(results[top], unit) / getattr(results[bottom], unit)
            print(f"| {top} / {bottom} | {unit} | {ratio:.2f} |")


def chosen(found: dict[str, Case], only: list[str], skip: list[str]) -> dict[str, Case]:
    names = {name for name in found if not only or any(text in name for text in only)}
    names = {name for name in names if not any(text in name for text in skip)}
    names |= {found[name].after for name in names}
    return {name: case for name, case in found.items() if name in names}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--peer-python", default=shutil.which("python3.13"), help="for protograf")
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
        peer = install_peer(arguments.peer_python, folder) if arguments.peer_python else None
        if peer is None:
            print("No Python 3.13 (--peer-python), so protograf is left out.", file=sys.stderr)
        found = cases(folder, output, peer, arguments.repeats)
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
