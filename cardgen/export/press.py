"""One PDF/X-1a file of the whole deck, for a shop's press."""

from functools import cache
from pathlib import Path

from cardgen import limits
from cardgen.export.pack import Pack, Source
from cardgen.export.shops import Shop
from cardgen.jobs.build import chosen_cards
from cardgen.problems import Fault, UsageError
from cardgen.render.flatten import flattened
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pdf.press import PressInks
from cardgen.source.bundled import ASSETS
from cardgen.source.folder import File

_PROFILE = ASSETS / "profiles" / "ISOcoated_v2_300_bas.icc"


def press_pack(source: Source, shop: Shop, icc: Path | None) -> Pack:
    deck, game, inks = source.deck, source.kit.game, _inks(icc)
    art, cards = deck.sides, chosen_cards(game)
    page_of = cache(lambda side: flattened(deck.scene(side, shop.bleed)))
    watched = source.progress(cards, "Flattening", len(cards))
    pages = [page_of(art[side][card]) for card in watched for side in shop.order]
    pdf = write_pdf(pages, game.title, inks=inks, progress=source.progress)
    about = (
        f"The file is PDF/X-1a:2003, with {len(cards):,} cards, each {' then '.join(shop.order)}. "
        "No certified validator has checked it, so order one proof copy first."
    )
    return Pack([(f"cards-{deck.size.name}-pdfx.pdf", pdf)], f"{shop.note}\n{about}")


def _inks(icc: Path | None) -> PressInks:
    if icc is None:
        return PressInks(_PROFILE.read_bytes(), "FOGRA39")
    try:
        return PressInks(File(icc, icc.parent, str(icc)).read(limits.TABLE_BYTES))
    except Fault as fault:
        raise UsageError(f"--icc {icc}: {fault}") from None
