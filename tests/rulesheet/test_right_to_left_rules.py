"""Rules in Hebrew or Arabic run from the right, in every format."""

from pathlib import Path

import pypdf
import pytest
from conftest import run, system_font
from folded_paper import folded_behind, printed, ticks, turned_over, zigzag
from measure import BLUE, GREEN, RED, extent, letters, near, render
from rulebooks import PDF, game_with, pictures, printed_rules, words_at

FONT = 'themes.default.fonts.body = ["Source Sans 3", "hebrew.ttf"]\n'
HEBREW = FONT + 'language = "he"\n'
TEXT = "השחקן הצעיר מתחיל ומושך קלף אחד מהערימה. "
SECTIONS = "".join(f"## פרק S{n}\n\n{TEXT * 9}\n\n" for n in range(6))


@pytest.fixture
def font():
    return {"hebrew.ttf": system_font("DejaVuSans.ttf").read_bytes()}


def written(make, font, markdown, format, toml=HEBREW):
    run("rules", game_with(make, markdown, toml, font), "--format", format, "--out", "out")
    return next(Path("out").glob(f"*{'rulesheet' if format == 'pdf' else format}*"))


@pytest.mark.slow
@pytest.mark.parametrize("toml", [HEBREW, FONT], ids=["by language", "by text"])
def test_columns_run_from_the_right_on_pages_and_in_tables(make, font, toml):
    written(make, font, f"| A | B |\n|-|-|\n| C | D |\n\n{SECTIONS}", "pdf", toml)
    at = words_at()
    assert at["S0"].left > 150 and at["S5"].right < 105
    assert at["A"].left > at["B"].right > 105 and at["A"].right == pytest.approx(
        at["C"].right, abs=0.01
    )
    assert at["/"].right < 20
    assert pypdf.PdfReader(PDF).trailer["/Root"]["/ViewerPreferences"]["/Direction"] == "/R2L"


def test_markers_contents_and_bars_are_at_the_right(make, font):
    markdown = f"[TOC]\n\n## Head\n\n- Outer {TEXT}\n  7. x\n\n  - Inner {TEXT}\n\n::: callout\n{TEXT}\n:::"
    toml = (
        HEBREW + 'rulesheet.columns = 1\nthemes.default.colors = { tint = "blue", accent = "#0f0" }'
    )
    written(
        make,
        font,
        markdown + "\n\n<img src=red.png width=60> <img src=blue.png width=90>",
        "pdf",
        toml,
    )
    at, (second, first) = words_at(), pictures()
    assert (
        197 > at["•"].left > at["Inner"].right > 185 and at["Outer"].right > at["Inner"].right + 2
    )
    assert first.right - first.left < second.right - second.left and first.left > second.right
    image = render(PDF)
    _, top, _, bottom = extent(image.crop((52, 0, 60, 1100)), BLUE, 4)
    assert near(image.getpixel((786, 2 * (top + bottom))), GREEN)
    entry = [c["text"] for c in letters(PDF) if 110 < c["top"] < 135]
    assert (
        "".join(sorted(entry)) == "1Hade"
        and min(c["x0"] for c in letters(PDF) if c["text"] == "H") > 500
    )


def test_a_row_of_cards_starts_at_the_right(write, font):
    toml = HEBREW + 'cards = [{ name = "a", c = "red" }, { name = "b", c = "blue" }]\n'
    toml += 'layouts.face.all = { type = "rect", box = "bleed", fill = "{c}" }'
    run("rules", write(toml, font | {"rules.md": "{{cards a b}}"}), "--out", "out")
    below_banner = render(PDF).crop((0, 170, 840, 600))
    assert extent(below_banner, RED, 4)[0] > extent(below_banner, BLUE, 4)[2]


def test_a_leaflet_starts_at_the_right(make, font):
    at = words_at(pdf := written(make, font, SECTIONS, "leaflet"))
    assert at["Game"].left > 140 and at["S0"].left > 140 and at["S5"].right < 140
    # Seen in a mirror, it folds as any other does.
    (sheet,), (xs, ys) = printed(pdf), ticks(pdf)
    upper, lower = ([c.mirrored("x", 105) for c in face] for face in (sheet.upper, sheet.lower))
    packet = zigzag(zigzag([sheet._replace(upper=upper, lower=lower)], "x", xs), "y", ys)
    assert "".join(letter.text for letter in packet[0].upper) == "Game"


def test_a_booklet_is_bound_at_the_right(make, font):
    markdown = "\n\n\\newpage\n\n".join(f"Leaf{n}" for n in range(4))
    pile = folded_behind(printed(written(make, font, markdown, "booklet")), "x", 148.5, keep=10)
    assert "Leaf0" in pile[0].reading and "Leaf2" in pile[1].reading
    assert "Leaf3" in turned_over(pile)[0].reading


def test_untranslated_rules_keep_their_own_direction(make, font):
    game = game_with(make, "Deal five cards.", FONT + "languages.he = {}", font)
    run("rules", game, "--language", "he", "--out", "out")
    assert words_at()["Deal"].left == pytest.approx(13)


def test_a_hebrew_table_in_english_rules_runs_from_the_right(make, font):
    table = f"| A | B |\n|-|-|\n| {TEXT} | {TEXT} |"
    printed_rules(make, f"Deal five cards.\n\n{table}", FONT + 'language = "en"', font)
    assert (
        words_at()["Deal"].left == pytest.approx(13) and words_at()["A"].left > words_at()["B"].left
    )


def test_the_html_runs_from_the_right(make, font, page):
    page.goto(written(make, font, "| A | B |\n|-|-|\n\n1. Step", "html").resolve().as_uri())
    assert page.evaluate("[document.dir, document.documentElement.lang]") == ["rtl", "he"]
    a, b, step = (
        page.locator(f"bdi:text-is('{text}')").bounding_box()["x"] for text in ("A", "B", "Step")
    )
    assert a > b and step > 850
