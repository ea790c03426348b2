"""Text that prints as typed, but was probably written for another tool."""

from collections.abc import Mapping

from tts_tools.base.problems import Problem, warning
from tts_tools.game.model import Card, Game
from tts_tools.render.scene import Scene, Text


def bars_for_breaks(game: Game, faces: Mapping[Card, Scene]) -> list[Problem]:
    """Many start a new line with a bar, and many mean the bar."""
    for card, scene in faces.items() if "|" not in game.settings.replace else ():
        texts = (layer.content for layer in scene.layers if isinstance(layer.content, Text))
        if "|" in game.role_text(card, "text") and any(
            "|" in span.text for text in texts for span in text.spans
        ):
            message = (
                'Its text has a "|", which is printed. If bars stand for new lines, add to '
                'game.toml, under [replace]: "|" = "\\n". If they are meant: "|" = "|".'
            )
            return [card.blame(warning("bar-in-text", message))]
    return []
