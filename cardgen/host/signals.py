"""Ctrl-C and its kin: always heard, and put off only where stopping would do harm."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
# The signals heard. Not an Event: a second signal could come while the first holds its lock.
_asked: set[int] = set()


@contextmanager
def handle_signals() -> Iterator[None]:
    """In here each of them is a KeyboardInterrupt, even if a library swallows or renames it."""

    def stop(number: int, frame: FrameType | None) -> None:
        _asked.add(number)
        # A second one must not cut short the clearing up that the first began.
        if not isinstance(sys.exc_info()[1], KeyboardInterrupt):
            raise KeyboardInterrupt

    # Python reports one that lands in a finalizer, with a traceback, and carries on.
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: None if _asked else report(lost)
    try:
        with _handled_by(stop):
            yield
    finally:
        sys.unraisablehook = report
        if _asked:
            _asked.clear()
            raise KeyboardInterrupt


def check() -> None:
    """Stop now, if that was asked for and then lost."""
    if _asked:
        raise KeyboardInterrupt


@contextmanager
def defer_signals() -> Iterator[list[int]]:
    """Gives the signals that have come so far. The first takes effect when the block ends."""
    waiting: list[int] = []
    try:
        with _handled_by(lambda number, frame: waiting.append(number)):
            yield waiting
    finally:
        if waiting:
            signal.raise_signal(waiting[0])


@contextmanager
def _handled_by(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Only the main thread gets signals, and one that `nohup` silences stays silent."""
    main = threading.current_thread() is threading.main_thread()
    before = {number: signal.getsignal(number) for number in _SIGNALS if main}
    before = {number: old for number, old in before.items() if old not in (signal.SIG_IGN, None)}
    try:
        for number in before:
            signal.signal(number, handler)
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
