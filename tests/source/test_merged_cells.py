"""Each row has what a merged cell shows in it, and nothing that one hides."""

import pytest
from conftest import notes, printed
from workbook_files import KINDS, layout, workbook

HEAD = ["name", "kind", "text"]
CARD = layout("{name}/{kind}/{text}")
pytestmark = pytest.mark.parametrize("kind", KINDS)


def test_every_row_under_a_merged_cell_has_its_value(make, kind):
    rows = [
        [*HEAD, "count"],
        ["Axe", "Tool", "a", 2],
        ["Saw", "hidden", "b", 9],
        ["Imp", "Foe", "c"],
    ]
    game = make(CARD, workbook(kind, rows, ["B2:B3", "D2:D3"]))
    assert printed(game) == ["Axe/Tool/a"] * 2 + ["Saw/Tool/b"] * 2 + ["Imp/Foe/c"]
    assert not notes(game)


def test_a_blank_merged_cell_hides_what_is_under_it(make, kind):
    rows = [HEAD, ["Axe", None, "a"], ["Saw", "hidden", "b"]]
    assert printed(make(CARD, workbook(kind, rows, ["B2:B3"]))) == ["Axe//a", "Saw//b"]


def test_words_merged_as_a_block_print_once_on_each_card(make, kind):
    rows = [HEAD, ["Axe", "Tool", "hidden"], ["Saw", "hidden", "hidden"], ["Imp", "Foe", "c"]]
    game = make(CARD, workbook(kind, rows, ["B2:C3"]))
    assert printed(game) == ["Axe/Tool/", "Saw/Tool/", "Imp/Foe/c"]


def test_a_merged_cell_reaches_the_used_columns_under_it(make, kind):
    rows = [["name", "hit", "block", "spare", "text"], ["Axe", 3, None, "Chop", None]]
    game = make(layout("{hit}/{block}/{text}"), workbook(kind, rows, ["B2:C2", "D2:E2"]))
    assert printed(game) == ["3/3/Chop"]


def test_a_card_that_is_two_rows_tall_prints_once(make, kind):
    rows = [[*HEAD, "remarks"], ["Axe", "Tool", "a", "one"], [None, None, None, "two"]]
    rows += [["Saw", "Tool", "b"], [None] * 3]
    merges = [f"{column}{top}:{column}{top + 1}" for column in "ABC" for top in (2, 4)]
    assert printed(make(CARD, workbook(kind, rows, merges))) == ["Axe/Tool/a", "Saw/Tool/b"]


def test_banners_are_no_cards(make, kind):
    rows = [["kind", "name", "text"], ["Part one"], [], ["Tool", "Axe", "a"], [None, "Rare ones"]]
    rows += [[None, "Saw", "b"], ["Foe", "Imp", "c"]]
    game = make(CARD, workbook(kind, rows, ["A2:C3", "A4:A6", "B5:C5"]))
    assert printed(game) == ["Axe/Tool/a", "Saw/Tool/b", "Imp/Foe/c"]
    assert [note["row"] for note in notes(game)] == [2, 5]
