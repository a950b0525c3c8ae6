"""Pictures for print shops, against the figures that the shops publish."""

from pathlib import Path
from xml.etree import ElementTree

import pytest
from conftest import TITLE, run
from measure import BLUE, RED, extent
from packs import CORNER_MARKS, RED_CARD, export, notes_of
from PIL import Image

PER_MM = 300 / 25.4
GAME_CRAFTER = {
    "poker": (825, 1125),
    "tcg": (825, 1125),
    "2.48x3.46in": (825, 1125),
    "bridge": (750, 1125),
    "tarot": (900, 1500),
    "mini": (600, 825),
    "1.75x3.5in": (600, 1125),
    "2.5x2.5in": (825, 825),
    "2.76x2.76in": (900, 900),
    "70x70mm": (900, 900),
    "square": (1125, 1125),
    "round-large": (1125, 1125),
    "3.5x5.5in": (1125, 1725),
    "1.25x1.75in": (450, 600),
    "hex:3.25in": (1200, 1050),
    "tarot-landscape": (900, 1500),
}
MAKE_PLAYING_CARDS = {
    "63x88mm": (816, 1110),
    "standard": (822, 1122),
    "bridge": (747, 1122),
    "tarot": (897, 1497),
    "mini": (597, 822),
    "41x63mm": (555, 816),
    "44x67mm": (591, 864),
    "square": (1122, 1122),
    "round:3.5in": (1122, 1122),
    "70x70mm": (897, 897),
    "2.5x2.5in": (822, 822),
    "88x63mm": (816, 1110),
}
TWO_BACKS = (
    RED_CARD + '\nlayouts.back.all = { type = "rect", box = "bleed", fill = "{hue}" }',
    "name,count,hue\nAce,3,blue\nKing,1,red\nQueen,2,blue",
)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("shop", "size", "pixels"),
    [("gamecrafter", *each) for each in GAME_CRAFTER.items()]
    + [("makeplayingcards", *each) for each in MAKE_PLAYING_CARDS.items()],
)
def test_exact_pixels_filled_to_the_edge(make, shop, size, pixels):
    (card,) = export(shop, make(RED_CARD, "name,count\nOne,3"), "--size", size, "--strict")["cards"]
    image = Image.open(f"out/{card['front']}")
    assert (image.size, image.mode, round(image.info["dpi"][0])) == (pixels, "RGB", 300)
    assert image.getcolors() == [(pixels[0] * pixels[1], RED)]
    assert Image.open(f"out/{card['back']}").size == pixels
    assert card["count"] == 3 and "3 x One" in notes_of(shop)


def marks(make, size):
    (card,) = export("gamecrafter", make(CORNER_MARKS), "--size", size)["cards"]
    sides = {"front": RED, "back": BLUE}.items()
    return [extent(Image.open(f"out/{card[side]}"), color, PER_MM) for side, color in sides]


def test_a_card_keeps_its_true_size_in_the_middle_of_the_shops_picture(make):
    left, top = (69.85 - 63) / 2, (95.25 - 88) / 2
    assert marks(make, "tcg")[0] == pytest.approx((left, top, left + 10, top + 5), abs=0.1)


def test_a_landscape_card_is_turned_so_that_both_sides_have_their_tops_on_one_edge(make):
    front, back = marks(make, "standard-landscape")
    assert front == pytest.approx((61.675, 3.175, 66.675, 13.175), abs=0.1)
    assert back == pytest.approx((3.175, 82.075, 8.175, 92.075), abs=0.1)
    assert "turned to fit" in notes_of("gamecrafter")


def test_the_game_crafter_reads_counts_and_own_backs_from_the_names(make):
    cards = export("gamecrafter", make(*TWO_BACKS))["cards"]
    assert [(card["front"], card["back"]) for card in cards] == [
        ("fronts/1-ace[face,3].png", "backs/1-back.png"),
        ("fronts/2-king[face,1].png", "backs/2-king[back].png"),
        ("fronts/3-queen[face,2].png", "backs/1-back.png"),
    ]
    assert [Image.open(f"out/{card['back']}").getpixel((9, 9)) for card in cards] == [
        BLUE,
        RED,
        BLUE,
    ]


def test_a_new_count_leaves_no_file_with_the_old_one(make):
    for count in (3, 4):
        export("gamecrafter", make(RED_CARD, f"name,count\nAce,{count}"))
    assert [path.name for path in Path("out/fronts").iterdir()] == ["1-ace[face,4].png"]


def slots_in(order, side):
    cards = order.findall(f"{side}/card")
    assert {card.findtext("sourceType") for card in cards} == {"Local File"}
    assert all(Path(card.findtext("id")).is_file() for card in cards)
    return {card.findtext("name"): card.findtext("slots") for card in cards}


def test_an_autofill_order_has_every_copy_in_a_slot(make):
    export("makeplayingcards", make(*TWO_BACKS), "--size", "tcg")
    order = ElementTree.parse("out/autofill-order.xml").getroot()
    details = {part.tag: part.text for part in order.find("details")}
    assert order.tag == "order"
    assert details == {"quantity": "6", "stock": "(S30) Standard Smooth", "foil": "false"}
    assert slots_in(order, "fronts") == {
        "1-ace.png": "0,1,2",
        "2-king.png": "3",
        "3-queen.png": "4,5",
    }
    assert slots_in(order, "backs") == {"2-king.png": "3"}
    assert Image.open(order.findtext("cardback")).getpixel((9, 9)) == BLUE
    assert "autofill-order.xml" in notes_of("makeplayingcards")


def test_autofill_orders_only_its_own_size(make):
    export("makeplayingcards", make(), "--size", "poker")
    assert not list(Path("out").glob("*.xml")) and "Autofill" not in notes_of("makeplayingcards")


def test_a_deck_too_large_for_the_shop_is_named_and_ordered_in_parts(make):
    export("makeplayingcards", make(), "--size", "tcg")
    game = make(cards="name,count\nA,600\nB,20")
    said = run("export", "makeplayingcards", game, "--size", "tcg", "--out", "out", "--strict").err
    assert "takes 612 tcg cards in a deck, not 620" in said
    first, second = map(ElementTree.parse, sorted(Path("out").glob("*.xml")))
    assert [order.findtext("details/quantity") for order in (first, second)] == ["612", "8"]
    assert slots_in(second, "fronts") == {"2-b.png": "0,1,2,3,4,5,6,7"}


def test_a_size_that_is_not_known_is_not_said_to_be_unavailable():
    refusal = run("export", "gamecrafter", "--size", "round", status=2).err
    assert "cardgen knows no such size at this shop (round)" in refusal and "offer" not in refusal
    assert "poker, tcg, bridge, tarot" in refusal and "--size round-large" in refusal
    elsewhere = run("export", "drivethrucards", "--size", "round", status=2).err
    assert "makeplayingcards takes round-large" in elsewhere


def test_a_shop_checks_its_own_safe_area(make):
    close = make('safe_margin = "1mm"' + TITLE.replace('"safe"', '{ inset = "2mm" }'))
    assert not run("export", "png", close).err
    assert "outside the safe area" in run("export", "gamecrafter", close).err


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shelldry", "duel"])
@pytest.mark.parametrize("size", ["standard", "tcg", "round-large"])
def test_bundled_games_pass_a_shops_preflight(game, size):
    assert export("gamecrafter", game, "--size", size, "--strict")["cards"]
