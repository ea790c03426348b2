"""Reads a designer's files, as they really keep them, into a `Game`."""

from tts_tools.readers.loading import ReadOptions, load_game
from tts_tools.readers.sources import find_games

__all__ = ["ReadOptions", "find_games", "load_game"]
