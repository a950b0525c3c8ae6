"""Shelldry as a fan changes it: other pictures, and more metals."""

import csv
import re
from pathlib import Path

import numpy as np
import pdfplumber
import pytest
from conftest import run
from measure import RED, render, saved, side, text_of
from PIL import Image

pytestmark = pytest.mark.slow

BY_HAND = Path(__file__).resolve().parents[2] / "docs" / "by-hand.md"
METALS = ["iron", "steel", "tin", "pewter", "zinc", "brass", "copper", "bronze", "gold", "atium"]
MARKS = ["peak", "cross", "waves", "dots", "crown", "spark"]
SIZES = ["standard", "round"]


def art(**pictures):
    Path("art").mkdir()
    for name, color in pictures.items():
        Path("art", f"{name}.png").write_bytes(saved(Image.new("RGB", (1200, 1200), color)))
    return "--art", "art"


def sides(*options):
    run("export", "pdf", *options, "--bleed", "0", "--strict", "--replace", "--out", "sides")
    return {f"{file.parent.name}/{file.stem[3:]}": file for file in Path("sides").glob("*/*.pdf")}


def share_of(pdf, color):
    return (np.abs(np.asarray(render(pdf), int) - color).max(axis=2) < 12).mean()


def with_rows(*rows):
    run("new", "game", "--from", "shelldry")
    with Path("game/cards.csv").open("r+", encoding="utf-8", newline="") as file:
        columns = file.read().splitlines()[0].split(",")
        csv.DictWriter(file, columns, lineterminator="\n").writerows(rows)
    return "game"


@pytest.mark.parametrize("size", SIZES)
def test_a_scene_is_replaced_and_its_words_stay(size):
    before = {name: text_of(file) for name, file in sides("--size", size).items()}
    after = sides("--size", size, *art(**{f"{name}-scene": RED for name in METALS}))
    for name in (f"fronts/{metal}" for metal in METALS):
        assert 0.25 < share_of(after[name], RED) < 0.55
        assert text_of(after[name]) == before[name]


@pytest.mark.parametrize("size", SIZES)
def test_no_word_lies_on_a_scene(size):
    """Whatever changes with the picture is picture, and no letter may touch any of that."""
    faces = []
    for color in ("black", "white"):
        files = sides("--size", size, *art(**{f"{name}-scene": color for name in METALS}))
        faces.append({m: np.asarray(render(files[f"fronts/{m}"], 0, 8), int) for m in METALS})
        Path("art").rename(color)
    for metal in METALS:
        picture = np.abs(faces[0][metal] - faces[1][metal]).max(axis=2) > 128
        with pdfplumber.open(files[f"fronts/{metal}"]) as pdf:
            for char in pdf.pages[0].chars:
                x, y = (
                    int((char[a] + char[b]) / 2 / 72 * 25.4 * 8)
                    for a, b in (("x0", "x1"), ("top", "bottom"))
                )
                assert not picture[y - 3 : y + 4, x - 3 : x + 4].any(), (metal, char["text"])


@pytest.mark.parametrize("size", SIZES)
def test_a_whole_face_is_replaced(size):
    files = sides("--size", size, *art(**{"iron-face": RED}))
    card = np.pi / 4 if size == "round" else 1
    assert share_of(files["fronts/iron"], RED) > 0.98 * card
    assert not share_of(files["fronts/steel"], RED)


@pytest.mark.parametrize(
    "name",
    [*METALS, *(f"mark-{mark}" for mark in MARKS), "frame-square", "frame-round", "frame-star"],
)
def test_every_art_name_of_the_first_release_still_shows(name):
    files = sides(*art(**{name: RED}))
    assert any(share_of(files[f"fronts/{metal}"], RED) > 0.001 for metal in METALS)


def test_a_black_symbol_shows_on_a_dark_card():
    face = side("shelldry", *art(steel="black"), "--bleed", "0", name="fronts/*steel*")
    assert min(render(face).getpixel((33, 33))) > 200


@pytest.mark.parametrize("theme", ["default", "light"])
def test_the_manuals_metals_are_everywhere(theme):
    typed = re.findall("```csv\n(.*?)```", BY_HAND.read_text("utf-8"), re.DOTALL)[0]
    game = with_rows(*csv.DictReader(typed.splitlines(), ["name", "symbol", "hue"]))
    run("build", game, "--strict", "--theme", theme, "--out", "out")
    rules = text_of("out/rulesheet-a4.pdf")
    assert "36 cards" in rules and "58,905" in rules
    assert rules.count("Aluminium") >= 2 <= rules.count("Duralumin")
    for size in SIZES:
        wheel = text_of(sides(game, "--size", size, "--theme", theme)["backs/back"])
        assert "ALUMINIUM" in wheel and "DURALUMIN" in wheel


@pytest.mark.parametrize("size", SIZES)
@pytest.mark.parametrize("reach", ["external", "internal", ""])
def test_a_new_pair_joins_its_realm_and_a_rare_hand_fits_the_reference_card(size, reach):
    pair = {
        "hue": "indigo",
        "count": 4,
        "realm": "mental",
        "reach": reach,
        "pair": "new",
        "mark": "spark",
    }
    game = with_rows(
        pair | {"name": "Cadmium", "symbol": "mark-peak", "kind": "metal", "partner": "Bendalloy"},
        pair | {"name": "Bendalloy", "symbol": "mark-dots", "kind": "alloy", "partner": "Cadmium"},
    )
    odds = run("odds", game, "--json").json
    assert odds["hands"][7]["count"] / odds["total"] < 0.0001
    files = sides(game, "--size", size)
    assert "BENDALLOY" in text_of(files["backs/back"])
    assert "pairs with Cadmium" in text_of(files["fronts/bendalloy"])
    assert size == "round" or "Four of a kind 1 in 11,193" in text_of(files["fronts/reference"])


def test_art_gives_a_new_metal_its_scene():
    game = with_rows({"name": "Electrum", "symbol": "mark-peak", "hue": "olive"})
    assert share_of(sides(game, *art(**{"electrum-scene": RED}))["fronts/electrum"], RED) > 0.4


def test_a_fifth_metal_on_a_ring_is_refused():
    row = {"symbol": "mark-peak", "hue": "olive", "realm": "mental"}
    game = with_rows(*(row | {"name": name} for name in ("Lead", "Nickel", "Silver")))
    assert "room for 4 here, and there are 5" in run("check", game, status=1).err


def test_a_scene_that_the_theme_leaves_out_is_named():
    options = "build", "--only", "cards", "--size", "round", *art(**{"tin-scene": RED, "tin": RED})
    assert "nothing in this build shows tin-scene." in run(*options, "--theme", "light").err
    assert "nothing in this build" not in run(*options, "--theme", "default").err
