"""Answer the page's requests, by plain calls that need no server and no threads."""

import secrets
from collections.abc import Callable, Hashable, Iterable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from cardgen.api.calibrate import calibrate_printer
from cardgen.api.options import paper_or_default
from cardgen.api.playtest import record_printed
from cardgen.api.requests import GameRequest, Listener, PrintRequest
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.messages import Audience, Message
from cardgen.core.progress import Progress, unwatched
from cardgen.editor.registry import GIVEN, GameRegistry
from cardgen.editor.session import Author, GameSession, Snapshot, StaleRequest
from cardgen.editor.uploads import Uploads
from cardgen.editor.views.capabilities import describe_capabilities
from cardgen.editor.views.diagnostics import check_game, describe_diagnostics, diagnostics_in
from cardgen.editor.views.downloads import (
    DownloadBundle,
    DownloadRequest,
    describe_pages,
    make_download,
    page_picture,
)
from cardgen.editor.views.game_summary import describe_game
from cardgen.editor.views.loaded_game import GameLoadRequest, LoadedGameView, SideName, ViewOptions
from cardgen.editor.views.rules import describe_hands
from cardgen.editor.views.side_summary import describe_side
from cardgen.editor.views.table_grids import describe_tables
from cardgen.game.game_files import markdown_text
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import write_files

T = TypeVar("T")
Json = dict[str, Any]

_TEXT_OPTIONS = ("paper", "duplex", "back_order", "bleed", "gap", "printer", "dpi", "url", "stock")
_MIN_PIXELS, _MAX_PIXELS = 16, 3000
_PRINT_PREVIEWS_KEPT = 3


class DownloadedFile(NamedTuple):
    """A file for the user to save, with the steps and the diagnostics to show beside it."""

    name: str
    data: bytes
    steps: list[str]
    diagnostics: list[Json]


# Bytes are a PNG picture.
Reply = Json | list[Json] | bytes | DownloadedFile


@dataclass(frozen=True)
class RequestContext:
    """A request's parameters, parsed.

    A request names its game, size, theme and language, so no tab depends on another's choices.
    """

    games: GameRegistry
    query: Mapping[str, str]
    body: Mapping[str, Any]
    pause: Callable[[], None]

    def text(self, key: str) -> str:
        return self.query.get(key, "")

    def number(self, key: str) -> int:
        return int(text) if (text := self.text(key)[:9]).isdecimal() else 0

    @property
    def session(self) -> GameSession:
        return self.games.session(self.text("game") or GIVEN)

    @property
    def options(self) -> ViewOptions:
        return ViewOptions(*map(self.text, ViewOptions._fields))

    @property
    def snapshot(self) -> Snapshot:
        return self.session.snapshot(self.options)

    @property
    def view(self) -> LoadedGameView:
        return self.snapshot.last_valid()

    @property
    def author(self) -> Author:
        return Author(f"tab {self.text('tab')}", self.number("seen"))

    @property
    def side(self) -> SideName:
        return "back" if self.text("side") == "back" else "front"

    @property
    def pixels(self) -> int:
        return min(max(self.number("pixels"), _MIN_PIXELS), _MAX_PIXELS)

    def snapshot_after_poll(self) -> Snapshot:
        """Return the game as its files are at this instant, and not as they were last polled."""
        self.session.poll()
        return self.snapshot

    def interruptible(self) -> Progress:
        """Return a Progress that pauses between steps, and gives up once the game has changed."""
        session = self.session
        version = session.version

        def checkpoint() -> None:
            self.pause()
            if session.version != version:
                raise StaleRequest(Message("stale-game"))

        def progress(items: Iterable[T], label: str, total: int) -> Iterator[T]:
            checkpoint()
            for item in items:
                yield item
                checkpoint()

        return progress


class Editor:
    """All that stands behind the page: its games, its uploads and its print previews.

    `given` is the game that the command named. With a `home` folder for the user's games, this is
    the studio. Without one it is the preview, which writes nothing. `paper` is the default paper.
    """

    def __init__(
        self,
        host: Host,
        given: GameRequest | None = None,
        home: HostPath | None = None,
        paper: str | None = None,
    ) -> None:
        paper_or_default(host, paper)  # A wrong one is refused now, and not on the page.
        if source := given and GameLoadRequest.of(given):
            source.check_request()
        self.is_editable = home is not None
        self.audience: Audience = "studio" if self.is_editable else "preview"
        self.uploads = Uploads(host)
        self._host, self._paper = host, paper
        self._games = GameRegistry(host, source, home)
        # Versions count from zero in each run, so a page must know when the run is another.
        self._run = secrets.token_hex(4)
        self._print_previews: dict[Hashable, DownloadBundle] = {}

    def handle(
        self,
        operation: str,
        query: Mapping[str, str],
        body: Mapping[str, Any] | None = None,
        pause: Callable[[], None] = lambda: None,
    ) -> Reply:
        """Perform one of READS or WRITES. `describe_error` words the errors that it raises.

        Long work calls `pause` between its steps, so that the caller can put urgent work first.
        """
        operations = READS | WRITES if self.is_editable else READS
        if operation not in operations:
            raise UsageError("request-unreadable")
        return operations[operation](self, RequestContext(self._games, query, body or {}, pause))

    def poll(self) -> int:
        """Look for changed files, and return a number that grows whenever an open game changes."""
        return self._games.poll()

    def close(self) -> None:
        """Wait for any edit that is being written, refuse later ones, and drop the uploads."""
        self._games.close()
        self.uploads.clear()

    # Reading.

    def _setup(self, request: RequestContext) -> Json:
        return describe_capabilities(self._host, self._paper) | {
            "editable": self.is_editable,
            "home": str(self._games.home or ""),
            "given": self._games.given is not None,
            "games": [key for key, _ in self._games.folders()],
        }

    def _game_state(self, request: RequestContext) -> Json:
        """Describe the game. If it cannot be read, give the errors and the last one that could."""
        version, view, error = request.snapshot_after_poll()
        undo, redo = request.session.next_undo, request.session.next_redo
        return {
            "run": self._run,
            "version": version,
            "loadErrors": self._describe(diagnostics_in(error)) if error else None,
            "game": view and describe_game(view, self.audience),
            "undo": undo.text(self.audience) if undo else "",
            "redo": redo.text(self.audience) if redo else "",
        }

    def _check(self, request: RequestContext) -> Json:
        diagnostics = check_game(request.snapshot.require_valid(), request.interruptible())
        return {"diagnostics": self._describe(diagnostics)}

    # Printing.

    def _pages(self, request: RequestContext) -> Json:
        preview, wanted = self._print_preview(request), self._download_request(request)
        is_card_sheets = wanted.kind in ("cards", "changed")
        duplex = dict(wanted.options).get("duplex", "long") if is_card_sheets else None
        return {"pages": list(describe_pages(preview, duplex)), "steps": self._steps(preview)}

    def _page_picture(self, request: RequestContext) -> bytes:
        file, index = request.text("file"), request.number("index")
        return page_picture(self._print_preview(request), file, index, request.pixels)

    def _download(self, request: RequestContext) -> DownloadedFile:
        """Build afresh from the files, so that a download is refused whenever the command is."""
        view = request.snapshot_after_poll().require_valid()
        download = make_download(view.request, self._download_request(request), unwatched)
        name, data = download.as_one_file()
        diagnostics = self._describe(download.diagnostics)
        return DownloadedFile(name, data, self._steps(download), diagnostics)

    def _print_preview(self, request: RequestContext) -> DownloadBundle:
        """Return what a download would hold, with bad cards marked and not refused.

        The last few are kept, since the page asks for each of their pages separately.
        """
        snapshot, wanted = request.snapshot, self._download_request(request)
        key = request.session.source.file, snapshot.version, request.options, wanted
        if not (preview := self._print_previews.get(key)):
            view = snapshot.require_valid()
            loaded = view.request._replace(game=view.game, pictures=view.resources.pictures)
            preview = make_download(loaded, wanted, request.interruptible(), force=True)
            self._print_previews[key] = preview
            for oldest in list(self._print_previews)[:-_PRINT_PREVIEWS_KEPT]:
                self._print_previews.pop(oldest, None)
        return preview

    def _download_request(self, request: RequestContext) -> DownloadRequest:
        text = request.text
        options: Json = {key: text(key) for key in _TEXT_OPTIONS if text(key)}
        options |= {"sleeves": True} if text("sleeves") else {}
        if profile := text("icc") and self.uploads.single_file(text("icc")):
            options["icc"] = profile
        return DownloadRequest(text("kind") or "cards", tuple(options.items()))

    # Writing.

    def _edit(self, request: RequestContext) -> Json:
        if request.text("run") != self._run:
            raise StaleRequest(Message("stale-run"))
        name, batch = request.text("edit"), request.text("batch")
        with self.uploads.consume(batch):
            upload = self.uploads.single_file(batch)
            result = request.session.edit(
                request.options, request.author, name, request.body, upload
            )
        return self._after_edit(request, result.message) | {"element": result.element}

    def _after_edit(self, request: RequestContext, message: Message) -> Json:
        """Confirm an edit, and add the game's new state, which saves the page a request."""
        return self._confirmation(message) | {"state": self._game_state(request)}

    def _create_game(self, request: RequestContext) -> Json:
        text = request.text
        with self.uploads.consume(text("batch")) as files:
            key, diagnostics = self._games.create(
                text("name").strip(), text("start"), text("source"), text("cardSize") or None, files
            )
        return {"game": key, "diagnostics": self._describe(diagnostics)}

    def _mark_printed(self, request: RequestContext) -> Json:
        view = request.snapshot_after_poll().require_valid()
        path, data, cards = record_printed(view.request, False, Listener())
        write_files([(path, data)])
        self._print_previews.clear()
        return self._confirmation(Message("studio-printed-recorded", cards=cards))

    def _save_printer(self, request: RequestContext) -> Json:
        if not (name := request.text("name").strip()):
            raise UsageError("studio-printer-unnamed")
        options = dict(self._download_request(request).options)
        feed = PrintRequest(paper=options.get("paper"), duplex=options.get("duplex"))
        path, data, correction = calibrate_printer(self._host, name, request.text("readings"), feed)
        write_files([(path, data)])
        self._print_previews.clear()
        saved = Message("studio-printer-saved", name=name, correction=correction.description)
        return self._confirmation(saved)

    # Wording.

    def _confirmation(self, message: Message) -> Json:
        return {"code": message.code, "message": message.text(self.audience)}

    def _describe(self, diagnostics: Iterable[Diagnostic]) -> list[Json]:
        return describe_diagnostics(diagnostics, self.audience)

    def _steps(self, download: DownloadBundle) -> list[str]:
        return [step.text(self.audience) for step in download.steps]


Operation = Callable[[Editor, RequestContext], Reply]

READS: dict[str, Operation] = {
    "setup": Editor._setup,
    "game": Editor._game_state,
    "check": Editor._check,
    "picture": lambda _, r: r.view.picture(r.text("card"), r.side, r.pixels),
    "art": lambda _, r: r.view.art_picture(r.text("source"), r.pixels),
    "side": lambda _, r: describe_side(r.view, r.text("card"), r.side),
    "tables": lambda _, r: describe_tables(r.view),
    "markdown": lambda _, r: {"text": markdown_text(r.view.game.markdown)},
    "hands": lambda editor, r: describe_hands(r.view, r.interruptible(), editor.audience),
    "pages": Editor._pages,
    "page": Editor._page_picture,
    "download": Editor._download,
}
WRITES: dict[str, Operation] = {
    "edit": Editor._edit,
    "undo": lambda editor, r: editor._after_edit(r, r.session.undo(r.author)),
    "redo": lambda editor, r: editor._after_edit(r, r.session.redo(r.author)),
    "create": Editor._create_game,
    "printed": Editor._mark_printed,
    "printer": Editor._save_printer,
}
