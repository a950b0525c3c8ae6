"""Each element and each bundled card looks as it does in the pictures stored here.

After a change of look that is meant, run `pytest tests/references --refresh`, and look at them.
"""

import tomllib
from pathlib import Path

import numpy as np
import pytest
from conftest import run
from measure import render, side
from PIL import Image

import cardgen
from cardgen.host.bundled import LAYOUTS
from cardgen.layout.elements.registry import ELEMENTS

HERE = Path(__file__).resolve().parent
SAMPLES = tomllib.loads((HERE / "samples" / "game.toml").read_text("utf-8"))
GAMES = {path.parent.name: path for path in sorted(LAYOUTS.glob("*/game.toml"))}
DECKS = [
    (name, deck, size.name)
    for name, path in GAMES.items()
    for deck, sizes in ((deck.name, deck.sizes) for deck in cardgen.load(path).decks)
    for size in sizes
]
ACROSS = 7
# Out of 255. Another build of PDFium may smooth an edge a little differently.
TOLERANCE = 24


@pytest.fixture
def stored(request):
    def stored(name, image):
        if request.config.getoption("--refresh"):
            (HERE / name).parent.mkdir(exist_ok=True)
            image.save(HERE / name, optimize=True)
        reference = Image.open(HERE / name).convert("RGB")
        assert reference.size == image.size
        return reference

    return stored


def small(pdf, per_mm):
    return render(pdf, 0, 4 * per_mm).reduce(4)


def worst(first, second):
    return np.abs(np.asarray(first, int) - np.asarray(second, int)).max()


def test_every_element_has_a_sample():
    assert ELEMENTS.keys() <= {card["name"] for card in SAMPLES["cards"]}


@pytest.mark.slow
@pytest.mark.parametrize("name", [card["name"] for card in SAMPLES["cards"]])
def test_element(name, stored):
    image = small(side(HERE / "samples", "--strict", name=f"fronts/*-{name}.pdf"), 5)
    assert worst(image, stored(f"elements/{name}.png", image)) <= TOLERANCE


@pytest.mark.slow
@pytest.mark.parametrize(("game", "deck", "size"), DECKS)
def test_bundled_cards(game, deck, size, stored):
    run(
        "export",
        "pdf",
        GAMES[game],
        "--deck",
        deck,
        "--size",
        size,
        "--bleed",
        "3mm",
        "--out",
        "out",
    )
    files = [*sorted(Path("out").rglob("fronts/*")), *sorted(Path("out").rglob("backs/*"))]
    images = [small(file, 2) for file in files]
    width, height = images[0].size
    corners = [(n % ACROSS * width, n // ACROSS * height) for n in range(len(images))]
    sheet = Image.new("RGB", (ACROSS * width, corners[-1][1] + height), "white")
    for image, corner in zip(images, corners, strict=True):
        sheet.paste(image, corner)
    reference = stored(f"cards/{game}-{size}.png", sheet)
    changed = [
        file.name
        for file, image, (x, y) in zip(files, images, corners, strict=True)
        if worst(image, reference.crop((x, y, x + width, y + height))) > TOLERANCE
    ]
    assert not changed
