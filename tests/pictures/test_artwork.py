"""Small art matches resvg, and a picture of a whole card covers the card and its bleed."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from conftest import notes, problems, run
from measure import (
    BLUE,
    GREEN,
    RED,
    color_at,
    extent,
    halves,
    near,
    objects,
    render,
    render_poppler,
    saved,
    side,
)
from PIL import Image

WHOLE = 'layouts.face.art = { type = "image", src = "a.png", fit = "card" }\n'
LINK = '<image href="gone.png" width="9" height="9" id="i"/>'


def svg(body, view="0 0 24 24"):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{view}">{body}</svg>'


def placed(make, source):
    """An inch square, half an inch from the corner."""
    layout = 'layouts.face.art = { type = "image", src = "a.svg", color = "blue", box = ["0.5in", "0.5in", "1in", "1in"] }'
    return make(layout, files={"a.svg": source})


def exported(game):
    run("export", "png", game, "--strict", "--out", "out")
    return np.asarray(
        Image.open(next(Path("out/fronts").iterdir())).crop((150, 150, 450, 450)), int
    )


def by_resvg(source):
    # Its own `width` would scale a size that it has first rounded to whole pixels.
    sized = source.replace("<svg ", '<svg width="300" height="300" ', 1)
    png = resvg_py.svg_to_bytes(svg_string=sized, background="white")
    return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"), int)


@pytest.mark.slow
@pytest.mark.parametrize(
    "mark",
    [
        '<circle cx="{x}" cy="{y}" r="8" fill="#fff" stroke="#000" stroke-width=".4"/>',
        '<path d="M{x} {y}h19" stroke="#000" stroke-width="1.1"/>',
        '<g transform="translate({x} {y}) scale(.1)"><path d="M0 0L170 90" stroke="#000" stroke-width="5"/></g>',
        '<rect x="{x}" y="{y}" width="18" height=".5"/>',
        '<rect x="{x}" y="{y}" width="7" height="7"/>',
    ],
)
def test_hairlines_are_as_light_as_resvg_draws_them(make, mark):
    grid = range(10, 620, 20)
    source = svg("".join(mark.format(x=x, y=y) for x in grid for y in grid), "0 0 640 640")
    assert exported(placed(make, source)).mean() == pytest.approx(by_resvg(source).mean(), abs=3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "view"),
    [
        ('<circle cx="12" cy="12" fill="#c00"/>', "0 0 24 24"),
        ('<rect x="5" y="5" height="10"/>', "0 0 24 24"),
        ('<rect x="15" y="15" width="-10" height="-10" stroke="#000"/>', "0 0 24 24"),
        ('<path d="M2 12h20"/>', "0 0 24 24"),
        ('<path d="M2 12h20M2 2h5v5z"/>', "0 0 24 24"),
        ('<line x1="4" y1="4" x2="20" y2="20" fill="#c00"/>', "0 0 24 24"),
        ('<rect width="16" height="16" fill="#01FE03"/><desc>currentColor</desc>', "0 0 24 24"),
        ('<polygon points="2,2 20.5.5 12,20"/>', "-4 -8 32 32"),
        ('<rect width="9" height="9" transform="translate(9px) bend(2)"/>', "0 0 24 24"),
        ('<circle cx="1000000" cy="1000000" r="800000"/>', "0 0 2000000 2000000"),
        ('<path d="M.0624 .0656H.4412L.2555 .4744z"/>', "0 0 .5 .5"),
        ('<path d="M50002 50002h20v20z"/>', "50000 50000 24 24"),
        ('<circle cx="0" cy="0" r="23"/>', "0 0 24 24"),
        (
            '<circle cx="6" cy="12" r="3" fill="none" stroke="#000" transform="scale(2 1)"/>',
            "0 0 24 24",
        ),
    ],
)
def test_an_svg_looks_as_resvg_draws_it(make, body, view):
    game, wanted = placed(make, svg(body, view)), by_resvg(svg(body, view))
    in_poppler = np.asarray(
        render_poppler(side(game), 0, 300 / 25.4).crop((150, 150, 450, 450)), int
    )
    assert np.abs(exported(game) - wanted).mean() < (0.05 if wanted.min() == 255 else 1)
    assert np.abs(in_poppler - wanted).mean() < (0.05 if wanted.min() == 255 else 2)


def test_a_plain_svg_of_any_scale_stays_vector(make):
    pdf = side(placed(make, svg('<circle cx="1e6" cy="1e6" r="800000"/>', "0 0 2e6 2e6")))
    assert not [item for item in objects(pdf) if item.get("/Subtype") == "/Image"]


@pytest.mark.parametrize(
    "layer",
    [
        f'<g style="display:none">{LINK}</g>',
        f'<g display="none"><g>{LINK}<use href="other.svg#a"/></g></g>',
        f'<g visibility="hidden">{LINK}</g>',
        f'<style>.a, .b {{ display: none }}</style><g class="b">{LINK}</g>',
        f'<g opacity="0">{LINK}<text font-family="Papyrus">x</text></g>',
        f"<defs>{LINK}</defs>",
    ],
)
def test_a_dead_link_in_a_hidden_layer_does_no_harm(make, layer):
    game = placed(make, svg(f'<rect width="24" height="24" fill="#0f0"/>{layer}'))
    assert near(color_at(side(game, "--strict"), 20, 20), GREEN)


@pytest.mark.parametrize(
    "layer",
    [
        f'<g display="none">{LINK}</g><use href="#i"/>',
        f'<g visibility="hidden"><g visibility="visible">{LINK}</g></g>',
        f'<g opacity="0.5">{LINK}</g>',
    ],
)
def test_a_dead_link_that_would_show_is_an_error(make, layer):
    assert '"gone.png" is missing' in problems(placed(make, svg(layer)))[0]["cause"]


@pytest.mark.parametrize(("depth", "kind"), [(1, 0), (2, 0), (4, 0), (8, 0), (16, 0), (16, 2)])
def test_a_pngs_clear_colour_at_every_depth(make, depth, kind):
    """The left half is the clear colour, and the right half is black."""
    clear, samples = max(1, 2**depth * 2 // 3), 3 if kind else 1
    bits = f"{clear:0{depth}b}" * samples * 200 + "0" * depth * samples * 200
    row = b"\0" + int(bits, 2).to_bytes(len(bits) // 8)
    chunks = {
        b"IHDR": struct.pack(">IIBB3x", 400, 400, depth, kind),
        b"tRNS": clear.to_bytes(2) * samples,
        b"IDAT": zlib.compress(row * 400),
        b"IEND": b"",
    }
    png = b"\x89PNG\r\n\x1a\n" + b"".join(
        len(data).to_bytes(4) + name + data + zlib.crc32(name + data).to_bytes(4)
        for name, data in chunks.items()
    )
    layout = """layouts.face.ground = { type = "rect", box = "bleed", fill = "#0f0" }
layouts.face.art = { type = "image", src = "a.png", box = ["10mm", "10mm", "20mm", "20mm"] }"""
    pdf = side(make(layout, files={"a.png": png}))
    assert near(color_at(pdf, 15, 20), GREEN) and near(color_at(pdf, 25, 20), (0, 0, 0))


def all_round(pdf):
    image = np.asarray(render(pdf), int)
    return np.concatenate([image[2], image[-3], image[:, 2], image[:, -3]])


@pytest.mark.parametrize("fringe", [1, 3])
def test_a_pale_fringe_is_not_drawn_out_as_bleed(make, fringe):
    picture = Image.new("RGB", (750, 1050), "white")
    picture.paste(BLUE, (fringe, fringe, 750 - fringe, 1050 - fringe))
    pdf = side(make(WHOLE, files={"a.png": saved(picture)}), "--bleed", "3mm", "--strict")
    assert np.abs(all_round(pdf) - BLUE).max() < 12


@pytest.mark.parametrize("size", [(1050, 750), (1125, 825)])
def test_a_sideways_picture_is_turned_so_that_front_and_back_agree(make, size):
    game = make(WHOLE + WHOLE.replace("face", "back"), files={"a.png": saved(halves(size))})
    assert all("turned a quarter" in note["cause"] for note in notes(game)) and notes(game)
    assert extent(render(side(game, "--strict")), RED, 4) == pytest.approx(
        (0, 0, 63.5, 44.5), abs=0.5
    )
    assert extent(render(side(game, name="backs/*")), RED, 4) == pytest.approx(
        (0, 44.5, 63.5, 89), abs=0.5
    )
    game = make(WHOLE.replace("fit", "rotate = -90, fit"), files={"a.png": saved(halves(size))})
    assert extent(render(side(game, "--strict")), RED, 4) == pytest.approx(
        (0, 44.5, 63.5, 89), abs=0.5
    )
    assert not notes(game)


@pytest.mark.parametrize(
    "turned",
    [
        'type = "group", use = "ground", box = { size = ["3.5in", "2.5in"] }, rotate = 90',
        'type = "group", use = "ground", box = ["0", "0", "20mm", "30mm"], rotate = 180',
        'type = "group", use = "ground", rotate = 30',
        'type = "rect", box = "bleed", fill = "#0f0", rotate = -90',
    ],
)
def test_a_turned_bleed_box_covers_the_bleed(make, turned):
    ground = 'layouts.ground.all = { type = "rect", box = "bleed", fill = "#0f0" }'
    pdf = side(
        make(f"layouts.face.turned = {{ {turned} }}\n{ground}"), "--bleed", "3.175mm", "--strict"
    )
    assert np.abs(all_round(pdf) - GREEN).max() == 0


def test_a_large_png_has_no_seams_between_its_bands(make):
    ground = (
        'layouts.face.all = { type = "rect", box = "bleed", fill = { stops = ["red", "blue"] } }'
    )
    run("export", "png", make(ground), "--size", "round", "--dpi", "1200", "--out", "out")
    image = np.asarray(Image.open("out/fronts/1-one.png"), int)
    assert image.shape == (3000, 3000, 4) and np.abs(np.diff(image[5:-5, 1500], axis=0)).max() <= 2
    assert image[..., 3].mean() == pytest.approx(255 * np.pi / 4, abs=0.5)
