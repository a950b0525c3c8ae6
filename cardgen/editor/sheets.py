"""Download a Google sheet ahead of the edit that uses it, so that a slow reply holds up nothing."""

import secrets

from cardgen.api.pull import can_replace, download_table, sheet_link
from cardgen.api.requests import Listener
from cardgen.core.diagnostics import Diagnostic, InputError, UsageError
from cardgen.editor.remembered.choices import remember_sheet_link
from cardgen.editor.request_context import Json, RequestContext
from cardgen.editor.uploads import Uploads
from cardgen.editor.views.diagnostics import describe_diagnostics
from cardgen.host.confined_files import ASSETS_PREFIX

_SECONDS = 30


def download_sheet(request: RequestContext, uploads: Uploads) -> Json:
    """Download the link in the request as an upload, and return what the edit `use_sheet` needs."""
    view, pasted = request.snapshot.require_valid(), str(request.body.get("link", "")).strip()
    grid = view.grids.get(request.text("table"))
    if not grid or grid.keys[-1] != "cards":
        raise UsageError("edit-table-gone")
    link = sheet_link(pasted)
    is_new_file = grid.file.startswith(ASSETS_PREFIX) or not can_replace(link, grid.file)
    is_new_file |= grid.kind == "list"
    name, own = "cards.csv" if is_new_file else grid.file, grid.deck
    sharing = (d for d in view.definition.decks if d.settings.cards == own.settings.cards)
    readers = [own, *(deck for deck in sharing if deck.name != own.name and not is_new_file)]
    notes: list[Diagnostic] = []
    try:
        listener = Listener(report=notes.extend)
        data, rows = download_table(view.definition, link, name, readers, _SECONDS, listener)
    except InputError as error:
        raise InputError("sheet-not-fetched", cause=error.message) from None
    uploads.add(batch := secrets.token_hex(16), name.rpartition("/")[2], data)
    remember_sheet_link(view.source.file, grid.id, pasted)
    return {
        "batch": batch,
        "values": {"table": grid.id, "rows": rows, "is_new_file": is_new_file},
        "diagnostics": describe_diagnostics(notes, "studio"),
    }
