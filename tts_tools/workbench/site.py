"""What the page can ask for. No request names a file: only cards, keys and page numbers."""

import threading
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

import msgspec

from tts_tools.base import resources
from tts_tools.readers import ReadOptions
from tts_tools.render import SIDES, Side
from tts_tools.render.fonts import font_file
from tts_tools.workbench.overhead import Overhead
from tts_tools.workbench.reading import BLEED, Reading, picture
from tts_tools.workbench.session import Session

if TYPE_CHECKING:
    from tts_tools.workbench.pages import PrintPages

Query = Mapping[str, str]

_PAGE_FOLDER = resources.TEMPLATES / "workbench"
# Not from the system, since a Windows registry may call JavaScript plain text.
_KINDS = {
    ".html": "text/html",
    ".css": "text/css",
    ".js": "text/javascript",
    ".svg": "image/svg+xml",
}
_WIDTHS = range(64, 1601)
_LONG_POLL = 25


class Reply(NamedTuple):
    body: bytes
    kind: str
    lasting: bool = False
    """Whether this address will always give the same."""


class NotFoundError(Exception):
    """The request names nothing that there is, or that there still is."""


class Site:
    def __init__(self, sources: Sequence[str | Path], reading: ReadOptions) -> None:
        self._sources, self._reading = sources, reading
        self._lock = threading.Lock()
        self._sessions = {0: Session(sources[0], reading)}
        self._overhead = Overhead()
        self._printed: tuple[object, PrintPages] | None = None
        files = (file for file in _PAGE_FOLDER.iterdir() if file.suffix in _KINDS)
        self._files = {f"/{file.name}": file for file in files} | {"/": _PAGE_FOLDER / "index.html"}
        self._routes: dict[str, Callable[[Session, Query], Reply]] = {
            "GET /state": self._state,
            "GET /looks": self._looks,
            "GET /layers": self._layers,
            "GET /card.jpg": self._card,
            "GET /table.jpg": self._table,
            "GET /pages": self._pages,
            "GET /page.jpg": self._page,
            "POST /refresh": self._refresh,
        }

    def close(self) -> None:
        self._overhead.close()
        for session in list(self._sessions.values()):
            session.close()

    def answer(self, method: str, path: str, query: Query) -> Reply:
        self._sessions[0].hold_checks()
        if method == "GET" and (file := self._files.get(path)):
            return Reply(file.read_bytes(), f"{_KINDS[file.suffix]}; charset=utf-8")
        if method == "GET" and path == "/font.ttf":
            return Reply(font_file("Noto Sans").read_bytes(), "font/ttf", lasting=True)
        if route := self._routes.get(f"{method} {path}"):
            return route(self._session(_number(query.get("game", "0"), len(self._sources))), query)
        raise NotFoundError

    def _session(self, number: int) -> Session:
        with self._lock:
            if number not in self._sessions:
                self._sessions[number] = Session(self._sources[number], self._reading)
            return self._sessions[number]

    def _state(self, session: Session, query: Query) -> Reply:
        after = _number(query.get("after", "0"), 10**9)
        state = session.state(after, query.get("version", ""), _LONG_POLL)
        names = [Path(source).name for source in self._sources] if self._sources[1:] else []
        return json_reply(state | {"games": names})

    def _refresh(self, session: Session, query: Query) -> Reply:
        session.reload()
        return json_reply({})

    def _looks(self, session: Session, query: Query) -> Reply:
        current = _current(session, query)
        indexes = [_number(i, len(current.game.cards)) for i in query.get("cards", "").split(",")]
        with session.drawing():
            return json_reply([current.look(index, _side(query)) for index in indexes])

    def _layers(self, session: Session, query: Query) -> Reply:
        current, side = _current(session, query), _side(query)
        index = _number(query.get("card", ""), len(current.game.cards))
        with session.drawing():
            return json_reply(current.look(index, side) | {"layers": current.layers(index, side)})

    def _card(self, session: Session, query: Query) -> Reply:
        scene = session.current.scenes.get(query.get("key", "")) if session.current else None
        width = _number(query.get("width", ""), _WIDTHS.stop)
        if scene is None or width not in _WIDTHS:
            raise NotFoundError
        with session.drawing():
            data, _ = picture(scene, width, BLEED if query.get("bleed") else 0)
        return Reply(data, "image/jpeg", lasting=True)

    def _table(self, session: Session, query: Query) -> Reply:
        data = self._overhead.picture(_current(session, query).game)
        return Reply(data, "image/jpeg", lasting=True)

    def _pages(self, session: Session, query: Query) -> Reply:
        with session.drawing():
            return json_reply(self._print(session, query).as_json())

    def _page(self, session: Session, query: Query) -> Reply:
        with session.drawing():
            pages = self._print(session, query)
            number = _number(query.get("page", ""), len(pages.as_json()["pages"]))
            return Reply(pages.page(number), "image/jpeg", lasting=True)

    def _print(self, session: Session, query: Query) -> "PrintPages":
        from tts_tools.workbench.pages import PrintChoice, PrintPages

        current = _current(session, query)
        paper, style, deck, low_ink = (query.get(k, "") for k in ("paper", "style", "deck", "ink"))
        choice = PrintChoice(paper, style, deck, bool(low_ink))
        printed = self._printed
        if printed is None or printed[0] != (current.version, choice):
            printed = self._printed = (current.version, choice), PrintPages(current.game, choice)
        return printed[1]


def json_reply(value: object) -> Reply:
    return Reply(msgspec.json.encode(value), "application/json")


def _current(session: Session, query: Query) -> Reading:
    current = session.current
    if current is None or current.version != query.get("version"):
        raise NotFoundError
    return current


def _side(query: Query) -> Side:
    for side in SIDES:
        if side == query.get("side", "face"):
            return side
    raise NotFoundError


def _number(text: str, limit: int) -> int:
    if text.isascii() and text.isdigit() and len(text) < 10 and int(text) < limit:
        return int(text)
    raise NotFoundError
