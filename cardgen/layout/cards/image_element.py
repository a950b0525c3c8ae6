"""Draw an image element."""

from cardgen.game.model import Node
from cardgen.game.schema.elements import ImageSpec
from cardgen.geometry import Box, rectangle, turn
from cardgen.layout.cards.scope import Context, Drawn, Extent
from cardgen.layout.materials import fitted
from cardgen.pictures import whole_card
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, Problem
from cardgen.scene import Group
from cardgen.units import INCH

LOWEST_DPI = 200
_SAME_SHAPE = 0.015
# A picture that is within this share of square is never turned.
_SIDEWAYS = 0.15


def draw_image(node: Node, spec: ImageSpec, box: Box, context: Context) -> Drawn:
    source = context.fill(spec.src)
    if not source:
        remedy = f'Name a file, or add when = "{spec.src}" if some cards have none.'
        fault = Fault("no picture is named", remedy, subject=f"blank {spec.src}")
        return Drawn(problems=(fault.at(None, severity="warning"),))
    if box.shorter_side <= 0:
        raise Fault("the picture's box has no area", "Give it a width and a height.")
    picture = _picture(source, context.text(spec.src), context)
    if spec.symbol_only and not picture.tinted:
        return Drawn()
    if spec.fit == "card":
        return _whole_card(node, spec, picture, context)
    placed = _placed(spec, picture, box, context)
    op = picture.draw(
        placed, context.kit.density * context.surface.scale, context.color(spec.color)
    )
    if spec.fit == "cover":
        op = Group((op,), clip=rectangle(box))
    extent = Extent(node, False, placed.within(box).corners)
    return Drawn((op,), _problems(picture, placed, context), (extent,))


def _picture(by_value: str, as_shown: str, context: Context) -> Picture:
    """A cell of 7 that shows as 007 may mean either 7.png or 007.png."""
    try:
        return context.kit.pictures.get(by_value)
    except Fault:
        return context.kit.pictures.get(as_shown)


def _placed(spec: ImageSpec, picture: Picture, box: Box, context: Context) -> Box:
    """A cover centres the focus as nearly as it can; a contain leans towards it."""
    if spec.fit == "stretch":
        return box
    width, height = fitted(picture, box, cover=spec.fit == "cover").size
    across, down = (context.number(share, 0, 1) for share in spec.focus)
    return Box(
        box.x + _offset(box.width, width, across),
        box.y + _offset(box.height, height, down),
        width,
        height,
    )


def _offset(room: float, size: float, focus: float) -> float:
    if size <= room:
        return (room - size) * focus
    return min(0, max(room - size, room / 2 - size * focus))


def _whole_card(node: Node, spec: ImageSpec, picture: Picture, context: Context) -> Drawn:
    """A picture that lies the other way from the card is turned, unless the layout turns it."""
    trim = context.surface.card.trim
    turned = Box.centred(trim.centre, trim.height, trim.width)
    lie = (picture.width / picture.height - 1) * (1 if trim.width < trim.height else -1)
    if context.is_sideways or trim.width == trim.height or lie < _SIDEWAYS:
        return _filling(node, spec, picture, context.box("trim"), context)
    # Seen from behind, the edge that is the front's top lies on the other hand.
    drawn = _filling(node, spec, picture, turned, context)
    matrix = turn(-90 if context.back else 90, trim.centre)
    cause = f"{picture.name} lies the other way from the card, so it is turned a quarter"
    fault = Fault(
        cause, "To choose the way, turn the picture, or set rotate = 90 or -90.", subject="turned"
    )
    problems = (*drawn.problems, fault.at(None, severity="note"))
    return Drawn(
        (Group(drawn.ops, matrix),), problems, tuple(e.moved(matrix) for e in drawn.extents)
    )


def _filling(node: Node, spec: ImageSpec, picture: Picture, trim: Box, context: Context) -> Drawn:
    surface, card = (
        context.surface,
        context.surface.card._replace(width=trim.width, height=trim.height),
    )
    real = card._replace(width=card.width * surface.scale, height=card.height * surface.scale)
    stated = context.fill(spec.bleed or "")
    has = context.extent(stated, 0) if stated else whole_card.bleed_in(picture, real)
    area, bleed = trim.grown(has / surface.scale), trim.grown(surface.bleed)
    same_shape = whole_card.misfit(picture, area) <= _SAME_SHAPE
    placed = area if same_shape else fitted(picture, trim)
    density = context.kit.density * surface.scale
    if placed.grown(1e-6).holds(bleed):
        op = picture.draw(placed, density, context.color(spec.color))
    else:
        pixels = picture.pixels(placed, density, context.color(spec.color))
        op = whole_card.extended(pixels, placed, bleed, card.shape, picture.lossy)
    problems = _problems(picture, placed, context)
    if not same_shape:
        cause = (
            f"{picture.name} is not the shape of the card, so its edges are drawn out to fill it"
        )
        remedy = f"Make it {real.width:g} × {real.height:g} in proportion, or choose another size."
        problems += (Problem("warning", cause, remedy),)
    return Drawn((op,), problems, (Extent(node, False, bleed.corners),))


def _problems(picture: Picture, placed: Box, context: Context) -> tuple[Problem, ...]:
    inches = context.surface.scale / INCH
    dpi = min(picture.width / placed.width, picture.height / placed.height) / inches
    if not picture.raster or round(dpi) >= LOWEST_DPI:
        return picture.warnings
    cause = f"{picture.name} prints at {dpi:.0f} dpi, under {LOWEST_DPI}, and will look blurred"
    wanted = " × ".join(f"{side * inches * 300:.0f}" for side in placed.size)
    return (*picture.warnings, Problem("warning", cause, f"Use a picture of {wanted} pixels."))
