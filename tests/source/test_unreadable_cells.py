"""Errors, unsaved formulas, pictures and passwords stop a build, with their true cause."""

import io
import struct

import pytest
from conftest import notes, printed, problems, run
from measure import book_of, halves, saved
from openpyxl.drawing.image import Image
from test_workbooks import xlsx
from workbook_files import KINDS, Error, archive, changed, layout, saved_book, workbook
from xlrd.compdoc import CompDoc
from xlwt.CompoundDoc import XlsDoc

CARD = layout("{name}={text}")
ART = CARD + '[layouts.face.art]\ntype = "image"\nsrc = "{art}"\nbox = "safe"\noptional = true'
NO_ART = [["name", "art", "text"], ["Axe", None, "a"], ["Bow", None, "b"]]
FRAME = "<draw:frame><draw:image/></draw:frame>"


def only_error(game):
    (found,) = problems(game)
    assert found["severity"] == "error"
    return found["cause"]


@pytest.mark.parametrize("kind", KINDS)
def test_an_error_stops_the_build_only_where_it_is_used(make, kind):
    rows = [["name", "text", "ratio"], ["Axe", "Chop", Error("#DIV/0!")]]
    game = make(CARD, workbook(kind, rows))
    assert printed(game) == ["Axe=Chop"] and not notes(game)
    game = make(layout("{ratio}"), workbook(kind, rows))
    assert "#DIV/0!" in only_error(game) and 'C2 on sheet "Cards"' in only_error(game)
    run("build", game, status=1)


@pytest.mark.parametrize(
    "error", ["#N/A", "#REF!", "#NAME?", "Err:502", "#NV", "#WERT!", "#¡VALOR!", "#ДЕЛ/0!"]
)
def test_an_error_in_a_csv_is_an_error(make, error):
    cause = only_error(make(CARD, f"name,text\nAxe,Chop\nBow,{error}"))
    assert error in cause and "B3" in cause


def test_the_zero_that_xlsxwriter_saves_for_a_formula_is_no_result(make):
    def by_xlsxwriter(*results):
        book = book_of(Cards=[["name", "text"], *(["Axe", f"=Z1→{each}"] for each in results)])
        return xlsx(book, ("<workbookPr", '<fileVersion rupBuild="4505"/><workbookPr'))

    assert "no saved result: B2, B3" in only_error(make(CARD, by_xlsxwriter(0, 0)))
    assert printed(make(CARD, by_xlsxwriter(0, 2))) == ["Axe=0", "Axe=2"]


def test_text_that_is_only_like_an_error_prints(make):
    game = make(CARD, "name,text\nA,#YOLO!\nB,#1\nC,N/A\nD,'#REF!\nE,Err:404")
    assert printed(game) == ["A=#YOLO!", "B=#1", "C=N/A", "D=#REF!", "E=Err:404"]


@pytest.mark.parametrize("row", ["#REF!,1,#REF!", "Bow,#REF!,Aim"])
def test_an_error_never_loses_a_card_or_its_copies_in_silence(make, row):
    assert "#REF!" in only_error(make(CARD, f"name,count,text\nAxe,1,Chop\n{row}"))


def test_lookups_filled_down_past_the_cards_are_no_fault(make):
    assert printed(make(CARD, "name,text\nAxe,Chop\n,#N/A\n,#N/A")) == ["Axe=Chop"]


def test_an_error_that_a_formula_saved_as_text_is_an_error(make):
    data = workbook("xlsx", [["name", "text"], ["Axe", "=Z1"]])
    data = changed(data, ("><f>Z1</f><v />", ' t="str"><f>Z1</f><v>#N/A</v>'))
    assert "#N/A" in only_error(make(CARD, data))


def with_pictures(rows, *corners):
    book = book_of(Cards=rows)
    for corner in corners:
        book.active.add_image(Image(io.BytesIO(saved(halves((8, 8))))), corner)
    return saved_book(book)


def in_cells():
    data = workbook("xlsx", [NO_ART[0], ["Axe", "#VALUE!", "a"]])
    return changed(data, ('t="e"', 't="e" vm="1"'), added={"xl/richData/richValueRel.xml": "<r/>"})


def by_formula(formula):
    return workbook("xlsx", [NO_ART[0], ["Axe", formula, "a"]])


def in_ods(*change):
    return changed(workbook("ods", NO_ART), change)


HOLDING_PICTURES = {
    "over cells": lambda: with_pictures(NO_ART, "B2", "B3"),
    "just beside their cells": lambda: with_pictures(NO_ART, "A2", "A3"),
    "in cells": in_cells,
    "IMAGE": lambda: by_formula('=_xlfn.IMAGE("axe.png")'),
    "DISPIMG": lambda: by_formula('=_xlfn.DISPIMG("ID_1",1)'),
    "ODS cells": lambda: in_ods(
        "<table:table-cell />", f"<table:table-cell>{FRAME}</table:table-cell>"
    ),
    "ODS page": lambda: in_ods('"Cards">', f'"Cards"><table:shapes>{FRAME * 2}</table:shapes>'),
}


@pytest.mark.parametrize("way", HOLDING_PICTURES)
def test_pictures_in_a_workbook_are_named_as_such(make, way):
    data = HOLDING_PICTURES[way]()
    (found,) = problems(make(ART, data))
    assert found["severity"] == "error" and "holds pictures" in found["cause"]
    assert "B2" in found["cause"] and "as a file" in found["remedy"]
    unused = make(CARD, data)
    assert not problems(unused) and ["picture" in n["cause"] for n in notes(unused)] == [True]


@pytest.mark.parametrize("corner", ["A1", "D2", "F3"])
def test_a_logo_fails_no_build(make, corner):
    game = make(ART, with_pictures(NO_ART, corner))
    assert printed(game) == ["Axe=a", "Bow=b"]
    assert ["1 picture" in note["cause"] for note in notes(game)] == [True]


def compound_file(stream):
    XlsDoc().save(result := io.BytesIO(), stream)
    return result.getvalue()


def locked_xls():
    start = b"\x09\x08\x10\x00\x00\x06\x05\x00" + bytes(12)
    return compound_file(start + b"\x2f\x00\x06\x00" + bytes(6))


def locked_xlsx():
    """It is wrapped in a compound file, whose directory has 64 bytes for each name."""
    name = lambda text: text.encode("utf-16-le").ljust(64, b"\0") + bytes([2 * len(text) + 2])  # noqa: E731
    return compound_file(bytes(99)).replace(name("Workbook"), name("EncryptedPackage"))


def locked_ods():
    manifest = "<manifest:manifest><manifest:encryption-data/></manifest:manifest>"
    return archive({"content.xml": b"\x8f\x02", "META-INF/manifest.xml": manifest})


@pytest.mark.parametrize("locked", [locked_xls, locked_xlsx, locked_ods])
def test_a_password_is_named(make, locked):
    assert "password" in only_error(make(CARD, locked()))


def test_a_numbers_document_is_named(make):
    assert "Numbers" in only_error(make(CARD, archive({"Index/Document.iwa": b"\0"})))


def test_an_xls_whose_sectors_form_a_ring_is_refused(make):
    data = bytearray(workbook("xls", NO_ART))
    # Move the workbook into a stream of short sectors, and link the first of those to itself.
    root, table = data.index("Root Entry".encode("utf-16-le")), len(data) // 512 - 1
    sectors = 512 * (1 + struct.unpack_from("<i", data, 76)[0])
    data[root + 116 : root + 124] = data[root + 244 : root + 252]
    struct.pack_into("<ii", data, root + 244, 0, 64)
    struct.pack_into("<ii", data, 60, table, 1)
    struct.pack_into("<i", data, sectors + 4 * table, -2)
    data += bytes(4) + b"\xff" * 508
    assert "that can be read" in only_error(make(CARD, bytes(data)))
    assert CompDoc(bytes(data), logfile=io.StringIO()).SSAT[0] == 0
