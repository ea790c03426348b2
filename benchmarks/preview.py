"""Times the preview in Chromium: the first screen, and from a save to the changed card. Linux.

Usage: python run.py python -m benchmarks.preview [FOLDER]
FOLDER keeps the generated pictures between runs. Needs the `dev` extra and a Chromium.
"""

import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from benchmarks.workload import write_workload

# By their folder, since a dependency installs a package of its own called `tests`.
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "workbench"))
from browser import chromium

SIZES = (60, 2000)
STARTS, SAVES = 3, 5
_SCREEN_IS_DRAWN = """() => {
  const tiles = [...document.querySelectorAll(".tile:nth-child(-n+40)")];
  const inSight = tiles.filter((tile) => tile.getBoundingClientRect().top < innerHeight);
  return inSight.length && inSight.every((tile) => tile.querySelector("img[src]")) && Date.now();
}"""
_NOTE_NEXT_CHANGE = """() => {
  window.changedAt = 0;
  const image = document.querySelector(".tile img");
  const note = () => { window.changedAt ||= Date.now(); };
  new MutationObserver(note).observe(image, { attributes: true });
}"""


def seconds_until(page, condition: str, began: float) -> float:
    return page.wait_for_function(condition, polling=20).json_value() / 1000 - began


def time_save(page, sheet: Path) -> float:
    """Renames the first card, as a spreadsheet program saves: a new file over the old."""
    page.evaluate(_NOTE_NEXT_CHANGE)
    scratch = sheet.with_suffix(".tmp")
    scratch.write_bytes(sheet.read_bytes().replace(b"\n", b"\nA", 1))
    began = time.time()
    scratch.replace(sheet)
    return seconds_until(page, "() => window.changedAt", began)


def processor_seconds(pid: int) -> float:
    fields = Path(f"/proc/{pid}/stat").read_text().rpartition(")")[2].split()
    return (int(fields[11]) + int(fields[12])) / os.sysconf("SC_CLK_TCK")


def time_run(browser, sheet: Path) -> list[tuple[float, float]]:
    """The clock's and the server's processor time: for the first screen, then for each save."""
    page = browser.new_page(viewport={"width": 1440, "height": 900})
    call = [sys.executable, "-m", "tts_tools", "preview", sheet, "--port", "0", "--no-open"]
    began = time.time()
    with subprocess.Popen(call, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = next(word for word in server.stdout.readline().split() if "://" in word)
            page.goto(url, wait_until="commit")
            times = [(seconds_until(page, _SCREEN_IS_DRAWN, began), processor_seconds(server.pid))]
            for _ in range(SAVES):
                time.sleep(1)
                used = processor_seconds(server.pid)
                times.append((time_save(page, sheet), processor_seconds(server.pid) - used))
        finally:
            server.kill()
            page.close()
    return times


def main(folder: Path) -> None:
    with chromium() as browser:
        for size in SIZES:
            runs = [time_run(browser, write_workload(folder, size)) for _ in range(STARTS)]
            figures = {
                "command to first screen": [run[0] for run in runs],
                "save to changed card": [save for run in runs for save in run[1:]],
            }
            print(f"{size:,} cards ({os.cpu_count()} cores, load {os.getloadavg()[0]:.1f})")
            for name, times in figures.items():
                clock, processor = map(statistics.median, zip(*times, strict=True))
                print(f"  {name}: {clock:.2f} s; the server's processor time: {processor:.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1] if sys.argv[1:] else temporary))
