"""Runs a built mod's own Lua in a strict, headless double of Tabletop Simulator."""

from tts_tools.playtest.faults import Fault, ImpossibleActionError
from tts_tools.playtest.results import Playtest
from tts_tools.playtest.runner import play
from tts_tools.playtest.table import ScriptError, Table
from tts_tools.playtest.things import Thing

__all__ = ["Fault", "ImpossibleActionError", "Playtest", "ScriptError", "Table", "Thing", "play"]
