"""The routes that write. Only the studio has them, and the guard lets only its page use them."""

from typing import Any

from starlette.requests import Request
from starlette.responses import JSONResponse, Response
from starlette.routing import Route

from cardgen.api.calibrate import calibrate_printer
from cardgen.api.playtest import record_printed
from cardgen.api.requests import Listener, PrintRequest
from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.phrases import plural
from cardgen.editor.edits.pending_edit import EditResult
from cardgen.editor.session import StaleRequest
from cardgen.editor.views.diagnostics import as_findings
from cardgen.host.safe_write import write_files
from cardgen.studio.server.context import RequestContext
from cardgen.studio.server.reading_routes import game_state, route


def _edit(asked: RequestContext) -> dict[str, Any]:
    uploads, batch = asked.studio.uploads, asked.text("batch")
    if asked.text("run") != asked.studio.run:
        raise StaleRequest("The studio has been started again, so this was not saved.")
    with uploads.taking(batch):
        name, upload = asked.text("edit"), uploads.only_file(batch)
        done = asked.game.edit(asked.view, asked.author, name, asked.body, upload)
    return _after(asked, done)


def _after(asked: RequestContext, done: EditResult) -> dict[str, Any]:
    """With the game as it now is, which saves the page a request."""
    return {"told": done.told.strip(), "element": done.element, "state": game_state(asked)}


def _create(asked: RequestContext) -> dict[str, Any]:
    text, studio = asked.text, asked.studio
    with studio.uploads.taking(text("batch")) as files:
        key, diagnostics = studio.shelf.create(
            text("name").strip(), text("start"), text("source"), text("cardSize") or None, files
        )
    return {"game": key, "findings": as_findings(diagnostics)}


def _printed(asked: RequestContext) -> dict[str, Any]:
    asked.game.look()
    path, data, cards = record_printed(asked.reading.sound().choice, False, Listener())
    write_files([(path, data)])
    asked.studio.proof_prints.clear()
    return {"told": f"Recorded {plural(cards, 'card')} as printed"}


def _printer(asked: RequestContext) -> dict[str, Any]:
    if not (name := asked.text("name").strip()):
        raise worded_usage_error("The printer has no name. Give it one, such as home.")
    choice = PrintRequest(**{k: v for k, v in asked.order.options if k in ("paper", "duplex")})
    host, readings = asked.studio.shelf.host, asked.text("readings")
    path, data, correction = calibrate_printer(host, name, readings, choice)
    write_files([(path, data)])
    asked.studio.proof_prints.clear()
    return {"told": f"Saved “{name}”: {correction.description}"}


async def _upload(request: Request) -> Response:
    batch, name = (request.query_params.get(key, "") for key in ("batch", "name"))
    await request.app.state.studio.uploads.receive(batch, name, request.stream())
    return JSONResponse({})


ROUTES = [
    route("/edit/game", "now", _edit),
    route("/edit/undo", "now", lambda a: _after(a, a.game.retrace("undo", a.author))),
    route("/edit/redo", "now", lambda a: _after(a, a.game.retrace("redo", a.author))),
    route("/edit/create", "downloads", _create),
    route("/edit/printed", "downloads", _printed),
    route("/edit/printer", "downloads", _printer),
    Route("/edit/upload", _upload, methods=["POST"]),
]
