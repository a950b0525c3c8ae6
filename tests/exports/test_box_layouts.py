"""A box that a game draws with its own layouts, judged once it is folded."""

import itertools
import re
from pathlib import Path

import numpy as np
import pytest
from conftest import TITLE, problems, run
from folded_box import PER_MM, closed, pieces
from measure import BLUE, GREEN, RED, WHITE, near, text_of

COLORS = {
    "front": RED,
    "right": GREEN,
    "rear": BLUE,
    "left": (255, 255, 0),
    "lid": (255, 0, 255),
    "base": (0, 255, 255),
}
NAVY = (0, 0, 128)
# One piece, and two.
papers = pytest.mark.parametrize("paper", ["a4", "a5"])


def boxed(make, **layouts):
    """Each of [box]'s keys has a layout of its own name, whose elements are given one to a line."""
    lines = ['title = "Harbour"', 'themes.default.colors.box = "navy"']
    lines += (f'box.{key} = "{key}"' for key in layouts)
    lines += (f"[layouts.{key}]\n{elements}" for key, elements in layouts.items())
    return make("\n".join((*lines, TITLE)), "name,count\nShip,40")


def ground(fill):
    return f'ground = {{ type = "rect", box = "bleed", fill = {fill} }}\n'


def coloured(make, more=""):
    return boxed(make, **{key: ground(f'"rgb{rgb}"') + more for key, rgb in COLORS.items()})


def exported(game, *options):
    run("export", "box", game, "--strict", "--out", "out", *options)
    return next(Path("out").glob("*.pdf"))


def where(face, color):
    """The box round a colour, in millimetres from the face's top left corner."""
    ys, xs = np.nonzero(np.abs(face - color).max(axis=2) < 40)
    edges = xs.min(), ys.min(), xs.max() + 1, ys.max() + 1
    return pytest.approx([edge / PER_MM for edge in edges], abs=0.4)


@pytest.mark.slow
@papers
def test_each_face_lands_upright_on_the_closed_box(make, paper):
    mark = 'mark = { type = "rect", box = ["2mm", "3mm", "9mm", "4mm"], fill = "white" }'
    faces = closed(exported(coloured(make, mark), "--paper", paper))
    sizes = {"front": (65, 90.4), "left": (90.4, 14.7), "lid": (65, 14.7)}
    sizes |= {"rear": sizes["front"], "right": sizes["left"], "base": sizes["lid"]}
    for name, face in faces.items():
        assert where(face, WHITE) == [2, 3, 11, 7], name
        assert where(face, COLORS[name]) == [0, 0, sizes[name][0] - 0.2, sizes[name][1] - 0.2], name


@pytest.mark.slow
@papers
def test_the_faces_have_no_marks_and_none_spills_onto_another(make, paper):
    faces = closed(exported(coloured(make), "--paper", paper))
    faces["rear"][: 8 * PER_MM, 22 * PER_MM : 43 * PER_MM] = BLUE  # The notch is cut away.
    for name, face in faces.items():
        assert (face[1:-1, 1:-1] == COLORS[name]).all(), name


@papers
def test_art_bleeds_past_every_cut_edge(make, paper):
    parts = pieces(exported(coloured(make), "--paper", paper))
    walls = [(piece, *edges) for piece in parts for edges in itertools.pairwise(piece.xs)]
    for name, (piece, left, right) in zip(COLORS, walls, strict=False):
        (top, bottom), x = piece.walls, left + 5
        above, below = ("lid" if name == "front" else name), ("base" if name == "rear" else name)
        beyond = {(x, top - 1.7): above, (x, bottom + 1.7): below}
        beyond |= {(left - 1.7, top + 9): name} if left == piece.xs[0] else {}
        beyond |= {(right + 1, top + 9): name} if right == piece.xs[-1] else {}
        for end, y in {"front": [("lid", top - 5)], "rear": [("base", bottom + 5)]}.get(name, ()):
            beyond |= {(left - 0.6, y): end, (right + 0.6, y): end}
        for at, face in beyond.items():
            assert near(piece.color(*at), COLORS[face]), (name, at)


def wrapped(make, wrap):
    return boxed(make, wrap=wrap, front="", right="", rear="", left="")


def round_the_box(faces):
    """The four walls side by side, as they stand."""
    return [faces["front"], np.rot90(faces["right"]), faces["rear"], np.rot90(faces["left"], -1)]


@pytest.mark.slow
@papers
def test_a_wrap_is_continuous_round_every_corner(make, paper):
    fade = ground('{ angle = 0, stops = ["red", "lime", "blue", "red"] }')
    faces = closed(exported(wrapped(make, fade), "--paper", paper))
    rows = [wall[300, 2:-2] for wall in round_the_box(faces)]
    assert near(rows[0][0], RED) and near(np.concatenate(rows)[int(159.4 / 3 * PER_MM)], GREEN)
    for before, after in itertools.pairwise([*rows, rows[0]]):
        assert near(before[-1], after[0])
    assert near(faces["lid"][-2, 20], NAVY) and near(faces["base"][-2, 20], NAVY)


@pytest.mark.slow
@papers
def test_a_wrap_can_place_things_by_its_walls_and_across_the_seam(make, paper):
    def spot(name, x):
        box = f'{{ size = "10mm", center = ["{x}", "40mm"] }}'
        return f'{name} = {{ type = "rect", box = {box}, fill = "{name}" }}\n'

    wrap = spot("red", "0") + spot("lime", "{box_width} + {box_depth}")
    front, right, rear, left = round_the_box(
        closed(exported(wrapped(make, wrap), "--paper", paper))
    )
    assert where(front, RED) == [0, 35, 5, 45] and where(rear, GREEN) == [0, 35, 5, 45]
    assert where(left, RED) == [9.5, 35, 14.5, 45] and where(right, GREEN) == [9.5, 35, 14.5, 45]


@pytest.mark.slow
def test_the_usual_faces_can_be_read_over_a_wrap_in_their_own_ink(make):
    faces = closed(exported(boxed(make, wrap=ground('"tint"'))))
    for name in ("left", "right"):
        left, top, right, bottom = where(faces[name], NAVY).expected
        plate = faces[name][int(top * PER_MM) : int(bottom * PER_MM), int(left * PER_MM) :]
        assert 25 < right - left < 60 and bottom - top > 8
        assert plate[20:-20, 20:120].max() > 200


def test_the_placeholders(make):
    words = "{title}: {contents} in {box_width} {box_height} {box_depth} {notch_depth}"
    game = boxed(
        make, front=f'words = {{ type = "text", text = "{words}", box = {{ inset = "3mm" }} }}'
    )
    assert "Harbour: 40 cards in 65mm 90.4mm 14.7mm 7.2mm" in text_of(exported(game))


def test_an_error_stops_the_box_and_the_check_but_not_the_build(make):
    game = boxed(make, lid='words = { type = "text", text = "{titel}" }')
    (error,) = problems(game)
    assert (error["file"], error["line"], error["key"]) == (
        "game.toml",
        7,
        "layouts.lid.words",
    )
    assert 'Did you mean "title"?' in run("export", "box", game, "--out", "out", status=1).err
    assert not Path("out").exists()
    assert "titel" in run("export", "box", game, "--force", "--out", "out").err
    assert not run("build", game, "--strict", "--out", "built").err


def test_a_missing_layout_is_named_where_it_is_asked_for(make):
    (error,) = problems(make('box.front = "cuver"\nlayouts.cover = {}' + TITLE))
    assert (error["line"], error["key"]) == (3, "box.front") and '"cover"?' in error["remedy"]


def test_the_check_tries_the_box_of_every_size(make):
    words = 'words = { type = "text", text = "Low", box = ["5mm", "70mm", "20mm", "9mm"] }'
    game = boxed(make, front=words)
    (warning,) = problems(game, "--size", "standard", "--size", "round")[-1:]
    assert warning["size"] == "round" and warning["key"] == "layouts.front.words"


@pytest.mark.parametrize(("key", "x"), [("rear", "25mm"), ("wrap", "105mm")])
def test_text_that_the_notch_would_bite_is_warned_of(make, key, x):
    def title(y):
        box = f'["{x}", "{y}", "20mm", "9mm"]'
        return boxed(make, **{key: f'words = {{ type = "text", text = "Title", box = {box} }}'})

    assert problems(title("{notch_depth}")) == []
    assert "thumb notch" in run("export", "box", title("4mm"), "--strict", status=1).err


def test_the_manuals_example(write):
    page = Path(__file__).parents[2] / "docs" / "printing.md"
    *_, toml = re.findall(r"```toml\nformat = 1\n(.*?)```", page.read_text("utf-8"), re.DOTALL)
    assert "Harbour 40 cards" in text_of(exported(write(toml)))
