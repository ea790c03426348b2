"""Tabletop Simulator's seat colours."""

from tts_tools.game.colors import Rgb

# In the game's own order, which is clockwise from above.
SEAT_COLORS: dict[str, Rgb] = {
    "White": (1, 1, 1),
    "Brown": (0.443, 0.231, 0.09),
    "Red": (0.856, 0.1, 0.094),
    "Orange": (0.956, 0.392, 0.113),
    "Yellow": (0.905, 0.898, 0.172),
    "Green": (0.192, 0.701, 0.168),
    "Teal": (0.129, 0.694, 0.607),
    "Blue": (0.118, 0.53, 1),
    "Purple": (0.627, 0.125, 0.941),
    "Pink": (0.96, 0.439, 0.807),
}
PLAYER_COLORS = (*SEAT_COLORS, "Grey", "Black")
"""With those of the spectators and of the game master."""
# Small tables get the colours that are easiest to tell apart.
_PREFERRED = (
    *("White", "Green", "Red", "Blue", "Yellow"),
    *("Purple", "Orange", "Pink", "Teal", "Brown"),
)


def seat_colors(count: int) -> tuple[str, ...]:
    """The seats of a table for so many, clockwise: each sits to the left of the one before."""
    return tuple(color for color in SEAT_COLORS if color in _PREFERRED[:count])
