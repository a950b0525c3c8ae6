"""Whatever is placed keeps its box and its origin, on a card and on a page."""

import pytest
from conftest import run
from measure import MM, RED, extent, letters, page_count, render, side, text_of

import cardgen
from cardgen.core.geometry import IDENTITY, Box
from cardgen.game.sizes import paper_size
from cardgen.layout.cards.sides import SideLayoutEngine, surface_for
from cardgen.proof.game_proof import RenderOptions, make_proof
from cardgen.rulesheet.pages import rulesheet_pages
from cardgen.rulesheet.read import read_rulesheet


def proof_of(game):
    return make_proof(game, dict.fromkeys(game.decks, RenderOptions()))


def boxes(placed, outer=IDENTITY):
    """Each part that has an origin, with the box that it ends up in."""
    matrix = placed.matrix.then(outer)
    if placed.origin:
        yield placed.origin, Box.around(map(matrix.apply, placed.box.corners))
    for child in placed.children:
        yield from boxes(child, matrix)


def test_an_element_is_where_its_box_says(make):
    folder = make(
        """sizes = ["tarot"]
        drawn_for = ["mini"]
        [layouts.face.turned]
        type = "group"
        box = ["5mm", "10mm", "30mm", "20mm"]
        rotate = 90
        spot = { type = "rect", box = ["0", "0", "4mm", "2mm"], fill = "red", repeat = { count = 2, step = ["9mm", "0"] } }
        """
    )
    game = cardgen.load(folder)
    (deck,), (size,), resources = game.decks, game.sizes, proof_of(game).resources
    layout = SideLayoutEngine(
        game.layouts[size.shape], surface_for(size, deck.drawn_for, 3, 3), resources, {}
    )
    group, *spots = boxes(layout.side("face", deck.cards[0].cells, back=False).placed)
    assert [(origin.key, origin.line) for origin, _ in (group, *spots)] == [
        ("layouts.face.turned", 5),
        *[("layouts.face.turned.spot", 9)] * 2,
    ]
    both = Box.around(corner for _, box in spots for corner in box.corners)
    printed = extent(render(side(folder), 0, 10), RED, 10)
    assert (both.x, both.y, both.right, both.bottom) == pytest.approx(printed, abs=0.15)


def test_a_rulesheets_block_is_where_its_box_says(make):
    folder = make(files={"rules.md": "# Rules\n\nFirst.\n\n- One\n- Z\n\n|a|b|\n|-|-|\n|Q|d|"})
    proof = proof_of(cardgen.load(folder))
    (page,) = rulesheet_pages(read_rulesheet(proof)[0], paper_size("a4"), proof).pages
    run("rules", folder, "--out", "out")
    for text, lines in (("Z", [5, 6]), ("Q", [8])):
        (letter,) = (each for each in letters("out/rulesheet-a4.pdf") if each["text"] == text)
        middle = Box(
            (letter["x0"] + letter["x1"]) / 2 * MM,
            (letter["top"] + letter["bottom"]) / 2 * MM,
            0,
            0,
        )
        found = [origin for origin, box in boxes(page) if box.holds(middle)]
        assert [(origin.file, origin.line) for origin in found] == [("rules.md", n) for n in lines]


def test_a_long_checklist_flows_over_pages_with_every_card_on_them(make):
    run("build", make(cards="name\n" + "".join(f"Card {n}x\n" for n in range(400))), "--out", "out")
    text, pages = text_of("out/manifest.pdf"), page_count("out/manifest.pdf")
    assert pages > 2 and all(f"1 × Card {n}x" in text for n in range(400))
    assert all(
        0 < each["bottom"] * MM < 297 - 15 for each in letters("out/manifest.pdf", pages - 2)
    )
