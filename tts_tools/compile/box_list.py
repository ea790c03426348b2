"""The rulebook's list of what is in the box."""

from collections.abc import Iterator

from tts_tools.compile.box_counts import box_counts
from tts_tools.game.model import Card, Component, Game
from tts_tools.render import Renderer
from tts_tools.render.rulebook.document import (
    BoxEntry,
    BoxList,
)

_SAMPLES = 3
_MOST_KINDS_LISTED = 8


def list_box(renderer: Renderer) -> BoxList:
    return BoxList(tuple(_entries(renderer)))


def _entries(renderer: Renderer) -> Iterator[BoxEntry]:
    game, counts = renderer.game, box_counts(renderer.game)
    for component in game.components:
        if rows := {row: counts[row] for row in component.cards if counts.get(row)}:
            kinds = _kinds(game, component, rows)
            firsts = [row for row, _ in kinds.values()] if len(kinds) > 1 else list(rows)
            drawn = firsts[:_SAMPLES] if component.usual.sides else []
            listed = (f"{count}\xa0×\xa0{kind}" for kind, (_, count) in kinds.items())
            detail = ", ".join(listed) if len(kinds) > 1 else ""
            title = _counted(game, component, sum(rows.values()))
            if len(game.components) > 1:
                title = f"{game.tr(component.name)}: {title}"
            yield BoxEntry(title, detail, tuple(map(renderer.scene, drawn)))


def _kinds(game: Game, component: Component, rows: dict[Card, int]) -> dict[str, tuple[Card, int]]:
    """A few rows by name. Many are not sorted by type, which their cards may not show."""
    if len(rows) > _MOST_KINDS_LISTED:
        return {}
    is_die = component.type == "die"
    return {game.shown(row).label: (row, row.count if is_die else n) for row, n in rows.items()}


def _counted(game: Game, component: Component, n: int) -> str:
    tr = game.tr
    return {
        "card": tr("{n} card", "{n} cards", n=n),
        "token": tr("{n} token", "{n} tokens", n=n),
        "tile": tr("{n} tile", "{n} tiles", n=n),
        "board": tr("{n} board", "{n} boards", n=n),
        "die": tr("{n} die", "{n} dice", n=max(1, n // max(1, len(component.faces)))),
        "standee": tr("{n} standee", "{n} standees", n=n),
        "pawn": tr("{n} pawn", "{n} pawns", n=n),
        "cube": tr("{n} cube", "{n} cubes", n=n),
    }[component.type]
