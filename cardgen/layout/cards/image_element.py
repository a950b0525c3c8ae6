"""Lay out an image element."""

from contextlib import suppress

from cardgen.game.nodes import Node
from cardgen.game.schema.elements import ImageSpec
from cardgen.geometry import Box, rectangle
from cardgen.layout.boxes import NOTHING, Ink, Measured, Placed
from cardgen.layout.cards.picture_resolution import density_in, picture_warnings
from cardgen.layout.cards.setting_reader import SettingReader
from cardgen.layout.cards.whole_card_image import as_whole_card
from cardgen.pictures.picture import Picture
from cardgen.problems import Fault, blaming, located
from cardgen.scene import Group


def measure_image(
    node: Node, spec: ImageSpec, width: float, height: float, reader: SettingReader
) -> Measured:
    if not reader.with_values(spec.src):
        remedy = f'Name a file, or add when = "{spec.src}" if some cards have none.'
        fault = Fault("no picture is named", remedy, subject=f"blank {spec.src}")
        return NOTHING.with_only_problems([fault.as_problem(node.origin_of("src"), "warning")])
    if min(width, height) <= 0:
        fault = Fault("the picture's box has no area", "Give it a width and a height.")
        raise fault.about(node.box_origin)
    picture = _picture(spec.src, reader)
    if spec.symbol_only and not picture.tinted:
        return NOTHING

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


def _picture(source: str, reader: SettingReader) -> Picture:
    """A cell of 7 that shows as 007 may mean either 7.png or 007.png."""
    with suppress(Fault):
        return reader.materials.pictures.get(reader.with_values(source))
    with blaming(source):
        return reader.materials.pictures.get(reader.with_shown_values(source))


def _in_box(
    node: Node, spec: ImageSpec, picture: Picture, box: Box, reader: SettingReader
) -> Placed:
    area = box if spec.fit == "stretch" else _area_around_focus(spec, picture, box, reader)
    op = picture.draw(area, density_in(reader), reader.color(spec.color))
    if spec.fit == "cover":
        op = Group((op,), clip=rectangle(box))
    ink = Ink(area.within(box).corners, False, node.box_origin)
    return Placed(box, (op,), ink=ink, problems=picture_warnings(picture, area, reader))


def _area_around_focus(spec: ImageSpec, picture: Picture, box: Box, reader: SettingReader) -> Box:
    """Where the picture lies: "cover" centres the focus if it can, "contain" aligns by it."""
    width, height = picture.fitted(box, cover=spec.fit == "cover").size
    across, down = (reader.number(share, 0, 1) for share in spec.focus)
    x, y = _offset(box.width, width, across), _offset(box.height, height, down)
    return Box(box.x + x, box.y + y, width, height)


def _offset(room: float, size: float, focus: float) -> float:
    if size <= room:
        return (room - size) * focus
    return min(0, max(room - size, room / 2 - size * focus))
