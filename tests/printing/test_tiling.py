"""Pieces larger than the paper: their sheets, joined by the printed marks, make the whole piece."""

from pathlib import Path

import numpy as np
import pdfplumber
import pypdf
import pytest
from conftest import edit, problems, run
from hypothesis import given
from hypothesis import strategies as st
from measure import MM, manifest, page_count, render, side, text_of
from PIL import Image, ImageFilter

from cardgen.core.geometry import Paper
from cardgen.game.sizes import card_size, paper_size
from cardgen.printing.tiling import tile

PER_MM = 4
# Rings and spokes in middling colours, so that a shift shows anywhere, and so does a black mark.
GAME = """
cards = [{ name = "Card" }]
layouts.face.name = { type = "text", text = "{name}", box = "safe" }

[layouts.mat]
ground = { type = "rect", box = "bleed", fill = { angle = 30, stops = ["#e0b070", "#70b0e0"] } }
spokes = { type = "rect", box = { size = ["200%", "5mm"] }, fill = "#b0f0a0", repeat = { count = 15, turn = 12 } }

[layouts.reverse]
extends = "mat"
spot = { type = "circle", box = ["10%", "20%", "50%", "40%"], fill = "#f090d0" }

[decks.mats]
layout = "mat"
"""
MAT = 'cards = [{ name = "Mat" }]\nsizes = ["500x250mm"]\n'
TWO_SIDED = MAT + 'back = "reverse"\n'


def build(game, *options):
    """The manifest's entry for the mats, and what the command said."""
    said = run("build", game, "--only", "cards", "--only", "manifest", "--out", "out", *options)
    (file,) = (file for file in manifest("out")["files"] if file.get("deck") == "mats")
    return file, said


def round_marks(pdf, page):
    """The centres of the small white rings, in pixels."""
    with pdfplumber.open(pdf) as document:
        rings = (c for c in document.pages[page].curves if c["fill"] and c["width"] * MM < 4)
        centres = [((c["x0"] + c["x1"]) / 2, (c["top"] + c["bottom"]) / 2) for c in rings]
    return np.round(np.array(centres) * MM * PER_MM, 2)


def seam_ends(marks, axis):
    """The first and the last of the marks along a sheet's top (axis 1) or its left (axis 0)."""
    outermost = sorted(map(tuple, marks[marks[:, axis] == marks[:, axis].min()]))
    return np.array(outermost[0]), np.array(outermost[-1])


def joined(file, first_page, size):
    """Cut each sheet at its left and top marks, and lay those on the marks of its neighbours."""
    pdf, (columns, rows) = f"out/{file['path']}", (file["tiling"][k] for k in ("columns", "rows"))
    slot, part = file["slots"]["front"][0], file["pages"][first_page]["part"]
    marks = [round_marks(pdf, first_page + n) for n in range(columns * rows)]
    corners = [np.array([part["x"] - slot["x"], part["y"] - slot["y"]]) * PER_MM]
    whole, cuts = Image.new("RGB", size), []
    for n, own in enumerate(marks):
        row, column = divmod(n, columns)
        left = seam_ends(own, 1)[0] if column else (0, 0)
        top = seam_ends(own, 0)[0] if row else (0, 0)
        if column:
            corners.append(corners[n - 1] + seam_ends(marks[n - 1], 1)[1] - left)
        elif row:
            corners.append(corners[n - columns] + seam_ends(marks[n - columns], 0)[1] - top)
        (x, y), sheet = corners[n], render(pdf, first_page + n, 2 * PER_MM)
        moved = sheet.transform(size, Image.AFFINE, (2, 0, -2 * x, 0, 2, -2 * y), Image.BILINEAR)
        cut = max(0, round(x + left[0])), max(0, round(y + top[1]))
        whole.paste(moved.crop((*cut, *size)), cut)
        cuts.append(cut)
    return whole, cuts


def assert_joins_up(game, file, first_page=0, name="fronts"):
    pdf = side(game, "--deck", "mats", "--size", file["size"], name=f"mats/{name}/*")
    wanted = render(pdf, 0, PER_MM)
    whole, cuts = joined(file, first_page, wanted.size)
    errors = np.abs(np.asarray(whole, int) - np.asarray(wanted, int)).max(axis=2)
    # Pixels that touch a cut also touch the guide beside it.
    inside = wanted.convert("L").point(lambda level: 255 * (level < 250))
    inside = np.array(inside.filter(ImageFilter.MinFilter(7))) > 0
    for x, y in (*cuts, wanted.size):
        inside[max(0, y - 3) : y + 2] = inside[:, max(0, x - 3) : x + 2] = False
    assert inside.mean() > 0.7 and errors[inside].max() < 70 and errors[inside].mean() < 1


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "paper", "sheets"),
    [
        ("350x250mm", "a4", 2),
        ("350x250mm", "letter", 2),
        ("500x250mm", "a4", 3),
        ("500x250mm", "letter", 3),
        ("250x500mm", "a4", 3),
        ("500x360mm", "a4", 4),
        ("round:420mm", "a4", 6),
        ("hex:300mm-pointy", "letter", 4),
    ],
)
def test_the_joined_sheets_are_the_whole_piece(write, size, paper, sheets):
    game = write(GAME + MAT.replace("500x250mm", size))
    file, _ = build(game, "--paper", paper)
    assert page_count(f"out/{file['path']}") == sheets
    assert_joins_up(game, file)


@pytest.mark.slow
@pytest.mark.parametrize("duplex", ["long", "short", "manual", "fold"])
def test_a_back_is_kept_on_sheets_of_its_own(write, duplex):
    game = write(GAME + TWO_SIDED)
    file, said = build(game, "--duplex", duplex)
    assert [page["side"] for page in file["pages"]] == ["front"] * 3 + ["back"] * 3
    assert_joins_up(game, file, 3, "backs")
    assert pypdf.PdfReader(f"out/{file['path']}").viewer_preferences["/Duplex"] == "/Simplex"
    for words in (said.out, text_of("out/manifest.pdf")):
        assert f"But print {file['path']} on A4 at 100% (actual size), single-sided" in words
        assert "round marks meet" in words and "back to back" in words


@pytest.mark.parametrize(
    ("deck", "options"),
    [
        *((MAT, f"--duplex {duplex}") for duplex in ("long", "short", "manual", "fold")),
        (TWO_SIDED, "--duplex none"),
        (MAT, "--paper 300x600mm"),
    ],
)
def test_no_blank_back_is_printed(write, deck, options):
    file, said = build(write(GAME + deck), *options.split())
    assert {page["side"] for page in file["pages"]} == {"front"} and file["duplex"] == "none"
    assert page_count(f"out/{file['path']}") == len(file["pages"])
    assert "back to back" not in said.out


@pytest.mark.parametrize(("setting", "pages"), [("", 3), ('back = "back"', 6)])
def test_a_mat_takes_the_back_of_the_cards_only_if_it_asks(write, setting, pages):
    back = 'layouts.back.all = { type = "rect", box = "bleed", fill = "navy" }'
    file, _ = build(write(back + GAME + MAT + setting))
    assert page_count(f"out/{file['path']}") == pages


def test_a_piece_too_large_to_fold_gets_a_sheet_for_each_side(write):
    file, said = build(write(GAME + TWO_SIDED.replace("500x250", "250x160")), "--duplex", "fold")
    assert [page["side"] for page in file["pages"]] == ["front", "back"]
    assert "back to back" in said.out and "round marks" not in said.out


def test_a_printers_correction_moves_no_tile(write):
    game = write(GAME + TWO_SIDED)
    plain, _ = build(game)
    run("calibrate", "--printer", "p", "--readings", "60,45,48,56")
    assert build(game, "--printer", "p")[0]["sha256"] == plain["sha256"]


def test_sheets_are_numbered_through_all_copies_and_a_reprint_has_just_its_own(write):
    mats = '[{ name = "Sea", count = 2 }, { name = "Land", back = "reverse" }]'
    game = write(GAME + MAT.replace('[{ name = "Mat" }]', mats))
    file, said = build(game)
    assert "3 pieces in 3 parts, on 12 single-sided sheets" in said.out
    fifth = text_of(f"out/{file['path']}", 4)
    assert "Sheet 5 of 12 · Sea, front" in fifth and "Glue sheet 6 here" in fifth
    assert "456" in fifth.replace(" ", "")
    run("build", game, "--cards", "sea:1")
    assert page_count("output/game/reprint-mats-500x250mm-a4.pdf") == 3


def test_only_a_changed_mat_is_printed_again(write):
    run("printed", game := write(GAME + MAT + 'paper = "a3"'))
    edit(game / "game.toml", "#b0f0a0", "red")
    assert "round marks" in run("build", game, "--changed", "--out", "out").out
    assert [path.name for path in Path("out").glob("*.pdf")] == ["changed-mats-500x250mm-a3.pdf"]


@given(st.integers(10, 2000), st.integers(10, 2000), st.floats(100, 300), st.floats(300, 450))
def test_any_tiling_covers_its_piece_where_a_printer_can_reach(width, height, short, long):
    tiling = tile(card_size(f"{width}x{height}mm"), Paper("p", short, long))
    printable, parts = tiling.page.box.grown(1e-3 - 6.35), tiling.parts
    assert printable.holds(tiling.window) and printable.holds(tiling.band)
    assert not tiling.band.grown(-1e-3).overlaps(tiling.window)
    assert sum(p.shown.width * p.shown.height for p in parts) == pytest.approx(width * height)
    assert all(part.printed.holds(part.shown.grown(3.49)) for part in parts)
    turned = tile(card_size(f"{height}x{width}mm"), Paper("p", short, long))
    assert len(turned.parts) == len(parts)


def test_the_largest_size_can_be_tiled_on_the_usual_papers():
    largest = card_size("2000x2000mm")
    assert [len(tile(largest, paper_size(name)).parts) for name in ("a4", "letter")] == [88, 96]


@pytest.mark.parametrize(
    ("deck", "cause"),
    [
        (MAT + 'paper = "90x200mm"', "does not fit on 90x200mm paper"),
        (MAT.replace('"Mat"', '"Mat", count = 400'), "1,200 sheets"),
    ],
)
def test_an_error_names_its_deck(write, deck, cause):
    said = run("build", write(GAME + deck), status=2).err
    assert 'deck "mats"' in said and cause in said


def test_a_decks_paper_is_for_it_alone_and_yields_only_to_a_single_deck(write):
    game = write(GAME + TWO_SIDED.replace("500x250", "350x250") + 'paper = "a3"')
    file, said = build(game, "--paper", "letter")
    assert [each.get("paper") for each in manifest("out")["files"][:2]] == ["letter", "a3"]
    assert render(f"out/{file['path']}", 0, 1).size == pytest.approx((420, 297), abs=1)
    assert (file["duplex"], len(file["pages"])) == ("long", 2)
    assert f"But print {file['path']} on A3" in said.out
    assert "--deck mats --paper letter" in said.err
    file, said = build(game, "--paper", "letter", "--deck", "mats")
    assert (file["paper"], file["tiling"]["columns"]) == (
        "letter",
        2,
    ) and "own paper" not in said.err
    assert "double-sided" not in said.out


def test_a_saved_printer_leaves_a_deck_its_paper_and_says_so(write):
    run("calibrate", "--printer", "home", "--readings", "60,45,48,56")
    file, said = build(write(GAME + MAT + 'paper = "a3"'), "--printer", "home", "--deck", "mats")
    assert file["paper"] == "a3" and '"home" may drift' in said.err


def test_an_unknown_paper_is_an_error_at_its_key(write):
    found, *_ = problems(write(GAME + MAT + 'paper = "a33"'))
    assert (found["code"], found["key"]) == ("paper-unknown", "decks.mats.paper")
