"""What every export target is, and what it makes."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Demands, Proof


class Pack(NamedTuple):
    """`note` says how to use the files. `cards` says which of them each card has."""

    files: Iterable[tuple[str, bytes]]
    note: str
    cards: Iterable[dict[str, str | int]] = ()


class Target(ABC):
    """A frozen dataclass whose fields are its options, named as on the command line."""

    def demands(self, sizes: Sequence[CardSize]) -> Demands:
        """How the cards must be drawn, at one of `sizes`."""
        return Demands(sizes[:1])

    @abstractmethod
    def pack(self, proof: Proof, folder: Path, progress: Progress) -> Pack:
        """`folder` is where the files are going. They may be made as they are asked for."""
