"""Duel's real files."""

from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import difference, extent, render
from PIL import Image

PER_MM = 8


def faces(*options):
    run("export", "pdf", "duel", "--bleed", "0mm", "--out", "out", *options)
    return {pdf.stem[3:]: pdf for pdf in sorted(Path("out/fronts").iterdir())}


def part(pdf, *box):
    return render(pdf, 0, PER_MM).crop([round(PER_MM * side) for side in box])


def dark(image):
    return np.asarray(image.convert("L")) < 110


def test_every_corner_has_the_index():
    seen = set()
    for pdf in faces().values():
        whole = render(pdf, 0, PER_MM)
        first, *others = (
            side.crop((left, 28, left + 72, 152))
            for side in (whole, whole.rotate(180))
            for left in (29, 407)
        )
        assert dark(first).mean() > 0.1
        assert all(difference(first, other) < 14 for other in others)
        seen.add(first.tobytes())
    assert len(seen) == 40


def test_the_ace_has_one_pip_no_larger_than_the_others():
    cards = faces()
    ace, two = (dark(part(cards[f"{n}-of-spades"], 15, 11, 48.5, 78)).sum() for n in ("ace", 2))
    assert ace == pytest.approx(two / 2, rel=0.05)


def test_nothing_marks_the_middle_of_a_card_with_no_pip_there():
    two = faces()["2-of-hearts"]
    tones = [np.asarray(part(two, 26, top, 37.5, top + 9.6)).mean() for top in (25, 32, 39.6, 47)]
    assert np.ptp(tones) < 1


def test_a_picture_named_for_a_suit_replaces_its_pips_and_its_indices():
    Path("art").mkdir()
    Image.new("RGB", (300, 300), "blue").save("art/hearts.png")
    ace = faces("--art", "art")["ace-of-hearts"]
    assert extent(part(ace, 20, 35, 43, 54), (0, 0, 255), PER_MM)
    assert extent(part(ace, 0, 0, 13, 20), (0, 0, 255), PER_MM)
