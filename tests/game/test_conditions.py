"""Conditions: their comparisons, and those that match no card."""

import io
from fractions import Fraction

import jsonschema
import pytest
from conftest import TITLE, printed, problems
from measure import book_of, side, text_of

from cardgen.game.rows import Row, cell_number
from cardgen.game.schema.json_schema import json_schema
from cardgen.layout.elements.registry import ELEMENTS

CARDS = "name,cost,kind,players,price,rare\nCheap,1,spell,2-4,2.50,yes\nCostly,5.0,item,1,3,\n"
FLAG = 'type = "text", text = "Dear", box = "safe", valign = "bottom"'


def game_with(make, condition, cards=CARDS):
    return make(f"layouts.face.flag = {{ {FLAG}, {condition} }}\n{TITLE}", cards)


@pytest.mark.parametrize(
    "where", ["when.{} = {}", "unless.{} = [{}]", 'repeat = {{ over = "cards", where.{} = {} }}']
)
@pytest.mark.parametrize(
    ("column", "value", "advice"),
    [
        *(("cost", value, "comparison") for value in (">3", ">= 3", "≤3", "=5", "3+", "cost > 3")),
        *(("cost", value, "range") for value in ("1-3", "1..3", "1 to 3")),
        *(("kind", value, "negated") for value in ("!=spell", "!spell", "<>spell", "not spell")),
        *(("kind", value, "wildcard") for value in ("*", "sp*")),
        *(("kind", f"spell{s}item", '["spell", "item"]') for s in (", ", "|", " or ")),
        ("price", "2.5", '"2.50"'),
        ("cost", "01", '"1"'),
        ("rare", "true", '"yes"'),
    ],
)
def test_a_value_that_can_match_no_card_is_warned_of(make, where, column, value, advice):
    (problem,) = problems(game_with(make, where.format(column, f'"{value}"')))
    assert (problem["severity"], problem["line"]) == ("warning", 3)
    assert problem["cause"] == f'no card has {column} "{value}"' and advice in problem["remedy"]


def test_a_placeholder_in_when_is_warned_of(make):
    (problem,) = problems(game_with(make, 'when.kind = "{name}"'))
    assert "not filled in" in problem["remedy"]


@pytest.mark.parametrize(
    "condition",
    ["when.cost = 9", 'when.cost = "-1"', 'when.kind = "trap"', 'when.players = "3-5"'],
)
def test_a_value_that_no_card_has_yet_is_harmless(make, condition):
    assert printed(game_with(make, condition)) == ["Cheap", "Costly"]


def test_a_cell_may_hold_what_looks_like_a_comparison(make):
    game = game_with(make, 'when.cost = ">3"', "name,cost\nA,>3\nB,2\n")
    assert ["Dear" in text for text in printed(game)] == [True, False]


@pytest.mark.parametrize("condition", ["when.cost = 5", "when.price = 3.0", 'when = "{spare}"'])
def test_a_whole_number_is_the_same_with_a_decimal_point(make, condition):
    game = game_with(make, condition, "name,cost,price,spare\nA,1,2,0.0\nB,5.0,3,1.0\n")
    assert ["Dear" in text for text in printed(game)] == [False, True]


def test_every_value_of_a_hand_that_no_card_has_is_warned_of(make):
    hand = '{ name = "Dear", groups = [{ cards = 1, where.cost = [">3", 5, 7] }] }'
    ranking = f'ranking = {{ cards = 1, hands = [{{ name = "Any" }}, {hand}] }}'
    first, second = problems(make(f"{ranking}\n{TITLE}", CARDS))
    assert '">3"' in first["cause"] and "comparison" in first["remedy"] and '"7"' in second["cause"]


def flagged(game):
    return ["Dear" in text for text in printed(game)]


@pytest.mark.parametrize(
    ("text", "number"),
    [
        *((text, "3") for text in ("3", "3.0", "+3", " 3 ", "03", "$3", "3 €", "٣", "3e0")),
        *((text, "-1") for text in ("-1", "−1", "–1", "- 1", "-$1", "$-1")),
        *((text, "1.5") for text in ("1.5", "1,5", "1.500", "1,50", "150%", "150\u00a0%")),
        *((text, "1500") for text in ("1,500", "1 500", "1’500", "1.500,0", "1,500.00")),
        ("1.000.000", "1000000"),
        ("0,125", "1/8"),
        (".1", "1/10"),
        *((text, None) for text in ("", "X", "-", ".", "2-4", "3+", "2d6", "2/3", "3 gold")),
        *((text, None) for text in ("1 2", "1,2,3", "1,000,5", "nan", "inf", "1e999", "9" * 5000)),
    ],
)
def test_a_cell_is_read_as_people_type_numbers(text, number):
    assert cell_number(Row({"cost": text}), "Cost") == (number and Fraction(number))


COSTS = (
    'name,cost,kind,most\nA,−1,Bonfire,0\nB,"2,5",ice,2\nC,3.0,,X\nD,+4,FIRE,4\nE,X,air,9\nF,,,\n'
)


@pytest.mark.parametrize(
    ("test", "names"),
    [
        ("cost.above = 3", "D"),
        ("cost.at_least = 3", "CD"),
        ("cost.below = 3", "AB"),
        ("cost.at_most = 2.5", "AB"),
        ("cost = { above = -1, at_most = 3 }", "BC"),
        ("cost = { at_least = 3, at_most = 3 }", "C"),
        ('cost.at_most = "{most}"', "AD"),
        ('kind.contains = "Fire"', "AD"),
        ('kind.contains = ["ice", "air"]', "BE"),
        ('kind.contains = "fire", cost.above = 0', "D"),
        ('cost = { contains = "+", above = 0 }', "D"),
    ],
)
def test_a_comparison_chooses_the_cards(make, test, names):
    wanted = [name in names for name in "ABCDEF"]
    assert flagged(game_with(make, f"when = {{ {test} }}", COSTS)) == wanted
    assert flagged(game_with(make, f"unless = {{ {test} }}", COSTS)) == [not on for on in wanted]


def test_a_repeat_compares_the_cards_with_the_one_that_it_is_on(make):
    where = 'repeat = { over = "cards", where.cost.below = "{cost}" }'
    names = f'name = {{ type = "text", text = "{{name}}", {where} }}'
    stack = f'layouts.face.list = {{ type = "group", box = "safe", stack = "down", {names} }}'
    cheaper = [text.replace(" ", "") for text in printed(make(stack, COSTS))]
    assert cheaper == ["", "A", "AB", "ABC", "", ""]


def test_a_workbook_is_compared_by_its_values(write):
    book = book_of(Cards=[["name", "cost", "odds"], ["A", 2.6, 0.5], ["B", 3, 0.5], ["C", 3, 0.3]])
    for _, cost, odds in book.active.iter_rows(min_row=2):
        cost.number_format, odds.number_format = '0" gold"', "0%"
    book.save(buffer := io.BytesIO())
    flag = f'layouts.face.flag = {{ {FLAG}, when = {{ cost.at_least = 3, odds.above = "40%" }} }}'
    game = write(f'cards = "cards.xlsx"\n{flag}\n{TITLE}', {"cards.xlsx": buffer.getvalue()})
    assert flagged(game) == [False, True, False]


def test_a_translation_changes_no_comparison(make):
    flag = 'layouts.face.flag = { type = "text", text = "{kind}", box = "safe", when.kind.contains = "fire" }'
    game = make(flag, "name,kind,kind_de\nA,fire,Feuer\n")
    assert text_of(side(game, "--language", "de")) == "Feuer"


@pytest.mark.parametrize("where", ["when.{}", 'repeat = {{ over = "cards", where.{} }}'])
@pytest.mark.parametrize(
    ("test", "severity", "code", "advice"),
    [
        ('cost.above = "three"', "error", "comparison-bound-invalid", "a number"),
        ("cost = {}", "error", "comparison-empty", "at_least"),
        ("cost.abve = 3", "error", "setting-unknown", '"above"'),
        ("cost.above = [1, 2]", "error", "setting-wrong-type", ""),
        ("cots.above = 3", "error", "column-unknown", '"cost"'),
        ('cost.above = "{cots}"', "error", "column-unknown", '"cost"'),
        ("kind.above = 3", "warning", "comparison-no-numbers", '"spell"'),
        ("cost = { above = 3, at_most = 3 }", "warning", "comparison-impossible", "unless"),
        ("odds.above = 40", "warning", "comparison-lacks-percent", 'above = "40%"'),
        ('kind.contains = "speel"', "warning", "comparison-misspelt", '"spell"'),
    ],
)
def test_a_comparison_that_can_mean_nothing_is_explained(make, where, test, severity, code, advice):
    cards = "name,cost,kind,odds\nCheap,1,spell,50%\n"
    (problem,) = problems(game_with(make, where.format(test), cards))
    assert (problem["severity"], problem["code"], problem["line"]) == (severity, code, 3)
    assert advice in problem["remedy"]


@pytest.mark.parametrize(
    ("wanted", "is_valid"),
    [(3, True), ([3, "X"], True), ({"above": 3, "contains": ["a"]}, True), ({"abve": 3}, False)],
)
def test_the_json_schema_knows_comparisons(wanted, is_valid):
    game = {"format": 1, "layouts": {"face": {"flag": {"when": {"cost": wanted}}}}}
    assert jsonschema.Draft202012Validator(json_schema(ELEMENTS)).is_valid(game) == is_valid
