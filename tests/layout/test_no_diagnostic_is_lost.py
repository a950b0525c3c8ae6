"""An element's error or warning is reported, whatever the element lies in."""

import random
from pathlib import Path

import pytest
from conftest import TITLE, printed, problems, run
from measure import saved, text_of
from PIL import Image

CARDS = f"name,bad,long,odd,blank\nOne,X,{'word ' * 600},\U000f0001,\n"
FILES = {"torn.png": b"\x89PNG\r\n\x1a\n torn", "dot.png": saved(Image.new("RGB", (2, 2), "red"))}
DOT = 'type = "circle", fill = "red", box = { size = "3mm" }'
WORD = 'type = "text", text = "word"'
PICTURE = 'type = "image", box = { size = "4mm" }'
# A wrong element, the severity of its diagnostic, and words that the message has.
MISTAKES = [
    ('type = "rect", fill = "{bad}"', "error", "not a colour"),
    (f'{WORD}, color = "blurple"', "error", "not a colour"),
    (f'{DOT}, shadow.color = "{{bad}}"', "error", "not a colour"),
    ('type = "line", stroke_width = "{bad}"', "error", "not a length"),
    ('type = "rect", fill = "red", box = { size = "{bad}" }', "error", "not a length"),
    ('type = "rect", fill = "red", box = ["0", "0", "50%", "{bad}"]', "error", "not a length"),
    (f'{WORD}, size = "9"', "error", "lacks a unit"),
    (f'{WORD}, rotate = "{{bad}}"', "error", "not a number"),
    (f'{DOT}, mask.stops = ["{{bad}}", 0]', "error", "not a number"),
    (f'{DOT}, repeat.count = "{{bad}}"', "error", "not a number"),
    (f'{DOT}, repeat.around = "{{bad}}"', "error", "not a number"),
    (f'{DOT}, repeat = {{ count = 2.5, step = ["4mm", "0"] }}', "error", "2.5 copies"),
    (f"{DOT}, repeat = {{ count = 3, most = 2 }}", "error", "room for 2"),
    (f'{DOT}, repeat.over = "crads"', "error", "no table"),
    (f'{DOT}, repeat = {{ over = "cards", where.absent = "a" }}', "error", "no column"),
    (f'{DOT}, when = "{{absent}}"', "error", "no column"),
    ('type = "text", text = "{absent}"', "error", "no column"),
    ('type = "text", text = "{absent}", arc = "top"', "error", "no column"),
    ('type = "path", d = "{bad}", fill = "red"', "error", "not SVG path data"),
    ('type = "image", src = "absent.png"', "error", "absent.png"),
    (f'{PICTURE}, src = "torn.png"', "error", "torn.png"),
    (f'{WORD}, font = "Absent"', "error", "Absent"),
    ('type = "text", text = "{odd}"', "error", "glyph"),
    ('type = "text", text = "{long}"', "error", ("does not fit", "too full")),
    (f'{PICTURE}, src = "dot.png"', "warning", "dpi"),
    (f'{WORD}, size = "2pt"', "warning", "too small to read"),
    (f'{DOT}, when.name = ">3"', "warning", "no card has"),
]
# A group has one choice from each of these.
GROUP_SETTINGS = [
    ["", 'stack = "down"', 'stack = "across"', 'stack = "down", align = "center", gap = "1mm"'],
    ["", "", "hug = true", 'hug = "width"', 'hug = "height"'],
    ["", "", 'box = { inset = "2%" }', 'box = { size = "90%" }', 'box = { size = "40mm" }'],
    ["", "", "repeat.count = 2", "repeat.around = 2", 'repeat.over = "cards"', "grow = true"],
    ["", 'fill = "tan"', "rotate = 20", "shadow = {}", "mask = {}", "clip = true", "opacity = 0.5"],
    ["", "", f"beside = {{ {DOT} }}", 'backdrop = { type = "rect", fill = "tan" }'],
]


def nested(element, lots):
    """The layouts of a face that has the element in up to four groups."""
    layouts = []
    for depth in range(lots.randint(1, 4)):
        settings = ['type = "group"', *filter(None, map(lots.choice, GROUP_SETTINGS))]
        if lots.random() < 0.25:
            layouts.append(f"layouts.part{depth}.inner = {{ {element} }}")
            settings.append(f'use = "part{depth}"')
        else:
            settings.append(f"inner = {{ {element} }}")
        element = ", ".join(settings)
    return "\n".join([*layouts, f"layouts.face.outer = {{ {element} }}"])


def is_reported(found, severity, words):
    words = (words,) if isinstance(words, str) else words
    return any(p["severity"] == severity and any(w in p["cause"] for w in words) for p in found)


@pytest.mark.slow
@pytest.mark.parametrize(("element", "severity", "words"), MISTAKES, ids=range(len(MISTAKES)))
def test_no_nest_of_groups_makes_an_error_go_away(make, element, severity, words):
    lots = random.Random(element)
    for layouts in [
        f"layouts.face.e = {{ {element} }}",
        *(nested(element, lots) for _ in range(12)),
    ]:
        assert is_reported(problems(make(layouts, CARDS, FILES)), severity, words), layouts


@pytest.mark.parametrize("outer", ["hug = true", 'stack = "down"'])
def test_a_bad_count_is_reported_though_the_rest_of_its_group_is_blank(make, outer):
    pips = f'pips = {{ {DOT}, repeat.count = "{{bad}}" }}'
    price = (
        f'type = "group", stack = "across", label = {{ type = "text", text = "{{blank}}" }}, {pips}'
    )
    layout = f'layouts.face.outer = {{ type = "group", {outer}, price = {{ {price} }} }}'
    (problem,) = problems(make(layout, CARDS))
    assert (problem["cause"], problem["card"]) == ('"X" is not a number', "One")


def test_a_hugging_group_prints_what_has_no_size_of_its_own(make):
    words = 'type = "text", text = "{name}", box = { inset = "2mm" }'
    layout = f'layouts.face.g = {{ type = "group", box = "safe", hug = true, t = {{ {words} }} }}'
    assert printed(make(layout)) == ["One"]


def shelldry_with(metals):
    run("new", "game", "--from", "shelldry")
    with Path("game/cards.csv").open("a", encoding="utf-8") as file:
        file.writelines(f"{name},mark-peak,olive\n" for name in metals)
    return "game"


@pytest.mark.slow
def test_more_metals_than_the_wheels_hub_holds_are_refused_by_name():
    game = shelldry_with(["Lead", "Nickel", "Silver", "Cobalt", "Cadmium", "Osmium", "Cerium"])
    said = run("build", game, status=1).err
    assert "room for 6 here, and there are 9: Gold, Atium, Lead" in said and "Cerium" in said


@pytest.mark.slow
def test_the_wheels_hub_prints_as_many_metals_as_it_holds():
    run("export", "pdf", shelldry_with(["Lead", "Nickel", "Silver", "Cobalt"]), "--out", "out")
    assert text_of(next(Path("out/backs").glob("*back.pdf"))).count("COBALT") == 2


def test_a_negative_safe_margin_is_refused(make):
    (problem,) = problems(make(f'safe_margin = "-2mm"\n{TITLE}'))
    assert problem["severity"] == "error" and problem["key"] == "safe_margin"


def test_a_misspelt_column_of_a_reference_card_is_reported(make):
    (problem,) = problems(make(f'reference = [{{ name = "Help", cuont = 2 }}]\n{TITLE}'))
    assert "cuont" in problem["cause"]


def test_a_warning_in_a_group_does_not_silence_the_groups_own(make):
    inner = f'type = "group", gap = "1mm", dot = {{ {DOT} }}'
    layout = f'layouts.face.g = {{ type = "group", parameters.hue = "red", inner = {{ {inner} }} }}'
    causes = {problem["cause"] for problem in problems(make(layout))}
    assert causes == {"`gap` needs a stack", 'nothing in the group reads "hue"'}


def test_a_where_that_nothing_reads_is_reported(make):
    layout = f'layouts.face.e = {{ {DOT}, repeat = {{ count = 2, where.name = "One" }} }}'
    assert [problem["cause"] for problem in problems(make(layout))] == ["`where` needs `over`"]


@pytest.mark.parametrize(("rules", "status"), [("{{gallery}}", 1), ("Play a card.", 0)])
def test_another_decks_error_is_reported_if_the_rulesheet_shows_that_card(write, rules, status):
    toml = """
    decks.a.cards = [{ name = "A", hue = "red" }]
    decks.b.cards = [{ name = "B", hue = "blurple" }]
    layouts.face.t = { type = "text", text = "{name}", color = "{hue}", box = "safe" }
    """
    said = run("build", write(toml, {"rules.md": rules}), "--deck", "a", status=status).err
    assert ("blurple" in said) == bool(status)
