"""Struck, raised, bold and italic text in a workbook prints as it stands in the sheet."""

import json
from pathlib import Path

import pdfplumber
import pytest
from conftest import notes, printed, problems, run
from measure import render, side
from workbook_files import KINDS, Styled, changed, layout, workbook

TEXT = layout("{text}", 'size = "20pt"')
every_kind = pytest.mark.parametrize("kind", KINDS)


def fronts(game, *options):
    """The characters on each card."""
    run("export", "pdf", game, "--strict", "--out", "fronts", *options)
    cards = []
    for card in json.loads(Path("fronts/pdf.json").read_bytes())["cards"]:
        with pdfplumber.open(Path("fronts", card["front"])) as pdf:
            cards.append(pdf.pages[0].chars)
    return cards


def in_face(characters, face):
    return "".join(each["text"] for each in characters if face in each["fontname"]).strip()


@every_kind
def test_bold_italic_raised_and_lowered_runs_print_so(make, kind):
    text = [Styled("Fly", "bold"), " or ", Styled("run", "italic"), " 10", Styled("3", "raised")]
    rows = [["name", "text"], ["A", [*text, " H", Styled("2", "lowered")]]]
    (card,) = fronts(make(TEXT, workbook(kind, rows)))
    assert (in_face(card, "Bold"), in_face(card, "Italic")) == ("Fly", "run")
    zero, three, h, two = (next(c for c in card if c["text"] == sign) for sign in "03H2")
    assert three["matrix"][5] > zero["matrix"][5] + 3 and three["width"] < zero["width"]
    assert two["matrix"][5] < h["matrix"][5] - 1


@every_kind
def test_a_line_crosses_the_struck_run_alone(make, kind):
    rows = [["name", "text"], ["A", [Styled("iiii", "struck"), "llll"]]]
    front = side(make(TEXT, workbook(kind, rows)), "--strict")
    with pdfplumber.open(front) as pdf:
        letters = pdf.pages[0].chars
    assert "".join(letter["text"] for letter in letters) == "iiiillll"
    image, scale = render(front, 0, 10).convert("L"), 10 * 25.4 / 72

    def is_crossed(first, last):
        across = range(round(first["x0"] * scale) + 2, round(last["x1"] * scale) - 2)
        down = range(round(first["top"] * scale), round(first["bottom"] * scale) - 30)
        return any(all(image.getpixel((x, y)) < 128 for x in across) for y in down)

    assert is_crossed(letters[0], letters[3]) and not is_crossed(letters[4], letters[7])


@every_kind
def test_counts_conditions_and_ids_leave_struck_words_out(make, kind):
    name, old_and_new = ["Big ", Styled("Old", "struck"), " Axe"], [Styled("2", "struck"), "3"]
    rows = [["name", "count", "cost"], [name, old_and_new, old_and_new]]
    game = make(layout("dear", "when = { cost = 3 }"), workbook(kind, rows))
    assert printed(game) == ["dear"] * 3
    (card,) = json.loads(Path("printed/pdf.json").read_bytes())["cards"]
    assert card["id"] == "big-axe"


def test_an_ods_may_strike_text_by_the_type_of_line_alone(make):
    data = workbook("ods", [["name", "count"], ["A", [Styled("2", "struck"), "3"]]])
    assert (
        printed(make(cards=changed(data, ('through-style="solid"', 'through-type="single"'))))
        == ["A"] * 3
    )


def test_a_raised_figure_is_not_joined_to_a_count(make):
    rows = [["name", "count"], ["A", ["10", Styled("2", "raised")]], ["B", 1]]
    (found,) = problems(make(cards=workbook("xlsx", rows)))
    assert '"10²" is not a whole number' in found["cause"]


@every_kind
def test_a_bold_column_or_row_only_styles_the_sheet(make, kind):
    rows = [
        ["name", "text"],
        [Styled("Axe", "bold"), Styled("Chop", "bold")],
        [Styled("Bow", "bold"), Styled("Twang", "italic")],
        [Styled("Cap", "bold"), "Wear"],
    ]
    cards = fronts(make(layout("{name} {text}"), workbook(kind, rows)))
    assert [in_face(card, "Bold") for card in cards] == ["", "", ""]
    assert [in_face(card, "Italic") for card in cards] == ["", "Twang", ""]


@every_kind
def test_whole_bold_cells_print_so_where_the_column_has_bold_words(make, kind):
    whole = [["A", Styled("Fly", "bold")], ["B", Styled("Dig", "bold")]]
    rows = [["name", "text"], *whole, ["C", [Styled("Swim", "bold"), " far"]]]
    cards = fronts(make(TEXT, workbook(kind, rows)))
    assert [in_face(card, "Bold") for card in cards] == ["Fly", "Dig", "Swim"]


@every_kind
def test_a_cell_struck_as_a_whole_keeps_its_value_and_is_noted(make, kind):
    rows = [["name", "count"], [Styled("Axe", "struck"), Styled(2, "struck")]]
    game = make(cards=workbook(kind, rows))
    assert printed(game) == ["Axe"] * 2
    assert ["struck through" in n["cause"] and "A2, B2" in n["cause"] for n in notes(game)] == [
        True
    ]


def test_cards_that_differ_only_in_formatting_differ_in_print_even_through_a_parameter(make):
    rows = [["name", "text"], ["A", ["a ", Styled("b", "bold")]], ["B", "a b"]]
    toml = """
    [layouts.face.box]
    type = "group"
    parameters = { words = "{text}" }
    label = { type = "text", text = "{words}", box = "safe" }
    """
    assert [in_face(card, "Bold") for card in fronts(make(toml, workbook("xlsx", rows)))] == [
        "b",
        "",
    ]


def test_a_rulesheets_table_has_the_formatting(make):
    rows = [["name", "text"], ["A", [Styled("2", "struck"), "3", Styled("x", "raised")]]]
    game = make(TEXT, workbook("xlsx", rows), {"rules.md": "{{table name text}}"})
    run("rules", game, "--format", "html", "--out", "rules")
    assert "<del>2</del>3<sup>x</sup>" in Path("rules/rulesheet.html").read_text("utf-8")


def test_a_translation_has_its_own_formatting(make):
    bold = lambda word: [Styled(word, "bold"), "!"]  # noqa: E731
    rows = [["text", "text_de"], [bold("Fly"), bold("Flieg")], [bold("Dig"), "Grab"], [bold("Go")]]
    cards = fronts(make(TEXT, workbook("xlsx", rows)), "--language", "de")
    assert [in_face(card, "Bold") for card in cards] == ["Flieg", "", "Go"]


@pytest.mark.parametrize("kind", ["xlsx", "xlsx-shared"])
@pytest.mark.parametrize(
    ("stored", "shown"),
    [
        ("<t>map_x005F_x2048_.png</t>", "map_x2048_.png"),
        ("<t>a_x005F_x005F_b</t>", "a_x005F_b"),
        ("<t>Hot _xD83C__xDF36_</t>", "Hot 🌶"),
        ('<t>Dragon</t><rPh sb="0" eb="1"><t>doragon</t></rPh>', "Dragon"),
        ('<r><t>Dra</t></r><r><t>gon</t></r><rPh sb="0" eb="1"><t>dora</t></rPh>', "Dragon"),
        (
            '<r><rPr><strike val="0"/></rPr><t>2</t></r><r><t>3 gold_x000A_or more</t></r>',
            "23 gold or more",
        ),
    ],
)
def test_stored_text_is_decoded_once(make, kind, stored, shown):
    data = changed(workbook(kind, [["text"], ["here"]]), ("<t>here</t>", stored))
    assert printed(make(layout("{text}"), data)) == [shown]
