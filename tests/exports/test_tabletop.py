"""Tabletop Simulator's saved object, and the sheets that it points to."""

import json
from pathlib import Path

import pytest
from conftest import run
from measure import BLUE, RED, extent
from packs import CORNER_MARKS, RED_CARD, export, notes_of
from PIL import Image


def piles(game, *options, out="out"):
    run("export", "tts", game, "--out", out, *options)
    return json.loads(Path(out, "game-saved-object.json").read_bytes())["ObjectStates"]


def look_of(game, *options, out="out"):
    return piles(game, *options, out=out)[0]["CustomDeck"]["1"]


def test_tabletop_keeps_reference_cards_apart_and_round_cards_round():
    export("tts", "shelldry", "--size", "round")
    deck, reference = json.loads(Path("out/shelldry-saved-object.json").read_bytes())[
        "ObjectStates"
    ]
    assert (deck["Name"], len(deck["DeckIDs"]), len(reference["DeckIDs"])) == ("DeckCustom", 34, 2)
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert [look["Type"] for look in deck["CustomDeck"].values()] == [4]


def test_tabletop_splits_a_large_deck_and_each_id_finds_its_card(make):
    layouts = (
        RED_CARD.replace("red", "{hue}")
        + "\n"
        + RED_CARD.replace("red", "{hue}").replace("face", "back")
    )
    export("tts", make(layouts, "name,hue\n" + "".join(f"{n},#{n:02x}8000\n" for n in range(75))))
    (deck,) = json.loads(Path("out/game-saved-object.json").read_bytes())["ObjectStates"]
    assert len(deck["CustomDeck"]) == 2 and deck["DeckIDs"][68:70] == [168, 200]
    for number, look in deck["CustomDeck"].items():
        across, down = look["NumWidth"], look["NumHeight"]
        assert across <= 10 and down <= 7 and look["UniqueBack"]
        for key in ("FaceURL", "BackURL"):
            image = Image.open(look[key])
            assert max(image.size) <= 4096
            slots = image.resize((across, down), Image.Resampling.NEAREST)
            for card in deck["ContainedObjects"]:
                sheet, slot = divmod(card["CardID"], 100)
                if str(sheet) == number:
                    assert slots.getpixel((slot % across, slot // across)) == (
                        int(card["Nickname"]),
                        128,
                        0,
                    )


def test_only_a_sheet_that_has_changed_gets_a_new_name(make):
    first, again, edited = (look_of(make(cards=f"name\nA\n{name}")) for name in "BBC")
    assert first == again
    assert edited["FaceURL"] != first["FaceURL"] and edited["BackURL"] == first["BackURL"]
    assert set(Path("out").resolve().glob("*.png")) == {
        Path(edited[k]) for k in ("FaceURL", "BackURL")
    }


def test_a_local_path_is_plain_and_an_address_is_as_given(make):
    path = look_of(make(), out="Meine Spiele für #1")["FaceURL"]
    assert Path(path).is_file() and Path(path).is_absolute()
    online = look_of(make(), "--url", "https://example.org/a/")["FaceURL"]
    assert online == f"https://example.org/a/{Path(path).name}"


@pytest.mark.parametrize("size", ["standard", "standard-landscape"])
def test_a_landscape_card_lies_sideways_in_an_upright_slot(make, size):
    (deck,) = piles(make(CORNER_MARKS, "name,count\nA,2"), "--size", size)
    sideways, look = size != "standard", deck["CustomDeck"]["1"]
    assert [each["SidewaysCard"] for each in (deck, *deck["ContainedObjects"])] == [sideways] * 3
    assert Image.open(look["BackURL"]).size == (750, 1050)
    mark = pytest.approx((58.5, 0, 63.5, 10) if sideways else (0, 0, 10, 5), abs=0.1)
    assert extent(Image.open(look["FaceURL"]), RED, 300 / 25.4) == mark
    assert extent(Image.open(look["BackURL"]), BLUE, 300 / 25.4) == mark


def test_piles_are_of_their_true_sizes_and_lie_apart(write):
    sizes = {"a": "tarot", "b": "tarot-landscape", "c": "hex:2in", "d": "round:1in"}
    decks = (
        f'decks.{n} = {{ cards = [{{ name = "{n}" }}], sizes = ["{s}"] }}' for n, s in sizes.items()
    )
    found = piles(write("\n".join((*decks, RED_CARD))))
    assert [look["Type"] for pile in found for look in pile["CustomDeck"].values()] == [0, 0, 3, 4]
    places = [pile["Transform"] for pile in found]
    for axis in ("scaleX", "scaleZ"):
        heights = [place[axis] / 0.33 for place in places]
        assert heights == pytest.approx([4.75, 4.75, 2, 1], abs=0.001)
    assert places[1]["posX"] - places[0]["posX"] > (2.75 + 4.75) / 2


def test_the_notes_tell_how_to_play_online_and_give_each_grid(make):
    look = look_of(make(cards="name\n" + "\n".join("ABCDEFG")))
    notes, name = notes_of("tts"), Path(look["FaceURL"]).name
    assert '"Upload All"' in notes and "Screentop" in notes
    assert f"{name}: {look['NumWidth']} columns, {look['NumHeight']} rows, 7 cards" in notes
