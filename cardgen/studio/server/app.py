"""Serve the page and an Editor on loopback. No request becomes a path in a game's folder."""

import asyncio
import json
import mimetypes
import secrets
import socket
import sys
from collections.abc import AsyncIterator, Awaitable, Iterator
from contextlib import contextmanager, suppress
from functools import partial
from pathlib import PurePath
from threading import Thread
from typing import Any, get_args
from urllib.parse import quote

import uvicorn
from starlette.applications import Starlette
from starlette.concurrency import run_in_threadpool
from starlette.middleware import Middleware
from starlette.requests import ClientDisconnect, Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Mount, Route
from starlette.staticfiles import StaticFiles

from cardgen.core import limits
from cardgen.core.diagnostics import UsageError
from cardgen.core.messages import Message
from cardgen.editor.editor import READS, WRITES, Editor, Reply
from cardgen.editor.printing import DownloadedFile
from cardgen.editor.session import StaleRequest
from cardgen.editor.views.diagnostics import RequestError, describe_error
from cardgen.host import bundled
from cardgen.studio.server.scheduler import Scheduler, priority_of
from cardgen.studio.server.security import SecurityMiddleware

_DEFAULT_PORT = 8460
_PAGE = PurePath(__file__).parent.parent / "page"
_POLL_SECONDS = 0.2
_REPORTS_KEPT = 8


@contextmanager
def serving(editor: Editor, port: int | None) -> Iterator[str]:
    """Serve in the background, and give the page's address. The editor is closed at the end."""
    secret, listener = secrets.token_urlsafe(18), _listen(port)
    config = uvicorn.Config(
        _application(editor, secret),
        lifespan="off",
        ws="none",
        log_level="error",
        proxy_headers=False,
    )
    # So that a check in the background soon lets an edit have the interpreter.
    sys.setswitchinterval(0.001)
    Thread(target=uvicorn.Server(config).run, args=([listener],), daemon=True).start()
    address = f"http://127.0.0.1:{listener.getsockname()[1]}/"
    try:
        # A browser never sends what follows the #.
        yield f"{address}#secret={secret}" if editor.is_editable else address
    finally:
        editor.close()


def _listen(port: int | None) -> socket.socket:
    for candidate in (_DEFAULT_PORT, 0) if port is None else (port,):
        with suppress(OSError):
            listener = socket.create_server(("127.0.0.1", candidate))
            # Without this, each response's body waits 40 ms behind its headers.
            listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            return listener
    raise UsageError("port-unavailable", port=port)


def _application(editor: Editor, secret: str) -> Starlette:
    # Windows may have other types on record, and a browser runs no module of the wrong one.
    mimetypes.add_type("text/javascript", ".js")
    mimetypes.add_type("text/css", ".css")
    endpoints = _Endpoints(editor)
    routes = [Route("/changes", endpoints.changes), Route("/report", endpoints.report)]
    routes += (Route(f"/api/{name}", partial(endpoints.perform, name)) for name in READS)
    if editor.is_editable:
        routes.append(Route("/edit/upload", endpoints.upload, methods=["POST"]))
        for name in WRITES:
            path = "/edit/game" if name == "edit" else f"/edit/{name}"
            routes.append(Route(path, partial(endpoints.perform, name), methods=["POST"]))
    return Starlette(
        routes=[
            *routes,
            # The page is set in the fonts that come with cardgen.
            Mount("/fonts", StaticFiles(directory=str(bundled.FONTS))),
            Mount("/", StaticFiles(directory=str(_PAGE), html=True)),
        ],
        middleware=[Middleware(SecurityMiddleware, secret=secret, audience=editor.audience)],
        exception_handlers=dict.fromkeys(get_args(RequestError), endpoints.report_error),
    )


class _Endpoints:
    """The handlers that turn HTTP requests into calls to the editor."""

    def __init__(self, editor: Editor) -> None:
        self._editor, self._scheduler = editor, Scheduler()
        self._reports: dict[str, dict[str, Any]] = {}

    async def perform(self, operation: str, request: Request) -> Response:
        query, body = request.query_params, await _read_json(request)
        work = partial(self._editor.handle, operation, query, body)
        running = self._scheduler.run(priority_of(operation, query), work)
        reply = await (_unless_given_up(request, running) if operation in READS else running)
        if isinstance(reply, DownloadedFile):
            return _file_response(reply, self._keep_report(reply))
        if isinstance(reply, bytes):
            return Response(reply, media_type="image/png")
        return JSONResponse(reply)

    def _keep_report(self, file: DownloadedFile) -> str:
        """Keep what there is to say of a download, which may be too long for a header."""
        id = secrets.token_hex(8)
        report = {"name": file.name, "steps": file.steps, "diagnostics": file.diagnostics}
        self._reports = dict([*self._reports.items(), (id, report)][-_REPORTS_KEPT:])
        return id

    async def report(self, request: Request) -> Response:
        if not (report := self._reports.get(request.query_params.get("id", ""))):
            raise UsageError("request-unreadable")
        return JSONResponse(report)

    async def upload(self, request: Request) -> Response:
        batch, name = (request.query_params.get(key, "") for key in ("batch", "name"))
        uploads = self._editor.uploads
        data = await _read_body(request, uploads.room_for(name))
        await run_in_threadpool(uploads.add, batch, name, data)
        return JSONResponse({})

    async def changes(self, request: Request) -> Response:
        """Send the editor's stamp whenever the files of an open game change."""

        async def events() -> AsyncIterator[str]:
            last = None
            while True:
                if (stamp := await run_in_threadpool(self._editor.poll)) != last:
                    yield f"data: {stamp}\n\n"
                last = stamp
                await asyncio.sleep(_POLL_SECONDS)

        return StreamingResponse(events(), media_type="text/event-stream")

    async def report_error(self, request: Request, error: Exception) -> Response:
        assert isinstance(error, RequestError)
        status = 409 if isinstance(error, StaleRequest) else 422
        return JSONResponse(describe_error(error, self._editor.audience), status)


async def _unless_given_up(request: Request, work: Awaitable[Reply]) -> Reply:
    """Await work, but cancel it if the page hangs up, as it does on all that an edit outdates."""
    reply, hang_up = asyncio.ensure_future(work), asyncio.ensure_future(request.receive())
    await asyncio.wait((reply, hang_up), return_when=asyncio.FIRST_COMPLETED)
    hang_up.cancel()
    if reply.cancel():
        raise StaleRequest(Message("stale-game"))
    return reply.result()


async def _read_body(request: Request, limit: int) -> bytes:
    """Read a request's body, but stop as soon as it is longer than `limit`."""
    data = bytearray()
    try:
        async for chunk in request.stream():
            data += chunk
            if len(data) > limit:
                break
    except ClientDisconnect:
        raise UsageError("request-unreadable") from None
    return bytes(data)


async def _read_json(request: Request) -> dict[str, Any]:
    data = await _read_body(request, limits.TABLE_BYTES)
    if len(data) > limits.TABLE_BYTES:
        raise UsageError("request-too-large")
    try:
        return dict(json.loads(data or "{}"))
    except (ValueError, TypeError, RecursionError):
        raise UsageError("request-unreadable") from None


def _file_response(file: DownloadedFile, report_id: str) -> Response:
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(file.name)}",
        "X-Cardgen-Report": report_id,
    }
    media_type = "application/pdf" if file.name.endswith(".pdf") else "application/octet-stream"
    return Response(file.data, headers=headers, media_type=media_type)
