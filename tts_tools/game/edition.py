"""A game in one language: what players read in place of the designer's own words."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from tts_tools.game.translation import Translation
from tts_tools.game.words import ENGLISH, Words


@dataclass(frozen=True, slots=True)
class Edition:
    language: str = ENGLISH
    languages: tuple[str, ...] = (ENGLISH,)
    """All that the game has. The first is the one that it is written in."""
    translations: Mapping[str, Translation] = field(default_factory=dict)
    """By language. The game's own has one too, which may change the tool's lines."""
    words: Words = field(default_factory=Words)
    cells: Mapping[str, Mapping[str, str]] = field(default_factory=dict)
    """The translated cells, by the row's id and the header of the original."""
    name: str = ""
    description: str = ""
    was_chosen: bool = False
    """Whether this language was asked for by name."""

    @property
    def is_translation(self) -> bool:
        return self.language != self.languages[0]
