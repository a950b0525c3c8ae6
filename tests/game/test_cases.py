"""An element's `by`: its settings for just one kind of card."""

import tomllib

import jsonschema
import pytest
from conftest import printed, problems

from cardgen.game.schema.json_schema import json_schema
from cardgen.layout.elements.registry import ELEMENTS

CARDS = "name,Card type,rarity\nBolt,spell,\nImp,Creature,\nNova,Spell,rare\nOgre,Creature,rare\n"
LABEL = '[layouts.face.label]\ntype = "text"\nbox = "safe"\ntext = "plain"\n'
SPELL = 'by.card_type.Spell.text = "magic"\n'


def test_the_cases_of_several_columns_add_up_and_the_last_wins(make):
    toml = LABEL + SPELL + "by.rarity.rare.uppercase = true\n"
    assert printed(make(toml, CARDS)) == ["magic", "plain", "MAGIC", "PLAIN"]
    jsonschema.validate(tomllib.loads(f"format = 1\n{toml}"), json_schema(ELEMENTS))
    later = LABEL + SPELL + 'by.rarity.rare.text = "{name}"\n'
    assert printed(make(later, CARDS)) == ["magic", "plain", "Nova", "Ogre"]


def test_a_layout_that_extends_another_replaces_only_the_settings_that_it_names(make):
    toml = f"""{LABEL}{SPELL}by.card_type.Spell.uppercase = true
        [layouts.other]
        extends = "face"
        label.text = "other"
    """
    cards = "name,card type,layout\nBolt,Spell,\nNova,Spell,other\nImp,Creature,other\n"
    assert printed(make(toml, cards)) == ["MAGIC", "OTHER", "other"]


def test_cases_hold_in_a_stack_and_for_each_row_of_a_repeat(make):
    toml = """[layouts.face.list]
        type = "group"
        box = "safe"
        stack = "down"
        head = { type = "text", text = "head", by.rarity.rare.when = false }
        [layouts.face.list.row]
        type = "group"
        repeat.over = "cards"
        words = { type = "text", text = "c", by.card_type.spell.text = "s" }
    """
    texts = [text.replace(" ", "") for text in printed(make(toml, CARDS))]
    assert texts == ["headscsc", "headscsc", "scsc", "scsc"]


def test_a_deck_without_the_column_has_the_shared_settings(make):
    toml = f'decks.tokens.cards = [{{ name = "Coin" }}]\n{LABEL}{SPELL}'
    assert problems(make(toml, CARDS)) == []


def test_a_child_may_still_be_called_by(make):
    toml = 'layouts.face.credit = { type = "group", box = "safe", by = { type = "text", text = "Ann" } }'
    assert printed(make(toml)) == ["Ann"]


@pytest.mark.parametrize(
    ("line", "code"),
    [
        ('by.rarity = "rare"', "cases-invalid"),
        ('by.rarity.rare.after = "label"', "case-key-shared"),
        ("by.rarty.rare.bold = true", "case-column-unknown"),
        ("by.card_type.Spel.bold = true", "condition-misspelt"),
        ("by.rarity.rare.bolt = true", "setting-unknown"),
    ],
)
def test_a_mistake_is_reported_at_its_line(make, line, code):
    (problem,) = problems(make(LABEL + line, CARDS))
    assert (problem["code"], problem["line"]) == (code, 7)
