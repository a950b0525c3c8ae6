"""A layout's version for landscape cards, as it prints and as the studio edits it."""

import pytest
from measure import BLUE, RED, box_of, side
from open_game import EditDriver, at

GAME = """sizes = ["40x60mm", "60x40mm"]
drawn_for = ["40x60mm", "60x40mm"]
[layouts.face]
panel = { type = "rect", box = ["5mm", "5mm", "10mm", "10mm"], fill = "red" }
landscape.panel.box = ["30mm", "5mm", "10mm", "10mm"]
"""


def face(game, size, name="one"):
    return side(game, "--size", size, "--bleed", "0", name=f"fronts/*{name}*")


@pytest.mark.parametrize(
    ("size", "box"),
    [("40x60mm", (5, 5, 15, 15)), ("60x40mm", (30, 5, 40, 15)), ("120x80mm", (60, 10, 80, 30))],
)
def test_a_landscape_card_has_its_own_version_and_scale(make, size, box):
    assert box == box_of(face(make(GAME), size), RED)


@pytest.mark.parametrize("scope", ["variant", "card"])
def test_a_move_on_a_landscape_card_leaves_the_upright_one(make, scope):
    do = EditDriver(make(GAME, "name\nOne\nTwo\n"), "60x40mm")
    values = {"box": ["20mm", "20mm", "10mm", "10mm"], "fill": "blue"}
    do("set_settings", at=at("one", "/panel", scope), values=values)
    assert box_of(face(do.folder, "60x40mm"), BLUE) == (20, 20, 30, 30)
    assert box_of(face(do.folder, "40x60mm"), RED) == (5, 5, 15, 15)


def test_an_element_may_still_be_called_landscape(make):
    toml = 'sizes = ["60x40mm"]\n[layouts.face]\nlandscape = { type = "rect", box = "bleed", fill = "red" }\n'
    do = EditDriver(make(toml, "name\nOne\nTwo\n"))
    do("set_settings", at=at("one", "/landscape", "card"), values={"fill": "blue"})
    assert box_of(face(do.folder, "60x40mm"), BLUE) == (0, 0, 60, 40)
    assert box_of(face(do.folder, "60x40mm", "two"), RED) == (0, 0, 60, 40)
