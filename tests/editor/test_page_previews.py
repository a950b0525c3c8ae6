"""The preview of the rules reuses earlier work, and still shows just what a download holds."""

import shutil
from collections import Counter

import pytest
from PIL import Image

from cardgen.api.requests import GameRequest
from cardgen.editor.editor import Editor
from cardgen.host.bundled import FONTS
from cardgen.host.local import THIS_COMPUTER
from cardgen.layout.cards.sides import SideLayoutEngine
from cardgen.text.typesetter import Typesetter

GAME = """format = 1
title = "Zoo"
cards = "cards.csv"
themes.default.colors.fur = "brown"
rulesheet = { masthead = "top", symbol = "sign", background = "paper" }

[layouts.face]
name = { type = "text", text = "{name}", box = ["5mm", "5mm", "50mm", "8mm"] }

[layouts.top]
title = { type = "text", text = "{title}: {total}", font = "own.ttf", color = "fur", size = "30pt" }

[layouts.paper]
number = { type = "text", text = "{page} of {pages}", box = ["5mm", "280mm", "50mm", "8mm"] }

[layouts.sign]
art = { type = "image", src = "{art}" }

[layouts.menu.list]
type = "group"
stack = "down"
line = { type = "text", text = "{food}", size = "14pt", repeat.over = "cards" }
"""
CARDS = "name,art,food,count\nAnt,a.png,leaves,1\nBee,b.png,nectar,2\n"
RULES = """## Feeding

Every animal eats once.

{{layout menu width=50mm height=30mm}}

{{layout sign card=ant width=20mm height=20mm}}

{{layout sign card=bee width=20mm height=20mm}}

{{gallery}}
"""


def replacing(name, old, new):
    def change(folder):
        text = (folder / name).read_text()
        assert old in text
        (folder / name).write_text(text.replace(old, new))

    return change


CHANGES = {
    "a word": replacing("rules.md", "once", "twice over"),
    "another page": replacing("rules.md", "{{gallery}}", "\\newpage\n\n{{gallery}}"),
    "a figure's size": replacing("rules.md", "ant width=20mm", "ant width=12mm"),
    "a cell that a figure reads": replacing("cards.csv", "Ant,a.png", "Ant,b.png"),
    "a row that a figure repeats over": replacing("cards.csv", "nectar", "pollen too"),
    "the number of cards": replacing("cards.csv", "leaves,1", "leaves,14"),
    "a figure that breaks": replacing("cards.csv", "Ant,a.png", "Ant,gone.png"),
    "the title": replacing("game.toml", "Zoo", "Farm"),
    "a colour": replacing("game.toml", "brown", "green"),
    "a layout": replacing("game.toml", "14pt", "9pt"),
    "a picture": lambda folder: Image.new("RGB", (500, 300), "lime").save(folder / "a.png"),
    "a font": lambda folder: shutil.copy(str(FONTS / "Cinzel-SemiBold.ttf"), folder / "own.ttf"),
}


class Rules:
    """An editor of one game, which is asked what the Rules tab asks."""

    def __init__(self, folder):
        self._editor = Editor(THIS_COMPUTER, GameRequest(THIS_COMPUTER, str(folder)))

    def __call__(self, operation, **query):
        return self._editor.handle(operation, {"kind": "rules:pdf"} | query)

    def shown(self):
        """Return the description of the pages, their pictures, and the game's diagnostics."""
        self("game")
        described = self("pages")
        pictures = [
            self("page", file=page["file"], index=str(page["index"]), pixels="400")
            for page in described["pages"]
        ]
        return described, pictures, self("check")


@pytest.fixture
def game(tmp_path):
    (folder := tmp_path / "zoo").mkdir()
    for name, text in {"game.toml": GAME, "cards.csv": CARDS, "rules.md": RULES}.items():
        (folder / name).write_text(text)
    for name, color in {"a.png": "red", "b.png": "blue"}.items():
        Image.new("RGB", (400, 400), color).save(folder / name)
    shutil.copy(str(FONTS / "Alegreya-Regular.ttf"), folder / "own.ttf")
    return folder


@pytest.mark.parametrize("change", CHANGES)
def test_the_pages_after_a_change_are_those_of_a_fresh_start(game, change):
    rules = Rules(game)
    _, before, _ = rules.shown()
    CHANGES[change](game)
    after = rules.shown()
    assert after == Rules(game).shown()
    assert after[1] != before


def test_an_edit_of_the_rules_lays_out_no_figure_again(game, monkeypatch):
    rules = Rules(game)
    rules.shown()
    CHANGES["a word"](game)
    monkeypatch.delattr(SideLayoutEngine, "elements")
    rules.shown()


def test_a_text_is_shaped_once_for_all_the_sizes_of_type_that_are_tried(game, monkeypatch):
    shaped, paragraphs = Counter(), Typesetter.paragraphs

    def counting(typesetter, spans, style):
        shaped["".join(span.text for span in spans)] += 1
        return paragraphs(typesetter, spans, style)

    # The first line has all the letters, so the second is not shaped to check them.
    (game / "rules.md").write_text("Every animal eats.\n\nEvery animal eats meat.\n")
    monkeypatch.setattr(Typesetter, "paragraphs", counting)
    Rules(game)("pages")
    assert shaped["Every animal eats meat."] == 1
