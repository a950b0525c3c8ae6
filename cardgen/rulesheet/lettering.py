"""Find the type in a drawing. The print on pictures of real cards is artwork, and is left out."""

import math
from collections.abc import Iterable, Iterator

from cardgen.core.geometry import IDENTITY
from cardgen.core.scene import Group, Op, Text


def smallest_type(ops: Iterable[Op], scripts: frozenset[str] = frozenset()) -> float:
    """In millimetres, as it is finally scaled. Infinite if there is none.

    The words in `scripts` are raised or lowered, and so are meant to be smaller.
    """
    sizes = (
        text.size * scale
        for text, scale in _texts(ops, 1)
        if not (scripts and scripts.issuperset("".join(w.text for w in text.words).split()))
    )
    return min(sizes, default=math.inf)


def spells(ops: Iterable[Op], phrase: str) -> bool:
    letters = "".join(word.text for text, _ in _texts(ops, 1) for word in text.words)
    return _squeezed(phrase) in _squeezed(letters)


def _squeezed(text: str) -> str:
    return "".join(text.split()).casefold()


def _texts(ops: Iterable[Op], scale: float) -> Iterator[tuple[Text, float]]:
    for op in ops:
        if isinstance(op, Text) and any(word.text.strip() for word in op.words):
            yield op, scale
        elif isinstance(op, Group) and not _is_card(op):
            yield from _texts(op.ops, scale * op.matrix.scale)


def _is_card(group: Group) -> bool:
    """A card is moved into place and reads as its name. Text on an arc reads too, but stays put."""
    return bool(group.reads) and group.matrix != IDENTITY
