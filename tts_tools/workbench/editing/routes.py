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
from tts_tools.workbench.editing.desk import Desk
from tts_tools.workbench.editing.game_files import refusal
from tts_tools.workbench.editing.materials import find_icons
from tts_tools.workbench.replies import Query, answered, json_reply
from tts_tools.workbench.server import listening
from tts_tools.workbench.session import Session
from tts_tools.workbench.site import Site

MAX_UPLOAD = 50 * MB

Answer = Callable[[Query, bytes], object]

_AT_THE_DESK: dict[str, Callable[[Desk, Query, bytes], object]] = {
    "GET layout": Desk.layout,
    "POST layout": Desk.change_layout,
    "GET materials": Desk.materials,
    "GET settings": Desk.settings,
    "POST settings": Desk.change_settings,
    "GET sample.png": Desk.sample,
    "POST undo": Desk.undo,
    "POST redo": Desk.redo,
    "POST upload": Desk.upload,
    "GET jobs": Desk.jobs,
    "POST jobs": Desk.start_job,
    "POST stop": Desk.stop_job,
    "GET result": Desk.result,
    "POST show-folder": Desk.show_folder,
}


@contextmanager
def editing(source: str | Path | None, reading: ReadOptions, port: int | None) -> Iterator[str]:
    """Serves the page for the length of the block, and gives its address, secret and all."""
    folders = [] if source is None else [starting.folder_for(source, reading)]
    with (
        closing(Site(folders, reading)) as site,
        closing(_EditRoutes(site, reading)) as own,
        listening(site, [*site.routes(), *own.routes()], port) as url,
    ):
        yield f"{url}?secret={own.secret}{'&game=0' if folders else ''}"


class _EditRoutes:
    def __init__(self, site: Site, reading: ReadOptions) -> None:
        self.secret = secrets.token_urlsafe(18)
        self._site, self._reading = site, reading
        self._desks: dict[Session, Desk] = {}
        self._lock = threading.Lock()

    def close(self) -> None:
        for desk in self._desks.values():
            desk.close()

    def routes(self) -> list[Route]:
        answers: dict[str, Answer] = {
            "GET start": lambda query, body: starting.ways_to_start(),
            "POST start": self._start,
            "GET icons": lambda query, body: find_icons(query.get("words", "")),
        }
        answers |= {request: self._at_desk(method) for request, method in _AT_THE_DESK.items()}
        return [self._route(request, answer) for request, answer in answers.items()]

    def _start(self, query: Query, body: bytes) -> object:
        with self._lock:
            if "name" in query:
                folder = starting.folder_for_dropped(query["name"], body, self._reading)
            else:
                folder = starting.folder_for(query.get("source", ""), self._reading)
        return {"game": self._site.add(folder)}

    def _at_desk(self, method: Callable[[Desk, Query, bytes], object]) -> Answer:
        def answer(query: Query, body: bytes) -> object:
            session = self._site.session(query)
            with self._lock:
                desk = self._desks[session] = self._desks.get(session) or Desk(session)
            with desk.lock:
                return method(desk, query, body)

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
