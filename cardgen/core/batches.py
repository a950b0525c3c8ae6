"""What `itertools.batched` does from Python 3.12 on, for sequences."""

from collections.abc import Sequence
from typing import TypeVar

T = TypeVar("T")


def batches(items: Sequence[T], size: int) -> list[Sequence[T]]:
    """Split the items into runs of `size`. Only the last may be shorter."""
    return [items[start : start + size] for start in range(0, len(items), size)]
