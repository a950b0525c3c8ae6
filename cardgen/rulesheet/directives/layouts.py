"""The directive that draws one of the game's own layouts as a figure."""

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.geometry import Box, rectangle
from cardgen.core.scene import Group, Scene
from cardgen.game.model import card_named
from cardgen.proof.named_layouts import about_the_game, check_layout_name, draw_layout
from cardgen.proof.proof import Proof
from cardgen.rulesheet.blocks import Block, Figure
from cardgen.rulesheet.card_text import CardText
from cardgen.rulesheet.figures import positive_length


class LayoutDirectives:
    """Gathers the `problems` of what it draws."""

    def __init__(self, proof: Proof, text: CardText) -> None:
        self._proof, self._text = proof, text
        self.diagnostics: list[Diagnostic] = []

    def layout(
        self, name: str, /, *, width: str, height: str, card: str = "", alt: str = ""
    ) -> list[Block]:
        """`card` fills its placeholders. `alt` describes it to those who cannot see it."""
        proof, box = self._proof, Box(0, 0, positive_length(width), positive_length(height))
        check_layout_name(proof, name)
        shown = card_named(proof.game.printed, card) if card else None
        row = about_the_game(proof)
        scene, diagnostics = draw_layout(
            proof, name, *box.size, row.updated(shown.cells) if shown else row
        )
        self.diagnostics += map(shown.blamed, diagnostics) if shown else diagnostics
        within = Scene(*box.size, (Group(scene.ops, clip=rectangle(box)),))
        return [
            Figure(within, alt or (self._text.plain_name(shown) if shown else name), sized=True)
        ]
