"""The starter with cards, tiles, tokens and a mat."""

import pytest
from conftest import run
from measure import has_pixels, manifest, page_count, side, text_of


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--language de",
        "--size standard --size standard-landscape --size round:22mm --size 250x110mm --size hex:50mm-pointy",
        "--theme ink-saver --paper letter",
        "--size tarot --size hex:70mm --size round:30mm --size tarot-landscape --size 500x220mm",
    ],
)
def test_a_copy_builds_without_a_single_message(options):
    run("new", "game", "--from", "adventure")
    assert not run("build", "game", "--strict", "--out", "out", *options.split()).err
    assert {card["deck"] for card in manifest("out")["cards"]} == {
        "items",
        "places",
        "tiles",
        "tokens",
        "mat",
    }
    assert (
        page_count(
            next(f"out/{f['path']}" for f in manifest("out")["files"] if "rulesheet" in f["path"])
        )
        == 1
    )


def test_the_german_box_is_all_german():
    said = run("export", "box", "adventure", "--language", "de", "--out", "out").err
    assert len(said.splitlines()) == 1 and 'leaves out the deck "mat"' in said
    assert "26 Karten, 18 Felder und 48 Marken" in text_of("out/box-a4.pdf")


def test_its_mat_has_a_numbered_track_and_no_back():
    run("build", "adventure", "--deck", "mat", "--only", "cards", "--out", "out")
    assert page_count(mat := "out/cards-mat-250x110mm-a4.pdf") == 1
    assert "1234567" in text_of(mat).replace(" ", "")


def test_a_cards_size_leaves_the_mat_alone():
    said = run("build", "adventure", "--size", "tarot-landscape", "--only", "cards").out
    assert "cards-places-tarot-landscape" in said and "cards-mat-250x110mm" in said


def test_its_scenes_stay_vector():
    assert not has_pixels(side("adventure", "--deck", "places", name="places/fronts/*"))
