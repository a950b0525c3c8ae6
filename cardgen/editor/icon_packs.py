"""Add, credit and remove the user's icon packs. They belong to no game, and so to no history."""

from typing import Any

from pydantic import NonNegativeInt, TypeAdapter, ValidationError

from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.editor.request_context import Json, RequestContext
from cardgen.editor.uploads import ICON_PACK, Uploads
from cardgen.editor.views.diagnostics import describe_diagnostics
from cardgen.editor.views.icon_search import describe_pack
from cardgen.icons.library import IconLibrary

_LISTING = TypeAdapter(list[tuple[str, NonNegativeInt]])


def add_pack(library: IconLibrary, uploads: Uploads, request: RequestContext) -> Json:
    """Add a pack whose files were uploaded end to end. The request lists their paths and sizes."""
    with uploads.consume(request.text("batch")) as folder:
        if not (joined := (folder / ICON_PACK).children()):
            raise UsageError("edit-upload-missing")
        added = library.add_pack(_split(joined[0].read_bytes(), request.body.get("files")))
    done, *others = added.messages()
    text, notes = done.text("studio"), (Diagnostic.of("warning", each) for each in others)
    return {
        "pack": describe_pack(library, added.pack),
        "message": text[:1].upper() + text[1:],
        "diagnostics": describe_diagnostics(notes, "studio"),
    }


def _split(joined: bytes, listing: Any) -> dict[str, bytes]:
    try:
        sizes = _LISTING.validate_python(listing)
    except ValidationError:
        raise UsageError("request-unreadable") from None
    files, start = dict[str, bytes](), 0
    for path, size in sizes:
        files[path], start = joined[start : start + size], start + size
    if start != len(joined):
        raise UsageError("request-unreadable")
    return files


def credit_pack(library: IconLibrary, request: RequestContext) -> Json:
    library.set_credit(request.text("pack"), str(request.body.get("credit", "")))
    return {}


def remove_pack(library: IconLibrary, request: RequestContext) -> Json:
    library.remove_pack(request.text("pack"))
    return {}
