"""Rows and cards keep their keys, so an edit from a stale view reaches the same one or none."""

import pytest
from conftest import TITLE, edit
from open_game import GridTab, studio_on, table_of

from cardgen.core.diagnostics import InputError, UsageError
from cardgen.editor.loaded.row_matching import match_rows
from cardgen.editor.session import StaleRequest

TOOLS = "name,cost,text\nAxe,1,Chop\nBow,2,Shoot\nNet,2,Catch\n"
INLINE = 'cards = [{ name = "Axe" }, { name = "Bow" }, { name = "Net" }]' + TITLE


@pytest.mark.parametrize(
    ("old", "new", "found"),
    [
        ("A1x B2y", "C3z A1x B2y", {1: 0, 2: 1}),
        ("A1x B2y C3z", "C3z A1x", {0: 2, 1: 0}),
        ("A1x B2y", "B9w A1x", {0: 1, 1: 0}),
        ("A1x B2y", "A1x C2y", {0: 0, 1: 1}),
        ("A1x A1x B2y", "B2y A1x A1x", {0: 2, 1: 0, 2: 1}),
        # Each of these could be read in two ways.
        ("A1x A1x", "A1x", {}),
        ("A1x B2y", "A1x C2z", {0: 0}),
        ("A1x B2y", "C2y A1x", {1: 0}),
        ("A1x B2y", "A2y", {}),
        ("A1x B2y", "B1x A2y", {}),
        ("A1x B1x", "A1x C1x", {0: 0}),
    ],
)
def test_rows_are_matched_only_where_that_is_sure(old, new, found):
    columns = "name", "cost", "text"
    tables = ([dict(zip(columns, row, strict=True)) for row in t.split()] for t in (old, new))
    assert match_rows(*tables, "name") == found


@pytest.mark.parametrize("is_inline", [False, True])
def test_keys_follow_the_studios_edits_even_among_identical_rows(make, write, is_inline):
    rows = 'cards = [{ name = "A" }, { name = "A" }, { name = "A" }]'
    tab = GridTab(studio_on(write(rows + TITLE) if is_inline else make(cards="name\nA\nA\nA\n")))
    first, second, third = tab.keys
    tab("remove_row", row=first)
    tab("copy_row", row=second, key="copy")
    tab("set_cell", row="blank", column="name", text="A", is_new=True)
    tab("set_cell", row="blank", column="name", text="Last", is_new=True)
    tab("set_cell", row=third, column="name", text="Third")
    with pytest.raises(InputError, match="removed or rewritten"):
        tab("remove_row", row=first)
    assert tab.look() == [second, "copy", third, "blank"]
    assert [row["cells"]["name"] for row in tab.rows] == ["A", "A 2", "Third", "Last"]
    assert [card["key"] for card in tab.state["game"]["cards"]] == tab.keys


def test_keys_outlast_the_undoing_of_a_new_name(make):
    tab = GridTab(editor := studio_on(make(cards="name\nAxe\nBow\n")))
    keys = tab.keys
    tab.set(0, "name", "Saw")
    for step in ("undo", "redo"):
        editor.handle(step, tab.query)
        assert tab.look() == keys


def test_a_card_is_not_taken_for_the_one_that_now_has_its_id(make):
    tab = GridTab(studio_on(game := make(cards="name,text\nIron,a\nIron,b\nIron,c\n")))
    first, second, _ = (card["key"] for card in tab.state["game"]["cards"])
    tab("remove_row", row=first)
    tab("set_card_cell", card=second, column="text", text="mine")
    for gone in (first, "iron"):
        with pytest.raises(UsageError):
            tab("set_card_cell", card=gone, column="text", text="lost")
    assert table_of(game) == "name,text\nIron,mine\nIron,c\n"


def test_a_combination_keeps_its_key(write):
    tab = GridTab(studio_on(game := write("cards = [{ each.name = ['A', 'B'] }]" + TITLE)))
    before = [card["key"] for card in tab.state["game"]["cards"]]
    edit(game / "game.toml", "'A'", "'Z', 'A'")
    tab.look()
    assert [card["key"] for card in tab.state["game"]["cards"]][1:] == before


def test_only_a_change_to_the_very_cell_refuses_an_edit(make):
    tab = GridTab(editor := studio_on(game := make(cards=TOOLS)))
    other = GridTab(editor, "two", size="round")
    assert other.keys == tab.keys
    other.set(1, "cost", "7")
    edit(game / "cards.csv", "Axe,1,Chop", "Saw,0,Cut\nAxe,1,Hew")
    tab.set(1, "text", "Aim")
    tab.set(1, "text", "Aim well")
    for index, column in ((1, "cost"), (0, "text")):
        with pytest.raises(StaleRequest):
            tab.set(index, column, "lost")
        with pytest.raises(StaleRequest):
            tab("paste", rows=[tab.keys[index]], column=column, text="lost\n")
    assert table_of(game) == "name,cost,text\nSaw,0,Cut\nAxe,1,Hew\nBow,7,Aim well\nNet,2,Catch\n"


def test_a_row_of_the_game_file_is_edited_whatever_else_has_changed_there(write):
    tab = GridTab(studio_on(game := write(INLINE)))
    edit(game / "game.toml", "cards = [", 'title = "New"\ncards = [{ name = "Saw" }, ')
    tab.set(1, "name", "Sling")
    tab.look()
    assert [row["cells"]["name"] for row in tab.rows] == ["Saw", "Axe", "Sling", "Net"]


def test_columns_are_known_by_their_headings(make):
    tab = GridTab(studio_on(game := make(cards=TOOLS)))
    (game / "cards.csv").write_text("price,text,name\n1,Chop,Axe\n2,Shoot,Bow\n2,Catch,Net\n")
    tab.set(1, "text", "Aim")
    with pytest.raises(InputError, match="no column “cost”"):
        tab.set(1, "cost", "9")
    assert table_of(game) == "price,text,name\n1,Chop,Axe\n2,Aim,Bow\n2,Catch,Net\n"


def test_keys_outlast_an_unreadable_game_and_a_refused_edit(make):
    tab = GridTab(studio_on(game := make(cards="name,count\nA,1\nA,0\n")))
    keys = tab.keys
    with pytest.raises(InputError):
        tab("remove_row", row=keys[0])
    edit(game / "game.toml", "format = 1", "format = [")
    assert tab.look() == keys and tab.state["loadErrors"]
    edit(game / "game.toml", "format = [", "format = 1")
    assert tab.look() == keys


def test_a_key_from_before_a_restart_names_no_other_row(make):
    keys = GridTab(studio_on(game := make(cards=TOOLS))).keys
    edit(game / "cards.csv", "Axe,1,Chop\n", "")
    assert not {*keys} & {*GridTab(studio_on(game)).keys}


def test_what_a_closing_page_sends_again_is_applied_once(make):
    tab = GridTab(editor := studio_on(game := make(cards=TOOLS)))

    def request(id, name, row, run=tab.state["run"]):
        query = {"id": id, "edit": name, "run": run, "tab": "one", "seen": 0}
        return {"query": query, "values": {"table": "main/cards", "row": row}}

    edits = [
        request("a", "copy_row", tab.keys[0]),
        request("b", "copy_row", "gone"),
        request("c", "remove_row", tab.keys[1]),
        request("d", "remove_row", tab.keys[2], run="earlier"),
    ]
    editor.handle("edit", edits[0]["query"] | {"seen": "0"}, edits[0]["values"])
    for _ in range(2):
        with pytest.raises(InputError, match="removed or rewritten"):
            editor.handle("unanswered", {}, {"edits": edits})
    with pytest.raises(UsageError):
        editor.handle("unanswered", {}, {"edits": [1]})
    assert table_of(game) == "name,cost,text\nAxe,1,Chop\nAxe 2,1,Chop\nNet,2,Catch\n"


def test_a_later_run_tells_of_just_those_edits_that_were_never_saved(make):
    tab = GridTab(editor := studio_on(game := make(cards=TOOLS)))

    def typed(text):
        query = {"id": text, "edit": "set_cell", "run": tab.state["run"], "tab": "one", "seen": 0}
        values = {"table": "main/cards", "row": tab.keys[0], "column": "text", "text": text}
        return {"edits": [{"query": query, "values": values}]}

    editor.handle("unanswered", {}, typed("in time"))
    studio_on(game).handle("unanswered", {}, typed("in time"))
    with pytest.raises(StaleRequest, match="too late"):
        studio_on(game).handle("unanswered", {}, typed("too late"))
    assert "Axe,1,in time" in table_of(game)
