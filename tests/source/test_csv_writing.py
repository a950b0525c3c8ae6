"""A cell that cardgen writes is never a formula, and reads back as it was."""

import csv
import io
import re

import pytest
from conftest import printed
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.source.tables.cells import TableRequest, clean_text
from cardgen.source.tables.delimited import csv_bytes, escape_formula, unescape_formula
from cardgen.source.tables.table_files import read_text_table
from cardgen.source.writing.csv_edits import AddRow, SetCell, edited_table

TEXTS = st.text("'=+-@\t\r\n 1.a\",;", max_size=6)


def cells_in(data):
    return list(csv.reader(io.StringIO(data.decode("utf-8-sig"), newline="")))


def read_back(data):
    rows = read_text_table(data, "cards.csv", TableRequest({"name", "text"})).rows
    return [row.cells[1].value if 1 in row.cells else "" for row in rows[1:]]


def is_safe(cell):
    return not re.match(r"[=+\-@\t\r]", cell) or re.fullmatch(r"[+-][0-9.,]+", cell)


@pytest.mark.parametrize(
    "text", ["=1+1", "+1 Attack", "-2 gold", "@x", "\tx", "\rx", "'=x", "-1+2"]
)
def test_what_looks_like_a_formula_gets_an_apostrophe(text):
    assert cells_in(csv_bytes([[text]])) == [[f"'{text}"]]


@pytest.mark.parametrize(
    "text", ["-1", "+2", "-0.5", "-1,5", "+10%", "'Tis the season", "a=b", "'"]
)
def test_numbers_and_other_text_get_none(text):
    assert cells_in(csv_bytes([[text]])) == [[text]]


def test_the_reader_drops_only_that_apostrophe(make):
    cards = "name\n'=1+1\n'+1 Attack\n''=x\n'Tis the season\n-1\n@home\n"
    assert printed(make(cards=cards)) == [
        "=1+1",
        "+1 Attack",
        "'=x",
        "'Tis the season",
        "-1",
        "@home",
    ]


@settings(max_examples=500)
@given(TEXTS | st.text())
def test_every_text_comes_back(text):
    assert unescape_formula(escape_formula(text)) == text and is_safe(escape_formula(text))


@settings(max_examples=300)
@given(TEXTS)
def test_a_written_or_edited_table_reads_back(text):
    written = csv_bytes([("name", "text"), ("A", text), ("B", text)])
    changes = [SetCell(2, 1, text), AddRow(2, {0: "B", 1: text})]
    edited = edited_table(b"name,text\nA,old\n", "cards.csv", None, {"name", "text"}, changes)
    for data in (written, edited):
        assert read_back(data) == [clean_text(text)] * 2
        assert all(is_safe(cell) for row in cells_in(data) for cell in row)
