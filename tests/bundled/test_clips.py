"""Shelldry's coins."""

from itertools import pairwise
from pathlib import Path

import numpy as np
from conftest import run
from measure import has_pixels, letters, render


def coins():
    run("export", "pdf", "shelldry-clips", "--bleed", "0mm", "--out", "out")
    return sorted(Path("out/fronts").iterdir())


def test_the_three_values_differ_in_grey_and_share_one_edge():
    greys = [np.asarray(render(pdf, 0, 10).convert("L")) for pdf in coins()]
    tones = sorted(grey[55:199, 55:199].mean() for grey in greys)
    assert len(tones) == 3 and all(b - a > 25 for a, b in pairwise(tones))
    assert {int(grey[127, 3]) for grey in greys} == {23}


def test_coins_are_vector_with_a_large_value():
    for pdf, value in zip(coins(), ("1", "5", "10"), strict=True):
        assert not has_pixels(pdf)
        assert "".join(each["text"] for each in letters(pdf) if each["size"] > 24) == value * 2
