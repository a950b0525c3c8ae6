"""Dates and times print as Excel shows them, in XLSX and in XLS."""

import datetime

import pytest
from conftest import notes, printed, problems
from measure import book_of
from workbook_files import Styled, changed, layout, saved_book, workbook

from cardgen.source.tables.cells import TableRequest
from cardgen.source.tables.workbook import read_workbook

TEXT = layout("{text}")
SECOND = 1 / 86_400
# Tuesday, 5 March 2024.
DAY = 45_356

SHOWN = [
    (86.4 * SECOND, "mm:ss.0", "01:26.4"),
    (86.6 * SECOND, "mm:ss", "01:27"),
    (37_785 * SECOND, "h:mm", "10:29"),
    (0.520833333333333, "h:mm", "12:30"),
    (43_190 * SECOND, "h:mm AM/PM", "11:59 AM"),
    (38_700 * SECOND, "h", "10"),
    (1 + 3_590 * SECOND, "[h]:mm", "24:59"),
    (110 * SECOND, '[m] "min"', "1 min"),
    (DAY + 86_399.7 * SECOND, "d/m/yyyy", "5/3/2024"),
    (DAY + 86_399.7 * SECOND, "d/m/yyyy hh:mm", "5/3/2024 23:59"),
    (DAY, "[$-407]dddd, d. mmmm yyyy", "Dienstag, 5. März 2024"),
    (DAY, r"[$-407]d/\ mmmm\ yyyy;@", "5. März 2024"),
    (DAY, "[$-40C]d mmmm", "5 mars"),
    (DAY, "[$-F800]dddd, mmmm d", "Tuesday, March 5"),
    (DAY, "[$-411]ge.m.d", "R6.3.5"),
    (DAY, "d/m/bbbb", "5/3/2567"),
    (DAY, "[$-407]mmmm", "März"),
    (7, "[$-409]0", "7"),
    (7, r"00\/\5\4", "07/54"),
    (2.5, "?/8", "20/8"),
    (0.25, "0%", "25%"),
    (1500, "0.0E+00", "1.5E+03"),
    (7, '0 "days"', "7 days"),
    (3, "General", "3"),
]


@pytest.mark.parametrize("kind", ["xlsx", "xls"])
def test_a_number_prints_as_its_format_shows_it(make, kind):
    rows = [["text"], *([Styled(value, format=format)] for value, format, _ in SHOWN)]
    assert printed(make(TEXT, workbook(kind, rows))) == [shown for *_, shown in SHOWN]


def by_id(ids, value, typeface="Calibri"):
    """A workbook with a row for each built-in format."""
    book = book_of(Cards=[["text"], *([value] for _ in ids)])
    for row, id in enumerate(ids, 2):
        book.active.cell(row, 1).number_format = f'"{id}"'
    changes = ((f'<xf numFmtId="{164 + n}"', f'<xf numFmtId="{id}"') for n, id in enumerate(ids))
    return changed(saved_book(book), *changes, ("Calibri", typeface))


def test_built_in_times_and_accounts_have_their_separators(make):
    game = make(TEXT, by_id([47, 80, 45, 20, 32, 33, 75, 79], 86.4 * SECOND))
    assert printed(game) == [
        *["01:26.4"] * 2,
        "01:26",
        *["0:01", "0:01", "0:01:26"],
        "0:01",
        "0:01:26",
    ]
    assert printed(make(TEXT, by_id([44, 60, 67], 2.5))) == ["$2.50", "2.50", "250%"]


def test_regional_dates_are_dates_where_the_region_is_not_known(make):
    ids = [14, *range(27, 32), *range(34, 37), *range(50, 59), *range(71, 75), 81]
    game = make(TEXT, by_id(ids, DAY + 0.5))
    assert printed(game) == ["2024-03-05"] * len(ids)
    assert ["year-month-day" in note["cause"] for note in notes(game)] == [True]


@pytest.mark.parametrize(
    ("typeface", "shown"),
    [
        ("游ゴシック", ["2024年3月5日", "3月5日", "R6.3.5", "令和6年3月5日"]),
        ("等线", ["2024年3月5日", "下午6时00分00秒", "2024年3月", "3月5日"]),
        ("新細明體", ["2024年3月5日", "下午06時00分00秒", "113/3/5", "113年3月5日"]),
        ("맑은 고딕", ["2024년 03월 05일", "2024-03-05", "2024年 03月 05日", "03-05"]),
    ],
)
def test_regional_dates_follow_the_region_of_the_workbooks_font(typeface, shown):
    sheet = read_workbook(
        by_id([31, 56, 57, 58], DAY + 0.75, typeface), "cards.xlsx", TableRequest(())
    )
    assert [row.cells[0].shown for row in sheet.rows[1:]] == shown


def test_a_month_that_cannot_be_named_in_its_language_warns(make):
    rows = [["text"], [Styled(DAY, format="[$-40B]mmmm")]]
    assert ["in English" in p["cause"] for p in problems(make(TEXT, workbook("xlsx", rows)))] == [
        True
    ]


def test_days_may_count_from_1904(make):
    book = book_of(Cards=[["text"], [datetime.date(2024, 3, 5)]])
    book.epoch, book.active["A2"].number_format = datetime.datetime(1904, 1, 1), "[$-407]d mmm yyyy"
    assert printed(make(TEXT, saved_book(book))) == ["5 Mär 2024"]
