"""Fills the site's templates. They escape every value, so a cell's text stays text."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple
from urllib.parse import quote

import jinja2

from tts_tools.base import resources
from tts_tools.base.file_names import distinct_names, native_slug, safe_name
from tts_tools.compile import Compiled
from tts_tools.game.colors import Color
from tts_tools.game.model import Game
from tts_tools.press.printing import Printed
from tts_tools.press.selection import Item
from tts_tools.publish.changes.release import Release
from tts_tools.publish.shown_cells import ShownCells
from tts_tools.publish.site.listing import listed_cards, listed_decks, site_filters
from tts_tools.publish.site.site_files import SiteFiles
from tts_tools.render import Scene
from tts_tools.render.rulebook.document import Heading, Passage, words_of
from tts_tools.render.rulebook.theme import Theme, showcase, theme_of
from tts_tools.render.scene import Symbol
from tts_tools.render.text import markup
from tts_tools.render.text.direction import starts_at_the_right

_TEMPLATES = resources.TEMPLATES / "site"


class Printable(NamedTuple):
    path: str
    title: str
    megabytes: str

    @classmethod
    def of(cls, game: Game, file: Path, printed: Printed) -> "Printable":
        tr, kind = game.tr, file.stem.removeprefix(f"{game.file_stem}-")
        titles = {"rules": tr("Rules"), "rules-booklet": tr("Booklet to fold")}
        title = titles.get(kind, tr("Tuck boxes"))
        if file == printed.files[0]:
            pages = tr("{n} page", "{n} pages", n=printed.pages)
            title = f"{tr('Cards')} ({pages}, {printed.paper.capitalize()})"
        return cls(f"print/{file.name}", title, f"{max(file.stat().st_size / 1e6, 0.1):.1f}")


class SitePages:
    def __init__(
        self,
        compiled: Compiled,
        items: Sequence[Item],
        shown: ShownCells,
        files: SiteFiles,
        address: str,
    ) -> None:
        self._game, self._renderer, self._files = compiled.game, compiled.renderer, files
        self._rules, self._address = compiled.rulebook, address
        self._cards = listed_cards(compiled.renderer, items, shown)
        self._decks = listed_decks(self._game, self._cards)
        self._jinja = jinja2.Environment(
            loader=jinja2.FileSystemLoader(_TEMPLATES),
            autoescape=True,
            undefined=jinja2.StrictUndefined,
            trim_blocks=True,
            lstrip_blocks=True,
            keep_trailing_newline=True,
            auto_reload=False,
        )
        self._jinja.filters.update(
            url=quote, css=_css, kind=lambda value: type(value).__name__, cell=self._passages
        )

    def write(self, release: Release | None, downloads: Sequence[Printable]) -> None:
        game, tr, cards, rules = self._game, self._game.tr, self._cards, self._rules
        theme = rules.theme if rules else theme_of(self._renderer)
        tabs = {
            "index": tr("Cards"),
            "decks": self._decks and tr("Decks"),
            "rules": rules and tr("Rules"),
            "changes": release and tr("What changed"),
            "print": tr("Print and play"),
        }
        by_id = {card.item.card.id: card for card in cards}
        poster = next((by_id[c.id] for c in showcase(game, 50) if c.id in by_id), None)
        leftwards = sum(starts_at_the_right(card.name) for card in cards) > len(cards) / 2
        self._jinja.globals.update(
            tr=tr,
            game=game,
            theme=theme,
            files=self._files,
            address=self._address,
            tabs={name: title for name, title in tabs.items() if title},
            by_id=by_id,
            poster=poster and self._files.face(poster.item.face),
            direction="rtl" if leftwards else "ltr",
            notices=[credit.notice for credit in self._renderer.credits() if credit.notice],
            heading_font=self._heading_font(theme),
        )
        self._page("index", cards=cards, filters=site_filters(game, cards, self._decks))
        self._card_pages()
        self._page("print", downloads=downloads)
        if self._decks:
            self._page("decks", decks=self._decks)
        if rules:
            headings = [b for b in rules.blocks if isinstance(b, Heading) and b.level <= 2]
            slugs = distinct_names(native_slug(words_of(h.passages), "part") for h in headings)
            anchors = dict(zip(map(id, headings), slugs, strict=True))
            self._page("rules", rules=rules, headings=headings, anchor=lambda b: anchors.get(id(b)))
        if release:
            self._page("changes", release=release)
        for name in ("site.css", "site.js"):
            self._files.write(name, (_TEMPLATES / name).read_bytes())

    def _card_pages(self) -> None:
        in_decks: dict[str, list[object]] = {}
        for deck in self._decks:
            for path in {card.path for part in deck.sections for _, card in part.entries}:
                in_decks.setdefault(path, []).append(deck)
        around = zip([None, *self._cards], self._cards, [*self._cards[1:], None], strict=False)
        for before, card, after in around:
            decks, back = in_decks.get(card.path, []), _own_back(card.item)
            values = {"card": card, "back": back, "before": before, "after": after, "decks": decks}
            self._page("card", card.path, **values)

    def _page(self, template: str, path: str = "", **values: object) -> None:
        path = path or f"{template}.html"
        filled = self._jinja.get_template(f"{template}.html.j2").render(
            page=template, path=path, root="../" * path.count("/"), **values
        )
        self._files.write(path, filled.encode(errors="replace"))

    def _heading_font(self, theme: Theme) -> str:
        """Only a bundled font goes out as a file: a designer's own may not be theirs to share."""
        family = theme.heading_fonts.families[0]
        if not (family.licence and family.licence_file):
            return ""
        name = f"fonts/{native_slug(family.name)}"
        file = family.closest(theme.heading_weight, False).path
        self._files.write(f"{name}{file.suffix}", file.read_bytes())
        licence = f"fonts/{safe_name(family.name)} licence.txt"
        self._files.write(licence, family.licence_file.read_bytes())
        return f"{name}{file.suffix}"

    def _passages(self, cell: str) -> Iterator[Passage]:
        names: dict[Symbol, str] = {}

        def find(name: str) -> Symbol | None:
            with suppress(ValueError):
                symbol = self._renderer.symbol(name)
                names[symbol] = name
                return symbol
            return None

        for span in markup.parse(cell, find):
            text = names[span.symbol] if span.symbol else span.text.replace(f"{markup.RULE}\n", "")
            yield Passage(text, span.bold, span.italic, symbol=span.symbol)


def _own_back(item: Item) -> Scene | None:
    return item.back if item.back and item.back.key != item.face.key else None


def _css(color: Color) -> str:
    return "#{:02x}{:02x}{:02x}".format(*color[:3])
