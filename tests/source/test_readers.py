"""Any input gives a result or a located error, and never another exception."""

import json
import math

import pytest
from conftest import TITLE
from hypothesis import given, settings
from hypothesis import strategies as st

import cardgen
from cardgen.core.diagnostics import InputError
from cardgen.core.units import length
from cardgen.game.rows import fill_template
from cardgen.game.schema.game_file import GameFile
from cardgen.layout.elements.registry import ELEMENTS


def pieces(*parts, most=12):
    return st.lists(st.sampled_from(parts) | st.text(max_size=2), max_size=most).map("".join)


def toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f"{toml(key)} = {toml(inner)}" for key, inner in value.items()) + "}"
    if isinstance(value, list):
        return "[" + ", ".join(map(toml, value)) + "]"
    return json.dumps(value, ensure_ascii=False)


def assert_result_or_located(game):
    found = cardgen.check(game)
    assert all(problem.place and problem.cause and problem.remedy for problem in found), found
    return found


WORDS = "name n 0 1 -1 2 1e9 nan 5mm -5mm 0mm 50% 1000% red {name} {n} {x} trim bleed circle top cards hands face back cover card radial down M0,0L1,1 a.svg"
ATOMS = st.sampled_from([*WORDS.split(), "", 0, 1, 2, 3, -1, 0.5, 10**12, True, False])
INNER = "size center inset around at over count where step split stops radius d view type angle"


def values(keys):
    def grown(inner):
        return st.lists(inner, max_size=4) | st.dictionaries(
            st.sampled_from(keys.split()), inner, max_size=3
        )

    return st.recursive(ATOMS, grown, max_leaves=8)


@settings(max_examples=1000)
@given(pieces("mm", "in", "pt", "%", "-", "+", " ", ".", "1", "9" * 400, "e"))
def test_lengths(text):
    try:
        assert math.isfinite(length(text, 100))
    except InputError as error:
        assert text in error.message.text()


@pytest.mark.parametrize(
    ("text", "mm"),
    [("1in", 25.4), ("72 pt", 25.4), ("100% - 4mm", 46), ("-1cm + 2MM", -8), ("0", 0)],
)
def test_length_values(text, mm):
    assert length(text, 50) == pytest.approx(mm)


@settings(max_examples=500)
@given(pieces("{", "}", "a", "{a}", "{{", "}}"), st.text())
def test_placeholders(template, cell):
    assert fill_template("<{A}>", {"a": cell}) == f"<{cell}>"
    assert fill_template(template.replace("{", "{{").replace("}", "}}"), {}) == template
    try:
        fill_template(template, {"a": cell})
    except InputError as error:
        assert "no column" in error.message.text()


@settings(max_examples=300)
@given(
    st.binary(max_size=60)
    | pieces("name", "count", ",", ";", "\t", '"', "\n", "\r", "1", "sep=", "A", most=30)
)
def test_spreadsheets(make, data):
    assert_result_or_located(make(cards=data))


GROUP = st.fixed_dictionaries(
    {"cards": st.integers(0, 4)},
    optional={
        "same": st.lists(st.sampled_from(["name", "n", "N", "x", ""]), max_size=2),
        "differ": st.lists(st.sampled_from(["name", "n"]), max_size=2),
        "run": st.sampled_from(["n", "name", ""]),
        "where": values("name n x"),
    },
)


@settings(max_examples=150)
@given(st.integers(0, 9), st.lists(st.lists(GROUP, max_size=3), max_size=3))
def test_patterns(make, size, hands):
    ranking = {"cards": size, "hands": [{"name": "h", "groups": groups} for groups in hands]}
    game = make(f"ranking = {toml(ranking)}\n{TITLE}", "name,n,count\nA,1,2\nB,2,3\nC,,2")
    if not any(problem.severity == "error" for problem in assert_result_or_located(game)):
        assert cardgen.odds(game)["total"] == math.comb(7, size)


@st.composite
def elements(draw):
    kind = draw(st.sampled_from(list(ELEMENTS)))
    needed = {"text": {"text": "{name}"}, "image": {"src": "a.svg"}, "path": {"d": "M0 0L5 5"}}
    keys = st.sampled_from(list(ELEMENTS[kind].model_fields))
    return {
        "type": kind,
        **needed.get(kind, {}),
        **draw(st.dictionaries(keys, values(INNER), max_size=3)),
    }


@pytest.mark.slow
@settings(max_examples=500)
@given(elements())
def test_elements(make, element):
    svg = '<svg viewBox="0 0 2 2"><rect width="1" height="1"/></svg>'
    game = make(f"layouts.face.e = {toml(element)}", "name,n\nA,2", {"a.svg": svg})
    assert_result_or_located(game)


@pytest.mark.slow
@settings(max_examples=300)
@given(
    st.sampled_from(list(GameFile.model_fields)),
    values("face default colors fonts ink body round extends cards hand centre"),
)
def test_game_files(make, key, value):
    keys = {"format": 1, "cards": "cards.csv", key: value}
    text = "\n".join(f"{name} = {toml(inner)}" for name, inner in keys.items())
    assert_result_or_located(make(files={"game.toml": text}))


@pytest.mark.slow
@settings(max_examples=150)
@given(
    pieces(
        "# ",
        "\n",
        "\n\n",
        "|",
        "-",
        "> ",
        "- ",
        "1. ",
        "*",
        "{{",
        "}}",
        "cards one",
        "![",
        "](",
        ")",
        ":",
        "`",
        "a",
        most=25,
    )
)
def test_markdown(make, text):
    game = make(files={"rules.md": text})
    assert_result_or_located(game)
    assert cardgen.build(game, out="out", force=True)
