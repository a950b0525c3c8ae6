import io
from pathlib import Path
from xml.etree import ElementTree

import pypdf
import pytest
import resvg_py
from conftest import TITLE, run
from measure import MM, RED, WHITE, color_at, difference, halves, render, saved, side
from packs import RED_CARD, export
from PIL import Image

from cardgen.core.diagnostics import UsageError
from cardgen.exports.registry import targets
from cardgen.game.sizes import card_size


@pytest.mark.parametrize(
    ("options", "pixels", "dpi"),
    [
        ("png", (750, 1050), 300),
        ("png --bleed 0.125in", (825, 1125), 300),
        ("png --dpi 600 --size mini", (1050, 1500), 600),
    ],
)
def test_exact_pixels_filled_to_the_edge(make, options, pixels, dpi):
    target, *rest = options.split()
    (card,) = export(target, make(RED_CARD, "name,count\nOne,3"), *rest)["cards"]
    image = Image.open(f"out/{card['front']}")
    assert (image.size, round(image.info["dpi"][0]), card["count"]) == (pixels, dpi, 3)
    assert image.getcolors() == [(pixels[0] * pixels[1], RED)]
    assert "3 x One" in Path(f"out/{target}-notes.txt").read_text(encoding="utf-8")


def from_svg(path, size):
    png = resvg_py.svg_to_bytes(
        svg_string=Path(path).read_text("utf-8"), dpi=96, width=size[0], skip_system_fonts=True
    )
    return Image.open(io.BytesIO(png)).convert("RGBA")


def test_round_cards_are_clear_outside_their_edge(make):
    game = make(RED_CARD)
    png, svg = (
        f"out/{export(kind, game, '--size', 'round')['cards'][0]['front']}"
        for kind in ("png", "svg")
    )
    for image in (Image.open(png), from_svg(svg, (750,))):
        assert (image.getpixel((90, 90))[3], image.getpixel((375, 2))) == (0, (*RED, 255))
    assert color_at(side(game, "--size", "round"), 2, 2) == WHITE


def test_a_pdf_side_has_its_trim_box(make):
    page = pypdf.PdfReader(side(make(), "--bleed", "3mm")).pages[0]
    assert [float(edge) * MM for edge in page.trimbox] == pytest.approx(
        [3, 3, 66.5, 91.9], abs=0.01
    )


@pytest.mark.slow
@pytest.mark.parametrize("game", ["shelldry", "duel", "photo"])
def test_svg_matches_the_pdf(make, game):
    if game == "photo":
        art = 'layouts.face.art = { type = "image", src = "a.png", box = "bleed", fit = "cover", opacity = 0.5, rotate = 9 }'
        game = make(art + TITLE, files={"a.png": saved(halves((1600, 1200), "RGBA"))})
    pdfs, svgs = (export(kind, game, "--bleed", "2mm")["cards"] for kind in ("pdf", "svg"))
    for n, face in ((0, "front"), (0, "back"), (-1, "front")):
        wanted = render(f"out/{pdfs[n][face]}", 0, 10)
        drawn = from_svg(f"out/{svgs[n][face]}", wanted.size).resize(wanted.size)
        assert difference(wanted.reduce(5), drawn.reduce(5)) < 3.5


def test_names_stay_text_and_never_collide(make):
    names = ["R&D <3 {x}", "R&D <3 {x}", "r-d-3-x", "../up", "CON", "?"]
    cards = export("svg", make(cards="name\n" + "\n".join(names)))["cards"]
    assert len(list(Path("out/fronts").iterdir())) == len(names)
    for name, card in zip(names, cards, strict=True):
        assert ElementTree.parse(f"out/{card['front']}").findtext(".//{*}text") == name


def test_an_option_or_a_target_that_is_not_one():
    assert "does nothing for svg" in run("export", "svg", "--dpi", 600, status=2).err
    assert 'Did you mean "tts"' in run("export", "ttss", status=2).err


def test_a_refusal_is_data_and_names_no_flag_on_the_page():
    with pytest.raises(UsageError) as raised:
        targets()["gamecrafter"]().render_options([card_size("round")])
    refusal = raised.value.message
    assert (refusal.code, refusal.get("hint").get("size")) == ("shop-size-unknown", "round-large")
    assert "choose the size round-large" in refusal.sentences("preview")
