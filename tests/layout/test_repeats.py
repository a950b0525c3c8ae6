"""The number of each copy in a repeat, and repeats over another deck."""

from pathlib import Path

import pytest
from conftest import printed, problems, run
from measure import MM, RED, box_of, letters, side, text_of

STEP = 'step = ["0", "8mm"]'
WORDS = 'type = "text", box = ["5mm", "5mm", "40mm", "6mm"]'


def repeated(make, repeat, more='text = "{index}"', cards="name\nOne"):
    return make(f"layouts.face.step = {{ {WORDS}, repeat = {{ {repeat} }}, {more} }}", cards)


@pytest.mark.parametrize(
    "repeat",
    [
        f"count = 3, {STEP}",
        f'over = "cards", where.kind = "a", {STEP}',
        'at = [["50%", "10mm"], ["50%", "20mm"], ["50%", "30mm"]]',
        'around = 3, center = ["30mm", "25mm"]',
        'count = 3, spread = 20, center = ["30mm", "80mm"]',
    ],
)
def test_every_kind_of_repeat_numbers_its_copies_from_one(make, repeat):
    cards = "name,kind\nA,b\nB,a\nC,a\nD,a"
    game = repeated(make, repeat, 'text = "{index}", align = "center"', cards)
    assert [each["text"] for each in letters(side(game))] == ["1", "2", "3"]


def test_a_stack_numbers_its_copies_and_their_children(make):
    game = make(
        """
[layouts.face.list]
type = "group"
box = "safe"
stack = "down"
[layouts.face.list.row]
type = "group"
stack = "across"
gap = "3mm"
repeat.count = 4
unless.index = 2
parameters.row = "{index}"
cell = { type = "text", text = "{row}.{index}", repeat.count = "{index}" }
"""
    )
    assert printed(game) == ["1.1 3.1 3.2 3.3 4.1 4.2 4.3 4.4"]


def test_a_condition_on_the_index_is_tested_for_each_copy(make):
    game = repeated(make, f"count = 5, {STEP}", 'text = "{index}", when.index = [2, 5]')
    two, five = letters(side(game, "--strict"))
    assert (two["text"], five["text"]) == ("2", "5")
    assert (five["top"] - two["top"]) * MM == pytest.approx(24)


def test_a_copy_at_a_point_may_take_its_size_from_the_index(make):
    repeat = 'repeat.at = [["9mm", "9mm"], ["30mm", "30mm"]], when.index = 2'
    dot = f'type = "rect", fill = "red", box = [0, 0, "{{index}}cm", "1cm"], {repeat}'
    assert box_of(side(make(f"layouts.face.dot = {{ {dot} }}")), RED) == (20, 25, 40, 35)


def test_a_column_called_index_wins(make):
    game = repeated(make, f"count = 2, {STEP}", cards="name,index\nOne,7\nTwo,8")
    assert [text.replace(" ", "") for text in printed(game)] == ["77", "88"]


def test_there_is_no_index_outside_a_repeat(make):
    (problem,) = problems(make(f'layouts.face.step = {{ {WORDS}, text = "{{index}}" }}'))
    assert problem["code"] == "column-unknown"


def with_deck(write, name, over, more="", text="{index}.{name}"):
    return write(
        f"""
cards = [{{ name = "Aid", gold = 3 }}, {{ name = "Rich", gold = 9 }}]
{more}
[decks."{name}"]
cards = [{{ name = "Imp", cost = 2, count = 4 }}, {{ name = "Troll", cost = 5 }}]
layout = "plain"
[layouts.plain]
[layouts.face.list]
type = "group"
box = "safe"
stack = "down"
line = {{ type = "text", text = "{text} ;", repeat = {{ {over} }} }}
"""
    )


def lists(game):
    return [text.replace(" ", "") for text in printed(game)[:2]]


@pytest.mark.parametrize("name", ["monsters", "Wild Things", "hands", "pictures"])
def test_a_repeat_goes_over_another_deck(write, name):
    game = with_deck(write, name, f'over = "{name}", where.cost.at_most = "{{gold}}"')
    assert lists(game) == ["1.Imp;", "1.Imp;2.Troll;"]


def test_the_other_deck_need_not_be_printed(write):
    game = with_deck(write, "monsters", 'over = "monsters"')
    assert "Troll" in text_of(side(game, "--deck", "main"))


def test_a_list_of_another_deck_is_one_drawing_for_all_cards(write):
    game = with_deck(write, "monsters", 'over = "monsters"', 'back = "face"')
    run("export", "pdf", game, "--deck", "main", "--out", "out")
    assert len(list(Path("out").rglob("backs/*"))) == 1


def test_a_deck_takes_no_name_from_the_other_tables(write):
    assert lists(with_deck(write, "cards", 'over = "cards"')) == ["1.Aid;2.Rich;"] * 2
    ranking = 'ranking = { deck = "main", cards = 1, hands = [{ name = "Any" }] }'
    assert lists(with_deck(write, "hands", 'over = "hands"', ranking, "{hand}")) == ["Any;"] * 2


def test_a_misspelt_deck_is_suggested(write):
    found = problems(with_deck(write, "monsters", 'over = "monstres"'))
    assert {each["remedy"] for each in found} == {'Did you mean "monsters"?'}


def test_a_comparison_of_the_rules_tables_is_not_checked_against_the_cards(make):
    ranking = 'ranking = { cards = 1, hands = [{ name = "Any" }] }\n'
    repeat = 'repeat = { over = "hands", where.rank.below = 1 }'
    hands = f'layouts.face.hand = {{ {WORDS}, text = "{{hand}}", {repeat} }}'
    assert printed(make(ranking + hands, "name,rank\nOne,Knight")) == ["Any"]
