import io
from pathlib import Path

import pytest
from conftest import problems, system_font
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation
from measure import (
    BLACK,
    MM,
    RED,
    difference,
    extent,
    letters,
    poppler,
    render,
    render_poppler,
    side,
    text_of,
)
from PIL import Image

from cardgen.host.bundled import ASSETS
from cardgen.text.markup import parse


def setting(make, text, keys="", top="", files=None, box='["5mm", "5mm", "50mm", "30mm"]'):
    layout = f'[layouts.face.t]\ntype = "text"\ntext = "{{text}}"\nbox = {box}\n{keys}'
    return make(f"{top}\n{layout}", f'name,text\nOne,"{text}"', files)


def ink(game):
    return extent(render(side(game, "--strict"), 0, 10), BLACK, 10, 110)


def block_font(kind):
    """Its "A" is a solid block 0.5 em wide, or 0.9 em at the variable font's boldest."""
    builder, order = FontBuilder(1000, isTTF=kind != "otf"), [".notdef", "A"]
    builder.setupGlyphOrder(order)
    builder.setupCharacterMap({65: "A"})
    pen = T2CharStringPen(1000, None) if kind == "otf" else TTGlyphPen(None)
    pen.moveTo((0, 0))
    for point in ((0, 700), (500, 700), (500, 0)):
        pen.lineTo(point)
    pen.closePath()
    if kind == "otf":
        builder.setupCFF("Block", {}, dict.fromkeys(order, pen.getCharString()), {})
    else:
        builder.setupGlyf(dict.fromkeys(order, pen.glyph()))
    builder.setupHorizontalMetrics(dict.fromkeys(order, (1000, 0)))
    builder.setupHorizontalHeader(ascent=800, descent=-200)
    builder.setupNameTable({"psName": "Block"})
    builder.setupOS2()
    builder.setupPost()
    if kind == "variable":
        builder.setupFvar([("wght", 400, 400, 700, "Weight")], [])
        wider = [(0, 0), (0, 0), (400, 0), (400, 0), *[(0, 0)] * 4]
        builder.setupGvar({"A": [TupleVariation({"wght": (0, 1, 1)}, wider)]})
    builder.font.flavor = "woff2" if kind == "woff2" else None
    builder.save(buffer := io.BytesIO())
    return buffer.getvalue()


@pytest.mark.parametrize(
    ("kind", "bold", "width"),
    [
        ("ttf", False, 10),
        ("otf", False, 10),
        ("woff2", False, 10),
        ("variable", False, 10),
        ("variable", True, 18),
    ],
)
def test_users_fonts(make, kind, bold, width):
    name = "f.ttf" if kind == "variable" else f"f.{kind}"
    keys = f'font = "{name}"\nsize = "20mm"\nbold = {str(bold).lower()}'
    game = setting(make, "A", keys, files={name: block_font(kind)})
    for draw in (render, render_poppler):
        left, top, right, bottom = extent(draw(side(game, "--strict"), 0, 10), BLACK, 10)
        assert (right - left, bottom - top) == pytest.approx((width, 14), abs=0.25)


def test_a_fallback_chain_and_two_fonts_of_one_name(make):
    twin = TTFont(io.BytesIO(block_font("ttf")))
    for table in twin["cmap"].tables:
        table.cmap = {66: "A"}
    twin.save(buffer := io.BytesIO())
    files = {"a.ttf": block_font("ttf"), "b.ttf": buffer.getvalue()}
    game = setting(make, "A B C", top='themes.default.fonts.body = ["a.ttf", "b.ttf"]', files=files)
    names = [char["fontname"].split("+")[1] for char in letters(side(game, "--strict"))]
    assert names == ["Block", "Block", "SourceSans3-Regular"]


@pytest.mark.parametrize("font", ["Cinzel", "Alegreya", "Source Sans 3"])
def test_latin_greek_and_cyrillic_work_as_shipped_and_are_searchable(make, font):
    text = "Żółć Tiếng Ελιά Берёза office"
    assert text_of(side(setting(make, text, f'font = "{font}"'), "--strict")) == text


@pytest.mark.parametrize(
    ("font", "text"),
    [
        ("NotoSansArabic-Regular.ttf", "السلام عليكم 123 مرحبا"),
        ("NotoSansHebrew-Regular.ttf", "שָׁלוֹם 12 עולם"),
        ("NotoSansDevanagari-Regular.ttf", "क्षत्रिय हिन्दी"),
        ("NotoSansCJK-Regular.ttc", "龍の巣、火炎"),
    ],
)
def test_other_scripts_look_as_a_browser_sets_them(make, page, font, text):
    data = system_font(font).read_bytes()
    game = setting(make, text, f'font = "{font}"\nsize = "4mm"', files={font: data})
    ours = render(side(game, "--strict"), 0, 20)
    latin = Path(ASSETS, "fonts/SourceSans3-Regular.ttf").as_uri()
    faces = (
        f"@font-face{{font-family:a;src:url({font})}}@font-face{{font-family:b;src:url({latin})}}"
    )
    html = f"<meta charset=utf-8><style>{faces}</style><p dir=auto style='font:80px a,b;margin:50px'>{text}"
    (game / "page.html").write_text(html, encoding="utf-8")
    page.goto((game / "page.html").as_uri())
    page.evaluate("document.fonts.ready")
    theirs = Image.open(io.BytesIO(page.screenshot()))
    ours, theirs = (i.convert("L").crop(extent(i, BLACK, 1, 110)) for i in (ours, theirs))
    assert ours.size == pytest.approx(theirs.size, rel=0.03, abs=3)
    assert difference(ours.reduce(6), theirs.resize(ours.size).reduce(6)) < 14


def test_right_to_left_text_starts_at_the_right_and_cjk_wraps(make):
    for font, text in (
        ("NotoSansHebrew-Regular.ttf", "שלום"),
        ("NotoSansCJK-Regular.ttc", "龍の巣。" * 12),
    ):
        game = setting(make, text, f'font = "{font}"', files={font: system_font(font).read_bytes()})
        assert 48 < ink(game)[2] <= 55
        assert text[:4] in poppler("pdftotext", side(game), "-").decode()


@pytest.mark.parametrize(
    ("keys", "edge", "at"),
    [
        ('align = "left"', 0, 5),
        ('align = "right"', 2, 55),
        ('valign = "bottom"', 3, 35),
        ('valign = "top"', 1, 5),
    ],
)
def test_alignment(make, keys, edge, at):
    assert ink(setting(make, "Hg", keys))[edge] == pytest.approx(at, abs=0.6)


def test_centring_and_justifying(make):
    left, top, right, bottom = ink(setting(make, "HH", 'align = "center"\nvalign = "middle"'))
    assert ((left + right) / 2, (top + bottom) / 2) == pytest.approx((30, 20), abs=0.15)
    chars = letters(side(setting(make, "some words of text " * 6, 'align = "justify"')))
    ends = {round(char["top"]): char["x1"] * MM for char in chars}
    assert (
        list(ends.values())[:-1] == pytest.approx([55] * (len(ends) - 1), abs=0.1) and len(ends) > 2
    )


def test_kerning(make):
    widths = [
        ink(setting(make, "AVAVAV", f'size = "20pt"\n{keys}'))[2]
        for keys in ("", 'features = ["-kern"]')
    ]
    assert widths[0] < widths[1] - 0.3


def test_text_shrinks_to_its_minimum_and_then_fails(make):
    keys, box = 'size = "20pt"\nmin_size = "7pt"', '["5mm", "5mm", "50mm", "8mm"]'
    pdf = side(setting(make, "word " * 12, keys, box=box), "--strict")
    assert text_of(pdf).count("word") == 12 and 7 <= letters(pdf)[0]["size"] < 12
    assert "even at 7 pt" in problems(setting(make, "word " * 60, keys, box=box))[0]["cause"]


def test_markup_in_cells_is_read_only_when_asked_for(make):
    dot = '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="currentColor"/></svg>'
    top = 'art.dot = "d.svg"\nthemes.default.colors.dot = "red"'
    pdf = side(setting(make, "a **b** *c* :dot:", "markup = true", top, {"d.svg": dot}))
    assert [char["fontname"].split("-")[1] for char in letters(pdf)] == [
        "Regular",
        "Bold",
        "Italic",
    ]
    assert extent(render(pdf, 0, 10), RED, 10)[0] > letters(pdf)[-1]["x1"] * MM


def test_missing_glyphs_styles_and_damaged_fonts_are_reported(make):
    assert "U+6F22" in problems(setting(make, "漢"))[0]["cause"]
    assert (
        "has no italic"
        in problems(setting(make, "A", 'font = "Cinzel"\nitalic = true'))[0]["cause"]
    )
    cut = setting(make, "A", 'font = "f.ttf"', files={"f.ttf": block_font("ttf")[:400]})
    assert "damaged" in problems(cut)[0]["cause"]


def test_times_signs_and_underscores_are_not_markup(make):
    pdf = side(setting(make, "2*3*4 or 1d6*2 _a_ **b**", "markup = true"))
    assert text_of(pdf) == "2*3*4 or 1d6*2 _a_ b"


def test_emphasis_beside_cjk_punctuation():
    assert [(span.text, span.bold) for span in parse("は**「重要」**な")] == [
        ("は", False),
        ("「重要」", True),
        ("な", False),
    ]


def test_a_sign_from_another_font_leaves_its_word_in_the_first(make):
    pdf = side(setting(make, "AA!", 'font = "f.ttf"', files={"f.ttf": block_font("ttf")}))
    assert [char["fontname"].split("+")[1] for char in letters(pdf)][:2] == ["Block", "Block"]
