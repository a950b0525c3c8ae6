"""Spread work over every core. Threads serve for work that is mostly in C, as pictures are."""

import os
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from typing import TypeVar

T = TypeVar("T")
R = TypeVar("R")


def cores() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)  # Only Linux has it.
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def in_order(work: Callable[[T], R], items: Iterable[T], threads: int = 0) -> Iterator[R]:
    """Like `map`. It keeps only a little ahead of its reader, so that few results are in memory."""
    from concurrent.futures import Future, ThreadPoolExecutor

    threads = threads or cores()
    pool, waiting = ThreadPoolExecutor(threads), deque[Future[R]]()
    try:
        for item in items:
            waiting.append(pool.submit(work, item))
            if len(waiting) > 2 * threads:
                yield waiting.popleft().result()
        while waiting:
            yield waiting.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)
