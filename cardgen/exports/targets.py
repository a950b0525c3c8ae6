"""Every export target, by name."""

from collections.abc import Callable
from functools import partial

from cardgen.exports.box import TuckBox
from cardgen.exports.cutter import Cutter
from cardgen.exports.press import PressFile
from cardgen.exports.shop_pictures import ShopPictures
from cardgen.exports.shop_specs import shops
from cardgen.exports.single_sides import PdfSides, PngSides, SvgSides
from cardgen.exports.tabletop import Tabletop
from cardgen.exports.target import Target


def targets() -> dict[str, Callable[..., Target]]:
    """What makes each, given its options."""
    by_shop = {
        name: partial(PressFile, shop) if shop.format == "pdfx" else partial(ShopPictures, shop)
        for name, shop in shops().items()
    }
    plain = {"png": PngSides, "svg": SvgSides, "pdf": PdfSides}
    return {**plain, **by_shop, "tts": Tabletop, "cutter": Cutter, "box": TuckBox}
