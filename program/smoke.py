"""Uses the built program as a designer would, with no Python and no checkout in its reach."""

import json
import os
import shutil
import subprocess
import sys
import tempfile
import time
import urllib.request
from pathlib import Path
from typing import Any

from program.contents import ROOT
from tts_tools.base.resources import example_games
from tts_tools.cli import COMMANDS

# Each row needs another library or font.
_ROWS = [
    ("Name", "Text", "Art"),
    ("Drawing", "Deal 2 {fire} to a 🐉.", "blot.svg"),
    ("Photo", "Éowyn, Ελένη и Борис", "red.heic"),
    ("龍の巣", "カードを一枚引く。 카드를 뽑는다.", ""),
    ("มังกร", "จั่วการ์ดหนึ่งใบแล้วทิ้งการ์ดหนึ่งใบจากมือของคุณลงในกองทิ้ง", ""),
    ("דרקון", "اسحب 2 بطاقة", ""),
    ("Kapitän", "Die " + "Donaudampfschifffahrtsgesellschaft" * 3 + " zieht eine Karte.", ""),
]
_SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle r="8" fill="red"/></svg>'


def try_out(folder: Path) -> None:
    """Exits at the first thing that does not work."""
    with tempfile.TemporaryDirectory(prefix="tts-tools é ") as scratch:
        trial = _Trial(folder, Path(scratch))
        trial.start()
        trial.draw_as_the_source_does()
        trial.make_a_game()
        trial.serve_the_page()
    stray = [path for name in ("tests", "benchmarks") for path in folder.rglob(name)]
    _expect(not stray, f"It holds {stray}.")


def _expect(condition: object, otherwise: str) -> None:
    if not condition:
        sys.exit(f"The program does not work. {otherwise}")


class _Trial:
    def __init__(self, folder: Path, scratch: Path) -> None:
        self._program, self._scratch = str(folder / "tts-tools"), scratch
        kept = {k: v for k, v in os.environ.items() if not k.startswith("PYTHON")}
        # Windows looks for DLLs along the PATH, where it could find those of this Python.
        path = str(Path(kept["SYSTEMROOT"], "System32")) if "SYSTEMROOT" in kept else os.defpath
        self._environment = kept | {"PATH": path, "TTS_TOOLS_TTS_DIR": str(scratch / "TTS")}
        (scratch / "TTS").mkdir()

    def _start(self, *arguments: str) -> "subprocess.Popen[bytes]":
        return subprocess.Popen(
            [self._program, *arguments],
            cwd=self._scratch,
            env=self._environment,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
        )

    def _run(self, *arguments: str) -> str:
        began = time.monotonic()
        with self._start(*arguments) as process:
            said, complaint = (text.decode(errors="replace") for text in process.communicate())
        print(f"{time.monotonic() - began:5.1f} s  tts-tools {' '.join(arguments)}", flush=True)
        # A worker that cannot start shows only in what it prints.
        _expect(not process.returncode and not complaint, ascii(said[-2000:] + complaint))
        return said

    def _result(self, *arguments: str) -> Any:
        return json.loads(self._run(*arguments, "--json"))

    def start(self) -> None:
        self._run("--version")
        listed = self._run("--help")
        _expect(all(name in listed for name in COMMANDS), "Its help lacks a command.")

    def draw_as_the_source_does(self) -> None:
        """Equal pictures show that every font, dictionary and decoder is found."""
        from openpyxl import Workbook

        book = Workbook()
        for row in _ROWS:
            book.active.append(row)
        book.save(self._scratch / "scripts.xlsx")
        (self._scratch / "blot.svg").write_text(_SVG, "utf-8")
        shutil.copy(ROOT / "tests" / "render" / "fixtures" / "red.heic", self._scratch)
        export = ["export", "scripts.xlsx", "--for", "png", "--jobs", "2"]
        problems = self._result(*export, "-o", "program")["problems"]
        _expect({each["code"] for each in problems} <= {"low-resolution"}, ascii(problems))
        subprocess.run(
            [sys.executable, "-m", "tts_tools", *export, "-q", "-o", "source"],
            cwd=self._scratch,
            env=os.environ | {"PYTHONPATH": os.pathsep.join([str(ROOT), *sys.path])},
            check=True,
        )
        ours, theirs = (
            {file.name: file.read_bytes() for file in (self._scratch / name).rglob("*.png")}
            for name in ("program", "source")
        )
        _expect(len(ours) >= len(_ROWS) and ours == theirs, "It draws other cards than the source.")

    def make_a_game(self) -> None:
        for example in example_games():
            self._result("validate", example)
        self._result("self-test")
        self._result("new", "mine")
        self._result("validate", "mine", "--lang", "de")
        self._result("build", "mine", "--install", "--jobs", "2")
        _expect(any(self._scratch.glob("TTS/Saves/*.json")), "It installs no save.")
        self._result("playtest", "mine", "--games", "2", "--jobs", "2")
        # It builds, checks, plays and prints.
        files = self._result("package", "mine", "--base-url", "https://example.com/")["files"]
        _expect({".zip", ".pdf"} <= {Path(file).suffix for file in files}, "Its package is short.")

    def serve_the_page(self) -> None:
        with self._start("edit", "mine", "--no-open", "--port", "0", "--json") as process:
            try:
                assert process.stdout
                said = b""
                while (line := process.stdout.readline()) and line.rstrip() != b"}":
                    said += line
                address = json.loads(said + line)["url"] if line else ""
                _expect(address, f"Its page does not start: {said!r}")
                direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
                with direct.open(address, timeout=120) as page:
                    _expect(b"<script" in page.read(), "Its page is empty.")
            finally:
                process.kill()
