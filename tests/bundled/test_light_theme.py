"""The theme for a home inkjet, in the smaller games."""

from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import render


@pytest.mark.slow
@pytest.mark.parametrize(
    ("game", "size"),
    [
        ("duel", "standard"),
        ("duel", "round"),
        ("poker", "standard"),
        ("shelldry-clips", "round:25.4mm"),
    ],
)
def test_every_side_is_light_and_the_deck_has_colour(game, size):
    options = ("--theme", "light", "--size", size, "--bleed", "0mm", "--strict")
    run("export", "pdf", game, *options, "--out", "out")
    for folder in ("fronts", "backs"):
        sides = [render(pdf, 0, 8) for pdf in Path("out", folder).iterdir()]
        assert max(1 - np.asarray(side.convert("L")).mean() / 255 for side in sides) < 0.2
        assert max(np.ptp(np.asarray(side), axis=2).max() for side in sides) > 50
