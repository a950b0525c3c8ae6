"""The print shops in layouts/shops.toml."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardShape, CardSize
from cardgen.game.sizes import card_size
from cardgen.phrases import listing
from cardgen.problems import UsageError
from cardgen.proof.draw_and_check import Demands
from cardgen.source.bundled import LAYOUTS, table
from cardgen.units import length


class Shop(NamedTuple):
    title: str
    format: str
    bleed: float
    safe: float
    sizes: Sequence[str]
    note: str
    dpi: int = 300
    order: Sequence[str] = ("front", "back")

    def demands(self, sizes: Sequence[CardSize]) -> Demands:
        return Demands([self._first_offered(sizes)], self.bleed, self.safe)

    def _first_offered(self, wanted: Sequence[CardSize]) -> CardSize:
        """Under whatever name."""
        offered = [card_size(name) for name in self.sizes]
        for size in wanted:
            if any(map(size.is_cut_like, offered)):
                return size
        shape = wanted[0].shape
        hint = "" if shape is offered[0].shape else self._hint_for(shape)
        refused = f"{self.title} does not offer {listing(size.name for size in wanted)} cards."
        raise UsageError(f"{refused} It offers: {listing(self.sizes)}.{hint}")

    def _sizes_of(self, shape: CardShape) -> list[str]:
        return [name for name in self.sizes if card_size(name).shape is shape]

    def _hint_for(self, shape: CardShape) -> str:
        if alike := self._sizes_of(shape):
            return f" For a {shape.name} deck, use --size {alike[0]}."
        others = (
            f"{name} takes {size}" for name, s in shops().items() for size in s._sizes_of(shape)
        )
        takers = listing(others)
        return f" No {shape.name} size is known for it{f'; {takers}' if takers else ''}."


def shops() -> dict[str, Shop]:
    return {
        name: Shop(**row | {"bleed": length(row["bleed"]), "safe": length(row["safe"])})
        for name, row in table(LAYOUTS / "shops.toml").items()
    }
