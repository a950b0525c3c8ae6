"""Let slow work on pictures wait, so that the work of many cards is done on every core at once.

Laying out a card stops at the first picture that is not ready, and is tried again once it is.
"""

import warnings
from collections.abc import Callable, Hashable, Iterable
from contextvars import ContextVar
from typing import NamedTuple, TypeVar

from cardgen import limits
from cardgen.parallel import cores, in_order
from cardgen.problems import Fault
from cardgen.progress import Progress, unwatched
from cardgen.scene import Image

T = TypeVar("T", bound=Hashable)
R = TypeVar("R")

# By their keys. Where there is none, as in the studio's view of one card, nothing waits.
_results: ContextVar[dict[Hashable, Image | Fault] | None] = ContextVar("results", default=None)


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
    if isinstance(result, Fault):
        raise Fault(result.cause, result.remedy)
    return result


def lay_out_all(
    lay_out: Callable[[T], R], items: list[T], label: str, progress: Progress
) -> dict[T, R]:
    """In the order of `items`. `lay_out` must do no harm if it is stopped and called again."""
    results, done = dict[Hashable, Image | Fault](), dict[T, R]()
    outer, waiting = _results.set(results), items
    try:
        while waiting:
            needed: dict[Hashable, Work] = {}
            for item in progress(waiting, label, len(waiting)):
                try:
                    done[item] = lay_out(item)
                except _NotReady as stop:
                    needed[stop.work.key] = stop.work
            results |= _all_done(list(needed.values()), progress) if needed else ()
            waiting = [item for item in waiting if item not in done]
    finally:
        _results.reset(outer)
    return {item: done[item] for item in items}


def _all_done(works: list[Work], progress: Progress) -> Iterable[tuple[Hashable, Image | Fault]]:
    largest = max(work.pixels for work in works)
    threads = max(1, min(cores(), int(limits.PIXELS // largest)))
    watch = progress if len(works) > 1 else unwatched
    # Each thread silences Pillow as it opens a file, and would switch it on again under the others.
    with warnings.catch_warnings(action="ignore"):
        made = watch(in_order(_attempted, works, threads), "Scaling pictures", len(works))
        return [(work.key, result) for work, result in zip(works, made, strict=True)]


def _attempted(work: Work) -> Image | Fault:
    try:
        return work.make()
    except Fault as fault:
        return fault
