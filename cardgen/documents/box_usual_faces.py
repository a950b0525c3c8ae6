"""The faces of a tuck box that has no layouts: the title, the card back and a fan of cards."""

from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from cardgen.colors import Color
from cardgen.geometry import Box, rectangle, shift, stretch, zoom
from cardgen.layout.labels import label_at, plain
from cardgen.layout.materials import Materials
from cardgen.proof.card_row_and_fan import fan
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.extents import extent_of
from cardgen.scene import Group, Op, Shape
from cardgen.text.typesetter import TextStyle, Typesetter


class BoxWording(NamedTuple):
    title: str
    subtitle: str
    contents: str


class UsualFaces:
    """In the art of the deck `drawn`, and in an ink that shows on the `ground`."""

    def __init__(
        self, wording: BoxWording, drawn: DrawnDeck, ground: Color, materials: Materials
    ) -> None:
        self._wording, self._drawn, self._ground = wording, drawn, ground
        self._typesetter = materials.typesetter
        ink = materials.palette.color("tint" if _is_dark(ground) else "accent")
        self._style = replace(plain(10, ink, align="center"), font="display", tracking=0.08)

    def art(self, name: str, face: Box, plates: bool) -> Iterator[Op]:
        """Upright. With `plates`, words lie on patches of the ground, to be read over a picture."""
        if name == "front":
            size = self._drawn.size
            place = stretch(size.trim, Box.centred(face.centre, size.width, size.height))
            yield Group((self._drawn.usual_back,), place, size.outline(-0.2))
            return
        lines = [(self._wording.title, self._style, face)]
        if name == "rear":
            lines = self._rear_lines(face)
            yield self._fan(_band(face, 0.4, 0.43))
        words = [centred_words(self._typesetter, *line) for line in lines]
        for box in filter(None, (extent_of([line]) for line in words if plates)):
            plate = Box.centred(box.centre, box.width + 4, box.height + 1)
            yield Shape(rectangle(plate, 1.5), self._ground)
        yield from words

    def _rear_lines(self, face: Box) -> list[tuple[str, TextStyle, Box]]:
        italic = replace(self._style, font="body", italic=True, tracking=0)
        small = plain(8, self._style.color, align="center")
        return [
            (self._wording.title, self._style, _band(face, 0.16, 0.16)),
            (self._wording.subtitle, italic, _band(face, 0.31, 0.06)),
            (self._wording.contents, small, _band(face, 0.85, 0.06)),
        ]

    def _fan(self, room: Box) -> Op:
        held = fan(self._drawn, 3)
        scale = min(0.9 * room.width / held.width, room.height / held.height)
        at = Box.centred(room.centre, held.width * scale, held.height * scale)
        return Group(held.ops, zoom(scale).then(shift(at.x, at.y)))


def centred_words(typesetter: Typesetter, text: str, style: TextStyle, box: Box) -> Op:
    """One line, as large as suits the box."""
    style = replace(style, size=min(0.55 * box.height, 8))
    start = -0.42 * box.width, 0.33 * style.size
    return Group(label_at(typesetter, text, style, start, 0.84 * box.width), shift(*box.centre))


def _band(face: Box, top: float, height: float) -> Box:
    return Box(face.x, face.y + top * face.height, face.width, height * face.height)


def _is_dark(color: Color) -> bool:
    return 0.3 * color.red + 0.6 * color.green + 0.1 * color.blue < 0.5
