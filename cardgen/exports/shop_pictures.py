"""A picture of each side, at the pixels and under the name that a print shop asks for."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from itertools import chain
from pathlib import PurePosixPath

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.progress import Progress
from cardgen.core.scene import Scene
from cardgen.core.shapes.card_shape import CardSize
from cardgen.exports import autofill
from cardgen.exports.shop_specs import Shop
from cardgen.exports.single_sides import named_sides
from cardgen.exports.target import CardFiles, DeckByDeck, Pack
from cardgen.host.interface import HostPath
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof, RenderOptions
from cardgen.render.pixels import pixel_size
from cardgen.render.png import png_files


@dataclass(frozen=True)
class ShopPictures(DeckByDeck):
    shop: Shop

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        return self.shop.render_options(sizes)

    def diagnostics(self, proof: Proof) -> Sequence[Diagnostic]:
        return list(self.shop.decks_too_large(proof))

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        shop, product = self.shop, self.shop.product_for(drawn.size)
        sides, usual = named_sides(drawn, "png")
        cards = _for_a_batch_upload(usual) if shop.batch_names else usual
        scenes: dict[str, Scene] = {}
        for old, card in zip(usual, cards, strict=True):
            scenes[card.front] = product.scene(sides[old.front], drawn.size, is_back=False)
            if card.back not in scenes:
                scenes[card.back] = product.scene(sides[old.back], drawn.size, is_back=True)
        data = progress(
            png_files(list(scenes.values()), shop.dpi, proof.game.host.workers),
            "Exporting",
            len(scenes),
        )
        width, height = pixel_size(scenes[cards[0].front], shop.dpi)
        about = f"Each file is one side of a card, {width} x {height} pixels with its bleed."
        note = f"{shop.note_for(drawn.size)} {about}\n{shop.note}"
        return Pack(zip(scenes, data, strict=True), note, cards)

    def pack(self, proof: Proof, folder: HostPath, progress: Progress) -> Pack:
        pack, orders = super().pack(proof, folder, progress), dict[str, bytes]()
        for drawn in proof.drawn:
            if (product := self.shop.product_for(drawn.size)).autofill:
                cards = [card for card in pack.cards if card.deck == drawn.deck.name]
                orders |= autofill.orders(cards, folder, drawn.deck, product.most_cards)
        if not orders:
            return pack
        note = f"{pack.note}\n{autofill.note(orders)}"
        return pack._replace(files=chain(pack.files, orders.items()), note=note)


def _for_a_batch_upload(cards: Sequence[CardFiles]) -> list[CardFiles]:
    """The commonest back is the deck's. The shop pairs any other with its front by their names."""
    ((deck_back, uses),) = Counter(card.back for card in cards).most_common(1)
    is_shared = uses > 1 or len(cards) == 1

    def renamed(card: CardFiles) -> CardFiles:
        name = PurePosixPath(card.front).stem
        back = card.back if is_shared and card.back == deck_back else f"backs/{name}[back].png"
        return replace(card, front=f"fronts/{name}[face,{card.count}].png", back=back)

    return list(map(renamed, cards))
