"""The flagship's real files."""

import hashlib
import math
import re
from collections import Counter
from itertools import pairwise
from pathlib import Path

import numpy as np
import pypdf
import pytest
from conftest import edit, run
from measure import (
    MM,
    assert_fonts_embedded,
    difference,
    letters,
    manifest,
    near,
    objects,
    page_count,
    poppler,
    render,
    render_poppler,
    side,
    streams,
    stroked,
    text_of,
)
from PIL import Image

pytestmark = pytest.mark.slow

METALS = ["iron", "steel", "tin", "pewter", "zinc", "brass", "copper", "bronze"]
SHEETS = {"standard": 4, "round": 3}


def sheet_file(folder, size):
    return next(file for file in manifest(folder)["files"] if file.get("size") == size)


def crop(image, slot, per_mm):
    x, y, width, height = (slot[key] * per_mm for key in ("x", "y", "width", "height"))
    return image.resize((120, 160), Image.Resampling.BOX, (x, y, x + width, y + height))


def test_build_with_no_arguments_writes_everything_and_says_how_to_print(monkeypatch):
    monkeypatch.setenv("LC_ALL", "en_US.UTF-8")
    result = run("build")
    assert sorted(path.name for path in Path("output/shelldry").iterdir()) == [
        ".cardgen.json",
        "cards-round-letter.pdf",
        "cards-standard-letter.pdf",
        "manifest.json",
        "manifest.pdf",
        "preview.png",
        "rulesheet-letter.pdf",
    ]
    assert sum(path.stat().st_size for path in Path("output/shelldry").iterdir()) < 6e6
    assert "100%" in result.out and "long edge" in result.out and "shelldry-clips" in result.out
    assert "--theme light or --theme ink-saver" in result.out
    assert not result.err


def test_the_same_input_gives_the_same_bytes_wherever_it_lies(shelldry):
    run("new", "elsewhere/shelldry", "--from", "shelldry")
    run("build", "elsewhere/shelldry", "--out", "again")
    for path in Path("again").glob("[!.]*"):  # The hidden record says where the game lies.
        assert path.read_bytes() == (shelldry / path.name).read_bytes(), path.name


def test_manifest(shelldry):
    found = manifest(shelldry)
    counts = {card["id"]: card["count"] for card in found["cards"]}
    assert counts == dict.fromkeys(METALS, 4) | {"gold": 1, "atium": 1}
    assert (found["format"], found["game"], found["total"]) == (1, "shelldry", 34)
    assert len(found["files"]) == 5
    for file in found["files"]:
        assert hashlib.sha256((shelldry / file["path"]).read_bytes()).hexdigest() == file["sha256"]
    for size in SHEETS:
        fronts = [page for page in sheet_file(shelldry, size)["pages"] if page["side"] == "front"]
        assert Counter(id for page in fronts for id in page["cards"]) == counts | {"reference": 2}
    assert "4 × Pewter" in text_of(shelldry / "manifest.pdf")


@pytest.mark.parametrize("paper", ["a4", "letter"])
@pytest.mark.parametrize("size", SHEETS)
def test_sheets_are_labelled_embedded_and_unscaled(shelldry, size, paper):
    pdf = shelldry / f"cards-{size}-{paper}.pdf"
    assert page_count(pdf) == 2 * SHEETS[size]
    assert pypdf.PdfReader(pdf).root_object["/ViewerPreferences"]["/PrintScaling"] == "/None"
    assert_fonts_embedded(pdf)
    assert not [item for item in objects(pdf) if item.get("/Subtype") == "/Image"]
    for sheet in range(SHEETS[size]):
        text = text_of(pdf, 2 * sheet)
        assert f"sheet {sheet + 1} of {SHEETS[size]}" in text and "50 mm" in text
    assert "PEWTER" in poppler("pdftotext", pdf, "-").decode()
    page = pypdf.PdfReader(pdf).pages[0].mediabox
    for char in letters(pdf):
        assert min(char["x0"], char["top"], page.width - char["x1"]) * MM > 6.3
    assert any(abs(max(b[2] - b[0], b[3] - b[1]) - 50) < 0.01 for b in stroked(pdf))


@pytest.mark.parametrize("paper", ["a4", "letter"])
def test_cut_lines_are_a_card_apart_and_clear_of_the_margin(shelldry, paper):
    pdf = shelldry / f"cards-standard-{paper}.pdf"
    marks = [b for b in stroked(pdf) if 3.1 < max(b[2] - b[0], b[3] - b[1]) < 14]
    xs = sorted({round(b[0], 2) for b in marks if b[2] - b[0] < 0.01})
    ys = sorted({round(b[1], 2) for b in marks if b[3] - b[1] < 0.01})
    assert [b - a for a, b in pairwise(xs)] == pytest.approx([63.5] * 3, abs=0.02)
    assert [b - a for a, b in pairwise(ys)] == pytest.approx([88.9] * 3, abs=0.02)
    assert min(xs[0], ys[0]) >= 6.34
    circles = [b for b in stroked(shelldry / f"cards-round-{paper}.pdf") if b[3] - b[1] > 60]
    assert [b[2] - b[0] for b in circles] == pytest.approx([63.5] * 12, abs=0.02)


@pytest.mark.parametrize("size", SHEETS)
def test_an_identical_back_lies_behind_every_playing_card(shelldry, size):
    """The back is cut out where the front's slot shows through, not where the manifest says."""
    file, backs = sheet_file(shelldry, size), {"playing": [], "reference": []}
    for page in (page for page in file["pages"] if page["side"] == "front"):
        image = render(shelldry / file["path"], page["page"], 6)
        for id, slot in zip(page["cards"], file["slots"]["front"], strict=False):
            behind = slot | {"x": 210 - slot["x"] - slot["width"]}
            inner = crop(image, behind, 6).crop((20, 26, 100, 134)).reduce(2)
            backs["reference" if id == "reference" else "playing"].append(inner)
    first = backs["playing"][0]
    assert len(backs["playing"]) == 34
    assert max(difference(first, back) for back in backs["playing"]) < 8
    assert min(difference(first, back) for back in backs["reference"]) > 60
    run("export", "pdf", "--size", size, "--out", "sides")
    assert len(list(Path("sides/backs").iterdir())) == 2


def test_gaps_between_round_backs_have_the_edge_colour(shelldry):
    slots = sheet_file(shelldry, "round")["slots"]["back"]
    between = 4 * (slots[1]["x"] + 65), 4 * (slots[1]["y"] + 65)
    assert near(render(shelldry / "cards-round-a4.pdf", 1).getpixel(between), (22, 23, 28), 2)


@pytest.mark.parametrize("size", SHEETS)
def test_text_is_inside_the_safe_area_and_large_enough(size):
    run("export", "pdf", "--size", size, "--out", "sides")
    for pdf in Path("sides").glob("*/*.pdf"):
        assert letters(pdf)
        for char in letters(pdf):
            x, y = ((char[a] + char[b]) / 2 * MM for a, b in (("x0", "x1"), ("top", "bottom")))
            inside = min(x, y, 63.5 - x, 88.9 - y)
            assert (31.75 - math.dist((x, y), (31.75,) * 2) if size == "round" else inside) > 3.8
        sizes = re.findall(rb"([\d.]+) Tf", b"".join(streams(pdf)))
        assert min(map(float, sizes)) / MM > (4.99 if pdf.stem.endswith("back") else 5.99)


@pytest.mark.parametrize(
    "name", ["cards-standard-a4", "cards-round-a4", "rulesheet-a4", "manifest"]
)
def test_poppler_draws_what_pdfium_does(shelldry, name):
    ours, theirs = (draw(shelldry / f"{name}.pdf", 0, 8) for draw in (render, render_poppler))
    assert difference(ours.reduce(8), theirs.crop((0, 0, *ours.size)).reduce(8)) < 4


@pytest.mark.parametrize(("paper", "pages"), [("a3", 4), ("tabloid", 4)])
def test_large_papers(paper, pages):
    run("build", "--paper", paper, "--only", "cards", "--only", "rules", "--out", "out")
    assert page_count(f"out/cards-standard-{paper}.pdf") == pages


def test_changing_the_data_changes_odds_rulesheet_and_reference_card():
    run("new", "game", "--from", "shelldry")
    edit(Path("game/cards.csv"), "amber,1", "amber,2")
    rules = Path("game/game.toml")
    blocks = rules.read_text(encoding="utf-8").split("[[ranking.hands]]")
    blocks[2], blocks[3] = blocks[3], blocks[2]
    rules.write_text("[[ranking.hands]]".join(blocks), encoding="utf-8")
    odds = run("odds", "game", "--json").json
    assert [hand["name"] for hand in odds["hands"][1:3]] == [
        "A metal–alloy pair",
        "Two of a kind",
    ]
    assert (odds["total"], odds["hands"][10]["count"]) == (52_360, 1_024)
    run("build", "game", "--size", "standard", "--out", "out")
    sheet = text_of("out/rulesheet-a4.pdf")
    assert "52,360" in sheet and "2 Two of a kind" in sheet and "46.8" not in sheet
    card = text_of(side("game", name="fronts/*reference*"))
    assert "2 Two of a kind" in card and "1 in 51" in card


@pytest.mark.parametrize("theme", ["default", "light", "ink-saver"])
@pytest.mark.parametrize("game", ["shelldry", "duel", "poker", "shelldry-clips"])
def test_bundled_games_pass_strict(game, theme):
    assert run("check", game, "--strict", "--theme", theme).out == "No faults found.\n"


@pytest.mark.parametrize("game", ["shelldry", "duel"])
def test_bundled_games_pass_strict_in_other_sizes(game):
    sizes = ["bridge", "tcg", "tarot", "square", "round-large", "round:55mm"]
    assert run("check", game, "--strict", *(f"--size={size}" for size in sizes)).status == 0


@pytest.mark.parametrize("game", ["shelldry", "duel", "poker", "shelldry-clips"])
def test_ink_saver_is_grey_and_light(game):
    for name in ("fronts/*", "backs/*"):
        pixels = np.asarray(render(side(game, "--theme", "ink-saver", name=name)), int)
        assert (pixels.max(axis=2) - pixels.min(axis=2)).max() <= 2
        assert pixels.mean() > 175
    run("export", "box", game, "--theme", "ink-saver", "--out", "box")
    assert np.ptp(np.asarray(render(next(Path("box").glob("*.pdf")))), axis=2).max() <= 2


def test_clips_fill_one_sheet_with_thirty_clips_a_player():
    run("build", "shelldry-clips", "--paper", "letter", "--out", "out")
    cards = manifest("out")["cards"]
    assert sum(int(card["name"].split()[0]) * card["count"] for card in cards) == 6 * 30
    assert page_count("out/cards-round-25.4mm-letter.pdf") == 2
