"""The faces of a tuck box that a game draws itself, with the layouts that its [box] names."""

from collections.abc import Iterable, Iterator, Mapping
from typing import NamedTuple

from cardgen.game.rows import Row
from cardgen.geometry import IDENTITY, Box, Matrix
from cardgen.origins import Origin, located_text
from cardgen.problems import Fault, Problem, problem_at
from cardgen.proof.draw_and_check import Proof
from cardgen.proof.named_layouts import about_the_game, check_layout_name, draw_layout
from cardgen.scene import Group, Op, Scene, Text
from cardgen.sheets.tuck_box import Inside, notch_in
from cardgen.sheets.tuck_box_marks import BLEED


class BoxArt(NamedTuple):
    """`scenes` are upright, and by their keys in [box]."""

    scenes: Mapping[str, Scene]
    problems: tuple[Problem, ...]


def box_art(proof: Proof, inside: Inside, contents: str) -> BoxArt:
    row = about_the_game(proof).updated(_about_the_box(inside, contents))
    scenes, problems = dict[str, Scene](), list[Problem]()
    for key, name in vars(proof.game.box).items():
        if name is None:
            continue
        origin, is_wrap = proof.game.origin / "box" / key, key == "wrap"
        try:
            check_layout_name(proof, located_text(name, origin))
        except Fault as fault:
            problems.append(fault.as_problem(origin))
            continue
        size = (inside.girth, inside.height) if is_wrap else inside.upright(key)
        scenes[key], found = draw_layout(proof, name, *size, row, BLEED, ends_meet=is_wrap)
        problems += (*found, *_bitten_text(key, scenes[key], inside, origin))
    return BoxArt(scenes, tuple(problems))


def _about_the_box(inside: Inside, contents: str) -> Row:
    lengths = {f"box_{side}": length for side, length in inside._asdict().items()}
    lengths["notch_depth"] = notch_in(Box(0, 0, inside.width, inside.height)).height
    return Row({"contents": contents} | {name: f"{mm:g}mm" for name, mm in lengths.items()})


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
