"""The web server behind the page, which answers only that page, on this computer."""

import socket
import threading
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path

import uvicorn
from starlette.applications import Starlette
from starlette.datastructures import Headers, MutableHeaders
from starlette.middleware import Middleware
from starlette.responses import PlainTextResponse
from starlette.routing import Route
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from tts_tools.base.loopback import HOST
from tts_tools.base.problems import ProblemError, error
from tts_tools.readers import ReadOptions, sources
from tts_tools.workbench.preview_routes import PreviewRoutes

_USUAL_PORTS = range(8750, 8770)
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; object-src 'none'; base-uri 'none'; "
        "form-action 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


@contextmanager
def serving(games: Sequence[str | Path], reading: ReadOptions, port: int | None) -> Iterator[str]:
    """Serves the games for the length of the block, and gives the page's address."""
    for game in games:
        sources.locate(game)
    with (
        closing(PreviewRoutes(games, reading)) as preview,
        listening(preview, preview.routes(), port) as url,
    ):
        yield url


@contextmanager
def listening(preview: PreviewRoutes, routes: Sequence[Route], port: int | None) -> Iterator[str]:
    with _bind(port) as listener:
        port = listener.getsockname()[1]
        app = Starlette(routes=routes, middleware=[Middleware(_OwnPageOnly, port)])
        config = uvicorn.Config(
            app,
            log_config=None,
            log_level="critical",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            timeout_graceful_shutdown=1,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=([listener],), daemon=True)
        thread.start()
        try:
            yield f"http://{HOST}:{port}/"
        finally:
            server.should_exit = True
            # This ends the requests that are waiting for news.
            preview.close()
            thread.join(5)


def _bind(port: int | None) -> socket.socket:
    for candidate in (*_USUAL_PORTS, 0) if port is None else (port,):
        try:
            listener = socket.create_server((HOST, candidate))
        except OSError:
            continue
        # Otherwise each small reply waits 40 ms for the browser's acknowledgement.
        listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
        return listener
    message = f"Port {port} is in use or not allowed. Choose another --port, or leave it out."
    raise ProblemError(error("port-in-use", message))


class _OwnPageOnly:
    def __init__(self, app: ASGIApp, port: int) -> None:
        self._app, self._port = app, port

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_guarded(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        text = f"This answers only its own page, http://{HOST}:{self._port}/"
        app = self._app if self._is_ours(scope) else PlainTextResponse(text, 403)
        await app(scope, receive, send_guarded)

    def _is_ours(self, scope: Scope) -> bool:
        """Another site gives itself away by its `Origin`, or by a `Host` that it points here."""
        headers, port = Headers(scope=scope), "" if self._port == 80 else f":{self._port}"
        host = headers.get("Host", "").lower()
        came_from = headers.get("Sec-Fetch-Site", "none")
        return (
            host in (f"{HOST}{port}", f"localhost{port}")
            and headers.get("Origin") in (None, f"http://{host}")
            and (came_from in ("none", "same-origin") or scope["path"] == "/")
        )
