"""From a `Game` to all that is decided about it, once. Nothing here knows the game's JSON."""

from tts_tools.compile.compiled import Compiled
from tts_tools.compile.compiler import compile_game

__all__ = ["Compiled", "compile_game"]
