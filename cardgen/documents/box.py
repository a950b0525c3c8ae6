"""A tuck box in the game's own art."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.documents import sheet_labels
from cardgen.documents.card_sheets import what_cards
from cardgen.game.model import Card
from cardgen.geometry import Box, Paper, rectangle, shift, stretch, turn, zoom
from cardgen.layout.labels import line, plain, shortened
from cardgen.layout.materials import Kit
from cardgen.proof.drawn_deck import Deck
from cardgen.proof.edge_colors import edge_colors
from cardgen.rulesheet.figures import fan
from cardgen.scene import Group, Op, Scene, Shape, Stroke
from cardgen.sheets.marks import LabelStrip
from cardgen.sheets.packing import MARGIN
from cardgen.sheets.tuck_box import HEADROOM, BoxPiece, Inside, pieces_on
from cardgen.text.typesetter import Style
from cardgen.units import BLACK, WHITE, Color

_BLEED = 2.0
# How each narrow panel's title is turned, so that it reads well on the closed box.
_TITLED = {"left": -90, "right": 90, "lid": 0, "base": 180}


def box_pages(
    kit: Kit, deck: Deck, cards: Sequence[Card], inside: Inside, paper: Paper
) -> list[Scene]:
    page, pieces = pieces_on(inside, paper)
    ground = _ground_color(kit, deck, cards[0])
    strip = LabelStrip(shift(MARGIN + 5, MARGIN + 0.5), page.width - 2 * MARGIN - 10)
    scenes = []
    for number, piece in enumerate(pieces, 1):
        x, y = piece.bounds.centre
        place = shift(page.width / 2 - x, (page.height + HEADROOM) / 2 - y)
        drawn = Group(
            (
                *_ground(piece, ground),
                *_art(kit, deck, cards, piece, ground),
                *_lines(piece, ground),
            ),
            place,
        )
        what = f"{shortened(kit.game.title, 40)} · box, piece {number} of {len(pieces)}"
        label = sheet_labels.label(kit, strip, what, "cut solid lines, fold dashed ones")
        scenes.append(
            Scene(page.width, page.height, (drawn, label, sheet_labels.ruler(kit, strip)))
        )
    return scenes


def _ground_color(kit: Kit, deck: Deck, card: Card) -> Color:
    """The theme's, or else that of the back's edge."""
    if "box" in kit.palette:
        return kit.palette.color("box")
    colors = edge_colors(deck, deck.backs[card])
    return Color(*(sorted(parts)[len(parts) // 2] for parts in zip(*colors, strict=True)))


def _ground(piece: BoxPiece, color: Color) -> Iterator[Op]:
    """Glue holds better on bare card."""
    yield Shape(piece.cut, color, Stroke(color, 2 * _BLEED, join="round"))
    tab = piece.panels["glue"].grown(_BLEED + 0.5)
    yield Shape(rectangle(tab._replace(x=tab.x + 2 * _BLEED, width=tab.width - 2 * _BLEED)), WHITE)


def _lines(piece: BoxPiece, ground: Color) -> Iterator[Op]:
    """The folds stay on the finished box, so they are faint."""
    faint = ground.mixed(WHITE if _is_dark(ground) else BLACK, 0.28)
    yield Shape(piece.folds, None, Stroke(faint, 0.12, (1, 2)))
    yield sheet_labels.cut_lines(piece.cut)


def _is_dark(color: Color) -> bool:
    return 0.3 * color.red + 0.6 * color.green + 0.1 * color.blue < 0.5


def _art(
    kit: Kit, deck: Deck, cards: Sequence[Card], piece: BoxPiece, ground: Color
) -> Iterator[Op]:
    ink = kit.palette.color("tint" if _is_dark(ground) else "accent")
    style = replace(plain(10, ink, align="center"), font="display", tracking=0.08)
    for name, panel in piece.panels.items():
        if name in _TITLED:
            yield _title(kit, kit.game.title, style, panel, _TITLED[name])
        elif name == "glue":
            yield _title(
                kit,
                "glue",
                plain(8, BLACK, align="center"),
                panel._replace(x=panel.x + 1).grown(-2),
                90,
            )
        elif name == "front":
            place = stretch(deck.size.trim, Box.centred(panel.centre, *deck.size.trim.size))
            yield Group((deck.backs[cards[0]],), place, deck.size.outline(-0.2))
        elif name == "rear":
            yield from _rear(kit, deck, cards, panel, style)


def _rear(kit: Kit, deck: Deck, cards: Sequence[Card], panel: Box, style: Style) -> Iterator[Op]:
    def band(top: float, height: float) -> Box:
        return Box(panel.x, panel.y + top * panel.height, panel.width, height * panel.height)

    yield _title(kit, kit.game.title, style, band(0.16, 0.16), 0)
    about = replace(style, font="body", italic=True, tracking=0)
    yield _title(kit, kit.game.spec.subtitle, about, band(0.31, 0.06), 0)
    held, room = fan(deck, kit.game.cards, 3).scene, band(0.4, 0.43)
    scale = min(0.9 * room.width / held.width, room.height / held.height)
    at = Box.centred(room.centre, held.width * scale, held.height * scale)
    yield Group(held.ops, zoom(scale).then(shift(at.x, at.y)))
    yield _title(kit, what_cards(cards), plain(8, style.color, align="center"), band(0.85, 0.06), 0)


def _title(kit: Kit, text: str, style: Style, panel: Box, angle: float) -> Op:
    along, across = (panel.height, panel.width) if angle % 180 else (panel.width, panel.height)
    style = replace(style, size=min(0.55 * across, 8))
    ops = line(kit, text, style, (-0.42 * along, 0.33 * style.size), 0.84 * along)
    return Group(tuple(ops), turn(angle).then(shift(*panel.centre)))
