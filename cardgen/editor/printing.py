"""Answer the requests of the Print tab: previews of pages, downloads, and what is kept of them."""

from collections.abc import Hashable
from typing import NamedTuple

from cardgen.api.calibrate import calibrate_printer
from cardgen.api.load import decks_named
from cardgen.api.playtest import record_printed
from cardgen.api.printers import printer_named, printers_file
from cardgen.api.requests import GameRequest, Listener, PrintRequest
from cardgen.core.diagnostics import UsageError
from cardgen.core.messages import Audience, Message
from cardgen.core.progress import unwatched
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.request_context import Json, RequestContext
from cardgen.editor.uploads import Uploads
from cardgen.editor.views.diagnostics import describe_diagnostics
from cardgen.editor.views.downloads import (
    DownloadBundle,
    DownloadRequest,
    describe_pages,
    make_download,
    page_picture,
    preview_download,
)
from cardgen.host.interface import Host

_TEXT_OPTIONS = (*PrintRequest._fields, "dpi", "url", "stock", "cards")
_SWITCHES = ("sleeves", "nearest_sizes")
_PRINT_PREVIEWS_KEPT = 3


class DownloadedFile(NamedTuple):
    """A file for the user to save, with the steps and the diagnostics to show beside it."""

    name: str
    data: bytes
    steps: list[str]
    diagnostics: list[Json]


class PrintOperations:
    """The Editor's operations for printing, and the last few previews of pages."""

    def __init__(self, host: Host, uploads: Uploads, audience: Audience) -> None:
        self._host, self._uploads, self._audience = host, uploads, audience
        self._print_previews: dict[Hashable, DownloadBundle] = {}

    def pages(self, request: RequestContext) -> Json:
        preview = self._print_preview(request)
        return {
            "pages": list(describe_pages(preview)),
            "steps": self._steps(preview),
            "diagnostics": self._diagnostics(preview, request.snapshot.require_valid()),
        }

    def page_picture(self, request: RequestContext) -> bytes:
        file, index = request.text("file"), request.number("index")
        return page_picture(self._print_preview(request), file, index, request.pixels)

    def download(self, request: RequestContext) -> DownloadedFile:
        """Build afresh from the files, so that a download is refused whenever the command is."""
        view = request.snapshot_after_poll().require_valid()
        download = make_download(
            _chosen_decks(view, request), self._download_request(request), unwatched
        )
        name, data = download.as_one_file()
        return DownloadedFile(name, data, self._steps(download), self._diagnostics(download, view))

    def _print_preview(self, request: RequestContext) -> DownloadBundle:
        """Return what a download would hold, with bad cards marked and not refused.

        The last few are kept, since the page asks for each of their pages separately.
        """
        snapshot, wanted = request.snapshot, self._download_request(request)
        # A printer may be measured anew while another game is open.
        printer = request.text("printer") and printer_named(self._host, request.text("printer"))
        shown = request.options, request.text("decks")
        key = request.session.source.file, snapshot.version, shown, wanted, printer
        if not (preview := self._print_previews.get(key)):
            view = snapshot.require_valid()
            loaded = _chosen_decks(view, request)._replace(game=view.game, cache=view.drawing.cache)
            preview = preview_download(loaded, wanted, request.interruptible())
            self._print_previews[key] = preview
            for oldest in list(self._print_previews)[:-_PRINT_PREVIEWS_KEPT]:
                self._print_previews.pop(oldest, None)
        return preview

    def _download_request(self, request: RequestContext) -> DownloadRequest:
        text = request.text
        options: Json = {key: text(key) for key in _TEXT_OPTIONS if text(key)}
        options |= {key: True for key in _SWITCHES if text(key)}
        if profile := text("icc") and self._uploads.single_file(text("icc")):
            options["icc"] = profile
        if text("decks") and "duplex" in options:
            # A command's paper would overrule that of a single deck, but the page always names one.
            first, *others = decks_named(request.view.game, text("decks").split(","))
            options |= {"paper": first.paper.name} if first.paper and not others else {}
        return DownloadRequest(text("kind") or "cards", tuple(options.items()))

    def mark_printed(self, request: RequestContext) -> Message:
        view = request.snapshot_after_poll().require_valid()
        path, data, cards = record_printed(_chosen_decks(view, request), False, Listener())
        message = Message("studio-printed-recorded", cards=cards)
        request.session.save(request.author, message, {path: data})
        return message

    def save_printer(self, request: RequestContext) -> Message:
        """Save a correction. With `printer`, the readings are from that one's corrected page."""
        if not (name := request.text("name").strip()):
            raise UsageError("studio-printer-unnamed")
        options = dict(self._download_request(request).options)
        refined = options.get("printer")
        page = PrintRequest(options.get("paper"), options.get("duplex"), printer=refined)
        path, data, correction = calibrate_printer(self._host, name, request.text("readings"), page)
        message = Message(
            "studio-printer-refined" if refined else "studio-printer-saved",
            name=name,
            correction=correction.description,
        )
        request.session.save(request.author, message, {path: data})
        return message

    def delete_printer(self, request: RequestContext) -> Message:
        printer_named(self._host, name := request.text("name"))
        path, data = printers_file(self._host, name, None)
        message = Message("studio-printer-deleted", name=name)
        request.session.save(request.author, message, {path: data})
        return message

    def _diagnostics(self, download: DownloadBundle, view: LoadedGameView) -> list[Json]:
        """The page always names a size. Which decks take it is news only if it resizes one."""
        is_resized = any(view.size_of(deck) != deck.sizes[0] for deck in view.decks.sizes)
        told = [each for each in download.diagnostics if is_resized or each not in view.decks.notes]
        return describe_diagnostics(told, self._audience)

    def _steps(self, download: DownloadBundle) -> list[str]:
        return [step.text(self._audience) for step in download.steps]


def _chosen_decks(view: LoadedGameView, request: RequestContext) -> GameRequest:
    """Limit a request to the decks that the page names, if any. Each keeps the size in view."""
    if not (names := request.text("decks")):
        return view.request
    decks = decks_named(view.game, names.split(","))
    takes_size = any(
        view.size_of(deck).name == view.size for deck in view.decks.sizes if deck in decks
    )
    sizes = view.request.sizes if takes_size else ()
    return view.request._replace(decks=[deck.name for deck in decks], sizes=sizes)
