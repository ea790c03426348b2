"""A listener that only this computer can reach."""

import socketserver
import sys
import threading
from collections.abc import Callable
from typing import Any

HOST = "127.0.0.1"


class Listener(socketserver.ThreadingTCPServer):
    """Serves from a thread of its own. Raises `OSError` if the port is taken."""

    daemon_threads = True
    request_queue_size = 64
    # On Windows this would let two programs share the port.
    allow_reuse_address = sys.platform != "win32"

    def __init__(self, port: int, handler: Callable[..., socketserver.BaseRequestHandler]) -> None:
        super().__init__((HOST, port), handler)
        self.port = self.server_address[1]

    def start(self) -> None:
        threading.Thread(target=self.serve_forever, args=(0.1,), daemon=True).start()

    def close(self) -> None:
        self.shutdown()
        self.server_close()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """The other end hanging up is no news."""
        if not isinstance(sys.exception(), ConnectionError | TimeoutError):
            super().handle_error(request, client_address)
