"""What a request asks for, and the parts of the running studio that answer it."""

import json
import secrets
from collections.abc import Hashable, Mapping
from dataclasses import dataclass, field
from typing import Any, NamedTuple

from starlette.requests import Request

from cardgen import limits
from cardgen.jobs.live.live_view import LiveView, SideName, View
from cardgen.jobs.live.printouts import Order, Printout, printout
from cardgen.problems import UsageError
from cardgen.progress import Progress
from cardgen.studio.lanes import Lane, Lanes
from cardgen.studio.live_game import Author, LiveGame, Reading
from cardgen.studio.shelf import GIVEN, Shelf
from cardgen.studio.uploads import Uploads

_TYPED_OPTIONS = ("paper", "duplex", "back_order", "bleed", "gap", "printer", "dpi", "url", "stock")
_SWITCHES = ("sleeves",)
_MOST_PIXELS = 3000
_PROOF_PRINTS_KEPT = 3


@dataclass(frozen=True)
class Studio:
    """`paper` is the command's. `run` tells this run from an earlier one on the same port."""

    shelf: Shelf
    paper: str | None
    run: str = field(default_factory=lambda: secrets.token_hex(4))
    lanes: Lanes = field(default_factory=Lanes)
    uploads: Uploads = field(default_factory=Uploads)
    proof_prints: dict[Hashable, Printout] = field(default_factory=dict)


class Asked(NamedTuple):
    """A request says all that it needs, so that no tab depends on what another has chosen."""

    studio: Studio
    query: Mapping[str, str]
    body: Mapping[str, Any]

    @classmethod
    async def of(cls, request: Request) -> "Asked":
        data = b""
        async for chunk in request.stream():
            if len(data := data + chunk) > limits.TABLE_BYTES:
                raise UsageError("That change is too large. Make it in smaller parts.")
        try:
            body = dict(json.loads(data or "{}"))
        except (ValueError, TypeError, RecursionError):
            raise UsageError("That request cannot be read. Reload the page.") from None
        return cls(request.app.state.studio, request.query_params, body)

    def text(self, key: str) -> str:
        return self.query.get(key, "")

    def number(self, key: str) -> int:
        return int(text) if (text := self.text(key)[:9]).isdecimal() else 0

    @property
    def game(self) -> LiveGame:
        return self.studio.shelf.game(self.text("game") or GIVEN)

    @property
    def view(self) -> View:
        return View(*map(self.text, View._fields))

    @property
    def reading(self) -> Reading:
        return self.game.reading(self.view)

    @property
    def live(self) -> LiveView:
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

    def progress(self, lane: Lane) -> Progress:
        return self.studio.lanes.giving_way(lane, self.game)

    @property
    def order(self) -> Order:
        options: dict[str, Any] = {key: self.text(key) for key in _TYPED_OPTIONS if self.text(key)}
        options |= {key: True for key in _SWITCHES if self.text(key)}
        if profile := self.text("icc") and self.studio.uploads.only_file(self.text("icc")):
            options["icc"] = profile
        return Order(self.text("kind") or "cards", tuple(options.items()))

    def proof_print(self) -> Printout:
        """What a download would be, but with faulty cards marked. It is kept for its pages."""
        reading, kept = self.reading, self.studio.proof_prints
        key = self.game.source.file, reading.version, self.view, self.order
        if not (made := kept.get(key)):
            live = reading.sound()
            choice = live.choice._replace(game=live.game, pictures=live.materials.pictures)
            made = kept[key] = printout(choice, self.order, self.progress("pages"), force=True)
            for old in list(kept)[:-_PROOF_PRINTS_KEPT]:
                kept.pop(old, None)
        return made
