"""Let long work give way to more urgent work, without passing a function through every layer."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from contextvars import ContextVar

_give_way: ContextVar[Callable[[], None]] = ContextVar("give_way", default=lambda: None)


def pause() -> None:
    """Wait for more urgent work, or raise if this work is no longer wanted.

    Call it every few milliseconds, but never with a lock held or a shared result half made.
    In Python 3.11, a `cached_property` holds a lock. Outside `pausing`, this does nothing.
    """
    _give_way.get()()


@contextmanager
def pausing(give_way: Callable[[], None]) -> Iterator[None]:
    """Make `pause` call `give_way`, for the work that this thread does within the block."""
    token = _give_way.set(give_way)
    try:
        yield
    finally:
        _give_way.reset(token)
