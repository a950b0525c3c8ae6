"""The export targets: what each takes, how it is preflighted, and which pack it makes."""

from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.card_shapes.card_shape import CardSize
from cardgen.documents.printing import Printing
from cardgen.export.pack import Pack, Source
from cardgen.export.shops import shops
from cardgen.export.single_sides import sides_pack
from cardgen.game.model import Game
from cardgen.layout.materials import PRINT_DPI, Kit
from cardgen.problems import UsageError
from cardgen.progress import Progress
from cardgen.proof.proof import Proof, make_proof
from cardgen.units import INCH


class Settings(NamedTuple):
    printing: Printing
    dpi: int
    icc: Path | None
    url: str | None
    stock: float | None
    sleeves: bool


def options_of() -> dict[str, tuple[str, ...]]:
    """Every target, and the options that it alone makes use of."""
    return {
        "png": ("bleed", "dpi"),
        "svg": ("bleed",),
        "pdf": ("bleed",),
        **{name: ("icc",) * (shop.format == "pdfx") for name, shop in shops().items()},
        "tts": ("url",),
        "cutter": ("paper", "bleed", "gap", "duplex", "offset", "printer"),
        "box": ("paper", "stock", "sleeves"),
    }


def proof_for(
    target: str, game: Game, sizes: Sequence[CardSize], settings: Settings, progress: Progress
) -> Proof:
    """In the first of `sizes` that the target takes, and against a shop's own safe area."""
    kit, bleed = Kit(game, max(PRINT_DPI, settings.dpi)), settings.printing.bleed or 0
    if shop := shops().get(target):
        return make_proof(kit, [shop.size_among(sizes)], shop.bleed, shop.safe, progress)
    page = sizes[0].trim.grown(bleed)
    if target == "png" and page.width * page.height * (settings.dpi / INCH) ** 2 > limits.PIXELS:
        raise UsageError(f"That is over {limits.PIXELS // 10**6} megapixels a card. Lower --dpi.")
    return make_proof(kit, sizes[:1], bleed, progress=progress)


def pack_for(target: str, source: Source, settings: Settings, folder: Path) -> Pack:
    shop, printing = shops().get(target), settings.printing
    if shop and shop.format == "pdfx":
        from cardgen.export.press import press_pack

        return press_pack(source, shop, settings.icc)
    if shop:
        return sides_pack(source, shop.format, shop.bleed, shop.dpi, shop.note)
    if target == "tts":
        from cardgen.export.tabletop import tabletop_pack

        return tabletop_pack(source, settings.url or folder.resolve().as_uri())
    if target == "cutter":
        from cardgen.export.cutter import cutter_pack

        return cutter_pack(source, printing)
    if target == "box":
        from cardgen.export.box import box_pack

        return box_pack(source, printing.paper, settings.stock, settings.sleeves)
    return sides_pack(source, target, printing.bleed or 0, settings.dpi)
