"""Answer the page's requests for the guided import, and for the designs' own cards."""

from dataclasses import replace

from cardgen.core import limits
from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import Diagnostic, UsageError, deduplicated
from cardgen.core.geometry import Box
from cardgen.core.messages import Audience, Message
from cardgen.core.progress import pausing
from cardgen.editor.importing.choices import read_import_choices
from cardgen.editor.importing.design_samples import DesignSamples
from cardgen.editor.importing.draft import Draft
from cardgen.editor.importing.preview import Preview
from cardgen.editor.importing.summary import describe_card_icons, describe_plan
from cardgen.editor.registry import folder_name
from cardgen.editor.request_context import Json, RequestContext
from cardgen.editor.session import StaleRequest
from cardgen.editor.uploads import Uploads
from cardgen.editor.views.diagnostics import check_game, describe_diagnostics
from cardgen.host.interface import Host
from cardgen.host.workers import new_lock
from cardgen.icons.library import IconLibrary
from cardgen.pictures.library import open_picture
from cardgen.render.pixels import png_bytes
from cardgen.scaffold.from_table.source import ImportSource
from cardgen.scaffold.new_game import new_from_plan

_AUDIENCE: Audience = "studio"


class ImportOperations:
    """The Editor's operations for games that are not made yet.

    A draft is named by the batch of its uploads. A preview is named by a `design` and, for an
    import's, by the `draft` and the key of its `plan`.
    """

    def __init__(self, host: Host, uploads: Uploads, icons: IconLibrary) -> None:
        self._host, self._uploads, self._icons = host, uploads, icons
        self._drafts: dict[str, Draft] = {}
        self._samples: dict[str, DesignSamples] = {}
        self._lock = new_lock()

    def plan(self, request: RequestContext) -> Json:
        """Describe what the choices in the request's body give."""
        draft = self._latest_draft(request.text("draft"))
        planned = draft.plan(request.number("table"), read_import_choices(request.body))
        return describe_plan(planned) | {"filesStamp": draft.stamp}

    def create(self, request: RequestContext) -> Json:
        """Write the game. A name that the user typed is never changed to make it free."""
        choices, games = read_import_choices(request.body), request.games
        draft = self._latest_draft(request.text("draft"))
        key, source, plan, title, _ = draft.plan(request.number("table"), choices)
        draft.preview(key, plan.design)  # A game that could not be opened is refused here.
        folder = games.new_folder(folder_name(title) if choices.title else games.free_name(title))
        new_from_plan(folder, source, plan, self._icons, title)
        self.discard(request)
        return {"game": f"mine:{folder.name}"}

    def discard(self, request: RequestContext) -> Json:
        self._drop(request.text("draft"))
        return {}

    def card_icons(self, request: RequestContext) -> Json:
        return describe_card_icons(self._draft(request).planned(request.text("plan")), self._icons)

    def thumbnail(self, request: RequestContext) -> bytes:
        """Return a PNG of an uploaded picture. A user's SVG must never reach the page."""
        if not (file := self._draft(request).pictures.get(request.text("file"))):
            raise UsageError("request-unreadable")
        picture, pixels = open_picture(file), request.pixels
        image = picture.pixels(picture.fitted(Box(0, 0, pixels, pixels)), 1, BLACK)
        image.thumbnail((pixels, pixels))
        return png_bytes(image)

    def describe(self, request: RequestContext) -> Json:
        return self._preview(request).describe()

    def picture(self, request: RequestContext) -> bytes:
        return self._preview(request).picture(request.text("card"), request.side, request.pixels)

    def check(self, request: RequestContext) -> Json:
        """List the faults that the game would have, and then what the import has to say."""
        draft, key = self._draft(request), request.text("plan")
        source, notes = draft.planned(key).source, draft.notes(key)
        found = check_game(self._draft_preview(request).view, pausing(request.pause))
        worst_first = sorted(
            (_in_users_table(each, source) for each in deduplicated((*found, *notes))),
            key=lambda each: ("error", "warning", "note").index(each.severity),
        )
        return {"diagnostics": describe_diagnostics(worst_first, _AUDIENCE)}

    def _preview(self, request: RequestContext) -> Preview | DesignSamples:
        if request.text("draft"):
            return self._draft_preview(request)
        if (design := request.text("design")) not in self._samples:
            self._samples[design] = DesignSamples(self._host, design)
        return self._samples[design]

    def _draft_preview(self, request: RequestContext) -> Preview:
        return self._draft(request).preview(request.text("plan"), request.text("design"))

    def _draft(self, request: RequestContext) -> Draft:
        if not (draft := self._drafts.get(request.text("draft"))):
            raise StaleRequest(Message("import-draft-gone"))
        return draft

    def _latest_draft(self, batch: str) -> Draft:
        """Return a draft, new if need be, and drop any that has lain unused for too many others."""
        with self._lock:
            draft = self._drafts.get(batch) or Draft(self._uploads.folder(batch), self._icons)
            others = {name: each for name, each in self._drafts.items() if name != batch}
            self._drafts = others | {batch: draft}
            for oldest in list(self._drafts)[: -limits.IMPORT_DRAFTS]:
                self._drop(oldest)
            return draft

    def _drop(self, batch: str) -> None:
        with self._lock:
            self._drafts.pop(batch, None)
            self._uploads.discard(batch)


def _in_users_table(diagnostic: Diagnostic, source: ImportSource) -> Diagnostic:
    """Name the table as the user does, since the game's copy of it does not exist yet."""

    def renamed(file: str | None) -> str | None:
        if file and file.startswith(source.copy_name):
            return source.table.path.name + file.removeprefix(source.copy_name)
        return file

    return replace(
        diagnostic, file=renamed(diagnostic.file), card_file=renamed(diagnostic.card_file)
    )
