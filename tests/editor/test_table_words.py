"""Labels, advice and new rows keep up with what a table's headings and rows say."""

import pytest
from conftest import TITLE, problems
from open_game import EditDriver, OpenGame, table_of

from cardgen.core.diagnostics import InputError

MAIN = "main/cards"
STATS = "Name,Attack,Attack HP\nBear,3,4\nWolf,2,\n"
LAYOUT = """
[layouts.face]
title = { type = "text", text = "{name} {attack} {attack_hp}", box = "safe" }
"""


def labelled(text):
    return f'{LAYOUT}\nlabel = {{ type = "text", text = "{text}", box = ["5mm", "60mm", "50mm", "9mm"] }}\n'


def rename(game, **values):
    editor = EditDriver(game)
    editor("rename_column", table=MAIN, column="attack", heading="Dégâts", **values)
    return editor


@pytest.mark.parametrize(
    ("old", "new"),
    [
        ("Attack", "Dégâts"),
        ("**ATTACK:**", "**DÉGÂTS:**"),
        ("Attack: {attack}", "Dégâts: {dégâts}"),
        ("HP {attack_hp} / Attack {Attack}", "HP {attack_hp} / Dégâts {dégâts}"),
        ("Attack HP", "Attack HP"),
        ("Attack {name}", "Attack {name}"),
        ("Attack twice for {attack}", "Attack twice for {dégâts}"),
    ],
)
def test_a_label_follows_its_heading_and_other_words_stay(make, old, new):
    editor = rename(make(labelled(old), STATS), with_labels=True)
    assert editor.settings()["layouts"]["face"]["label"]["text"] == new
    assert ("with 1 label" in editor.message) == ("dégâts" in new.lower().replace("{dégâts}", ""))


def test_a_label_stays_unless_it_is_asked_for(make):
    editor = rename(make(labelled("Attack"), STATS))
    assert editor.settings()["layouts"]["face"]["label"]["text"] == "Attack"


def test_a_label_in_a_parameter_changes_and_keeps_its_translation(make):
    badge = """
badge = { type = "group", use = "badge", parameters = { word = "Attack" }, box = "safe" }
[layouts.badge]
caption = { type = "text", text = "{word}" }
[languages.de.texts]
Attack = "Angriff"
"""
    settings = rename(make(LAYOUT + badge, STATS), with_labels=True).settings()
    assert settings["layouts"]["face"]["badge"]["parameters"] == {"word": "Dégâts"}
    assert settings["languages"]["de"]["texts"] == {"Dégâts": "Angriff"}


def test_a_card_lacks_a_cell_by_its_heading_and_never_a_removed_one(make):
    game = OpenGame(make(LAYOUT, STATS))
    game.edit("set_column_meaning", table=MAIN, column="attack_hp", meaning="", blank="1")
    assert game.card("wolf")["lacks"]["cells"] == ["Attack HP"]
    game.edit("remove_column", table=MAIN, column="attack_hp")
    assert not any("lacks" in card for card in game.game["cards"])


def test_joined_and_struck_letters_sort_as_plain_ones(make):
    game = make(TITLE, "name\nSoin\nŒil\nOgre\nŁuk\nÆther\nOdin\n")
    EditDriver(game)("sort_rows", table=MAIN, column="name")
    assert table_of(game).split()[1:] == ["Æther", "Łuk", "Odin", "Œil", "Ogre", "Soin"]


def test_a_typed_or_pasted_reference_card_is_like_the_first(make):
    folder, table = make(LAYOUT, STATS), "main/reference"
    game = OpenGame(folder)
    game.edit("add_reference_card", deck="main", name="Your turn", text="Draw.")
    game.edit("set_cell", table=table, row="new", column="name", text="Scoring", is_new=True)
    game.edit("paste", table=table, rows=[], column="name", text="Setup\tDeal 5.\nEnd\tCount.\t")
    first, *others = game.loaded.game.decks[0].reference
    assert [(card.name, card.cells["text"]) for card in others] == [
        ("Scoring", ""),
        ("Setup", "Deal 5."),
        ("End", "Count."),
    ]
    assert {(card.layout, card.back) for card in others} == {(first.layout, first.back)}
    assert problems(folder) == []


def test_a_theme_keeps_its_name_as_typed(make):
    game = OpenGame(folder := make())
    game.edit("add_theme", name=" Nuit  d’été / 2 ")
    assert game.game["themes"] == ("default", "Nuit d’été / 2")
    assert problems(folder, "--theme", "Nuit d’été / 2") == []
    with pytest.raises(InputError, match="a theme already"):
        game.edit("add_theme", name="nuit d'été 2")
