"""Markup neither eats nor leaks a character, lines break by the Unicode rules, and signs print."""

import csv
import io
import subprocess
import sys
from itertools import groupby, pairwise

import pdfplumber
import pypdf
import pytest
from conftest import system_font
from hypothesis import given, settings
from hypothesis import strategies as st
from measure import BLACK, MM, extent, letters, poppler, render, side, text_of
from uniseg.linebreak import line_break_units

from cardgen.text.typesetter import unbreakable_parts

COIN = '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="#f00"/></svg>'
LEFT, RIGHT = 5, 55


def card(make, cell, text="{text}", keys="", files=None):
    csv.writer(table := io.StringIO()).writerows([("name", "text"), ("One", cell)])
    box = f'["{LEFT}mm", "5mm", "{RIGHT - LEFT}mm", "78mm"]'
    layout = f"[layouts.face.t]\ntype = 'text'\ntext = '{text}'\nmarkup = true\nbox = {box}\n{keys}"
    files = {"coin.svg": COIN} | (files or {})
    return side(make(f'art.coin = "coin.svg"\n{layout}', table.getvalue(), files), "--strict")


def marks(pdf):
    """Each line's letters and icons from left to right, as (left, right, text, style)."""
    with pdfplumber.open(pdf) as document:
        page = document.pages[0]
        icons = [o for o in page.rects + page.curves if tuple(o["non_stroking_color"]) == (1, 0, 0)]
        found = [
            (c["matrix"][5], c["x0"], c["x1"], c["text"], c["fontname"].split("-")[1])
            for c in page.chars
        ]
        for icon in icons:
            size = icon["width"] / 1.05
            found.append((icon["y0"] + 0.195 * size, icon["x0"], icon["x1"], "©", "icon"))
    found.sort(key=lambda mark: -mark[0])
    lines = []
    for mark in found:
        if not lines or lines[-1][0][0] - mark[0] > 3:
            lines.append([])
        lines[-1].append(mark)
    return [[mark[1:] for mark in sorted(line, key=lambda mark: mark[1])] for line in lines]


def lines_of(pdf):
    return ["".join(mark[2] for mark in line) for line in marks(pdf)]


def styled(pdf):
    """As in "a [Bold b]", without spaces."""
    seen = (mark for line in marks(pdf) for mark in line if mark[2].strip())
    runs = (
        (style, "".join(mark[2] for mark in run)) for style, run in groupby(seen, lambda m: m[3])
    )
    return "".join(
        text if style in ("Regular", "icon") else f"[{style} {text}]" for style, text in runs
    )


@pytest.mark.parametrize(
    "typed",
    [
        "Deal X*2 or Y*3",
        "ATK*DEF or HP*MP",
        "a*b*c",
        "(X+1)*2 or (Y+1)*3",
        "2**3 or X**2 + Y**2",
        "*/* or 1+*/1+*",
        "Power */* and */*+1, 1+*/1+*",
        "2/*+1 or 1+*",
        "Once (*) and again (*)",
        "Attack*, then defend*.",
        "a\\(b) \\o/ \\_x\\",
        "at 10:30:45, a:b:c",
    ],
)
def test_what_is_not_markup_prints_as_typed(make, typed):
    assert text_of(card(make, typed)) == typed


@pytest.mark.parametrize(
    ("text", "cell", "expected"),
    [
        ("{text}", "Pay 2:coin: or X:coin:", "Pay2©orX©"),
        ("{text}", ":coin:2 1 :coin:/turn :Coin::coin: Cost:2:coin:", "©21©/turn©©Cost:2©"),
        ("{text}", "\\:coin: \\*a\\*", ":coin:*a*"),
        ("{text}", "*Deal X*2* **Cost:**2", "[Italic DealX*2][Bold Cost:]2"),
        (
            "{text}",
            "un*believ*able **F**ire card*s*",
            "un[Italic believ]able[Bold F]irecard[Italic s]",
        ),
        ("a *{text}*", "", "a"),
        ("a *{text}*", "b\nc", "a[Italic bc]"),
        ("a *{text}*", "5*", "a[Italic 5*]"),
        ("a **{text}** d", "(b) *c*\\", "a[Bold (b)][BoldItalic c][Bold \\]d"),
        ("2:{text}: {name}:{name}:{name}", "coin", "2©One:One:One"),
        ("{text}*{text} {text}*{text}", "2", "2*22*2"),
    ],
)
def test_markup(make, text, cell, expected):
    assert styled(card(make, cell, text)) == expected


@pytest.mark.parametrize(
    ("typed", "lines"),
    [
        ("Stahl\xadkappen\xadsicherheits\xadstiefel", ["Stahlkappen-", "sicherheitsstiefel"]),
        ("Stahl\xad**kappen**\xadsicherheits\xadstiefel", ["Stahlkappen-", "sicherheitsstiefel"]),
        ("Stahlkappen\u200bsicherheitsstiefel", ["Stahlkappen", "sicherheitsstiefel"]),
        ("nimmermann/nimmermehr", ["nimmermann/", "nimmermehr"]),
        ("Piochez maintenant !!!!!", ["Piochez", "maintenant !!!!!"]),
        ("minimum mini 10\xa0mm", ["minimum mini", "10\xa0mm"]),
        ("one\u2028two", ["one", "two"]),
    ],
)
def test_line_breaks(make, typed, lines):
    assert lines_of(card(make, typed, keys='size = "16pt"')) == lines


def test_signs_and_emoji_print_as_shipped_in_any_style(make):
    signs = "★ ☆ ① ➜ ⇄ ↻ ⚠ ⚔️ ─┼ ♔ 🔥 🎲 👍🏽 1️⃣"
    pdf = card(make, f"{signs} **★** *①*", keys='color = "black"')
    assert text_of(pdf).replace(" ", "") == f"{signs}★①".replace(" ", "")
    image = render(pdf, 0, 20)
    for char in letters(pdf):
        middle = [20 * MM * char[key] for key in ("x0", "top", "x1", "bottom")]
        assert extent(image.crop(middle), BLACK, 1, 120), char["text"]


def test_the_fonts_of_signs_are_read_only_when_needed(make):
    script = (
        "import sys, cardgen; read = set();"
        "sys.addaudithook(lambda event, args: event == 'open' and read.add(str(args[0])));"
        "cardgen.build(sys.argv[1]); print(sum('Noto' in p or 'CodePro' in p for p in read))"
    )
    for name, opened in (("Plain é", b"0"), ("🔥", b"1")):
        game = make(cards=f"name\n{name}", files={"rules.md": "Play."})
        assert subprocess.check_output([sys.executable, "-c", script, game]).strip() == opened


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("NotoSansArabic-Regular.ttf", "السلام عليكم لا إله الله"),
        ("NotoNaskhArabic-Regular.ttf", "السَلَامُ لأن"),
        ("NotoSansHebrew-Regular.ttf", "שָלוֹם עולם"),
        ("NotoSansDevanagari-Regular.ttf", "क्षत्रिय हिन्दी किताब धर्म में हूँ"),
    ],
)
def test_joined_scripts_copy_out_as_typed(make, font, text):
    pdf = card(make, text, keys='font = "f.ttf"', files={"f.ttf": system_font(font).read_bytes()})
    assert text_of(pdf) == pypdf.PdfReader(pdf).pages[0].extract_text().strip() == text
    assert poppler("pdftotext", pdf, "-").decode().strip().strip("\u202b\u202c") == text


WORDS = st.text("abcdeghmnopqWXY0123é", min_size=1, max_size=9)
# Each is what is typed, and what must print.
PIECES = st.one_of(
    WORDS.map(lambda word: (word, word)),
    st.tuples(st.sampled_from(["*", "**", "***"]), WORDS, WORDS).map(
        lambda p: (f"{p[0]}{p[1]} {p[2]}{p[0]}", p[1] + p[2])
    ),
    WORDS.map(lambda word: (f"{word}:coin:", f"{word}©")),
    WORDS.map(lambda word: (f"(**{word}**),", f"({word}),")),
    st.tuples(WORDS, st.sampled_from(["*2", "-up", "/turn", "_x_", "★", "—a", "\\b"])).map(
        lambda pair: ("".join(pair),) * 2
    ),
    st.sampled_from([(":coin:", "©"), ("\\*", "*"), ("*", "*"), ("{x}", "{x}"), ("<x>&y;",) * 2]),
    WORDS.map(lambda word: (f"<b>{word}</b>&amp;", f"{word}&")),
)


@pytest.mark.slow
@settings(max_examples=120)
@given(
    st.lists(PIECES, min_size=1, max_size=25),
    st.sampled_from(["left", "center", "right", "justify"]),
)
def test_every_character_prints_or_is_markup_and_none_overlap(make, pieces, align):
    typed, expected = zip(*pieces, strict=True)
    keys = f'align = "{align}"\nfeatures = ["-kern"]'
    lines = marks(card(make, " ".join(typed), keys=keys))
    assert "".join(mark[2] for line in lines for mark in line).replace(" ", "") == "".join(expected)
    for line in lines:
        assert all(before[1] <= after[0] + 0.05 for before, after in pairwise(line))
        assert line[0][0] * MM > LEFT - 0.05 and line[-1][1] * MM < RIGHT + 0.05
    if align == "justify":
        assert all(line[-1][1] * MM > RIGHT - 0.25 for line in lines[:-1])


@given(st.text("ab1 ·%,.'é-(", max_size=12))
def test_the_short_cut_for_plain_words_breaks_where_the_algorithm_does(text):
    assert unbreakable_parts(text) == list(line_break_units(text))
