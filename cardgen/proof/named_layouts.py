"""Draw one of a game's layouts away from any card: on a rulesheet, or on the box."""

from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, worded_error
from cardgen.core.phrases import suggest
from cardgen.core.scene import Scene
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.game.model import count_of
from cardgen.game.rows import Row
from cardgen.layout.cards.setting_reader import Surface
from cardgen.layout.cards.sides import SideLayout
from cardgen.proof.proof import Proof
from cardgen.proof.repeat_tables import AnswerTables


class DrawnLayout(NamedTuple):
    """The scene has no ground of its own, and any bleed lies outside it."""

    scene: Scene
    diagnostics: tuple[Diagnostic, ...]


def draw_layout(
    proof: Proof,
    name: str,
    width: float,
    height: float,
    row: Row,
    bleed: float = 0,
    ends_meet: bool = False,
) -> DrawnLayout:
    """`row` fills its placeholders: a card's cells, or else `about_the_game`."""
    game = proof.game
    surface = Surface(
        CardSize(name, width, height, RECTANGLE), bleed, safe_margin=0, scale=1, ends_meet=ends_meet
    )
    tables = AnswerTables(proof.answers, game.dealt.cards)
    layout = SideLayout(game.layouts[RECTANGLE], surface, proof.resources, tables)
    placed = layout.elements(name, row)
    return DrawnLayout(Scene(width, height, placed.ops), placed.diagnostics)


def check_layout_name(proof: Proof, name: str) -> None:
    if name not in (known := proof.game.layouts[RECTANGLE]):
        raise worded_error(f'there is no layout "{name}"', suggest(name, known)).about(name)


def about_the_game(proof: Proof) -> Row:
    """The placeholders of a layout that belongs to no card."""
    game, say = proof.game, proof.resources.wording
    players = "2" if game.rules.tricks else ""
    if showdown := game.rules.showdown:
        fewest, most = showdown.players
        players = say("player_range", fewest=fewest, most=most)
    total = say.number(count_of(game.cards))
    return Row({"title": game.title, "subtitle": game.subtitle, "total": total, "players": players})
