"""The requests that only `edit` answers, and only from the page whose address holds its secret."""

import secrets
import threading
from collections.abc import Callable, Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import msgspec
from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import PlainTextResponse, Response
from starlette.routing import Route

from tts_tools.base.text_files import MB
from tts_tools.readers import ReadOptions
from tts_tools.workbench.editing import starting
from tts_tools.workbench.editing.game_files import refusal
from tts_tools.workbench.editing.materials import find_icons
from tts_tools.workbench.editing.open_game import OpenGame
from tts_tools.workbench.preview_routes import PreviewRoutes
from tts_tools.workbench.replies import Query, answered, json_reply
from tts_tools.workbench.server import listening
from tts_tools.workbench.session import Session

MAX_UPLOAD = 50 * MB

Answer = Callable[[Query, bytes], object]

_ABOUT_A_GAME: dict[str, Callable[[OpenGame, Query, bytes], object]] = {
    "GET layout": OpenGame.layout,
    "POST layout": OpenGame.change_layout,
    "GET materials": OpenGame.materials,
    "GET settings": OpenGame.settings,
    "POST settings": OpenGame.change_settings,
    "GET sample.png": OpenGame.sample,
    "POST undo": OpenGame.undo,
    "POST redo": OpenGame.redo,
    "POST upload": OpenGame.upload,
    "GET jobs": OpenGame.jobs,
    "POST jobs": OpenGame.start_job,
    "POST stop": OpenGame.stop_job,
    "GET result": OpenGame.result,
    "POST show-folder": OpenGame.show_folder,
}


@contextmanager
def editing(source: str | Path | None, reading: ReadOptions, port: int | None) -> Iterator[str]:
    """Serves the page for the length of the block, and gives its address, secret and all."""
    folders = [] if source is None else [starting.folder_for(source, reading)]
    with (
        closing(PreviewRoutes(folders, reading)) as preview,
        closing(_EditRoutes(preview, reading)) as own,
        listening(preview, [*preview.routes(), *own.routes()], port) as url,
    ):
        yield f"{url}?secret={own.secret}{'&game=0' if folders else ''}"


class _EditRoutes:
    def __init__(self, preview: PreviewRoutes, reading: ReadOptions) -> None:
        self.secret = secrets.token_urlsafe(18)
        self._preview, self._reading = preview, reading
        self._games: dict[Session, OpenGame] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        for game in self._games.values():
            game.close()

    def routes(self) -> list[Route]:
        answers: dict[str, Answer] = {
            "GET start": lambda query, body: starting.ways_to_start(),
            "POST start": self._start,
            "GET icons": lambda query, body: find_icons(query.get("words", "")),
        }
        answers |= {
            request: self._about_a_game(method) for request, method in _ABOUT_A_GAME.items()
        }
        return [self._route(request, answer) for request, answer in answers.items()]

    def _start(self, query: Query, body: bytes) -> object:
        with self._lock:
            if "name" in query:
                folder = starting.folder_for_dropped(query["name"], body, self._reading)
            else:
                folder = starting.folder_for(query.get("source", ""), self._reading)
        return {"game": self._preview.add(folder)}

    def _about_a_game(self, method: Callable[[OpenGame, Query, bytes], object]) -> Answer:
        def answer(query: Query, body: bytes) -> object:
            session = self._preview.session(query)
            with self._lock:
                game = self._games[session] = self._games.get(session) or OpenGame(session)
            with game.lock:
                return method(game, query, body)

        return answer

    def _route(self, request_line: str, answer: Answer) -> Route:
        method, name = request_line.split()

        def reply(query: Query, body: bytes | None) -> Response:
            if body is None:
                raise refusal(f"That file is over the limit of {MAX_UPLOAD // MB} MB.")
            try:
                result = answer(query, body)
            except msgspec.DecodeError as failure:
                raise refusal(f"The page asked for something that cannot be: {failure}.") from None
            return result if isinstance(result, Response) else json_reply(result)

        async def endpoint(request: Request) -> Response:
            query = request.query_params
            if not secrets.compare_digest(query.get("secret", "").encode(), self.secret.encode()):
                return PlainTextResponse("Use the address that tts-tools edit gave.", 403)
            body = await _body_of(request)
            return await run_in_threadpool(answered, lambda: reply(query, body))

        return Route(f"/edit/{name}", endpoint, methods=[method])


async def _body_of(request: Request) -> bytes | None:
    """None if it is over the limit."""
    if int(request.headers.get("Content-Length", 0)) > MAX_UPLOAD:
        return None
    body = bytearray()
    async for chunk in request.stream():
        body += chunk
        if len(body) > MAX_UPLOAD:
            return None
    return bytes(body)
