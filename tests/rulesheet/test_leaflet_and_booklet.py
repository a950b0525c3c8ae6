"""Leaflets and booklets, folded in code from the files that are written."""

import math
import re

import numpy as np
import pdfplumber
import pytest
from conftest import edit, run
from folded_paper import folded_behind, printed, ticks, turned_over, zigzag
from measure import MM, letters, page_count, render, text_of

ROOMS = {"standard": (63.5, 88.9), "round": (63.5, 63.5), "tarot": (69.85, 120.65)}
PLAN = """
[layouts.plan.words]
type = "text"
text = "Discards"
size = "8pt"
box = ["0", "100% - 5mm", "100%", "5mm"]
"""


def sections(count):
    """Every paragraph has a number of its own, such as q007z."""
    filler = "Draw a card and pass it on to the player at your left. " * 3
    return "\n\n".join(f"## Part {n}\n\nq{n:03}z {filler}" for n in range(count))


def game_with(make, markdown, toml=""):
    return make(f'title = "Harbour"\nlayouts.face = {{}}\n{toml}', files={"rules.md": markdown})


def write(game, format, *options, paper="a4", status=0):
    arguments = "rules", game, "--format", format, "--paper", paper, "--out", "out", *options
    return run(*arguments, status=status), f"out/{format}-{paper}.pdf"


def marks(text):
    return [int(number) for number in re.findall(r"q(\d{3})z", text)]


def points(char):
    """A page that is not turned gives a letter's size as its height."""
    return char["size"] if char["upright"] else math.inf


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "paper"),
    [("standard", "a4"), ("standard", "letter"), ("round", "a4"), ("tarot", "letter")],
)
def test_a_leaflet_folds_to_fit_and_reads_in_order(make, size, paper):
    result, pdf = write(game_with(make, sections(50)), "leaflet", "--size", size, paper=paper)
    (sheet,), (xs, ys) = printed(pdf), ticks(pdf)
    assert f"into {len(xs) + 1} columns" in result.out or len(xs) == 1
    assert f"into {len(ys) + 1} rows" in result.out or len(ys) == 1
    assert ("long edge" if sheet.x[1] < sheet.y[1] else "short edge") in result.out

    strips = zigzag([sheet], "x", xs)
    packet = zigzag(strips, "y", ys)
    assert len(packet) == (len(xs) + 1) * (len(ys) + 1)
    assert packet[0].reading == "Harbour"
    sides = (
        max(getattr(leaf, axis)[1] for leaf in packet)
        - min(getattr(leaf, axis)[0] for leaf in packet)
        for axis in "xy"
    )
    assert all(side < room + 0.05 for side, room in zip(sorted(sides), ROOMS[size], strict=True))

    # Leaf through the concertina, turn it over, and leaf on. Every other strip lies face down.
    front = [leaf.turned("x", 0) if n % 2 else leaf for n, leaf in enumerate(strips)]
    columns = [strip.reading for strip in (*front, *turned_over(front))]
    used = [column for column in columns if column]
    assert len(used) > len(front)
    assert columns[: len(used)] == used
    assert marks("".join(used)) == list(range(50))


@pytest.mark.slow
@pytest.mark.parametrize("size", ["standard", "round"])
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_shelldry_makes_a_leaflet_that_a_printer_can_reach(size, paper):
    _, pdf = write("shelldry", "leaflet", "--size", size, paper=paper)
    assert "Claincy" in text_of(pdf)
    for side in range(page_count(pdf)):
        ink = np.asarray(render(pdf, side)).min(axis=2) < 250
        ink[24:-25, 24:-25] = False
        assert not ink.any()


@pytest.mark.slow
def test_a_leaflet_has_no_type_under_seven_points_and_loses_no_cell(make):
    headings = [f"Heading{letter}" for letter in "ABCDEFGHI"]
    cells = [f"cell{letter}" for letter in "ABCDEFGHI"]
    table = "\n".join("|".join(row) for row in (headings, "-" * 9, cells))
    figure = "{{layout plan width=40mm height=90mm}}"
    markdown = f"{table}\n\n{figure}\n\n1. One.[^a]\n\n{sections(76)}\n\n[^a]: A ruling."
    _, pdf = write(game_with(make, markdown, PLAN), "leaflet")
    sizes = [points(char) for side in (0, 1) for char in letters(pdf, side)]
    assert min(sizes) == pytest.approx(7, abs=0.02)
    text = text_of(pdf)
    assert [word for word in (*headings, *cells, "Discards", "A ruling.") if word not in text] == []
    assert marks(text) == list(range(76))
    with pdfplumber.open(pdf) as document:
        words = {word["text"]: word for word in document.pages[0].extract_words()}
    assert words["Discards"]["bottom"] < words["One.¹"]["top"] or (
        words["Discards"]["x1"] < words["One.¹"]["x0"]
    )


def test_a_table_in_two_halves_goes_end_to_end_if_it_is_too_wide(make):
    halves = "|Commodities|Destinations" * 2 + "|\n" + "|-" * 4 + "|\n|a|1|c|3|\n|b|2|||"
    _, pdf = write(game_with(make, halves), "leaflet", "--size", "round")
    assert "Commodities Destinations a 1 b 2 c 3" in text_of(pdf)


def test_lettering_that_would_be_too_small_is_refused_with_its_line(make):
    game = game_with(make, "Play.\n\n{{layout plan width=88mm height=20mm}}", PLAN)
    result, _ = write(game, "leaflet", status=1)
    assert re.search(r"rules.md:3: .* type of 5\.\d pt", result.err)


def test_a_title_too_long_for_its_panel_is_refused(make):
    result, _ = write(game_with(make, f"# {'Endless ' * 200}\n\nPlay."), "leaflet", status=1)
    assert "rules.md:1: the title and subtitle do not fit" in result.err


@pytest.mark.slow
def test_a_text_too_long_is_refused_and_what_it_says_would_fit_does(make, tmp_path):
    game = game_with(make, sections(130))
    result, pdf = write(game, "leaflet", status=1)
    assert not (tmp_path / pdf).exists()
    share, part, paper = re.search(
        r'About (\d+)% would fit.* "Part (\d+)".*--paper (\w+) or --format booklet', result.err
    ).groups()
    assert int(share) == pytest.approx(100 * int(part) / 130, abs=3)
    assert marks(text_of(write(game, "leaflet", paper=paper)[1])) == list(range(130))
    edit(game / "rules.md", sections(130), sections(int(part)))
    write(game, "leaflet")
    edit(game / "rules.md", sections(int(part)), sections(int(part) + 1))
    write(game, "leaflet", status=1)


def test_cards_or_paper_too_small_are_refused(make):
    game = game_with(make, "Play.")
    assert "too small for a leaflet" in write(game, "leaflet", "--size", "25x25mm", status=2)[0].err
    assert "does not fit" in write(game, "booklet", paper="100x150mm", status=2)[0].err


@pytest.mark.parametrize("format", ["leaflet", "booklet"])
def test_the_columns_of_a_whole_sheet_waste_no_room(make, tmp_path, format):
    game = game_with(make, "One.\n\nTwo.\n\nThree.\n\nFour.")
    plain = (tmp_path / write(game, format)[1]).read_bytes()
    edit(game / "rules.md", "Two.\n\nThree.", "::: wide\nTwo.\n:::\n\\columnbreak\nThree.")
    assert (tmp_path / write(game, format)[1]).read_bytes() == plain


def test_a_page_break_counts_in_a_booklet_but_not_in_a_leaflet(make):
    game = game_with(make, "One.\n\n\\newpage\n\nTwo.")
    assert "Two." in text_of(write(game, "booklet")[1], 1)
    assert "One. Two." in text_of(write(game, "leaflet")[1], 0)


@pytest.mark.slow
@pytest.mark.parametrize(("count", "paper"), [(1, "a4"), (30, "letter"), (105, "a4")])
def test_a_booklet_folds_into_its_pages(make, count, paper):
    result, pdf = write(game_with(make, sections(count)), "booklet", paper=paper)
    pile = printed(pdf)
    assert f"of {len(pile)} sheet" in result.out
    assert "short edge" in result.out
    assert ("staple" in result.out) == (len(pile) > 1)
    width = pile[0].x[1]
    book = folded_behind(pile, "x", width / 2, keep=width)
    pages = [face.reading for leaf in book for face in (leaf, leaf.turned("x", 0))]
    used = [page for page in pages if page]
    assert pages[: len(used)] == used
    assert len(pages) - len(used) < 4
    assert used[0].startswith("Harbour")
    assert all(page.endswith(f"{n}/{len(used)}") for n, page in enumerate(used, 1))
    assert marks("".join(used)) == list(range(count))
    assert all(abs(c["x0"] * MM - width / 2) > 10 for c in letters(pdf, 1))


def test_an_edit_of_the_rules_outdates_a_leaflet_and_a_booklet(make):
    game = game_with(make, "Play.")
    write(game, "leaflet")
    write(game, "booklet")
    edit(game / "rules.md", "Play.", "Play on.")
    told = write(game, "pdf")[0].err
    assert "leaflet-a4.pdf" in told
    assert "booklet-a4.pdf" in told
