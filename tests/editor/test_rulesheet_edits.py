"""What the studio puts into the rules, and the settings of their page."""

import inspect
import io
import re
import shlex
from pathlib import Path

import pdfplumber
import pytest
from conftest import TITLE, notes, problems, run
from open_game import EditDriver, OpenGame
from PIL import Image

from cardgen.editor.views.directive_choices import CHOICES
from cardgen.rulesheet.directives.dispatch import Directives


def test_every_directive_and_condition_has_an_entry():
    tables = re.split(r"self\._\w+: dict", inspect.getsource(Directives.__init__))[1:]
    for kind, table in zip(("words", "block", "condition"), tables, strict=True):
        offered = {choice.name for choice in CHOICES if choice.kind == kind}
        assert offered == set(re.findall(r'"([\w-]+)":', table))


def written(game, directive):
    """Write a directive with its first answers, as the page would."""
    words = [directive["name"]]
    for question in game("directive", kind=directive["kind"], name=directive["name"]):
        key, unit = question["key"] and f"{question['key']}=", "mm" * (question["kind"] == "length")
        answers = question["answers"] or [question["options"][0][0]]
        words += (key + shlex.quote(answer) + unit for answer in answers if answer)
    text = " ".join(words)
    forms = {"words": "Say {{%s}}.", "block": "{{%s}}", "condition": "::: if %s\nSo.\n:::"}
    return forms[directive["kind"]] % text


BETTING = """
ranking = { cards = 2, hands = [{ name = "A pair", groups = [{ cards = 2, same = ["name"] }], ends_game = true }] }
showdown = { ties = [{ rule = "holder-wins", card = "Sun" }] }
layouts.map.sea = { type = "rect", fill = "tint" }
"""
KINDS = {"": 10, BETTING: 26, "tricks = { hand = 3 }": 15}


@pytest.mark.parametrize("rules", KINDS, ids=["plain", "betting", "tricks"])
def test_all_that_is_offered_prints_without_a_fault(make, rules):
    cards = "name,count,suit,number\nSun,3,red,1\nNew moon,3,red,2\nStar,3,blue,1\nSky,3,blue,2\n"
    folder = make(rules + TITLE, cards)
    game = OpenGame(folder)
    offered = game("directives")
    assert len(offered) == KINDS[rules]
    game.edit("write_rules", text="\n\n".join(written(game, each) for each in offered))
    assert problems(folder) == [] and notes(folder) == []


def test_a_picture_loses_its_metadata_and_is_named_from_the_rules(make):
    folder = make(f'rulesheet = "book/text.md"{TITLE}', files={"book/text.md": ""})
    exif, photo = Image.Exif(), io.BytesIO()
    exif[0x013B] = "A. Photographer"
    Image.new("RGB", (400, 300), "green").save(photo, "JPEG", exif=exif)
    game = OpenGame(folder)
    path = game.edit("add_rules_picture", {"My Board.JPG": photo.getvalue()})["element"]
    assert path == "../art/my-board.jpg"
    assert b"Photographer" not in (folder / "art/my-board.jpg").read_bytes()
    game.edit("write_rules", text=f"![]({path})")
    assert problems(folder) == []


def test_a_page_setting_keeps_a_file_that_was_named_alone(make):
    folder = make(f'rulesheet = "book.md"{TITLE}', files={"book.md": "## Play\n\nDraw."})
    editor = EditDriver(folder)
    editor("set_page_setting", key="cover", value=True, what="the cover")
    assert editor.settings()["rulesheet"] == {"file": "book.md", "cover": True}
    run("rules", folder, "--out", "out")
    with pdfplumber.open(next(Path("out").glob("*.pdf"))) as pdf:
        assert ["Draw." in page.extract_text() for page in pdf.pages] == [False, True]


def test_a_fault_lists_each_of_its_lines(make):
    game = OpenGame(make(files={"rules.md": "One\n\n{{nonsense}}\n\n{{nonsense}}\n"}))
    lines = [line for each in game.problems() for line in each["lines"]]
    assert lines == [["rules.md", 3], ["rules.md", 5]] and game("markdown")["file"] == "rules.md"
