"""Conditions that match no card."""

import pytest
from conftest import TITLE, printed, problems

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
