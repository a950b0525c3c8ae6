"""A removed row comes back from the bin whole, and near its old place."""

import pytest
from conftest import TITLE, edit, printed
from open_game import GridTab, bring_back, studio_on, table_of

TABLE = 'Name,Text,,\nAxe,Chop,,\nBow,"Aim,\nshoot",,my note\nNet,\'=1,,\nSaw,Cut,,\n'


@pytest.mark.parametrize("order", ["Axe Bow Net", "Net Bow Axe", "Bow Axe Net", "Net Axe Bow"])
def test_rows_come_back_as_they_were_in_any_order(make, order):
    tab = GridTab(studio_on(game := make(cards=TABLE)))
    for key in tab.keys[:3]:
        tab("remove_row", row=key)
    for name in order.split():
        bring_back(game, name)
    assert table_of(game) == TABLE


def test_a_row_finds_its_columns_and_its_neighbour_after_a_hand_edit(make):
    tab = GridTab(studio_on(game := make(cards="name,cost,text\nAxe,1,a\nBow,2,b\nNet,3,c\n")))
    tab("remove_row", row=tab.keys[1])
    (game / "cards.csv").write_text("text,name\nc,Net\nnew,Axe\nd,Saw\n")
    bring_back(game, "Bow")
    assert table_of(game) == "text,name,cost\nc,Net\nnew,Axe\nb,Bow,2\nd,Saw\n"


def test_rows_of_the_game_file_come_back_with_their_combinations(write):
    rows = 'cards = [{ each.n = [1, 2], name = "No {n}" }, { name = "Axe" }]\n'
    tab = GridTab(
        editor := studio_on(game := write(rows + 'reference = [{ name = "Help" }]' + TITLE))
    )
    reference = editor.handle("tables", {})[1]
    tab("remove_row", row=tab.keys[0])
    tab("remove_row", table=reference["id"], row=reference["rows"][0]["key"])
    edit(game / "game.toml", "Axe", "Bow")
    for label in ("Row 1", "Help"):
        bring_back(game, label)
    assert printed(game) == ["No 1", "No 2", "Bow", "Help"]
