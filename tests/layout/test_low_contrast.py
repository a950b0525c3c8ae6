"""Text that can barely be told from the colour under it gets a note, and no more."""

import re
from pathlib import Path

import pytest
from conftest import run

BUNDLED = sorted((Path(__file__).parents[2] / "layouts").glob("*/game.toml"))
FACE = """[layouts.face]
ground = {{ type = "rect", box = "bleed", fill = {fill} }}
label = {{ type = "text", text = "Owl", box = ["9mm", "9mm", "30mm", "9mm"]{more} }}
"""


def faint_texts(game, *options):
    return run("check", game, "--strict", "--json", *options).out.count("text-low-contrast")


@pytest.mark.parametrize(
    ("fill", "more", "count"),
    [
        ('"navy"', "", 1),
        ('"white"', ', color = "yellow"', 1),
        ('{ stops = ["navy", "#202020"] }', "", 1),
        ('{ stops = ["white", "navy"] }', "", 0),
        ('"navy"', ', color = "white"', 0),
        ('"navy"', ', outline.color = "white"', 0),
        ('"navy"', ', shadow.color = "white"', 0),
        ('"navy"', ", opacity = 0.3", 0),
    ],
)
def test_only_plainly_unreadable_text_is_noted(make, fill, more, count):
    assert faint_texts(make(FACE.format(fill=fill, more=more))) == count


@pytest.mark.slow
@pytest.mark.parametrize("file", BUNDLED, ids=lambda file: file.parent.name)
def test_no_bundled_game_has_any_in_any_theme(file):
    settings = "".join(each.read_text("utf-8") for each in file.parent.glob("*.toml"))
    themes = re.findall(r"^\[themes\.([\w-]+)", settings, re.MULTILINE)
    for theme in {"default", *themes}:
        assert not faint_texts(file, "--theme", theme), theme
