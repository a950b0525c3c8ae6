"""Serve the page on loopback. No request is ever turned into a path on disk."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial
from http import HTTPStatus
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from importlib.resources import files
from socketserver import TCPServer
from threading import Thread
from typing import Any
from urllib.parse import parse_qsl, urlsplit

from cardgen.problems import UsageError
from cardgen.studio.live_game import LiveGame

_USUAL_PORT = 8460
_PAGE = {"/": "page.html", "/page.css": "page.css", "/page.js": "page.js"}
_TYPES = {
    "html": "text/html; charset=utf-8",
    "css": "text/css; charset=utf-8",
    "js": "text/javascript; charset=utf-8",
    "json": "application/json",
    "png": "image/png",
    "pdf": "application/pdf",
    "events": "text/event-stream",
}


class _Server(ThreadingHTTPServer):
    # On Windows, reuse would let two servers take one port.
    allow_reuse_address = sys.platform != "win32"
    request_queue_size = 64

    def server_bind(self) -> None:
        """Without the usual lookup of the host's name, which can stall with no network."""
        TCPServer.server_bind(self)
        self.server_port = self.server_address[1]


@contextmanager
def serving(game: LiveGame, port: int | None) -> Iterator[str]:
    """Gives the page's address."""
    for tried in (_USUAL_PORT, 0) if port is None else (port,):
        with suppress(OSError):
            server = _Server(("127.0.0.1", tried), partial(_Handler, game))
            break
    else:
        raise UsageError(f"Port {port} is in use or not allowed. Choose another, or drop --port.")
    with server:
        Thread(target=server.serve_forever, args=(0.1,), daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


class _Handler(BaseHTTPRequestHandler):
    def __init__(self, game: LiveGame, *request: Any) -> None:
        self._game = game
        super().__init__(*request)

    def log_message(self, format: str, *args: Any) -> None:
        """The terminal stays quiet."""

    def do_GET(self) -> None:
        # Another site can point its own name at this machine, but cannot send this one.
        host = self.headers.get("Host", "").lower().split(":")[0]
        with suppress(ConnectionError):
            if host in ("127.0.0.1", "localhost"):
                self._route()
            else:
                self.send_error(HTTPStatus.FORBIDDEN, "Use the address that cardgen printed")

    def _route(self) -> None:
        _, _, path, query, _ = urlsplit("/" + self.path.lstrip("/"))
        rendered = re.fullmatch("/render/([^/]+)/([^/]+)", path)
        if path in _PAGE:
            self._send(_PAGE[path], files(__package__).joinpath(_PAGE[path]).read_bytes())
        elif path == "/state":
            asked = dict(parse_qsl(query))
            state = self._game.state(asked.get("size", ""), asked.get("theme", ""))
            self._send("json", json.dumps(state).encode())
        elif path == "/changes":
            self._changes()
        elif rendered and (data := self._game.file(*rendered.groups())):
            self._send(path, data, "private, max-age=600")
        else:
            self.send_error(HTTPStatus.NOT_FOUND)

    def _send(self, name: str, data: bytes | None, cache: str = "no-store") -> None:
        self.send_response(HTTPStatus.OK)
        self.send_header("Content-Type", _TYPES[name.rpartition(".")[2]])
        self.send_header("Cache-Control", cache)
        self.send_header("X-Content-Type-Options", "nosniff")
        self.send_header("Cross-Origin-Resource-Policy", "same-origin")
        self.send_header("Content-Security-Policy", "default-src 'self'; img-src 'self' data:")
        if data is not None:
            self.send_header("Content-Length", str(len(data)))
        self.end_headers()
        self.wfile.write(data or b"")

    def _changes(self) -> None:
        self._send("events", None)
        seen = None
        while True:
            version = self._game.next_version(seen, timeout=15)
            # Writing a comment now and then is what shows that the browser has gone.
            self.wfile.write(b":\n\n" if version == seen else f"data: {version}\n\n".encode())
            seen = version
