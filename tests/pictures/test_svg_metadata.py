"""Pictures inside an SVG print rightly and leak nothing, and a copied SVG loses its notes."""

import base64
import re
from pathlib import Path

import pytest
from conftest import run
from measure import BLUE, RED, color_at, difference, halves, near, render, saved, side
from PIL import Image

from cardgen.pictures.svg.strip_metadata import picture_without_metadata

LAYOUT = (
    'layouts.face.art = { type = "image", src = "a.svg", box = ["5mm", "5mm", "40mm", "30mm"] }'
)
SPACES = (
    'xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" '
    'xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape" xmlns:i="urn:adobe" '
    'xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"'
)


def photo(format="JPEG"):
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x010F: "PRIVATE camera"})
    return saved(halves().rotate(90, expand=True), format, exif=exif)


def uri(data, kind="jpeg"):
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def showing(href, more="", attributes=""):
    image = f'<image xlink:href="{href}" width="40" height="30"/>'
    return f'<svg {SPACES} viewBox="0 0 40 30" {attributes}>{more}{image}</svg>'


def unpacked(data):
    """The bytes, and those of everything that is embedded in them."""
    inner = re.findall(rb"base64,([\w+/=]+)", data)
    return data + b"".join(unpacked(base64.b64decode(each)) for each in inner)


HOLDERS = {
    "embedded": showing(uri(photo())),
    "linked": showing("photo.jpg"),
    "nested": showing(uri(showing(uri(photo())).encode(), "svg+xml")),
    **{kind: showing(uri(photo(kind), kind)) for kind in ("png", "webp", "tiff", "avif")},
    "bmp": showing(uri(saved(halves(), "BMP"), "bmp")),
}


@pytest.mark.slow
@pytest.mark.parametrize("form", HOLDERS)
def test_a_photo_in_an_svg_prints_upright_and_without_its_metadata(make, form):
    game = make(LAYOUT, files={"a.svg": HOLDERS[form], "photo.jpg": photo()})
    pdf = side(game, "--strict")
    assert near(color_at(pdf, 8, 8), RED) and near(color_at(pdf, 42, 32), BLUE)
    run("export", "svg", game, "--out", "out")
    for path in (pdf, *Path("out").rglob("*.svg")):
        assert b"PRIVATE" not in unpacked(path.read_bytes())


def test_a_copy_loses_its_editors_notes_and_draws_the_same(make):
    notes = """<!-- PRIVATE --><!-- Icons, License: CC BY 4.0 --><?xpacket PRIVATE?>
    <metadata xmlns:cc="urn:cc"><cc:license cc:resource="https://example.org/by"/>
    <cc:creator><cc:title>A Painter</cc:title></cc:creator><cc:source>PRIVATE</cc:source></metadata>
    <i:pgf>PRIVATE</i:pgf><desc>PRIVATE</desc><style>/* PRIVATE */ g > rect { fill: teal }</style>
    <g id="sketch" inkscape:label="Sketch" display="none" inkscape:export-filename="PRIVATE.png">
    <image sodipodi:absref="/PRIVATE/a.png" xlink:href="file:///PRIVATE/a.png"/></g>"""
    svg = HOLDERS["nested"].replace("<image", f"{notes}<image", 1)
    svg = svg.replace("</svg>", '<g><rect width="9" height="9"/></g></svg>')
    svg = svg.replace("viewBox", 'sodipodi:docname="PRIVATE" content="PRIVATE" viewBox')
    copy = picture_without_metadata(svg.encode(), "a.svg")
    assert b"PRIVATE" not in unpacked(copy)
    for kept in (b'inkscape:label="Sketch"', b'id="sketch"', b"CC BY 4.0", b"org/by A Painter"):
        assert kept in copy
    before, after = (render(side(make(LAYOUT, files={"a.svg": each}))) for each in (svg, copy))
    assert difference(before, after) == 0
    assert picture_without_metadata(copy, "a.svg") == copy
