"""A directive shows a cell or a name as the card does."""

import pytest
from conftest import problems, run
from measure import GREEN, extent, letters, render, text_of
from rulebooks import PDF

GAME = """
art.coin = "coin.svg"
keywords.Gold = ":coin:"
styles.hot.color = "red"
ranking = { cards = 1, hands = [{ name = "Any" }] }
showdown = { players = [2, 3], centre = 0, ties = [{ rule = "holder-wins", card = "q-hot-z-hot" }] }
layouts.face.words = { type = "text", text = "{name} {text}", box = "safe", markup = true }
layouts.mark.ground = { type = "rect", fill = "tint" }
"""
CARDS = "name,text,note,count\n*Q* <hot>Z</hot>,**J** 2 Gold,*as typed*,9\n"
COIN = '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="#0f0"/></svg>'


def written(make, markdown, toml=""):
    game = make(GAME + toml, CARDS, {"coin.svg": COIN, "rules.md": markdown})
    run("rules", game, "--out", "out")
    return {char["text"]: char for char in letters(PDF) if char["top"] > 115}


def test_a_table_shows_cells_with_their_markup(make):
    of = written(make, "{{table text note}}")
    assert "J 2 *as typed*" in text_of(PDF) and of["J"]["fontname"] != of["2"]["fontname"]
    left, _, right, _ = extent(render(PDF).crop((0, 170, 840, 600)), GREEN, 4)
    assert 3 < right - left < 4


@pytest.mark.parametrize(
    ("markdown", "toml"),
    [("{{table}}", ""), ("Take {{counts}}.", ""), ("{{ties}}", ""), ("{{ranking}}", 'rulesheet.symbol = "mark"')],
)  # fmt: skip
def test_a_name_is_styled_wherever_it_prints(make, markdown, toml):
    of = written(make, markdown, toml)
    assert of["Z"]["non_stroking_color"] == (1, 0, 0) and not {"*", "<"} & set(text_of(PDF))


def test_a_letter_that_no_font_has_is_found_in_a_table(make):
    (found,) = problems(make(cards="name,note\nOne,漢\n", files={"rules.md": "\n{{table note}}"}))
    assert "no font has a glyph" in found["cause"] and found["line"] == 2
