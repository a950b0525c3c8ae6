"""A leaflet's columns are full, and keep its tables and examples whole, whatever the rules say."""

import re

import numpy as np
import pytest
from conftest import run
from folded_paper import printed, ticks, turned_over, zigzag
from measure import page_count, render
from rulebooks import game_with

from cardgen.game.sizes import card_size

PLAY = "Draw a card and pass it on to the player at your left. "
SYMBOLS = """
rulesheet.symbol = "badge"
layouts.badge.disc = { type = "circle", fill = "navy" }
"""


def leaflet(game, size="standard", paper="a4"):
    options = "--format", "leaflet", "--size", size, "--paper", paper, "--out", "out"
    return run("rules", game, *options).out, f"out/leaflet-{paper}.pdf"


def columns_of(pdf):
    """The letters of each column that has any, with no spaces."""
    (sheet,), (xs, _) = printed(pdf), ticks(pdf)
    faces = sheet, *turned_over([sheet], "x", sheet.x[1] / 2)
    spans = list(zip([0, *xs], [*xs, sheet.x[1]], strict=True))
    strips = (strip for face in faces for span in spans for strip in face.part("x", *span))
    return [strip.reading for strip in strips if strip.reading]


def tallest_hole(pdf):
    """The tallest blank in any column, in millimetres, up to where the text ends."""
    count, rows = len(ticks(pdf)[0]) + 1, []
    for side in range(page_count(pdf)):
        ink = np.asarray(render(pdf, side)).min(axis=2)[26:-36] < 250
        rows += [strip[:, 8:-8].any(axis=1) for strip in np.array_split(ink, count, axis=1)]
    return np.diff(np.flatnonzero(np.concatenate(rows))).max() / 4


def ranked_game(write, hands, markdown, toml):
    """Hand n is four cards of the nth kind, and its name has a mark such as q07z."""
    kinds = ", ".join(f'{{ name = "Kind{n}", count = 4 }}' for n in range(hands))
    four = '{{ name = "Four alike q{0:02}z", groups = [{{ cards = 4, where.name = "Kind{0}" }}] }}'
    ranked = ", ".join(['{ name = "Nothing q00z" }', *map(four.format, range(1, hands))])
    toml = f"cards = [{kinds}]\nlayouts.face = {{}}\n{toml}\nranking = {{ cards = 4, hands = [{ranked}] }}"
    return write(toml, {"rules.md": markdown})


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize(
    ("game", "size"),
    [("shelldry", "standard"), ("shelldry", "round"), ("duel", "standard"), ("duel", "round")],
)
def test_a_bundled_game_has_no_hole(game, size, paper):
    assert tallest_hole(leaflet(game, size, paper)[1]) < 25


@pytest.mark.slow
@pytest.mark.parametrize("toml", [SYMBOLS, ""], ids=["symbols", "cards"])
@pytest.mark.parametrize(("size", "paper"), [("standard", "letter"), ("round", "a4")])
@pytest.mark.parametrize(("hands", "before"), [(3, 12), (11, 1), (13, 5), (16, 2), (16, 9)])
def test_a_ranking_is_in_one_column(write, hands, before, size, paper, toml):
    part = f"## Play\n\n{PLAY * 4}\n\n"
    markdown = f"{part * before}## Hands\n\nBest first.\n\n{{{{ranking}}}}\n\n{part * 6}"
    _, pdf = leaflet(ranked_game(write, hands, markdown, toml), size, paper)
    (column,) = (each for each in columns_of(pdf) if re.search(r"q\d\dz", each))
    assert list(map(int, re.findall(r"q(\d\d)z", column))) == list(reversed(range(hands)))
    assert tallest_hole(pdf) < 40


@pytest.mark.slow
def test_tables_and_examples_stay_whole(make):
    def part(n):
        table = "|Move|Cost|\n|-|-|\n" + f"|t{n}z|1|\n" * (4 + 2 * n)
        example = re.sub("(?m)^", "> ", f"{table.replace(f't{n}z', f'e{n}z')}\n{PLAY * 3}e{n}z")
        return f"## Part\n\n{PLAY * (2 + n)}\n\n{table}\n{PLAY * 3}\n\n{example}\n\n"

    _, pdf = leaflet(game_with(make, "".join(map(part, range(6)))))
    columns = columns_of(pdf)
    for mark in (f"{kind}{n}z" for kind in "te" for n in range(6)):
        assert sum(mark in column for column in columns) == 1
    assert len(columns) > 3 and tallest_hole(pdf) < 25


@pytest.mark.slow
@pytest.mark.parametrize("rows", [70, 110, 150])
def test_a_table_taller_than_a_column_runs_on_under_its_heading(make, rows):
    table = "|Move|Cost|\n|-|-|\n" + "".join(f"|q{n}z|1|\n" for n in range(rows))
    _, pdf = leaflet(game_with(make, f"{PLAY * 9}\n\n## Moves\n\n{table}\n{PLAY}"))
    parts = [column for column in columns_of(pdf) if re.search(r"q\d+z", column)]
    assert len(parts) > 1 and all(part.startswith("MoveCost") for part in parts[1:])
    assert re.findall(r"q(\d+)z", "".join(parts)) == list(map(str, range(rows)))
    assert tallest_hole(pdf) < 40


@pytest.mark.parametrize("markdown", ["", "Play."])
def test_short_rules_take_one_side(make, markdown):
    steps, pdf = leaflet(game_with(make, markdown))
    assert page_count(pdf) == 1 and "one side" in steps and "flipping" not in steps
    assert columns_of(pdf) == [f"Game{markdown}"]


@pytest.mark.parametrize(
    ("size", "paper"),
    [
        *((size, "a4") for size in ("mini", "bridge", "domino", "jumbo", "round-large")),
        ("hex-large", "letter"),
        ("square", "a3"),
        ("150x110mm", "a5"),
        ("110x220mm", "a4"),
    ],
)
def test_every_size_folds_to_fit_with_only_the_title_outside(make, size, paper):
    _, pdf = leaflet(game_with(make, f"{PLAY * 5}\n\n" * 6), size, paper)
    (sheet,), (xs, ys), card = printed(pdf), ticks(pdf), card_size(size)
    packet = zigzag(zigzag([sheet], "x", xs), "y", ys)
    assert packet[0].reading == "Game"
    for leaf in packet:
        short, long = sorted(high - low for low, high in (leaf.x, leaf.y))
        assert short < min(card.width, card.height) + 0.05
        assert long < max(card.width, card.height) + 0.05
    assert "".join(columns_of(pdf)) == "Game" + PLAY.replace(" ", "") * 30


def test_the_contents_give_each_headings_column(make):
    parts = "".join(f"## Part{letter}\n\n{PLAY * 14}\n\n" for letter in "ABCDEFGH")
    columns = columns_of(leaflet(game_with(make, f"[TOC]\n\n{parts}"))[1])
    listed = dict(re.findall(r"PART([A-H])(\d)", columns[0].upper())[:8])
    assert len(listed) == 8 and len(set(listed.values())) > 2
    for letter, number in listed.items():
        column = columns[int(number) - 1]
        assert f"PART{letter}DRAW" in column.upper() and column.endswith(number)
