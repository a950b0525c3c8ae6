"""A theme that prints every picture in grey."""

import base64
import io
import re
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from conftest import run
from measure import (
    RED,
    color_at,
    halves,
    has_pixels,
    near,
    objects,
    page_count,
    render,
    saved,
    side,
)
from PIL import Image

THEME = "themes.grey.grey_pictures = true\n"
SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 8 6">{}</svg>'
HALVES = '<path d="M0 0h4v6H0z" fill="red"/><path d="M4 0h4v6H4z" fill="blue"/>'
FILES = {
    "photo.jpg": saved(halves((2400, 1800)), "JPEG"),
    "flat.png": saved(halves()),
    "page.pdf": saved(halves(), "PDF"),
    "plain.svg": SVG.format(HALVES),
    "masked.svg": SVG.format(
        f'<mask id="m"><path d="M0 0h8v6H0z" fill="#fff"/></mask><g mask="url(#m)">{HALVES}</g>'
    ),
    "fancy.svg": SVG.format(
        '<linearGradient id="g"><stop stop-color="red"/><stop offset="1" stop-color="blue"/>'
        '</linearGradient><circle cx="4" cy="3" r="2" fill="url(#g)" stroke="lime"/>'
    ),
    "dot.svg": SVG.format('<circle cx="4" cy="3" r="2" fill="currentColor"/>'),
}


def game_of(make, settings, more=THEME, files=None, cards="name\nOne"):
    element = f"layouts.face.art = {{ {settings} }}"
    return make(f'sizes = ["40x30mm"]\n{more}\n{element}', cards, FILES | (files or {}))


def colorfulness(image):
    return np.ptp(np.asarray(image.convert("RGB"), int), axis=2).max()


@pytest.mark.parametrize("fit", ["cover", "card"])
@pytest.mark.parametrize("src", ["photo.jpg", "flat.png", "page.pdf", "plain.svg", "masked.svg"])
def test_every_kind_of_picture_turns_the_same_greys(make, src, fit):
    game = game_of(make, f'type = "image", src = "{src}", fit = "{fit}"')
    pdf = side(game, "--theme", "grey")
    assert colorfulness(render(pdf)) == 0
    assert near(color_at(pdf, 10, 15), (76,) * 3, 2) and near(color_at(pdf, 30, 15), (29,) * 3, 2)
    assert near(color_at(side(game), 10, 15), RED)


@pytest.mark.parametrize(
    "settings",
    [
        'type = "image", src = "fancy.svg"',
        'type = "image", src = "dot.svg", tint = "red"',
        'type = "text", text = ":dot: :fancy:", box = "safe", size = "20pt"',
    ],
)
def test_gradients_tints_and_icons_turn_grey_and_stay_vectors(make, settings):
    art = 'art = { dot = { src = "dot.svg", tint = "red" }, fancy = "fancy.svg" }'
    game = game_of(make, settings, THEME + art)
    assert colorfulness(render(side(game))) > 200
    pdf = side(game, "--theme", "grey")
    assert colorfulness(render(pdf)) == 0 and np.asarray(render(pdf)).min() < 128
    assert not has_pixels(pdf)


def test_what_is_clear_stays_clear_and_shapes_keep_their_colour(make):
    picture = halves(mode="RGBA")
    picture.paste((0, 0, 0, 0), (400, 0, 800, 600))
    ground = 'layouts.face.ground = { type = "rect", box = "bleed", fill = "red" }'
    game = game_of(make, 'type = "image", src = "a.png"', THEME + ground, {"a.png": saved(picture)})
    pdf = side(game, "--theme", "grey")
    assert (color_at(pdf, 10, 15), color_at(pdf, 30, 15)) == ((76,) * 3, RED)


def test_a_theme_takes_the_setting_from_the_default_unless_it_has_its_own(make):
    themes = "themes = { default.grey_pictures = true, other = {}, full.grey_pictures = false }"
    game = game_of(make, 'type = "image", src = "plain.svg"', themes)
    assert colorfulness(render(side(game, "--theme", "other"))) == 0
    assert colorfulness(render(side(game, "--theme", "full"))) == 255


def test_a_photo_on_many_cards_is_stored_once_as_a_jpeg(make):
    noise = np.random.default_rng(1).integers(0, 255, (600, 800, 3), np.uint8)
    settings = 'type = "image", src = "a.jpg", opacity = "{ink}"'
    files = {"a.jpg": saved(Image.fromarray(noise), "JPEG")}
    game = game_of(make, settings, files=files, cards="name,ink\nA,1\nB,0.9\nC,0.8")
    run("build", game, "--theme", "grey", "--only", "cards", "--out", "out")
    found = objects(next(Path("out").glob("cards-*.pdf")))
    (image,) = (each for each in found if each.get("/Subtype") == "/Image")
    assert "DCTDecode" in str(image["/Filter"])


def test_every_output_is_grey(make):
    embedded = base64.b64encode(saved(halves((80, 60)))).decode()
    rules = (
        "# Rules\n\nTake :dot:.\n\n![A](photo.jpg)\n\n![B](plain.svg)\n\n"
        f'![C](data:image/png;base64,{embedded})\n\n{{{{cards "One"}}}}\n'
    )
    more = (
        'themes.grey.colors = { ink = "black", accent = "black", tint = "white" }\n'
        'art.dot = { src = "dot.svg", tint = "red" }\n'
    )
    settings = 'type = "image", src = "flat.png", fit = "card"'
    game = game_of(make, settings, THEME + more, {"rules.md": rules})
    run("build", game, "--theme", "grey", "--out", "out", "--only", "cards", "--only", "rules")
    run("rules", game, "--theme", "grey", "--format", "html", "--out", "html")
    for target in ("png", "svg"):
        run("export", target, game, "--theme", "grey", "--out", target)
    pdfs = list(Path("out").glob("*.pdf"))
    images = [render(pdf, page) for pdf in pdfs for page in range(page_count(pdf))]
    images += map(Image.open, Path("png").rglob("*.png"))
    drawn = (resvg_py.svg_to_bytes(svg_path=str(p), dpi=96) for p in Path("svg").rglob("*.svg"))
    images += (Image.open(io.BytesIO(png)) for png in drawn)
    html = next(Path("html").glob("*.html")).read_text("utf-8")
    in_html = re.findall(r"data:image/(?:png|jpeg);base64,([\w+/=]+)", html)
    images += (Image.open(io.BytesIO(base64.b64decode(data))) for data in in_html)
    assert len(pdfs) >= 2 and len(in_html) >= 3 and "#ff0000" not in html
    assert max(map(colorfulness, images)) == 0
