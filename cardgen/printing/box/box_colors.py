"""The colours of a tuck box: its ground, after the backs of the cards, and ink that reads on it."""

from collections import defaultdict
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.core.colors import BLACK, WHITE, Color, contrast
from cardgen.game.model import Game
from cardgen.layout.resources import Palette
from cardgen.printing.card_sheets import edge_colors
from cardgen.proof.card_pictures import CARD_BACK
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import pictures_in

# A colour whose parts differ by less than this is white, grey or black.
_GREYISH = 0.06
# Where to look, as shares of the card's shorter side, and finely enough to see between thin lines.
_INSIDE_A_BORDER, _FINE_DPI = (0.065, 0.07, 0.08, 0.09, 0.1), 150
# Colours count as one if each of their parts is at the same of so many steps.
_STEPS = 8
# As WCAG measures it.
_LEAST_CONTRAST = 3.5
_BRIGHTENING = 1.35


class BoxColors(NamedTuple):
    """The `color` of a box, the `ink` for words on it, and a `glow` that the ink reads on too."""

    color: Color
    ink: Color
    glow: Color


def box_colors(palette: Palette, drawn: DrawnDeck, game: Game) -> BoxColors:
    """Take the theme's colour for the box, or else that of the backs."""
    color = palette.color("box") if "box" in palette else _color_of_back(drawn, game)
    themed = palette.color("tint" if _is_dark(color) else "accent")
    legible = (ink for ink in (themed, WHITE) if contrast(ink, color) >= _LEAST_CONTRAST)
    ink = next(legible, BLACK)
    factor = 1 / max(*color.rgb, 1 / _BRIGHTENING)  # No more than keeps its hue.
    brighter = Color(*(part * factor for part in color.rgb))
    return BoxColors(color, ink, brighter if contrast(ink, brighter) >= _LEAST_CONTRAST else color)


def _color_of_back(drawn: DrawnDeck, game: Game) -> Color:
    """Return the colour of the back's edge. If that is a colourless border, look just inside it."""
    edge = _median(edge_colors(drawn, drawn.usual_back))
    # Where the front is a card's back, a dark border should run on into the ground.
    shows_back = not game.box.front or CARD_BACK in pictures_in(game, game.box.front)
    if max(edge.rgb) - min(edge.rgb) >= _GREYISH or (_is_dark(edge) and shows_back):
        return edge
    insets = [share * drawn.size.trim.shorter_side for share in _INSIDE_A_BORDER]
    alike = defaultdict(list)
    for color in edge_colors(drawn, drawn.usual_back, insets, _FINE_DPI):
        alike[tuple(round(part * _STEPS) for part in color.rgb)].append(color)
    return _median(max(alike.values(), key=len))


def _median(colors: Sequence[Color]) -> Color:
    return Color(*(sorted(parts)[len(parts) // 2] for parts in zip(*colors, strict=True)))


def _is_dark(color: Color) -> bool:
    return 0.3 * color.red + 0.6 * color.green + 0.1 * color.blue < 0.5
