"""Let slow work on pictures wait, so that the work of many cards is done on every core at once.

Laying out a card stops at the first picture that is not ready, and is tried again once it is.
"""

import warnings
from collections import deque
from collections.abc import Callable, Hashable, Iterable, Iterator
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.progress import Progress
from cardgen.core.scene import Image
from cardgen.host.workers import Workers

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")

# Done in one go: few enough for the progress to be seen, and enough to keep the cores busy.
_WORKS_A_CORE = 16
# By their keys. Where there is none, as in the studio's view of one card, nothing waits.
_results: ContextVar[dict[Hashable, Image | InputError] | None] = ContextVar(
    "results", default=None
)


class Work(NamedTuple):
    """Works with one `key` have one result. It may hold so many `pixels` in memory."""

    key: Hashable
    make: Callable[[], Image]
    pixels: float


class _NotReady(Exception):
    """Not a Fault, so that no element catches it."""

    def __init__(self, work: Work) -> None:
        self.work = work


def result_of(work: Work) -> Image:
    if (results := _results.get()) is None:
        return work.make()
    if (result := results.get(work.key)) is None:
        raise _NotReady(work)
    if isinstance(result, InputError):
        raise worded_error(result.message.text(), result.message.remedy())
    return result


def lay_out_all(
    lay_out: Callable[[T], R], items: list[T], label: str, progress: Progress, workers: Workers
) -> dict[T, R]:
    """In the order of `items`. `lay_out` must do no harm if it is stopped and called again."""
    outer = _results.set(results := dict[Hashable, Image | InputError]())
    try:
        done = dict(progress(_in_turns(lay_out, deque(items), results, workers), label, len(items)))
    finally:
        _results.reset(outer)
    return {item: done[item] for item in items}


def _in_turns(
    lay_out: Callable[[T], R],
    waiting: deque[T],
    results: dict[Hashable, Image | InputError],
    workers: Workers,
) -> Iterator[tuple[T, R]]:
    stopped, needed = list[T](), dict[Hashable, Work]()
    while waiting:
        item = waiting.popleft()
        try:
            yield item, lay_out(item)
        except _NotReady as stop:
            stopped.append(item)
            needed[stop.work.key] = stop.work
        # Where many wait for a few pictures, such as a back, it is no use to try still more.
        enough = len(stopped) > 4 * len(needed) or len(needed) >= _WORKS_A_CORE * workers.cores
        if stopped and (enough or not waiting):
            results |= _all_done(list(needed.values()), workers)
            waiting.extendleft(reversed(stopped))
            stopped, needed = [], {}


def _all_done(works: list[Work], workers: Workers) -> Iterable[tuple[Hashable, Image | InputError]]:
    threads = min(len(works), workers.threads_for(max(work.pixels for work in works)))
    # Each thread silences Pillow as it opens a file, and would switch it on again under the others.
    with warnings.catch_warnings(action="ignore"):
        made = workers.map(_attempted, works, threads)
        return [(work.key, result) for work, result in zip(works, made, strict=True)]


def _attempted(work: Work) -> Image | InputError:
    try:
        return work.make()
    except InputError as fault:
        return fault
