import io
from pathlib import Path

import pypdf
import pytest
from conftest import TITLE, problems, run
from measure import (
    BLUE,
    GREEN,
    RED,
    assert_fonts_embedded,
    extent,
    halves,
    letters,
    page_count,
    render,
    saved,
    text_of,
)
from PIL import Image

MARKDOWN = """# R&D <3

Some **bold** and *italic* text, &lt;b>a tag&lt;/b>, \\{{braces}} and :dot: at 10:30:45.

## Parts

- first
  1. inner
- second

| Left | Right |
|:-----|------:|
| &lt;script>x&lt;/script> | {{total}} |

> An aside, with [a link](https://example.org/rules).

![A picture](art/two%20halves.png "40mm")

{{table name}}
"""
DOT = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle cx="1" cy="1" r="1" fill="#0f0"/></svg>'
EXPECTED = ["R&D <3", "<b>a tag</b>, {{braces}}", "10:30:45", "<script>x</script>", "{{total}} *x*"]


@pytest.fixture
def game(make):
    files = {"rules.md": MARKDOWN, "dot.svg": DOT, "art/two halves.png": saved(halves())}
    theme = 'art.dot = "dot.svg"\nthemes.default.colors.accent = "#ff00ff"\n'
    return make(theme + TITLE, "name,count\n{{total}} *x*,7", files)


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_shelldry_fits_one_sheet_and_has_every_part(shelldry, paper):
    pdf = shelldry / f"rulesheet-{paper}.pdf"
    text = text_of(pdf)
    assert page_count(pdf) == 2 and "2 / 2" in text
    for part in (
        "46.8 31.2 23.4 18.7 15.6",
        "20,352",
        "Claincy",
        "Jack",
        "takes 8",
    ):
        assert part in text
    assert "Players 2 and 3 share the win" in text
    assert {"A round", "Ties", "Credits"} < {item.title for item in pypdf.PdfReader(pdf).outline}
    assert_fonts_embedded(pdf)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shelldry", "duel"])
def test_type_shrinks_before_a_few_lines_spill_onto_the_back(name):
    stored = Path(__file__).resolve().parents[1] / "formats" / "1" / name
    run("rules", stored, "--paper", "tabloid", "--out", "out")
    assert page_count("out/rulesheet-tabloid.pdf") == 1


@pytest.mark.slow
def test_a_tall_table_breaks_before_it_leaves_a_page_nearly_empty():
    run("rules", "poker", "--paper", "a5", "--out", "out")
    assert "Royal flush" in text_of("out/rulesheet-a5.pdf", 0)
    assert "High card" in text_of("out/rulesheet-a5.pdf", 1)


def test_markdown_in_pdf(game):
    run("rules", game, "--out", "out")
    text, image = text_of("out/rulesheet-a4.pdf"), render("out/rulesheet-a4.pdf")
    assert [part for part in EXPECTED if part not in text] == []
    assert "a link (https://example.org/rules)" in text
    fonts = {char["fontname"].split("+")[1] for char in letters("out/rulesheet-a4.pdf")}
    assert {"SourceSans3-Bold", "SourceSans3-Italic"} <= fonts
    assert extent(image, BLUE, 4)[2] - extent(image, RED, 4)[0] == pytest.approx(40, abs=0.6)
    assert extent(image, GREEN, 4) and extent(image, (255, 0, 255), 4)


def test_markdown_in_html(game, page):
    run("rules", game, "--format", "html", "--out", "out")
    page.goto(Path("out/rulesheet.html").resolve().as_uri())
    assert [part for part in EXPECTED if part not in page.inner_text("body")] == []
    assert page.locator("script, b").count() == 0
    assert page.locator("ul ol li").inner_text() == "inner"
    assert (
        page.evaluate("getComputedStyle(document.querySelector('h2')).color") == "rgb(255, 0, 255)"
    )
    assert extent(Image.open(io.BytesIO(page.screenshot(full_page=True))), GREEN, 1)


@pytest.mark.parametrize("name", ["shelldry", "duel"])
def test_html_stands_alone_fits_a_phone_and_prints(page, name):
    run("rules", name, "--format", "html", "--out", "out")
    requests = []
    page.on("request", lambda request: requests.append(request.url[:5]))
    page.set_viewport_size({"width": 360, "height": 740})
    page.goto(Path("out/rulesheet.html").resolve().as_uri())
    assert [url for url in requests if url != "data:"] == ["file:"]
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.evaluate("document.fonts.ready.then(s => [...s].some(f => f.status == 'loaded'))")
    assert page_count(io.BytesIO(page.pdf(format="A4"))) == 2


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a5", "letter"])
def test_a_long_rulesheet_loses_nothing_and_stays_on_the_page(make, paper):
    words = [f"w{n}x" for n in range(2400)]
    rows = "".join(f"| {word} | a |\n" for word in words[1000:1200])
    wide = "|" + " heading |" * 25 + "\n|" + "-|" * 25
    text = f"{' '.join(words[:1000])}\n\n| Head | B |\n|-|-|\n{rows}\n> {' '.join(words[1200:])}"
    game = make(files={"rules.md": f"{text}\n\n{wide}\n\n{'m' * 120}"})
    run("rules", game, "--paper", paper, "--out", "out")
    pdf = f"out/rulesheet-{paper}.pdf"
    assert sorted(word for word in text_of(pdf).split() if word.endswith("x")) == sorted(words)
    assert text_of(pdf).count("Head B") > 1
    for number, sheet in enumerate(pypdf.PdfReader(pdf).pages):
        for char in letters(pdf, number):
            assert (
                min(sheet.mediabox.width - char["x1"], sheet.mediabox.height - char["bottom"]) > 20
            )


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("{{rankng}}", 'unknown directive "rankng"'),
        ("Text {{totl}} text", 'unknown directive "totl"'),
        ("Text {{table}} text", "cannot stand inside text"),
        ("{{ranking}}", "has no [ranking] rules"),
        ("{{cards nobody}}", 'no card "nobody"'),
        ("{{table name wide=1}}", "cannot be read"),
        ("{{total", "not closed"),
        (":nothing:", 'no artwork named "nothing"'),
        ("![x](../secret.png)", "outside the game folder"),
        ("![x](https://example.org/x.png)", "outside the game folder"),
        ("![x](my map.png)", "address cannot be read"),
        ("|" + " Constitution |" * 10 + "\n|" + "-|" * 10, "too wide"),
        ("漢", "no font has a glyph"),
    ],
)
def test_errors_have_their_file_and_line(make, line, cause):
    (found,) = problems(make(files={"rules.md": f"# Title\n\nFine.\n\n{line}\n"}))
    assert cause in found["cause"] and (found["file"], found["line"]) == ("rules.md", 5)


def test_a_game_without_rules_builds_without_a_rulesheet(make):
    run("build", make(), "--out", "out")
    assert not list(Path("out").glob("rulesheet*"))
    assert "has no rulesheet" in run("rules", make(), status=1).err


def test_a_table_may_stand_in_a_list(make):
    assert not problems(make(files={"rules.md": "- | a | b |\n  |-|-|\n  | 1 | 2 |"}))


def test_the_rankings_cards_take_the_width_asked_for(make):
    rules = 'ranking = { cards = 1, hands = [{ name = "Any" }] }\n'
    red = 'layouts.face.all = { type = "rect", box = "bleed", fill = "red" }'
    run("rules", make(rules + red, files={"rules.md": "{{ranking width=30mm}}"}), "--out", "out")
    below_banner = render("out/rulesheet-a4.pdf").crop((0, 180, 840, 600))
    left, _, right, _ = extent(below_banner, RED, 4)
    assert right - left == pytest.approx(30, abs=0.8)
