"""Let one version of a game take over the results whose inputs have not changed."""

from collections.abc import Callable, Hashable
from typing import TypeVar, cast

T = TypeVar("T")


class Memo:
    """The latest result of each step of some work. It starts with those of an `earlier` memo."""

    def __init__(self, earlier: "Memo | None" = None) -> None:
        self._latest: dict[Hashable, tuple[object, object]] = {}
        if earlier:
            self._latest |= earlier._latest

    def result(self, step: Hashable, inputs: object, make: Callable[[], T]) -> T:
        """Return the step's last result if its `inputs` were equal, or else `make` a new one."""
        latest = self._latest.get(step)
        if latest is None or latest[0] != inputs:
            latest = self._latest[step] = inputs, make()
        return cast(T, latest[1])

    def swap(self, step: Hashable, result: T) -> T | None:
        """Replace the result of a step that reuses parts of its last one, and return that."""
        _, last = self._latest.get(step, (None, None))
        self._latest[step] = None, result
        return cast(T | None, last)
