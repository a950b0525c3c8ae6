"""The faces of a tuck box that a game draws itself, with the layouts that its [box] names."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.card_shapes.rectangle import RECTANGLE
from cardgen.game.rows import Row
from cardgen.geometry import IDENTITY, Box, Matrix
from cardgen.layout.cards.setting_reader import Surface
from cardgen.layout.cards.sides import SideLayout
from cardgen.origins import Origin
from cardgen.phrases import suggest
from cardgen.problems import Problem, problem_at
from cardgen.proof.draw_and_check import Proof
from cardgen.proof.named_layouts import DrawnLayout, about_the_game, draw_layout
from cardgen.proof.rows_to_repeat_over import AnswerTables
from cardgen.scene import Group, Op, Scene, Text
from cardgen.sheets.tuck_box import Inside, notch_in
from cardgen.sheets.tuck_box_marks import BLEED


class BoxArt(NamedTuple):
    """`scenes` are upright, and by their keys in [box]."""

    scenes: Mapping[str, Scene]
    problems: tuple[Problem, ...]


def box_art(proof: Proof, inside: Inside, contents: str) -> BoxArt:
    game, layouts = proof.game, proof.game.layouts[RECTANGLE]
    scenes, problems = dict[str, Scene](), list[Problem]()
    for key, name in game.box.model_dump(exclude_none=True).items():
        origin = game.origin / "box" / key
        if name in layouts:
            row = about_the_game(proof).updated(_about_the_box(inside, contents))
            scenes[key], found = _drawn(proof, key, name, inside, row)
            problems += (*found, *_bitten_text(key, scenes[key], inside, origin))
        else:
            remedy = f"Add [layouts.{name}.…] tables. {suggest(name, layouts)}"
            problems.append(problem_at(origin, "error", f'there is no layout "{name}"', remedy))
    return BoxArt(scenes, tuple(problems))


def _about_the_box(inside: Inside, contents: str) -> Row:
    lengths = {f"box_{side}": length for side, length in inside._asdict().items()}
    lengths["notch_depth"] = notch_in(Box(0, 0, inside.width, inside.height)).height
    return Row({"contents": contents} | {name: f"{mm:g}mm" for name, mm in lengths.items()})


def _drawn(proof: Proof, key: str, name: str, inside: Inside, row: Row) -> DrawnLayout:
    if key != "wrap":
        return draw_layout(proof, name, *inside.upright(key), row, BLEED)
    size = CardSize(name, inside.girth, inside.height, RECTANGLE)
    surface = Surface(size, BLEED, safe_margin=0, scale=1, ends_meet=True)
    tables = AnswerTables(proof.answers, proof.game.dealt.cards)
    layout = SideLayout(proof.game.layouts[RECTANGLE], surface, proof.materials, tables)
    placed = layout.elements(name, row)
    return DrawnLayout(Scene(size.width, size.height, placed.ops), placed.problems)


def _bitten_text(key: str, scene: Scene, inside: Inside, origin: Origin) -> Iterator[Problem]:
    if key not in ("rear", "wrap"):
        return
    start = inside.start_of("rear") if key == "wrap" else 0
    notch = notch_in(Box(start, 0, inside.width, inside.height))
    if any(map(notch.overlaps, _text_boxes(scene.ops))):
        cause = "the thumb notch, at the top of the rear wall, cuts into text"
        remedy = (
            f"Keep text {notch.height:.1f} mm from the top, in the middle {notch.width:.0f} mm."
        )
        yield problem_at(origin, "warning", cause, remedy)


def _text_boxes(ops: Iterable[Op], matrix: Matrix = IDENTITY) -> Iterator[Box]:
    for op in ops:
        if isinstance(op, Group):
            yield from _text_boxes(op.ops, op.matrix.then(matrix))
        elif isinstance(op, Text):
            (x, baseline), height = op.origin, op.size * op.font.cap_height
            letters = Box(x, baseline - height, op.width, height)
            yield Box.around(map(matrix.apply, letters.corners))
