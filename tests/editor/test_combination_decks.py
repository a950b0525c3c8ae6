"""A deck of every combination takes single cards, and its renamed values are followed."""

import tomllib

import pytest
from open_game import OpenGame, files_in

from cardgen.core.diagnostics import InputError

GAME = """
cards = [
  { each = { suit = ["Moon", "Leaf"], rank = ["Low", "Mid", "Top"] } },
  { name = "Fool", suit = "Moon" },
]
decks.other = { cards = [{ name = "Rock", suit = "Leaf", rank = "Top" }] }
[layouts.face]
title = { type = "text", text = "{name}", box = "safe", by.suit.Moon.color = "red", by.name."Moon Mid".bold = true, by.rank.Top.italic = true }
mark = { type = "rect", box = ["5mm", "50mm", "5mm", "5mm"], fill = "red", when.suit = "Moon" }
[ranking]
deck = "main"
cards = 3
wild = { name = "Moon Low" }
order = { rank = ["Low", "Mid", "Top"] }
hands = [
  { name = "Night", groups = [{ cards = 2, where = { suit = "Moon" } }], example = ["Moon Mid", "moon-top"] },
  { name = "Run", groups = [{ cards = 3, run = "rank" }] },
]
[showdown]
centre = 0
players = [2, 2]
ties = [{ rule = "holder-wins", card = "Moon Top" }]
"""
RULES = "{{cards moon-mid}}\n\n::: if cards suit=Moon\n{{names suit=Moon}} shine.\n:::\n"


def lists(**columns):
    return [
        {"column": c, "items": [{c: v} for v in text.split(",")]} for c, text in columns.items()
    ]


def change_lists(game, **columns):
    row = game("tables")[0]["rows"][0]["key"]
    game.edit("set_combination", table="main/cards", row=row, lists=lists(**columns))
    return tomllib.loads((game.folder / "game.toml").read_text("utf-8"))


def test_renamed_values_are_followed(write):
    game = OpenGame(write(GAME))
    (game.folder / "rules.md").write_text(RULES, "utf-8")
    before = game.problems()
    new = change_lists(game, suit="New Star,Leaf,Drop", rank="Low,Mid,King")
    ranking, face = new["ranking"], new["layouts"]["face"]
    assert ranking["wild"] == {"name": "New Star Low"}
    assert ranking["order"] == {"rank": ["Low", "Mid", "King"]}
    assert ranking["hands"][0]["groups"][0]["where"] == {"suit": "New Star"}
    assert ranking["hands"][0]["example"] == ["new-star-mid", "new-star-king"]
    assert new["showdown"]["ties"][0]["card"] == "new-star-king"
    assert new["cards"][1]["suit"] == face["mark"]["when"]["suit"] == "New Star"
    # The other deck still has a Top.
    cases = {column: list(values) for column, values in face["title"]["by"].items()}
    assert cases == {"suit": ["New Star"], "name": ["New Star Mid"], "rank": ["Top", "King"]}
    rules = RULES.replace("moon-", "new-star-").replace("Moon", '"New Star"')
    assert (game.folder / "rules.md").read_text("utf-8") == rules
    assert game.problems() == before == []


def test_a_value_that_is_dropped_is_not_taken_for_renamed(write):
    game = OpenGame(write(GAME.replace('"Moon Low"', '"Leaf Low"')))
    game.edit("set_cell", table="main/cards", row="new", column="name", text="Jo", is_new=True)
    assert change_lists(game, suit="Drop,Moon", rank="Low,Mid,Top")["ranking"]["wild"] == {
        "name": "Leaf Low"
    }
    (warning,) = game.problems()
    assert "which the wild cards ask for" in warning["text"]
    assert "the wild cards" in warning["place"]


@pytest.mark.parametrize("size", ["standard", "round:63.5mm"])
@pytest.mark.parametrize("cells", ["", "\tMoon", "\t\t0", "\tMoon\t2"])
def test_a_single_card_prints_its_name_and_can_be_wild(make, size, cells):
    game = OpenGame(make())
    game.edit("add_deck", name="Tides", size=size, lists=lists(suit="Moon,Leaf", number="0,1,2"))
    table = game("tables")[1]
    assert [each["name"] for each in table["columns"]] == [
        "name",
        "suit",
        "number",
        "color",
        "count",
    ]
    assert table["rows"][0]["combination"]["cells"]["suit"] == "Moon, Leaf"
    game.edit("paste", table="tides/cards", rows=[], column="name", text=f"Joker{cells}")
    key = game.card("joker")["key"]
    assert "lacks" not in game.card("joker")
    picture = game("picture", card=key, side="front", pixels="120")
    game.edit("set_cell", table="tides/cards", row=key, column="name", text="Red Joker")
    assert game("picture", card=key, side="front", pixels="120") != picture
    ranking = """
[ranking]
deck = "tides"
cards = 3
hands = [{ name = "Run", groups = [{ cards = 3, run = "number" }] }]
[showdown]
centre = 0
players = [2, 2]
ties = [{ rule = "high-cards", column = "number" }]
"""
    file = game.folder / "game.toml"
    text = file.read_text("utf-8")
    for wild in ("", 'wild = { name = "Red Joker" }\n'):
        file.write_text(text + ranking.replace("hands", wild + "hands"), "utf-8")
        assert OpenGame(game.folder).problems() == []


def test_a_cell_that_the_lists_fill_takes_no_text(write):
    game = OpenGame(write(GAME))
    before, row = files_in(game.folder), game("tables")[0]["rows"][0]["key"]
    for name, values in (
        ("set_cell", {"row": row, "column": "name"}),
        ("paste", {"rows": [row], "column": "rank"}),
        ("fill_cells", {"rows": [row], "columns": ["suit"]}),
    ):
        with pytest.raises(InputError, match="its lists give each one"):
            game.edit(name, table="main/cards", text="Sun", **values)
    assert files_in(game.folder) == before
    game.edit("set_cell", table="main/cards", row=row, column="count", text="2")
    assert game.card("leaf-top")["count"] == 2
