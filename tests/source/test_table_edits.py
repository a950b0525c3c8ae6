"""A change to a text table or a text touches only what it must."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cardgen.core.diagnostics import InputError
from cardgen.source.decoding import decode
from cardgen.source.tables.delimited import read_delimited
from cardgen.source.writing.csv_edits import AddRow, RemoveRow, SetCell, edited_table
from cardgen.source.writing.editable_text import replace_text

WANTED = {"name", "text"}
# fmt: off
CASES = [
    ('name, text\na ,  "b" \n', [SetCell(2, 0, "x"), SetCell(2, 1, "y")], 'name, text\nx ,  "y" \n'),
    ('name,text\n a ,"b"\n', [SetCell(2, 0, "a"), SetCell(2, 1, "b"), SetCell(2, 5, "")], 'name,text\n a ,"b"\n'),
    ("name,n,text\na\n", [SetCell(2, 2, 'x, "y"\nz')], 'name,n,text\na,,"x, ""y""\nz"\n'),
    ('name,text\n"a\nb",c\n\nd,e\n', [SetCell(4, 1, "x")], 'name,text\n"a\nb",c\n\nd,x\n'),
    ("name,text\na,b\n", [SetCell(1, 2, "n")], "name,text,n\na,b\n"),
    ("name,text,\na,b,note\n", [SetCell(1, 3, "n")], "name,text,,n\na,b,note,\n"),
    ("sep=;\nname;text\na;b\n", [SetCell(2, 1, "x,y")], "sep=;\nname;text\na;x,y\n"),
    ('"name","text"\n"a","b"\n', [AddRow(2, {0: "c"})], '"name","text"\n"a","b"\n"c",\n'),
    ("name,text\na,b\nc,d\n", [AddRow(2, {0: "x"}), RemoveRow(2), AddRow(2, {1: "y"}), SetCell(3, 0, "z")], "name,text\nx,\n,y\nz,d\n"),
    ("name,text\na,b\n", [RemoveRow(2)], "name,text\n"),
    ("name\ttext\na\tb\n", [SetCell(2, 1, 'say "go"')], 'name\ttext\na\tsay "go"\n'),
    ("name\ttext\na\tb\n", [SetCell(2, 1, "x\ny")], 'name\ttext\na\t"x\ny"\n'),
    ('name\ttext\n"a\tb\n', [SetCell(2, 1, "x")], 'name\ttext\n"a\tx\n'),
]
# fmt: on


def edited(text, *changes):
    return edited_table(text.encode(), "cards.csv", None, WANTED, changes).decode()


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize("end", [None, -1])
@pytest.mark.parametrize(("before", "changes", "after"), CASES)
def test_the_text_written(before, changes, after, line_end, end):
    result = edited(before[:end].replace("\n", line_end), *changes)
    assert result == after[:end].replace("\n", line_end)


@pytest.mark.parametrize("mark", ",;\t|:")
@pytest.mark.parametrize(
    ("codec", "bom", "stated"),
    [
        ("utf-8", "", None),
        ("utf-8", "\ufeff", "cp1250"),
        ("utf-16-le", "\ufeff", None),
        ("utf-16-be", "\ufeff", None),
        ("cp1252", "", None),
        ("cp1250", "", "cp1250"),
    ],
)
def test_encodings_and_separators(mark, codec, bom, stated):
    before = bom + ("name,text\r\ncafé,b\nc,d\r" + "thé,au lait\n" * 20 + "\x1a").replace(",", mark)
    data = edited_table(before.encode(codec), "f", stated, WANTED, [SetCell(3, 1, "für")])
    assert data == before.replace("d", "für").encode(codec)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.sampled_from(",;|:"), st.text('aé ",;|:\t\n', max_size=8))
def test_any_text_is_read_back(mark, text):
    before = "name,text\ne\u0301,b\nc,d\n".replace(",", mark)
    after = edited(before, SetCell(2, 1, text))
    cell = read_delimited(decode(after.encode(), "f").text, WANTED)[1].cells.get(1)
    assert (cell.value if cell else "") == text.strip()
    assert after.startswith(before.partition("b")[0]) and after.endswith(f"\nc{mark}d\n")


def test_an_empty_table_takes_rows():
    assert edited("", AddRow(0, {0: "name", 1: "text"}), AddRow(0, {0: "é"})) == "name,text\né\n"


@pytest.mark.parametrize(
    ("data", "change", "said"),
    [
        (b'name\ttext\n5" nail\tb\n', SetCell(2, 1, "x\ny"), "cannot hold a tab or a line break"),
        (b"name,text\ncaf\xe9,b\n", SetCell(2, 1, "→"), 'has no "→"'),
        (b"name,text\n", SetCell(2, 0, "x"), "no row 2"),
        (b"name,text\n", SetCell(1, -1, "x"), "cannot have a column"),
        (b'name,text\n"a,b\n', SetCell(1, 0, "x"), "cannot be read"),
        (b"name;text\na,b,c;d\n", RemoveRow(1), "cannot be made here safely"),
        (b"PK\x03\x04", RemoveRow(1), "workbook"),
    ],
)
def test_faults(data, change, said):
    with pytest.raises(InputError, match=said):
        edited_table(data, "cards.csv", None, WANTED, [change])


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-be"])
def test_only_the_part_of_a_text_that_differs_is_rewritten(codec):
    before = "\ufeff# One\r\ncafe\u0301 two e\u0301\nkept\r\r\nthree\rend\x1a"
    data = replace_text(before.encode(codec), "rules.md", "# One\nnew\ncafé 2 é\nkept\n3\nend")
    assert data.decode(codec).endswith(" 2 e\u0301\nkept\r\r\n3\rend\x1a")
    data = replace_text(
        before.encode(codec), "rules.md", "# Top\n# One\ncafé 2 é\nkept\nthree\nend"
    )
    assert data == before.replace("two", "2").replace("# One", "# Top\r\n# One").encode(codec)


def test_a_new_text_is_utf8():
    assert replace_text(b"", "rules.md", "é→\n") == "é→\n".encode()


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.text("abe\u0301\r\n", max_size=12), st.text("abé\n", max_size=12))
def test_any_text_over_any_other(before, text):
    data = replace_text(("\ufeff" + before).encode(), "rules.md", text)
    assert decode(data, "rules.md").text == text
