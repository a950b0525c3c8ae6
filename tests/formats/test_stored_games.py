"""Game folders made by `cardgen new` in a release still print as that release printed them.

Neither the folders nor their renders are ever refreshed: they stand for what users have stored.
"""

from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import render, text_of
from PIL import Image

STORED = Path(__file__).resolve().parent / "1"
DECKS = [
    ("shelldry", "standard"),
    ("shelldry", "round"),
    ("duel", "standard"),
    ("blank", "standard"),
    ("images", "standard"),
]


def sides(game, size):
    """Every distinct side with its bleed, at 2 pixels a millimetre."""
    run(
        "export", "pdf", STORED / game, "--size", size, "--bleed", "3mm", "--strict", "--out", "out"
    )
    return {pdf: render(pdf, 0, 8).reduce(4) for pdf in sorted(Path("out").glob("*/*.pdf"))}


@pytest.mark.parametrize(("game", "size"), DECKS)
def test_cards_look_as_they_did(game, size):
    now = sides(game, size)
    strip = np.asarray(Image.open(STORED / "renders" / f"{game}-{size}.png").convert("RGB"), int)
    for (name, image), then in zip(now.items(), np.split(strip, len(now)), strict=True):
        assert np.abs(np.asarray(image, int) - then).max() <= 40, name


@pytest.mark.parametrize("game", ["shelldry", "duel", "blank"])
def test_rulesheets_keep_their_words(game):
    run("build", STORED / game, "--strict", "--only", "rules", "--out", "out")
    then = (STORED / "renders" / f"{game}-rules.txt").read_text(encoding="utf-8")
    assert not Counter(then.split()) - Counter(text_of("out/rulesheet-a4.pdf").split())
