"""Columns are renamed, moved, removed and sorted, and the game prints as it did."""

import pytest
from conftest import TITLE, printed, problems, run
from open_game import EditDriver, OpenGame, bring_back, files_in, table_of

from cardgen.core.diagnostics import InputError

MAIN = "main/cards"
COSTS = TITLE.replace("{name}", "{name} {cost}")


def rename(game, column, heading, table=MAIN):
    return EditDriver(game)("rename_column", table=table, column=column, heading=heading)


def toml_of(game):
    return (game / "game.toml").read_text("utf-8")


def refusal(game, name, table=MAIN, **values):
    before = files_in(game)
    with pytest.raises(InputError) as raised:
        EditDriver(game)(name, table=table, **values)
    assert files_in(game) == before
    return raised.value.message.text("studio")


def table_in(game, index=0):
    return game("tables")[index]


def looks(game, **view):
    """Return the pixels of a few cards of each deck."""
    decks = {}
    for card in game("game", **view)["game"]["cards"]:
        decks.setdefault((card["deck"], card.get("isReference")), []).append(card["id"])
    ids = [id for each in decks.values() for id in each[:: len(each) // 3 + 1]]
    return {id: game("picture", card=id, pixels="160", **view) for id in ids}


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "language"), [("adventure", "de"), ("poker", ""), ("duel", ""), ("shelldry", "")]
)
def test_every_column_of_a_bundled_game_can_be_renamed(name, language):
    game = OpenGame.copy_of(name, language=language)
    before = looks(game)
    for index in range(len(game("tables"))):
        for column in table_in(game, index)["columns"]:
            table, old = table_in(game, index)["id"], column["name"]
            if column["hasCells"] and not old.endswith("_de") and not old.startswith("my_"):
                game.edit("rename_column", table=table, column=old, heading=f"My {old}")
    names = [c["name"] for table in game("tables") for c in table["columns"] if c["hasCells"]]
    assert [each for each in names if not each.startswith("my_")] == []
    after = looks(game)
    assert [id for id in before if before[id] != after[id]] == []
    assert problems("game", *(["--language", language] if language else [])) == []


SHARED = """
[decks.a]
cards = "a.csv"
defaults = { Cost = "1" } # cheap
[decks.b]
cards = [{ name = "B", cost = 2 }, { each.cost = [3, 4], name = "E{cost}" }]
[decks.c]
cards = [{ name = "C", cost = 5 }]
layout = "other"

[layouts.face]
price = { type = "text", text = "Costs {Cost} {{cost}}", box = "safe", when = { cost = { at_most = "{cost}" } } }
badge = { type = "group", use = "badge", parameters = { cost = "9" }, box = ["9mm", "30mm", "30mm", "9mm"] }
[layouts.badge]
own = { type = "text", text = "{cost}" }
[layouts.other]
price = { type = "text", text = "Costs {Cost} {{cost}}", box = "safe" }

[languages.de.texts]
"Costs {Cost} {{cost}}" = "Kostet {cost}"
"""


def test_a_rename_reaches_the_decks_that_share_a_layout_and_no_others(write):
    rules = '{{values cost deck=a}} {{names deck=b  cost="2"}} {{values cost deck=c}}\n'
    german = "::: if cards deck=a cost=1\n{{names by=cost deck=a}}\n:::\n"
    files = {"a.csv": "name,Cost\nA,\n", "rules.md": rules, "rules.de.md": german}
    game = write(SHARED, files)
    before = [looks(OpenGame(game), language=code) for code in ("", "de")]
    rename(game, "cost", "Gold price", "a/cards")
    assert [looks(OpenGame(game), language=code) for code in ("", "de")] == before
    assert (game / "a.csv").read_text() == "name,Gold price\nA,\n"
    for kept in ('"Gold price" = "1" } # cheap', '"C", cost = 5', 'parameters = { cost = "9" }'):
        assert kept in toml_of(game)
    assert (game / "rules.md").read_text() == rules.replace("cost", "gold_price", 2)
    assert (game / "rules.de.md").read_text() == german.replace("cost", "gold_price")
    assert problems(game) == problems(game, "--language", "de") == []


def test_cards_that_a_row_names_by_itself_keep_their_names(write):
    game = write('cards = [{ name = "Joker" }, { each.n = [1, 2] }]' + TITLE)
    rename(game, "name", "Title")
    assert printed(game) == ["Joker", "1", "2"]


def test_a_new_heading_gives_no_new_meaning_and_takes_no_other_s_place(make):
    game = make(
        TITLE.replace("{name}", "{id} {cost}"), "name,cost,x\nAxe,3,\nname,cost,x\nBow,1,\n"
    )
    rename(game, "cost", "Copies")
    assert printed(game) == ["axe 3", "bow 1"]
    assert "already" in refusal(game, "rename_column", column="copies", heading="X")
    assert "the layer “title”" in refusal(game, "rename_column", column="copies", heading="id")
    assert "brace" in refusal(game, "rename_column", column="copies", heading="{a}")


def test_moving_a_column_keeps_each_cell_as_it_was_written(make):
    game = make(COSTS, 'My cards\nname;cost;text\nAxe;2;"a;b"\n\nBow;1\n')
    EditDriver(game)("move_column", table=MAIN, column="text", onto="name")
    assert table_of(game) == 'My cards\ntext;name;cost\n"a;b";Axe;2\n\n;Bow;1\n'


INLINE = """
[[cards]] # sharp
name = "Saw"
text = "Cut" # well

[[cards]]
name = "Axe"
cost = 2
text = "Chop"
"""


def test_rows_in_the_game_file_are_moved_sorted_and_cleared(write):
    game = OpenGame(write(INLINE + COSTS))

    def headings():
        return [column["name"] for column in table_in(game)["columns"]]

    game.edit("move_column", table=MAIN, column="cost", onto="name")
    assert headings() == ["cost", "name", "text"]
    game.edit("sort_rows", table=MAIN, column="name")
    assert (headings(), printed(game.folder)) == (["cost", "name", "text"], ["Axe 2", "Saw"])
    assert '[[cards]] # sharp\ncost = ""\nname = "Saw"\ntext = "Cut" # well' in toml_of(game.folder)
    keys = [row["key"] for row in table_in(game)["rows"]]
    game.edit("fill_cells", table=MAIN, rows=keys, columns=["cost"])
    assert printed(game.folder) == ["Axe 2", "Saw 2"]
    game.edit("fill_cells", table=MAIN, rows=keys, columns=["cost"], text="")
    assert printed(game.folder) == ["Axe", "Saw"]


@pytest.mark.parametrize("is_inline", [False, True])
def test_a_used_column_prints_blank_until_it_comes_back_to_its_cards(make, write, is_inline):
    rows = '[{ name = "Bow", cost = 1, x = "a" }, { name = "Axe", cost = 2, x = "b" }]'
    game = (
        write(f"cards = {rows}{COSTS}")
        if is_inline
        else make(COSTS, "name,cost,x\nBow,1,a\nAxe,2,b\n")
    )
    [note] = OpenGame(game)("column-removal", table=MAIN, column="cost")["notes"]
    assert "the layer “title” of the layout “face”" in note
    EditDriver(game)("remove_column", table=MAIN, column="cost")
    EditDriver(game)("sort_rows", table=MAIN, column="name")
    assert printed(game) == ["Axe", "Bow"]
    bring_back(game, "cost")
    assert printed(game) == ["Axe 2", "Bow 1"]
    assert [column["name"] for column in table_in(OpenGame(game))["columns"]] == [
        "name",
        "cost",
        "x",
    ]


def test_another_column_takes_the_place_of_a_removed_one(make):
    game = make(COSTS, "name,cost,new cost\nAxe,1,2\n")
    EditDriver(game)("remove_column", table=MAIN, column="cost")
    rename(game, "new_cost", "cost")
    assert printed(game) == ["Axe 2"]


def test_a_column_that_the_game_cannot_do_without_stays(make):
    run("new", "poker", "--from", "poker")
    assert "the hand “Flush”" in refusal("poker", "remove_column", column="suit")
    assert "names" in refusal("poker", "remove_column", column="name")
    game = make(TITLE + 'color = "{hue}"\n', "name,hue\nAxe,red\n")
    assert "cannot be drawn" in refusal(game, "remove_column", column="hue")


def test_a_column_is_given_a_meaning_and_a_default(make):
    game = make(COSTS, "name,count,Number,cost\nAxe,1,2,\nBow,1,1,3\n")
    edit = EditDriver(game)
    edit("set_column_meaning", table=MAIN, column="number", meaning="count")
    edit("set_column_meaning", table=MAIN, column="cost", meaning="", blank="7")
    assert printed(game) == ["Axe 7", "Axe 7", "Bow 3"]
    assert "Axe" in refusal(game, "set_column_meaning", column="name", meaning="count")
    edit("remove_column", table=MAIN, column="number")
    assert printed(game) == ["Axe 7", "Bow 3"]
    bring_back(game, "Number")
    assert printed(game) == ["Axe 7", "Axe 7", "Bow 3"]


def test_the_rules_follow_cards_that_another_column_names(make):
    game = make(COSTS, "name,cost,title\nAxe,1,Big axe\n", {"rules.md": "{{count Axe}}\n"})
    EditDriver(game)("set_column_meaning", table=MAIN, column="title", meaning="name")
    assert (game / "rules.md").read_text() == "{{count big-axe}}\n"
    assert printed(game) == ["Axe 1"]


def test_sorting_keeps_totals_in_place_and_keys_with_their_rows(make):
    rows = ["Axe,1,10", "Éclair,2,", "Bow,0,9", "Net,4,X", "Saw,1,-1"]
    game = OpenGame(make(COSTS, "\n".join(["name,count,cost", *rows, "Total,8,"])))

    def keys():
        return {row["cells"]["name"]: row["key"] for row in table_in(game)["rows"]}

    before = keys()
    game.edit("sort_rows", table=MAIN, column="cost")
    assert (list(keys()), keys()) == (["Saw", "Bow", "Axe", "Net", "Éclair", "Total"], before)
    game.edit("sort_rows", table=MAIN, column="name", descending=True)
    assert list(keys()) == ["Saw", "Net", "Éclair", "Bow", "Axe", "Total"]
    for _ in range(2):
        game.write("undo")
    assert list(keys().items()) == list(before.items())


def test_sorted_cards_keep_pictures_that_were_found_by_their_numbers(make):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><rect width="1" height="1" fill="{}"/></svg>'
    layout = 'layouts.face.art = { type = "image", src = "{row_number}.svg", box = "safe" }'
    files = {"1.svg": svg.format("red"), "2.svg": svg.format("blue")}
    edit = EditDriver(make(layout, "name\nBow\nAxe\n", files))
    before = edit.pictures()
    edit("sort_rows", table=MAIN, column="name")
    assert (list(edit.pictures()), edit.pictures()) == (["axe", "bow"], before)


def test_a_tally_counts_copies(make):
    table = "name,count,cost\nA,2,10\nB,1,7\nC,3,7.0\nD,1,X\nE,2,\nF,0,1\n"
    tally = OpenGame(make(COSTS, table))("tally", table=MAIN, column="cost")
    values = [(each["text"], each["copies"]) for each in tally["values"]]
    assert values == [("7", 4), ("8", 0), ("9", 0), ("10", 2), ("X", 1)]
    assert (tally["blank"], tally["cards"]) == (2, 9)
    assert tally["numbers"] == {"cards": 6, "total": 48, "mean": 8}


@pytest.mark.parametrize(
    "table",
    [
        "| name | cost | x |\n|---|---|---|\n| Bow | 1 | a |\n| Axe | 2 | b |\n",
        "Name,Stats,\n,Cost,X\nBow,1,a\nAxe,2,b\n",
        "sep=;\r\nname;cost;x;x\r\nBow;1;a;c\r\nAxe;2;b;d",
        "\tname\tcost\t\tx\n\tBow\t1\t\ta\n\tAxe\t2\t\tb\n",
    ],
    ids=["Markdown", "two rows of headings", "twins", "gaps"],
)
def test_unusual_tables_keep_their_cards(make, table):
    game = OpenGame(make(COSTS, table.encode()))
    last = table_in(game)["columns"][2]["name"]
    game.edit("move_column", table=MAIN, column=last, onto="name")
    game.edit("rename_column", table=MAIN, column="cost", heading="Price")
    game.edit("sort_rows", table=MAIN, column="name")
    game.edit("remove_column", table=MAIN, column=last)
    assert printed(game.folder) == ["Axe 2", "Bow 1"]
