import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from conftest import problems, run
from measure import (
    BLACK,
    BLUE,
    GREEN,
    RED,
    color_at,
    difference,
    extent,
    halves,
    near,
    objects,
    render,
    saved,
    side,
)
from PIL import Image, ImageCms

from cardgen.host.bundled import ASSETS

LAYOUT = """
layouts.face.under = { type = "rect", box = "bleed", fill = "#00ff00" }
layouts.face.art = { type = "image", src = "{art}", box = ["5mm", "5mm", "40mm", "30mm"] }
"""
PRESS = str(ASSETS / "profiles" / "ISOcoated_v2_300_bas.icc")


def placed(make, data, name="a.png", typed=None, layout=LAYOUT, **others):
    return make(layout, f"name,art\nOne,{typed or name}", {name: data, **others})


def both(game):
    pdf = side(game, "--strict")
    return color_at(pdf, 15, 20), color_at(pdf, 35, 20)


def sideways(format):
    exif = Image.Exif()
    exif[0x0112] = 6
    return saved(halves().rotate(90, expand=True), format, exif=exif)


def svg(body, size='viewBox="0 0 40 30"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {size}>{body}</svg>'


HALVES = (
    '<rect width="20" height="30" fill="#f00"/><rect x="20" width="20" height="30" fill="#00f"/>'
)
FORMS = {
    **{format: saved(halves(), format) for format in ("PNG", "JPEG", "WEBP", "TIFF")},
    **{f"rotated {format}": sideways(format) for format in ("PNG", "JPEG", "WEBP", "TIFF")},
    "palette": saved(halves(mode="P")),
    "progressive": saved(halves(), "JPEG", progressive=True),
    "cmyk jpeg": saved(halves(mode="CMYK"), "JPEG"),
    "cmyk tiff": saved(halves(mode="CMYK"), "TIFF"),
    "huge": saved(halves((4000, 3000)), "JPEG"),
    "svg": svg(HALVES),
    "svg in mm": svg(f'<g transform="scale(3.7795)">{HALVES}</g>', 'width="40mm" height="30mm"'),
    "svg with no size": svg(HALVES, ""),
    "svg classes": svg("<style>.a{fill:red}</style>" + HALVES.replace('fill="#f00"', 'class="a"')),
    "svg gradient": svg(
        '<linearGradient id="g"><stop offset=".4" stop-color="red"/><stop offset=".6" stop-color="blue"/>'
        '</linearGradient><rect width="40" height="30" fill="url(#g)"/>'
    ),
    "svg mask": svg(
        '<mask id="m"><rect width="20" height="30" fill="#fff"/></mask><rect width="40" height="30" '
        'fill="blue"/><rect width="40" height="30" fill="red" mask="url(#m)"/>'
    ),
    "svg filter": svg(
        '<filter id="f" x="0" y="0" width="1" height="1"><feFlood flood-color="red"/></filter>'
        + HALVES.replace('fill="#f00"', 'filter="url(#f)"')
    ),
}


@pytest.mark.parametrize("form", FORMS)
def test_same_picture(make, form):
    left, right = both(placed(make, FORMS[form]))
    assert near(left, RED) and near(right, BLUE)


def test_sixteen_bit_grey_is_scaled_and_not_clipped(make):
    deep = Image.fromarray(np.full((600, 800), 0x8000, np.uint16))
    assert near(both(placed(make, saved(deep)))[0], (128, 128, 128), 2)


@pytest.mark.parametrize("mode", ["RGBA", "LA", "P"])
def test_transparency(make, mode):
    image = Image.new("RGBA", (800, 600), (0, 0, 0, 0))
    image.paste((0, 0, 0, 255), (0, 0, 400, 600))
    data = saved(image.quantize(2) if mode == "P" else image.convert(mode))
    assert both(placed(make, data)) == (BLACK, GREEN)


def test_an_embedded_profile_is_applied(make):
    cyan = Image.new("CMYK", (800, 600), (255, 0, 0, 0))
    wanted = ImageCms.profileToProfile(
        cyan, PRESS, ImageCms.createProfile("sRGB"), outputMode="RGB"
    )
    seen = both(placed(make, saved(cyan, "JPEG", icc_profile=Path(PRESS).read_bytes())))[0]
    assert near(seen, wanted.getpixel((0, 0)), 4) and not near(seen, (0, 255, 255), 40)


def test_backslashes_and_the_wrong_case(make):
    assert near(both(placed(make, FORMS["PNG"], "art/Red One.png", "Art\\red one.PNG"))[0], RED)


def images_in(pdf):
    return [item for item in objects(pdf) if item.get("/Subtype") == "/Image"]


def test_plain_svg_stays_vector_and_a_jpeg_is_embedded_once_untouched(make):
    assert not images_in(side(placed(make, FORMS["svg"])))
    game = make(LAYOUT, "name,art\n" + "c,a.jpg\n" * 30, {"a.jpg": FORMS["JPEG"]})
    run("build", game, "--only", "cards", "--out", "out")
    assert Path("out/cards-standard-a4.pdf").read_bytes().count(FORMS["JPEG"]) == 1


def test_a_large_photo_is_resampled_to_its_printed_size(make):
    (image,) = images_in(side(placed(make, FORMS["huge"])))
    assert image["/Width"] == round(40 / 25.4 * 400)


@pytest.mark.parametrize(("focus", "color"), [("0%", RED), ("100%", BLUE)])
def test_cover_keeps_its_focus_in_view(make, focus, color):
    layout = LAYOUT.replace(
        '"40mm", "30mm"]', f'"15mm", "30mm"], fit = "cover", focus = ["{focus}", "50%"]'
    )
    pdf = side(placed(make, FORMS["PNG"], layout=layout))
    assert extent(render(pdf, 0, 10), color, 10) == pytest.approx((5, 5, 20, 35), abs=0.15)


def vast_png():
    header = b"IHDR" + struct.pack(">IIBB3x", 12000, 9000, 8, 2)
    small = saved(Image.new("RGB", (1, 1)))
    return small[:12] + header + zlib.crc32(header).to_bytes(4) + small[33:]


BAD = {
    "cut-off png": (FORMS["PNG"][:900], "corrupt"),
    "cut-off jpeg": (FORMS["JPEG"][:2000], "corrupt"),
    "not a picture": (b"hello", "corrupt"),
    "broken svg": ("<svg><g></svg>", "corrupt"),
    "vast": (vast_png(), "over 100 megapixels"),
    "coarse": (saved(halves((200, 150))), "prints at 127 dpi"),
    "link out": (svg('<image xlink:href="../secret.png" width="9" height="9"/>'), "outside"),
    "link to the web": (svg('<image href="https://example.org/a.png"/>'), "outside"),
    "use out": (svg('<use href="../other.svg#a"/>'), "outside"),
    "css out": (svg("<style>@import 'x.css';</style>"), "outside"),
    "entities": ('<!DOCTYPE svg [<!ENTITY a "x"><!ENTITY b "&a;&a;">]>' + svg("&b;"), "entities"),
    "dangling": (svg('<use href="#gone"/>' + HALVES), '"#gone"'),
    "variables": (svg("<style>rect{fill:var(--c)}</style>" + HALVES), "CSS variables"),
    "unknown font": (svg('<text y="9" font-family="Papyrus">Hi</text>'), "Papyrus"),
}


@pytest.mark.parametrize("form", BAD)
def test_a_bad_picture_is_reported_at_its_card_and_element(make, form):
    Path("secret.png").write_bytes(FORMS["PNG"])
    (found,) = problems(placed(make, BAD[form][0]))
    assert BAD[form][1] in found["cause"]
    assert (found["card"], found["row"], found["key"]) == ("One", 2, "layouts.face.art")


def test_an_svg_may_show_a_picture_from_the_folder(make):
    linked = svg('<image href="b.png" width="40" height="30"/>')
    assert near(both(placed(make, linked, "a.svg", **{"b.png": FORMS["PNG"]}))[1], BLUE)


@pytest.mark.parametrize("typed", ["../secret.png", "link.png", "ABSOLUTE", "assets:../README.md"])
def test_the_folder_boundary(make, typed):
    secret = Path("secret.png").resolve()
    secret.write_bytes(FORMS["PNG"])
    game = placed(make, b"", typed=typed.replace("ABSOLUTE", str(secret)))
    try:
        (game / "link.png").symlink_to(secret)
    except OSError:
        pytest.skip("needs symbolic links")
    assert "outside the game folder" in problems(game)[0]["cause"]


@pytest.mark.parametrize(
    "body",
    [
        '<path d="M2 15Q10 0 20 15S38 28 38 15z"/>',
        '<path d="M2 15C5 0 15 0 20 15S38 28 38 15a9 9 0 0 1-20 9z" stroke="#f00" fill="none"/>',
        '<g><metadata><rect width="40" height="30"/></metadata><circle cx="9" cy="9" r="8"/></g>',
        '<g x="20" r="9"><rect width="15" height="15"/><circle cx="30" cy="20"/></g>',
        '<ellipse cx="20" cy="15" rx="12"/>',
        '<g transform="rotate(20 20 15) scale(1 .5)"><rect x="9" y="9" width="20" height="30" rx="5"/></g>',
    ],
    ids=range(6),
)
def test_an_svg_looks_as_resvg_draws_it_whichever_way_it_is_kept(make, body):
    seen = render(side(placed(make, svg(body))), 0, 10).crop((50, 50, 450, 350))
    png = resvg_py.svg_to_bytes(svg_string=svg(body), width=400, background="#00ff00")
    assert difference(seen, Image.open(io.BytesIO(png))) < 2


def test_a_whole_card_picture_takes_its_colour_and_may_be_any_shape(make):
    layout = 'layouts.face.art = { type = "image", src = "{art}", fit = "card", color = "red" }'
    tinted = svg('<rect width="25" height="35" fill="currentColor"/>', 'viewBox="0 0 25 35"')
    for data in (tinted, saved(Image.new("RGB", (20_000, 3), RED))):
        assert color_at(side(placed(make, data, layout=layout)), 30, 9) == RED
