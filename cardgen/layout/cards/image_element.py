"""Lay out an image element."""

from cardgen import limits
from cardgen.game.nodes import Node
from cardgen.game.schema.elements import ImageSpec
from cardgen.geometry import Box, rectangle
from cardgen.layout.boxes import NOTHING, Ink, Measured, Placed
from cardgen.layout.cards.picture_color import picture_color, tint_of
from cardgen.layout.cards.picture_resolution import density_in, picture_warnings
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.cards.whole_card_image import as_whole_card
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, blaming, located, problem_at
from cardgen.scene import Group

_SLACK = 0.02


def measure_image(
    node: Node, spec: ImageSpec, width: float, height: float, reader: SettingReader
) -> Measured:
    if is_left_out(spec, reader):
        return NOTHING
    if not reader.with_values(spec.src):
        remedy = f'Name a file, or add when = "{spec.src}" if some cards have none.'
        fault = Fault("no picture is named", remedy, subject=f"blank {spec.src}")
        return NOTHING.with_only_problems([fault.as_problem(node.origin_of("src"), "warning")])
    picture = picture_of(spec, reader)
    if min(width, height) <= 0:
        fault = Fault("the picture's box has no area", "Give it a width and a height.")
        raise fault.about(node.box_origin)
    if spec.symbol_only and not picture.tinted:
        return NOTHING

    if spec.fit == "card" and {"zoom", "pan"} & spec.given:
        remedy = 'Use fit = "cover" with box = "bleed".'
        raise Fault("a whole card cannot be panned or zoomed", remedy).about(node.origin_of("fit"))

    def place(box: Box) -> Placed:
        with blaming(spec.src):  # Damage to a file may show only as it is decoded.
            placed = (as_whole_card if spec.fit == "card" else _in_box)(
                node, spec, picture, box, reader
            )
        return placed._replace(
            problems=tuple(located(p, node.origin_of("src")) for p in placed.problems)
        )

    room = Box(0, 0, width, height)
    return Measured(*(picture.fitted(room) if spec.fit == "contain" else room).size, place)


def is_left_out(spec: ImageSpec, reader: SettingReader) -> bool:
    """Whether the picture is optional, and this card has none."""
    if not spec.optional:
        return False
    sources = reader.with_values(spec.src), reader.with_shown_values(spec.src)
    is_blank = not reader.or_else(spec.src, "")
    return is_blank or all(map(reader.materials.pictures.is_unknown_name, sources))


def picture_of(spec: ImageSpec, reader: SettingReader) -> Picture:
    """A cell of 7 that shows as 007 may mean either 7.png or 007.png."""
    pictures, tinted = reader.materials.pictures, bool(tint_of(spec, reader))
    with blaming(spec.src):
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
    problems = picture_warnings(picture, area, reader)
    if spec.fit == "cover" and not area.grown(_SLACK).holds(box):
        cause = "the picture is panned or zoomed so that it leaves part of its box bare"
        remedy = "Pan it less, or zoom in further."
        problems += (problem_at(node.origin_of("pan", "zoom"), "warning", cause, remedy),)
    ink = Ink(area.within(box).corners, False, node.box_origin)
    return Placed(box, (op,), ink=ink, problems=problems)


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
