"""Emoji that differ only by colour, and marks that enclose a character."""

import colorsys
from pathlib import Path

import numpy as np
import pytest
import resvg_py
from conftest import run, system_font
from measure import BLACK, MM, extent, letters, near, render, side, text_of
from PIL import Image

# The middle of a first sign that is 20 mm high, in millimetres.
MIDDLE = 17.7, 14
HUES = {"red": 0, "orange": 30, "yellow": 50, "green": 125, "blue": 215, "purple": 277}
SIGNS = {
    "red": "🔴 🟥 ❤️ 📕 🍎 🔺 🔻",
    "orange": "🟠 🟧 🧡 🔶 🔸 📙",
    "yellow": "🟡 🟨 💛",
    "green": "🟢 🟩 💚 📗 🍏",
    "blue": "🔵 🟦 💙 🔷 🔹 📘",
    "purple": "🟣 🟪 💜",
}
LAYOUT = """
[layouts.face]
ground = { type = "rect", box = "bleed", fill = "{ground}" }
t = { type = "text", text = "{text}", box = ["5mm", "5mm", "53mm", "60mm"], size = "20mm", color = "{ink}" }
"""


def fronts(make, texts, target="pdf", ground="white", ink="black"):
    rows = "".join(f"c{n:02},{text},{ground},{ink}\n" for n, text in enumerate(texts))
    out = Path(f"{target}-{ground}")
    run("export", target, make(LAYOUT, f"name,text,ground,ink\n{rows}"), "--strict", "--out", out)
    return sorted(out.glob("fronts/*")) or sorted(out.glob("*.pdf"))


def middle_of(image, per_mm=4):
    """Its colour, which must be even, as hatching is not."""
    x, y = (int(per_mm * at) for at in MIDDLE)
    patch = np.asarray(image.convert("RGB"), int)[y - per_mm : y + per_mm, x - per_mm : x + per_mm]
    assert np.ptp(patch, axis=(0, 1)).max() < 6
    return tuple(patch[0, 0])


def has_hue(color, name):
    hue, saturation, _ = colorsys.rgb_to_hsv(*(part / 255 for part in color))
    return saturation > 0.4 and abs((360 * hue - HUES[name] + 180) % 360 - 180) < 14


def test_signs_print_solid_in_their_colour_and_can_be_copied(make):
    wanted = [(sign, name) for name, signs in SIGNS.items() for sign in signs.split()]
    for pdf, (sign, name) in zip(fronts(make, [s for s, _ in wanted]), wanted, strict=True):
        assert has_hue(middle_of(render(pdf)), name), sign
        assert text_of(pdf) == sign


@pytest.mark.parametrize(("ground", "ink"), [("white", "black"), ("black", "white")])
def test_black_and_white_signs_show_on_any_ground(make, ground, ink):
    for n, pdf in enumerate(fronts(make, "⚫⚪⬛⬜🖤🤍", ground=ground, ink=ink)):
        image = render(pdf)
        assert near(middle_of(image), (255 * (n % 2),) * 3, 25)
        darkest, lightest = image.convert("L").getextrema()
        assert lightest - darkest > 180


def test_a_plain_heart_keeps_a_layouts_colour(make):
    image = render(fronts(make, ["❤"], ink="blue")[0])
    assert extent(image, (0, 0, 255), 4) and np.ptp(np.asarray(image, int)[..., :2], 2).max() < 9


def test_signs_in_svg_png_and_press_files(make):
    (svg,), (png,), (press,) = (
        fronts(make, ["🟢"], kind) for kind in ("svg", "png", "drivethrucards")
    )
    assert ">🟢<" in svg.read_text(encoding="utf-8") and "🟢" in text_of(press)
    Path("svg.png").write_bytes(resvg_py.svg_to_bytes(svg_path=str(svg), dpi=100))
    for image in (Image.open("svg.png"), Image.open(png), render(press, 1)):
        colors = image.convert("RGB").getcolors(10**6)
        green = sum(count for count, color in colors if has_hue(color, "green"))
        assert green > 0.04 * image.width * image.height


@pytest.mark.parametrize("mark", ["\u20dd", "\u20de", "\u20e0", "\u20e3"])
def test_a_mark_encloses_a_letter_of_another_font(make, mark):
    inside, alone = fronts(make, [f"H{mark}", f"I {mark}I"])
    left, _, right, _ = extent(render(inside), BLACK, 4)
    letter = letters(inside)[0]
    assert [char["text"] for char in letters(inside)] == ["H", mark] and right - left > 19
    assert (letter["x0"] + letter["x1"]) / 2 * MM == pytest.approx((left + right) / 2, abs=0.5)
    first, _, last = letters(alone)
    assert (last["x0"] - first["x1"]) * MM > right - left


@pytest.mark.parametrize(
    "text", ["1\ufe0f\u20e3", "#\u20e3", "v\u20d7", "⚫\ufe0e", "⚔\ufe0f\u20e0"]
)
def test_keycaps_and_other_clusters_find_a_font(make, text):
    game = make(LAYOUT, f"name,text,ground,ink\nOne,{text},white,black")
    assert text_of(side(game, "--strict")).replace(" ", "") == text


def test_a_ring_is_centred_though_the_games_font_has_one_of_its_own(make):
    font = "NotoSansCJK-Regular.ttc"
    layout, cards = LAYOUT.replace("size =", f'font = "{font}", size ='), "name,text,ground,ink\n"
    game = make(layout, f"{cards}One,H\u20dd,white,black", {font: system_font(font).read_bytes()})
    left, _, right, _ = extent(render(pdf := side(game, "--strict")), BLACK, 4)
    letter = letters(pdf)[0]
    assert MM * (letter["x0"] + letter["x1"]) == pytest.approx(left + right, abs=1)
