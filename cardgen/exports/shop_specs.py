"""The print shops in layouts/shops.toml."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_diagnostic, worded_usage_error
from cardgen.core.geometry import Box
from cardgen.core.phrases import listing
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.card_shape import CardShape, CardSize
from cardgen.core.units import INCH, length
from cardgen.game.model import count_of
from cardgen.game.sizes import card_size
from cardgen.host.bundled import LAYOUTS, table
from cardgen.printing.packing import Slot
from cardgen.proof.proof import Proof, RenderOptions

# Shops give metric sizes in rounded inches, such as 2.48 x 3.46 for 63 x 88 mm.
_SAME_CUT = 0.2


class Product(NamedTuple):
    """A size of card that a shop prints. Its `page` has the bleed."""

    title: str
    size: CardSize
    page: Box
    most_cards: int | None = None
    autofill: bool = False

    @property
    def trim(self) -> Box:
        return Box.centred(self.page.centre, self.size.width, self.size.height)

    def takes(self, size: CardSize) -> bool:
        """Under whatever name, and either way round."""
        sides = zip(sorted(size.trim.size), sorted(self.trim.size), strict=True)
        return size.shape is self.size.shape and all(abs(a - b) <= _SAME_CUT for a, b in sides)

    def bleed_for(self, size: CardSize) -> float:
        sides = zip(sorted(size.trim.size), sorted(self.page.size), strict=True)
        return round(max(page - card for card, page in sides) / 2, 4)

    def turns(self, size: CardSize) -> bool:
        return size.is_landscape != self.size.is_landscape

    def scene(self, side: Group, size: CardSize, is_back: bool) -> Scene:
        """A back turns the other way from its front, to be upright once the card is turned over."""
        angle = (270 if is_back else 90) if self.turns(size) else 0
        placed = Group((side,), Slot(self.trim, angle).matrix(size))
        return Scene(self.page.width, self.page.height, (placed,), self.trim)


class Shop(NamedTuple):
    title: str
    format: str
    safe: float
    products: Sequence[Product]
    note: str
    dpi: int = 300
    order: Sequence[str] = ("front", "back")
    ink_limit: float = 400
    batch_names: bool = False

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        for size in sizes:
            for product in self.products:
                if product.takes(size):
                    return RenderOptions([size], product.bleed_for(size), self.safe)
        raise worded_usage_error(self._refusal(sizes))

    def product_for(self, size: CardSize) -> Product:
        return next(product for product in self.products if product.takes(size))

    def note_for(self, size: CardSize) -> str:
        product = self.product_for(size)
        turned = " The shop takes upright pages, so your landscape cards are turned to fit."
        return f"At {self.title}, order {product.title} cards.{turned * product.turns(size)}"

    def decks_too_large(self, proof: Proof) -> Iterator[Diagnostic]:
        for drawn in proof.drawn:
            count, most = count_of(drawn.deck.printed), self.product_for(drawn.size).most_cards
            if most and count > most:
                cause = f"{self.title} takes {most} {drawn.caption} cards in a deck, not {count:,}"
                yield worded_diagnostic("note", cause, "Order them as several decks.")

    def _refusal(self, wanted: Sequence[CardSize]) -> str:
        asked = listing(size.name for size in wanted)
        known = listing(product.size.name for product in self.products)
        refused = f"{self.title}: cardgen knows no such size at this shop ({asked})."
        return f"{refused} It knows: {known}.{self._hint_for(wanted[0].shape)}"

    def _sizes_of(self, shape: CardShape) -> list[str]:
        return [product.size.name for product in self.products if product.size.shape is shape]

    def _hint_for(self, shape: CardShape) -> str:
        if shape is self.products[0].size.shape:
            return ""
        if alike := self._sizes_of(shape):
            return f" For a {shape.name} deck, use --size {alike[0]}."
        takers = listing(
            f"{name} takes {size}" for name, s in shops().items() for size in s._sizes_of(shape)
        )
        return f" For a {shape.name} deck, {takers}." if takers else ""


def shops() -> dict[str, Shop]:
    return {name: _shop(**row) for name, row in table(LAYOUTS / "shops.toml").items()}


def _shop(bleed: str, safe: str, products: dict[str, Any], **others: Any) -> Shop:
    shop = Shop(safe=length(safe), products=(), **others)
    known = [_product(title, length(bleed), shop.dpi, **row) for title, row in products.items()]
    return shop._replace(products=known)


def _product(
    title: str, bleed: float, dpi: int, size: str, pixels: Sequence[int] = (), **others: Any
) -> Product:
    cut = card_size(size)
    sides = [count / dpi * INCH for count in pixels] or cut.trim.grown(bleed).size
    return Product(title, cut, Box(0, 0, *sides), **others)
