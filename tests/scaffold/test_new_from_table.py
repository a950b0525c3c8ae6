"""A new game from a card table, with its columns in the places of a design."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest
from conftest import contents, printed, problems, run
from measure import BLUE, GREEN, RED, near, saved, text_of, workbook
from PIL import Image

import cardgen
from cardgen.api.requests import Listener
from cardgen.core.diagnostics import GameError, UsageError
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

CREATURES = """\
ID,Card Name,Amount,Mana Cost,Type,Rarity,Attack,Health,Rules Text,Flavor,Colour,Notes,Type_de
A1,Drake,2,4,Beast,Rare,4,3,**Flying.** Deal 2 damage.,It sleeps in chimneys.,#ff0000,weak,Tier
A2,Tidecaller,1,0,Mage,,0,-,Draw a card.,,blue,,Magier
A3,Growth,1,,,Common,,,Gain 3 life.,,,,
"""
QUIZ = "Question,Answer\nWhich metal is liquid at room temperature?,Mercury\nWhat is 6 x 7?,42\n"
SPELLS = f"Spell,Level,Description\nFireball,3,{'A bright streak flashes to a point. ' * 16}\n"
ANIMALS = "Animal,Speed (km/h),Weight,Lifespan,Intelligence,Danger rating,Charm\nOx,9,800,2,3,4,5\n"
PICTURE = (0.5, 0.3)


def start(table, pictures=None, size=None, name="table.csv", folder="game", warns=False):
    """The causes of the notes that are reported."""
    Path(name).write_bytes(table.encode() if isinstance(table, str) else table)
    for path, color in (pictures or {}).items():
        Path("pics", path).parent.mkdir(parents=True, exist_ok=True)
        Path("pics", path).write_bytes(saved(Image.new("RGB", (900, 900), color)))
    heard = []
    given = THIS_COMPUTER.path("pics") if pictures else None
    new_from_table(
        THIS_COMPUTER.path(folder),
        THIS_COMPUTER.path(name),
        given,
        size,
        Listener(report=heard.extend),
        "prototype",
    )
    assert {problem.severity for problem in heard} - {"note"} == ({"warning"} if warns else set())
    return " | ".join(problem.cause for problem in heard)


def game_file(folder="game"):
    return tomllib.loads(Path(folder, "game.toml").read_text(encoding="utf-8"))


def words(folder="game"):
    return in_any_order(*printed(folder))


def in_any_order(*cards):
    """Each card's words, whatever order and capitals the design gives them."""
    return [sorted(card.casefold().split()) for card in cards]


def colors_at(place, *options):
    """On the front of each card."""
    run(
        "export",
        "png",
        "game",
        "--strict",
        "--replace",
        "--out",
        "png",
        "--dpi",
        72,
        "--bleed",
        0,
        *options,
    )
    cards = json.loads(Path("png/png.json").read_bytes())["cards"]
    images = (Image.open(Path("png", card["front"])).convert("RGB") for card in cards)
    return [each.getpixel((place[0] * each.width, place[1] * each.height)) for each in images]


def are_near(colors, wanted):
    return all(near(*pair) for pair in zip(colors, wanted, strict=True))


def test_each_column_takes_its_place_and_blank_cells_leave_nothing():
    assert '"Amount" is taken as the number of copies' in start(CREATURES)
    drake = "Drake 4 Beast Rare Flying. Deal 2 damage. It sleeps in chimneys. 4 Attack 3 Health A1"
    assert words() == in_any_order(
        drake, drake, "Tidecaller 0 Mage Draw a card. 0 Attack A2", "Growth Common Gain 3 life. A3"
    )
    assert Path("game/cards.csv").read_bytes() == CREATURES.encode()
    jsonschema.validate(game_file(), json.loads(Path("game/game.schema.json").read_bytes()))


@pytest.mark.parametrize(
    ("column", "cells", "colors"),
    [
        ("Element", "Water|fire|Fire|Forest|", "blue|red|red|teal|slate"),
        ("Faction", "Fire|Red|Owls|Owls|Gold", "orange|red|blue|blue|yellow"),
        ("Colour", "Green|crimson|Black|#123456|-", "teal|red|slate|#123456|slate"),
        ("Colour", "#ff0000|#00ff00||#0000ff|#fff", "#ff0000|#00ff00|slate|#0000ff|#fff"),
    ],
)
def test_colour_follows_a_column(column, cells, colors):
    rows = (f"Card {at},{cell}" for at, cell in zip("ABCDE", cells.split("|"), strict=True))
    start("\n".join((f"Name,{column}", *rows)))
    (derived,) = game_file()["defaults"]
    assert "|".join(card.cells[derived.lower()] for card in cardgen.load("game").cards) == colors


def test_a_column_called_color_keeps_its_cells():
    start("Name,Color\nAxe,Forest\nBow,Sea\nCap,Sea\n")
    cells = [(card.cells["color"], card.cells["card_color"]) for card in cardgen.load("game").cards]
    assert cells == [("Forest", "teal"), ("Sea", "blue"), ("Sea", "blue")]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("table", "size"),
    [(CREATURES, "60x90mm"), (QUIZ, "hex:70mm"), (SPELLS, "tarot-landscape"), (ANIMALS, "round")],
    ids=range(4),
)
def test_it_has_no_problems_at_another_size(table, size):
    start(table, size=size)
    assert game_file()["sizes"] == [size or "standard"]
    assert problems("game") == problems("game", "--size", "round") == []


def test_an_answer_is_printed_on_the_back():
    start(QUIZ)
    assert words() == in_any_order(
        "Which metal is liquid at room temperature? 1", "What is 6 x 7? 2"
    )
    assert sum("Mercury" in text_of(back) for back in Path("printed/backs").iterdir()) == 1


def test_a_list_with_no_heading_keeps_its_first_card():
    heard = start("Who sings in the bath?\nWho has lost a shoe?\nWho snores?\n")
    assert '"Who sings in the bath?", looks like a card' in heard and len(words()) == 3


def test_semicolons_win_over_the_commas_in_unfamiliar_columns():
    start("Ding;Anzahl;Folge\nÄpfel;2;Nimm Holz, Stein, Gold, Öl.\nAxt;1;Eins, zwei, drei.\n")
    apples = "Äpfel Nimm Holz, Stein, Gold, Öl. 1"
    assert words() == in_any_order(apples, apples, "Axt Eins, zwei, drei. 2")


def test_a_workbook_with_a_title_a_total_and_an_old_sheet():
    rows = [["Card", "Qty", "Unique"], ["Crane", 2, True], ["Tug", 1, False], ["Total", 3]]
    data = workbook(Old=[rows[0], ["Raft", 1, True]], New=[["Harbour, third draft"], [], *rows])
    start(data, name="My cards #2.XLSX")
    assert Path("game/cards.xlsx").read_bytes() == data
    assert words() == in_any_order("Crane Unique 1", "Crane Unique 1", "Tug 2")


def test_columns_that_only_look_reserved_are_freed():
    start("Name,Back,Layout,Count,Pack id\nAxe,red,wide,many,1\nBow,red,wide,few,2\n")
    assert game_file()["columns"] == {"count": False, "layout": False, "back": False}
    assert words() == in_any_order("Axe wide 1", "Bow wide 2")


def test_a_number_that_is_a_rank_is_no_count():
    start("Name,Suit,Number\nLow,Cups,2\nHigh,Cups,9\n")
    assert words() == in_any_order("Low Cups 2 Number 1", "High Cups 9 Number 2")


def test_headings_and_the_title_stay_text():
    folder = "{name} 'Колода' # FACE"
    table = 'Name,*Pow*,Hit*,Сила,{odd},Text,On *: "it"\nOne,1,2,3,4,Gain :zorkmid:.,Go on.\n'
    heard = start(table, folder=folder)
    assert words(folder) == in_any_order(
        'One Gain :zorkmid:. On *: "it": Go on. 1 Pow 2 Hit 3 Сила 1'
    )
    assert game_file(folder)["title"] == folder
    assert folder in " ".join(text_of(next(Path("printed", "backs").iterdir())).split())
    assert 'cannot be printed: "{odd}"' in heard and 'markup is off for "Text"' in heard


def test_an_icon_in_a_text_is_brought_in():
    start("Name,Text\nAxe,**Gain** 2 :wood: or 1 :zorkmid:\n", {"icon_zorkmid.png": RED})
    assert words() == in_any_order("Axe Gain 2 or 1 1")


def test_the_user_s_own_icons_stand_for_the_costs():
    start("Name,Wood cost,Gold cost\nHut,2,0\nInn,0,3\n", {"icon_wood.png": RED})
    assert game_file()["art"]["wood-cost-icon"] == "art/icon_wood.png"
    assert words() == in_any_order("Hut 2 1", "Inn 3 2")


def test_columns_beyond_a_place_s_room_move_on_and_the_last_are_named():
    headings = [f"Stat {letter}" for letter in "ABCDEFGHIJKL"]
    table = f"Name,{','.join(headings)}\nAxe,{','.join(map(str, range(11, 23)))}\n"
    assert 'no room left for "Stat L"' in start(table, warns=True)
    assert {*map(str, range(11, 22))} <= {*words()[0]}


@pytest.mark.parametrize(
    ("first", "second"),
    [
        ("Red.PNG", "b.png"),
        ("img/red.png", "img\\more\\b.png"),
        ("red", "B"),
        ("C:\\Pictures\\red.png", "../b.jpg"),
    ],
)
def test_cells_find_their_pictures_and_a_blank_one_goes_by_name(first, second):
    table = f"Name,Image\nAxe,{first}\nBow,{second}\nOld Oak,\n"
    assert start(table, {"red.png": RED, "more/b.png": BLUE, "old_oak.png": GREEN}) == ""
    assert are_near(colors_at(PICTURE), [RED, BLUE, GREEN])


def test_cells_that_differ_only_by_folder_keep_their_own_pictures():
    table = "Name,Image\nAxe,a/x.png\nBow,b/x.png\nCap,x.png\n"
    assert 'several pictures could be "x.png"' in start(table, {"a/x.png": RED, "b/x.png": BLUE})
    axe, bow, cap = colors_at(PICTURE)
    assert are_near([axe, bow], [RED, BLUE]) and not near(cap, RED) and not near(cap, BLUE)


def test_a_missing_picture_is_named_and_not_printed_and_a_spare_one_is_kept():
    heard = start("Name,Image\nAxe,a.png\nBow,gone.png\n", {"a.png": RED, "spare.png": BLUE})
    assert "these cells: gone.png" in heard and "match no card: spare.png" in heard
    assert words() == in_any_order("Axe 1", "Bow 2") and Path("game/art/spare.png").is_file()


@pytest.mark.parametrize("ids", [("A1", "A2"), ("1.1", "1.2"), ("A", "A")])
def test_pictures_go_by_name_whatever_an_id_column_holds(ids):
    start("Id,Name\n{},Axe\n{},Bow\n".format(*ids), {"axe.png": RED, "Bow.png": BLUE})
    assert are_near(colors_at(PICTURE), [RED, BLUE])


def test_a_card_keeps_its_picture_when_a_newer_table_is_numbered_anew():
    start("No.,Name\n1,Axe\n2,Bow\n3,Cap\n", {"axe.png": RED, "bow.png": BLUE, "cap.png": GREEN})
    Path("game/cards.csv").write_text("No.,Name\n1,Cap\n2,Axe\n3,Bow\n", encoding="utf-8")
    assert are_near(colors_at(PICTURE), [GREEN, RED, BLUE])


def test_a_picture_can_be_given_to_one_card_later():
    start("Title,Effect\nAxe,Chop.\nBow,Shoot.\n")
    Path("more").mkdir()
    Path("more/bow-picture.png").write_bytes(saved(Image.new("RGB", (900, 900), BLUE)))
    axe, bow = colors_at(PICTURE, "--art", "more")
    assert near(bow, BLUE) and not near(axe, BLUE)


@pytest.mark.parametrize(
    ("table", "cause"),
    [
        (b"", "has no cards"),
        (b"Name,Cost\n", "has no cards"),
        (b"PK\x03\x04 broken", "not an XLSX or ODS workbook"),
        (b'Name,Text\nAxe,"never closed\n', "a cell cannot be read"),
        (b"Name,Text\nAxe,Chop\nBow,Aim, then shoot\n", "under no heading"),
    ],
)
def test_a_table_that_cannot_be_read_leaves_no_folder(table, cause):
    with pytest.raises(GameError, match=f"table.csv.*{cause}"):
        start(table)
    assert not Path("game").exists()


def test_a_wrong_call_writes_nothing():
    start(QUIZ)
    before = contents("game")
    with pytest.raises(UsageError, match="already has"):
        start(SPELLS)
    with pytest.raises(UsageError, match="not a card size"):
        start(QUIZ, size="huge", folder="other")
    with pytest.raises(UsageError, match="not a file"):
        new_from_table(
            THIS_COMPUTER.path("other"), THIS_COMPUTER.path("gone.csv"), None, None, Listener()
        )
    assert contents("game") == before and not Path("other").exists()
