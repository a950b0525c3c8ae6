"""A card keeps its picture, and its place in the rules, whatever happens to its name or its id."""

import shutil
from pathlib import Path

import pytest
from conftest import TITLE, problems, run
from measure import BLUE, GREEN, RED, saved
from open_game import EditDriver, GridTab, bring_back, files_in, studio_on
from PIL import Image

from cardgen.editor.views.side_summary import describe_side

STORED = Path(__file__).parent.parent / "formats" / "1"
TABLE = {"table": "main/cards"}
COLORS = {"red": RED, "green": GREEN, "blue": BLUE}
FILES = {f"art/{name}.png": saved(Image.new("RGB", (900, 900), c)) for name, c in COLORS.items()}


def pictures(editor, size=""):
    """Return the name of each card of the first deck, with the picture files on its front."""
    editor.game.poll()
    view = editor.game.snapshot(editor.view._replace(size=size)).require_valid()

    def files(card):
        layers = describe_side(view, card.id, "front")["elements"]
        found = (each.get("file") for layer in layers for each in layer["pictures"])
        return " ".join(Path(file).stem for file in found if file)

    return [(card.name, files(card)) for card in view.game.decks[0].cards]


def game_with(make, src, art, cards):
    image = f'\n[layouts.face.art]\ntype = "image"\nsrc = "{src}"\noptional = true\nbox = "safe"\n'
    names = "".join(f'{name} = "art/{color}.png"\n' for name, color in art.items())
    return EditDriver(make(f"[art]\n{names}{image}{TITLE}", cards, FILES))


@pytest.mark.parametrize(
    ("src", "art"),
    [
        ("{id}-picture", {f"{name}-picture": name for name in COLORS}),
        ("{row_number}-picture", {f"{n}-picture": name for n, name in enumerate(COLORS, 1)}),
        ("art/{id}.png", {}),
        ("art/{name}.png", {}),
    ],
)
@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("set_cell", {"row": 2, "column": "name", "text": "blue"}, "blue:red green blue"),
        ("set_card_cell", {"card": "green", "column": "name", "text": "x"}, "red x:green blue"),
        ("paste", {"rows": [2, 3], "column": "name", "text": "x\ny"}, "x:red y:green blue"),
        ("copy_row", {"row": 2}, "red red_2:red green blue"),
        ("remove_row", {"row": 2}, "green blue"),
        ("set_cell", {"row": 2, "column": "count", "text": "0"}, "green blue"),
    ],
)  # fmt: skip
def test_every_card_keeps_its_picture(make, src, art, name, values, expected):
    editor = game_with(make, src, art, "name,count\nred,1\ngreen,1\nblue,1\n")
    editor(name, **values | ({} if "card" in values else TABLE))
    pairs = (each.split(":") for each in expected.split())
    assert pictures(editor) == [(pair[0].replace("_", " "), pair[-1]) for pair in pairs]


@pytest.mark.parametrize(
    ("name", "values"),
    [
        ("remove_row", {}),
        ("set_cell", {"column": "name", "text": "Tin"}),
        ("set_cell", {"column": "count", "text": "0"}),
    ],
)
def test_the_second_card_of_a_name_keeps_its_picture_when_the_first_goes(make, name, values):
    editor = game_with(make, "{id}", {"iron-2": "blue"}, "name,count\nIron,1\nIron,1\n")
    editor(name, **TABLE, row=2, **values)
    assert pictures(editor)[-1] == ("Iron", "blue")


def test_a_table_that_is_pasted_in_another_order_renames_nothing(make):
    editor = game_with(make, "art/{id}.png", {}, "name\nRed\nGreen\n")
    editor("paste", **TABLE, rows=[2, 3], column="name", text="Blue\nRed\nGreen\n")
    assert pictures(editor) == [("Blue", "blue"), ("Red", "red"), ("Green", "green")]


def test_a_copy_can_be_given_a_picture_of_its_own(make):
    editor = game_with(make, "{id}-picture", {"iron-picture": "red"}, "name\nIron\nTin\n")
    editor("copy_row", **TABLE, row=2)
    for card, color in (("iron-2", "blue"), ("tin", "green")):
        Path(f"{color}.png").write_bytes(FILES[f"art/{color}.png"])
        editor("place_picture", Path(f"{color}.png").resolve(), card=card)
    shown = [(name, file.split("-")[0]) for name, file in pictures(editor)]
    assert shown == [("Iron", "red"), ("Iron 2", "blue"), ("Tin", "green")]


def test_a_card_without_a_picture_takes_the_one_of_its_new_name(make):
    editor = game_with(make, "{id}", {"iron": "blue"}, "name\nIrn\n")
    assert editor("set_cell", **TABLE, row=2, column="name", text="Iron") == ["- Irn", "+ Iron"]
    assert pictures(editor) == [("Iron", "blue")]


def test_a_card_with_no_copies_has_its_picture_when_it_returns(make):
    editor = game_with(make, "art/{id}.png", {}, "name,count\nRed,0\nBlue,1\n")
    editor("set_cell", **TABLE, row=3, column="name", text="Sky")
    editor("set_cell", **TABLE, row=2, column="count", text="1")
    assert pictures(editor) == [("Red", "red"), ("Sky", "blue")]


def test_a_total_stays_out_of_the_deck_when_the_pictures_get_a_column(make):
    editor = game_with(make, "art/{id}.png", {}, "name,count\nRed,2\nBlue,3\nTotal,5\n")
    editor("remove_row", **TABLE, row=2)
    assert pictures(editor) == [("Blue", "blue")]


def test_a_game_that_the_release_made_from_a_workbook(tmp_path):
    editor = EditDriver(shutil.copytree(STORED / "studio-spreadsheet", tmp_path / "game"))
    (_, first), *others = pictures(editor)
    editor("use_csv_copy", **TABLE)
    editor("set_card_cell", card="meadow", column="name", text="Field")
    editor("copy_row", **TABLE, row=2)
    for size in ("", "round"):
        assert pictures(editor, size) == [("Field", first), ("Field 2", first), *others] and first


def test_mentions_of_a_card_follow_it(make):
    layout = TITLE + 'when.name = ["Iron Bar", "Tin"]\nunless.id = "iron-bar-2"\n'
    rules = (
        'Iron Bar: {{count Iron Bar}}\n\n{{cards "Iron Bar" iron-bar-2 tin back width=9mm}}\n\n'
        "{{ layout face card=iron-bar width=9mm height=9mm }}\n\n{{table name}}\n"
    )
    files = {"rules.md": rules, "rules.de.md": "{{cards iron-bar}}\n"}
    game = make("[languages.de]\n" + layout, "name\nIron Bar\nIron Bar\nTin\n", files)
    (editor := EditDriver(game))("set_cell", **TABLE, row=2, column="name", text="Steel")
    assert (game / "rules.md").read_text() == (
        "Iron Bar: {{count steel}}\n\n{{cards steel iron-bar tin back width=9mm}}\n\n"
        "{{layout face card=steel width=9mm height=9mm}}\n\n{{table name}}\n"
    )
    assert (game / "rules.de.md").read_text() == "{{cards steel}}\n"
    title = editor.settings()["layouts"]["face"]["title"]
    assert title["when"] == {"name": ["Steel", "Iron Bar", "Tin"]}
    assert title["unless"] == {"id": "iron-bar"}


def test_a_new_name_leaves_comparisons_alone_and_reaches_a_list_in_another_deck(make):
    more = """when = { name.contains = "i", cost = { above = 0, below = 9 } }
[decks.aids]
cards = [{ name = "Aid" }]
layout = "aid"
[layouts.aid.list]
type = "text"
text = "{name}"
box = "safe"
repeat = { over = "main", where = { name = "Iron", cost.at_least = 1 } }
"""
    editor = EditDriver(make(TITLE + more, "name,cost\nIron,1\nTin,2\n"))
    editor("set_cell", **TABLE, row=2, column="name", text="Zinc")
    face, aid = editor.settings()["layouts"].values()
    assert face["title"]["when"] == {"name": {"contains": "i"}, "cost": {"above": 0, "below": 9}}
    assert aid["list"]["repeat"]["where"] == {"name": "Zinc", "cost": {"at_least": 1}}


@pytest.mark.parametrize(
    ("name", "values", "expected"),
    [
        ("set_cell", {"row": 2, "column": "name", "text": "Fe"}, "Fe,Tin,Tin Tin,Fe,iron"),
        ("paste", {"rows": [2, 3], "column": "name", "text": "A\nB"}, "A,B,Tin B,A,iron"),
        ("paste", {"rows": [2, 3], "column": "name", "text": "A\tx\nB\t"}, "A,x,Tin B,,iron"),
    ],
)
def test_a_cell_that_names_a_card_follows_it(make, name, values, expected):
    layout = TITLE + 'repeat = { over = "cards", where.name = "{partner}" }\n'
    game = make(layout, "name,partner,text\nIron,Tin,Tin\nTin,iron,iron\n")
    EditDriver(game)(name, **TABLE, **values)
    assert (game / "cards.csv").read_text().split()[1:] == expected.split()


@pytest.mark.slow
@pytest.mark.parametrize("is_stored", [False, True])
def test_shelldry_is_whole_after_its_metals_are_renamed(is_stored):
    if is_stored:
        shutil.copytree(STORED / "shelldry-scenes", "game")
    else:
        run("new", "game", "--from", "shelldry")
    editor, header = EditDriver("game"), files_in("game")["cards.csv"].splitlines()[0]
    for card, name in (("atium", "Lerasium"), ("tin", "Stannum"), ("iron", "Ferrum")):
        editor("set_card_cell", card=card, column="name", text=name)
    found = run("check", "game", "--json", status=None).json
    assert not found["problems"] and "example-replaced" not in str(found["notes"])
    assert files_in("game")["cards.csv"].splitlines()[0] == header
    assert b",Iron," not in files_in("game")["cards.csv"]
    assert b'"{id}-scene"' not in files_in("game")["box.toml"]
    run("rules", "game", "--format", "html", "--out", "out")
    (page,) = Path("out").glob("*.html")
    assert "</svg>\xa0Ferrum" in page.read_text("utf-8")


@pytest.mark.slow
def test_an_item_of_a_stored_lantern_road_is_renamed_and_duplicated():
    shutil.copytree(STORED / "adventure", "game")
    editor, places = EditDriver("game"), files_in("game")["places.csv"]
    editor("set_card_cell", card="lantern", column="name", text="Lamp")
    editor("copy_row", table="items/cards", row=3)
    assert not problems("game")
    assert files_in("game")["places.csv"] == places


def test_a_card_comes_back_with_its_picture_though_another_has_its_name(make):
    driver = game_with(make, "{id}", {"axe": "red", "bow": "blue"}, "name\nAxe\nBow\n")
    tab = GridTab(studio_on(driver.folder))
    tab("remove_row", row=tab.keys[0])
    tab.set(1, "name", "Axe")
    bring_back(driver.folder, "Axe")
    assert pictures(driver) == [("Axe", "red"), ("Axe", "blue")]


def test_a_renamed_card_stays_wild_and_stays_in_a_hands_forms(make):
    forms = '[{ groups = [{ cards = 2, where.name = "Ace" }] }]'
    rules = f'ranking = {{ cards = 2, wild.name = "Joker", hands = [{{ name = "Aces", forms = {forms} }}] }}'
    editor = EditDriver(game := make(rules + TITLE, "name\nAce\nTwo\nJoker\n"))
    editor("paste", rows=[2, 3, 4], column="name", text="One\nTwo\nFool", **TABLE)
    assert "Fool" in (game / "cards.csv").read_text("utf-8") and problems(game) == []
    assert [hand["count"] for hand in run("odds", game, "--json").json["hands"]] == [2, 1]
