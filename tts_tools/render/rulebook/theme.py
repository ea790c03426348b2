"""How a game looks off its cards: their fonts, and its table's colours."""

from collections import Counter
from dataclasses import dataclass
from itertools import chain, islice, zip_longest

from tts_tools.game.colors import BLACK, WHITE, Color, brightness, contrasting, mix, parse_color
from tts_tools.game.model import Card, Game
from tts_tools.render import Renderer, game_fonts, mat_colors
from tts_tools.render.fonts import FontStack
from tts_tools.render.scene import Text

INK: Color = (30, 28, 27, 255)
_CARDS_LOOKED_AT = 12
_RUNNING_TEXT = 25
"""Characters. A font that sets only less may be unreadable by the page."""


@dataclass(frozen=True, slots=True)
class Theme:
    heading_fonts: FontStack
    heading_weight: int
    body_fonts: FontStack
    ground: Color
    on_ground: Color
    accent: Color
    """For lines."""
    strong: Color
    """For headings on white."""
    tint: Color
    """Behind text."""


def theme_of(renderer: Renderer) -> Theme:
    game = renderer.game
    titles: Counter[tuple[FontStack, int]] = Counter()
    bodies: Counter[FontStack] = Counter()
    for card in varied(game)[:_CARDS_LOOKED_AT]:
        name = game.shown(card).name.casefold()
        for text in (layer.content for layer in renderer.scene(card).layers):
            if isinstance(text, Text):
                typed = "".join(span.text for span in text.spans)
                if typed.casefold().replace("’", "'") == name:
                    titles[text.fonts, text.weight] += 1
                elif len(typed) >= _RUNNING_TEXT and text.weight < 600:
                    bodies[text.fonts] += len(typed)
    body = bodies.most_common(1)[0][0] if bodies else game_fonts(game)
    heading, weight = titles.most_common(1)[0][0] if titles else (body, 700)
    try:
        ground, accent = mat_colors(game)
    except ValueError:  # The table's own check reports it.
        ground, accent = parse_color("#24405e"), WHITE
    level = brightness(ground)
    strong = mix(ground, BLACK, 1 - 0.3 / level) if level > 0.3 else ground
    on_ground = accent if abs(brightness(accent) - level) > 0.4 else contrasting(ground)
    tint = mix(ground, WHITE, 0.91)
    return Theme(heading, weight, body, ground, on_ground, accent, strong, tint)


def varied(game: Game) -> list[Card]:
    """One card of each type in turn, so that the first few show the game's range."""
    by_type: dict[tuple[str, str], list[Card]] = {}
    for card in game.cards_in_play:
        by_type.setdefault((card.component, game.role_text(card, "type")), []).append(card)
    # Each type starts further down its list, since sheets are often sorted by faction too.
    starts = [number * len(cards) // len(by_type) for number, cards in enumerate(by_type.values())]
    turns = [c[start:] + c[:start] for c, start in zip(by_type.values(), starts, strict=True)]
    return [card for card in chain.from_iterable(zip_longest(*turns)) if card]


def showcase(game: Game, most: int) -> list[Card]:
    """A few rows to stand for the game: cards, if it has any."""
    rows = varied(game)
    return list(islice((row for row in rows if not game.is_piece(row)), most)) or rows[:most]
