"""Hebrew and Arabic on cards."""

import pytest
from conftest import run, system_font
from measure import MM, RED, difference, extent, letters, render, side

FONTS = "NotoSansHebrew-Regular.ttf", "NotoSansArabic-Regular.ttf"
DOT = '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="red"/></svg>'


@pytest.fixture
def card(make):
    def card(text, keys="", language="he"):
        toml = f"""
            language = "{language}"
            art.dot = "dot.svg"
            styles.plain = {{ color = "black" }}
            themes.default.fonts.body = ["Source Sans 3", "{FONTS[0]}", "{FONTS[1]}"]
            [layouts.face.t]
            type = "text"
            text = "{{text}}"
            box = ["5mm", "5mm", "50mm", "60mm"]
            markup = true
            {keys}
        """
        files = {name: system_font(name).read_bytes() for name in FONTS} | {"dot.svg": DOT}
        return make(toml, f'name,text\nOne,"{text}"', files)

    return card


def from_the_left(pdf):
    return sorted(letters(pdf), key=lambda char: char["x0"])


@pytest.mark.parametrize(
    ("typed", "seen", "language"),
    [
        ("3 אב גד.", ".דגבא3", "he"),
        ("Orc King אב!", "!באOrcKing", "he"),
        ("Orc אב גד!", "!דגבאOrc", ""),
        ("אב <u>גד</u> הו", "והדגבא", "he"),
    ],
)
def test_order_and_side(card, typed, seen, language):
    chars = from_the_left(side(card(typed, language=language), "--strict"))
    assert "".join(char["text"] for char in chars) == seen
    assert chars[-1]["x1"] * MM == pytest.approx(55, abs=0.1)


@pytest.mark.parametrize("typed", ["Go on.", "+2"])
def test_an_untranslated_sentence_or_a_lone_number_stays_at_the_left(card, typed):
    chars = from_the_left(side(card(typed)))
    assert chars[-1]["text"] == typed[-1] and chars[0]["x0"] * MM == pytest.approx(5, abs=0.1)


def test_end_is_the_other_side(card):
    assert from_the_left(side(card("אב", 'align = "end"')))[0]["x0"] * MM == pytest.approx(
        5, abs=0.1
    )
    latin = from_the_left(side(card("ab", 'align = "end"', "en")))
    assert latin[-1]["x1"] * MM == pytest.approx(55, abs=0.1)


def test_a_first_icon_stands_at_the_right(card):
    pdf = side(card(":dot: אב"), "--strict")
    assert extent(render(pdf, 0, 10), RED, 10)[0] > from_the_left(pdf)[-1]["x1"] * MM


def test_bullets_hang_at_the_right(card):
    chars = letters(side(card(f"- {'אבגד ' * 12}\n- Orc", "bullets = true"), "--strict"))
    marks = [char["x1"] * MM for char in chars if char["text"] == "•"]
    ends = {}
    for char in (char for char in chars if char["text"] != "•"):
        ends[char["matrix"][5]] = max(char["x1"] * MM, ends.get(char["matrix"][5], 0))
    assert marks == pytest.approx([55, 55], abs=0.1) and len(ends) > 2
    assert list(ends.values()) == pytest.approx([52.8] * len(ends), abs=0.3)


def test_brackets_are_mirrored(card):
    def picture(typed):
        return render(side(card(typed, 'size = "60pt"\nalign = "right"')), 0, 4).crop(
            (195, 0, 230, 140)
        )

    closing, opening, mirrored = picture(")"), picture("("), picture("(אב)")
    assert difference(mirrored, closing) < 0.5 < difference(mirrored, opening)


def test_arabic_letters_join_across_styles(card):
    whole, parted = (
        render(side(card(typed, 'size = "30pt"', "ar")), 0, 6)
        for typed in ("بسم", "ب<plain>س</plain>م")
    )
    assert difference(whole, parted) < 0.02


def test_an_svg_is_searched_in_reading_order(card, tmp_path):
    run("export", "svg", card("אב גד", f'font = "{FONTS[0]}"'), "--out", "svg")
    text = min((tmp_path / "svg").glob("fronts/*")).read_text(encoding="utf-8")
    assert ">אב גד<" in text
