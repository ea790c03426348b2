"""The rules as a document, with the game's components and cover, and all that is wrong in them."""

from collections.abc import Iterator
from dataclasses import fields, is_dataclass
from functools import cache

import msgspec

from tts_tools.base.digests import digest
from tts_tools.base.problems import Problem, warning
from tts_tools.compile.box_list import list_box
from tts_tools.compile.glyphs import missing_glyphs
from tts_tools.game.cells import fold
from tts_tools.game.model import Card
from tts_tools.readers.rules_text import rules_file
from tts_tools.render import Renderer, Scene
from tts_tools.render.fonts import FontStack
from tts_tools.render.rulebook.document import (
    Blocks,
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
_LISTS_OF_PARTS = ("components", "contents", "game components", "in the box", "materials")


def compile_rulebook(renderer: Renderer, markdown: str) -> tuple[RulesDocument, list[Problem]]:
    game, file = renderer.game, rules_file(renderer.game)
    box_list = cache(lambda: list_box(renderer))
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
    name = game.title_with_version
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
