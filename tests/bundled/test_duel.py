"""Duel's real files."""

from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import difference, extent, letters, page_count, render, text_of
from PIL import Image

PER_MM = 8


def faces(*options):
    run("export", "pdf", "duel", "--bleed", "0mm", "--out", "out", "--replace", *options)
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


def rulesheet(paper="a4"):
    run("rules", "duel", "--paper", paper, "--out", "out")
    return f"out/rulesheet-{paper}.pdf"


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_the_rules_fill_one_sheet_and_a_game_can_be_played_from_its_front(paper):
    pdf = rulesheet(paper)
    assert page_count(pdf) == 2
    front = text_of(pdf, 0)
    order = ["The goal", "Which card wins", "Setting up", "A round", "the game is over"]
    assert sorted(order, key=front.index) == order
    assert "Points" not in front and "†" not in text_of(pdf) and "[^" not in text_of(pdf)
    assert all(label in front for label in ("Your hand", "The row", "Draw pile", "Discards"))
    back = text_of(pdf, 1)
    assert all(part in back for part in ("Hidden trump", "Cathode Tan", "Rulings"))
    assert max(each["top"] for each in letters(pdf, 1) if each["size"] > 9.5) > 550


@pytest.mark.parametrize("size", ["standard", "round"])
def test_the_box_gives_the_players_and_the_credit(size):
    run("export", "box", "duel", "--size", size, "--strict", "--out", "out")
    text = text_of(next(Path("out").glob("*.pdf")))
    assert "2 players · 40 cards" in text and "Cathode Tan" in text


@pytest.mark.slow
@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", ["standard", "round"])
def test_the_rules_fit_a_leaflet(size, paper):
    run("rules", "duel", "--format", "leaflet", "--size", size, "--paper", paper, "--out", "out")
    assert "Cathode Tan" in text_of(f"out/leaflet-{paper}.pdf")
