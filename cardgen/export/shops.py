"""The print shops in layouts/shops.toml."""

from collections.abc import Sequence
from typing import NamedTuple

from cardgen.game.sizes import card_size
from cardgen.geometry import CardSize
from cardgen.problems import UsageError, listing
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

    def size_among(self, wanted: Sequence[CardSize]) -> CardSize:
        """The first that the shop offers, under whatever name."""
        offered = [card_size(name) for name in self.sizes]
        for size in wanted:
            if any(size[1:] == offer[1:] for offer in offered):
                return size
        hint = self._round_hint() if wanted[0].round else ""
        refused = f"{self.title} does not offer {listing(size.name for size in wanted)} cards."
        raise UsageError(f"{refused} It offers: {listing(self.sizes)}.{hint}")

    def _circles(self) -> list[str]:
        return [name for name in self.sizes if card_size(name).round]

    def _round_hint(self) -> str:
        if circles := self._circles():
            return f" For a round deck, use --size {circles[0]}."
        others = (f"{name} takes {size}" for name, s in shops().items() for size in s._circles())
        return f" No round size is known for it; {listing(others)}."


def shops() -> dict[str, Shop]:
    return {
        name: Shop(**row | {"bleed": length(row["bleed"]), "safe": length(row["safe"])})
        for name, row in table(LAYOUTS / "shops.toml").items()
    }
