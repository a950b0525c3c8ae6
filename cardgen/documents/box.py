"""A tuck box in the game's own art."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from cardgen.colors import BLACK, WHITE, Color
from cardgen.documents import sheet_labels
from cardgen.documents.edge_colors import edge_colors
from cardgen.documents.guide_lines import cut_lines
from cardgen.geometry import Box, Paper, rectangle, shift, stretch, turn, zoom
from cardgen.layout.labels import label_at, plain, shortened
from cardgen.layout.materials import Materials
from cardgen.layout.palette import Palette
from cardgen.proof.card_row_and_fan import fan
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.scene import Group, Op, Scene, Shape, Stroke
from cardgen.sheets.marks import LabelStrip
from cardgen.sheets.packing import MARGIN
from cardgen.sheets.tuck_box import HEADROOM, BoxPiece
from cardgen.text.typesetter import TextStyle

_BLEED = 2.0
# How each narrow panel's title is turned, so that it reads well on the closed box.
_TITLED = {"left": -90, "right": 90, "lid": 0, "base": 180}


class BoxWording(NamedTuple):
    title: str
    subtitle: str
    contents: str


def box_pages(
    wording: BoxWording,
    drawn: DrawnDeck,
    page: Paper,
    pieces: Sequence[BoxPiece],
    materials: Materials,
) -> list[Scene]:
    """In the art of the deck `drawn`."""
    palette, typesetter, say = materials.palette, materials.typesetter, materials.wording
    ground = _ground_color(palette, drawn)
    ink = palette.color("tint" if _is_dark(ground) else "accent")
    panels = _Panels(wording, drawn, ink, materials)
    strip = LabelStrip(shift(MARGIN + 5, MARGIN + 0.5), page.width - 2 * MARGIN - 10)
    scenes = []
    for number, piece in enumerate(pieces, 1):
        x, y = piece.bounds.centre
        art = (op for name, box in piece.panels.items() for op in panels.art(name, box))
        ops = *_ground(piece, ground), *art, *_lines(piece, ground)
        centred = Group(ops, shift(page.width / 2 - x, (page.height + HEADROOM) / 2 - y))
        title = shortened(wording.title, 40)
        what = say("box_piece", title=title, number=number, total=len(pieces))
        label = sheet_labels.label(typesetter, strip, what, say("box_steps"))
        scenes.append(
            Scene(page.width, page.height, (centred, label, sheet_labels.ruler(typesetter, strip)))
        )
    return scenes


def _ground_color(palette: Palette, drawn: DrawnDeck) -> Color:
    """The theme's, or else that of the back's edge."""
    if "box" in palette:
        return palette.color("box")
    colors = edge_colors(drawn, drawn.usual_back)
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
    yield cut_lines(piece.cut)


def _is_dark(color: Color) -> bool:
    return 0.3 * color.red + 0.6 * color.green + 0.1 * color.blue < 0.5


class _Panels:
    """What is printed on each panel, over the ground."""

    def __init__(
        self, wording: BoxWording, drawn: DrawnDeck, ink: Color, materials: Materials
    ) -> None:
        self._wording, self._drawn = wording, drawn
        self._typesetter, self._say = materials.typesetter, materials.wording
        self._style = replace(plain(10, ink, align="center"), font="display", tracking=0.08)

    def art(self, name: str, panel: Box) -> Iterator[Op]:
        size = self._drawn.size
        if name in _TITLED:
            yield self._words(self._wording.title, self._style, panel, _TITLED[name])
        elif name == "glue":
            tab = panel.shifted(1, 0).grown(-2)
            yield self._words(self._say("glue"), plain(8, BLACK, align="center"), tab, 90)
        elif name == "front":
            place = stretch(size.trim, Box.centred(panel.centre, size.width, size.height))
            yield Group((self._drawn.usual_back,), place, size.outline(-0.2))
        elif name == "rear":
            yield from self._rear(panel)

    def _rear(self, panel: Box) -> Iterator[Op]:
        def band(top: float, height: float) -> Box:
            return Box(panel.x, panel.y + top * panel.height, panel.width, height * panel.height)

        yield self._words(self._wording.title, self._style, band(0.16, 0.16))
        italic = replace(self._style, font="body", italic=True, tracking=0)
        yield self._words(self._wording.subtitle, italic, band(0.31, 0.06))
        held, room = fan(self._drawn, 3), band(0.4, 0.43)
        scale = min(0.9 * room.width / held.width, room.height / held.height)
        at = Box.centred(room.centre, held.width * scale, held.height * scale)
        yield Group(held.ops, zoom(scale).then(shift(at.x, at.y)))
        contents = self._wording.contents
        yield self._words(contents, plain(8, self._style.color, align="center"), band(0.85, 0.06))

    def _words(self, text: str, style: TextStyle, panel: Box, angle: float = 0) -> Op:
        along, across = (panel.height, panel.width) if angle % 180 else (panel.width, panel.height)
        style = replace(style, size=min(0.55 * across, 8))
        ops = label_at(
            self._typesetter, text, style, (-0.42 * along, 0.33 * style.size), 0.84 * along
        )
        return Group(ops, turn(angle).then(shift(*panel.centre)))
