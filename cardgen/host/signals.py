"""Turn Ctrl-C and the signals like it into a KeyboardInterrupt, or defer them for a moment."""

import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from types import FrameType

_SIGNALS = [
    getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)
]
# This is no Event, since a second signal could come while the first holds the Event's lock.
_received: set[int] = set()


@contextmanager
def handle_signals() -> Iterator[None]:
    """Make each signal in this block a KeyboardInterrupt, even if a library swallows that."""

    def stop(number: int, frame: FrameType | None) -> None:
        _received.add(number)
        # A second one must not cut short the clearing up that the first began.
        if not isinstance(sys.exc_info()[1], KeyboardInterrupt):
            raise KeyboardInterrupt

    # Python reports one that lands in a finalizer, with a traceback, and carries on.
    report = sys.unraisablehook
    sys.unraisablehook = lambda lost: None if _received else report(lost)
    try:
        with _handling_with(stop):
            yield
    finally:
        sys.unraisablehook = report
        if _received:
            _received.clear()
            raise KeyboardInterrupt


def raise_if_interrupted() -> None:
    """Raise a KeyboardInterrupt if a signal has come and its first exception was swallowed."""
    if _received:
        raise KeyboardInterrupt


@contextmanager
def defer_signals() -> Iterator[None]:
    """Hold back signals until the block ends."""
    waiting: list[int] = []
    try:
        with _handling_with(lambda number, frame: waiting.append(number)):
            yield
    finally:
        if waiting:
            signal.raise_signal(waiting[0])


@contextmanager
def _handling_with(handler: Callable[[int, FrameType | None], None]) -> Iterator[None]:
    """Install a handler on the main thread. A signal that `nohup` silences stays silent."""
    is_main = threading.current_thread() is threading.main_thread()
    before = {number: signal.getsignal(number) for number in _SIGNALS if is_main}
    before = {number: old for number, old in before.items() if old not in (signal.SIG_IGN, None)}
    try:
        for number in before:
            signal.signal(number, handler)
        yield
    finally:
        for number, old in before.items():
            signal.signal(number, old)
