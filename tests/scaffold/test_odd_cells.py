"""One odd cell in a new game's table is named, and costs its column nothing."""

from pathlib import Path

import pytest
from conftest import edit, printed, problems

from cardgen.api.requests import Listener
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

NAMES = ("Axe", "Bow", "Cap", "Dirk")


def start(heading, cells, folder="game"):
    """Make a game whose table has one column beside the names, and return what is said of it."""
    rows = (f"{name},{cell}\n" for name, cell in zip(NAMES, cells.split("|"), strict=True))
    Path("table.csv").write_text(f"Name,{heading}\n{''.join(rows)}", encoding="utf-8")
    heard, path = [], THIS_COMPUTER.path
    new_from_table(
        path(folder), path("table.csv"), None, None, Listener(report=heard.extend), "prototype"
    )
    return heard


def words():
    """What each copy says, less the card's number."""
    return [card.rpartition(" ")[0] for card in printed("game")]


def settings_of(folder):
    return Path(folder, "game.toml").read_text(encoding="utf-8").replace(folder, "")


@pytest.mark.parametrize("heading", ["Copies", "Amount"])
@pytest.mark.parametrize("odd", ["two", "2-3", "x2?", "99999"])
def test_an_odd_count_is_named_and_mending_it_mends_its_card(heading, odd):
    (warning,) = (each for each in start(heading, f"3|{odd}|1|2") if each.severity == "warning")
    assert (warning.card, warning.row) == ("Bow", 3) and f'"{odd}"' in warning.cause
    assert [(each["card"], each["row"]) for each in problems("game")] == [("Bow", 3)]
    edit(Path("game/cards.csv"), f"Bow,{odd}", "Bow,2")
    assert words() == ["Axe"] * 3 + ["Bow"] * 2 + ["Cap"] + ["Dirk"] * 2


@pytest.mark.parametrize(("cell", "named"), [("x2", True), ("2×", True), ("2.0", False)])
def test_a_count_in_another_notation_counts(cell, named):
    heard = [(each.card, each.cause) for each in start("Copies", f"1|{cell}|1|1")]
    assert heard == [("Bow", f'"{cell}" in the column "Copies" is read as 2 copies')] * named
    assert words().count("Bow") == 2


@pytest.mark.parametrize(
    ("heading", "cells", "odd", "mended", "is_named"),
    [
        ("Cost", "1|{}|3|2", "see the text", "4", True),
        ("Attack", "1|{}|3|2", "variable", "4", True),
        ("Unique", "x|{}||x", "maybe", "x", True),
        ("Source", "https://a.example|{}|https://b.example|", "n/a", "https://c.example", False),
    ],
)
def test_a_column_keeps_its_place_despite_one_odd_cell(heading, cells, odd, mended, is_named):
    heard = start(heading, cells.format(odd), "with-slip")
    start(heading, cells.format(mended), "without-slip")
    assert settings_of("with-slip") == settings_of("without-slip")
    assert [each.message.get("value") for each in heard if each.row] == [odd] * is_named


@pytest.mark.parametrize("cells", ["red|gren|blue|red", "#00f|ff0000|#0f0|-"])
def test_an_odd_colour_gets_one_of_the_palette(cells):
    start("Colour", cells)
    assert words() == list(NAMES)


def test_an_odd_count_is_named_even_if_the_other_cells_are_blank():
    (warning,) = start("Copies", "|two||")
    edit(Path("game/cards.csv"), "two", "2")
    assert warning.card == "Bow" and words().count("Bow") == 2


def test_an_odd_number_does_not_turn_a_numbering_into_copies():
    start("No.", "1|2a|3|4")
    assert words() == list(NAMES)


def test_a_longer_phrase_among_short_ones_is_no_slip():
    assert start("Reward", "+1 VP|Draw two cards|+2 VP|+3 VP") == []
    assert words()[1] == "Bow Reward: Draw two cards"
