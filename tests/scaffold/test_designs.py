"""Every bundled design, with every kind of deck, in every shape and theme."""

import json
import math
from itertools import combinations
from pathlib import Path

import pypdfium2
import pytest
import tomli
from conftest import problems, run
from design_trials import TRIALS, TWENTY, USUAL, column, plain, write_trial
from PIL import Image, ImageChops, ImageColor

from cardgen.scaffold.designs.binding import bind_design
from cardgen.scaffold.designs.catalogue import design_names, read_design
from cardgen.scaffold.designs.places import PALETTE, DeckPlaces

each_design = pytest.mark.parametrize("design", design_names())
# How each kind of colour blindness sees linear red, green and blue, by Machado, Oliveira and
# Fernandes (2009).
VISION = {
    "usual": ((1, 0, 0), (0, 1, 0), (0, 0, 1)),
    "protan": ((0.152, 1.053, -0.205), (0.115, 0.786, 0.099), (-0.004, -0.048, 1.052)),
    "deutan": ((0.367, 0.861, -0.228), (0.280, 0.673, 0.047), (-0.012, 0.043, 0.969)),
    "tritan": ((1.256, -0.077, -0.179), (-0.078, 0.931, 0.148), (0.005, 0.691, 0.304)),
}
TO_XYZ = (0.4339, 0.3762, 0.1899), (0.2126, 0.7152, 0.0722), (0.0177, 0.1095, 0.8728)


def times(matrix, vector):
    return [sum(a * b for a, b in zip(row, vector, strict=True)) for row in matrix]


def seen_as(color, vision):
    """A colour in CIELAB, in which a distance of 2 is just noticeable."""
    parts = (part / 255 for part in ImageColor.getrgb(color))
    linear = [p / 12.92 if p <= 0.04045 else ((p + 0.055) / 1.055) ** 2.4 for p in parts]
    seen = [min(1, max(0, part)) for part in times(VISION[vision], linear)]
    x, y, z = (t ** (1 / 3) if t > 0.008856 else 7.787 * t + 16 / 116 for t in times(TO_XYZ, seen))
    return 116 * y - 16, 500 * (x - y), 200 * (y - z)


def exported(game, target, *options):
    out = game / target
    run("export", target, game, "--out", out, "--strict", "--replace", *options)
    cards = json.loads((out / f"{target}.json").read_bytes())["cards"]
    return [(out / card["front"], out / card["back"]) for card in cards]


def letters(text):
    return "".join(text.casefold().split())


def words_of(path):
    with pypdfium2.PdfDocument(path) as pdf:
        return letters(pdf[0].get_textpage().get_text_range())


def first_front(game):
    return Image.open(exported(game, "png", "--dpi", "60")[0][0]).convert("RGB")


@each_design
def test_the_samples_are_a_game_with_no_fault(design):
    assert problems(read_design(design).folder) == []


@pytest.mark.slow
@each_design
def test_every_trial_fits_upright_landscape_and_round(design):
    assert problems(write_trial(Path("game"), design)) == []


@pytest.mark.slow
@each_design
@pytest.mark.parametrize("theme", ["light", "ink-saver"])
def test_other_themes_have_no_fault(design, theme):
    trials = {name: TRIALS[name] for name in ("usual", "questions")}
    assert problems(write_trial(Path("game"), design, trials), "--theme", theme) == []


@each_design
def test_other_sizes_and_a_long_title_have_no_fault(design):
    trials = {"usual": (TRIALS["usual"][0], USUAL[:2])}
    sizes = "tarot", "square", "bridge", "hex:70mm", "tarot-landscape", "round-large"
    title = "The Extraordinary Voyage of the Albatross"
    assert problems(write_trial(Path("game"), design, trials, sizes, title)) == []


@each_design
@pytest.mark.parametrize("size", ["standard", "standard-landscape", "round"])
def test_every_place_prints(design, size):
    cells = {"name": "Heron", "type": "Wader", "flavour": "Patience.", "note": "Demo"}
    cells |= {"serial": "417", "answer": "Reiher"}
    several = {"cost": ("71", "72", "73"), "tag": ("Rare", "Grey"), "text": ("Fish.", "Fly.")}
    several |= {"number": ("81", "82", "83")}
    places, row = plain(*cells, "color"), {f"my_{place}": cell for place, cell in cells.items()}
    for place, values in several.items():
        places[place] = [column(f"{place}{n}", f"L{place[0]}{n}") for n in range(len(values))]
        row |= {f"{place}{n}": value for n, value in enumerate(values)}
    trials = {"birds": (places, [row | {"my_color": "teal"}])}
    [(front, back)] = exported(write_trial(Path("game"), design, trials, [size]), "pdf")
    wanted = [*row.values(), "Lc0", "Lc2", "Ln0", "Ln2"]
    assert [cell for cell in wanted if letters(cell) not in words_of(front)] == ["Reiher"]
    assert "reiher" in words_of(back)


@each_design
def test_a_missing_column_leaves_no_more_than_a_blank_cell(design):
    row = {"my_name": "Heron", "my_text": TWENTY, "my_color": "teal"}
    others = "picture", "symbol", "type", "tag", "flavour", "answer", "serial", "note"
    few, every = plain("name", "text", "color"), plain("name", "text", "color", *others)
    blanks = {f"my_{place}": "" for place in others}
    absent = write_trial(Path("absent"), design, {"a": (few, [row])}, ["standard"])
    blank = write_trial(Path("blank"), design, {"a": (every, [row | blanks])}, ["standard"])
    assert ImageChops.difference(first_front(absent), first_front(blank)).getbbox() is None


@each_design
def test_a_back_does_not_give_its_card_away(design):
    game = write_trial(Path("game"), design, {"usual": TRIALS["usual"]}, ["standard"])
    assert len({back.read_bytes() for _, back in exported(game, "png", "--dpi", "36")}) == 1


@each_design
@pytest.mark.parametrize("vision", VISION)
def test_colour_blind_players_can_tell_the_palette_apart(design, vision):
    colors = read_design(design).game["themes"]["default"]["colors"]
    seen = {name: seen_as(colors[name], vision) for name in PALETTE}
    close = [pair for pair in combinations(seen, 2) if math.dist(*map(seen.get, pair)) < 15]
    assert close == []


@each_design
def test_the_written_text_is_the_bound_design(design):
    decks = [DeckPlaces(places, name, name) for name, (places, _) in TRIALS.items()]
    bound = bind_design(read_design(design), decks)
    assert tomli.loads(bound.text) == {"themes": bound.themes, "layouts": bound.layouts}


def test_decks_with_the_same_columns_share_a_front_and_have_their_own_backs():
    places = plain("name", "text", "color")
    decks = [DeckPlaces(places, "a", "A", "blue"), DeckPlaces(places, "b", "B", "red")]
    assert bind_design(read_design("prototype"), decks).sides == [
        {"layout": "face", "back": "a-back"},
        {"layout": "face", "back": "b-back"},
    ]


def test_a_label_prints_as_typed():
    places = plain("name", "color") | {"number": [column("n", "*a* {b} <i>:c:")]}
    trials = {"a": (places, [{"my_name": "One", "my_color": "red", "n": "5"}])}
    [(front, _)] = exported(write_trial(Path("game"), "prototype", trials, ["standard"]), "pdf")
    assert "*a*{b}<i>:c:" in words_of(front)


def test_a_cell_that_means_none_is_not_printed():
    places = plain("name", "color") | {"flavour": [column("quote", blanks=("", "n/a"))]}
    trials = {"a": (places, [{"my_name": "One", "my_color": "red", "quote": "N/A"}])}
    [(front, _)] = exported(write_trial(Path("game"), "prototype", trials, ["standard"]), "pdf")
    assert words_of(front) == "one"
