"""What a ranking puts into the rules, and what it leaves alone."""

import json

import pytest
from conftest import answers_of, run
from measure import BLUE, RED, near, text_of
from pypdfium2 import PdfDocument

TIDES = """
[layouts.face]
a = { type = "rect", box = "bleed", fill = "red" }
[layouts.tide]
a = { type = "rect", box = "bleed", fill = "blue" }
[decks.tides]
cards = [{ each = { suit = [1, 2, 3], number = NUMBERS } }]
layout = "tide"
"""
RANKING = """
[ranking]
deck = "tides"
cards = 5
hands = [
  { name = "Pair", groups = [{ cards = 2, same = ["number"] }] },
  { name = "Run", groups = [{ cards = 5, run = "number" }], example = EXAMPLE },
]
"""
MIXED = json.dumps(["1 2", "2 1", "3 5", "1 3", "1 4"])


def tides(make, highest=5, more="", rules="{{ranking}}", top=""):
    toml = TIDES.replace("NUMBERS", str([*range(1, highest + 1)]))
    toml += RANKING.replace("EXAMPLE", MIXED)
    return make(top + toml + more, files={"rules.md": rules})


@pytest.mark.parametrize(("highest", "is_listed"), [(5, False), (6, True)])
def test_no_set_is_printed_only_if_some_deal_has_it(make, highest, is_listed):
    run("rules", game := tides(make, highest), "--out", "out")
    text = text_of("out/rulesheet-a4.pdf")
    assert "Pair" in text and ("No set" in text) == is_listed
    assert "No set" in run("odds", game).out


@pytest.mark.parametrize(("tie", "order"), [("", "12345"), ("suit", "12345"), ("number", "54321")])
def test_a_run_is_shown_in_order(write, tie, order):
    cards = "cards = [{ each = { suit = [1, 2, 3], number = [1, 2, 3, 4, 5] } }]\nlayouts.face = {}"
    ranking = RANKING.replace("EXAMPLE", MIXED).replace('deck = "tides"', "")
    ties = f'[showdown]\ncentre = 0\nplayers = [2, 3]\nties = [{{ rule = "high-cards", column = "{tie}" }}]'
    example = answers_of(write(cards + ranking + ties * bool(tie))).example(2)
    assert "".join(card.cells["number"] for card, _ in example.in_groups) == order


@pytest.mark.parametrize(
    ("top", "more"),
    [
        ("", ""),
        ("rulesheet.cover = true", ""),
        ('rulesheet.masthead = "top"', '[layouts.top]\na = { type = "image", src = "card-fan" }'),
    ],
)
def test_the_fan_by_the_title_is_not_of_the_deck_that_is_dealt(make, top, more):
    run("rules", tides(make, more=more, rules="Play.", top=top), "--out", "out")
    with PdfDocument("out/rulesheet-a4.pdf") as pdf:
        colors = [c for _, c in pdf[0].render(0.5).to_pil().convert("RGB").getcolors(1 << 20)]
    assert any(near(c, RED) for c in colors) and not any(near(c, BLUE) for c in colors)
