"""A hand's example: the author's or cardgen's, and its groups on a card."""

import pytest
from conftest import notes, printed, problems, run

CARDS = "name,count\nA,3\nB,3\nC,1\n"
FULL_HOUSE = 'groups = [{ cards = 3, same = ["name"] }, { cards = 2, same = ["name"] }]'
GROUPS = """
[layouts.face.all]
type = "group"
box = "safe"
stack = "down"

[layouts.face.all.hand]
type = "group"
stack = "across"
gap = "2mm"
repeat = { over = "hands" }

[layouts.face.all.hand.part]
type = "group"
stack = "across"
gap = "2mm"
repeat = { over = "groups-{rank}" }
head = { type = "text", text = "{group}:{size}" }
cards = { type = "text", text = "{name}", repeat = { over = "example-{rank}-{group}" } }
"""


def game_with(make, example):
    hands = f'{{ name = "House", {FULL_HOUSE}, example = {list(example)} }}'
    return make(f"ranking.cards = 5\nranking.hands = [{hands}]\n{GROUPS}", CARDS)


def test_a_layout_repeats_over_the_groups_of_the_authors_example(make):
    house, nothing = printed(game_with(make, "ABABB"))[0].split(" 1:1 ")
    assert house == "1:3 B B B 2:2 A A"
    assert nothing.split()[1::2] == ["2:1", "3:1", "4:1", "5:1"]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("example", "why"),
    [
        ("AAADD", 'there is no card "D"'),
        ("AAACC", "the deck has only 1"),
        ("AABBC", 'make "No set"'),
        ("AAABBC", "not 6"),
    ],
)
def test_an_example_that_does_not_hold_gives_way_to_a_true_one(make, example, why):
    game = game_with(make, example)
    (note,) = notes(game)
    assert why in note["cause"] and note["key"] == "ranking.hands[1]"
    assert not problems(game)
    shown = run("odds", game, "--json").json["hands"][1]["example"]
    assert "".join(shown) in ("aaabb", "bbbaa")
