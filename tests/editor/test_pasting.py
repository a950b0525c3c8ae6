"""Pasted cells land where a spreadsheet would put them."""

import pytest
from conftest import TITLE
from open_game import GridTab, studio_on, table_of

from cardgen.core.diagnostics import InputError

TABLE = "name,text\nA,a\nB,b\nC,c\n"


@pytest.mark.parametrize(
    ("text", "rows"),
    [
        ("1\n\n3\n", "A,1\nB,\nC,3\n"),
        ("1\r\n\r\n3", "A,1\nB,\nC,3\n"),
        ("\r\n\r\n3\r\n", "A,\nB,\nC,3\n"),
        ("1\n\n", "A,1\nB,\nC,c\n"),
        ('"one\r\n\r\ntwo"\r\n\r\n3\r\n', 'A,"one\n\ntwo"\nB,\nC,3\n'),
        ('"Hi," he said\n\n3\n', 'A,"""Hi,"" he said"\nB,\nC,3\n'),
        ("1\n2\n3\n\n\n", "A,1\nB,2\nC,3\n"),
        ("Text\n\n2\n", "A,\nB,2\nC,c\n"),
        ("Name\nPlace\n", "A,Name\nB,Place\nC,c\n"),
    ],
)
def test_each_value_of_a_column_goes_in_its_row(make, text, rows):
    tab = GridTab(studio_on(game := make(cards=TABLE)))
    tab("paste", rows=tab.keys, column="text", text=text)
    assert table_of(game) == "name,text\n" + rows


@pytest.mark.parametrize("table", [TABLE, "name\nA\nB\nC\n"])
def test_a_blank_among_new_rows_keeps_a_second_column_in_line(make, table):
    tab = GridTab(studio_on(make(cards=table)))
    tab("paste", rows=[], column="name", text="D\n\nF\n")
    tab("paste", rows=tab.look(), column="name", text="A\n\nC\n")
    if "text" not in table:
        tab("add_column", heading="text")
    tab("paste", rows=tab.look()[3:], column="text", text="d\n\nf\n")
    tab.look()
    assert [row["cells"] for row in tab.rows[3:]] == [
        {"name": "D", "text": "d"},
        {},
        {"name": "F", "text": "f"},
    ]


def test_a_blank_line_makes_no_card_in_the_game_file(write):
    tab = GridTab(studio_on(write('cards = [{ name = "A" }]' + TITLE)))
    cards = tab("paste", rows=[], column="name", text="B\n\nC\n")["state"]["game"]["cards"]
    assert [card["name"] for card in cards] == ["A", "B", "C"]


def test_under_a_search_only_the_rows_shown_are_pasted_over(make):
    tab = GridTab(studio_on(game := make(cards=TABLE)))
    shown = {"rows": tab.keys[::2], "column": "text", "is_search": True}
    with pytest.raises(InputError, match="3 rows, and the search shows 2"):
        tab("paste", **shown, text="1\n2\n3\n")
    tab("paste", **shown, text="1\n2\n")
    assert table_of(game) == "name,text\nA,1\nB,b\nC,2\n"
