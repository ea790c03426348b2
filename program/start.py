"""What `tts-tools.exe` runs: the command line, or `edit` when it is started from Explorer."""

import multiprocessing
import os
import runpy
import sys
import traceback
from contextlib import suppress
from pathlib import Path

import tts_tools
from tts_tools.__main__ import run

# Python would be asked to run this file; here, the program stands in for Python.
_SVG_PROCESS = Path(tts_tools.__file__).parent / "render" / "paint" / "svg_process.py"


def main() -> None:
    multiprocessing.freeze_support()
    if sys.argv[1:2] == ["-P"] and Path(sys.argv[-1]).stem == _SVG_PROCESS.stem:
        runpy.run_path(str(_SVG_PROCESS), run_name="__main__")
    elif _has_its_own_window():
        run_in_own_window()
    else:
        run()


def _has_its_own_window() -> bool:
    """Whether no terminal started it, so that its window closes when it ends."""
    if sys.platform != "win32":
        return False
    import ctypes

    sharing = ctypes.windll.kernel32.GetConsoleProcessList((ctypes.c_ulong * 2)(), 2)
    # A script that starts it without a terminal reads its output, and presses no key.
    return bool(sharing == 1) and sys.stdout.isatty()


def run_in_own_window() -> None:
    """Opens what was dropped on the program, and keeps a failure on the screen."""
    try:
        sys.argv[1:] = _command(sys.argv[1:])
        run()
    except SystemExit as end:
        if not end.code:
            raise
        if isinstance(end.code, str):
            print(end.code, file=sys.stderr)
    except Exception:
        traceback.print_exc()
    with suppress(EOFError, KeyboardInterrupt):
        input("\nPress Enter to close this window.")
    sys.exit(1)


def _command(arguments: list[str]) -> list[str]:
    """Explorer gives whole paths. Anything else is a shortcut's command."""
    if not all(Path(argument).is_absolute() for argument in arguments):
        return arguments
    if len(arguments) > 1:
        sys.exit("Drop one spreadsheet on the program, or the one folder that holds them all.")
    # Explorer may start it in the program's folder or in Windows' own, which are not the user's.
    with suppress(OSError):
        os.chdir(Path(arguments[0]).parent if arguments else Path.home())
    return ["edit", *arguments]


if __name__ == "__main__":
    main()
