"""Card tables as people save them give the same deck as a clean one."""

import csv
import io

import openpyxl
import pytest
from conftest import TITLE, edit, notes, printed, problems, run
from measure import side, text_of
from odf import opendocument, table, text

import cardgen
from cardgen.core.diagnostics import errors_and_warnings

LAYOUT = TITLE.replace("{name}", "{name} {cost} {text}")
ROWS = [
    ["name", "count", "cost", "text"],
    ["Café", 2, 3, "Draw; discard"],
    ["R&D <3", 1, 10, 'Say "go",\nthen {cost}'],
    ["Unused", 0, 1, "x"],
]
DECK = [("Café", 2, "3", "Draw; discard"), ("R&D <3", 1, "10", 'Say "go",\nthen {cost}')]


def written(rows=ROWS, **dialect):
    csv.writer(buffer := io.StringIO(), **dialect).writerows(rows)
    return buffer.getvalue()


def xlsx(*sheets):
    book = openpyxl.Workbook()
    for number, rows in enumerate(sheets):
        sheet = book.create_sheet(f"S{number}") if number else book.active
        for row in rows:
            sheet.append(row)
    book.save(buffer := io.BytesIO())
    return buffer.getvalue()


def ods(rows):
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Cards")
    for values in rows:
        sheet.addElement(row := table.TableRow())
        for value in values:
            kind = (
                {"valuetype": "float", "value": value}
                if isinstance(value, int)
                else {"valuetype": "string"}
            )
            row.addElement(cell := table.TableCell(**kind))
            for line in str(value).split("\n"):
                cell.addElement(text.P(text=line))
    book.spreadsheet.addElement(sheet)
    book.write(buffer := io.BytesIO())
    return buffer.getvalue()


def deck(game):
    loaded = cardgen.load(game)
    assert not errors_and_warnings(loaded.diagnostics)
    return [(c.name, c.count, c.cells["cost"], c.cells["text"]) for c in loaded.cards]


FORMS = {
    "clean": written(),
    **{f"separator {mark!r}": written(delimiter=mark) for mark in ";\t|"},
    "sep line": "sep=;\r\n" + written(delimiter=";"),
    **{form: written().encode(form) for form in ("utf-8-sig", "utf-16", "utf-16-be", "cp1252")},
    "old Mac": written(lineterminator="\r", quoting=csv.QUOTE_ALL),
    "title": written([["My cards, v2"], [], *ROWS]),
    "blank rows": written([ROWS[0], [], ROWS[1], ["", "", "", ""], *ROWS[2:], []]),
    "headers": written([[" Name", "QTY ", "Cost", "TEXT"], *ROWS[1:]]),
    "copies": written([["name", "Copies", "cost", "text", ""], *ROWS[1:]]),
    "floats": written([ROWS[0], *([r[0], float(r[1]), float(r[2]), r[3]] for r in ROWS[1:])]),
    "pasted": f"```csv\n{written()}```\n",
    "exponent": written().replace(",2,", ",2.0E+00,"),
    "xlsx": xlsx([["Notes"]], [["My cards"], [], *ROWS]),
    "ods": ods(ROWS),
}


@pytest.mark.parametrize("form", FORMS)
def test_same_deck(make, form):
    assert deck(make(LAYOUT, FORMS[form])) == DECK


def test_a_separator_inside_every_cell_does_not_split_it(make):
    assert deck(make(LAYOUT, "name,cost,text\nA,1,Draw; discard; go; stop"))[0][3].count(";") == 3


def test_another_encoding_is_asked_for_and_then_read(make):
    game = make(LAYOUT, "name,cost,text\nБерёза,1,Дерево".encode("cp1251"))
    assert 'encoding = "cp1252"' in notes(game)[0]["remedy"]
    edit(game / "game.toml", "format = 1", 'format = 1\nencoding = "cp1251"')
    assert deck(game)[0][0] == "Берёза"


@pytest.mark.parametrize(
    ("cards", "cause", "row"),
    [
        ("name,count\nA,1\nB,two", "not a whole number", 3),
        ("name,count\nA,1\nB,-1", "not a whole number", 3),
        ("name,count\nA,1\nB,1001", "over the limit of 1,000", 3),
        ("name,count\nA,1\nB,1.000", "not a whole number", 3),
        ("name,count\nA,2\nB,3\nTotal,6", "looks like a total", 4),
        ("name,count\nA,1,stray", "stands under no heading", 2),
        ("name,count,qty\nA,1,2", 'all mean "count"', None),
        ('name\n"A\nB', "cannot be read", None),
        ("name\n", "no cards", None),
        ("name,count\n" + "A,1000\n" * 21, "over the limit of 20,000", None),
        ("name,cuont\nA,3", 'nothing uses the column "cuont"', None),
        (xlsx([["name"], ["A"]], [["name"], ["B"]]), "could be on any of the sheets", None),
        (xlsx([["name", "count"], ["A", "=1+1"]]), "no saved result", None),
        (b"PK\x03\x04 broken", "not an XLSX or ODS", None),
    ],
    ids=range(14),
)
def test_an_ambiguous_table_is_named(make, cards, cause, row):
    found = problems(make(cards=cards))[0]
    assert cause in found["cause"] and found["row"] == row
    assert "cards.csv" in (found["file"], found["card_file"])


def test_cells_print_as_typed_in_every_output(make):
    typed = "R&D <3 {name} **x** :y: (a\\b)"
    game = make(cards=f"name\n{typed}\n")
    assert text_of(side(game)) == typed
    run("build", game, "--out", "out")
    assert typed in text_of("out/manifest.pdf")


@pytest.mark.parametrize("cells", [['"Run!" he said'], ['"To be"'], ['"Unclosed', 'closed"']])
def test_quotation_marks_in_unquoted_tab_separated_text_are_kept(make, cells):
    rows = "".join(f"A\t1\t{cell}\n" for cell in cells)
    assert [card[3] for card in deck(make(LAYOUT, f"name\tcost\ttext\n{rows}"))] == cells


def test_whole_numbers_lose_their_point_and_prices_keep_theirs(make):
    cards = "name,cost,text\nA,3.0,1.00\nB,X,Gold×2\nC,2.5,2.50".encode("cp1252")
    assert [card[2:] for card in deck(make(LAYOUT, cards))] == [
        ("3", "1.00"),
        ("X", "Gold×2"),
        ("2.5", "2.50"),
    ]


def test_a_stated_encoding_holds_for_a_short_file_that_looks_like_no_text(make):
    game = make('encoding = "cp1250"' + TITLE, "name\nŁódź\n\x1a".encode("cp1250"))
    assert printed(game) == ["Łódź"]
