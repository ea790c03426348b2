"""Ctrl-C at an awkward moment, and two runs that want one folder."""

import signal
import subprocess
import sys

import pytest
from filelock import FileLock

from tests.swatches import snapshot, swatch_files
from tts_tools.base import output
from tts_tools.cli import COMMANDS

SMALL = ["--jobs", 1]


def python(program):
    return subprocess.run([sys.executable, "-c", program], capture_output=True, text=True)


def test_ctrl_c_while_files_move_leaves_a_whole_build(cli, write, monkeypatch):
    cli("build", write(swatch_files([1, 2])), *SMALL)
    whole = snapshot("build")
    cli("build", write(swatch_files([3])), *SMALL)
    move = output.move

    def interrupted(source, target):
        move(source, target)
        signal.raise_signal(signal.SIGINT)

    monkeypatch.setattr(output, "move", interrupted)
    usual = signal.signal(signal.SIGINT, signal.default_int_handler)
    try:
        assert "Aborted" in cli("build", write(swatch_files([1, 2])), *SMALL, status=1).output
    finally:
        signal.signal(signal.SIGINT, usual)
    assert snapshot("build") == whole


def test_ctrl_c_during_start_up_prints_no_traceback():
    result = python("""
import runpy, sys
class Impatient:
    def find_spec(self, name, *_):
        if name == "click":
            raise KeyboardInterrupt
sys.meta_path.insert(0, Impatient())
runpy.run_module("tts_tools", run_name="__main__")
""")
    assert (result.returncode, result.stderr.strip()) == (1, "Aborted!")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows sends Ctrl-C only to a whole console")
def test_ctrl_c_does_not_reach_a_worker_that_is_starting():
    result = python("""
import multiprocessing, os, signal, time
from tts_tools.base.workers import Crew
signal.signal(signal.SIGINT, signal.default_int_handler)
with Crew(abs) as crew:
    crew.hire(2)
    for _ in range(50):
        for worker in multiprocessing.active_children():
            os.kill(worker.pid, signal.SIGINT)
        time.sleep(0.005)
    print(crew.run([-1, -2], 2, lambda *_: None))
""")
    assert (result.stdout, result.stderr) == ("[1, 2]\n", "")


def test_a_folder_that_stays_busy_is_said_to_be(cli, write, monkeypatch):
    monkeypatch.setattr(output, "_WAIT_SECONDS", 0.05)
    with FileLock(write({"other": ""}, "build/game/.tts-tools") / "build.lock"):
        result = cli.json("build", write(swatch_files([1])), *SMALL, status=1)
    assert [problem["code"] for problem in result["problems"]] == ["output-busy"]


def test_help_lists_each_command_by_its_name(cli):
    listed = cli("--help").output.partition("Commands:\n")[2].splitlines()
    assert [line.split()[0] for line in listed if line[2] != " "] == list(COMMANDS)
