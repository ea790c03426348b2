"""What Steam's pages take."""

LONGEST_TEXT_BYTES = 8000
"""For a description, and for a change note."""


def steam_safe(text: str) -> str:
    """Text in which Steam finds no tag."""
    return text.replace("[", "[noparse][[/noparse]")
