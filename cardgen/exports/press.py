"""One PDF/X-1a file of the whole deck, for a shop's press."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache
from pathlib import Path

from cardgen import limits
from cardgen.card_shapes.card_shape import CardSize
from cardgen.exports.shop_specs import Shop
from cardgen.exports.target import DeckByDeck, Pack
from cardgen.game.model import copies_of
from cardgen.problems import Fault, UsageError
from cardgen.progress import Progress
from cardgen.proof.draw_and_check import Demands, Proof
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.flatten_transparency import flattened
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pdf.press import PressInks
from cardgen.source.bundled import ASSETS
from cardgen.source.folder import File

_PROFILE = ASSETS / "profiles" / "ISOcoated_v2_300_bas.icc"


@dataclass(frozen=True)
class PressFile(DeckByDeck):
    shop: Shop
    icc: Path | None = None

    def demands(self, sizes: Sequence[CardSize]) -> Demands:
        return self.shop.demands(sizes)

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        shop, inks = self.shop, _inks(self.icc)
        art, cards = drawn.sides, copies_of(drawn.deck.printed)
        page_of = cache(lambda side: flattened(drawn.scene(side, shop.bleed)))
        watched = progress(cards, "Flattening", len(cards))
        pages = [page_of(art[side][card]) for card in watched for side in shop.order]
        pdf = write_pdf(pages, proof.game.title, inks=inks, progress=progress)
        order = " then ".join(shop.order)
        about = (
            f"The file is PDF/X-1a:2003, with {len(cards):,} cards, each {order}. "
            "No certified validator has checked it, so order one proof copy first."
        )
        return Pack([(f"cards-{drawn.label}-pdfx.pdf", pdf)], f"{shop.note}\n{about}")


def _inks(icc: Path | None) -> PressInks:
    if icc is None:
        return PressInks(_PROFILE.read_bytes(), "FOGRA39")
    try:
        return PressInks(File(icc, icc.parent, str(icc)).read(limits.TABLE_BYTES))
    except Fault as fault:
        raise UsageError(f"--icc {icc}: {fault}") from None
