"""A request of the page, with its parameters parsed."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any

from cardgen.core.messages import Message
from cardgen.core.progress import Progress, pausing
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, ViewOptions
from cardgen.editor.registry import GIVEN, GameRegistry
from cardgen.editor.session import Author, GameSession, Snapshot, StaleRequest

Json = dict[str, Any]

_MIN_PIXELS, _MAX_PIXELS = 16, 4800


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

        return pausing(checkpoint)
