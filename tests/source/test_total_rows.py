"""A label and a sum is no card, and a card that adds up by chance still is one."""

import random

import pytest
from conftest import TITLE, notes, printed, problems

import cardgen

FULL = "name,count,text|Axe,2,Chop|Bow,3,Aim|"
BARE = "name,count|Axe,2|Bow,3|"


def names(make, rows, layout=TITLE):
    game = make(layout, rows.replace("|", "\n"))
    return " ".join(card.name for card in cardgen.load(game).cards)


def test_a_total_does_not_double_the_deck(make):
    game = make(TITLE.replace("{name}", "{name}{text}"), f"{FULL}Deck size,5,".replace("|", "\n"))
    assert printed(game) == ["AxeChop"] * 2 + ["BowAim"] * 3
    assert [(note["row"], "adds up" in note["cause"]) for note in notes(game)] == [(4, True)]


@pytest.mark.parametrize(
    ("rows", "cards"),
    [
        (FULL + "Pakan koko,5,", "Axe Bow"),
        (FULL + "Dec cyfan,5", "Axe Bow"),
        (FULL + "Total,4,", "Axe Bow"),
        (FULL + "Deck size,60,|Cap,1,Wear", "Axe Bow Cap"),
        (BARE + "Total,6", "Axe Bow"),
        (FULL + ",5,cards in all", "Axe Bow"),
        (FULL + "Dec cyfan,5,||Prices may change", "Axe Bow Prices may change"),
        *((f"{BARE}{label},5", "Axe Bow") for label in ("Deck size", "Összesen", "합계", "Dec:")),
        (BARE + "|Dec cyfan,5", "Axe Bow"),
        *(
            (f"{BARE}{label},5", "Axe Bow")
            for label in ("Cards in all", "Nombre de cartes", "Kartenanzahl", "デッキ枚数")
        ),
        ("name,count,cost|A,1,4|B,1,7|C,1,1|D,2,1|E,2,1|Dec cyfan,7,14", "A B C D E"),
        (FULL + "Taille du deck,9,", "Axe Bow"),
        ("name,count|Deck size,5|Axe,2|Bow,3", "Axe Bow"),
        ("name,count,cost,text|Axe,2,$1.50,a|Bow,3,$2.25,b|Dec cyfan,5,$3.75,", "Axe Bow"),
        ("name,count,cost,text|Axe,2,4,a|Bow,3,7,b|Total cost,,11,", "Axe Bow"),
        (FULL + "Arfau,5,|Cap,1,Wear|Vest,1,Wear|Dillad,2,", "Axe Bow Cap Vest"),
        (FULL + "Arfau,5,|Cap,4,Wear|Dillad,4,|Popeth,9,", "Axe Bow Cap"),
        (BARE + "Arms total,5|Cap,1|Vest,3|Kit total,4|Total,9", "Axe Bow Cap Vest"),
        ("kind,name,count|War,Axe,2|War,Bow,3|War,Subtotal,5|Kit,Cap,1", "Axe Bow Cap"),
        ("kind,name,count|War,Axe,2|War,Bow,3|War Total,,5|Kit,Cap,1", "Axe Bow Cap"),
        ("name,count,text|Deck size,5,|Axe,2,Chop|Bow,3,Aim", "Axe Bow"),
        ("name,count,text|Arfau,5,|Axe,2,a|Bow,3,b|Dillad,3,|Cap,1,c|Vest,2,d", "Axe Bow Cap Vest"),
        (FULL + "--- Armour ---|# old|Shields:|Cap,1,Wear", "Axe Bow Cap"),
    ],
)
def test_totals_are_left_out(make, rows, cards):
    assert names(make, rows) == cards


@pytest.mark.parametrize(
    ("rows", "cards"),
    [
        (FULL + "Cap,5,Wear", "Axe Bow Cap"),
        (FULL + "Sum,4,Add", "Axe Bow Sum"),
        (FULL + "Deck hand,5,Scrub", "Axe Bow Deck hand"),
        (FULL + "Cap,5,Wear|Dec cyfan,10,", "Axe Bow Cap"),
        (FULL + "Coin,5,|Cap,1,Wear|Total,11,", "Axe Bow Coin Cap"),
        (FULL + "Coin,5,|Gem,7,", "Axe Bow Coin Gem"),
        ("name,count,text|Axe,2,Chop|Coin,2,", "Axe Coin"),
        ("name,count,text|Axe,1,Chop|Gem,1,|Coin,2,", "Axe Gem Coin"),
        ("name,count|Ace,1|Two,1|Draw 2 Cards,2|Skip,3", "Ace Two Draw 2 Cards Skip"),
        ("name,count|Ace,1|Two,1|Six,2|Ten,2", "Ace Two Six Ten"),
        ("name,count|Ace,1|Two,1|Six,2|Subtotal,4|Ten,1|Pip,2|Subtotal,3", "Ace Two Six Ten Pip"),
        ("name,count|Product,4|Difference,4|Sum,4", "Product Difference Sum"),
        ("name,count|Duke,2|Baron,2|Count,4", "Duke Baron Count"),
        ("name,count|Imp,1|Elf,1|House of Cards,2", "Imp Elf House of Cards"),
        ("name,count,text|Axe,4,Chop|Soma,3,|Bow,1,Aim", "Axe Soma Bow"),
        ("name,count,text|Axe,1,Chop|Choose one:,3,|Bow,1,Aim", "Axe Choose one: Bow"),
        ("id,name,count|1,Half,4|1,Sum,3|2,Third,1", "Half Sum Third"),
        ("name,count|Product,2|Sum,4|Half,1", "Product Sum Half"),
        ("name,count,cost|Rat,1,1|Bat,1,2|Orc,2,3", "Rat Bat Orc"),
        ("name,count|Villager,4|Seer,1|Wolf,3", "Villager Seer Wolf"),
        ("name,cost,text|Rat,1,Bite|Bat,2,Fly|Golem,3,", "Rat Bat Golem"),
        ("name,attack,health|Rat,1,1|Bat,1,1|Orc,2,2", "Rat Bat Orc"),
        ("name,cost,worth|Copper,10,1|Silver,20,2|Gold,30,3", "Copper Silver Gold"),
    ],
)
def test_cards_that_add_up_by_chance_stay(make, rows, cards):
    assert names(make, rows) == cards


def test_a_card_with_a_number_of_its_own_stays(make):
    rows = "name,count,cost,text|Axe,2,1,Chop|Bow,3,1,Aim|Golem,5,6,"
    assert names(make, rows, TITLE.replace("{name}", "{name}{cost}")) == "Axe Bow Golem"


def test_no_card_is_left_out_that_is_filled_in_like_the_others(make):
    dice, words = (
        random.Random(1),
        ["Imp", "Count", "Deck Hand", "Total War", "Lump Sum", "Swap Cards"],
    )
    for _ in range(60):
        cards = dice.sample(words, dice.randint(3, 6))
        counts = sorted(dice.choice((1, 1, 2, 2, 4)) for _ in cards)
        rows = (f"|{card},{n},{dice.randint(1, 3)}" for card, n in zip(cards, counts, strict=True))
        assert names(make, "name,count,cost" + "".join(rows)) == " ".join(cards)


def test_a_prompt_that_ends_in_a_colon_is_no_heading(make):
    rows = "text,pick\nWhy?,1\nI like:,\n# of cats,\nWho?,2\nHow?,1"
    cards = printed(make(TITLE.replace("{name}", "{text}{pick}"), rows))
    assert cards == ["Why?1", "I like:", "# of cats", "Who?2", "How?1"]


@pytest.mark.parametrize(
    ("rows", "severity"),
    [
        (BARE + "Cap,5", "note"),
        ("name,count|Seer,1|Wolf,1|Witch,1|Thief,1|Cap,4", "note"),
        (BARE + "Rod,1|Net,1|Gem,1|Cap,8", "warning"),
        (FULL + "Cap,5,|Rod,1,Fish", "note"),
    ],
)
def test_a_row_that_could_be_either_prints_and_is_named(make, rows, severity):
    assert "Cap" in names(make, rows)
    (found,) = problems("game") + notes("game")
    assert found["severity"] == severity and '"Cap" looks like a total' in found["cause"]
