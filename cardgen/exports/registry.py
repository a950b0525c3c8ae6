"""Every export target, by name."""

from collections.abc import Callable
from functools import partial

from cardgen.exports.cutter import CutterTarget
from cardgen.exports.shops import ShopPdfTarget, ShopPngTarget, shops
from cardgen.exports.single_sides import PdfTarget, PngTarget, SvgTarget
from cardgen.exports.tabletop import TabletopTarget
from cardgen.exports.target import ExportTarget
from cardgen.exports.tuck_box import TuckBoxTarget


def targets() -> dict[str, Callable[..., ExportTarget]]:
    """Return each target's constructor, which takes its options."""
    shop_targets = {
        name: partial(ShopPdfTarget if shop.format == "pdfx" else ShopPngTarget, shop)
        for name, shop in shops().items()
    }
    return {
        "png": PngTarget,
        "svg": SvgTarget,
        "pdf": PdfTarget,
        **shop_targets,
        "tts": TabletopTarget,
        "cutter": CutterTarget,
        "box": TuckBoxTarget,
    }
