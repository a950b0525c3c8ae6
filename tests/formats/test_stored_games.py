"""Game folders made by a release's `new` or its studio still print as that release printed them.

Neither the folders nor their renders are ever refreshed: they stand for what users have stored.
"""

import re
import shutil
from collections import Counter
from pathlib import Path

import numpy as np
import pytest
from conftest import edit, run
from measure import render, text_of
from PIL import Image

STORED = Path(__file__).resolve().parent / "1"
DECKS = [
    ("shelldry", "standard"),
    ("shelldry", "round"),
    ("shelldry-scenes", "standard"),
    ("shelldry-scenes", "round"),
    ("duel", "standard"),
    ("blank", "standard"),
    ("images", "standard"),
    ("adventure", "items"),
    ("adventure", "places"),
    ("adventure", "tiles"),
    ("adventure", "tokens"),
    ("studio-spreadsheet", "standard"),
    ("studio-spreadsheet", "round"),
    ("studio-shelldry", "standard"),
    ("studio-shelldry", "round"),
    ("studio-shelldry", "rosy"),
]
CHOICES = {"standard": "--size", "round": "--size", "rosy": "--theme"}


def sides(game, part):
    """Every distinct side with its bleed, at 2 pixels a millimetre, of a size, theme or deck."""
    choice = CHOICES.get(part, "--deck")
    run("export", "pdf", STORED / game, choice, part, "--bleed", "3mm", "--strict", "--out", "out")
    return {pdf: render(pdf, 0, 8).reduce(4) for pdf in sorted(Path("out").rglob("*.pdf"))}


@pytest.mark.slow
@pytest.mark.parametrize(("game", "part"), DECKS)
def test_cards_look_as_they_did(game, part):
    now = sides(game, part)
    strip = np.asarray(Image.open(STORED / "renders" / f"{game}-{part}.png").convert("RGB"), int)
    for (name, image), then in zip(now.items(), np.split(strip, len(now)), strict=True):
        assert np.abs(np.asarray(image, int) - then).max() <= 40, name


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shelldry", "shelldry-scenes", "duel", "blank", "adventure"])
def test_rulesheets_keep_their_words(game):
    run("build", STORED / game, "--strict", "--only", "rules", "--out", "out")
    then = (STORED / "renders" / f"{game}-rules.txt").read_text(encoding="utf-8")
    # cardgen may reword its own sentences, but none of the author's.
    then = re.sub(r"The\s+others\s+leave\s.*?\swon\.", "", then, flags=re.DOTALL)
    assert not Counter(then.split()) - Counter(text_of("out/rulesheet-a4.pdf").split())


def test_a_box_keeps_its_layouts():
    run("export", "box", STORED / "shelldry-scenes", "--strict", "--out", "out")
    assert "Devised by Claincy" in text_of("out/box-standard-a4.pdf")


def test_a_translation_keeps_its_words():
    said = run("build", STORED / "adventure", "--language", "de", "--strict", "--out", "out").err
    assert not said and "Abwerfen: Nimm 3" in text_of("out/cards-items-standard-a4.pdf")


def test_a_record_of_printed_cards_is_read():
    shutil.copytree(STORED / "adventure", "game")
    edit(Path("game/items.csv"), "Axe,2", "Axe,0")
    said = run("build", "game", "--changed").err
    assert "2 × Axe" in said and "recorded" not in said
