"""The built-in icons, and how one is found for a search, a cell or a card's name."""

import io
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from conftest import run
from measure import render
from PIL import Image
from pypdf import PdfReader

from cardgen.host.memory import MemoryHost
from cardgen.icons.library import IconLibrary

SVG = b'<svg viewBox="0 0 9 9"><path d="M1 1h7v7z"/></svg>'


@pytest.fixture
def library():
    return IconLibrary(MemoryHost())


def test_every_built_in_icon_is_its_own_drawing_and_fills_its_square(library):
    icons = library.search("")
    drawings = {library.svg(icon.id): icon for icon in icons}
    assert len(drawings) == len(icons) > 1400
    for data, icon in list(drawings.items())[::7]:
        png = resvg_py.svg_to_bytes(svg_string=data.decode(), width=100, skip_system_fonts=True)
        left, top, right, bottom = Image.open(io.BytesIO(png)).getchannel("A").getbbox()
        assert 0 < min(left, top) < 8 and 92 < max(right, bottom) < 100, icon


def test_a_copied_icon_prints_as_tinted_vectors(make):
    game = make(
        '[layouts.face.a]\ntype = "image"\nsrc = "black-chess-knight"\nbox = "safe"\ntint = "#ff0000"'
    )
    run("icons", "black chess knight", "--into", game)
    run("build", game, "--strict", "--only", "cards", "--out", "out")
    (sheets,) = Path("out").glob("cards-*.pdf")
    assert not PdfReader(sheets).pages[0].images
    assert (np.asarray(render(sheets).convert("RGB")) == (255, 0, 0)).all(axis=2).mean() > 0.005


def test_search_puts_exact_names_before_words_and_their_starts(library):
    names = ["wombat", "battery", "bat-wing", "fruit-bat", "bats", "bat", "bag"]
    library.add_pack({f"set/{name}.svg": SVG for name in names})
    assert [icon.key for icon in library.search("BAT", "set")] == names[-2::-1]
    assert [icon.id for icon in library.search("bat")[:2]] == ["set:bat", "noto:bat"]
    for query in ("fruit_bats", "FruitBat", "fruitb", "bat fru"):
        assert library.search(query)[0].key == "fruit-bat"
    assert library.search("health")[0].key == "heart-suit"
    assert library.search("?*") == []


@pytest.mark.parametrize(
    ("cell", "key"),
    [
        ("⚔️", "crossed-swords"),
        ("👍🏽", "thumbs-up"),
        (":crossed_swords:", "crossed-swords"),
        ("art\\Crossed Swords.PNG", "crossed-swords"),
        ("Black Chess Pawn", "chess-pawn"),
        ("crossed", None),
        ("A", None),
        ("", None),
    ],
)
def test_a_cell_names_an_icon_exactly(library, cell, key):
    assert getattr(library.named(cell), "key", None) == key


@pytest.mark.parametrize(
    ("name", "key"),
    [
        ("Wolves", "wolf"),
        ("Dragon Egg II", "egg"),
        ("Shield of the Dragon", "shield"),
        ("Call of the Wolf", "wolf"),
        ("Goblin Raider", "goblin"),
        ("Frostwolf", "wolf"),
        ("🔥 Blast", "fire"),
        ("Victory Points", "trophy"),
        ("Gold cost", "coin"),
        ("Woods", "evergreen-tree"),
        ("Iron Will", None),
        ("Carpet", None),
        ("die Katze", None),
        ("Seal of Doom", None),
        ("Where do penguins live?", None),
        ("", None),
    ],
)
def test_a_name_gets_the_icon_of_its_noun_or_none(library, name, key):
    assert getattr(library.suggest(name), "key", None) == key


def test_an_added_pack_is_preferred_but_not_for_a_lesser_word(library):
    library.add_pack({"set/wolf-head.svg": SVG, "set/sword.svg": SVG, "set/iron.svg": SVG})
    assert library.suggest("Grey Wolf").id == "set:wolf-head"
    assert library.suggest("Wolf Tooth").id == "noto:tooth"
    assert library.suggest("Iron Sword").id == "set:sword"
    assert library.suggest("Iron").pack == "noto"
