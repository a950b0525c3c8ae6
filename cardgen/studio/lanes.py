"""Each kind of work has a thread of its own, so that what is in view never waits in a queue."""

import asyncio
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor
from threading import Event
from typing import Literal, TypeVar

from cardgen.progress import Progress
from cardgen.studio.live_game import LiveGame, Outdated

T = TypeVar("T")
Lane = Literal["now", "thumbnails", "checks", "pages", "downloads"]
_LONGEST_PAUSE = 0.5


class Lanes:
    def __init__(self) -> None:
        self._pools: dict[Lane, ThreadPoolExecutor] = {}
        self._urgent, self._calm = 0, Event()
        self._calm.set()

    async def run(self, lane: Lane, work: Callable[[], T]) -> T:
        pool = self._pools.setdefault(lane, ThreadPoolExecutor(1))
        if lane != "now":
            return await asyncio.wrap_future(pool.submit(self._when_calm, work))
        self._urgent += 1
        self._calm.clear()
        try:
            return await asyncio.wrap_future(pool.submit(work))
        finally:
            self._urgent -= 1
            if not self._urgent:
                self._calm.set()

    def _when_calm(self, work: Callable[[], T]) -> T:
        self._calm.wait(_LONGEST_PAUSE)
        return work()

    def giving_way(self, game: LiveGame, version: int) -> Progress:
        """For long work: it pauses for what is urgent, and stops once the game has changed."""

        def progress(items: Iterable[T], label: str, total: int) -> Iterator[T]:
            for item in items:
                self._calm.wait(_LONGEST_PAUSE)
                if game.version != version:
                    raise Outdated("The game has changed meanwhile.")
                yield item

        return progress
