"""Lay out an image with fit = "card": turned to lie with the card, and out to its bleed."""

from cardgen.game.nodes import Node
from cardgen.game.schema.elements import ImageSpec, ReplacedSide
from cardgen.geometry import Box, rectangle, stretch, turn
from cardgen.layout.boxes import Ink, Placed, holding
from cardgen.layout.cards.picture_color import picture_color
from cardgen.layout.cards.picture_resolution import density_in, picture_warnings
from cardgen.layout.cards.setting_reader import SettingReader, Surface
from cardgen.pictures import picture_bleed
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, Problem
from cardgen.scene import Group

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
    note = Fault(cause, remedy, subject="turned").as_problem(severity="note")
    return turned._replace(problems=(*turned.problems, note))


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
    note = Fault(cause, remedy, subject=f"{side} cropped by {lost}").as_problem(severity="note")
    return Placed(
        bleed,
        (Group((op,), clip=rectangle(bleed)),),
        ink=Ink(bleed.corners, False, node.origin),
        problems=(*picture_warnings(picture, area, reader), note),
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
    problems = picture_warnings(picture, area, reader)
    if not same_shape:
        cause = (
            f"{picture.name} is not the shape of the card, so its edges are drawn out to fill it"
        )
        remedy = f"Make it {real.width:g} × {real.height:g} in proportion, or choose another size."
        problems += (Problem("warning", cause, remedy),)
    return Placed(
        bleed, (op,), ink=Ink(bleed.corners, False, node.origin_of("fit")), problems=problems
    )
