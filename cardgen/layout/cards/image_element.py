"""Lay out an image element."""

from cardgen.core import limits
from cardgen.core.colors import Color
from cardgen.core.diagnostics import (
    Diagnostic,
    locate_errors,
    located,
    worded_at,
    worded_diagnostic,
    worded_error,
)
from cardgen.core.geometry import Box, rectangle, stretch, turn
from cardgen.core.scene import Group
from cardgen.core.units import INCH
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import ImageSpec, ReplacedSide
from cardgen.layout.boxes import NOTHING, InkBounds, Measured, Placed, holding
from cardgen.layout.cards.setting_reader import SettingReader, Surface
from cardgen.pictures import picture_bleed
from cardgen.pictures.picture import Picture

# MERGED: The colour that an image element gives its picture.


def tint_of(spec: ImageSpec, reader: SettingReader) -> str:
    """Blank on a card whose cell for it is."""
    return reader.or_else(spec.tint or "", "")


def picture_color(spec: ImageSpec, reader: SettingReader) -> Color:
    """The element's own comes before that in [art]."""
    if tint := tint_of(spec, reader):
        return reader.color(tint)
    asked = "color" in spec.given
    own = None if asked else reader.resources.own_color(reader.with_values(spec.src))
    return own or reader.color(spec.color)


# MERGED: How fine a picture is drawn on a card, and the warning if it is too coarse.

LOWEST_DPI = 200


def density_in(reader: SettingReader) -> float:
    return reader.resources.pictures.density * reader.surface.scale


def printed_dpi(picture: Picture, area: Box, reader: SettingReader) -> float:
    density = min(picture.width / area.width, picture.height / area.height)
    return density * INCH / reader.surface.scale


def picture_warnings(picture: Picture, area: Box, reader: SettingReader) -> tuple[Diagnostic, ...]:
    inches, dpi = reader.surface.scale / INCH, printed_dpi(picture, area, reader)
    if not picture.raster or round(dpi) >= LOWEST_DPI:
        return picture.warnings
    cause = f"{picture.name} prints at {dpi:.0f} dpi, under {LOWEST_DPI}, and will look blurred"
    wanted = " × ".join(f"{side * inches * 300:.0f}" for side in area.size)
    return (
        *picture.warnings,
        worded_diagnostic("warning", cause, f"Use a picture of {wanted} pixels."),
    )


# MERGED: Lay out an image with fit = "card": turned to lie with the card, and out to its bleed.

# A camera's 4:3 is close to a turned card with a wide bleed, and must not be taken for one.
_EXACT_SHAPE = 0.005
# A picture that is within this share of square is never turned.
_SIDEWAYS = 0.15


def as_whole_card(
    node: Node, spec: ImageSpec, picture: Picture, box: Box, reader: SettingReader
) -> Placed:
    """A picture that lies the other way from the card is turned, unless the layout turns it."""
    trim = reader.surface.card.trim
    crosswise = (picture.width / picture.height - 1) * (1 if trim.width < trim.height else -1)
    is_upright = reader.is_sideways or trim.width == trim.height or crosswise < _SIDEWAYS
    if isinstance(spec, ReplacedSide) and not _has_the_shape(picture, is_upright, reader.surface):
        return _cropped(node, spec, picture, reader)
    if is_upright:
        return _out_to_bleed(node, spec, picture, reader.box("trim"), reader)
    sideways = _out_to_bleed(
        node, spec, picture, Box.centred(trim.centre, trim.height, trim.width), reader
    )
    # A back turns the other way, so that its top lies behind the front's.
    turned = holding(box, [sideways.moved(turn(-90 if reader.back else 90, trim.centre))])
    cause = f"{picture.name} lies the other way from the card, so it is turned a quarter"
    remedy = "To choose the way, turn the picture, or set rotate = 90 or -90."
    note = worded_error(cause, remedy, subject="turned").as_diagnostic(severity="note")
    return turned._replace(diagnostics=(*turned.diagnostics, note))


def _has_the_shape(picture: Picture, is_upright: bool, surface: Surface) -> bool:
    sides = [side * surface.scale for side in surface.card.trim.size]
    real = surface.card.resized(*(sides if is_upright else sides[::-1]))
    area = picture_bleed.area_for(picture, real)
    if is_upright or area == real.trim:
        return picture_bleed.misfit(picture, area) <= picture_bleed.SAME_SHAPE
    is_guess = not picture_bleed.stated_size(picture) and -area.x > max(picture_bleed.USUAL_BLEEDS)
    return not is_guess and picture_bleed.misfit(picture, area) <= _EXACT_SHAPE


def _cropped(node: Node, spec: ImageSpec, picture: Picture, reader: SettingReader) -> Placed:
    trim, bleed = reader.box("trim"), reader.box("bleed")
    area = picture.fitted(bleed, cover=True)
    op = picture.draw(area, density_in(reader), picture_color(spec, reader))
    lost = f"{1 - trim.width / area.width:.0%} of its width"
    lost += f" and {1 - trim.height / area.height:.0%} of its height"
    cause = f"{picture.name} is not the shape of the card, so it is cropped, and loses {lost}"
    width, height = (each * reader.surface.scale for each in trim.size)
    remedy = f"To choose what is kept, crop it to {width:g} × {height:g} in proportion."
    side = "back" if reader.back else "front"
    note = worded_error(cause, remedy, subject=f"{side} cropped by {lost}").as_diagnostic(
        severity="note"
    )
    return Placed(
        bleed,
        (Group((op,), clip=rectangle(bleed)),),
        ink=InkBounds(bleed.corners, False, node.origin),
        diagnostics=(*picture_warnings(picture, area, reader), note),
    )


def _out_to_bleed(
    node: Node, spec: ImageSpec, picture: Picture, trim: Box, reader: SettingReader
) -> Placed:
    surface, color = reader.surface, picture_color(spec, reader)
    real = surface.card.resized(trim.width * surface.scale, trim.height * surface.scale)
    stated = spec.bleed or ""
    if reader.with_values(stated):
        own = real.trim.grown(reader.nonnegative_length(stated, 0))
    else:
        own = picture_bleed.area_for(picture, real)
    meant_for = Box.around(map(stretch(real.trim, trim).apply, own.corners))
    bleed = surface.with_bleed(trim)
    same_shape = picture_bleed.misfit(picture, meant_for) <= picture_bleed.SAME_SHAPE
    area = meant_for if same_shape else picture.fitted(trim)
    if area.grown(1e-6).holds(bleed):
        op = picture.draw(area, density_in(reader), color)
    else:
        extension = picture_bleed.Extension(area, bleed, real.shape, picture.lossy)
        op = picture.reworked(area, density_in(reader), color, extension)
    diagnostics = picture_warnings(picture, area, reader)
    if not same_shape:
        cause = (
            f"{picture.name} is not the shape of the card, so its edges are drawn out to fill it"
        )
        remedy = f"Make it {real.width:g} × {real.height:g} in proportion, or choose another size."
        diagnostics += (worded_diagnostic("warning", cause, remedy),)
    return Placed(
        bleed,
        (op,),
        ink=InkBounds(bleed.corners, False, node.origin_of("fit")),
        diagnostics=diagnostics,
    )


_SLACK = 0.02


def measure_image(
    node: Node, spec: ImageSpec, width: float, height: float, reader: SettingReader
) -> Measured:
    if is_left_out(spec, reader):
        return NOTHING
    if not reader.with_values(spec.src):
        remedy = f'Name a file, or add when = "{spec.src}" if some cards have none.'
        fault = worded_error("no picture is named", remedy, subject=f"blank {spec.src}")
        return NOTHING.with_only_diagnostics(
            [fault.as_diagnostic(node.origin_of("src"), "warning")]
        )
    picture = picture_of(spec, reader)
    if min(width, height) <= 0:
        fault = worded_error("the picture's box has no area", "Give it a width and a height.")
        raise fault.about(node.box_origin)
    if spec.symbol_only and not picture.tinted:
        return NOTHING

    if spec.fit == "card" and {"zoom", "pan"} & spec.given:
        remedy = 'Use fit = "cover" with box = "bleed".'
        raise worded_error("a whole card cannot be panned or zoomed", remedy).about(
            node.origin_of("fit")
        )

    def place(box: Box) -> Placed:
        with locate_errors(spec.src):  # Damage to a file may show only as it is decoded.
            placed = (as_whole_card if spec.fit == "card" else _in_box)(
                node, spec, picture, box, reader
            )
        return placed._replace(
            diagnostics=tuple(located(p, node.origin_of("src")) for p in placed.diagnostics)
        )

    room = Box(0, 0, width, height)
    return Measured(*(picture.fitted(room) if spec.fit == "contain" else room).size, place)


def is_left_out(spec: ImageSpec, reader: SettingReader) -> bool:
    """Whether the picture is optional, and this card has none."""
    if not spec.optional:
        return False
    sources = reader.with_values(spec.src), reader.with_shown_values(spec.src)
    is_blank = not reader.or_else(spec.src, "")
    return is_blank or all(map(reader.resources.pictures.is_unknown_name, sources))


def picture_of(spec: ImageSpec, reader: SettingReader) -> Picture:
    """A cell of 7 that shows as 007 may mean either 7.png or 007.png."""
    pictures, tinted = reader.resources.pictures, bool(tint_of(spec, reader))
    with locate_errors(spec.src):
        source = reader.with_values(spec.src)
        source = source if pictures.has(source) else reader.with_shown_values(spec.src)
        return pictures.get(source, tinted, spec.keep_colors)


def _in_box(
    node: Node, spec: ImageSpec, picture: Picture, box: Box, reader: SettingReader
) -> Placed:
    area = picture_area(spec, picture, box, reader)
    op = picture.draw_part(area, box, density_in(reader), picture_color(spec, reader))
    if spec.fit == "cover" or not box.grown(_SLACK).holds(area):
        op = Group((op,), clip=rectangle(box))
    diagnostics = picture_warnings(picture, area, reader)
    if spec.fit == "cover" and not area.grown(_SLACK).holds(box):
        cause = "the picture is panned or zoomed so that it leaves part of its box bare"
        remedy = "Pan it less, or zoom in further."
        diagnostics += (worded_at(node.origin_of("pan", "zoom"), "warning", cause, remedy),)
    ink = InkBounds(area.within(box).corners, False, node.box_origin)
    return Placed(box, (op,), ink=ink, diagnostics=diagnostics)


def picture_area(spec: ImageSpec, picture: Picture, box: Box, reader: SettingReader) -> Box:
    """Where the picture lies: it centres its focus if it is the larger, or else aligns by it."""
    fitted = box if spec.fit == "stretch" else picture.fitted(box, cover=spec.fit == "cover")
    zoom = zoom_of(spec, reader)
    width, height = zoom * fitted.width, zoom * fitted.height
    across, down = (reader.number(reader.or_else(share, "0.5"), 0, 1) for share in spec.focus)
    x, y = reader.point([reader.or_else(way, "0") for way in spec.pan], box)
    x, y = x + _offset(box.width, width, across), y + _offset(box.height, height, down)
    return Box(x, y, width, height)


def zoom_of(spec: ImageSpec, reader: SettingReader) -> float:
    return reader.number(reader.or_else(spec.zoom, "1"), limits.LEAST_ZOOM, limits.MOST_ZOOM)


def _offset(room: float, size: float, focus: float) -> float:
    if size <= room:
        return (room - size) * focus
    return min(0, max(room - size, room / 2 - size * focus))
