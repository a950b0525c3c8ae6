"""Share out slow work: on one thread, or over every core."""

import os
import sys
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import AbstractContextManager
from threading import RLock
from typing import TypeVar, cast

from cardgen.core import limits

T = TypeVar("T")
R = TypeVar("R")
_WORKER_PROCESS = """
import pickle, sys
work, item = pickle.load(sys.stdin.buffer)
pickle.dump(work(item), sys.stdout.buffer)
"""


def new_lock() -> AbstractContextManager[bool]:
    """Make a lock that its holder may take again. On a host with one thread, it never waits."""
    return RLock()


class Workers:
    """A way to share out work. This plainest one does it all in turn, on the caller's thread."""

    cores = 1

    def threads_for(self, pixels: float) -> int:
        """Count the threads that may each hold so many pixels, within one picture's limit."""
        return max(1, min(self.cores, int(limits.PIXELS // pixels)))

    def map(self, work: Callable[[T], R], items: Iterable[T], threads: int = 0) -> Iterator[R]:
        """Give each result in order. This suits work that is mostly in C, as pictures are."""
        return map(work, items)

    def map_in_processes(
        self, work: Callable[[T], R], items: Iterable[T], at_once: int
    ) -> Iterator[R]:
        """Give each result in order, for work that threads cannot share. It must be picklable."""
        return map(work, items)


class ParallelWorkers(Workers):
    """Workers that use every core that this process may."""

    def __init__(self) -> None:
        allowed = getattr(os, "sched_getaffinity", None)  # Only Linux has it.
        self.cores = len(allowed(0)) if allowed else os.cpu_count() or 1

    def map(self, work: Callable[[T], R], items: Iterable[T], threads: int = 0) -> Iterator[R]:
        """Keep only a little ahead of the reader, so that few results are in memory."""
        if (threads := threads or self.cores) == 1:
            yield from super().map(work, items)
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

    def map_in_processes(
        self, work: Callable[[T], R], items: Iterable[T], at_once: int
    ) -> Iterator[R]:
        """Start a process for each item.

        `multiprocessing` is not used, since on Windows and macOS it runs a user's script again.
        """
        import pickle
        import subprocess

        def in_a_process(item: T) -> R:
            # With -P, nothing is imported from the current folder, which may be a stranger's game.
            command, job = [sys.executable, "-P", "-c", _WORKER_PROCESS], pickle.dumps((work, item))
            done = subprocess.run(command, input=job, capture_output=True, check=False)
            # Work that failed is done again here, so that it raises its own error.
            return work(item) if done.returncode else cast(R, pickle.loads(done.stdout))

        return self.map(in_a_process, items, at_once)
