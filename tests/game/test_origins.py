"""A message has the file and the line of the value at fault. In each case, HERE marks that line."""

import ast
from pathlib import Path

import pytest
from conftest import TITLE, edit, notes, problems, run
from measure import halves, saved, side, text_of

import cardgen

RECT = '[layouts.face.e]\ntype = "rect"\n'
TEXT = '[layouts.face.e]\ntype = "text"\n'
IMAGE = '[layouts.face.e]\ntype = "image"\n'
INCLUDE = 'include = ["base.toml"]\n'
EXTENDS = INCLUDE + '[layouts.face]\nextends = "base"\ne.opacity = 0.5\n'
BASE = '[layouts.base.e]\ntype = "rect"\nbox = "safe"\n'
HAND = TITLE + '[ranking]\ncards = 1\n[[ranking.hands]]\nname = "A"\n'

CASES = {
    "an inherited colour": (EXTENDS, {"base.toml": BASE + 'fill = "nope" # HERE\nradius = 0'}),
    "an inherited key": (EXTENDS, {"base.toml": BASE + 'fil = "red" # HERE'}),
    "an overriding colour": (
        EXTENDS + 'e.fill = "nope" # HERE',
        {"base.toml": BASE + 'fill = "red"'},
    ),
    "an inherited child": (
        INCLUDE + '[layouts.face]\nextends = "base"\ng.e.opacity = 0.5',
        {
            "base.toml": '[layouts.base.g]\ntype = "group"\ne.type = "rect"\ne.stroke = "nope" # HERE'
        },
    ),
    "an inherited box": (
        EXTENDS,
        {"base.toml": '[layouts.base.e]\ntype = "rect"\nbox = "trim" # HERE\nfill = "red"'},
    ),
    "a used layout": (
        INCLUDE + 'layouts.face.g = { type = "group", use = "base" }',
        {"base.toml": BASE + "radius = 3 # HERE"},
    ),
    "a round variant": (
        'sizes = ["round"]\n'
        + RECT
        + 'fill = "red"\n[layouts.face.round.e]\nbox = "safe"\nfill = "nope" # HERE',
        {},
    ),
    "beside a round variant": (
        'sizes = ["round"]\n' + RECT + 'fill = "nope" # HERE\n[layouts.face.round.e]\nbox = "safe"',
        {},
    ),
    "one of two equal texts": (TEXT + 'text = "9"\nrotate = "9"\nsize = "9" # HERE', {}),
    "an item of a list": (RECT + 'box = [\n"0",\n"0",\n"wide", # HERE\n"1mm"]', {}),
    "a gradient's stop": (RECT + 'fill.stops = [\n"red",\n"nope", # HERE\n]', {}),
    "a gradient as a stroke": (
        'themes.default.colors.g.stops = ["red", "blue"]\n' + RECT + 'stroke = "g" # HERE',
        {},
    ),
    "a group's panel": ('[layouts.face.g]\ntype = "group"\nfill = "nope" # HERE\nbox = "safe"', {}),
    "a font file": (TEXT + 'text = "A"\nfont = "nope.ttf" # HERE\nbox = "safe"', {}),
    "a path": ('[layouts.face.e]\ntype = "path"\nd = "nope" # HERE\nfill = "red"', {}),
    "a repeat": (RECT + 'repeat.step = ["0", "0"]\nrepeat.over = "nope" # HERE', {}),
    "a column in a text": (TEXT + 'text = "**{nope}**" # HERE\nbox = "safe"', {}),
    "a column in a condition": (RECT + 'when.name = "One"\nwhen.nope = 1 # HERE', {}),
    "a misspelt value": (RECT + 'when.name = "Onee" # HERE', {}),
    "a font": (TEXT + 'font = "Nope" # HERE\ntext = "a"', {}),
    "a glyph": (TEXT + 'text = "漢" # HERE\nbox = "safe"', {}),
    "a feature": (TEXT + 'features = ["nope!"] # HERE\ntext = "a"', {}),
    "a missing picture": (IMAGE + 'src = "nope.png" # HERE\nbox = "safe"', {}),
    "a coarse picture": (
        IMAGE + 'src = "a.png" # HERE\nbox = "safe"',
        {"a.png": saved(halves((8, 6)))},
    ),
    "a file in [art]": ('art.a = "nope.png" # HERE\n' + IMAGE + 'src = "a"', {}),
    "a type": ('[layouts.face.e]\nfill = "red"\ntype = "nope" # HERE', {}),
    "a missing key": (TITLE + '[layouts.face.e] # HERE\ntype = "text"', {}),
    "extends": ('[layouts.face]\nextends = "nope" # HERE', {}),
    "use": ('[layouts.face.g]\ntype = "group"\nuse = "nope" # HERE', {}),
    "a theme's colour": (
        INCLUDE + RECT + 'fill = "a"',
        {"base.toml": '[themes.default.colors]\na = "b"\nb = "nope" # HERE'},
    ),
    "a theme's mix": ('[themes.default.colors]\nink = "mix(red, nope, 0.5)" # HERE' + TITLE, {}),
    "a theme's gradient": (
        '[themes.default.colors]\ng.stops = ["red", "nope"] # HERE\n' + RECT + 'fill = "g"',
        {},
    ),
    "a theme's font": (
        '[themes.default.fonts]\nbody = [\n"Cinzel",\n"nope.ttf", # HERE\n]' + TITLE,
        {},
    ),
    "a size": ('sizes = [\n"mini",\n"huge", # HERE\n]' + TITLE, {}),
    "an include": ('include = ["nope.toml"] # HERE' + TITLE, {}),
    "a chosen column": ('columns.count = "nope" # HERE' + TITLE, {}),
    "an encoding": ('encoding = "nope" # HERE' + TITLE, {}),
    "a rulesheet's name": ('rulesheet = "nope.md" # HERE' + TITLE, {}),
    "an open quote": ("title = 'Mine # HERE\n\n[layouts.face]", {}),
    "a hand's column": (HAND + 'groups = [\n{ cards = 1, same = ["nope"] }, # HERE\n]', {}),
    "a tie's card": (
        HAND
        + '[showdown]\ncentre = 0\nplayers = [1, 1]\nties = [\n{ rule = "holder-wins", card = "nope" }, # HERE\n]',
        {},
    ),
    "a count after a cell of two lines": (TITLE, {"cards.csv": 'name,count\n"A\nB",1\nHERE,two'}),
    "a row's layout": (TITLE, {"cards.csv": "name,layout\nA,face\nHERE,nope"}),
    "a misspelt heading": (TITLE, {"cards.csv": "My cards,\nname,cuont,HERE\nA,1,"}),
    "an inline row": (
        'reference = [\n{ name = "A" },\n{ name = "B", count = "two" }, # HERE\n]' + TITLE,
        {},
    ),
    "a directive": (TITLE, {"rules.md": "# Rules\n\n{{HERE}}\n"}),
}


@pytest.mark.parametrize("case", CASES)
def test_the_place_of_a_fault(make, case):
    toml, files = CASES[case]
    game = make(toml, files=files)
    (place,) = [
        (file.name, number)
        for file in game.iterdir()
        for number, line in enumerate(file.read_bytes().split(b"\n"), 1)
        if b"HERE" in line
    ]
    assert {(found["file"], found["line"]) for found in problems(game)} == {place}


def test_the_message_names_the_file_that_set_the_value(make):
    game = make(EXTENDS, files={"base.toml": BASE + 'fill = "nope"'})
    assert "base.toml:4, layouts.base.e: " in run("check", game, status=1).err


def test_a_guessed_encoding_is_noted_at_the_first_line_that_it_changes(make):
    (note,) = notes(make(cards="name\nOne\nÉpée à deux mains\n".encode("cp1252")))
    assert (note["file"], note["line"]) == ("cards.csv", 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("key", "good"),
    [("colors.gilt", '"#d9ba7a"'), ("colors.ink", '"#1e1c1d"'), ("fonts.display", '"Cinzel"')],
)
def test_a_bad_value_in_a_theme_is_one_error(key, good):
    run("new", "game", "--from", "shelldry")
    edit(Path("game/themes.toml"), good, '"nope"')
    (found,) = problems("game")
    assert (found["file"], found["key"], found["card"]) == (
        "themes.toml",
        f"themes.default.{key}",
        None,
    )
    assert '"nope"' in Path("game/themes.toml").read_text("utf-8").split("\n")[found["line"] - 1]


def test_a_bad_theme_colour_concerns_only_the_cards_that_use_it(make):
    toml = 'themes.default.colors = { bad = "nope", unused = "nope" }' + TITLE + 'color = "{ink}"'
    game = make(toml, "name,ink\nOne,bad\nTwo,red")
    run("build", game, "--cards", "two", "--strict")
    assert ["FAULT" in text_of(side(game, "--force", name=f"fronts/{n}*")) for n in "12"] == [
        True,
        False,
    ]


def test_no_message_cites_the_manual_which_the_wheel_lacks():
    for file in Path(cardgen.__file__).parent.rglob("*.py"):
        tree = ast.parse(file.read_text("utf-8"))
        docstrings = {node.value for node in ast.walk(tree) if isinstance(node, ast.Expr)}
        texts = (
            n.value for n in ast.walk(tree) if isinstance(n, ast.Constant) and n not in docstrings
        )
        assert [text for text in texts if "docs/" in str(text)] == [], file
