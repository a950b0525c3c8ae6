"""One PDF/X-1a file of the whole deck, for a shop's press."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property

from cardgen.core import limits
from cardgen.core.diagnostics import (
    Diagnostic,
    InputError,
    worded_diagnostic,
    worded_usage_error,
)
from cardgen.core.progress import Progress
from cardgen.core.scene import Scene
from cardgen.core.shapes.card_shape import CardSize
from cardgen.exports.shop_specs import Shop
from cardgen.exports.target import DeckByDeck, Pack
from cardgen.game.model import copies_of
from cardgen.host import bundled
from cardgen.host.bundled import ASSETS
from cardgen.host.folder import File
from cardgen.host.interface import HostPath
from cardgen.host.workers import Workers
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof, RenderOptions
from cardgen.render.flatten_transparency import flattened
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pdf.press import PressColorSpace
from cardgen.render.pdf.press_profile import PressProfile

_PROFILE = ASSETS / "profiles" / "ISOcoated_v2_300_bas.icc"


@dataclass(frozen=True)
class PressFile(DeckByDeck):
    shop: Shop
    icc: HostPath | None = None

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        return self.shop.render_options(sizes)

    def diagnostics(self, proof: Proof) -> Sequence[Diagnostic]:
        found = list(self.shop.decks_too_large(proof))
        if not self._profile.is_identified:
            cause = (
                "PDF/X-1a cannot carry a version 4 profile, and this one names no registered "
                "printing condition, so a strict check may refuse the file"
            )
            remedy = "Ask the shop for the profile as version 2."
            found.append(worded_diagnostic("warning", cause, remedy, str(self.icc)))
        return found

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        workers = proof.game.host.workers
        shop, inks = self.shop, PressColorSpace(self._profile, self.shop.ink_limit / 100, workers)
        pages = self._pages(drawn, inks, progress, workers)
        pdf = write_pdf(
            pages, proof.game.title, inks=inks, progress=progress, language=proof.game.language.code
        )
        cards, order = len(pages) // len(shop.order), " then ".join(shop.order)
        about = (
            f"The file is PDF/X-1a:2003, with {cards:,} cards, each {order}. Its colours are for "
            f"{self._profile.name}, and nowhere does it have over {shop.ink_limit:g}% ink. "
            "No certified validator has checked it, so order one proof copy first."
        )
        note = f"{shop.note_for(drawn.size)} {shop.note}\n{about}"
        return Pack([(f"cards-{drawn.label}-pdfx.pdf", pdf)], note)

    def _pages(
        self, drawn: DrawnDeck, inks: PressColorSpace, progress: Progress, workers: Workers
    ) -> list[Scene]:
        product, cards = self.shop.product_for(drawn.size), copies_of(drawn.deck.printed)
        every = [(drawn.sides[side][card], side) for card in cards for side in self.shop.order]
        scenes = {
            (art, side): product.scene(art, drawn.size, is_back=side == "back")
            for art, side in dict.fromkeys(every)
        }
        return flattened([scenes[each] for each in every], inks.bitmap_of, progress, workers)

    @cached_property
    def _profile(self) -> PressProfile:
        if (icc := self.icc) is None:
            return PressProfile(bundled.read_bytes(_PROFILE), "FOGRA39")
        try:
            return PressProfile(File(icc, icc.parent, str(icc)).read(limits.TABLE_BYTES))
        except InputError as fault:
            raise worded_usage_error(f"--icc {icc}: {fault}") from None
