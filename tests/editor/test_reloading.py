"""A new version of a game reuses what has not changed, and shows just what a fresh load would."""

import gc
import shutil
from collections import Counter
from pathlib import Path

import pytest
from conftest import run
from open_game import OpenGame
from PIL import Image

from cardgen.editor.session import StaleRequest
from cardgen.game import decks
from cardgen.host.bundled import FONTS
from cardgen.layout.cards.sides import SideLayoutEngine
from cardgen.pictures.svg.picture import SvgPicture
from cardgen.proof import rule_results

GAME = """format = 1
title = "Zoo"
cards = "cards.csv"
include = ["more.toml"]
themes.default.colors.fur = "brown"
languages.de.texts = {}

[layouts.face]
name = { type = "text", text = "{name}", font = "own.ttf", color = "fur", box = ["5mm", "5mm", "50mm", "8mm"] }
art = { type = "image", src = "{art}", box = ["5mm", "15mm", "20mm", "20mm"] }
number = { type = "text", text = "{row_number}/{card_total}", when.kind = "rare", box = ["5mm", "40mm", "50mm", "8mm"] }
friend = { type = "group", use = "tag", box = ["5mm", "50mm", "50mm", "8mm"], repeat = { over = "cards", where.name = "{friend}" } }

[layouts.back.chart]
type = "group"
box = "safe"
stack = "down"
line = { type = "text", text = "{name}", repeat.over = "cards" }
"""
MORE = """[layouts.tag.words]
type = "text"
text = "likes {food}"
size = "9pt"
"""
CARDS = """name,art,kind,friend,food,count,name_de
Ant,a.png,,Bee,leaves,1,Ameise
Bee,b.svg,rare,Cat,nectar,2,
Cat,a.png,,Ant,mice,1,Katze
Dog,gone.png,,,bones,1,
"""
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><image href="inner.png" width="9" height="9"/></svg>'
LONG = "very " * 60
DRAWING = ("cardgen.core.scene", "cardgen.game", "cardgen.layout", "cardgen.proof", "cardgen.text")


class Studio(OpenGame):
    def __init__(self, folder, **view):
        super().__init__(folder, **view)
        self.editor.audience = "preview"  # Its diagnostics have their lines.

    def key(self, index):
        return self("game")["game"]["cards"][index]["key"]

    def set_cell(self, index, column, text):
        self.edit("set_card_cell", card=self.key(index), column=column, text=text)

    def check(self):
        self("game")
        return self("check")

    def shown(self):
        """Return the check, each front, a back, and the sheets, which are of the check's sides."""
        check, cards = self.check(), self("game")["game"]["cards"]
        sides = [*((card["id"], "front") for card in cards), (cards[0]["id"], "back")]
        pictures = [self("picture", card=id, side=side, pixels="120") for id, side in sides]
        pages = self("pages", kind="cards", paper="a4")["pages"]
        sheets = [
            self("page", kind="cards", paper="a4", file=page["file"], index=str(n), pixels="500")
            for n, page in enumerate(pages[:2])
        ]
        return check, pictures, sheets

    def assert_follows(self, changes):
        """Make each change, which must show, and must show just as it does in a new editor."""
        before = self.shown()
        for name, change in changes.items():
            change()
            after = self.shown()
            assert after == Studio(self.folder, **self.view).shown(), name
            assert after != before, name
            before = after


def rewrite(path, old, new):
    text = path.read_text("utf-8")
    assert old in text
    path.write_text(text.replace(old, new, 1), "utf-8")


def paint(path, color, side=400):
    Image.new("RGB", (side, side), color).save(path)


@pytest.fixture
def zoo():
    folder = Path("zoo").resolve()
    (folder / ".hidden").mkdir(parents=True)
    for name, text in {"game.toml": GAME, "more.toml": MORE, "cards.csv": CARDS}.items():
        (folder / name).write_text(text, "utf-8")
    (folder / "b.svg").write_text(SVG, "utf-8")
    for name in ("a.png", "inner.png", ".hidden/c.png"):
        paint(folder / name, "red")
    shutil.copy(FONTS / "Alegreya-Regular.ttf", folder / "own.ttf")
    return folder


@pytest.fixture
def work(monkeypatch):
    """Count the sides that are laid out, the tables that are read and the odds that are counted."""
    counts = Counter()

    def count(owner, name):
        original = getattr(owner, name)

        def counted(*arguments, **named):
            counts[name] += 1
            return original(*arguments, **named)

        monkeypatch.setattr(owner, name, counted)

    count(SideLayoutEngine, "side")
    count(decks, "read_card_rows")
    count(rule_results, "count_odds")
    return counts


def large_game(cards):
    folder = Path(f"deck{cards}").resolve()
    folder.mkdir()
    (folder / "game.toml").write_text(
        GAME.split("include")[0] + MORE.replace("tag", "face") + 'box = "safe"'
    )
    rows = "".join(f"Card {n},{n}\n" for n in range(cards))
    (folder / "cards.csv").write_text(f"name,food\n{rows}")
    return Studio(folder)


@pytest.mark.slow
@pytest.mark.parametrize("language", ["", "de"])
def test_changed_cells_and_rows_show_as_in_a_fresh_load(zoo, language):
    studio, table = Studio(zoo, language=language), zoo / "cards.csv"
    studio.assert_follows(
        {
            "a cell that another card shows": lambda: studio.set_cell(1, "food", "pollen"),
            "a fault on another card": lambda: studio.set_cell(2, "food", LONG),
            "a name in the chart": lambda: studio.set_cell(3, "name", "Dingo"),
            "a total": lambda: studio.set_cell(0, "count", "3"),
            "a row above": lambda: rewrite(table, "Ant,a", "Ape,a.png,,,figs,1,\nAnt,a"),
            "a blank line, which moves faults": lambda: rewrite(table, "Ape,", "\nApe,"),
            "a friend that is gone": lambda: rewrite(table, "Cat,a", "Cow,a"),
            "a column that is gone": lambda: rewrite(table, "food", "diet"),
            "the columns in that error": lambda: rewrite(table, "diet", "foods"),
        }
    )


def test_a_list_of_another_deck_follows_that_deck(zoo):
    more = """
[decks.foods]
cards = "foods.csv"
layout = "tag"
[layouts.face.menu]
type = "group"
box = ["5mm", "60mm", "50mm", "20mm"]
stack = "down"
dish = { type = "text", text = "{index} {food}", repeat = { over = "foods", where.price.below = 5 } }
"""
    (zoo / "game.toml").write_text(GAME + more, "utf-8")
    (table := zoo / "foods.csv").write_text("name,food,price\nA,figs,1\nB,nuts,7\n", "utf-8")
    studio = Studio(zoo)
    for old, new in (("figs", "plums"), ("7", "4"), ("B,", "C,hay,2\nB,")):
        before = studio.shown()
        rewrite(table, old, new)
        after = studio.shown()
        assert after == Studio(zoo).shown() and after[1][0] != before[1][0]


def test_pictures_turn_grey_as_in_a_fresh_load(zoo):
    theme = "themes.default.grey_pictures = true\nlanguages"
    Studio(zoo).assert_follows({"grey": lambda: rewrite(zoo / "game.toml", "languages", theme)})


@pytest.mark.slow
def test_a_changed_translation_shows_as_in_a_fresh_load(zoo):
    studio = Studio(zoo, language="de")
    studio.assert_follows({"a name": lambda: rewrite(zoo / "cards.csv", "Katze", "Kater")})


@pytest.mark.slow
def test_changed_settings_and_files_show_as_in_a_fresh_load(zoo):
    studio, game, more = Studio(zoo), zoo / "game.toml", zoo / "more.toml"

    def repaint_hidden():
        paint(zoo / ".hidden/c.png", "pink", 410)
        studio.set_cell(3, "food", "biscuits")  # The folder is not watched.

    studio.assert_follows(
        {
            "a colour": lambda: studio.edit("set_color", name="fur", value="#008080"),
            "an undo": lambda: studio("undo"),
            "an included file": lambda: rewrite(more, "9pt", "60pt"),
            "a fault's line": lambda: rewrite(more, "[layouts", "\n\n[layouts"),
            "the safe margin": lambda: rewrite(game, "title", 'safe_margin = "9mm"\ntitle'),
            "a picture": lambda: paint(zoo / "a.png", "blue", 30),
            "a picture in an SVG": lambda: paint(zoo / "inner.png", "green", 410),
            "a missing picture": lambda: paint(zoo / "gone.png", "black"),
            "a removed picture": lambda: (zoo / "a.png").unlink(),
            "a font": lambda: shutil.copy(FONTS / "Cinzel-SemiBold.ttf", zoo / "own.ttf"),
            "a hidden picture": lambda: studio.set_cell(0, "art", ".hidden/c.png"),
            "that picture": repaint_hidden,
        }
    )


@pytest.mark.slow
def test_shelldry_shows_as_in_a_fresh_load():
    run("new", "metals", "--from", "shelldry")
    folder = Path("metals").resolve()
    studio = Studio(folder)
    studio.assert_follows(
        {
            "the odds": lambda: studio.set_cell(0, "count", "9"),
            "a partner's badge": lambda: studio.set_cell(1, "symbol", "gold"),
            "the rules": lambda: rewrite(folder / "rules.md", "\n\n", "\n\n{{nothing}}\n\n"),
        }
    )


@pytest.mark.slow
def test_the_rules_alone_change_nothing_about_the_cards(work):
    run("new", "metals", "--from", "shelldry")
    studio = Studio(Path("metals").resolve())
    studio.check()
    work.clear()
    rewrite(studio.folder / "rules.md", "\n\n", "\n\nMore words.\n\n")
    studio.check()
    studio("hands")
    studio("odds")
    studio("pages", kind="rules:pdf")
    assert work == {}


@pytest.mark.slow
def test_one_cell_among_thousands_lays_out_one_card(work):
    studio = large_game(2000)
    studio.check()
    work.clear()
    studio.set_cell(1000, "food", LONG * 9)
    assert studio.check()["diagnostics"][0]["cards"] == ["card-1000"]
    assert work == {"side": 2, "read_card_rows": 1}
    work.clear()
    rewrite(studio.folder / "cards.csv", "Card 7,7\n", "")
    assert "row 1001" in studio.check()["diagnostics"][0]["place"]
    assert work == {"read_card_rows": 1}


def test_an_svg_that_needs_pixels_is_drawn_once(zoo, monkeypatch):
    blurred = (
        '<filter id="f"><feGaussianBlur stdDeviation="1"/></filter><circle r="5" filter="url(#f)"/>'
    )
    rewrite(zoo / "b.svg", '<image href="inner.png" width="9" height="9"/>', blurred)
    studio = Studio(zoo)
    before = studio("picture", card="bee", pixels="120")
    monkeypatch.delattr(SvgPicture, "_render")
    studio.set_cell(0, "food", "figs")
    assert studio("picture", card="bee", pixels="120") == before


def test_an_interrupted_check_keeps_its_work(work):
    studio = large_game(100)

    def edit_midway():
        if work["side"] == 120:
            studio.set_cell(0, "food", "figs")

    with pytest.raises(StaleRequest):
        studio.editor.handle("check", {}, pause=edit_midway)
    work.clear()
    studio.check()
    assert work["side"] == 2 * 41


def test_nothing_of_an_old_version_piles_up():
    studio = large_game(3)

    def objects_after(edits):
        for turn in edits:
            studio.set_cell(turn % 3, "food", f"food {turn}")
            studio.check()
        gc.collect()
        drawn = (type(each) for each in gc.get_objects())
        return Counter(kind for kind in drawn if str(kind.__module__).startswith(DRAWING))

    first, later = objects_after(range(10, 16)), objects_after(range(16, 40))
    assert later - first == Counter()
