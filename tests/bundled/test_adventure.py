"""The starter of four decks."""

import pytest
from conftest import run
from measure import has_pixels, manifest, page_count, side, text_of


@pytest.mark.slow
@pytest.mark.parametrize(
    "options",
    [
        "",
        "--language de",
        "--theme ink-saver --paper letter",
        "--size tarot --size hex:70mm --size round:30mm --size tarot-landscape",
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
    }
    assert (
        page_count(
            next(f"out/{f['path']}" for f in manifest("out")["files"] if "rulesheet" in f["path"])
        )
        == 1
    )


def test_the_german_box_is_all_german():
    assert not run("export", "box", "adventure", "--language", "de", "--out", "out").err
    assert "92 Karten" in text_of("out/box-a4.pdf")


def test_its_scenes_stay_vector():
    assert not has_pixels(side("adventure", "--deck", "places", name="places/fronts/*"))
