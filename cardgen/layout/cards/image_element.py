"""Lay out an image element."""

from contextlib import suppress

from cardgen.game.nodes import Node
from cardgen.game.schema.elements import ImageSpec
from cardgen.geometry import Box, rectangle, turn
from cardgen.layout.boxes import NOTHING, Ink, Measured, Placed, holding
from cardgen.layout.cards.scope import Scope
from cardgen.pictures import whole_card
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, Problem, blaming, located
from cardgen.scene import Group
from cardgen.units import INCH

LOWEST_DPI = 200
_SAME_SHAPE = 0.015
# A picture that is within this share of square is never turned.
_SIDEWAYS = 0.15


def measure_image(
    node: Node, spec: ImageSpec, width: float, height: float, scope: Scope
) -> Measured:
    if not scope.fill(spec.src):
        remedy = f'Name a file, or add when = "{spec.src}" if some cards have none.'
        fault = Fault("no picture is named", remedy, subject=f"blank {spec.src}")
        return NOTHING.with_problems([fault.at(node.origin_of("src"), "warning")])
    if min(width, height) <= 0:
        fault = Fault("the picture's box has no area", "Give it a width and a height.")
        raise fault.about(node.box_origin)
    picture = _picture(spec.src, scope)
    if spec.symbol_only and not picture.tinted:
        return NOTHING

    def place(box: Box) -> Placed:
        with blaming(spec.src):  # Damage to a file may show only as it is decoded.
            placed = (_as_whole_card if spec.fit == "card" else _in_box)(
                node, spec, picture, box, scope
            )
        return placed._replace(
            problems=tuple(located(p, node.origin_of("src")) for p in placed.problems)
        )

    room = Box(0, 0, width, height)
    return Measured(*(picture.fitted(room) if spec.fit == "contain" else room).size, place)


def _picture(source: str, scope: Scope) -> Picture:
    """A cell of 7 that shows as 007 may mean either 7.png or 007.png."""
    with suppress(Fault):
        return scope.materials.pictures.get(scope.fill(source))
    with blaming(source):
        return scope.materials.pictures.get(scope.text(source))


def _in_box(node: Node, spec: ImageSpec, picture: Picture, box: Box, scope: Scope) -> Placed:
    area = box if spec.fit == "stretch" else _round_focus(spec, picture, box, scope)
    op = picture.draw(area, _density(scope), scope.color(spec.color))
    if spec.fit == "cover":
        op = Group((op,), clip=rectangle(box))
    ink = Ink(area.within(box).corners, False, node.box_origin)
    return Placed(box, (op,), ink=ink, problems=_warnings(picture, area, scope))


def _density(scope: Scope) -> float:
    return scope.materials.pictures.density * scope.surface.scale


def _round_focus(spec: ImageSpec, picture: Picture, box: Box, scope: Scope) -> Box:
    """A cover centres the focus as nearly as it can; a contain leans towards it."""
    width, height = picture.fitted(box, cover=spec.fit == "cover").size
    across, down = (scope.number(share, 0, 1) for share in spec.focus)
    x, y = _offset(box.width, width, across), _offset(box.height, height, down)
    return Box(box.x + x, box.y + y, width, height)


def _offset(room: float, size: float, focus: float) -> float:
    if size <= room:
        return (room - size) * focus
    return min(0, max(room - size, room / 2 - size * focus))


def _as_whole_card(node: Node, spec: ImageSpec, picture: Picture, box: Box, scope: Scope) -> Placed:
    """A picture that lies the other way from the card is turned, unless the layout turns it."""
    trim = scope.surface.card.trim
    crosswise = (picture.width / picture.height - 1) * (1 if trim.width < trim.height else -1)
    if scope.is_sideways or trim.width == trim.height or crosswise < _SIDEWAYS:
        return _out_to_bleed(node, spec, picture, scope.box("trim"), scope)
    sideways = _out_to_bleed(
        node, spec, picture, Box.centred(trim.centre, trim.height, trim.width), scope
    )
    # A back turns the other way, so that its top lies behind the front's.
    turned = holding(box, [sideways.moved(turn(-90 if scope.back else 90, trim.centre))])
    cause = f"{picture.name} lies the other way from the card, so it is turned a quarter"
    remedy = "To choose the way, turn the picture, or set rotate = 90 or -90."
    note = Fault(cause, remedy, subject="turned").at(severity="note")
    return turned._replace(problems=(*turned.problems, note))


def _out_to_bleed(node: Node, spec: ImageSpec, picture: Picture, trim: Box, scope: Scope) -> Placed:
    surface, color = scope.surface, scope.color(spec.color)
    real = surface.card.resized(trim.width * surface.scale, trim.height * surface.scale)
    stated = spec.bleed or ""
    own_bleed = scope.size(stated, 0) if scope.fill(stated) else whole_card.bleed_in(picture, real)
    meant_for, bleed = trim.grown(own_bleed / surface.scale), trim.grown(surface.bleed)
    same_shape = whole_card.misfit(picture, meant_for) <= _SAME_SHAPE
    area = meant_for if same_shape else picture.fitted(trim)
    if area.grown(1e-6).holds(bleed):
        op = picture.draw(area, _density(scope), color)
    else:
        pixels = picture.pixels(area, _density(scope), color)
        op = whole_card.extended(pixels, area, bleed, real.shape, picture.lossy)
    problems = _warnings(picture, area, scope)
    if not same_shape:
        cause = (
            f"{picture.name} is not the shape of the card, so its edges are drawn out to fill it"
        )
        remedy = f"Make it {real.width:g} × {real.height:g} in proportion, or choose another size."
        problems += (Problem("warning", cause, remedy),)
    return Placed(
        bleed, (op,), ink=Ink(bleed.corners, False, node.origin_of("fit")), problems=problems
    )


def _warnings(picture: Picture, area: Box, scope: Scope) -> tuple[Problem, ...]:
    inches = scope.surface.scale / INCH
    dpi = min(picture.width / area.width, picture.height / area.height) / inches
    if not picture.raster or round(dpi) >= LOWEST_DPI:
        return picture.warnings
    cause = f"{picture.name} prints at {dpi:.0f} dpi, under {LOWEST_DPI}, and will look blurred"
    wanted = " × ".join(f"{side * inches * 300:.0f}" for side in area.size)
    return (*picture.warnings, Problem("warning", cause, f"Use a picture of {wanted} pixels."))
