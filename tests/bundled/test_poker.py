"""Poker's courts."""

from itertools import combinations
from pathlib import Path

from conftest import run
from measure import difference, has_pixels, render, text_of


def test_courts_are_distinct_vector_emblems_that_read_either_way_up():
    run("export", "pdf", "poker", "--bleed", "0mm", "--out", "out")
    emblems = []
    for court in ("jack", "queen", "king"):
        (pdf,) = Path("out/fronts").glob(f"*{court}-of-clubs*")
        assert text_of(pdf).replace(" ", "") == court[0].upper() * 4
        assert not has_pixels(pdf)
        emblem = render(pdf, 0, 20).crop((280, 120, 990, 1658)).reduce(2)
        assert difference(emblem, emblem.rotate(180)) < 4
        emblems.append(emblem)
    assert all(difference(*pair) > 20 for pair in combinations(emblems, 2))
