"""Tables as hobbyists keep them: with no headings, with lists, and with too many words."""

import tomllib
from pathlib import Path

import pytest
from conftest import printed, run
from measure import workbook


def new(table, *options):
    name = "table.csv" if isinstance(table, str) else "table.xlsx"
    Path(name).write_bytes(table.replace(" / ", "\n").encode() if name == "table.csv" else table)
    result = run("new", "game", "--table", name, "--design", "prototype", *options)
    return result.out + result.err


@pytest.mark.parametrize(
    ("table", "cards"),
    [
        ("el perro;the dog / la llave;the key / madrugar;to get up early", 3),
        ("Axe,2,Deal 2 damage. / Bow,3,Draw a card.", 2),
        ("Replying to all. / Bees. / A damp sock.", 3),
        ("Country,Capital / Peru,Lima / Mali,Bamako", 2),
        ("english,spanish / cat,gato / dog,perro", 2),
        ("Animal,2019,2020 / Cat,4,5 / Dog,7,12", 2),
        ("Name,Cost,Text / Axe,1,Chop. / -,-,- / Bow,2,Aim. / —,—,—", 2),
    ],
)
def test_the_cards_that_are_counted_are_those_that_print(table, cards):
    assert f"has {cards} kinds of card" in new(table)
    assert len(printed("game")) == cards


def test_a_workbook_with_no_headings_is_warned_of():
    said = new(workbook(Words=[["el perro", "the dog"], ["la llave", "the key"]]))
    assert 'the first row is taken as the heading, and is not printed: "el perro"' in said


def test_lists_side_by_side_are_warned_of():
    said = new("Prompts,Responses / Who smells?,Bees. / Why me?,Tax. / ,A damp sock.")
    assert "look like separate lists" in said


@pytest.mark.parametrize(
    ("table", "words"),
    [
        ("Word,Taboo 1,Taboo 2 / Sea,Wet,Salt", "sea wet salt 1"),
        ("Question,Option A,Option B,Correct / When?,1961,1989,B", "when? a: 1961 b: 1989 1"),
        (
            "Name,Cost*,On :sun: days / Hut,20 wood,Rest 2.",
            "hut cost: 20 wood on :sun: days: rest 2. 1",
        ),
        ("name,manaCost / Imp,{2}{R}{R}", "imp mana cost: {2}{r}{r} 1"),
    ],
)
def test_a_text_has_only_the_label_that_it_needs(table, words):
    new(table)
    (card,) = printed("game")
    assert sorted(card.casefold().split()) == sorted(words.split())


def test_a_sheet_that_is_named_after_a_colour_has_it():
    new(workbook(**{name: [["Text"], ["Sing."]] for name in ("Red cards", "Blue cards")}))
    layouts = tomllib.loads(Path("game/game.toml").read_text(encoding="utf-8"))["layouts"]
    of_red = str([layout for name, layout in layouts.items() if name.startswith("red-cards")])
    assert "'red'" in of_red and "'blue'" not in of_red


def test_cards_that_do_not_fit_are_named_with_the_remedy():
    said = new(f"Name,Text / Axe,Chop. / Tome,{'Read every page aloud. ' * 150}")
    assert '"Tome"' in said and "will not print" in said and "larger --size" in said
