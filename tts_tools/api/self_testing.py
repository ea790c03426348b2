"""`self-test`."""

from pathlib import Path

from tts_tools import __version__
from tts_tools.api.building import build
from tts_tools.api.loading import load
from tts_tools.base.progress import Progress, no_progress
from tts_tools.base.resources import TEMPLATES
from tts_tools.tts.build import Built


def self_test(output: str | Path = "build", *, progress: Progress = no_progress) -> Built:
    """Build the save that checks, in the real game, what the tool takes for granted."""
    game = load(TEMPLATES / "self-test")
    stamped = game.with_settings("behaviours", {"options": {"version": __version__}})
    return build(stamped, output, progress=progress)
