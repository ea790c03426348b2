"""Finds the characters that no font has, in words that are on no card."""

from tts_tools.render.fonts import FontStack


def missing_glyphs(text: str, fonts: FontStack, weight: int) -> str:
    """What to tell of them; blank if there are none."""
    from tts_tools.render.measuring import missing_message
    from tts_tools.render.text.words import one_line

    atoms = one_line(text, fonts, weight).atoms
    missing = dict.fromkeys(c for atom in atoms if atom.shaped for c in atom.shaped.missing)
    return missing_message("".join(missing)) if missing else ""
