"""The sizes that the studio offers are those in which a game comes out whole."""

import pytest
from conftest import TITLE
from open_game import OpenGame

SMALL_TYPE = TITLE + 'size = "5pt"\n'


def problems_by_size(game, sizes):
    found = {size: [each["text"] for each in game.problems(size=size)] for size in sizes}
    return {size: texts for size, texts in found.items() if texts}


@pytest.mark.slow
def test_shelldry_is_offered_no_size_that_breaks_it():
    game = OpenGame("shelldry")
    sizes = game.game["sizes"]
    assert {"standard", "round", "bridge", "tarot", "round-large"} <= sizes.keys()
    assert not problems_by_size(game, sizes)


@pytest.mark.slow
@pytest.mark.parametrize("name", ["duel", "poker", "adventure", "shelldry-clips", "blank"])
def test_nor_is_another_game_among_the_small_and_the_odd(name):
    game = OpenGame.copy_of(name)
    hardest = {"micro", "mini-american", "mini-european", "domino", "square-small", "hex-large"}
    assert not problems_by_size(game, {*hardest, "round"} & game.game["sizes"].keys())


def test_a_size_is_offered_if_its_shape_is_drawn_for_and_the_text_stays_readable(make):
    drawn = 'drawn_for = ["standard"]\n'
    assert {"mini", "micro", "round"} & OpenGame(make(drawn + TITLE)).game["sizes"].keys() == {
        "mini"
    }
    assert "mini" not in OpenGame(make(drawn + SMALL_TYPE)).game["sizes"]


def test_a_game_is_offered_its_own_sizes_and_all_if_it_is_not_scaled(make):
    own = 'sizes = ["micro"]\ndrawn_for = ["standard"]\n'
    assert "micro" in OpenGame(make(own + SMALL_TYPE)).game["sizes"]
    assert {"micro", "hex-large"} <= OpenGame(make(SMALL_TYPE)).game["sizes"].keys()


def test_a_size_that_is_not_offered_can_still_be_seen(make):
    game = OpenGame(make('drawn_for = ["standard"]\n' + SMALL_TYPE), size="micro")
    assert game.game["size"] == "micro" not in game.game["sizes"]
    assert "text-too-small" in [each["code"] for each in game.problems()]
