"""Whether a deck is legal, and whether the rules make sense."""

from tts_tools.compile.rules.referee import Referee, Standing, Verdict

__all__ = ["Referee", "Standing", "Verdict"]
