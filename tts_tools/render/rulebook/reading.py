"""Turns the Markdown's tree into blocks, and finds what it names."""

import re
from collections.abc import Callable, Iterable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import cached_property
from itertools import groupby
from pathlib import Path
from urllib.parse import unquote

from markdown_it.tree import SyntaxTreeNode

from tts_tools.base.problems import Problem, shortened, warning
from tts_tools.base.web import is_url
from tts_tools.game.cells import fold
from tts_tools.game.model import Card
from tts_tools.readers.deck_list import CardIndex
from tts_tools.readers.formats.markdown import html_parts, parse_markdown, without_comments
from tts_tools.render import Renderer
from tts_tools.render.assets import MissingAssetError, looks_like_a_picture
from tts_tools.render.paint.inspection import check_picture, is_svg, picture_size
from tts_tools.render.rulebook.document import (
    Aside,
    Block,
    Blocks,
    BoxList,
    Bullets,
    Divider,
    Figure,
    Figures,
    Heading,
    Passage,
    Passages,
    Prose,
    Tabulation,
)
from tts_tools.render.rulebook.html_tables import split_at_tables
from tts_tools.render.scene import Asset, Symbol
from tts_tools.render.text.markup import clean

MOST_FIGURES = 300
_MM_A_PIXEL = 25.4 / 96
_LARGEST_ICON = 256 * _MM_A_PIXEL
_PLAIN = Passage("")
_SOFT_BREAK = Passage(" ")
_ALIGNS = {"text-align:left": 0, "text-align:center": 0.5, "text-align:right": 1}
_EMPHASIS = re.compile("<(/?)(b|strong|i|em)>", re.IGNORECASE)
_WIDTH = re.compile(r"\s*(\d{1,4}(?:\.\d+)?)\s*(%|mm|px|)\s*")

_Inline = Passage | Figure | BoxList


class RulesReader:
    def __init__(
        self, renderer: Renderer, file: Path | None, box_list: Callable[[], BoxList]
    ) -> None:
        self._renderer, self._game, self._file = renderer, renderer.game, file
        self._box_list = box_list
        self._line = self._figures = 0
        self.problems: list[Problem] = []

    def read(self, markdown: str) -> Blocks:
        try:
            return self._blocks(parse_markdown(markdown))
        except RecursionError:
            message = "The Markdown is nested too deeply, so it is shown as typed. Simplify it."
            self.problems = [warning("rulebook-failed", message, self._file)]
            return (Prose((Passage(clean(markdown)),)),)

    def _warn(self, code: str, message: str) -> None:
        self.problems.append(warning(code, message, self._file, self._line))

    def _blocks(self, parent: SyntaxTreeNode) -> Blocks:
        return tuple(block for node in parent.children for block in self._block(node))

    def _block(self, node: SyntaxTreeNode) -> Iterator[Block]:
        self._line = node.map[0] + 1 if node.map else self._line
        match node.type:
            case "heading":
                found = list(self._inline(node, _PLAIN))
                if passages := _trimmed([self._in_the_line(part) for part in found]):
                    yield Heading(int(node.tag[1]), passages)
            case "bullet_list" | "ordered_list":
                start = int(node.attrs.get("start", 1)) if node.type == "ordered_list" else None
                yield Bullets(start, tuple(map(self._blocks, node.children)))
            case "blockquote":
                yield Aside(self._blocks(node))
            case "table":
                rows = [row for part in node.children for row in part.children]
                aligns = (_ALIGNS.get(str(cell.attrs.get("style"))) for cell in rows[0].children)
                yield Tabulation(tuple(map(self._row, rows)), tuple(aligns))
            case "fence" | "code_block":
                yield Aside((Prose((Passage(clean(node.content.rstrip("\n"))),)),))
            case "hr":
                yield Divider()
            case "html_block":
                yield from self._html_block(node.content)
            case _:
                yield from self._paragraph(self._inline(node, _PLAIN))

    def _html_block(self, html: str) -> Iterator[Block]:
        for part in split_at_tables(without_comments(html)):
            if isinstance(part, str):
                yield from self._paragraph(self._html(part, _PLAIN))
            else:
                rows = tuple(tuple(map(self._html_cell, row)) for row in part)
                yield Tabulation(rows, (None,) * len(rows[0]))

    def _html_cell(self, html: str) -> Blocks:
        # After a space, a cell such as "1." or "-" starts no list.
        return tuple(self._paragraph(self._inline(parse_markdown(f"&#32;{html}"), _PLAIN)))

    def _row(self, row: SyntaxTreeNode) -> tuple[Blocks, ...]:
        self._line = row.map[0] + 1 if row.map else self._line
        return tuple(tuple(self._paragraph(self._inline(c, _PLAIN))) for c in row.children)

    def _paragraph(self, found: Iterable[_Inline]) -> Iterator[Block]:
        """A card or a small picture is shown where its line has no words."""
        lines: list[list[_Inline]] = [[]]
        for part in found:
            lines[-1].append(part)
            lines += [[]] if part is _SOFT_BREAK or part == Passage("\n") else []
        parts: list[_Inline] = []
        for line in lines:
            if any(isinstance(part, Passage) and part.text.strip() for part in line):
                parts += [part if _is_large(part) else self._in_the_line(part) for part in line]
            else:
                parts += [part for part in line if not isinstance(part, Passage)] or line
        for _, group in groupby(parts, type):
            run = list(group)
            if figures := [part for part in run if isinstance(part, Figure)]:
                yield from self._within_the_limit(figures)
            elif passages := _trimmed([part for part in run if isinstance(part, Passage)]):
                yield Prose(passages)
            yield from (part for part in run if isinstance(part, BoxList))

    def _within_the_limit(self, figures: list[Figure]) -> Iterator[Figures]:
        room, self._figures = MOST_FIGURES - self._figures, self._figures + len(figures)
        if 0 <= room < len(figures):
            message = f"The rules show at most {MOST_FIGURES} pictures, and the rest are left out."
            self._warn("rulebook-picture", message)
        if room > 0:
            yield Figures(tuple(figures[:room]))

    def _in_the_line(self, part: _Inline) -> Passage:
        if isinstance(part, BoxList):
            return Passage(", ".join(entry.title for entry in part.entries))
        if isinstance(part, Passage):
            return part
        if isinstance(part.source, Asset):
            return Passage(part.label, symbol=Symbol(picture=part.source))
        return Passage(part.caption or part.label, bold=True, card=part.card)

    def _inline(self, node: SyntaxTreeNode, style: Passage) -> Iterator[_Inline]:
        match node.type:
            case "text" | "code_inline":
                yield replace(style, text=clean(node.content))
            case "softbreak" | "hardbreak":
                yield _SOFT_BREAK if node.type == "softbreak" else Passage("\n")
                self._line += 1
            case "html_inline":
                yield from self._html(node.content, style)
            case "image":
                name, width = unquote(str(node.attrs["src"])), str(node.attrs.get("title", ""))
                yield self._picture(name, node.content, width)
            case "picture":
                yield self._picture(**node.meta)
            case "icon":
                yield self._icon(node.meta["name"], replace(style, text=node.content))
            case "name":
                yield self._named(node.meta["name"], replace(style, text=clean(node.content)))
            case _:
                style = _styled(style, node)
                for child in node.children:
                    if child.type == "html_inline" and (tag := _EMPHASIS.fullmatch(child.content)):
                        style = _emphasised(style, tag[2].lower(), not tag[1])
                    else:
                        yield from self._inline(child, style)

    def _html(self, html: str, style: Passage) -> Iterator[_Inline]:
        for part in html_parts(html.strip()):
            if isinstance(part, str):
                yield replace(style, text=clean(part))
            else:
                name, *rest = (part.get(key, "") for key in ("src", "alt", "width", "height"))
                yield self._picture(unquote(name), *rest)

    def _icon(self, name: str, typed: Passage) -> Passage:
        try:
            symbol = self._renderer.symbol(name)
        except ValueError as failure:
            self._warn("unknown-icon", f"{failure} To keep the braces, write \\{typed.text}.")
            return typed
        if symbol.picture:
            self._is_sound(symbol.picture)
        return replace(typed, text=name, symbol=symbol)

    def _named(self, inside: str, typed: Passage) -> _Inline:
        name, _, caption = (part.strip() for part in inside.partition("|"))
        if fold(name) == "components":
            return self._box_list()
        if found := self._card(name, caption):
            return found
        if looks_like_a_picture(name):
            return self._picture(name, "", caption)
        advice = self._index.suggest(name)
        self._warn("unknown-card", f'There is no card or piece "{shortened(name)}". {advice}')
        return typed

    def _card(self, name: str, caption: str) -> Passage | Figure | None:
        card, is_back = self._row_named(name), False
        if card is None and (back := re.fullmatch(r"(?i)back(?: of |: ?)(.+)", name)):
            card, is_back = self._row_named(back[1]), True
        if card is None:
            return None
        shown, sides = self._renderer.title(self._game.shown(card)), self._renderer.sides(card)
        if not sides:
            return Passage(clean(caption) or shown, bold=True)
        scene = self._renderer.scene(card, "back" if is_back and "back" in sides else "face")
        size = scene.size.width, scene.size.height
        return Figure(scene, size, clean(caption), card=card, label=shown)

    def _row_named(self, name: str) -> Card | None:
        return self._index.get(name) or self._other_names.get(fold(name))

    @cached_property
    def _index(self) -> CardIndex:
        return CardIndex(self._game.cards)

    @cached_property
    def _other_names(self) -> dict[str, Card]:
        """A translation's names, and a component's for its first row."""
        firsts = {fold(c.name): c.cards[0] for c in self._game.components if c.cards}
        return firsts | {fold(self._game.shown(card).name): card for card in self._game.cards}

    def _picture(self, name: str, caption: str, width: str, height: str = "") -> Passage | Figure:
        caption = " ".join(clean(caption).split())
        found = None if looks_like_a_picture(name) else self._card(name, caption)
        found = found or self._file_picture(name, caption)
        if isinstance(found, Passage) or not (given := _WIDTH.fullmatch(width or height)):
            return found
        if given[2] == "%":
            return replace(found, share=min(max(float(given[1]), 1), 100) / 100)
        wide = max(float(given[1]), 1) * (1 if given[2] == "mm" else _MM_A_PIXEL)
        wide *= 1 if width else found.size[0] / found.size[1]
        return replace(found, size=(wide, wide * found.size[1] / found.size[0]))

    def _file_picture(self, name: str, caption: str) -> Passage | Figure:
        try:
            asset = self._beside_the_rules(name)
        except MissingAssetError as failure:
            self._warn("rulebook-picture", str(failure))
            return Passage(caption, italic=True)
        if not self._is_sound(asset) or not (pixels := picture_size(asset)):
            return Passage(caption, italic=True)
        # A photograph at a screen's 96 DPI would print soft.
        scale = _MM_A_PIXEL if is_svg(asset) else _MM_A_PIXEL * 0.64
        return Figure(asset, (pixels[0] * scale, pixels[1] * scale), caption, label=caption)

    def _beside_the_rules(self, name: str) -> Asset:
        """Markdown's paths start at its own file, which may lie in a folder of the game."""
        folder = self._file.parent if self._file else self._game.folder
        if folder != self._game.folder and folder.is_relative_to(self._game.folder):
            with suppress(MissingAssetError):
                inner = folder.relative_to(self._game.folder).as_posix()
                return self._renderer.picture(f"{inner}/{name}")
        return self._renderer.picture(name)

    def _is_sound(self, asset: Asset) -> bool:
        for problem in check_picture(asset):
            self._warn("rulebook-picture", problem.message)
        return picture_size(asset) is not None


def _styled(style: Passage, node: SyntaxTreeNode) -> Passage:
    address = str(node.attrs["href"]) if node.type == "link" else ""
    return replace(
        style,
        bold=style.bold or node.type == "strong",
        italic=style.italic or node.type == "em",
        struck=style.struck or node.type == "s",
        link=address if is_url(address) else style.link,
    )


def _emphasised(style: Passage, tag: str, is_on: bool) -> Passage:
    return replace(style, bold=is_on) if tag in ("b", "strong") else replace(style, italic=is_on)


def _is_large(part: _Inline) -> bool:
    is_picture = isinstance(part, Figure) and isinstance(part.source, Asset)
    return isinstance(part, Figure) and is_picture and max(part.size) > _LARGEST_ICON * 0.64


def _trimmed(passages: list[Passage]) -> Passages:
    """Without the white space at either end."""
    filled = [n for n, passage in enumerate(passages) if passage.symbol or passage.text.strip()]
    if not filled:
        return ()
    kept = passages[filled[0] : filled[-1] + 1]
    kept[0] = replace(kept[0], text=kept[0].text.lstrip())
    kept[-1] = replace(kept[-1], text=kept[-1].text.rstrip())
    return tuple(passage for passage in kept if passage.text or passage.symbol)
