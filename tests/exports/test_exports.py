import io
import json
from pathlib import Path
from urllib.parse import urlsplit
from urllib.request import url2pathname
from xml.etree import ElementTree

import ezdxf
import numpy as np
import pypdf
import pytest
import resvg_py
import svgelements
from conftest import TITLE, run
from ezdxf import bbox
from measure import BLUE, MM, RED, WHITE, color_at, difference, extent, halves, render, saved, side
from PIL import Image

RED_CARD = 'layouts.face.all = { type = "rect", box = "bleed", fill = "red" }'


def export(target, game, *options):
    run("export", target, game, "--out", "out", *options)
    assert Path(f"out/{target}-notes.txt").read_text(encoding="utf-8").strip()
    return json.loads(Path(f"out/{target}.json").read_bytes())


@pytest.mark.parametrize(
    ("options", "pixels", "dpi"),
    [
        ("png", (750, 1050), 300),
        ("png --bleed 0.125in", (825, 1125), 300),
        ("png --dpi 600 --size mini", (1050, 1500), 600),
        ("gamecrafter", (825, 1125), 300),
        ("gamecrafter --size bridge", (750, 1125), 300),
        ("gamecrafter --size tarot", (900, 1500), 300),
        ("gamecrafter --size mini", (600, 825), 300),
        ("gamecrafter --size round-large", (1125, 1125), 300),
        ("makeplayingcards", (822, 1122), 300),
    ],
)
def test_exact_pixels_filled_to_the_edge(make, options, pixels, dpi):
    target, *rest = options.split()
    (card,) = export(target, make(RED_CARD, "name,count\nOne,3"), *rest)["cards"]
    image = Image.open(f"out/{card['front']}")
    assert (image.size, round(image.info["dpi"][0]), card["count"]) == (pixels, dpi, 3)
    assert image.getcolors() == [(pixels[0] * pixels[1], RED)]
    assert "3 x One" in Path(f"out/{target}-notes.txt").read_text(encoding="utf-8")


def from_svg(path, size):
    png = resvg_py.svg_to_bytes(
        svg_string=Path(path).read_text("utf-8"), dpi=96, width=size[0], skip_system_fonts=True
    )
    return Image.open(io.BytesIO(png)).convert("RGBA")


def test_round_cards_are_clear_outside_their_edge(make):
    game = make(RED_CARD)
    png, svg = (
        f"out/{export(kind, game, '--size', 'round')['cards'][0]['front']}"
        for kind in ("png", "svg")
    )
    for image in (Image.open(png), from_svg(svg, (750,))):
        assert (image.getpixel((90, 90))[3], image.getpixel((375, 2))) == (0, (*RED, 255))
    assert color_at(side(game, "--size", "round"), 2, 2) == WHITE


def test_a_pdf_side_has_its_trim_box(make):
    page = pypdf.PdfReader(side(make(), "--bleed", "3mm")).pages[0]
    assert [float(edge) * MM for edge in page.trimbox] == pytest.approx(
        [3, 3, 66.5, 91.9], abs=0.01
    )


@pytest.mark.parametrize("game", ["shelldry", "duel", "photo"])
def test_svg_matches_the_pdf(make, game):
    if game == "photo":
        art = 'layouts.face.art = { type = "image", src = "a.png", box = "bleed", fit = "cover", opacity = 0.5, rotate = 9 }'
        game = make(art + TITLE, files={"a.png": saved(halves((1600, 1200), "RGBA"))})
    pdfs, svgs = (export(kind, game, "--bleed", "2mm")["cards"] for kind in ("pdf", "svg"))
    for n, face in ((0, "front"), (0, "back"), (-1, "front")):
        wanted = render(f"out/{pdfs[n][face]}", 0, 10)
        drawn = from_svg(f"out/{svgs[n][face]}", wanted.size).resize(wanted.size)
        assert difference(wanted.reduce(5), drawn.reduce(5)) < 3.5


def test_names_stay_text_and_never_collide(make):
    names = ["R&D <3 {x}", "R&D <3 {x}", "r-d-3-x", "../up", "CON", "?"]
    cards = export("svg", make(cards="name\n" + "\n".join(names)))["cards"]
    assert len(list(Path("out/fronts").iterdir())) == len(names)
    for name, card in zip(names, cards, strict=True):
        assert ElementTree.parse(f"out/{card['front']}").findtext(".//{*}text") == name


def test_a_shop_refuses_other_sizes_and_checks_its_own_safe_area(make):
    refusal = run("export", "gamecrafter", "--size", "round", status=2).err
    assert "poker, bridge, tarot" in refusal and "--size round-large" in refusal
    close = make('safe_margin = "1mm"' + TITLE.replace('"safe"', '{ inset = "2mm" }'))
    assert not run("export", "png", close).err
    assert "outside the safe area" in run("export", "gamecrafter", close).err
    assert "does nothing for svg" in run("export", "svg", "--dpi", 600, status=2).err
    assert 'Did you mean "tts"' in run("export", "ttss", status=2).err


@pytest.mark.parametrize("game", ["shelldry", "duel"])
@pytest.mark.parametrize("size", ["standard", "round-large"])
def test_bundled_games_pass_a_shops_preflight(game, size):
    assert export("gamecrafter", game, "--size", size, "--strict")["cards"]


def test_tabletop_keeps_reference_cards_apart_and_round_cards_round():
    export("tts", "shelldry", "--size", "round")
    deck, reference = json.loads(Path("out/shelldry-saved-object.json").read_bytes())[
        "ObjectStates"
    ]
    assert (deck["Name"], len(deck["DeckIDs"]), len(reference["DeckIDs"])) == ("DeckCustom", 34, 2)
    assert deck["DeckIDs"] == [card["CardID"] for card in deck["ContainedObjects"]]
    assert [look["Type"] for look in deck["CustomDeck"].values()] == [4]


def test_tabletop_splits_a_large_deck_and_each_id_finds_its_card(make):
    layouts = (
        RED_CARD.replace("red", "{hue}")
        + "\n"
        + RED_CARD.replace("red", "{hue}").replace("face", "back")
    )
    export("tts", make(layouts, "name,hue\n" + "".join(f"{n},#{n:02x}8000\n" for n in range(75))))
    (deck,) = json.loads(Path("out/game-saved-object.json").read_bytes())["ObjectStates"]
    assert len(deck["CustomDeck"]) == 2 and deck["DeckIDs"][68:70] == [168, 200]
    for number, look in deck["CustomDeck"].items():
        across, down = look["NumWidth"], look["NumHeight"]
        assert across <= 10 and down <= 7 and look["UniqueBack"]
        for key in ("FaceURL", "BackURL"):
            image = Image.open(url2pathname(urlsplit(look[key]).path))
            assert max(image.size) <= 4096
            slots = image.resize((across, down), Image.Resampling.NEAREST)
            for card in deck["ContainedObjects"]:
                sheet, slot = divmod(card["CardID"], 100)
                if str(sheet) == number:
                    assert slots.getpixel((slot % across, slot // across)) == (
                        int(card["Nickname"]),
                        128,
                        0,
                    )


def svg_boxes(path):
    """The frame, then the cuts, in millimetres."""
    shapes = [
        s
        for s in svgelements.SVG.parse(path, ppi=25.4).elements()
        if isinstance(s, svgelements.Path)
    ]
    return np.array([shape.bbox() for shape in shapes])


@pytest.mark.parametrize("options", ["--size standard", "--size round --paper letter", "--gap 5mm"])
def test_cut_paths_lie_on_the_printed_cards(make, options):
    trim = 'layouts.face.e = { type = "%s", box = "trim", fill = "{hue}" }' % (
        "circle" if "round" in options else "rect"
    )
    export("cutter", make(trim, "name,hue\nA,red\nB,blue"), *options.split())
    image = render(next(Path("out").glob("cards-*.pdf")), 0, 20)
    printed = np.array([extent(image, color, 20, 100) for color in (RED, BLUE)])
    frame, *cuts = svg_boxes(str(next(Path("out").glob("cut-*-last.svg"))))
    assert frame[2:] == pytest.approx(np.array(image.size) / 20, abs=0.1)
    assert np.array(cuts) == pytest.approx(printed, abs=0.25)
    drawing = ezdxf.readfile(next(Path("out").glob("cut-*-last.dxf")))
    entities = drawing.modelspace().query('*[layer=="CUT"]')
    boxes = (bbox.extents([entity]) for entity in entities)
    flipped = [
        (b.extmin.x, frame[3] - b.extmax.y, b.extmax.x, frame[3] - b.extmin.y) for b in boxes
    ]
    assert np.array(flipped) == pytest.approx(np.array(cuts), abs=0.02)
    if "round" not in options:
        arcs = [part for part in entities[0].virtual_entities() if part.dxftype() == "ARC"]
        assert [arc.dxf.radius for arc in arcs] == pytest.approx([3] * 4, abs=0.001)


@pytest.mark.parametrize(
    ("paper", "inches", "count"), [("a4", (7.2, 10.62), 8), ("letter", (7.44, 9.94), 6)]
)
def test_cricut_sheets_fit_its_area_and_match_their_paths(make, paper, inches, count):
    export("cutter", make(RED_CARD, "name,count\nA,8"), "--paper", paper)
    image = Image.open("out/cricut-sheet-1-fronts.png")
    frame, *cuts = svg_boxes("out/cricut-cut.svg")
    assert len(cuts) == count and all(np.array(image.size) / 300 <= inches)
    assert frame[2:] == pytest.approx(np.array(image.size) / 300 * 25.4, abs=0.1)
    for left, top, *_ in cuts:
        corner, inside = (
            (int((left + d) * 300 / 25.4), int((top + d) * 300 / 25.4)) for d in (0.4, 1.4)
        )
        assert (image.getpixel(corner)[3], image.getpixel(inside)) == (0, (*RED, 255))
