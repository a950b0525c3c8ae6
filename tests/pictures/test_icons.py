"""Tints, sprite sheets, gradients, fonts in SVG, and pan and zoom."""

import io

import pytest
import resvg_py
from conftest import notes, problems, system_font
from measure import (
    BLUE,
    GREEN,
    RED,
    WHITE,
    box_of,
    color_at,
    difference,
    halves,
    has_pixels,
    near,
    render,
    render_poppler,
    saved,
    side,
)
from PIL import Image

GROUND = 'layouts.face.ground = { type = "rect", box = "bleed", fill = "lime" }\n'
RING = 'd="M6 6h12v12H6zM10 10v4h4v-4z"'


def svg(body, root='viewBox="0 0 24 24"'):
    return f'<svg xmlns="http://www.w3.org/2000/svg" xmlns:xlink="http://www.w3.org/1999/xlink" {root}>{body}</svg>'


def placed(make, src, files, more="", ground=""):
    """24 mm square, 10 mm from the corner."""
    layout = f'layouts.face.art = {{ type = "image", src = "{src}", box = ["10mm", "10mm", "24mm", "24mm"]{more} }}'
    return make(ground + layout, files=files)


def ring(ink, ground, mode="RGBA", format="PNG"):
    image = Image.new("RGBA", (480, 480), ground)
    image.paste(ink, (120, 120, 360, 360))
    image.paste(ground, (200, 200, 280, 280))
    return saved(image.convert(mode), format)


VECTOR_ICONS = {
    "bare": svg(f"<path {RING}/>"),
    "white on a square": svg(f'<path d="M0 0h24v24H0z"/><path fill="#fff" {RING}/>'),
    "styled, on a square": svg(
        f'<path d="M0 0h24v24H0z" fill="#000" fill-opacity="1"/><g class="" style=""><path {RING} fill="#fff" fill-opacity="1"/></g>',
        'viewBox="0 0 24 24" style="height: 512px; width: 512px;"',
    ),
    "on a clear square": svg(
        f'<path d="M0 0h24v24H0z" fill="#fff" fill-opacity="0"/><path {RING}/>'
    ),
    "on a disc": svg(f'<circle cx="12" cy="12" r="12" fill="navy"/><path fill="gold" {RING}/>'),
    "pale, with a spacer": svg(
        f'<path d="M0 0h24v24H0z" fill="none"/><path {RING}/>',
        'height="24px" viewBox="0 0 24 24" width="24px" fill="#e8eaed"',
    ),
    "by class": svg(
        f'<style>.st0{{fill:rgb(35, 31, 32);}}</style><path class="st0" {RING}/>',
        'viewBox="0 0 24 24" x="0px" y="0px" role="img" aria-hidden="true" style="enable-background:new 0 0 24 24"',
    ),
    "stroked": svg(
        '<rect x="8" y="8" width="8" height="8"/>',
        'viewBox="0 0 24 24" fill="none" stroke="#333" stroke-width="4" class="icon"',
    ),
    "currentColor": svg(f'<path fill="currentColor" {RING}/>'),
    "currentColor on a square": svg(
        f'<rect width="24" height="24"/><path fill="currentColor" {RING}/>'
    ),
}
PIXEL_ICONS = {
    "black": ring(0xFF000000, 0),
    "white": ring((255, 255, 255, 255), (0, 0, 0, 0)),
    "white on black": ring((255, 255, 255, 255), (0, 0, 0, 255), "RGB"),
    "red on white": ring((200, 0, 0, 255), (255, 255, 255, 255), "P"),
    "a JPEG": ring((0, 0, 0, 255), (250, 250, 245, 255), "RGB", "JPEG"),
    "a hole painted white": svg('<path d="M6 6h12v12H6z"/><path fill="white" d="M10 10h4v4h-4z"/>'),
    "clipped": svg(
        f'<clipPath id="c"><rect width="24" height="24"/></clipPath><path clip-path="url(#c)" {RING}/>'
    ),
}


@pytest.mark.parametrize("name", [*VECTOR_ICONS, *PIXEL_ICONS])
def test_an_icon_is_tinted_whatever_it_was_drawn_in_and_on(make, name):
    files = {"icon.svg": (VECTOR_ICONS | PIXEL_ICONS)[name]}
    pdf = side(placed(make, "icon.svg", files, ', tint = "blue"', GROUND), "--strict")
    assert box_of(pdf, BLUE) == (16, 16, 28, 28)
    assert all(near(color_at(pdf, x, 22), GREEN) for x in (11, 14, 22))
    assert has_pixels(pdf) == (name in PIXEL_ICONS)


def test_a_picture_of_several_colours_is_left_with_a_warning(make):
    flag = svg(
        '<path d="M0 0h8v24H0z" fill="red"/><path d="M8 0h8v24H8z" fill="white"/><path d="M16 0h8v24h-8z" fill="lime"/>'
    )
    game = placed(make, "a.svg", {"a.svg": flag}, ', tint = "blue"')
    assert "several colours" in problems(game)[0]["cause"] and near(
        color_at(side(game), 12, 20), RED
    )


def test_color_alone_tints_nothing(make):
    pdf = side(
        placed(make, "a.svg", {"a.svg": svg(f'<path fill="red" {RING}/>')}, ', color = "blue"')
    )
    assert box_of(pdf, RED) == (16, 16, 28, 28)


@pytest.mark.parametrize(("tint", "color"), [("true", RED), ('"blue"', BLUE)])
def test_art_tints_an_icon_in_text(make, tint, color):
    toml = f'art.i = {{ src = "i.png", tint = {tint} }}\nlayouts.face.t = {{ type = "text", text = ":i:", box = "safe", size = "20mm", color = "red" }}'
    left, _, right, _ = box_of(
        side(make(toml, files={"i.png": PIXEL_ICONS["white on black"]})), color
    ).expected
    assert right - left == pytest.approx(10.5, abs=0.2)


SHEET = svg(
    f"""<defs><linearGradient id="g"><stop stop-color="red"/></linearGradient></defs>
    <symbol id="other" viewBox="0 0 9 9"><image href="gone.png"/><text font-family="Papyrus">x</text></symbol>
    <symbol id="symbol" viewBox="0 0 24 24" fill="url(#g)"><path {RING}/></symbol>
    <symbol id="user" viewBox="0 0 24 24"><use href="#symbol"/></symbol>
    <g transform="translate(50 20)" fill="red" style="display:none"><path id="shape" {RING}/><rect width="90" height="90" fill="blue"/></g>""",
    'viewBox="0 0 100 100" style="display: none"',
)


@pytest.mark.parametrize(
    ("id", "box"),
    [("symbol", (16, 16, 28, 28)), ("user", (16, 16, 28, 28)), ("shape", (10, 10, 34, 34))],
)
def test_a_sprite_is_picked_by_its_id(make, id, box):
    pdf = side(placed(make, f"sheet.svg#{id}", {"sheet.svg": SHEET}), "--strict")
    assert box_of(pdf, RED) == box and near(color_at(pdf, 22, 22), WHITE)
    assert has_pixels(pdf) == (id == "user")


def test_a_view_is_a_sprite_too(make):
    sheet = svg(
        f'<view id="v" viewBox="24 0 24 24"/><path {RING}/><path fill="red" transform="translate(24)" {RING}/>',
        'viewBox="0 0 48 24"',
    )
    assert box_of(side(placed(make, "s.svg#v", {"s.svg": sheet})), RED) == (16, 16, 28, 28)


def test_a_missing_sprite_is_named_and_a_hash_may_be_part_of_a_file_name(make):
    (problem,) = problems(placed(make, "sheet.svg#symbl", {"sheet.svg": SHEET}))
    assert problem["remedy"] == 'Did you mean "symbol"?' and problem["line"] == 3
    assert not problems(placed(make, "card#1.png", {"card#1.png": saved(halves())}))


def test_art_replaces_a_sprite_by_its_id(make, tmp_path):
    game = placed(
        make, "sheet.svg#symbol", {"sheet.svg": SHEET, "mine/symbol.png": saved(halves((800, 800)))}
    )
    assert box_of(side(game, "--art", game / "mine", "--strict"), BLUE) == (22, 10, 34, 34)


STOPS = '<stop offset=".2" stop-color="red"/><stop offset="60%" style="stop-color:gold;stop-opacity:.5"/><stop offset=".9" stop-color="#00f"/>'
BLOB = '<path d="M2 8C2 -4 22 2 22 14S6 28 2 8z" fill="url(#g)" {}/>'


@pytest.mark.parametrize(
    ("gradient", "more", "stays_vector"),
    [
        (f'<linearGradient id="g" y2="1">{STOPS}</linearGradient>', "", True),
        (f'<radialGradient id="g" fx=".3" fy="30%">{STOPS}</radialGradient>', 'opacity=".8"', True),
        (
            f'<linearGradient id="s">{STOPS}</linearGradient><linearGradient id="g" xlink:href="#s" gradientUnits="userSpaceOnUse" x1="2" x2="50%" gradientTransform="rotate(30 12 12) skewX(10)"/>',
            'transform="rotate(20 12 12)"',
            True,
        ),
        (
            f'<radialGradient id="g" gradientUnits="userSpaceOnUse" cx="0" cy="0" r="1" gradientTransform="matrix(9 3 -2 14 12 10)">{STOPS}</radialGradient>',
            'stroke="black" transform="scale(1 .7)"',
            True,
        ),
        (
            f'<linearGradient id="g" x2=".3" spreadMethod="reflect">{STOPS}</linearGradient>',
            "",
            False,
        ),
        (f'<linearGradient id="g">{STOPS}</linearGradient>', 'stroke="url(#g)"', False),
        (
            f'<linearGradient id="g">{STOPS}</linearGradient>',
            'stroke="black" stroke-width="3" opacity=".5"',
            False,
        ),
    ],
)
def test_gradients_stay_vector_where_they_come_out_the_same(make, gradient, more, stays_vector):
    source = svg(
        f"<defs>{gradient}</defs>{BLOB.format(more)}",
        'viewBox="0 0 24 24" width="240" height="240"',
    )
    pdf = side(placed(make, "a.svg", {"a.svg": source}), "--strict")
    wanted = Image.open(io.BytesIO(resvg_py.svg_to_bytes(svg_string=source, background="white")))
    for image in (render(pdf, 0, 10), render_poppler(pdf, 0, 10)):
        assert difference(wanted, image.crop((100, 100, 340, 340))) < (2.5 if stays_vector else 4)
    assert has_pixels(pdf) != stays_vector


def test_text_in_an_svg_finds_the_games_fonts(make):
    font = {"fonts/any name.ttf": system_font("NotoSerifHebrew-Bold.ttf").read_bytes()}
    word = {
        "a.svg": svg(
            '<text x="2" y="20" font-size="24" font-family="NotoSerifHebrew-Bold, \'Noto Serif Hebrew\'" fill="red">ש</text>'
        )
    }
    assert len(problems(placed(make, "a.svg", word))) == 2
    left, top, right, bottom = box_of(
        side(placed(make, "a.svg", word | font), "--strict"), RED
    ).expected
    assert right - left > 13 and bottom - top == pytest.approx(15.5, abs=1.5)


@pytest.mark.parametrize(
    ("cells", "red"),
    [(",,", (10, 10, 22, 34)), ("200%,-6mm,", (10, 10, 16, 34)), ("2,,30%", (10, 10, 31.6, 34))],
)
def test_each_card_pans_and_zooms_its_own_picture(make, cells, red):
    more = ', fit = "cover", zoom = "{zoom}", pan = ["{x}", "0"], focus = ["{focus}", "50%"]'
    files = {
        "a.png": saved(halves((1200, 1200))),
        "cards.csv": f"name,zoom,x,focus\nA,{cells}\nB,3,1mm,",
    }
    assert box_of(side(placed(make, "a.png", files, more), "--strict"), RED) == red


def test_a_zoomed_picture_is_checked_as_it_is_placed(make):
    files = {"a.png": saved(halves((400, 400)))}
    assert "141 dpi" in problems(placed(make, "a.png", files, ", zoom = 3"))[0]["cause"]
    assert (
        "bare"
        in problems(placed(make, "a.png", files, ', fit = "cover", pan = ["1mm", "0"]'))[0]["cause"]
    )


def test_a_sheet_without_an_id_is_not_left_blank_in_silence(make):
    files = {"s.svg": svg(f'<symbol id="a"><path {RING}/></symbol>')}
    assert "s.svg#a" in problems(placed(make, "s.svg", files))[0]["remedy"]
    assert "no id" in problems(placed(make, "s.svg#", files))[0]["cause"]


def test_the_credit_under_an_icon_is_left_out_with_a_note(make):
    lines = '<text y="27" font-size="2" font-family="Helvetica">Created by A</text><text y="29" font-size="2">from the Noun Project</text>'
    game = placed(
        make,
        "a.svg",
        {"a.svg": svg(f"<path {RING}/>{lines}", 'viewBox="0 0 24 30"')},
        ', tint = "blue"',
    )
    assert box_of(pdf := side(game, "--strict"), BLUE) == (10, 10, 34, 34) and not has_pixels(pdf)
    assert "Created by A from the Noun Project" in notes(game)[0]["cause"]


def test_a_bad_tint_in_art_is_told_once(make):
    toml = 'art.i = { src = "i.png", tint = "bleu" }\nlayouts.face.t = { type = "text", text = ":i:", box = "safe" }'
    (problem,) = problems(make(toml, "name\nA\nB", {"i.png": PIXEL_ICONS["black"]}))
    assert (problem["key"], problem["line"]) == ("art", 3)


@pytest.mark.parametrize(
    ("file", "expected"),
    [
        (svg(f"<path {RING}/>"), BLUE),
        (ring("black", "white", "RGB"), BLUE),
        (svg(f'<path fill="red" {RING}/>'), RED),
        (ring("red", (0, 0, 0, 0)), RED),
        (saved(halves((480, 480))), RED),
    ],
    ids=["black", "black on white", "red", "red pixels", "two colours"],
)
def test_keep_colors_tints_only_what_has_no_colour(make, file, expected):
    name = "a.svg" if isinstance(file, str) else "a.png"
    game = placed(make, name, {name: file}, ', tint = "blue", keep_colors = true')
    assert near(color_at(side(game, "--strict"), 18, 18), expected)
