"""The routes that only read. The studio and the preview both have them."""

import asyncio
import json
from collections.abc import AsyncIterator, Callable
from pathlib import PurePath
from typing import Any
from urllib.parse import quote

from starlette.concurrency import run_in_threadpool
from starlette.requests import Request
from starlette.responses import JSONResponse, Response, StreamingResponse
from starlette.routing import Route

from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.progress import unwatched
from cardgen.editor.views.capabilities import offerings
from cardgen.editor.views.diagnostics import all_diagnostics, as_findings, diagnostics_in
from cardgen.editor.views.downloads import page_picture, pages_of, printout
from cardgen.editor.views.grids import tables_of
from cardgen.editor.views.rules_page import hands_of, markdown_of
from cardgen.editor.views.side_outline import outline_of
from cardgen.editor.views.summary import summary_of
from cardgen.editor.views.theme import art_picture
from cardgen.studio.server.context import RequestContext
from cardgen.studio.server.scheduler import Priority

_LOOK_EVERY = 0.2
# A larger picture of a card is the one that the user is looking at.
_THUMBNAIL = 600


def route(
    path: str,
    lane: Priority | Callable[[RequestContext], Priority],
    answer: Callable[[RequestContext], Any],
) -> Route:
    """`answer` gives a response, a PNG, or what is to be sent as JSON."""

    async def endpoint(request: Request) -> Response:
        asked = await RequestContext.of(request)
        chosen = lane if isinstance(lane, str) else lane(asked)
        made = await asked.studio.lanes.run(chosen, lambda: answer(asked))
        if isinstance(made, bytes):
            return Response(made, media_type="image/png")
        return made if isinstance(made, Response) else JSONResponse(made)

    return Route(path, endpoint, methods=["POST" if path.startswith("/edit/") else "GET"])


def _setup(asked: RequestContext) -> dict[str, Any]:
    studio = asked.studio
    return offerings(studio.shelf.host, studio.paper) | {
        "run": studio.run,
        "editable": studio.shelf.home is not None,
        "home": str(studio.shelf.home or ""),
        "given": studio.shelf.given is not None,
        "games": [key for key, _ in studio.shelf.folders()],
    }


def game_state(asked: RequestContext) -> dict[str, Any]:
    """If the game cannot be read, it is the last that could be, with the reason."""
    asked.game.look()
    version, live, error = asked.reading
    return {
        "run": asked.studio.run,
        "version": version,
        "broken": as_findings(diagnostics_in(error)) if error else None,
        "game": live and summary_of(live),
        **asked.game.next_steps,
    }


def _check(asked: RequestContext) -> dict[str, Any]:
    reading = asked.reading
    diagnostics = all_diagnostics(reading.sound(), asked.progress("checks"))
    return {"version": reading.version, "findings": as_findings(diagnostics)}


def _picture(asked: RequestContext) -> bytes:
    return asked.live.picture(asked.text("card"), asked.side, asked.pixels)


def _pages(asked: RequestContext) -> dict[str, Any]:
    made, order = asked.proof_print(), asked.order
    is_sheets = order.kind in ("cards", "changed")
    duplex = dict(order.options).get("duplex", "long") if is_sheets else None
    return {"pages": list(pages_of(made, duplex)), "steps": made.steps, "files": list(made.files)}


def _page(asked: RequestContext) -> bytes:
    return page_picture(
        asked.proof_print(), asked.text("file"), asked.number("index"), asked.pixels
    )


def _download(asked: RequestContext) -> Response:
    """Made afresh from the files on disk, so that it is refused whenever the command would be."""
    asked.game.look()
    made = printout(asked.reading.sound().choice, asked.order, unwatched)
    if (only := asked.text("file")) and only not in made.files:
        raise worded_usage_error(f"There is no file {only} any more. Reload the page.")
    name, data = (only, made.files[only]) if only else made.as_one_file()
    warnings = [each for each in as_findings(made.diagnostics) if each["severity"] == "warning"]
    about = {"name": name, "steps": made.steps[:8], "warnings": len(warnings)}
    headers = {
        "Content-Disposition": f"attachment; filename*=UTF-8''{quote(PurePath(name).name)}",
        "X-Cardgen-About": json.dumps(about),
    }
    kind = "application/pdf" if name.endswith(".pdf") else "application/octet-stream"
    return Response(data, headers=headers, media_type=kind)


async def _changes(request: Request) -> Response:
    shelf = request.app.state.studio.shelf

    async def events() -> AsyncIterator[str]:
        seen = None
        while True:
            if (version := await run_in_threadpool(shelf.changes)) != seen:
                yield f"data: {version}\n\n"
            seen = version
            await asyncio.sleep(_LOOK_EVERY)

    return StreamingResponse(events(), media_type="text/event-stream")


ROUTES = [
    Route("/changes", _changes),
    route("/api/setup", "now", _setup),
    route("/api/game", "now", game_state),
    route("/api/check", "checks", _check),
    route(
        "/api/picture", lambda asked: "now" if asked.pixels > _THUMBNAIL else "thumbnails", _picture
    ),
    route("/api/art", "thumbnails", lambda a: art_picture(a.live, a.text("source"), a.pixels)),
    route("/api/side", "now", lambda asked: outline_of(asked.live, asked.text("card"), asked.side)),
    route("/api/tables", "now", lambda asked: tables_of(asked.live)),
    route("/api/markdown", "now", lambda asked: markdown_of(asked.live)),
    route("/api/hands", "pages", lambda asked: hands_of(asked.live, asked.progress("pages"))),
    route("/api/pages", "pages", _pages),
    route("/api/page", "pages", _page),
    route("/api/download", "downloads", _download),
]
