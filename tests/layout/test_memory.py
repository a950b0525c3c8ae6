"""What a layout remembers is freed with it, with no help from the garbage collector."""

import gc

import pytest

import cardgen
from cardgen.layout.cards.sides import SideLayoutEngine, surface_for
from cardgen.proof.game_proof import RenderOptions, make_proof
from cardgen.render.pdf.document import write_pdf

LAYOUT = """[layouts.face]
words = { type = "text", text = "{name}", box = "safe", outline.color = "white", shadow.color = "grey" }
cover = { type = "rect", fill = "red", box = ["0", "0", "9mm", "9mm"] }
list = { type = "group", box = "safe", stack = "down", valign = "bottom", clip = "circle", a = { type = "text", text = "**{name}**" } }
"""


@pytest.fixture
def in_cycles():
    """Return a function that names the classes of ours that a piece of work leaves in cycles."""

    def after(work):
        gc.collect()
        gc.set_debug(gc.DEBUG_SAVEALL)
        work()
        gc.collect()
        kinds = {type(each) for each in gc.garbage}
        return {kind.__name__ for kind in kinds if kind.__module__.startswith("cardgen.")}

    yield after
    gc.set_debug(0)
    gc.garbage.clear()


@pytest.mark.slow
def test_laying_out_and_writing_leave_nothing_in_cycles(make, in_cycles):
    game = cardgen.load(make(LAYOUT))
    proof = make_proof(game, dict.fromkeys(game.decks, RenderOptions()))
    (deck,), (size,), (drawn,) = game.decks, game.sizes, proof.drawn

    def work():
        surface = surface_for(size, deck.drawn_for, 3, 3)
        layout = SideLayoutEngine(
            game.layouts[size.shape], surface, proof.resources, {}, traced=True
        )
        side = layout.side("face", deck.cards[0].cells, back=False)
        assert "text-covered" in {each.code for each in side.placed.diagnostics}
        write_pdf([drawn.scene(side.art)])

    assert in_cycles(work) == set()
