"""Layouts that need no change when a row is added: mixed colours, arcs and optional pictures."""

import math
from pathlib import Path

import pytest
from conftest import problems, run
from measure import BLUE, GREEN, RED, WHITE, box_of, color_at, extent, near, render, saved, side
from PIL import Image

SQUARE = 'sizes = ["60x60mm"]\n'


def filled(make, fill, hue=""):
    ground = f'layouts.face.ground = {{ type = "rect", box = "bleed", fill = "{fill}" }}'
    return make(ground, f'name,hue\nOne,"{hue}"')


@pytest.mark.parametrize(
    ("fill", "hue"),
    [
        ("mix(mix(red, black, 20%), blue, 50%)", ""),
        ("mix(blue, {hue}, 50%)", "mix(red, black, 20%)"),
        ("mix(rgb(204, 0, 0), mix(blue, {hue}, 0), 0.5)", "hsl(10, 20%, 30%)"),
    ],
)
def test_a_mix_takes_mixes_and_colours_with_commas(make, fill, hue):
    assert near(color_at(side(filled(make, fill, hue), "--strict"), 9, 9), (102, 0, 128), 2)


@pytest.mark.parametrize("fill", ["mix(red, blue)", "mix(mix(red, blue, 1, red, 1)", "mix(,,)"])
def test_a_mix_that_lacks_a_part_is_shown_how_to_be_written(make, fill):
    (problem,) = problems(filled(make, fill))
    assert "mix(navy, white, 20%)" in str(problem)


def wheel(make, repeat, more="", cards="name\nOne"):
    dot = 'type = "circle", box = { size = "3mm", center = ["50%", "10mm"] }'
    toml = f"{SQUARE}layouts.face.dot = {{ {dot}, repeat = {{ {repeat} }}, {more} }}"
    return make(toml, cards)


def bearing(picture, color):
    left, top, right, bottom = extent(picture, color, 10)
    return math.degrees(math.atan2((left + right) / 2 - 30, 30 - (top + bottom) / 2))


@pytest.mark.parametrize(
    ("spread", "hidden", "bearings"),
    [
        (150, "", {RED: -50, GREEN: 0, BLUE: 50}),
        (180, "lime", {RED: -45, BLUE: 45}),
        (-180, "red", {GREEN: 45, BLUE: -45}),
    ],
)
def test_the_rows_that_show_share_an_arc(make, spread, hidden, bearings):
    more = f'fill = "{{name}}", unless = {{ name = "{hidden}" }}'
    game = wheel(make, f'over = "cards", spread = {spread}', more, "name\nred\nlime\nblue")
    picture = render(side(game, "--strict"), 0, 10)
    assert {color: bearing(picture, color) for color in bearings} == pytest.approx(bearings, abs=1)


def test_counted_copies_share_an_arc(make):
    pdf = side(wheel(make, "count = 2, spread = 360", 'fill = "red"'), "--strict")
    assert box_of(pdf, RED) == (8.5, 28.5, 51.5, 31.5)


@pytest.mark.parametrize("repeat", ["around = 3", "count = 3, turn = 5", 'at = [["0", "0"]]'])
def test_spread_is_refused_beside_another_way_to_turn(make, repeat):
    (problem,) = problems(wheel(make, f"{repeat}, spread = 90", 'fill = "red"'))
    assert "both say how the copies turn" in str(problem)


def scene_over_a_block(make, src, art="", files=None):
    toml = f"""{SQUARE}{art}
[layouts.face.body]
type = "group"
box = ["5mm", "5mm", "50mm", "50mm"]
stack = "down"
gap = "5mm"
scene = {{ type = "image", src = "{src}", optional = true, box = {{ size = "20mm" }} }}
block = {{ type = "rect", fill = "blue", box = {{ size = "10mm" }} }}
"""
    return make(toml, "name,art\nOne,", files)


def red_square():
    return saved(Image.new("RGB", (300, 300), RED))


@pytest.mark.parametrize("src", ["{id}-scene", "{art}", "art/{art}.png"])
def test_an_optional_picture_that_nothing_gives_takes_no_room(make, src):
    assert box_of(side(scene_over_a_block(make, src), "--strict"), BLUE) == (5, 5, 15, 15)


def test_an_optional_picture_outside_a_stack_draws_nothing(make):
    game = make('layouts.face.scene = { type = "image", src = "{id}-scene", optional = true }')
    assert problems(game) == [] and color_at(side(game, "--force"), 30, 40) == WHITE


def test_an_optional_picture_comes_from_the_game_or_from_an_art_folder(make):
    game = scene_over_a_block(make, "{id}-scene")
    assert "one-scene" in run("list", game).out
    Path("mine").mkdir()
    Path("mine/one-scene.png").write_bytes(red_square())
    assert box_of(side(game, "--strict", "--art", "mine"), BLUE) == (5, 30, 15, 40)
    game = scene_over_a_block(
        make, "{id}-scene", 'art.one-scene = "a.png"', {"a.png": red_square()}
    )
    assert box_of(side(game, "--strict"), RED) == (5, 5, 25, 25)


@pytest.mark.parametrize(
    ("src", "art"),
    [("lost.png", ""), ("broken.png", ""), ("{id}-scene", 'art.one-scene = "lost.png"')],
)
def test_an_optional_file_that_is_missing_or_broken_is_an_error(make, src, art):
    found = problems(scene_over_a_block(make, src, art, {"broken.png": b"no picture"}))
    assert [problem["severity"] for problem in found] == ["error"]


def test_more_copies_than_there_is_room_for_are_an_error(make):
    def found_by(most):
        repeat = f'over = "cards", spread = 90, most = {most}'
        return problems(wheel(make, repeat, 'fill = "{name}"', "name\nred\nlime\nblue"))

    assert found_by(3) == []
    assert "room for 2 here, and there are 3: red, lime" in found_by(2)[0]["cause"]
