"""The preview's web server, which answers only this computer's own preview page."""

from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler
from pathlib import Path
from typing import Any
from urllib.parse import parse_qsl

from tts_tools.base.loopback import HOST, Listener
from tts_tools.base.problems import ProblemError, error
from tts_tools.readers import ReadOptions, sources
from tts_tools.workbench.reading import problems_json
from tts_tools.workbench.session import problems_of
from tts_tools.workbench.site import NotFoundError, Reply, Site, json_reply

_USUAL_PORTS = range(8750, 8770)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'none'; "
        "frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serving(games: Sequence[str | Path], reading: ReadOptions, port: int | None) -> Iterator[str]:
    """Serves the games for the length of the block, and gives the page's address."""
    for game in games:
        sources.locate(game)
    with closing(Site(games, reading)) as site, closing(_listen(site, port)) as listener:
        yield f"http://{HOST}:{listener.port}/"


def _listen(site: Site, port: int | None) -> Listener:
    for candidate in (*_USUAL_PORTS, 0) if port is None else (port,):
        try:
            listener = Listener(candidate, partial(_Handler, site))
        except OSError:
            continue
        listener.start()
        return listener
    message = f"Port {port} is in use or not allowed. Choose another --port, or leave it out."
    raise ProblemError(error("port-in-use", message))


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True
    server: Listener

    def __init__(self, site: Site, *arguments: Any) -> None:
        self._site = site
        super().__init__(*arguments)

    def do_GET(self) -> None:
        self._send(*self._answer())

    def do_POST(self) -> None:
        # Any body is left unread.
        self.close_connection = True
        self._send(*self._answer())

    def log_message(self, format: str, *args: Any) -> None:
        """Requests are not worth a line in the terminal."""

    def _answer(self) -> tuple[HTTPStatus, Reply]:
        path, _, query = self.path.partition("?")
        if not self._is_our_page(path):
            text = f"The preview answers only its own page, http://{HOST}:{self.server.port}/"
            return HTTPStatus.FORBIDDEN, Reply(text.encode(), "text/plain")
        try:
            return HTTPStatus.OK, self._site.answer(self.command, path, dict(parse_qsl(query)))
        except NotFoundError:
            return HTTPStatus.NOT_FOUND, Reply(b"There is no such page.", "text/plain")
        except Exception as failure:
            problems = problems_json(problems_of(failure), None)
            return HTTPStatus.UNPROCESSABLE_ENTITY, json_reply({"problems": problems})

    def _is_our_page(self, path: str) -> bool:
        """Another site gives itself away by its `Origin`, or by a `Host` that it points here."""
        port = "" if self.server.port == 80 else f":{self.server.port}"
        host = self.headers.get("Host", "").lower()
        came_from = self.headers.get("Sec-Fetch-Site", "none")
        return (
            host in (f"{HOST}{port}", f"localhost{port}")
            and self.headers.get("Origin") in (None, f"http://{host}")
            and (came_from in ("none", "same-origin") or path == "/")
        )

    def _send(self, status: HTTPStatus, reply: Reply) -> None:
        self.send_response(status)
        cache = "private, max-age=86400, immutable" if reply.lasting else "no-store"
        own = {
            "Content-Type": reply.kind,
            "Content-Length": len(reply.body),
            "Cache-Control": cache,
        }
        for name, value in (_HEADERS | own).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(reply.body)
