"""A game that is started from a designer's sheet prints what the sheet shows."""

import tomllib
from pathlib import Path

import pytest
from conftest import printed
from workbook_files import Error, new_game, workbook


def cards_of(table, name="table.csv"):
    """The words on each copy, less the card's number, which comes last."""
    Path(name).write_bytes(table.encode() if isinstance(table, str) else table)
    new_game("game", name)
    return [sorted(card.split()[:-1]) for card in printed(Path("game"))]


@pytest.mark.parametrize("heading", ["Amount", "#", "x", "Anzahl", "Nombre", "Количество", "枚数"])
def test_it_takes_its_copies_from_any_usual_heading(heading):
    assert cards_of(f"Name,{heading}\nAxe,3\nBow,2x") == [["Axe"]] * 3 + [["Bow"]] * 2


@pytest.mark.parametrize("kind", ["xlsx", "xls", "csv"])
def test_it_reads_two_rows_of_headings(kind):
    rows = [["Name", "Needs", None], [None, "Wood", "Gold"], ["Hut", 7, 8], ["Inn", 5, 6]]
    if kind == "csv":
        table = "Name,Needs,\n,Wood,Gold\nHut,7,8\nInn,5,6"
    else:
        table = workbook(kind, rows, ["A1:A2", "B1:C1"])
    hut, _ = cards_of(table, f"table.{kind}")
    assert [word.casefold() for word in hut] == ["7", "8", "gold", "hut", "wood"]
    assert tomllib.loads(Path("game/game.toml").read_text("utf-8"))["places"]["cost"] == [
        "Wood",
        "Gold",
    ]


def test_it_prints_equal_twins_once_and_unequal_ones_both():
    axe, _ = cards_of("Name,Text,Name,Text\nAxe,Chop.,Axe,Throw.\nBow,Aim.,Bow,Loose.")
    assert [axe.count(word) for word in ("Axe", "Chop.", "Throw.")] == [1, 1, 1]


def test_an_error_among_the_designers_notes_does_not_stop_it():
    table = workbook("xlsx", [["Name", "Notes"], ["Axe", Error("#REF!")]])
    assert cards_of(table, "table.xlsx") == [["Axe"]]
