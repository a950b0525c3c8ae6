"""The pages of a tuck box: each face's art on the flat pattern, with the marks to cut and fold."""

from collections.abc import Iterator, Mapping, Sequence

from cardgen.core.colors import BLACK, WHITE, Color
from cardgen.core.geometry import Box, Paper, rectangle, shift, turn
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.layout.palette import Palette
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import plain, shortened
from cardgen.printing import sheet_labels
from cardgen.printing.box.faces import BoxWording, UsualFaces, centred_words
from cardgen.printing.box.pattern import (
    BLEED,
    FACES,
    HEADROOM,
    WALLS,
    BoxPiece,
    art_area,
    fold_ticks,
)
from cardgen.printing.guide_lines import cut_lines, edge_colors, tick_marks
from cardgen.printing.marks import LabelStrip
from cardgen.printing.packing import MARGIN
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.render.extents import extent_of

# How faces are turned on the pattern. The sides read upright when the box lies on its rear.
_TURNS = {"front": 0, "rear": 0, "lid": 0, "base": 180, "left": 90, "right": -90}
# A box with no layouts has its title on the rear, and so lies on its front.
_USUAL_TURNS = _TURNS | {"left": -90, "right": 90}


def box_pages(
    wording: BoxWording,
    drawn: DrawnDeck,
    own_art: Mapping[str, Scene],
    page: Paper,
    pieces: Sequence[BoxPiece],
    resources: Resources,
) -> list[Scene]:
    """Faces that are not in `own_art` are in the art of the deck `drawn`."""
    typesetter, say = resources.typesetter, resources.wording
    ground = _ground_color(resources.palette, drawn)
    usual = UsualFaces(wording, drawn, ground, resources)
    strip = LabelStrip(shift(MARGIN + 5, MARGIN + 0.5), page.width - 2 * MARGIN - 10)
    scenes = []
    for number, piece in enumerate(pieces, 1):
        ops = (
            Shape(piece.cut, ground, Stroke(ground, 2 * BLEED, join="round")),
            *(_wrapped(piece, own_art["wrap"]) if "wrap" in own_art else ()),
            *_faces(piece, own_art, usual, ground),
            *_glue_tab(piece.panels["glue"], resources),
            cut_lines(piece.cut),
            tick_marks(fold_ticks(piece)),
        )
        x, y = piece.bounds.centre
        centred = Group(ops, shift(page.width / 2 - x, (page.height + HEADROOM) / 2 - y))
        title = shortened(wording.title, 40)
        what = say("box_piece", title=title, number=number, total=len(pieces))
        advice = sheet_labels.advice(typesetter, strip, say("box_steps"))
        label = sheet_labels.label(typesetter, strip, what, advice)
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


def _wrapped(piece: BoxPiece, wrap: Scene) -> Iterator[Op]:
    """The wrap is a ring: what runs off one end comes back at the other, and is its bleed."""
    walls = Box(piece.start, 0, piece.panels["glue"].x, wrap.height).grown(BLEED)
    ops = []
    for op in wrap.ops:
        for along in (-wrap.width, wrap.width, 0):
            if (reach := extent_of([op], shift(along, 0))) and reach.overlaps(walls):
                ops.append(Group((op,), shift(along, 0)))
    yield Group(tuple(ops), shift(-piece.start, 0), rectangle(walls))


def _faces(
    piece: BoxPiece, own_art: Mapping[str, Scene], usual: UsualFaces, ground: Color
) -> Iterator[Op]:
    """The lid and the base come last, since their bleed lies over that of the walls."""
    turns, is_wrapped = _TURNS if own_art else _USUAL_TURNS, "wrap" in own_art
    for name in (name for name in FACES if name in piece.panels):
        panel, area = piece.panels[name], rectangle(art_area(piece, name))
        upright = Box(0, 0, *(panel.size[::-1] if turns[name] % 180 else panel.size))
        if own_art and name not in WALLS:
            yield Shape(area, ground)
        plates = is_wrapped and name in WALLS
        ops = own_art[name].ops if name in own_art else tuple(usual.art(name, upright, plates))
        centred = shift(-upright.width / 2, -upright.height / 2)
        place = centred.then(turn(turns[name])).then(shift(*panel.centre))
        yield Group((Group(ops, place),), clip=area)


def _glue_tab(tab: Box, resources: Resources) -> Iterator[Op]:
    """Glue holds better on bare card."""
    bare = tab.grown(BLEED + 0.5)
    yield Shape(rectangle(bare._replace(x=bare.x + 2 * BLEED, width=bare.width - 2 * BLEED)), WHITE)
    room = tab.shifted(1, 0).grown(-2)
    lying, style = (
        Box.centred(room.centre, room.height, room.width),
        plain(8, BLACK, align="center"),
    )
    word = centred_words(resources.typesetter, resources.wording("glue"), style, lying)
    yield Group((word,), turn(90, room.centre))
