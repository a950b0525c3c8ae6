"""Spread work over every core. Threads serve for work that is mostly in C, as pictures are."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from functools import cache
from typing import TypeVar, cast

from cardgen import limits

T = TypeVar("T")
R = TypeVar("R")
_WORKER = """
import pickle, sys
work, item = pickle.load(sys.stdin.buffer)
pickle.dump(work(item), sys.stdout.buffer)
"""


@cache
def cores() -> int:
    """Those that this process may use."""
    allowed = getattr(os, "sched_getaffinity", None)  # Only Linux has it.
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def threads_for(pixels: float) -> int:
    """Where each holds a picture. Together they hold no more than the largest that is allowed."""
    return max(1, min(cores(), int(limits.PIXELS // pixels)))


def in_order(work: Callable[[T], R], items: Iterable[T], threads: int = 0) -> Iterator[R]:
    """Like `map`. It keeps only a little ahead of its reader, so that few results are in memory."""
    if (threads := threads or cores()) == 1:
        yield from map(work, items)
        return
    from concurrent.futures import Future, ThreadPoolExecutor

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


def in_processes(work: Callable[[T], R], items: Iterable[T], at_once: int) -> Iterator[R]:
    """Like `in_order`, with a new process for each item.

    Not by `multiprocessing`, which on Windows and macOS would run a user's own script again.
    """
    import pickle
    import subprocess

    def elsewhere(item: T) -> R:
        # With -P, nothing is imported from the current folder, which may be a stranger's game.
        command, job = [sys.executable, "-P", "-c", _WORKER], pickle.dumps((work, item))
        done = subprocess.run(command, input=job, capture_output=True, check=False)
        # Done again here, work that failed raises its own error.
        return work(item) if done.returncode else cast(R, pickle.loads(done.stdout))

    return in_order(elsewhere, items, at_once)
