"""Serve the page on loopback. No request is ever turned into a path in a game's folder."""

import gc
import mimetypes
import secrets
import socket
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import PurePath
from threading import Thread

import uvicorn
from starlette.applications import Starlette
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Mount
from starlette.staticfiles import StaticFiles

from cardgen.core.diagnostics import GameError, InputError, UsageError, worded_usage_error
from cardgen.editor.session import StaleRequest
from cardgen.editor.views.capabilities import FONT_FOLDER
from cardgen.editor.views.diagnostics import as_findings, diagnostics_in
from cardgen.studio.server import reading_routes, state_route, writing_routes
from cardgen.studio.server.context import Studio
from cardgen.studio.server.guard import Guard

_USUAL_PORT = 8460
_PAGE = PurePath(__file__).parent.parent / "page"


@contextmanager
def serving(studio: Studio, port: int | None) -> Iterator[str]:
    """Gives the page's address. The secret is after its #, which a browser never sends."""
    secret, listening = secrets.token_urlsafe(18), _listening(port)
    editable = studio.shelf.home is not None
    config = uvicorn.Config(
        _app(studio, secret, editable),
        lifespan="off",
        ws="none",
        log_level="error",
        proxy_headers=False,
    )
    _tune_for_a_long_run()
    Thread(target=uvicorn.Server(config).run, args=([listening],), daemon=True).start()
    try:
        yield f"http://127.0.0.1:{listening.getsockname()[1]}/" + f"#secret={secret}" * editable
    finally:
        studio.shelf.close()
        studio.uploads.clear()


def _listening(port: int | None) -> socket.socket:
    for tried in (_USUAL_PORT, 0) if port is None else (port,):
        with suppress(OSError):
            listening = socket.create_server(("127.0.0.1", tried))
            # Else each answer's body waits 40 ms behind its headers.
            listening.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listening
    raise worded_usage_error(
        f"Port {port} is in use or not allowed. Choose another, or drop --port."
    )


def _tune_for_a_long_run() -> None:
    # Each reading of a game leaves cycles. With the program itself frozen, they are quickly found.
    gc.freeze()
    gc.set_threshold(20_000, 3, 3)
    # So that a check in the background soon lets an edit have the interpreter.
    sys.setswitchinterval(0.001)


def _app(studio: Studio, secret: str, editable: bool) -> Starlette:
    # Windows may have other types on record, and a browser runs no module of the wrong one.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    routes = [*reading_routes.ROUTES, *state_route.ROUTES, *writing_routes.ROUTES * editable]
    told = (GameError, UsageError, InputError, StaleRequest, OSError, ClientDisconnect)
    app = Starlette(
        routes=[
            *routes,
            Mount("/fonts", StaticFiles(directory=str(FONT_FOLDER))),
            Mount("/", StaticFiles(directory=str(_PAGE), html=True)),
        ],
        middleware=[Middleware(Guard, secret=secret)],
        exception_handlers=dict.fromkeys(told, _refusal),
    )
    app.state.studio = studio
    return app


async def _refusal(request: Request, error: Exception) -> Response:
    if isinstance(error, GameError):
        findings = as_findings(diagnostics_in(error))
        return JSONResponse({"error": "The game has faults.", "findings": findings}, 422)
    text = (
        f"a file cannot be used ({error.strerror})." if isinstance(error, OSError) else str(error)
    )
    status = 409 if isinstance(error, StaleRequest) else 422
    return JSONResponse(
        {"error": text[:1].upper() + text[1:] if _is_a_word(text) else text}, status
    )


def _is_a_word(text: str) -> bool:
    """A message may start with a file's name, which must keep its spelling."""
    return text.partition(" ")[0].isalpha()
