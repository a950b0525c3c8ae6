"""What a request asks for, and the parts of the running studio that answer it."""

import json
import secrets
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starlette.requests import Request

from cardgen.core import limits
from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.progress import Progress
from cardgen.editor.registry import GIVEN, GameRegistry
from cardgen.editor.session import Author, GameSession, Snapshot
from cardgen.editor.uploads import Uploads
from cardgen.editor.views.downloads import Download, DownloadRequest, printout
from cardgen.editor.views.game_view import GameView, SideName, ViewOptions
from cardgen.studio.server.scheduler import Priority, Scheduler

_TYPED_OPTIONS = ("paper", "duplex", "back_order", "bleed", "gap", "printer", "dpi", "url", "stock")
_SWITCHES = ("sleeves",)
_MOST_PIXELS = 3000
_PROOF_PRINTS_KEPT = 3


@dataclass(frozen=True)
class Studio:
    """`paper` is the command's. `run` tells this run from an earlier one on the same port."""

    shelf: GameRegistry
    paper: str | None
    uploads: Uploads
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    lanes: Scheduler = field(default_factory=Scheduler)
    proof_prints: dict[Hashable, Download] = field(default_factory=dict)


class RequestContext(NamedTuple):
    """A request says all that it needs, so that no tab depends on what another has chosen."""

    studio: Studio
    query: Mapping[str, str]
    body: Mapping[str, Any]

    @classmethod
    async def of(cls, request: Request) -> "RequestContext":
        data = b""
        async for chunk in request.stream():
            if len(data := data + chunk) > limits.TABLE_BYTES:
                raise worded_usage_error("That change is too large. Make it in smaller parts.")
        try:
            body = dict(json.loads(data or "{}"))
        except (ValueError, TypeError, RecursionError):
            raise worded_usage_error("That request cannot be read. Reload the page.") from None
        return cls(request.app.state.studio, request.query_params, body)

    def text(self, key: str) -> str:
        return self.query.get(key, "")

    def number(self, key: str) -> int:
        return int(text) if (text := self.text(key)[:9]).isdecimal() else 0

    @property
    def game(self) -> GameSession:
        return self.studio.shelf.game(self.text("game") or GIVEN)

    @property
    def view(self) -> ViewOptions:
        return ViewOptions(*map(self.text, ViewOptions._fields))

    @property
    def reading(self) -> Snapshot:
        return self.game.reading(self.view)

    @property
    def live(self) -> GameView:
        return self.reading.shown()

    @property
    def author(self) -> Author:
        return Author(f"tab {self.text('tab')}", self.number("seen"))

    @property
    def side(self) -> SideName:
        return "back" if self.text("side") == "back" else "front"

    @property
    def pixels(self) -> int:
        return min(max(self.number("pixels"), 16), _MOST_PIXELS)

    def progress(self, lane: Priority) -> Progress:
        return self.studio.lanes.giving_way(lane, self.game)

    @property
    def order(self) -> DownloadRequest:
        options: dict[str, Any] = {key: self.text(key) for key in _TYPED_OPTIONS if self.text(key)}
        options |= {key: True for key in _SWITCHES if self.text(key)}
        if profile := self.text("icc") and self.studio.uploads.only_file(self.text("icc")):
            options["icc"] = profile
        return DownloadRequest(self.text("kind") or "cards", tuple(options.items()))

    def proof_print(self) -> Download:
        """What a download would be, but with faulty cards marked. It is kept for its pages."""
        reading, kept = self.reading, self.studio.proof_prints
        key = self.game.source.file, reading.version, self.view, self.order
        if not (made := kept.get(key)):
            live = reading.sound()
            choice = live.choice._replace(game=live.game, pictures=live.resources.pictures)
            made = kept[key] = printout(choice, self.order, self.progress("pages"), force=True)
            for old in list(kept)[:-_PROOF_PRINTS_KEPT]:
                kept.pop(old, None)
        return made
