"""Run each kind of work on a thread of its own, and make it pause for more urgent kinds."""

import asyncio
from collections import Counter
from collections.abc import Callable, Mapping
from concurrent.futures import CancelledError, ThreadPoolExecutor
from functools import partial
from threading import Condition, Event
from typing import Literal, TypeVar, get_args

T = TypeVar("T")
# The most urgent comes first. Downloads stand apart: they never pause, and nothing pauses for them.
Priority = Literal["interactive", "thumbnails", "pages", "checks", "downloads"]
_PRIORITIES: tuple[Priority, ...] = get_args(Priority)
_BACKGROUND_OPERATIONS: dict[str, Priority] = {
    "art": "thumbnails",
    "import-picture": "thumbnails",
    "colors": "pages",
    "deal": "thumbnails",
    "design-picture": "thumbnails",
    "icon-offers": "thumbnails",
    "odds": "pages",
    "pages": "pages",
    "page": "pages",
    "check": "checks",
    "pictures": "checks",
    "preview-check": "checks",
    "download": "downloads",
    "sheet": "downloads",
    "add-icon-pack": "downloads",
    "create": "downloads",
    "import-create": "downloads",
    "printed": "downloads",
    "printer": "downloads",
}
# A larger picture of a card is the one that the user is looking at.
_THUMBNAIL_PIXELS = 600
# So that a busy tab cannot stop another's work altogether.
_MAX_PAUSE_SECONDS = 2


def priority_of(operation: str, query: Mapping[str, str]) -> Priority:
    if operation in ("picture", "preview-picture"):
        pixels = query.get("pixels", "")[:9]
        is_large = pixels.isdecimal() and int(pixels) > _THUMBNAIL_PIXELS
        return "interactive" if is_large else "thumbnails"
    if operation == "preview" and "draft" not in query:  # A design's samples.
        return "thumbnails"
    return _BACKGROUND_OPERATIONS.get(operation, "interactive")


class Scheduler:
    """One thread and one queue for each priority."""

    def __init__(self) -> None:
        self._pools = {priority: ThreadPoolExecutor(1) for priority in _PRIORITIES}
        self._unfinished, self._changed = Counter[Priority](), Condition()

    async def run(self, priority: Priority, work: Callable[[Callable[[], None]], T]) -> T:
        """Run `work` in its turn. It is given a function that waits for more urgent work.

        If this call is cancelled, the work ends at its next pause.
        """
        is_unwanted = Event()
        pause = partial(self._pause, priority, is_unwanted)

        def start() -> T:
            pause()
            return work(pause)

        self._count(priority, 1)
        try:
            return await asyncio.wrap_future(self._pools[priority].submit(start))
        finally:
            is_unwanted.set()
            self._count(priority, -1)

    def _count(self, priority: Priority, change: int) -> None:
        with self._changed:
            self._unfinished[priority] += change
            self._changed.notify_all()

    def _pause(self, priority: Priority, is_unwanted: Event) -> None:
        urgent = () if priority == "downloads" else _PRIORITIES[: _PRIORITIES.index(priority)]
        with self._changed:
            self._changed.wait_for(
                lambda: is_unwanted.is_set() or not any(map(self._unfinished.get, urgent)),
                _MAX_PAUSE_SECONDS,
            )
        if is_unwanted.is_set():
            raise CancelledError
