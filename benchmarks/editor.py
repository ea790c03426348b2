"""Times the editor in Chromium: from the pointer's move to the box, and to the picture. Linux.

Usage: python run.py python benchmarks/editor.py [FOLDER]
FOLDER keeps the generated pictures between runs. Needs the `dev` extra and a Chromium.
"""

import os
import shutil
import statistics
import sys
import tempfile
from pathlib import Path

from preview import processor_seconds
from workload import write_workload

# By their folder, since a dependency installs a package of its own called `tests`.
sys.path.append(str(Path(__file__).resolve().parents[1] / "tests" / "workbench"))
from browser import chromium
from running import running

SIZES = (60, 2000)
MOVES = 30
_FIGURES = ("pointer to box", "pointer to picture", "the server's processor time")
_TIME_NEXT_MOVE = """() => {
  const changed = (selector, options) => new Promise((resolve) => {
    const observer = new MutationObserver(() => {
      observer.disconnect();
      resolve(performance.now());
    });
    observer.observe(document.querySelector(selector), options);
  });
  window.timed = new Promise((resolve) => addEventListener("pointermove", (event) => {
    const box = changed("#board svg", { childList: true });
    const picture = changed("#board img", { attributes: true });
    resolve(Promise.all([box, picture]).then((times) => times.map((t) => t - event.timeStamp)));
  }, { once: true, capture: true }));
}"""


def time_drag(page, url: str, pid: int) -> list[list[float]]:
    """The figures of each step of a drag of the title, in milliseconds."""
    page.goto(f"{url}#draw")
    page.wait_for_selector("#board img[src]")
    page.click("[data-layer=title] .pick")
    box = page.locator("#board rect.chosen").bounding_box()
    x, y = box["x"] + box["width"] / 3, box["y"] + box["height"] / 2
    page.mouse.move(x, y)
    page.keyboard.down("Alt")
    page.mouse.down()
    times = []
    for step in range(1, MOVES + 1):
        page.evaluate(_TIME_NEXT_MOVE)
        used = processor_seconds(pid)
        page.mouse.move(x, y + 8 * step)
        times.append([*page.evaluate("window.timed"), (processor_seconds(pid) - used) * 1000])
    page.mouse.up()
    return times


def main(folder: Path) -> None:
    os.environ["TTS_TOOLS_CACHE"] = str(folder / "cache")
    os.environ["TTS_TOOLS_GAMES"] = str(folder / "games")
    with chromium() as browser:
        for size in SIZES:
            sheet = write_workload(folder, size)
            with running("edit", sheet, "--port", 0, "--no-open") as command:
                page = browser.new_page(viewport={"width": 1440, "height": 900})
                times = time_drag(page, command.result()["url"], command.pid)
                page.close()
            shutil.rmtree(folder / "games")
            print(f"{size:,} cards ({os.cpu_count()} cores, load {os.getloadavg()[0]:.1f})")
            for name, each in zip(_FIGURES, zip(*times, strict=True), strict=True):
                median, ninth = statistics.median(each), statistics.quantiles(each, n=10)[-1]
                print(f"  {name}: {median:.0f} ms; nine in ten within {ninth:.0f} ms")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(Path(sys.argv[1] if sys.argv[1:] else temporary))
