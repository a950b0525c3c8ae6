"""What a rulesheet is made of, whichever format it is written in."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from cardgen.layout.text.markup import Span
from cardgen.scene import Scene


@dataclass(frozen=True)
class Words:
    """A paragraph or a table cell; with a `level`, a heading."""

    spans: tuple[Span, ...]
    level: int = 0

    @property
    def text(self) -> str:
        return "".join(span.text for span in self.spans if not span.icon).strip()


@dataclass(frozen=True)
class Figure:
    """Shown at its own size, or smaller where there is no room."""

    scene: Scene
    alt: str


Cell = Words | Figure


@dataclass(frozen=True)
class Table:
    """`aligns` has "left", "center" or "right" for each column."""

    header: tuple[Cell, ...]
    rows: tuple[tuple[Cell, ...], ...]
    aligns: tuple[str, ...]


@dataclass(frozen=True)
class Items:
    """A list, numbered from `start` if that is given."""

    items: tuple[tuple["Block", ...], ...]
    start: int | None = None


@dataclass(frozen=True)
class Aside:
    blocks: tuple["Block", ...]


@dataclass(frozen=True)
class Divider:
    pass


Block = Words | Figure | Table | Items | Aside | Divider


@dataclass(frozen=True)
class Rulesheet:
    title: Words
    subtitle: str
    banner: Figure
    blocks: tuple[Block, ...]


def words(text: str, bold: bool = False) -> Words:
    return Words((Span(text, bold),))


def leaves(blocks: Iterable[Block]) -> Iterator[Cell]:
    for block in blocks:
        if isinstance(block, Table):
            yield from (cell for row in (block.header, *block.rows) for cell in row)
        elif isinstance(block, Items):
            yield from leaves(inner for item in block.items for inner in item)
        elif isinstance(block, Aside):
            yield from leaves(block.blocks)
        elif not isinstance(block, Divider):
            yield block
