"""Export for the print shops in layouts/shops.toml: a PNG of each side, or one PDF/X-1a file."""

import math
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import chain
from pathlib import PurePosixPath
from typing import Any, NamedTuple
from xml.etree import ElementTree

from cardgen.core import limits
from cardgen.core.batches import batches
from cardgen.core.diagnostics import Diagnostic, InputError, UsageError
from cardgen.core.geometry import Box
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import INCH, length
from cardgen.exports.single_sides import side_files
from cardgen.exports.target import CardIndexEntry, ExportPack, PerDeckTarget, folder_prefix
from cardgen.game.model import Deck, all_copies, count_copies
from cardgen.game.sizes import card_size
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.interface import HostPath
from cardgen.printing.packing import CardSlot
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof, RenderOptions
from cardgen.render.flatten_transparency import flatten_transparency
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pdf.press import PressColorSpace, PressProfile
from cardgen.render.pixels import pixel_size, png_files

# Shops give metric sizes in rounded inches, such as 2.48 x 3.46 for 63 x 88 mm.
_SIZE_TOLERANCE = 0.2
_DEFAULT_PROFILE = bundled.ASSETS / "profiles" / "ISOcoated_v2_300_bas.icc"
_AUTOFILL_STOCK = "(S30) Standard Smooth"


class ShopProduct(NamedTuple):
    """A size of card that a shop prints. Its `page` includes the bleed."""

    title: str
    size: CardSize
    page: Box
    most_cards: int | None = None
    autofill: bool = False

    @property
    def trim(self) -> Box:
        return Box.centred(self.page.centre, self.size.width, self.size.height)

    def matches(self, size: CardSize) -> bool:
        """Tell whether `size` is this cut, under whatever name and either way round."""
        sides = zip(sorted(size.trim.size), sorted(self.trim.size), strict=True)
        is_same_shape = size.shape is self.size.shape
        return is_same_shape and all(abs(a - b) <= _SIZE_TOLERANCE for a, b in sides)

    def bleed_for(self, size: CardSize) -> float:
        sides = zip(sorted(size.trim.size), sorted(self.page.size), strict=True)
        return round(max(page - card for card, page in sides) / 2, 4)

    def turns(self, size: CardSize) -> bool:
        return size.is_turned != self.size.is_turned

    def scene(self, side: Group, size: CardSize, is_back: bool) -> Scene:
        # A back turns the other way from its front, to be upright once the card is turned over.
        angle = (270 if is_back else 90) if self.turns(size) else 0
        placed = Group((side,), CardSlot(self.trim, angle).matrix(size))
        return Scene(self.page.width, self.page.height, (placed,), self.trim)


class Shop(NamedTuple):
    """A table of layouts/shops.toml, where the keys are explained."""

    title: str
    format: str
    safe: float
    products: Sequence[ShopProduct]
    note: str
    dpi: int = 300
    order: Sequence[str] = ("front", "back")
    ink_limit: float = 400
    profile: str = ""
    batch_names: bool = False

    def product_for(self, size: CardSize) -> ShopProduct:
        return next(product for product in self.products if product.matches(size))

    def nearest_size(self, size: CardSize) -> CardSize | None:
        """Return the shop's size that is most like `size`, if it has any of that shape.

        A mat has none, since no card could stand in for it.
        """
        if size.is_oversized:
            return None

        def difference(other: CardSize) -> float:
            sides = zip(sorted(size.trim.size), sorted(other.trim.size), strict=True)
            return sum(abs(math.log(a / b)) for a, b in sides)

        alike = (product.size for product in self.products if product.size.shape is size.shape)
        nearest = min(alike, key=difference, default=None)
        if nearest and size.is_turned:
            return card_size(nearest.name + size.shape.turned_suffix)
        return nearest


def shops() -> dict[str, Shop]:
    """Return the shops by the names of their targets."""
    tables = bundled.read_toml(bundled.LAYOUTS / "shops.toml")
    return {name: _read_shop(**table) for name, table in tables.items()}


def _read_shop(bleed: str, safe: str, products: dict[str, Any], **others: Any) -> Shop:
    shop = Shop(safe=length(safe), products=(), **others)
    rows = products.items()
    return shop._replace(
        products=[_read_product(title, length(bleed), shop.dpi, **row) for title, row in rows]
    )


def _read_product(
    title: str, bleed: float, dpi: int, size: str, pixels: Sequence[int] = (), **others: Any
) -> ShopProduct:
    cut = card_size(size)
    sides = [count / dpi * INCH for count in pixels] or cut.trim.grown(bleed).size
    return ShopProduct(title, cut, Box(0, 0, *sides), **others)


@dataclass(frozen=True)
class _ShopTarget(PerDeckTarget):
    """With `nearest_sizes`, a deck of a size that the shop lacks is made at its nearest one."""

    shop: Shop
    nearest_sizes: bool = False

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        nearest = self.shop.nearest_size(sizes[0]) if self.nearest_sizes else None
        for size in filter(None, (*sizes, nearest)):
            for product in self.shop.products:
                if product.matches(size):
                    return RenderOptions([size], product.bleed_for(size), self.shop.safe)
        raise UsageError(
            "shop-size-unknown",
            shop=self.shop.title,
            sizes=[size.name for size in sizes],
            known=[product.size.name for product in self.shop.products],
            hint=self._size_hint(sizes[0]),
        )

    def _size_hint(self, size: CardSize) -> Message:
        """Suggest the nearest size of the same shape, at this shop or else at the others."""
        if size.is_oversized:
            return Message("shop-size-oversized")
        if own := self.shop.nearest_size(size):
            return Message(
                "shop-size-of-shape",
                size=own.name,
                measures=own.description,
                is_upright=not own.is_turned,
            )
        offers = [
            Message("shop-offer", shop=name, title=shop.title, size=nearest.name)
            for name, shop in shops().items()
            if (nearest := shop.nearest_size(size))
        ]
        return Message("shop-alternatives", shape=size.shape.name, offers=offers)

    def diagnostics(self, proof: Proof) -> Iterator[Diagnostic]:
        shop = self.shop
        for drawn in proof.drawn:
            count, limit = count_copies(drawn.deck.printed), shop.product_for(drawn.size).most_cards
            if limit and count > limit:
                deck = drawn.caption
                yield Diagnostic.note(
                    "shop-deck-too-large", shop=shop.title, limit=limit, deck=deck, count=count
                )

    def _what_to_order(self, size: CardSize) -> Message:
        product = self.shop.product_for(size)
        return Message(
            "shop-order",
            shop=self.shop.title,
            product=product.title,
            turned=product.turns(size),
            pointy=not size.is_landscape,
        )


@dataclass(frozen=True)
class ShopPdfTarget(_ShopTarget):
    """One PDF/X-1a file of the whole deck. `icc` is the shop's colour profile."""

    icc: HostPath | None = None

    def diagnostics(self, proof: Proof) -> Iterator[Diagnostic]:
        yield from super().diagnostics(proof)
        if not self._profile.is_identified:
            yield Diagnostic.warning("icc-profile-unidentified", Origin(str(self.icc)))

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        game, shop, cards = proof.game, self.shop, all_copies(drawn.deck.printed)
        product, workers = shop.product_for(drawn.size), game.host.workers
        inks = PressColorSpace(self._profile, shop.ink_limit / 100, workers)
        sides = [(drawn.sides[side][card], side) for card in cards for side in shop.order]
        scenes = {
            (art, side): product.scene(art, drawn.size, is_back=side == "back")
            for art, side in dict.fromkeys(sides)
        }
        pages = flatten_transparency(
            [scenes[side] for side in sides], inks.bitmap_of, progress, workers
        )
        pdf = write_pdf(
            pages, game.title, inks=inks, progress=progress, language=game.language.code
        )
        order = self._what_to_order(drawn.size)
        steps = [
            Message("step-shop-pdfx", order=order, note=shop.note, profile=shop.profile),
            Message(
                "step-pdfx-proof",
                cards=len(cards),
                sides=shop.order,
                profile=self._profile.name,
                ink_limit=shop.ink_limit,
            ),
        ]
        return ExportPack([(f"cards-{drawn.label}-pdfx.pdf", pdf)], steps)

    @cached_property
    def _profile(self) -> PressProfile:
        if (icc := self.icc) is None:
            return PressProfile(bundled.read_bytes(_DEFAULT_PROFILE), "FOGRA39")
        try:
            return PressProfile(ConfinedFile(icc, icc.parent, str(icc)).read(limits.TABLE_BYTES))
        except InputError as error:
            raise UsageError("icc-profile-unusable", path=str(icc), cause=error.message) from None


class ShopPngTarget(_ShopTarget):
    """A picture of each side, with the pixels and the name that the shop asks for."""

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        shop, product = self.shop, self.shop.product_for(drawn.size)
        sides, originals = side_files(drawn, "png")
        cards = _with_batch_names(originals) if shop.batch_names else originals
        scenes: dict[str, Scene] = {}
        for original, card in zip(originals, cards, strict=True):
            scenes[card.front] = product.scene(sides[original.front], drawn.size, is_back=False)
            if card.back not in scenes:
                scenes[card.back] = product.scene(sides[original.back], drawn.size, is_back=True)
        pngs = png_files(list(scenes.values()), shop.dpi, proof.game.host.workers)
        files = zip(scenes, progress(pngs, "Exporting", len(scenes)), strict=True)
        width, height = pixel_size(scenes[cards[0].front], shop.dpi)
        order = self._what_to_order(drawn.size)
        steps = [
            Message("step-shop-pictures", order=order, width=width, height=height),
            Message("step-shop-note", note=shop.note),
        ]
        return ExportPack(files, steps, cards)

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> ExportPack:
        pack, orders = super().pack(proof, folder, progress), dict[str, bytes]()
        for drawn in proof.drawn:
            if (product := self.shop.product_for(drawn.size)).autofill:
                cards = [card for card in pack.cards if card.deck == drawn.deck.name]
                orders |= _autofill_orders(cards, folder.resolve(), drawn.deck, product.most_cards)
        if not orders:
            return pack
        return pack._replace(
            files=chain(pack.files, orders.items()),
            steps=[*pack.steps, Message("step-autofill", files=orders, stock=_AUTOFILL_STOCK)],
            is_tied_to_folder=True,
        )


def _with_batch_names(cards: Sequence[CardIndexEntry]) -> list[CardIndexEntry]:
    """Rename files for a batch upload, in which a name gives the side and the number of copies.

    The commonest back is the deck's. The shop pairs any other with its front by their names.
    """
    ((deck_back, uses),) = Counter(card.back for card in cards).most_common(1)
    is_shared = uses > 1 or len(cards) == 1

    def renamed(card: CardIndexEntry) -> CardIndexEntry:
        name = PurePosixPath(card.front).stem
        back = card.back if is_shared and card.back == deck_back else f"backs/{name}[back].png"
        return replace(card, front=f"fronts/{name}[face,{card.count}].png", back=back)

    return list(map(renamed, cards))


def _autofill_orders(
    cards: Sequence[CardIndexEntry], folder: HostPath, deck: Deck, cards_per_order: int | None
) -> dict[str, bytes]:
    """Make the order files, by name, with which MPC Autofill places an order at the shop."""
    copies = [card for card in cards for _ in range(card.count)]
    parts = batches(copies, cards_per_order or len(copies))
    suffixes = [f"-{number}" for number in range(1, len(parts) + 1)] if parts[1:] else [""]
    return {
        f"{folder_prefix(deck)}autofill-order{suffix}.xml": _autofill_xml(part, folder)
        for suffix, part in zip(suffixes, parts, strict=True)
    }


def _autofill_xml(copies: Sequence[CardIndexEntry], folder: HostPath) -> bytes:
    ((deck_back, _),) = Counter(card.back for card in copies).most_common(1)
    order = ElementTree.Element("order")
    _add_record(order, "details", quantity=len(copies), stock=_AUTOFILL_STOCK, foil="false")
    _add_side(order, "fronts", {slot: folder / card.front for slot, card in enumerate(copies)})
    backs = {slot: folder / card.back for slot, card in enumerate(copies) if card.back != deck_back}
    if backs:
        _add_side(order, "backs", backs)
    ElementTree.SubElement(order, "cardback").text = str(folder / deck_back)
    ElementTree.indent(order)
    return bytes(ElementTree.tostring(order, "utf-8", xml_declaration=True)) + b"\n"


def _add_side(order: ElementTree.Element, side: str, paths: dict[int, HostPath]) -> None:
    slots_by_path: dict[HostPath, list[str]] = {}
    for slot, path in paths.items():
        slots_by_path.setdefault(path, []).append(str(slot))
    cards = ElementTree.SubElement(order, side)
    for path, slots in slots_by_path.items():
        _add_record(
            cards, "card", id=path, sourceType="Local File", slots=",".join(slots), name=path.name
        )


def _add_record(parent: ElementTree.Element, tag: str, **values: object) -> None:
    element = ElementTree.SubElement(parent, tag)
    for name, value in values.items():
        ElementTree.SubElement(element, name).text = str(value)
