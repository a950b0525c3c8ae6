"""Jokers are added to Poker: they print well, take a picture, and are made wild step by step."""

import io

import pytest
from measure import saved
from open_game import OpenGame
from PIL import Image

from cardgen.core.diagnostics import InputError


def poker_with(*rows):
    studio = OpenGame.copy_of("poker")
    with (studio.folder / "cards.csv").open("a", encoding="utf-8") as table:
        table.writelines(f"{row}\n" for row in rows)
    return studio


def make_wild(studio, where):
    studio.edit("set_rule", table="ranking", path=["wild"], value=where, what="the wild cards")


def test_a_joker_leads_to_the_wild_cards_which_can_be_chosen_in_any_order():
    studio = poker_with("Red Joker,,Joker,red-suit,", "Black Joker,,,,")
    found = studio.problems()
    assert {each["code"] for each in found} == {"ranking-run-unordered", "tie-values-unordered"}
    for each in found:
        assert "“Wild cards”" in each["text"] and ".toml" not in each["place"]
        assert each["target"] == {"tab": "rules", "part": "hands", "control": "wild"}
    for names in (["Red Joker"], ["Black Joker"], ["Red Joker", "Black Joker"]):
        make_wild(studio, {"name": names})
        assert bool(studio("hands")["diagnostics"]) == ("Red Joker" not in names)
    assert not studio.problems()
    with pytest.raises(InputError, match="every card is wild"):
        make_wild(studio, {"name": {"contains": ["of", "Joker"]}})


def test_a_dropped_picture_takes_the_place_of_one_jokers_caps():
    studio = poker_with("Red Joker,,,red-suit,", "Black Joker,,,,")

    def colors(card):
        picture = Image.open(io.BytesIO(studio("picture", card=card, side="front", pixels="200")))
        width, height = picture.size
        middle = picture.crop((width // 3, height // 5, 2 * width // 3, 4 * height // 5))
        return set(middle.convert("RGB").tobytes()[::3])

    studio("game")
    other = colors("black-joker")
    clear = saved(Image.new("RGBA", (600, 1200), (0, 0, 0, 0)))
    studio.edit("place_picture", {"clear.png": clear}, card=studio.card("red-joker")["key"])
    assert len(colors("red-joker")) == 1 < len(other) and colors("black-joker") == other
    assert not studio.problems() and "lacks" not in studio.card("black-joker")


def test_a_missing_suit_is_asked_for_in_its_cell_since_no_drop_can_give_it():
    [warning] = poker_with("Seven,,7,,7").problems()
    assert warning["text"].endswith("Fill in its suit under Cards.")
