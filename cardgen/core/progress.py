"""How long work reports its progress, without knowing who is watching."""

from collections.abc import Callable, Iterable, Iterator
from typing import Protocol, TypeVar

T = TypeVar("T")


class Progress(Protocol):
    """A callable that passes items through, and may show how many have gone by."""

    def __call__(self, items: Iterable[T], label: str, total: int) -> Iterable[T]: ...


def unwatched(items: Iterable[T], label: str, total: int) -> Iterable[T]:
    return items


def pausing(pause: Callable[[], None]) -> Progress:
    """Return a Progress that calls `pause` before the first step and after each."""

    def progress(items: Iterable[T], label: str, total: int) -> Iterator[T]:
        pause()
        for item in items:
            yield item
            pause()

    return progress
