"""The faces of a tuck box that a game draws itself, with the layouts that its [box] names."""

from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import NamedTuple

from cardgen.core.colors import Color
from cardgen.core.diagnostics import Diagnostic, InputError, worded_at
from cardgen.core.geometry import IDENTITY, Box, Matrix, rectangle, shift, stretch, zoom
from cardgen.core.origins import Origin, located_text
from cardgen.core.scene import Group, Op, Scene, Shape, Text
from cardgen.game.rows import Row
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import label_at, plain
from cardgen.printing.box.pattern import BLEED, InnerSize, notch_in
from cardgen.proof.card_pictures import fan
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.named_layouts import about_the_game, check_layout_name, draw_layout
from cardgen.proof.proof import Proof
from cardgen.render.extents import extent_of
from cardgen.text.typesetter import TextStyle, Typesetter


class BoxArt(NamedTuple):
    """`scenes` are upright, and by their keys in [box]."""

    scenes: Mapping[str, Scene]
    diagnostics: tuple[Diagnostic, ...]


def box_art(proof: Proof, inside: InnerSize, contents: str) -> BoxArt:
    row = about_the_game(proof).updated(_about_the_box(inside, contents))
    scenes, diagnostics = dict[str, Scene](), list[Diagnostic]()
    for key, name in vars(proof.game.box).items():
        if name is None:
            continue
        origin, is_wrap = proof.game.origin / "box" / key, key == "wrap"
        try:
            check_layout_name(proof, located_text(name, origin))
        except InputError as fault:
            diagnostics.append(fault.as_diagnostic(origin))
            continue
        size = (inside.girth, inside.height) if is_wrap else inside.upright(key)
        scenes[key], found = draw_layout(proof, name, *size, row, BLEED, ends_meet=is_wrap)
        diagnostics += (*found, *_bitten_text(key, scenes[key], inside, origin))
    return BoxArt(scenes, tuple(diagnostics))


def _about_the_box(inside: InnerSize, contents: str) -> Row:
    lengths = {f"box_{side}": length for side, length in inside._asdict().items()}
    lengths["notch_depth"] = notch_in(Box(0, 0, inside.width, inside.height)).height
    return Row({"contents": contents} | {name: f"{mm:g}mm" for name, mm in lengths.items()})


def _bitten_text(key: str, scene: Scene, inside: InnerSize, origin: Origin) -> Iterator[Diagnostic]:
    if key not in ("rear", "wrap"):
        return
    start = inside.start_of("rear") if key == "wrap" else 0
    notch = notch_in(Box(start, 0, inside.width, inside.height))
    if any(map(notch.overlaps, _text_boxes(scene.ops))):
        cause = "the thumb notch, at the top of the rear wall, cuts into text"
        remedy = (
            f"Keep text {notch.height:.1f} mm from the top, in the middle {notch.width:.0f} mm."
        )
        yield worded_at(origin, "warning", cause, remedy)


def _text_boxes(ops: Iterable[Op], matrix: Matrix = IDENTITY) -> Iterator[Box]:
    for op in ops:
        if isinstance(op, Group):
            yield from _text_boxes(op.ops, op.matrix.then(matrix))
        elif isinstance(op, Text):
            (x, baseline), height = op.origin, op.size * op.font.cap_height
            letters = Box(x, baseline - height, op.width, height)
            yield Box.around(map(matrix.apply, letters.corners))


# MERGED: The faces of a tuck box that has no layouts: the title, the card back and a fan of cards.


class BoxWording(NamedTuple):
    title: str
    subtitle: str
    contents: str


class UsualFaces:
    """In the art of the deck `drawn`, and in an ink that shows on the `ground`."""

    def __init__(
        self, wording: BoxWording, drawn: DrawnDeck, ground: Color, resources: Resources
    ) -> None:
        self._wording, self._drawn, self._ground = wording, drawn, ground
        self._typesetter = resources.typesetter
        ink = resources.palette.color("tint" if _is_dark(ground) else "accent")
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
