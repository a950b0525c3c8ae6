"""A new game from a card table, with a first layout made from its columns."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest
from conftest import contents, printed, problems, run
from measure import BLUE, GREEN, RED, near, saved, text_of, workbook
from PIL import Image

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
PICTURE, EDGE = (0.5, 0.3), (0.02, 0.5)


def start(table, pictures=None, size=None, name="table.csv", folder="game"):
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
    )
    assert {problem.severity for problem in heard} <= {"note"}
    return " | ".join(problem.cause for problem in heard)


def game_file(folder="game"):
    return tomllib.loads(Path(folder, "game.toml").read_text(encoding="utf-8"))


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
    heard = start(CREATURES)
    drake = "Drake Beast Rare Flying. Deal 2 damage. It sleeps in chimneys."
    assert printed("game") == [
        *[f"{drake} 4 Mana 4 Attack 3 Health"] * 2,
        "Tidecaller Mage Draw a card. 0 Mana 0 Attack",
        "Growth Common Gain 3 life.",
    ]
    assert 'does not show these columns: "ID", "Notes", "Type_de"' in heard
    assert '"Amount" is taken as the number of copies' in heard
    assert Path("game/cards.csv").read_bytes() == CREATURES.encode()
    jsonschema.validate(game_file(), json.loads(Path("game/game.schema.json").read_bytes()))


def test_a_colour_column_paints_the_edge_unless_ink_is_saved():
    start(CREATURES)
    assert are_near(colors_at(EDGE), [(255, 0, 0), (42, 104, 160), (31, 52, 72)])
    assert colors_at(EDGE, "--theme", "ink-saver") == [(255, 255, 255)] * 3


@pytest.mark.slow
@pytest.mark.parametrize(
    "size", [None, "mini", "tarot-landscape", "round", "hex:70mm", "hex:70mm-pointy"]
)
@pytest.mark.parametrize("table", [CREATURES, QUIZ, SPELLS, ANIMALS], ids=range(4))
def test_it_has_no_problems_at_any_size(table, size):
    start(table, size=size)
    assert game_file()["sizes"] == [size or "standard"]
    assert problems("game") == problems("game", "--size", "round") == []


def test_an_answer_is_printed_on_the_back():
    assert '"Answer" is printed on the back' in start(QUIZ)
    assert printed("game") == ["Which metal is liquid at room temperature?", "What is 6 x 7?"]
    assert game_file()["layouts"]["back"]["answer"]["text"] == "{answer}"


def test_semicolons_win_over_the_commas_in_unfamiliar_columns():
    start("Ding;Anzahl;Folge\nÄpfel;2;Nimm Holz, Stein, Gold, Öl.\nAxt;1;Eins, zwei, drei.\n")
    assert printed("game") == ["Äpfel Nimm Holz, Stein, Gold, Öl."] * 2 + ["Axt Eins, zwei, drei."]


def test_a_workbook_with_a_title_a_total_and_two_likely_sheets():
    rows = [["Card", "Qty", "Unique"], ["Crane", 2, True], ["Tug", 1, False], ["Total", 3]]
    data = workbook(New=[["Harbour, third draft"], [], *rows], Old=[rows[0], ["Raft", 1, True]])
    assert "read from the first" in start(data, name="My cards #2.XLSX")
    assert Path("game/cards.xlsx").read_bytes() == data
    assert printed("game") == ["Crane Unique", "Crane Unique", "Tug"]


def test_columns_that_only_look_reserved_are_freed():
    start("Name,Back,Layout,Count,Pack id\nAxe,red,wide,many,1\nBow,red,wide,few,2\n")
    assert game_file()["columns"] == {"count": False, "layout": False, "back": False}
    assert printed("game") == ["Axe wide", "Bow wide"]


def test_a_number_that_is_a_rank_is_no_count():
    start("Name,Suit,Number\nLow,Cups,2\nHigh,Cups,9\n")
    assert printed("game") == ["Low Cups 2 Number", "High Cups 9 Number"]


def test_headings_and_the_title_stay_text():
    folder = "{name} 'Колода' # FACE"
    table = '"The ""{x}""",*Pow*,:hp:,Сила,{odd},Text,a\\*b\nOne,1,2,3,4,Gain :gold:.,Go on.\n'
    heard = start(table, folder=folder)
    assert printed(folder) == ["One Gain :gold:. a\\*b: Go on. 1 *Pow* 2 :hp: 3 Сила"]
    assert game_file(folder)["title"] == folder
    assert folder in " ".join(text_of(next(Path("printed", "backs").iterdir())).split())
    assert 'does not show these columns: "{odd}"' in heard and 'markup is off for "Text"' in heard


@pytest.mark.parametrize(
    ("first", "second", "src"),
    [
        ("Red.PNG", "b.png", "art/{image}"),
        ("img/red.png", "img\\more\\b.png", "{image}"),
        ("red", "B", "{image}"),
        ("C:\\Pictures\\red.png", "../b.png", "{id}-picture"),
    ],
)
def test_cells_find_their_pictures_and_a_blank_one_goes_by_name(first, second, src):
    table = f"Name,Image\nAxe,{first}\nBow,{second}\nOld Oak,\n"
    assert start(table, {"red.png": RED, "more/b.png": BLUE, "old_oak.png": GREEN}) == ""
    assert game_file()["layouts"]["face"]["picture-frame"]["picture"]["src"] == src
    assert are_near(colors_at(PICTURE), [RED, BLUE, GREEN])


def test_a_missing_picture_leaves_the_panel_and_is_named():
    heard = start("Name,Image\nAxe,a.png\nBow,gone.png\n", {"a.png": RED, "spare.png": BLUE})
    assert "not given: gone.png" in heard and "match no card: spare.png" in heard
    assert are_near(colors_at(PICTURE), [RED, (233, 227, 211)])


@pytest.mark.parametrize("ids", [("A1", "A2"), ("1.1", "1.2"), ("A", "A")])
def test_pictures_go_by_name_whatever_an_id_column_holds(ids):
    start("Id,Name\n{},Axe\n{},Bow\n".format(*ids), {"axe.png": RED, "Bow.png": BLUE})
    assert are_near(colors_at(PICTURE), [RED, BLUE])


def test_a_picture_can_be_given_to_one_card_later():
    start("Title,Effect\nAxe,Chop.\nBow,Shoot.\n")
    Path("more").mkdir()
    Path("more/bow-picture.png").write_bytes(saved(Image.new("RGB", (900, 900), BLUE)))
    assert are_near(colors_at(PICTURE, "--art", "more"), [(233, 227, 211), BLUE])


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
