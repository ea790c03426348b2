"""A game's Markdown rules as a PDF."""

from collections.abc import Iterator
from pathlib import Path
from typing import Any

from markdown_it.tree import SyntaxTreeNode
from reportlab.lib.colors import HexColor
from reportlab.lib.styles import ParagraphStyle
from reportlab.lib.units import mm
from reportlab.pdfgen.canvas import Canvas
from reportlab.platypus import Flowable, HRFlowable, Paragraph, SimpleDocTemplate, Table
from reportlab.platypus.doctemplate import LayoutError

from tts_tools.base.problems import Problem, warning
from tts_tools.game.paper import Paper
from tts_tools.readers.formats.markdown import html_text, parse_markdown
from tts_tools.render.fonts import FontStack
from tts_tools.render.rulebook_fonts import BODY, BOLD, UNSPACED, Lettering

_ACCENT, _RULE, _FAINT = HexColor("#24405e"), HexColor("#b9c2cc"), HexColor("#eef1f5")
_TEXT = ParagraphStyle(
    "text", fontName=BODY, bulletFontName=BOLD, fontSize=11.5, leading=15, spaceAfter=6
)
_HEADING_POINTS = {"h1": 28, "h2": 17, "h3": 13.5}
_INDENT = 16
_TAGS = {"strong": "b", "em": "i", "s": "strike"}


def write_rulebook(
    file: Path, markdown: str, title: str, paper: Paper, fonts: FontStack
) -> list[Problem]:
    """Returns warnings, which the caller places. With `rulebook-failed`, there is no file."""
    margin = min(24, paper.width / 9) * mm
    document = SimpleDocTemplate(
        str(file),
        pagesize=(paper.width * mm, paper.height * mm),
        leftMargin=margin,
        rightMargin=margin,
        topMargin=margin * 0.8,
        bottomMargin=margin,
        title=title,
        invariant=True,
    )
    setter = _Typesetter(Lettering(markdown + title, fonts), paper.width * mm - 2 * margin - 12)
    running_title = setter.lettering.markup(title)

    def footer(canvas: Canvas, _: object) -> None:
        style = ParagraphStyle("footer", _TEXT, fontSize=9, alignment=1, textColor=_ACCENT)
        line = Paragraph(f"{running_title} · {canvas.getPageNumber()}", style)
        line.wrapOn(canvas, paper.width * mm, margin)
        line.drawOn(canvas, 0, margin * 0.4)

    try:
        document.build(list(setter.blocks(parse_markdown(markdown), _TEXT)), footer, footer)
    except (LayoutError, ValueError):
        message = "No rulebook was made: a table or list is too wide for the paper. Simplify it."
        return [warning("rulebook-failed", message)]
    except RecursionError:
        message = "No rulebook was made: the Markdown is nested too deeply. Simplify it."
        return [warning("rulebook-failed", message)]
    return list(setter.warnings())


class _Typesetter:
    def __init__(self, lettering: Lettering, width: float) -> None:
        self.lettering = lettering
        self._width = width
        self._pictures: list[str] = []

    def warnings(self) -> Iterator[Problem]:
        if missing := " ".join(list(self.lettering.missing)[:12]):
            message = (
                f"The rulebook's fonts lack these characters: {missing}. Put a .ttf font that has "
                "them in fonts/, or use words instead."
            )
            yield warning("missing-glyph", message)
        if self.lettering.needs_shaping:
            message = (
                "The rulebook cannot join letters or run from the right, as Arabic, Hebrew and "
                "Indic scripts need. Set these rules in a word processor."
            )
            yield warning("unsupported-script", message)
        if self._pictures:
            message = f"The rulebook holds text only, and leaves out {', '.join(self._pictures)}."
            yield warning("rulebook-picture", message)

    def blocks(self, parent: SyntaxTreeNode, style: ParagraphStyle) -> Iterator[Flowable]:
        for node in parent.children:
            yield from self._block(node, style)

    def _block(self, node: SyntaxTreeNode, style: ParagraphStyle) -> Iterator[Flowable]:
        match node.type:
            case "heading":
                yield self._paragraph(
                    self.lettering.in_bold(self._inline(node)), _heading_style(node.tag)
                )
            case "bullet_list" | "ordered_list":
                yield from self._list(node, style)
            case "blockquote":
                yield from self.blocks(node, _indented(style, textColor=_ACCENT))
            case "table":
                yield self._table(node)
            case "fence" | "code_block":
                text = self.lettering.markup(node.content.rstrip()).replace("\n", "<br/>")
                yield self._paragraph(text, _indented(style))
            case "hr":
                yield HRFlowable("100%", 0.5, color=_RULE, spaceBefore=4, spaceAfter=8)
            case _:
                yield self._paragraph(self._inline(node), style)

    def _list(self, node: SyntaxTreeNode, outer: ParagraphStyle) -> Iterator[Flowable]:
        style = _indented(outer, bulletIndent=outer.leftIndent + 2, spaceAfter=3.5)
        for number, item in enumerate(node.children, int(node.attrs.get("start", 1))):
            bullet = f"{number}." if node.type == "ordered_list" else "–"
            parts = list(item.children)
            first = self._inline(parts.pop(0)) if parts and parts[0].type == "paragraph" else ""
            yield self._paragraph(first, style, bullet)
            for part in parts:
                yield from self._block(part, style)

    def _table(self, node: SyntaxTreeNode) -> Table:
        rows = [
            [self._inline(cell) for cell in row.children]
            for part in node.children
            for row in part.children
        ]
        # Wider for more text, but by less than in proportion, so that short columns stay legible.
        weights = [max(6, *map(len, column)) ** 0.6 for column in zip(*rows, strict=True)]
        cell = ParagraphStyle("cell", _TEXT, fontSize=10.5, leading=13)
        head = ParagraphStyle("head", cell, fontName=BOLD)
        return Table(
            [[self._paragraph(t, cell if n else head) for t in row] for n, row in enumerate(rows)],
            colWidths=[self._width * weight / sum(weights) for weight in weights],
            repeatRows=1,
            splitInRow=1,
            spaceBefore=2,
            spaceAfter=10,
            style=[
                ("BACKGROUND", (0, 0), (-1, 0), _FAINT),
                ("LINEBELOW", (0, 0), (-1, -1), 0.5, _RULE),
                ("VALIGN", (0, 0), (-1, -1), "TOP"),
            ],
        )

    def _inline(self, node: SyntaxTreeNode) -> str:
        inner = "".join(self._inline(child) for child in node.children)
        match node.type:
            case "text" | "code_inline":
                return self.lettering.markup(node.content)
            case "html_inline" | "html_block":
                lines = html_text(node.content.strip()).split("\n")
                return "<br/>".join(map(self.lettering.markup, lines))
            case "strong" | "th":
                inner = self.lettering.in_bold(inner)
            case "softbreak":
                return " "
            case "hardbreak":
                return "<br/>"
            case "image":
                self._pictures.append(str(node.attrs["src"]))
            case "link" if (address := self.lettering.markup(str(node.attrs["href"]))) != inner:
                return f"{inner} ({address})" if address.startswith("http") else inner
        return f"<{tag}>{inner}</{tag}>" if (tag := _TAGS.get(node.type)) else inner

    @staticmethod
    def _paragraph(markup: str, style: ParagraphStyle, bullet: str | None = None) -> Paragraph:
        if UNSPACED.search(markup):
            style = ParagraphStyle(style.name, style, wordWrap="CJK")
        return Paragraph(markup, style, bulletText=bullet)


def _heading_style(tag: str) -> ParagraphStyle:
    points = _HEADING_POINTS.get(tag, 12)
    return ParagraphStyle(
        tag,
        fontName=BOLD,
        fontSize=points,
        leading=points * 1.2,
        textColor=_ACCENT,
        spaceBefore=points * 0.7,
        spaceAfter=points * 0.3,
        keepWithNext=True,
    )


def _indented(style: ParagraphStyle, **changes: Any) -> ParagraphStyle:
    return ParagraphStyle(style.name, style, leftIndent=style.leftIndent + _INDENT, **changes)
