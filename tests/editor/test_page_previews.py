"""The preview of the rules reuses earlier work, and still shows just what a download holds."""

import io
import re
import shutil
import statistics
from collections import Counter

import pypdf
import pytest
from conftest import TITLE, edit
from open_game import OpenGame, preview_of
from PIL import Image

from cardgen.core.origins import Origin
from cardgen.editor.views.downloads import DownloadBundle, page_picture
from cardgen.host.bundled import FONTS
from cardgen.layout.cards.sides import SideLayoutEngine
from cardgen.render.pixels import page_sizes
from cardgen.rulesheet.blocks import Aside, TextBlock, plain_text
from cardgen.rulesheet.layout.block_layout import BlockLayout
from cardgen.rulesheet.layout.block_sizes import BlockSizes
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
PARAGRAPH = "Draw a card and pass it on to the player at your left. " * 6 + "\n\n"
PIXELS = 400


def replacing(name, old, new):
    return lambda folder: edit(folder / name, old, new)


CHANGES = {
    "a word": replacing("rules.md", "once", "twice over"),
    "another page": replacing("rules.md", "{{gallery}}", "\\newpage\n\n{{gallery}}"),
    "a figure's size": replacing("rules.md", "ant width=20mm", "ant width=12mm"),
    "a cell that a figure reads": replacing("cards.csv", "Ant,a.png", "Ant,b.png"),
    "a row that a figure repeats over": replacing("cards.csv", "nectar", "pollen too"),
    "the number of cards": replacing("cards.csv", "leaves,1", "leaves,14"),
    "the title": replacing("game.toml", "Zoo", "Farm"),
    "a colour": replacing("game.toml", "brown", "green"),
    "a layout": replacing("game.toml", "14pt", "9pt"),
    "a picture": lambda folder: Image.new("RGB", (500, 300), "lime").save(folder / "a.png"),
    "a font": lambda folder: shutil.copy(str(FONTS / "Cinzel-SemiBold.ttf"), folder / "own.ttf"),
}


class Rules:
    """An editor of one game, which is asked what the Rules tab asks."""

    def __init__(self, folder):
        self._editor = preview_of(folder)

    def __call__(self, operation, **query):
        return self._editor.handle(operation, {"kind": "rules:pdf"} | query)

    def shown(self):
        """Return the pictures of the pages, and the diagnostics that are shown beside them."""
        self("game")
        preview = self("pages")
        pictures = [
            self("page", file=page["file"], index=str(page["index"]), pixels=str(PIXELS))
            for page in preview["pages"]
        ]
        return pictures, preview["diagnostics"]

    def downloaded(self):
        """Return the same of a download, which reuses nothing."""
        name, self.pdf, _, diagnostics = self("download")
        bundle, pages = (
            DownloadBundle("", {name: self.pdf}, (), ()),
            range(len(page_sizes(self.pdf))),
        )
        return [page_picture(bundle, name, index, PIXELS) for index in pages], diagnostics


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
def test_the_pages_after_a_change_are_those_of_a_download(game, change):
    rules = Rules(game)
    before = rules.shown()
    CHANGES[change](game)
    assert before != rules.shown() == rules.downloaded()


def test_a_figure_that_breaks_is_reported_as_after_a_fresh_start(game):
    rules = Rules(game)
    rules.shown()
    edit(game / "cards.csv", "Ant,a.png", "Ant,gone.png")
    pictures, diagnostics = rules.shown()
    assert "error" in [each["severity"] for each in diagnostics]
    assert (pictures, diagnostics) == Rules(game).shown()


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "old", "new"),
    [
        ("rules.md", "Last.", PARAGRAPH * 9),
        ("rules.md", "height=30mm", "height=190mm"),
        ("game.toml", "Alegreya-Regular", "SourceCodePro-Regular"),
        ("game.toml", "35mm", "110mm"),
    ],
    ids=["text", "figure", "font", "masthead"],
)
def test_the_size_of_type_is_chosen_anew_as_it_is_for_a_download(game, name, old, new):
    for font in ("Alegreya-Regular.ttf", "SourceCodePro-Regular.ttf"):
        shutil.copy(str(FONTS / font), game)
    body = 'themes.default.fonts.body = "Alegreya-Regular.ttf"'
    edit(game / "game.toml", "rulesheet = {", body + '\nrulesheet = { masthead_height = "35mm",')
    (game / "rules.md").write_text(RULES + PARAGRAPH * 33 + "Last.")
    rules = Rules(game)
    rules("pages")
    before = commonest_size(rules("download").data)
    edit(game / name, old, new)
    assert rules.shown() == rules.downloaded()
    assert commonest_size(rules.pdf) != before


def commonest_size(pdf):
    operators = pypdf.PdfReader(io.BytesIO(pdf)).pages[-1].get_contents().get_data()
    return statistics.mode(re.findall(rb"(\S+) Tf", operators))


def test_the_sizes_of_blocks_that_are_gone_are_forgotten():
    known = {}
    for turn in range(3):
        BlockSizes([plain_text("Stays."), plain_text(f"Turn {turn}.")], known)
    assert len(known) == 2


def test_blocks_whose_parts_share_a_line_are_not_taken_for_those_whose_parts_do_not():
    def aside(*lines):
        return Aside(tuple(TextBlock((), origin=Origin("rules.md", line)) for line in lines))

    BlockSizes([aside(1, 1), aside(2, 3), aside(4, 4), aside(5, 6)], known := {})
    assert len(known) == 2


def test_an_edit_of_the_rules_lays_out_no_figure_again(game, monkeypatch):
    rules = Rules(game)
    rules.shown()
    CHANGES["a word"](game)
    monkeypatch.delattr(SideLayoutEngine, "elements")
    rules.shown()


def test_an_edit_measures_only_its_own_block_in_every_size_of_type(game, monkeypatch):
    measured, block = Counter(), BlockLayout.block

    def counting(layout, each, width):
        measured[getattr(each, "text", "")] += 1
        return block(layout, each, width)

    (game / "rules.md").write_text(RULES + PARAGRAPH * 12 + "Last.")
    rules = Rules(game)
    rules.shown()
    edit(game / "rules.md", "Every animal eats once.", "New.")
    monkeypatch.setattr(BlockLayout, "block", counting)
    rules.shown()
    assert measured["Last."] == 1 < measured["New."]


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


def test_the_print_tab_names_tiled_sheets_as_single_sided(write):
    mats = 'decks.mats = { cards = [{ name = "Mat" }], sizes = ["350x250mm"] }\n'
    shown = OpenGame(write('cards = [{ name = "Card" }]\n' + mats + TITLE))("pages", paper="a4")
    names = [page["name"] for page in shown["pages"]]
    assert names == [
        *("Sheet 1 of 1, front", "Sheet 1 of 1, back"),
        *("Sheet 1 of 2, front", "Sheet 2 of 2, front"),
    ]
    assert any("round marks meet" in step for step in shown["steps"])
