"""The whole table: a save that friends load and play, and its picture from above."""

from tts_tools.tts.table.overhead import draw_table
from tts_tools.tts.table.save import build_table

__all__ = ["build_table", "draw_table"]
