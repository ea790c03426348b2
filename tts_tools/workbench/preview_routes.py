"""What the page can ask for. No request names a file: only cards, keys and page numbers."""

import threading
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING

from starlette.requests import Request
from starlette.responses import Response
from starlette.routing import Route

from tts_tools.base import resources
from tts_tools.readers import ReadOptions
from tts_tools.render.fonts import font_file
from tts_tools.render.icons import icon_font
from tts_tools.workbench.describing import BLEED
from tts_tools.workbench.reading import picture
from tts_tools.workbench.replies import (
    NotFoundError,
    Query,
    answered,
    json_reply,
    lasting_reply,
    number_in,
    reading_in,
    side_in,
)
from tts_tools.workbench.session import Session
from tts_tools.workbench.table_picture import TablePicture

if TYPE_CHECKING:
    from tts_tools.workbench.print_pages import PrintPages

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


class PreviewRoutes:
    def __init__(self, sources: Sequence[str | Path], reading: ReadOptions) -> None:
        self._sources, self._reading = list(sources), reading
        self._lock = threading.Lock()
        self._sessions: dict[int, Session] = {}
        self._table_picture = TablePicture()
        self._printed: tuple[object, PrintPages] | None = None
        if sources:
            self.session({})

    def routes(self) -> list[Route]:
        questions = {
            "/state": self._state,
            "/looks": self._looks,
            "/layers": self._layers,
            "/card.jpg": self._card,
            "/table.jpg": self._table,
            "/pages": self._pages,
            "/page.jpg": self._page,
        }
        return [
            *(self._route(path, answer, "GET") for path, answer in questions.items()),
            self._route("/refresh", self._refresh, "POST"),
            self._route("/language", self._language, "POST"),
            Route("/font.ttf", lambda _: _font(font_file("Noto Sans"))),
            Route("/icons.ttf", lambda _: _font(icon_font())),
            _file_route("/", _PAGE_FOLDER / "index.html"),
            *(
                _file_route(f"/{file.relative_to(_PAGE_FOLDER).as_posix()}", file)
                for file in _PAGE_FOLDER.rglob("*")
                if file.suffix in _KINDS
            ),
        ]

    def add(self, source: Path) -> int:
        """Serves one more game, and gives its number."""
        with self._lock:
            if source not in self._sources:
                self._sources.append(source)
            return self._sources.index(source)

    def session(self, query: Query) -> Session:
        with self._lock:
            number = number_in(query.get("game", "0"), len(self._sources))
            if number not in self._sessions:
                self._sessions[number] = Session(self._sources[number], self._reading)
            self._sessions[number].hold_checks()
            return self._sessions[number]

    def close(self) -> None:
        with self._lock:
            sessions, self._sessions, self._sources = self._sessions, {}, []
        self._table_picture.close()
        for session in sessions.values():
            session.close()

    def _route(self, path: str, answer: Callable[[Session, Query], Response], method: str) -> Route:
        def endpoint(request: Request) -> Response:
            query = request.query_params
            return answered(lambda: answer(self.session(query), query))

        return Route(path, endpoint, methods=[method])

    def _state(self, session: Session, query: Query) -> Response:
        after = number_in(query.get("after", "0"), 10**9)
        state = session.state(after, query.get("version", ""), query.get("rows", ""), _LONG_POLL)
        names = [Path(source).name for source in self._sources] if self._sources[1:] else []
        return json_reply(state | {"games": names})

    def _refresh(self, session: Session, query: Query) -> Response:
        session.reload()
        return json_reply({})

    def _language(self, session: Session, query: Query) -> Response:
        session.choose_language(query.get("code", ""))
        return json_reply({})

    def _looks(self, session: Session, query: Query) -> Response:
        current, side = reading_in(session, query), side_in(query)
        indexes = [number_in(i, len(current.game.cards)) for i in query.get("cards", "").split(",")]
        with session.drawing():
            return json_reply([current.look(index, side) for index in indexes])

    def _layers(self, session: Session, query: Query) -> Response:
        current, side = reading_in(session, query), side_in(query)
        index = number_in(query.get("card", ""), len(current.game.cards))
        with session.drawing():
            return json_reply(current.look(index, side) | {"layers": current.layers(index, side)})

    def _card(self, session: Session, query: Query) -> Response:
        scene = session.current.scenes.get(query.get("key", "")) if session.current else None
        width = number_in(query.get("width", ""), _WIDTHS.stop)
        if scene is None or width not in _WIDTHS:
            raise NotFoundError
        with session.drawing():
            return lasting_reply(picture(scene, width, BLEED if query.get("bleed") else 0))

    def _table(self, session: Session, query: Query) -> Response:
        return lasting_reply(self._table_picture.of(reading_in(session, query).game))

    def _pages(self, session: Session, query: Query) -> Response:
        with session.drawing():
            return json_reply(self._print(session, query).as_json())

    def _page(self, session: Session, query: Query) -> Response:
        with session.drawing():
            pages = self._print(session, query)
            number = number_in(query.get("page", ""), len(pages.as_json()["pages"]))
            return lasting_reply(pages.page(number))

    def _print(self, session: Session, query: Query) -> "PrintPages":
        from tts_tools.workbench.print_pages import PrintChoice, PrintPages

        current = reading_in(session, query)
        paper, style, deck, low_ink = (query.get(k, "") for k in ("paper", "style", "deck", "ink"))
        choice = PrintChoice(paper, style, deck, bool(low_ink))
        printed = self._printed
        if printed is None or printed[0] != (current.version, choice):
            printed = self._printed = (current.version, choice), PrintPages(current.game, choice)
        return printed[1]


def _file_route(path: str, file: Path) -> Route:
    return Route(path, lambda _: Response(file.read_bytes(), media_type=_KINDS[file.suffix]))


def _font(file: Path) -> Response:
    return lasting_reply(file.read_bytes(), "font/ttf")
