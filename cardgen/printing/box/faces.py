"""The art on a tuck box's faces: from the layouts that a game's [box] names, or the default."""

from collections.abc import Callable, Iterable, Iterator, Mapping
from dataclasses import replace
from functools import cache, partial
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.geometry import IDENTITY, Box, Matrix, box_to_box, rectangle, scaling, translation
from cardgen.core.origins import Origin, located_text
from cardgen.core.scene import Group, Op, Scene, Shape, Text, extent_of
from cardgen.game.rows import Row
from cardgen.layout.text_boxes import label_at, label_style
from cardgen.printing.box.box_colors import BoxColors
from cardgen.printing.box.dieline import BLEED, FACES, BoxInterior, notch_box
from cardgen.proof.card_pictures import CARD_BACK, CARD_FAN, draw_fan_of, draw_usual_back
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import (
    LayoutArea,
    Proof,
    check_layout_name,
    draw_layout,
    game_placeholders,
)
from cardgen.proof.showcase import Showcase
from cardgen.text.typesetter import TextStyle, Typesetter


class CustomFaces(NamedTuple):
    """The faces that a game draws with its own layouts: upright, and by their keys in [box]."""

    scenes: Mapping[str, Scene]
    diagnostics: tuple[Diagnostic, ...]


def face_areas(
    proof: Proof, drawn: DrawnDeck, inside: BoxInterior, contents: str, colors: BoxColors
) -> dict[str, LayoutArea]:
    """Return the area of each face, and of the wrap, by its key in [box]."""
    row = game_placeholders(proof).updated(_box_columns(inside, contents, colors))
    repeats = (node.spec.repeat for node in proof.game.nodes)
    shows_pictures = any(repeat and repeat.over == "pictures" for repeat in repeats)
    tables = {"pictures": Showcase(proof, drawn).pictures() if shows_pictures else []}
    drawings: dict[str, Callable[[], Scene]] = {
        CARD_FAN: cache(partial(_draw_showcase, proof, drawn)),
        CARD_BACK: partial(draw_usual_back, drawn),
    }
    sizes = {"wrap": (inside.girth, inside.height)} | {key: inside.face_size(key) for key in FACES}
    return {
        key: LayoutArea(*size, row, BLEED, key == "wrap", tables, drawings)
        for key, size in sizes.items()
    }


def _draw_showcase(proof: Proof, drawn: DrawnDeck) -> Scene:
    return draw_fan_of(drawn, Showcase(proof, drawn).cards())


def draw_custom_faces(
    proof: Proof, areas: Mapping[str, LayoutArea], inside: BoxInterior
) -> CustomFaces:
    scenes, diagnostics = dict[str, Scene](), list[Diagnostic]()
    for key, name in vars(proof.game.box).items():
        if name is None:
            continue
        origin = proof.game.origin / "box" / key
        try:
            check_layout_name(proof, located_text(name, origin))
        except InputError as error:
            diagnostics.append(error.as_diagnostic(origin))
            continue
        scenes[key], found = draw_layout(proof, name, areas[key])
        diagnostics += (*found, *_check_notch(key, scenes[key], inside, origin))
    return CustomFaces(scenes, tuple(diagnostics))


def _box_columns(inside: BoxInterior, contents: str, colors: BoxColors) -> Row:
    """Return the values that a layout for the box can use as columns."""
    lengths = {f"box_{side}": length for side, length in inside._asdict().items()}
    lengths["notch_depth"] = notch_box(Box(0, 0, inside.width, inside.height)).height
    columns = {name: f"{mm:g}mm" for name, mm in lengths.items()}
    columns |= {f"box_{name}": color.hex for name, color in colors._asdict().items()}
    return Row({"contents": contents} | columns)


def _check_notch(
    key: str, scene: Scene, inside: BoxInterior, origin: Origin
) -> Iterator[Diagnostic]:
    if key not in ("rear", "wrap"):
        return
    start = inside.start_of("rear") if key == "wrap" else 0
    notch = notch_box(Box(start, 0, inside.width, inside.height))
    if any(map(notch.overlaps, _text_boxes(scene.ops))):
        yield Diagnostic.warning(
            "box-notch-cuts-text", origin, depth=notch.height, width=notch.width
        )


def _text_boxes(ops: Iterable[Op], matrix: Matrix = IDENTITY) -> Iterator[Box]:
    for op in ops:
        if isinstance(op, Group):
            yield from _text_boxes(op.ops, op.matrix.then(matrix))
        elif isinstance(op, Text):
            (x, baseline), height = op.origin, op.size * op.font.cap_height
            letters = Box(x, baseline - height, op.width, height)
            yield Box.around(map(matrix.apply, letters.corners))


class DefaultFaces:
    """The faces that have no layout, drawn from the title, the card back and a fan of cards."""

    def __init__(self, proof: Proof, drawn: DrawnDeck, contents: str, colors: BoxColors) -> None:
        self._proof, self._game, self._contents, self._drawn = proof, proof.game, contents, drawn
        self._typesetter, self.background = proof.resources.typesetter, colors.color
        style = label_style(10, colors.ink, align="center")
        self._style = replace(style, font="display", tracking=0.08)

    def draw(self, name: str, face: Box, over_art: bool) -> Iterator[Op]:
        """Draw a face upright. Words that lie `over_art` get patches of the background."""
        if name == "front":
            size = self._drawn.size
            place = box_to_box(size.trim, Box.centred(face.centre, size.width, size.height))
            yield Group(draw_usual_back(self._drawn).ops, place)
            return
        lines = [(self._game.title, self._style, face)]
        if name == "rear":
            lines = self._rear_lines(face)
            yield self._fan(_band(face, 0.4, 0.43))
        words = [centred_line(self._typesetter, *line) for line in lines]
        for box in filter(None, (extent_of([line]) for line in words if over_art)):
            patch = Box.centred(box.centre, box.width + 4, box.height + 1)
            yield Shape(rectangle(patch, 1.5), self.background)
        yield from words

    def _rear_lines(self, face: Box) -> list[tuple[str, TextStyle, Box]]:
        italic = replace(self._style, font="body", italic=True, tracking=0)
        small = label_style(8, self._style.color, align="center")
        return [
            (self._game.title, self._style, _band(face, 0.16, 0.16)),
            (self._game.subtitle, italic, _band(face, 0.31, 0.06)),
            (self._contents, small, _band(face, 0.85, 0.06)),
        ]

    def _fan(self, room: Box) -> Op:
        cards = _draw_showcase(self._proof, self._drawn)
        scale = min(0.9 * room.width / cards.width, room.height / cards.height)
        box = Box.centred(room.centre, cards.width * scale, cards.height * scale)
        return Group(cards.ops, scaling(scale).then(translation(box.x, box.y)))


def centred_line(typesetter: Typesetter, text: str, style: TextStyle, box: Box) -> Op:
    """Set one line of text, as large as suits the box."""
    style = replace(style, size=min(0.55 * box.height, 8))
    start = -0.42 * box.width, 0.33 * style.size
    return Group(
        label_at(typesetter, text, style, start, 0.84 * box.width), translation(*box.centre)
    )


def _band(face: Box, top: float, height: float) -> Box:
    return Box(face.x, face.y + top * face.height, face.width, height * face.height)
