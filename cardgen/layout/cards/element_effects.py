"""What any element may have done to it once it is drawn: turned, clipped, masked, shadowed."""

from cardgen.core.geometry import IDENTITY, Box, Matrix, shift
from cardgen.core.scene import Group, Op
from cardgen.game.schema.elements import Element, Shadow
from cardgen.layout.boxes import Placed
from cardgen.layout.cards.figure_elements import clip_outline
from cardgen.layout.cards.margin_checks import clipped_text
from cardgen.layout.cards.setting_reader import SettingReader


def with_effects(
    content: Placed, spec: Element, box: Box, turned: Matrix, reader: SettingReader
) -> Placed:
    opacity, clip = reader.number(spec.opacity, 0, 1), clip_outline(spec.clip, box, reader)
    mask = reader.resources.palette.mask(spec.mask, box, reader.row) if spec.mask else None
    if not content.ops or not (
        turned is not IDENTITY or clip or mask or spec.shadow or opacity < 1
    ):
        return content
    diagnostics = (*content.diagnostics, *(clipped_text(content, box) if clip else ()))
    art = Group(content.ops, turned, clip, 1 if spec.shadow else opacity, mask=mask)
    if spec.shadow:
        art = Group((_shadow(art, spec.shadow, box, reader), art), opacity=opacity)
    return Placed(box, (art,), (content,), None, turned, bool(clip), diagnostics=diagnostics)


def _shadow(art: Op, spec: Shadow, box: Box, reader: SettingReader) -> Op:
    """It falls the same way however the element is turned."""
    from cardgen.layout.silhouettes import blurred, silhouette

    color, blur = reader.color(spec.color), reader.nonnegative_length(spec.blur, box.shorter_side)
    shape = (
        blurred((art,), color, blur, reader.surface.scale) if blur else silhouette((art,), color)
    )
    return Group((shape,), shift(*reader.point(spec.offset, box._replace(x=0, y=0))))
