"""The rules as a document, with the game's components and cover, and all that is wrong in them."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache

import msgspec

from tts_tools.base.files import digest
from tts_tools.base.problems import Problem, warning
from tts_tools.compile.box_counts import box_counts
from tts_tools.compile.glyphs import missing_glyphs
from tts_tools.game.cells import fold
from tts_tools.game.model import Card, Component, Game
from tts_tools.readers.rules_text import rules_file
from tts_tools.render import Renderer, Scene
from tts_tools.render.fonts import FontStack
from tts_tools.render.rulebook.document import (
    Blocks,
    BoxEntry,
    BoxList,
    Cover,
    Figures,
    Heading,
    Passage,
    Prose,
    RulesDocument,
    every_block,
    words_of,
)
from tts_tools.render.rulebook.reading import RulesReader
from tts_tools.render.rulebook.theme import showcase, theme_of
from tts_tools.render.scene import Asset

_HEADINGS_FOR_A_COVER = 3
_SAMPLES = 3
_MOST_KINDS_LISTED = 8
_LISTS_OF_PARTS = ("components", "contents", "game components", "in the box", "materials")


def compile_rulebook(renderer: Renderer, markdown: str) -> tuple[RulesDocument, list[Problem]]:
    game, file = renderer.game, rules_file(renderer.game)
    box_list = cache(lambda: BoxList(tuple(_box_entries(renderer))))
    reader = RulesReader(renderer, file, box_list)
    blocks, theme = reader.read(markdown), theme_of(renderer)
    headings = [block for block in blocks if isinstance(block, Heading)]
    cover = None
    if len(headings) > _HEADINGS_FOR_A_COVER:
        own_lists = {fold(title) for title in (*_LISTS_OF_PARTS, game.tr("Components"))}
        has_list = any(isinstance(block, BoxList) for block in every_block(blocks))
        has_list |= any(fold(words_of(heading.passages)) in own_lists for heading in headings)
        level = min(heading.level for heading in headings[1:])
        title = Heading(level, (Passage(game.tr("Components")),))
        cover = _cover(renderer, () if has_list else (title, box_list()))
    name = " ".join(f"{game.title} {game.settings.version}".split())
    key = digest(msgspec.msgpack.encode(list(_plain((name, blocks, theme, cover)))))
    document = RulesDocument(name, blocks, theme, cover, key)
    missing = [warning("missing-glyph", message, file) for message in _glyph_faults(document)]
    return document, [*reader.problems, *missing]


def _cover(renderer: Renderer, appendix: Blocks) -> Cover:
    game, settings = renderer.game, renderer.game.settings
    version = settings.version and game.tr("Version {version}", version=settings.version)
    return Cover(
        title=(Passage(game.title),),
        description=" ".join(game.description.split()),
        byline=" · ".join(filter(None, (settings.author, version))),
        faces=tuple(renderer.scene(card) for card in showcase(game, 5)),
        contents_title=game.tr("Contents"),
        appendix=appendix,
    )


def _box_entries(renderer: Renderer) -> Iterator[BoxEntry]:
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


def _plain(value: object) -> Iterator[object]:
    """All that a value shows, with pictures and fonts by their hashes."""
    if isinstance(value, Scene):
        yield value.key
    elif isinstance(value, Asset | FontStack):
        yield value.identity
    elif isinstance(value, tuple):
        yield [plain for part in value for plain in _plain(part)]
    elif isinstance(value, msgspec.Struct):
        yield from _plain(msgspec.structs.astuple(value))
    elif isinstance(value, Card):
        yield value.id
    elif is_dataclass(value):
        yield from _plain((type(value).__name__, *(getattr(value, f.name) for f in fields(value))))
    else:
        yield str(value).encode(errors="replace")


def _glyph_faults(document: RulesDocument) -> Iterator[str]:
    texts = [document.cover.description, document.cover.byline] if document.cover else []
    for block in every_block(document.blocks):
        if isinstance(block, Heading | Prose):
            texts.append(words_of(block.passages))
        elif isinstance(block, Figures):
            texts += (figure.caption for figure in block.figures)
    # Every stack falls back on fonts that have Latin letters and their punctuation.
    words = {word for text in texts for word in text.split() if not word.isascii()}
    unusual = " ".join(sorted(word for word in words if any(map(_is_unusual, word))))
    if unusual and (message := missing_glyphs(unusual, document.theme.body_fonts, 400)):
        yield message


def _is_unusual(character: str) -> bool:
    return character > "\u017f" and character not in "–—‘’“”„…•"
