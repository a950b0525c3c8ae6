"""HTML tags and a workbook's formats, in the text of a card."""

import io
import re

import pdfplumber
import pytest
from conftest import problems, run
from measure import MM, RED, book_of, extent, letters, render, side, text_of
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont

LAYOUT = '[layouts.face.t]\ntype = "text"\ntext = "{text}"\nbox = "safe"\nsize = "14pt"\n'


@pytest.fixture
def card(make):
    def card(text, keys="markup = true", top=""):
        cell = text.replace('"', '""')
        return make(f"{top}\n{LAYOUT}{keys}", f'name,text\nOne,"{cell}"')

    return card


def in_style(pdf, style):
    return "".join(char["text"] for char in letters(pdf) if style in char["fontname"])


def lines_of(pdf):
    with pdfplumber.open(pdf) as document:
        return document.pages[0].extract_text().splitlines()


def rules_of(pdf):
    with pdfplumber.open(pdf) as document:
        return [rect for rect in document.pages[0].rects if rect["height"] < 2]


@pytest.mark.parametrize(
    ("typed", "bold", "italic"),
    [
        ("a<b>b</b>c<i>d</i>", "b", "d"),
        ("a<STRONG>b</Strong>c<em>d</em>", "b", "d"),
        ("a<b>b<i>c</b>d</i>", "bc", "cd"),
        ("a <b>bcd", "bcd", ""),
        ("ab</b>c*d*", "", "d"),
        ('a<span style="font-weight: 700; font-style:italic">b</span>cd', "b", "b"),
    ],
)
def test_bold_and_italic_tags(card, typed, bold, italic):
    pdf = side(card(typed), "--strict")
    assert text_of(pdf).replace(" ", "") == "abcd"
    assert (in_style(pdf, "Bold"), in_style(pdf, "It")) == (bold, italic)


@pytest.mark.parametrize(
    "typed",
    ["a<br>b", "a<BR/>b", "a <br />\nb", "a</br>b", "<p>a</p>\n<p>b</p>", "a<p>b", "<div>a</div>b"],
)
def test_a_break_or_a_paragraph_makes_just_one_new_line(card, typed):
    tops = [char["top"] for char in letters(side(card("a\nb")))]
    pdf = side(card(typed), "--strict")
    assert lines_of(pdf) == ["a", "b"] and [char["top"] for char in letters(pdf)] == tops


def test_a_thousand_tangled_tags(card):
    assert text_of(side(card("<b>" * 1000 + "<i>" * 500 + "a" + "</b>" * 1000))) == "a"


def test_lists(card):
    pdf = side(card("<ul><li>a<li><p>b</p></ul><ol>\n<li>c</li>\n<li>d</li></ol>"), "--strict")
    assert lines_of(pdf) == ["• a", "• b", "1. c", "2. d"]


@pytest.mark.parametrize(
    "typed", ["x < 3 > y", "<name> wins", "a<b and c>d", "Press <A> or <B>.", "R&D &copy &nosuch;"]
)
def test_what_only_looks_like_html_stays(card, typed):
    assert text_of(side(card(typed), "--strict")) == typed


def test_entities_are_read_once_and_only_with_markup(card):
    typed = "&lt;b&gt;a&nbsp;&amp;amp; &#8594;&#x41;"
    assert text_of(side(card(typed))) == "<b>a &amp; →A"
    assert text_of(side(card("<b>a</b>&amp;", keys=""))) == "<b>a</b>&amp;"


@pytest.mark.parametrize("typed", ["<font color=red>HH</font>", '<span style="color:#f00">HH'])
def test_a_colour(card, typed):
    pdf = side(card(f"HH{typed}"), "--strict")
    assert extent(render(pdf, 0, 10), RED, 10)[0] > letters(pdf)[1]["x1"] * MM


def test_a_themes_colour_and_an_unknown_one(card):
    top = 'themes.default.colors.Blood = "red"'
    pdf = side(card('<span style="color: Blood">HH<font color=inherit>H', top=top), "--strict")
    assert extent(render(pdf, 0, 10), RED, 10)[2] > letters(pdf)[2]["x0"] * MM
    (found,) = problems(card("<font color=blod>HH</font>", top=top))
    assert found["cause"] == '"blod" is not a colour' and "blood" in found["remedy"]
    assert (found["file"], found["severity"]) == ("game.toml", "error")


def test_a_style_of_the_games_own_wins(card):
    top = 'styles.b = { color = "red" }'
    pdf = side(card("<b>HH</b>", top=top), "--strict")
    assert not in_style(pdf, "Bold") and extent(render(pdf, 0, 10), RED, 10)
    assert "never closed" in problems(card("<b>HH", top=top))[0]["cause"]


def assert_struck_raised_and_lowered(pdf):
    """It holds a struck A, a plain B, an underlined C, a raised D and a lowered E."""
    a, b, c, d, e = letters(pdf)
    through, under = rules_of(pdf)
    baseline = b["matrix"][5]
    for rule, char in ((through, a), (under, c)):
        assert (rule["x0"], rule["x1"]) == pytest.approx((char["x0"], char["x1"]), abs=0.1)
    assert under["y1"] < baseline < baseline + 2 < through["y0"]
    assert e["matrix"][5] < baseline - 1 and d["matrix"][5] > baseline + 3
    assert d["size"] == pytest.approx(e["size"], abs=0.01) and d["size"] < 0.8 * b["size"]


def test_struck_underlined_raised_and_lowered_tags(card):
    typed = "<del>A</del>B<u>C</u><sup>D</sup><sub>E</sub>"
    assert_struck_raised_and_lowered(side(card(typed), "--strict"))


def run_of(text, **format):
    return TextBlock(InlineFont(**format), text)


@pytest.fixture
def sheet(write):
    def sheet(runs, keys="", top=""):
        book_of(Cards=[["name", "text"], ["One", CellRichText(runs)]]).save(file := io.BytesIO())
        return write(f'cards = "c.xlsx"\n{top}\n{LAYOUT}{keys}', {"c.xlsx": file.getvalue()})

    return sheet


@pytest.mark.parametrize("keys", ["", "markup = true", 'uppercase = true\ncolor = "navy"'])
def test_a_workbooks_runs(sheet, keys):
    runs = [run_of("A", strike=True), "B", run_of("C", u="single")]
    runs += run_of("D", vertAlign="superscript"), run_of("E", vertAlign="subscript")
    assert_struck_raised_and_lowered(side(sheet(runs, keys), "--strict"))


def test_marks_and_keywords_across_runs(sheet):
    runs = ["*a ", run_of("b* <u>b</u> Key", b=True), " c"]
    pdf = side(sheet(runs, "markup = true", 'keywords.Key = "*k*"'), "--strict")
    assert text_of(pdf) == "a b b k c"
    assert (in_style(pdf, "Bold"), in_style(pdf, "It")) == ("bbk", "abk")


@pytest.mark.parametrize("keys", ['arc = "top"', 'outline = { color = "red" }'])
def test_a_struck_run_keeps_its_line_on_an_arc_and_in_svg(sheet, keys, tmp_path):
    def paths(runs, out):
        run("export", "svg", sheet(runs, keys), "--out", out)
        return len(re.findall("<path", min((tmp_path / out).glob("fronts/*")).read_text()))

    assert paths([run_of("2", strike=True), "3"], "struck") > paths(["2", "3"], "plain")


@pytest.mark.parametrize(
    ("language", "typed", "shown"),
    [
        ("tr", "iki ılık", "İKİ ILIK"),
        ("en", "iki é", "IKI É"),
        ("el", "Μάιος ξίφος", "ΜΑΪΟΣ ΞΙΦΟΣ"),
    ],
)
def test_capitals_follow_the_language(card, language, typed, shown):
    assert text_of(side(card(typed, "uppercase = true", f'language = "{language}"'))) == shown
