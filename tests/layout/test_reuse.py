"""Parameters, the order of elements, and a theme's switches."""

import pytest
from conftest import printed, problems
from measure import BLUE, RED, color_at, near, side, text_of

WORDS = 'type = "text", box = "safe", may_be_covered = true'


def words(*names, **more):
    return "".join(
        f'{name} = {{ {WORDS}, text = "{name} "{more.get(name, "")} }}\n' for name in names
    )


def test_parameters_fill_a_used_layout_and_pass_on(make):
    game = make(
        """[layouts]
        face.list = { type = "group", box = "safe", stack = "down", a = { type = "group", use = "badge", parameters = { n = "{wood}", name = "W", big = true } }, b = { type = "group", use = "badge", parameters = { n = 1, name = "{name}", big = false } } }
        badge.inner = { type = "group", use = "figure", parameters = { label = "{name}:{n}" } }
        figure.row = { type = "group", stack = "across", t = { type = "text", text = "{label}" }, u = { type = "text", text = "!", when = "{big}" } }""",
        "name,wood\nAxe,2\nSaw,{n}",
    )
    assert printed(game) == ["W:2! Axe:1", "W:{n}! Saw:1"]


def test_a_misspelt_parameter_is_named(make):
    game = make(
        f'layouts.face.g = {{ type = "group", use = "b", parameters = {{ amont = 1 }} }}\nlayouts.b.t = {{ {WORDS}, text = "{{amount}}" }}'
    )
    assert {p["remedy"] for p in problems(game) if p["severity"] == "warning"} == {
        'Did you mean "amount"?'
    }


@pytest.mark.parametrize(
    ("changes", "order"),
    [
        (words("x", x=', before = "a"'), "xab"),
        (words("x", "y", x=', after = "a"', y=', after = "a"'), "axyb"),
        (words("x", "y", x=', before = "y"', y=', before = "b"'), "axyb"),
        ('a.after = "b"', "ba"),
    ],
)
def test_before_and_after(make, changes, order):
    game = make(f'[layouts.base]\n{words("a", "b")}[layouts.face]\nextends = "base"\n{changes}')
    assert printed(game)[0].replace(" ", "") == order


def test_a_groups_own_element_can_go_among_those_that_it_uses(make):
    own = words("x", x=', before = "b"')
    game = make(
        f'[layouts.base]\n{words("a", "b")}[layouts.face.g]\ntype = "group"\nuse = "base"\n{own}'
    )
    assert printed(game)[0].replace(" ", "") == "axb"


@pytest.mark.parametrize(
    ("more", "said"),
    [
        (', before = "titel"', '"title"?'),
        (', before = "x"', "cycle"),
        (', before = "title", after = "title"', "both"),
    ],
)
def test_an_impossible_place_is_an_error(make, more, said):
    (problem,) = problems(make(f"[layouts.face]\n{words('title', 'x', x=more)}"))
    assert (problem["key"], problem["line"]) == ("layouts.face.x", 5) and said in problem[
        "cause"
    ] + problem["remedy"]


@pytest.mark.parametrize(
    ("theme", "shown"),
    [
        ("", "ab"),
        ('hide = ["a"]', "b"),
        ('hide = ["base.b"]', "a"),
        ('hide = ["other.a"]', "ab"),
        ('show = ["c", "face.d"]', "abcd"),
    ],
)
def test_a_theme_switches_elements(make, theme, shown):
    game = make(
        f'[themes.default]\nhide = ["c"]\n[themes.t]\n{theme}\n[layouts.other]\n{words("a")}'
        f'[layouts.base]\n{words(*"abcd", d=", when = false")}[layouts.face]\nextends = "base"'
    )
    assert text_of(side(game, "--theme", "t", "--strict")).replace(" ", "") == shown


def test_a_switch_for_no_element_is_named_in_any_theme(make):
    (problem,) = problems(make(f'themes.t.hide = ["titel"]\n[layouts.face]\n{words("title")}'))
    assert (problem["line"], problem["remedy"]) == (3, 'Did you mean "title"?')


@pytest.mark.parametrize(
    "name", ["shadow", "mask", "stack", "fill", "gap", "parameters", "before", "hex"]
)
def test_an_element_may_have_the_name_of_a_setting(make, name):
    game = make(
        f"""[layouts.base]
        {name} = {{ type = "rect", box = "bleed", fill = "lime" }}
        g = {{ type = "group", box = {{ size = "9mm" }}, {name} = {{ type = "rect", fill = "lime" }} }}
        [layouts.face]
        extends = "base"
        {name}.fill = "blue"
        g.{name}.fill = "red"
        """
    )
    for size in ("standard", "hex:76mm"):
        pdf = side(game, "--strict", "--size", size)
        middle = (32, 44) if size == "standard" else (44, 38)
        assert near(color_at(pdf, *middle), RED) and near(color_at(pdf, 30, 20), BLUE)
