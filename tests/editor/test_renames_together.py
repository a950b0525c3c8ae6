"""Every kind of rename, one after another, in a game that uses each name in many ways."""

import itertools

import pytest
from open_game import OpenGame, at

from cardgen.core.diagnostics import InputError

STAR = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><path d="M0 0H9L4 9Z"/></svg>'
CARDS = """name,type,cost,text,name_de,text_de
Imp,Creature,1,Gain :star:,Wicht,Nimm :star:
Bolt,Spell,4,<loud>Hit</loud> Gold,Blitz,<loud>Triff</loud>
Ogre,Creature,4,Stay,,
"""
GAME = """
art.star = { src = "star.svg", tint = true }
keywords = { Gold = "<loud>:star:</loud>" }
styles.loud = { color = "magic", bold = true }

[themes.default]
colors = { magic = "purple" }
[themes.night]
colors = { magic = "navy" }
hide = ["face.ground"]

[layouts.face.ground]
type = "rect"
box = "bleed"
fill = "wheat"
by.type.Spell.fill = "mix(magic, white, 80%)"

[layouts.face.words]
type = "text"
text = "{name}: {text}"
markup = true
box = "safe"
by.type.Spell = { text = "Cast for {cost} :star: <loud>{text}</loud>", color = "magic" }

[layouts.face.mark]
type = "image"
src = "star"
box = { size = "9mm" }
when = false
by.type.Spell = { src = "star", when = { cost = { above = 3 } }, color = "magic" }

[layouts.back]

[languages.de.texts]
"Cast for {cost} :star: <loud>{text}</loud>" = "Für {cost} :star: <loud>{text}</loud>"

[ranking]
cards = 2
hands = [{ name = "Pair", groups = [{ cards = 2, same = ["cost"] }] }]
"""
RULES = '# Rules\n\n:star: {{values cost}} {{names type=Spell}} {{rank "Pair"}}\n'


@pytest.fixture
def game(make):
    files = {"star.svg": STAR, "rules.md": RULES, "rules.de.md": RULES}
    return OpenGame(make(GAME, CARDS, files))


def looks(game):
    views = itertools.product(("default", "night"), ("original", "de"), game.game["cards"][:3])
    return [
        game("picture", card=card["key"], pixels="160", theme=theme, language=language)
        for theme, language, card in views
    ]


def test_no_rename_changes_a_card_or_leaves_a_fault(game):
    before, bolt = looks(game), game.card("bolt")["key"]
    for name, values in [
        ("rename_column", {"table": "main/cards", "column": "cost", "heading": "Mana cost"}),
        ("rename_column", {"table": "main/cards", "column": "type", "heading": "Sort"}),
        ("rename_column", {"table": "main/cards", "column": "text", "heading": "Effect"}),
        ("rename_color", {"name": "magic", "to": "arcane"}),
        ("rename_art", {"name": "star", "to": "gem"}),
        ("rename_style", {"name": "loud", "to": "shout"}),
        ("rename_layer", {"at": at(bolt, "/ground"), "name": "paper"}),
        ("rename_layout", {"layout": "face", "name": "front"}),
        ("rename_hand", {"hand": "Pair", "name": "Twins"}),
        ("copy_deck", {"deck": "main", "name": "Spare"}),
        ("rename_deck", {"deck": "main", "name": "Heroes"}),
    ]:
        game.edit(name, **values)
        assert looks(game) == before, name
        assert game.problems() == game.problems(language="de") == [], name


def test_what_only_one_kind_of_card_uses_is_in_use(game):
    game.edit("set_style", name="loud", key="color", value="")
    with pytest.raises(InputError, match="magic"):
        game.edit("delete_color", name="magic")
