"""Each kind of work has a thread of its own, and pauses for those that are nearer the eye."""

import asyncio
import gc
from collections import Counter
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Condition
from typing import Literal, TypeVar, get_args

from cardgen.core.progress import Progress
from cardgen.editor.session import GameSession, StaleRequest

T = TypeVar("T")
# The most urgent first. A download pauses for nothing, and nothing for it.
Priority = Literal["now", "thumbnails", "pages", "checks", "downloads"]
_LANES: tuple[Priority, ...] = get_args(Priority)
# So that a busy tab cannot stop another's work altogether.
_LONGEST_PAUSE = 2
# Collecting garbage can take as long as an edit, so it waits until the edit's picture is out.
_NO_COLLECTING_FOR = 0.3


class Scheduler:
    def __init__(self) -> None:
        self._pools = {lane: ThreadPoolExecutor(1) for lane in _LANES}
        self._waiting, self._changed = Counter[Priority](), Condition()

    async def run(self, lane: Priority, work: Callable[[], T]) -> T:
        def in_turn() -> T:
            self._pause(lane)
            return work()

        if lane == "now" and gc.isenabled():
            gc.disable()
            asyncio.get_running_loop().call_later(_NO_COLLECTING_FOR, gc.enable)
        self._count(lane, 1)
        try:
            return await asyncio.wrap_future(self._pools[lane].submit(in_turn))
        finally:
            self._count(lane, -1)

    def giving_way(self, lane: Priority, game: GameSession) -> Progress:
        """For long work. It also stops once the game has changed."""
        version = game.version

        def check_in() -> None:
            self._pause(lane)
            if game.version != version:
                raise StaleRequest("The game has changed meanwhile.")

        def progress(items: Iterable[T], label: str, total: int) -> Iterator[T]:
            check_in()
            for item in items:
                yield item
                check_in()

        return progress

    def _count(self, lane: Priority, requests: int) -> None:
        with self._changed:
            self._waiting[lane] += requests
            self._changed.notify_all()

    def _pause(self, lane: Priority) -> None:
        ahead = () if lane == "downloads" else _LANES[: _LANES.index(lane)]
        with self._changed:
            self._changed.wait_for(lambda: not any(map(self._waiting.get, ahead)), _LONGEST_PAUSE)
