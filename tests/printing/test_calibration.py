"""The whole loop, on a simulated printer that shifts and skews its backs."""

import math
import random
from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import BLACK, MM, extent, letters, render, text_of
from PIL import Image, ImageOps

from cardgen.game.sizes import paper_size
from cardgen.printing.calibration import READING_RANGE, scales

FINE = 20
DOTS = """
layouts.face.dot = { type = "circle", box = { size = "6mm" }, fill = "{hue}" }
layouts.back.dot = { type = "circle", box = { size = "6mm" }, fill = "{hue}" }
"""
HUES = [(r, g, 200) for r in (0, 100, 200) for g in (0, 60, 120)]


def against_the_light(pdf, sheet, edge, error):
    """The front, and the back as the printer places it and as it shows through."""
    right, down, degrees = error
    size = round(sheet.width * FINE), round(sheet.height * FINE)
    front, back = (render(pdf, n, FINE).resize(size) for n in (0, 1))
    moved = right * FINE, down * FINE
    back = back.rotate(-degrees, Image.Resampling.BILINEAR, translate=moved, fillcolor="white")
    return front, ImageOps.mirror(back) if edge == "long" else ImageOps.flip(back)


def read(scale, front, back, numbers):
    """Find the dash nearest the line that shows through, and the number printed beside it."""

    def ink_across(image, number, reach):
        (x, y), offsets = scale.dash(number), np.arange(-reach * FINE, reach * FINE + 1, dtype=int)
        x, y = int(x * FINE), int(y * FINE)
        dark = 255 - (image[y, x + offsets] if scale.is_vertical else image[y + offsets, x])
        return (offsets * dark).sum() / dark.sum() if dark.sum() > 300 else math.inf

    best = min(READING_RANGE, key=lambda n: abs(ink_across(back, n, 1) - ink_across(front, n, 0.5)))
    along = 1 if scale.is_vertical else 0
    beside = [word for word in numbers if math.dist(word[1], scale.dash(best)) < 9]
    return min(beside, key=lambda word: abs(word[1][along] - scale.dash(best)[along]))[0]


def printed_numbers(pdf):
    chars = [char for char in letters(pdf) if char["size"] < 6.2]
    pairs = zip(chars[::2], chars[1::2], strict=True)
    return [
        (a["text"] + b["text"], (a["x1"] * MM, (a["top"] + a["bottom"]) / 2 * MM)) for a, b in pairs
    ]


def centre_of(image, color):
    ys, xs = np.nonzero((np.asarray(image) == color).all(axis=2))
    return xs.mean() / FINE, ys.mean() / FINE


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(4))
def test_readings_bring_backs_within_a_quarter_millimetre(make, seed):
    lots, edge, sheet = (
        random.Random(seed),
        ["long", "short"][seed % 2],
        paper_size(["a4", "letter"][seed // 2]),
    )
    error = (4 * lots.choice([-1, 1]), lots.uniform(-4, 4), lots.uniform(-0.8, 0.8))
    setup = "--paper", sheet.name, "--duplex", edge
    run("calibrate", *setup)
    pdf = f"output/calibration-{sheet.name}.pdf"
    seen = [np.asarray(i.convert("L"), int) for i in against_the_light(pdf, sheet, edge, error)]
    readings = [read(scale, *seen, printed_numbers(pdf)) for scale in scales(sheet)]
    run("calibrate", *setup, "--printer", "My printer", "--readings", ",".join(readings))
    game = make(DOTS, "name,hue\n" + "".join(f'c,"rgb{hue}"\n' for hue in HUES))
    run("build", game, "--printer", "my printer", "--only", "cards", "--out", "out")
    front, back = against_the_light(f"out/cards-standard-{sheet.name}.pdf", sheet, edge, error)
    for hue in (HUES[n] for n in (0, 2, 6, 8)):
        assert math.dist(centre_of(front, hue), centre_of(back, hue)) < 0.25


@pytest.mark.slow
def test_readings_from_the_corrected_page_refine_the_correction():
    sheet, error = paper_size("letter"), (2.4, -1.5, 0.5)
    run("calibrate", "--printer", "p", "--paper", "letter", "--duplex", "short", "--readings", "44,55,55,44")  # fmt: skip

    def corrected_readings():
        assert "--verify --readings" in run("calibrate", "--printer", "p", "--verify").out
        pdf = "output/calibration-check-letter.pdf"
        assert "Corrected page" in text_of(pdf)
        sides = against_the_light(pdf, sheet, "short", error)
        seen = [np.asarray(image.convert("L"), int) for image in sides]
        return [read(scale, *seen, printed_numbers(pdf)) for scale in scales(sheet)]

    first = corrected_readings()
    assert max(abs(int(reading) - 50) for reading in first) > 5
    assert "Refined" in run("calibrate", "--printer", "p", "--verify", "--readings", ",".join(first)).out  # fmt: skip
    assert all(abs(int(reading) - 50) <= 1 for reading in corrected_readings())


def test_any_printer_is_corrected_at_every_corner_from_whole_readings():
    from cardgen.printing.calibration import correction_from_readings, on_back
    from cardgen.printing.settings import DuplexCorrection

    lots, sheet = random.Random(0), paper_size("a4")
    for _ in range(300):
        error = DuplexCorrection(lots.uniform(-4, 4), lots.uniform(-4, 4), lots.uniform(-0.8, 0.8))
        undo = (
            DuplexCorrection(-error.right, -error.down)
            .matrix(sheet)
            .then(DuplexCorrection(degrees=-error.degrees).matrix(sheet))
        )

        def miss(scale, number, undo=undo):
            point = undo.apply(on_back(scale.dash(number), sheet, "long"))
            return abs(point[not scale.is_vertical] - sheet.box.centre[not scale.is_vertical])

        readings = [
            min(READING_RANGE, key=lambda n, scale=scale: miss(scale, n)) for scale in scales(sheet)
        ]
        net = (
            correction_from_readings(readings, sheet, "long")
            .matrix(sheet)
            .then(error.matrix(sheet))
        )
        assert max(math.dist(c, net.apply(c)) for c in sheet.box.grown(-6.35).corners) < 0.25


@pytest.mark.parametrize(
    ("readings", "cause"),
    [("50,50,50", "four readings"), ("50,50,50,95", "out of range"), ("70,50,50,30", "contradict")],
)
def test_bad_readings_are_refused(readings, cause):
    assert cause in run("calibrate", "--printer", "p", "--readings", readings, status=2).err
    assert not Path("home").exists()


@pytest.mark.slow
def test_printers_are_kept_apart_and_never_misapplied():
    for name in ("home", "work"):
        run("calibrate", "--printer", name, "--readings", "55,50,50,55")
    assert "home, work" in run("list").out
    assert 'Did you mean "home"' in run("build", "--printer", "hom", status=2).err
    assert "--duplex long" in run("build", "--printer", "home", "--duplex", "short", status=2).err
    run("calibrate", "--printer", "home", "--verify")
    assert extent(
        render("output/calibration-check-a4.pdf", 1, 20).crop((0, 600, 4200, 700)), BLACK, 20
    )[0] == pytest.approx(105.65, abs=0.06)
    Path("home/printers.json").write_text("{oops")
    assert (
        "cannot be read"
        in run("calibrate", "--printer", "x", "--readings", "50,50,50,50", status=1).err
    )
    assert Path("home/printers.json").read_text() == "{oops"
