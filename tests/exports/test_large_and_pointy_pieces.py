"""What the exports make of a mat, and of a hexagon with a point at the top."""

from pathlib import Path

import ezdxf
import numpy as np
import pytest
import resvg_py
import svgelements
from conftest import problems, run
from measure import RED, extent, render, side, text_of
from packs import RED_CARD, export, notes_of
from PIL import Image

pytestmark = pytest.mark.slow

POINTY = 'sizes = ["hex:40mm-pointy"]\n'
RED_TILE = 'layouts.face.all = { type = "hexagon", box = "trim", fill = "red" }'
PIECES = f"""
cards = [{{ name = "Card", count = 5 }}]
decks.land = {{ cards = [{{ name = "Fen", count = 3 }}], sizes = ["hex:40mm-pointy"] }}
decks.coins = {{ cards = [{{ name = "Coin" }}], sizes = ["round:20mm"] }}
decks.room-tiles = {{ cards = [{{ name = "Hall", count = 4 }}], sizes = ["50x50mm"] }}
{RED_CARD}
"""
MAT = 'decks.mats = { cards = [{ name = "Mat" }], sizes = ["350x250mm"] }\n'


def is_pointy(mask):
    """Whether what is set in an array has a point at the top, and a flat side at the left."""
    rows, columns = np.nonzero(mask)
    top, left = rows.min() + 1, columns.min() + 1
    return mask[top].sum() < np.ptp(columns) / 8 and mask[:, left].sum() > np.ptp(rows) / 2.5


def red_in(image):
    return np.abs(np.asarray(image.convert("RGB"), int) - RED).max(axis=2) < 60


def test_single_sides_are_cut_out_with_a_point_at_the_top(make):
    game = make(POINTY + RED_CARD)
    image = Image.open(Path("out", export("png", game)["cards"][0]["front"]))
    assert image.size == (472, 546) and is_pointy(np.asarray(image)[..., 3] > 128)
    assert is_pointy(red_in(render(side(game))))
    svg = Path("out", export("svg", game)["cards"][0]["front"])
    Path("svg.png").write_bytes(bytes(resvg_py.svg_to_bytes(svg_path=str(svg), dpi=96)))
    assert is_pointy(np.asarray(Image.open("svg.png"))[..., 3] > 128)


def test_cut_files_follow_the_printed_tile(make):
    export("cutter", make(POINTY + RED_TILE))
    page = render("out/cards-hex-40mm-pointy-a4.pdf", 0, 10)
    assert is_pointy(red_in(page))
    stem = "out/cut-hex-40mm-pointy-a4-last"
    *_, cut = svgelements.SVG.parse(f"{stem}.svg", ppi=25.4).elements()
    assert cut.bbox() == pytest.approx(extent(page, RED, 10), abs=0.4)
    (line,) = ezdxf.readfile(f"{stem}.dxf").modelspace().query('*[layer=="CUT"]')
    assert np.ptp(line.get_points("xy"), axis=0) == pytest.approx((40, 46.19), abs=0.01)


@pytest.mark.parametrize(("target", "picture"), [("gamecrafter", "fronts/*"), ("tts", "*fronts*")])
def test_it_is_turned_to_fit_a_template_with_a_flat_top(make, target, picture):
    export(target, make('sizes = ["hex-large-pointy"]\n' + RED_TILE))
    (path,) = Path("out").glob(picture)
    left, top, right, bottom = extent(Image.open(path), RED, 300 / 25.4)
    assert (right - left, bottom - top) == pytest.approx((95.3, 82.55), abs=0.3)
    if target == "tts":
        assert '"SidewaysCard": true' in Path("out/game-saved-object.json").read_text("utf-8")


def test_the_safe_area_of_a_pointy_tile_reaches_into_its_top(make):
    dot = 'layouts.face.a = { type = "text", text = "o", box = { size = "4mm", center = [%s] } }'
    assert not problems(make(POINTY + dot % '"50%", "50% - 16.5mm"'))
    assert problems(make(POINTY + dot % '"50% - 16.5mm", "50%"'))


def test_the_box_names_what_it_holds_and_is_the_same_without_the_mat(write):
    run("export", "box", write(PIECES), "--out", "plain")
    said = run("export", "box", write(MAT + PIECES), "--out", "out").err
    assert 'leaves out the deck "mats"' in said and 'leaves out the deck "mats"' in notes_of("box")
    assert "5 cards, 7 tiles and 1 token" in text_of("out/box-a4.pdf")
    assert Path("out/box-a4.pdf").read_bytes() == Path("plain/box-a4.pdf").read_bytes()


def test_a_box_for_a_mat_alone_is_refused_by_its_name(write):
    said = run("export", "box", write(MAT + PIECES), "--deck", "mats", status=2).err
    assert 'deck "mats"' in said and "It needs paper of" in said


def test_the_leaflet_is_folded_for_the_box_without_the_mat(write):
    folded = [
        run("rules", write(toml, {"rules.md": "# Rules"}), "--format", "leaflet").out
        for toml in (PIECES, MAT + PIECES)
    ]
    assert folded[0] == folded[1]


@pytest.mark.parametrize(
    ("target", "options", "has_mat"),
    [
        ("png", "--dpi 50", True),
        ("svg", "", True),
        ("tts", "", True),
        ("cutter", "", False),
        ("cutter", "--paper a3", True),
        ("gamecrafter", "--nearest-sizes", False),
    ],
)
def test_a_mat_stops_no_export(write, target, options, has_mat):
    game = write(MAT + 'cards = [{ name = "Card" }]\n' + RED_CARD)
    decks = [deck["name"] for deck in export(target, game, *options.split())["decks"]]
    assert decks == ["main", "mats"][: 1 + has_mat]
    assert ('"mats" is left out' in notes_of(target)) != has_mat


def test_a_cutter_uses_a_decks_own_paper(write):
    export("cutter", write(MAT.replace('mm"]', 'mm"], paper = "a3"') + PIECES))
    assert Path("out/mats/cut-mats-350x250mm-a3.dxf").exists()
    assert Path("out/cut-standard-a4.dxf").exists()
