"""Containers, breaks, footnotes and the [rulesheet] table, as they print."""

import re
from pathlib import Path

import pdfplumber
import pypdf
import pytest
from conftest import notes, problems, run
from hypothesis import given, settings
from hypothesis import strategies as st
from measure import GREEN, MM, extent, letters, near, page_count, render, text_of

PDF = "out/rulesheet-a4.pdf"
COIN = '<svg viewBox="0 0 2 2"><rect width="2" height="2" fill="#0f0"/></svg>'
FILLER = "Draw a card and pass it on to the player at your left. "
LAYOUTS = """
[layouts.green]
ground = { type = "rect", fill = "#00ff00" }
[layouts.folio]
words = { type = "text", text = "Folio {page} of {pages}", box = ["20mm", "3mm", "60mm", "6mm"] }
[layouts.named]
words = { type = "text", text = "{title} for all", box = ["0", "0", "170mm", "9mm"] }
[layouts.broken]
words = { type = "text", text = "{nothing}" }
"""


@pytest.fixture
def game(make):
    def game(markdown, table=""):
        toml = f'title = "Harbour"\nlayouts.face = {{}}\n[rulesheet]\n{table}\n{LAYOUTS}'
        return make(toml, files={"rules.md": markdown, "coin.svg": COIN})

    return game


def build(game, *options):
    return run("rules", game, "--out", "out", *options)


def places(pdf=PDF):
    """Each word's page, left and top, in millimetres."""
    with pdfplumber.open(pdf) as document:
        return {
            word["text"]: (number, word["x0"] * MM, word["top"] * MM)
            for number, page in enumerate(document.pages)
            for word in page.extract_words()
        }


def body():
    return re.sub(r"^Harbour | ?Harbour \d+ / \d+", "", text_of(PDF))


def shown(page, game, width):
    build(game, "--format", "html")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto(Path("out/rulesheet.html").resolve().as_uri())
    return page


def test_a_callout_and_an_alert_look_alike(game):
    build(game("::: callout Tip\nKeep *gold*.\n:::"))
    callout = render(PDF)
    assert body() == "Tip Keep gold."
    build(game("> [!TIP]\n> Keep *gold*."))
    assert render(PDF).tobytes() == callout.tobytes()
    y = int(4 * places()["Keep"][2])
    bar, ground = callout.getpixel((54, y)), callout.getpixel((500, y))
    assert sum(bar) < 450 < sum(ground) < 765


@pytest.mark.parametrize(
    ("markdown", "text", "note"),
    [
        ("::: callout A\nOne.", "::: callout A One.", "not closed"),
        ("::: calout\nOne.\n:::", "::: calout One. :::", 'no container "calout"'),
        (":::\nOne.", "::: One.", "closes no container"),
        ("::: wide open\nOne.\n:::", "::: wide open One. :::", "cannot follow"),
        ("::: beside\nOne.\n:::", "One.", "has no picture"),
        ("- ::: callout\n  One.\n- Two.", "• ::: callout One. • Two.", "not closed"),
        ("::: wide\n::: callout A\nOne.\n:::\nTwo.\n:::", "A One. Two.", ""),
        (":::callout\n```\n:::\n```\n- One.\n:::\nTwo.", "::: • One. Two.", ""),
        ("::: callout Only a title\n:::", "Only a title", ""),
        ("A ::: callout\nB", "A ::: callout B", ""),
    ],
)
def test_no_line_of_a_container_is_lost(game, markdown, text, note):
    build(made := game(markdown))
    assert body() == text
    assert problems(made) == []
    told = [(each["line"], note in each["cause"]) for each in notes(made)]
    assert told == [(1, True)] * bool(note)


@pytest.mark.parametrize("side", ["", "right"])
def test_a_picture_stands_beside_its_text(game, side):
    build(
        game(f'::: beside {side}\nFirst {FILLER * 8}\n\n![](coin.svg "30mm")\n:::\n\n{FILLER * 20}')
    )
    left, top, right, bottom = extent(render(PDF), GREEN, 4)
    assert (left, right) == pytest.approx((71.5, 101.5) if side else (13, 43), abs=0.5)
    level = [c for c in letters(PDF) if top < c["top"] * MM < bottom and c["x0"] * MM < 105]
    assert len(level) > 100
    assert all(c["x1"] * MM < left if side else c["x0"] * MM > right for c in level)


def test_a_picture_goes_above_its_text_where_there_is_no_room(game, page):
    made = game('::: beside\n![](coin.svg "40mm")\n\nFirst words.\n:::')
    build(made, "--format", "leaflet")
    pdf = "out/leaflet-a4.pdf"
    assert extent(render(pdf), GREEN, 4)[3] < places(pdf)["First"][2]
    for width, is_above in (360, True), (900, False):
        shown(page, made, width)
        figure, text = (page.locator(tag).bounding_box() for tag in ("figure", ".beside p"))
        assert (figure["y"] + figure["height"] <= text["y"]) == is_above


def test_wide_blocks_span_the_columns_with_their_heading(game):
    wide = "## Spanning\n\n::: wide\n|West|East|\n|-|-:|\n|1|2|\n:::"
    build(game(f"{FILLER * 10}Above\n\n{wide}\n\nBelow {FILLER * 10}End"))
    at = places()
    assert at["West"][1] < 20
    assert min(at[word][1] for word in ("Above", "East", "End")) > 105
    assert at["Spanning"][1] == at["Below"][1] == pytest.approx(13, abs=0.1)
    assert at["Above"][2] < at["Spanning"][2] < at["East"][2] < at["Below"][2] < at["End"][2]


def test_a_wide_table_may_be_wider(game):
    table = "|".join(f"Heading{n}" for n in range(11)) + "\n" + "|".join("-" * 11)
    assert "too wide" in problems(game(table))[0]["cause"]
    assert problems(game(f"::: wide\n{table}\n:::")) == []


@pytest.mark.parametrize("mark", ["<!-- columnbreak -->", "\\columnbreak"])
def test_a_column_break_starts_a_column_where_there_are_several(game, mark):
    build(made := game(f"One.\n{mark}\nTwo. {FILLER * 20}"))
    at = places()
    assert at["Two."] == pytest.approx((0, 108.5, at["One."][2]), abs=0.1)
    build(made, "--paper", "a5")
    assert page_count("out/rulesheet-a5.pdf") == 1


PIECES = {
    "text": "{mark} " + FILLER * 12,
    "heading": "## {mark}",
    "wide": "::: wide\n{mark} " + FILLER * 30 + "\n:::",
    "picture": '::: wide\n{mark}\n\n![](coin.svg "90mm")\n:::',
    "beside": '::: beside\n![](coin.svg "15mm")\n\n{mark} ' + FILLER * 4 + "\n:::",
    "callout": "::: callout {mark}\n" + FILLER * 9 + "\n:::",
    "table": "|{mark}|b|\n|-|-|\n" + "|c|d|\n" * 12,
    "column": "\\columnbreak\n{mark}",
    "page": "\\newpage\n{mark}",
}


@pytest.mark.slow
@settings(max_examples=12)
@given(
    kinds=st.lists(st.sampled_from(list(PIECES)), min_size=4, max_size=12),
    columns=st.integers(1, 3),
)
def test_any_mixture_keeps_its_order_and_nothing_overlaps(game, kinds, columns):
    markdown = "\n\n".join(PIECES[kind].format(mark=f"q{n}z") for n, kind in enumerate(kinds))
    build(game(markdown, f"columns = {columns}"))
    assert list(dict.fromkeys(re.findall(r"q(\d+)z", text_of(PDF)))) == [
        str(n) for n in range(len(kinds))
    ]
    with pdfplumber.open(PDF) as document:
        for sheet in document.pages:
            words = sheet.extract_words(use_text_flow=True)[:-4]
            assert max(word["bottom"] for word in words) * MM < 283
            words.sort(key=lambda word: word["top"])
            for n, a in enumerate(words):
                level = (b for b in words[n + 1 : n + 60] if b["top"] < a["bottom"] - 2)
                assert not any(a["x0"] < b["x1"] and b["x0"] < a["x1"] for b in level)


@pytest.mark.parametrize(
    ("markdown", "text"),
    [
        ("A[^a]\n\n## Rulings\n\n[^a]: So.\n\n## Credits\n\nMe.", "A¹ Rulings 1. So. Credits Me."),
        ("A[^a]\n\n## R\n\nOurs:\n\n[^a]: So.\n\n## C", "A¹ R Ours: 1. So. C"),
        ("## One\n\nA[^a]\n\n[^a]: So.\n\n## Two\n\nB", "One A¹ Two B 1. So."),
        ("A[^a][^b]\n\n## R\n\n[^a]: So.\n\n## C\n\n[^b]: No.\n\nB", "A¹ ² R C B 1. So. 2. No."),
    ],
)
def test_where_footnotes_gather(game, markdown, text):
    build(game(markdown))
    assert body() == text
    size = {char["text"]: char["size"] for char in letters(PDF)}
    assert size["S"] < 0.9 * size["A"]


def test_steps_stand_on_discs_and_copy_as_numbers(game):
    build(game("7. Deal.\n8. Bet."))
    assert body() == "7. Deal. 8. Bet."
    _, _, top = places()["Deal."]
    assert sum(render(PDF).getpixel((54, int(4 * (top + 1.8))))) < 450


@pytest.mark.parametrize(("columns", "lefts"), [(1, [13]), (3, [13, 77, 140])])
def test_the_number_of_columns(game, columns, lefts):
    build(game("Line.\n\n" * 30, f"columns = {columns}"))
    assert sorted({round(c["x0"] * MM) for c in letters(PDF) if c["text"] == "L"}) == lefts


@pytest.mark.parametrize(
    ("paper", "width", "height"), [("a4", 184, 30), ("letter", 189.9, 30), ("a5", 122, 19.9)]
)
def test_a_masthead_takes_the_place_of_the_title(game, paper, width, height):
    build(game("# Quay\n\nPlay.", 'masthead = "green"\nmasthead_height = "30mm"'), "--paper", paper)
    pdf = f"out/rulesheet-{paper}.pdf"
    assert extent(render(pdf), GREEN, 4) == pytest.approx(
        (13, 13, 13 + width, 13 + height), abs=0.4
    )
    assert text_of(pdf).startswith("Quay Play.")
    assert pypdf.PdfReader(pdf).outline[0].title == "Quay"


def test_a_masthead_that_spells_the_title_is_found_once(game):
    build(game("Play.", 'masthead = "named"'))
    assert text_of(PDF) == "Harbour for all Play. Harbour 1 / 1"


def test_a_background_lies_under_every_page_and_knows_its_number(game):
    build(game("One.\n\\newpage\nTwo.", 'background = "folio"\ncover = true'))
    assert [text_of(PDF, n)[:12] for n in range(3)] == [f"Folio {n} of 3" for n in (1, 2, 3)]
    assert text_of(PDF, 0).endswith("Harbour")
    assert text_of(PDF, 1).endswith("3 One. Harbour 2 / 3")


def test_a_cover_from_a_layout_fills_the_page(game):
    build(game("Play.", 'cover = "green"'))
    assert extent(render(PDF), GREEN, 4) == pytest.approx((0, 0, 210, 297), abs=0.5)
    assert (text_of(PDF, 0), text_of(PDF, 1)) == ("Harbour", "Play. Harbour 2 / 2")
    assert near(render(PDF, 1).getpixel((9, 9)), (255, 255, 255))


@pytest.mark.parametrize("key", ["masthead", "background", "cover"])
@pytest.mark.parametrize(
    ("name", "line", "cause"), [("gren", 6, "no layout"), ("broken", 15, "nothing")]
)
def test_check_finds_an_error_in_a_page_layout(game, key, name, line, cause):
    (found,) = problems(game("Play.", f'{key} = "{name}"'))
    assert (found["file"], found["line"]) == ("game.toml", line)
    assert cause in found["cause"]


@pytest.mark.parametrize("height", ["tall", "0mm", "400mm"])
def test_check_finds_a_wrong_masthead_height(game, height):
    (found,) = problems(game("Play.", f'masthead = "green"\nmasthead_height = "{height}"'))
    assert (found["key"], found["line"]) == ("rulesheet.masthead_height", 7)


def test_an_error_on_smaller_paper_alone_is_reported(make):
    words = f'{{ type = "text", text = "{FILLER * 2}", box = ["0", "0", "100%", "4mm"] }}'
    toml = f'layouts.face = {{}}\nlayouts.top.words = {words}\nrulesheet.background = "top"'
    made = make(toml, files={"rules.md": "Play."})
    assert problems(made) == []
    result = run("rules", made, "--paper", "90x120mm", "--out", "out", status=2)
    assert "At 90 x 120 mm, the background has a fault: game.toml:4" in result.err


def test_the_contents_give_the_pages_that_the_headings_are_on(game, page):
    markdown = "\n\n".join(f"## Part{n}\n\n{FILLER * 25}\n\n#### Minor" for n in range(12))
    made = game(markdown.replace("#### Minor", "### Less", 1), "contents = true\ncover = true")
    build(made)
    listed = re.findall(r"(Part\d+) (\d+)", text_of(PDF, 1))
    at = places()
    assert listed == [(f"Part{n}", str(at[f"Part{n}"][0] + 1)) for n in range(12)]
    assert len({number for _, number in listed}) > 2
    assert text_of(PDF, 1).startswith("Contents Part0 2 Less 2 Part1")
    shown(page, made, 360).get_by_role("link", name="Part7").click()
    assert page.locator(":target").inner_text() == "Part7"


def test_lettering_in_a_figure_stays_legible_on_a_phone(make, page):
    toml = (
        'layouts.face = {}\nrulesheet.masthead = "mark"\n'
        'layouts.mark.words = { type = "text", text = "Iron", size = "7pt" }'
    )
    markdown = "::: wide\n{{layout mark width=180mm height=9mm}}\n:::"
    shown(page, make(toml, files={"rules.md": markdown}), 360)
    pixels_to_a_mm = page.locator("figure svg").bounding_box()["width"] / 180
    assert 7 * MM * pixels_to_a_mm >= 10
    assert page.evaluate("document.documentElement.scrollWidth") == 360
    assert page.locator("header svg").bounding_box()["width"] > 320
