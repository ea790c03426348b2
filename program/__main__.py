"""Builds the program for this system, tries it, and zips it."""

import argparse
import os
import platform
import shutil
import subprocess
import sys
from pathlib import Path

from program import contents, licences, manual, smoke
from program.contents import ROOT
from tts_tools import __version__


def main() -> None:
    parser = argparse.ArgumentParser("python -m program", description=__doc__)
    parser.add_argument("--output", type=Path, default=ROOT / "dist", help="Default: dist")
    output = parser.parse_args().output.resolve()
    if refusals := licences.refusals():
        sys.exit("\n".join(refusals))
    folder = _freeze(output)
    # PyInstaller would take minutes to look into each of these files.
    _copy(contents.data(), folder / "_internal")
    _copy(licences.texts(), folder / "Licences")
    (folder / "Licences" / "README.txt").write_text(licences.summary(), "utf-8")
    _copy({"Read me.txt": ROOT / "program" / "read-me.txt"}, folder)
    manual.write(folder / "Manual")
    smoke.try_out(folder)
    name = f"tts-tools-{__version__}-{platform.system().lower()}"
    archive = Path(shutil.make_archive(str(output / name), "zip", output, folder.name))
    sizes = [file.stat().st_size for file in folder.rglob("*") if file.is_file()]
    print(f"{archive}: {archive.stat().st_size / 1e6:.0f} MB")
    print(f"Unpacked: {sum(sizes) / 1e6:.0f} MB in {len(sizes):,} files")


def _copy(files: dict[str, Path], folder: Path) -> None:
    for inner in {(folder / place).parent for place in files}:
        inner.mkdir(parents=True, exist_ok=True)
    for place, file in files.items():
        (folder / place).write_bytes(file.read_bytes())


def _freeze(output: Path) -> Path:
    work = output / "work"
    _draw_icon(work / "icon.ico")
    options = ["--noconfirm", "--log-level=WARN", f"--distpath={output}", f"--workpath={work}"]
    command = [sys.executable, "-m", "PyInstaller", *options, "program/tts-tools.spec"]
    # A conda Python keeps its own DLLs here, and PyInstaller looks for them along the PATH.
    path = os.pathsep.join([str(Path(sys.base_prefix, "Library", "bin")), os.environ["PATH"]])
    if subprocess.call(command, cwd=ROOT, env=os.environ | {"PATH": path}):
        sys.exit("PyInstaller failed; its reason is above.")
    return output / "tts-tools"


def _draw_icon(file: Path) -> None:
    """A fan of three cards."""
    from PIL import Image, ImageDraw

    icon = Image.new("RGBA", (512, 512))
    for turn, color in ((22, "#2e70d1"), (0, "#e9b949"), (-22, "#d9482b")):
        card = Image.new("RGBA", icon.size)
        ImageDraw.Draw(card).rounded_rectangle((136, 70, 376, 420), 28, color, "#1c2430", 14)
        icon.alpha_composite(card.rotate(turn, Image.Resampling.BICUBIC, center=(256, 440)))
    file.parent.mkdir(parents=True, exist_ok=True)
    icon.save(file)


if __name__ == "__main__":
    main()
