"""A designer's workbook prints as it is shown, and only what is read can warn."""

import datetime
import io
import re
import zipfile

import pytest
from conftest import TITLE, edit, notes, printed, problems, run
from measure import RED, book_of, extent, halves, render, saved, side
from workbook_files import archive, changed, workbook

LAYOUT = TITLE.replace("{name}", "{name}={text}")
HEAD = ["name", "count", "text"]
CARDS = [HEAD, ["Axe", 2, "Chop"], ["Bow", 3, "Aim"]]
PRINTED = ["Axe=Chop"] * 2 + ["Bow=Aim"] * 3


def xlsx(book, *changes):
    """A text such as "=A1→5" is a formula with its saved result. `changes` edit the XML."""
    book.save(source := io.BytesIO())
    with zipfile.ZipFile(source) as old, zipfile.ZipFile(result := io.BytesIO(), "w") as new:
        for name in old.namelist():
            xml = old.read(name).decode().replace("&#8594;", "→")
            xml = re.sub(r"→(\d+)</f><v ?/?>(</v>)?", r"</f><v>\1</v>", xml)
            xml = re.sub(
                r"><f>([^<]*)→([^<]*)</f><v ?/?>(</v>)?", r' t="str"><f>\1</f><v>\2</v>', xml
            )
            for before, after in changes:
                xml = xml.replace(before, after)
            new.writestr(name, xml)
    return result.getvalue()


def ods(*tables, styles=""):
    spaces = ("office", "style", "table", "text")
    names = " ".join(f'xmlns:{n}="urn:oasis:names:tc:opendocument:xmlns:{n}:1.0"' for n in spaces)
    calc = 'xmlns:calcext="urn:org:documentfoundation:names:experimental:calc:xmlns:calcext:1.0"'
    body = f"<office:body><office:spreadsheet>{''.join(tables)}</office:spreadsheet></office:body>"
    with zipfile.ZipFile(result := io.BytesIO(), "w") as archive:
        content = f"<office:automatic-styles>{styles}</office:automatic-styles>{body}"
        archive.writestr(
            "content.xml",
            f"<office:document-content {names} {calc}>{content}</office:document-content>",
        )
    return result.getvalue()


def ods_table(rows, name="Cards", keys=""):
    """A cell is its text, or its attributes and its text."""
    cells = lambda row: (cell if isinstance(cell, tuple) else ("", cell) for cell in row)  # noqa: E731
    lines = (
        "".join(
            f"<table:table-cell {keys}><text:p>{text}</text:p></table:table-cell>"
            for keys, text in cells(row)
        )
        for row in rows
    )
    far = '<table:table-row table:number-rows-repeated="1048000"><table:table-cell table:number-columns-repeated="16384"/></table:table-row>'
    body = "".join(f"<table:table-row>{line}</table:table-row>" for line in lines)
    return f'<table:table table:name="{name}" {keys}>{body}{far}</table:table>'


@pytest.mark.parametrize(
    ("value", "format", "shown"),
    [
        (10 / 3, "0.00", "3.33"),
        (10 / 3, "General", "3.333333333"),
        (123456789012, "General", "123456789012"),
        (2, "+0;-0;0", "+2"),
        (7, "000", "007"),
        (3, "0.0", "3.0"),
        (0.5, "# ?/?", "1/2"),
        (0.125, "0.0%", "12.5%"),
        (1500, '#,##0 "gold"', "1,500 gold"),
        (datetime.date(2026, 1, 2), "m/d", "1/2"),
        (datetime.date(1969, 7, 20), "dd.mm.yyyy", "20.07.1969"),
        (datetime.date(1969, 7, 20), 'd. mmmm yyyy "a.d."', "20. July 1969 a.d."),
        (datetime.date(1969, 7, 20), "dd\\.mm\\.yy", "20.07.69"),
        (datetime.timedelta(seconds=61.5), "mm:ss.0", "01:01.5"),
        (datetime.timedelta(minutes=90), "[h]:mm", "1:30"),
        ("3.0", "@", "3.0"),
        ("a_x000D_\nb", "General", "a b"),
    ],
)
def test_text_prints_as_the_sheet_shows_it(make, value, format, shown):
    book = book_of(Cards=[HEAD, ["A", 1, value]])
    book.active["C2"].number_format = format
    assert printed(make(LAYOUT, xlsx(book))) == [f"A={shown}"]


def test_counts_lengths_and_conditions_use_the_value(make):
    book = book_of(Cards=[HEAD, ["A", 2, 20.4], ["B", 1, 20.2]])
    for cell, format in (("B2", '0"x"'), ("C2", '0 "m"'), ("C3", '0 "m"')):
        book.active[cell].number_format = format
    bar = 'layouts.face.bar = { type = "rect", fill = "red", box = ["10mm", "40mm", "{text}mm", "5mm"], when = { text = 20.4 } }'
    game = make(bar + LAYOUT, xlsx(book))
    assert printed(game) == ["A=20 m", "A=20 m", "B=20 m"]
    assert extent(render(side(game), 0, 20), RED, 20)[2] == pytest.approx(30.4, abs=0.06)


def test_one_value_in_two_formats_prints_in_each(make):
    book = book_of(Cards=[["text"], [2], [2]])
    book.active["A3"].number_format = "+0"
    assert printed(make(TITLE.replace("{name}", "{text}"), xlsx(book))) == ["2", "+2"]


@pytest.mark.parametrize("file", ["7.png", "007.png"])
def test_a_picture_may_be_named_by_either_form(make, file):
    book = book_of(Cards=[["text"], [7]])
    book.active["A2"].number_format = "000"
    layout = 'layouts.face.art = { type = "image", src = "{text}.png", box = "safe" }'
    assert extent(
        render(side(make(layout, xlsx(book), {file: saved(halves())}), "--strict")), RED, 4
    )


def test_rules_use_the_value_and_a_rulesheets_table_what_is_shown(make):
    book = book_of(Cards=[["name", "rank", "price"], *([f"C{n}", n, n] for n in (1, 2, 4))])
    for row in book.active.iter_rows(min_row=2):
        row[1].number_format, row[2].number_format = "+0", "0.00"
    rules = 'ranking = { cards = 2, hands = [{ name = "Run", groups = [{ cards = 2, run = "rank" }] }] }'
    game = make(rules + TITLE, xlsx(book), {"rules.md": "{{table name price}}"})
    assert [hand["count"] for hand in run("odds", game, "--json").json["hands"]] == [2, 1]
    run("rules", game, "--format", "html", "--out", game)
    assert "4.00" in (game / "rulesheet.html").read_text("utf-8")


def test_an_ods_prints_as_shown_and_reports_its_errors(make):
    share = 'office:value-type="percentage" office:value="0.5"', "50%"
    two = 'office:value-type="float" office:value="2"', "2,00"
    assert printed(make(LAYOUT, ods(ods_table([HEAD, ["A", two, share]])))) == ["A=50%"] * 2
    error = 'table:formula="of:=1/0" calcext:value-type="error"', "#DIV/0!"
    (found,) = problems(make(LAYOUT, ods(ods_table([HEAD, ["A", "1", error]]))))
    assert "a formula with an error" in found["cause"] and 'C2 on sheet "Cards"' in found["cause"]


def hidden_first(kind):
    old = [HEAD, ["Old", 1, "Gone"]]
    if kind == "ods":
        style = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
        return ods(
            ods_table(old, "Old", 'table:style-name="h"'),
            ods_table([HEAD[::2], ["New", "Here"]]),
            styles=style,
        )
    book = book_of(Old=old, Cards=[HEAD[::2], ["New", "Here"]])
    book["Old"].sheet_state, book.active = kind, 1
    return xlsx(book)


@pytest.mark.parametrize("kind", ["hidden", "veryHidden", "ods"])
def test_a_visible_sheet_wins_over_a_hidden_one(make, kind):
    assert printed(make(LAYOUT, hidden_first(kind))) == ["New=Here"]
    assert printed(make('sheet = "Old"' + LAYOUT, hidden_first(kind))) == ["Old=Gone"]


def test_the_choice_of_a_sheet_is_noted_until_it_is_settled(make):
    game = make(LAYOUT, xlsx(book_of(Spells=[HEAD[::2], ["Zap", "x"]], Items=CARDS, Empty=[])))
    (note,) = notes(game)
    assert 'from "Items", and not "Spells"' in note["cause"] and "Empty" not in note["cause"]
    assert printed(game) == PRINTED
    edit(
        game / "game.toml",
        "format = 1",
        "format = 1\n" + re.search('sheet = ".*"', note["remedy"])[0],
    )
    assert printed(game) == PRINTED and not notes(game)


def test_only_cells_that_are_read_can_warn(make):
    rows = [[*HEAD, "spare", "spare"], [*CARDS[1], "=1/0", "#REF!"], CARDS[2], ["Cut", 0, "#N/A"]]
    book = book_of(Cards=rows, Sums=[["=1/0", 0.5], *[[]] * 200_000, ["far"]])
    book["Sums"]["B1"].number_format = "0%"
    book["Sums"].merge_cells("A1:A2")
    book["Cards"].merge_cells("D2:D3")
    book["Cards"]["H2"], book["Cards"]["XFD3"] = "a note beside the table", "and one far off"
    book["Cards"]["AMJ900000"].number_format = "0%"
    game = make('sheet = "Cards"' + LAYOUT, xlsx(book))
    assert printed(game) == PRINTED and not notes(game)


@pytest.mark.parametrize(
    ("value", "format", "severity", "cause"),
    [
        ("=A1", "General", "error", "no saved result"),
        ("#DIV/0!", "General", "error", "a formula with an error"),
        (5551234567, "[h]:mm", "warning", "its format cannot show"),
        (-5, "d/m/yyyy", "warning", "its format cannot show"),
    ],
)
def test_a_doubtful_cell_is_named_with_its_sheet(make, value, format, severity, cause):
    book = book_of(Items=[HEAD, ["A", 1, value]])
    book.active["C2"].number_format = format
    (found,) = problems(make(LAYOUT, xlsx(book)))
    assert found["severity"] == severity and cause in found["cause"]
    assert 'C2 on sheet "Items"' in found["cause"]


def test_hidden_rows_and_local_dates_are_noted(make):
    book = book_of(Items=[HEAD, ["A", 1, datetime.date(2026, 1, 2)], ["B", 1]])
    book.active["C2"].number_format = "mm-dd-yy"
    book.active.row_dimensions[2].hidden = True
    game = make(LAYOUT, xlsx(book))
    hidden, date = notes(game)
    assert "hidden" in hidden["cause"] and hidden["row"] == 2 and "year-month-day" in date["cause"]


def test_a_row_thinned_by_merged_cells_is_an_ordinary_card(make):
    book = book_of(Items=[*CARDS, ["Club"]])
    book.active.merge_cells("B3:B4")
    book.active.merge_cells("C3:C4")
    game = make(LAYOUT, xlsx(book))
    assert printed(game) == PRINTED + ["Club=Aim"] * 3
    assert not notes(game)


@pytest.mark.parametrize(
    ("last", "why"),
    [
        ([None, None, None, "=LEN(C4)→0"], "blank in every column"),
        (["=Z4→0", None, "=Z4→0"], "filled down"),
        (["Gesamt", "=SUBTOTAL(109,Items[count])→5"], "adds up"),
        (["All of it", "=SUM(B2:B3)→5"], "adds up"),
        ([None, "=SUM($B$2:$B$3)*1000→5000"], "adds up"),
        (["Total", "=SUM(B2:B3)→5", "should be 54"], "adds up"),
        (["Total", "=SUM(B2:B3)"], "adds up"),
        (["Deck", "=B2+B3→5"], "adds up"),
        (["Total:", 5], "adds up"),
        ([None, 5], "adds up"),
        (["-----", None, "-----"], "ruled line"),
    ],
)
def test_rows_that_are_no_cards_are_left_out_with_a_note(make, last, why):
    game = make(LAYOUT, xlsx(book_of(Items=[[*HEAD, "length"], *CARDS[1:], last])))
    assert printed(game) == PRINTED
    assert [(why in note["cause"], note["row"]) for note in notes(game)] == [(True, 4)]


@pytest.mark.parametrize(
    ("foot", "copies", "doubted"),
    [
        ([["Land", "=7-SUM(B2:B3)→2"]], 2, [4]),
        ([["Total", 6, "cards"]], 6, [4]),
        ([[], ["Target", 3], ["Missing", 1]], 4, [5, 6]),
        ([["* Costs may change"]], 1, [4]),
        ([["Weapons"], ["Club", 1, "Hit"]], 2, [4]),
        ([[], ["Club", 1, "Hit"], ["Joker", 1]], 2, []),
    ],
)
def test_a_doubtful_row_prints_with_a_note(make, foot, copies, doubted):
    more = [["Rod", 0, "x"]] * 2
    game = make(LAYOUT, xlsx(book_of(Items=[HEAD, *more, *CARDS[1:], *foot])))
    assert len(printed(game)) == len(PRINTED) + copies
    assert [note["row"] - len(more) for note in notes(game)] == doubted


def test_figures_between_the_sums_are_named(make):
    foot = [["Total", "=SUM(B2:B3)→5"], ["Target", 2], ["Mean", "=AVERAGE(B2:B3)→2"]]
    game = make(cards=xlsx(book_of(Items=[*CARDS, *foot])))
    assert ["left out" in note["cause"] for note in notes(game)] == [True, False, True]


def test_a_last_row_called_total_that_adds_up_warns_whatever_else_it_says(make):
    (found,) = problems(make(LAYOUT, xlsx(book_of(Items=[*CARDS, ["Total", 5, "cards"]]))))
    assert found["severity"] == "warning" and found["row"] == 4


def test_a_card_whose_face_is_a_zero_is_no_blank_card(make):
    assert not notes(make(TITLE.replace("{name}", "{value}"), "value,count\n0,1\n1,2"))


@pytest.mark.parametrize("kind", ["xlsx", "ods"])
def test_a_heading_merged_across_the_table_is_left_out(make, kind):
    book = book_of(Items=[HEAD, ["Weapons"], *CARDS[1:]])
    book.active.merge_cells("A2:C2")
    banner = [('table:number-columns-spanned="3"', "Weapons")]
    game = make(
        LAYOUT, xlsx(book) if kind == "xlsx" else ods(ods_table([HEAD, banner, *CARDS[1:]]))
    )
    assert printed(game) == PRINTED
    assert ["merged across" in note["cause"] for note in notes(game)] == [True]


def test_a_side_table_may_repeat_a_heading(make):
    rows = [[*HEAD, None, "Kind", "Count"], [*CARDS[1], None, "All", 5], CARDS[2]]
    game = make(LAYOUT, xlsx(book_of(Items=rows)))
    assert printed(game) == PRINTED
    assert ["column F" in note["cause"] for note in notes(game)] == [True]


def test_formulas_past_the_last_name_make_no_cards_whatever_they_give(make):
    rows = [["name", "text"], ["=S!A1→Axe", "=S!B1→Chop"], ['=""→', '=IF(A3,1,"-")→-']]
    game = make(LAYOUT, xlsx(book_of(Items=rows)))
    assert printed(game) == ["Axe=Chop"] and "filled down" in notes(game)[0]["cause"]


def test_a_formula_filled_down_a_used_column_makes_no_cards(make):
    rows = [["name", "text"], ["Axe", "=ROW()→2"], [None, "=ROW()→3"], ['=""→', "=ROW()→4"]]
    assert printed(make(LAYOUT, xlsx(book_of(Items=rows)))) == ["Axe=2"]


@pytest.mark.parametrize(
    "last",
    [
        ["Total War", 5, "Burn"],
        ["Blank", "=SUM(B2:B3)→5", "Miss"],
        ["=A2→Sum", "=B2+B3→5", "=C2→x"],
    ],
)
def test_a_card_that_happens_to_add_up_still_prints(make, last):
    assert len(printed(make(LAYOUT, xlsx(book_of(Items=[*CARDS, last]))))) == 10


@pytest.mark.parametrize(
    "change",
    [
        ('<family val="2"', '<family val="99"'),
        (
            "schemas.openxmlformats.org/spreadsheetml/2006/main",
            "purl.oclc.org/ooxml/spreadsheetml/main",
        ),
    ],
)
def test_odd_styles_and_strict_xlsx_keep_their_formats(make, change):
    book = book_of(Items=[HEAD, ["Axe", 1, 0.5]])
    book.active["C2"].number_format = "0%"
    game = make(LAYOUT, xlsx(book, change))
    assert printed(game) == ["Axe=50%"] and not notes(game)


def test_a_workbook_that_openpyxl_refuses_is_read_by_its_values(make):
    game = make(LAYOUT, xlsx(book_of(Items=CARDS), ('visibility="visible"', 'visibility="odd"')))
    assert printed(game) == PRINTED
    assert "without their number formats" in notes(game)[0]["cause"]


@pytest.mark.parametrize(
    "changes",
    [
        [('<dimension ref="A1:C3"', '<dimension ref="A1:A1"')],
        [('<dimension ref="A1:C3"', '<dimension ref="A1:XFD1048576"')],
        [(f' r="{column}{row}"', "") for column in ("A", "B", "C", "") for row in (1, 2, 3)],
        [("</row>", '<c r="XFD1" s="0"/></row>')],
    ],
    ids=["too small", "too large", "no addresses", "far empty cells"],
)
def test_cells_are_found_whatever_the_sheet_says_of_its_size(make, changes):
    game = make(LAYOUT, changed(xlsx(book_of(Items=CARDS)), *changes))
    assert printed(game) == PRINTED and not notes(game)


def test_a_cell_with_no_address_follows_an_empty_one(make):
    data = xlsx(book_of(Items=[HEAD, ["Axe", None, "Chop"]]))
    assert printed(make(LAYOUT, changed(data, ('<c r="C2"', '<c r="B2"/><c')))) == ["Axe=Chop"]


def test_rows_that_are_stored_out_of_order_lose_no_card(make):
    game = make(LAYOUT, changed(xlsx(book_of(Items=CARDS)), ('<row r="2"', '<row r="9"')))
    assert printed(game) == PRINTED


AXE = '<c r="A2" t="inlineStr"><is><t>Axe</t></is></c>'


@pytest.mark.parametrize(
    "changes",
    [
        [('<row r="2"', '<row r="9"')],
        [('<row r="2"', '<row r="7"/><row r="2"')],
        [(AXE, ""), ('</row><row r="3"', f'{AXE}</row><row r="3"')],
        [('<row r="3"', "<row spans='1:3'\n r = '30'"), ('<c r="C3"', "<c cm='0' r='C30'")],
    ],
    ids=["rows", "an empty row", "cells", "odd spelling"],
)
def test_cells_keep_their_formats_in_whatever_order_they_are_stored(make, changes):
    book = book_of(Items=[HEAD, ["Axe", 1, 7], ["Bow", 1, "Aim"]])
    book["Items"]["C2"].number_format = "000"
    game = make(LAYOUT, changed(xlsx(book), *changes))
    assert printed(game) == ["Axe=007", "Bow=Aim"] and not notes(game)


def test_an_error_with_no_saved_text_is_no_blank_cell(make):
    data = xlsx(book_of(Items=[HEAD, ["Axe", 1]]))
    data = changed(data, ("</row></sheetData>", '<c r="C2" t="e"/></row></sheetData>'))
    assert [found["code"] for found in problems(make(LAYOUT, data))] == ["cell-formula-error"]


def test_escapes_are_decoded_whatever_the_part_of_shared_strings_is_called(make):
    data = workbook("xlsx-shared", [HEAD, ["_x0041_xe", 1, "Chop"]])
    with zipfile.ZipFile(io.BytesIO(changed(data, ("sharedStrings.xml", "words.xml")))) as old:
        parts = {name.replace("sharedStrings", "words"): old.read(name) for name in old.namelist()}
    assert printed(make(LAYOUT, archive(parts))) == ["Axe=Chop"]


@pytest.mark.parametrize(
    "change",
    [('<row r="3"', '<row r="3000000000"'), ("</row>", "<c/>" * 20_000 + "</row>")],
    ids=["rows", "columns"],
)
def test_a_sheet_that_is_larger_than_any_program_allows_is_refused(make, change):
    (found,) = problems(make(LAYOUT, changed(xlsx(book_of(Items=CARDS)), change)))
    assert found["code"] == "workbook-damaged"


def test_a_remedy_for_a_named_deck_says_to_write_under_that_deck(make):
    toml = 'format = 1\ndecks.loot.cards = "c.xlsx"' + LAYOUT
    book = book_of(Items=CARDS, Spells=CARDS)
    (found,) = problems(make(files={"game.toml": toml, "c.xlsx": xlsx(book)}))
    assert found["remedy"] == 'Name the right one under [decks.loot], as in sheet = "Items".'


def test_a_deck_finds_its_sheet_however_the_words_are_parted(make):
    book = book_of(Items=CARDS, **{"Event Cards": [HEAD, ["Rain", 1, "Wet"]]})
    toml = 'format = 1\ndecks.event-cards.cards = "c.xlsx"' + LAYOUT
    assert printed(make(files={"game.toml": toml, "c.xlsx": xlsx(book)})) == ["Rain=Wet"]
