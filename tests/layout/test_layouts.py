from pathlib import Path

import pytest
from conftest import TITLE, problems, run
from measure import BLUE, RED, WHITE, color_at, extent, near, render, render_poppler, side, text_of

SPOT = 'type = "rect", fill = "red"'


def red_box(game, *options):
    return extent(render(side(game, *options), 0, 10), RED, 10)


@pytest.mark.parametrize(
    ("keys", "box"),
    [
        ('box = ["10mm", "1cm", "100% - 20mm", "1in"]', (10, 10, 53.5, 35.4)),
        ('box = "safe"', (3, 3, 60.5, 85.9)),
        ('box = { inset = "10mm" }', (10, 10, 53.5, 78.9)),
        (
            'box = { size = ["20mm", "10mm"], center = ["30mm", "30mm"] }, rotate = 90',
            (25, 20, 35, 40),
        ),
        (
            'box = ["5mm", "5mm", "{n}mm", "5mm"], repeat = { count = "{n}", step = ["10mm", "0"] }',
            (5, 5, 28, 10),
        ),
        (
            'box = { size = "4mm" }, repeat.at = [["10mm", "10mm"], ["40mm", "20mm"]]',
            (8, 8, 42, 22),
        ),
        (
            'box = { size = "4mm", center = ["50%", "50% - 20mm"] }, repeat.around = 4',
            (9.75, 22.45, 53.75, 66.45),
        ),
        ('box = "safe", clip = { d = "M5 5H15V25H5Z" }', (8, 8, 18, 28)),
    ],
)
def test_where_an_element_lands(make, keys, box):
    game = make(f"layouts.face.e = {{ {SPOT}, {keys} }}", "name,n\nOne,3")
    assert red_box(game) == pytest.approx(box, abs=0.15)


def test_extends_round_variants_and_use(make):
    game = make(
        f"""
        layouts.base.e = {{ {SPOT}, box = {{ size = "20mm" }} }}
        layouts.part = {{ extends = "base", e.box.size = "50%", round.e.box.size = "100%" }}
        layouts.face.g = {{ type = "group", use = "part", box = ["20mm", "20mm", "20mm", "20mm"] }}
        """
    )
    assert red_box(game) == pytest.approx((25, 25, 35, 35), abs=0.15)
    assert red_box(game, "--size", "round") == pytest.approx((20, 20, 40, 40), abs=0.15)


@pytest.mark.parametrize(
    ("condition", "shown"),
    [
        ('when = "{n}"', False),
        ('unless = "{n}"', True),
        ('when.name = ["ONE", "x"]', True),
        ("when.n = 2", False),
    ],
)
def test_conditions(make, condition, shown):
    game = make(f'layouts.face.e = {{ {SPOT}, box = "safe", {condition} }}', "name,n\nOne,0")
    assert color_at(side(game), 30, 30) == (RED if shown else WHITE)


@pytest.mark.parametrize("draw", [render, render_poppler])
def test_gradients_and_opacity_survive_in_shared_forms(make, draw):
    game = make(
        """
        [layouts.face]
        blend = { type = "rect", box = "bleed", fill.stops = [[0.2, "red"], [0.3, "blue"]] }
        fade = { type = "rect", box = ["5mm", "70mm", "50mm", "10mm"], fill = { angle = 0, stops = ["#00ff00", "#00ff0000"] } }
        veil = { type = "group", opacity = 0.5, box = { size = "20mm" }, a = { type = "circle", fill = "white" }, b = { type = "circle", fill = "white" } }
        """,
        "name,count\nOne,9",
    )
    run("build", game, "--only", "cards", "--out", "out")
    image = draw("out/cards-standard-a4.pdf")
    wanted = {(30, 5): RED, (30, 60): BLUE, (31, 44): (128, 128, 255), (30, 75): (0, 128, 128)}
    for (x, y), color in wanted.items():
        assert near(image.getpixel((int(4 * (73.25 + x)), int(4 * (104.05 + y)))), color)


def test_drawn_for_scales_a_layout(make):
    game = make(f'drawn_for = ["round"]\nlayouts.face.e = {{ {SPOT}, box = {{ size = "10mm" }} }}')
    left, _, right, _ = red_box(game, "--size", "round-large")
    assert right - left == pytest.approx(14, abs=0.15)


def test_themes(make):
    themes = 'themes.default.colors.hue = "red"\nthemes.cold.colors.hue = "mix(blue, white, 0%)"\n'
    game = make(themes + 'layouts.face.e = { type = "rect", box = "bleed", fill = "hue" }')
    assert [color_at(side(game, *o), 9, 9) for o in ((), ("--theme", "cold"))] == [RED, BLUE]
    assert 'Did you mean "cold"' in run("check", game, "--theme", "cld", status=2).err


def test_all_errors_are_reported_at_once_each_with_its_place(make):
    game = make(
        """
        titel = "x"
        [layouts.face]
        a = { type = "text", text = "{name}", box = ["5mm", "5mm", "12mm", "4mm"], colour = "red" }
        b = { type = "text", text = "{cots}", box = "safe" }
        c = { type = "image", src = "gone.png" }
        d = { type = "text", text = "Edge" }
        e = { type = "rect", box = "trim", fill = "red" }
        f = { type = "rectangle" }
        g = { type = "rect", box = ["5", "5mm", "5mm", "5mm"] }
        [layouts]
        x.extends = "y"
        y.extends = "x"
        """,
        "name,cost\nA name that is far too long for its box,1",
    )
    found = {(p["key"].removeprefix("layouts."), p["severity"]): p for p in problems(game)}
    expected = {
        ("titel", "error"): 'Did you mean "title"',
        ("face.a.colour", "error"): 'Did you mean "color"',
        ("face.a", "error"): "does not fit",
        ("face.b", "error"): 'Did you mean "cost"',
        ("face.c", "error"): "is missing",
        ("face.d", "warning"): "outside the safe area",
        ("face.e", "warning"): "stops short of the bleed",
        ("face.f", "error"): 'Did you mean "rect"',
        ("face.g", "error"): "lacks a unit",
        ("y.extends", "error"): "x → y → x",
    }
    for place, words in expected.items():
        assert words in found[place]["cause"] + found[place]["remedy"]
        assert found[place]["file"] == "game.toml"
    assert (found["face.a", "error"]["card_file"], found["face.a", "error"]["row"]) == (
        "cards.csv",
        2,
    )
    assert "cards.csv row 2" in run("build", game, status=1).err and not Path("output").exists()


def test_the_safe_area_of_a_round_card_is_a_circle(make):
    assert run("check", make(), "--strict").status == 0
    assert "safe area" in run("check", make(), "--size", "round").err
    run("check", make(), "--size", "round", "--strict", status=1)


def test_force_marks_only_the_cards_with_errors(make):
    run("export", "pdf", make(cards="name\nFine\n漢"), "--force", "--out", "out")
    assert ["FAULT" in text_of(pdf) for pdf in sorted(Path("out/fronts").iterdir())] == [
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("toml", "cause"),
    [
        (f"layouts.face.e = {{ {SPOT}, repeat.count = 1001 }}", "over the limit of 1,000"),
        (
            f'layouts.face.g = {{ type = "group", repeat.count = 999, e = {{ {SPOT}, repeat.count = 999 }} }}',
            "over 20,000 elements",
        ),
        (
            "layouts.face.g = " + '{ type = "group", g = ' * 20 + '{ type = "rect" }' + " }" * 20,
            "nested over 16",
        ),
        ('layouts.face.g = { type = "group", use = "face" }', "cycle"),
        ("#" * 3_000_000, "over the 2 MB limit"),
        ('title = "unclosed', "not valid TOML"),
        ('include = ["../other.toml"]' + TITLE, "outside the game folder"),
        ("", 'no layout "face"'),
    ],
    ids=range(8),
)
def test_limits_and_broken_files(make, toml, cause):
    assert cause in run("build", make(toml), status=1).err


@pytest.mark.parametrize(
    ("toml", "words"),
    [
        ('layouts.bakc.e = { type = "rect" }', 'Did you mean "back"'),
        ('themes.other.colors.acent = "red"', 'Did you mean "accent"'),
        ('layouts.back.e = { type = "rect", when = "{name} > 2" }', "is not a condition"),
        ('layouts.back.e = { type = "rect", unless = "name" }', "is not a condition"),
        (f'layouts.back.e = {{ {SPOT}, box = ["160mm", "9mm", "9mm", "9mm"] }}', "off the card"),
        ('layouts.back.e = { type = "text", text = "x", box = "safe", size = "3pt" }', "too small"),
        ('layouts.back.e = { type = "image", src = "art\\night.png" }', "single quotes"),
    ],
    ids=range(7),
)
def test_mistakes_that_would_print_something_else_are_named(make, toml, words):
    (found,) = problems(make(toml + TITLE))
    assert words in found["cause"] + found["remedy"]


@pytest.mark.parametrize(
    "place", ['box = ["9mm", "9mm", "9mm", "3mm"]', 'box = "safe", arc = "top", sweep = 25']
)
def test_text_that_shrinks_past_reading_is_named_with_its_card(make, place):
    layout = f'layouts.face.e = {{ type = "text", text = "{{text}}", min_size = "1pt", {place} }}'
    found = problems(make(layout, f"name,text\nShort,ab\nLong,{'word ' * 8}"))
    (small,) = [each for each in found if "too small" in each["cause"]]
    assert small["card"] == "Long" and "shrank" in small["remedy"]


@pytest.mark.parametrize(
    ("condition", "meant"),
    [
        ('when = { Kind = "Spel" }', ["Spell"]),
        ('unless = { kind = ["common", "spells"] }', ["Spell"]),
        ('when = { kind = "SPELL" }', []),
        ('when = { kind = ["spell", "spells"] }', []),
        ('when = { kind = ["uncommon", "level 3", "trap", ""] }', []),
    ],
)
def test_a_misspelt_value_is_reported_from_one_that_no_card_has_yet(make, condition, meant):
    layout = f'layouts.face.e = {{ {SPOT}, box = "safe", {condition} }}'
    found = problems(make(layout, "name,kind\nA,Spell\nB,common\nC,level 2"))
    assert [each["remedy"] for each in found] == [f'Did you mean "{name}"?' for name in meant]


@pytest.mark.parametrize(
    ("size", "text", "count"), [(4, "x", 0), (3.97, "x", 1), (3, "x" * 200, 2)], ids=range(3)
)
def test_type_under_4_pt_is_named_however_close_and_even_if_it_overflows(make, size, text, count):
    found = problems(make(f'{TITLE}size = "{size}pt"', f"name\n{text}"))
    assert len(found) == count
    assert any("too small" in each["cause"] for each in found) == (size < 4)


def test_a_reprint_is_not_stopped_by_another_cards_error(make):
    run("build", make(cards="name\nFine\n漢"), "--cards", "fine", "--only", "cards", "--out", "out")
    assert "Fine" in text_of("out/cards-standard-a4.pdf")


def test_black_fades_to_transparent_without_turning_grey(make):
    scrim = 'layouts.face.scrim = { type = "rect", box = "bleed", fill.stops = ["black", "transparent", "black"] }'
    pdf = side(make(f'layouts.face.e = {{ {SPOT}, box = "bleed" }}\n{scrim}'))
    assert all(near(color_at(pdf, 30, y), (128, 0, 0)) for y in (20.6, 68.3))


def test_a_theme_changes_a_colour_whatever_its_capitals(make):
    themes = 'themes.default.colors.Ink = "red"\nthemes.night.colors.ink = "blue"\n'
    game = make(themes + 'layouts.face.e = { type = "rect", box = "safe", fill = "ink" }')
    assert color_at(side(game, "--theme", "night"), 30, 30) == BLUE


def test_a_blank_cell_is_not_blamed_on_another_card(make):
    game = make(
        'layouts.face.e = { type = "rect", box = "safe", fill = "{c}" }', "name,c\nAlpha,\nBeta,"
    )
    said = run("build", game, "--cards", "beta", status=1).err
    assert "Beta" in said and "is blank" in said and "Alpha" not in said
