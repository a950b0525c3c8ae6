"""A game's tuck box: its size, its pages with art and marks, and the steps for assembling it."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from cardgen.core.colors import BLACK, WHITE
from cardgen.core.diagnostics import InputError, UsageError
from cardgen.core.geometry import Box, Matrix, Paper, rectangle, rotation, translation
from cardgen.core.messages import Message
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke, extent_of
from cardgen.game.model import Card, all_copies
from cardgen.layout.resources import Resources
from cardgen.layout.text_boxes import label_style, shortened
from cardgen.printing import sheet_labels
from cardgen.printing.box.box_colors import BoxColors, box_colors
from cardgen.printing.box.dieline import (
    BLEED,
    FACES,
    HEADROOM,
    WALLS,
    BoxInterior,
    BoxPiece,
    art_area,
    enclosing_size,
    fit_on_paper,
    fold_ticks,
    inner_size,
)
from cardgen.printing.box.faces import (
    CustomFaces,
    DefaultFaces,
    centred_line,
    draw_custom_faces,
    face_areas,
)
from cardgen.printing.marks import bold_lines, cut_lines
from cardgen.printing.packing import MARGIN
from cardgen.printing.sheet_labels import LabelStrip
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import LayoutArea, Proof, draw_layout
from cardgen.proof.rule_wording import listed
from cardgen.render.pdf.document import write_pdf

# The thickness of one card, in millimetres.
_BARE_CARD = 0.33
_SLEEVED_CARD = 0.53
# The keys of the words for what a box holds, in the order that it lists them.
_CONTENTS = "cards", "reference_cards", "tiles", "tokens", "pieces"
# How faces are turned on the pattern. The sides read upright when the box lies on its rear.
_CUSTOM_ANGLES = {"front": 0, "rear": 0, "lid": 0, "base": 180, "left": 90, "right": -90}
# A box with no layouts has its title on the rear, and so lies on its front.
_DEFAULT_ANGLES = _CUSTOM_ANGLES | {"left": -90, "right": 90}


@dataclass(frozen=True)
class TuckBox:
    """A box for all the cards of `decks`, to be printed on `paper`.

    `stock` is the thickness of one card, if it is not the usual one. `leaflet` is that of the
    folded rules.
    """

    proof: Proof
    decks: Sequence[DrawnDeck]
    paper: Paper
    stock: float | None
    sleeved: bool
    leaflet: float

    @property
    def largest_deck(self) -> DrawnDeck:
        """The deck whose art is on the box."""
        return max(self.decks, key=lambda drawn: drawn.size.width * drawn.size.height)

    @property
    def file_name(self) -> str:
        stem = f"box-{self.largest_deck.label}" if len(self.decks) == 1 else "box"
        return f"{stem}-{self.paper.name}.pdf"

    def areas(self) -> dict[str, LayoutArea]:
        """Return where the layout of each face is drawn, by its key in [box].

        This lays out cards, and so may pause, which it must not do under a cached property's lock.
        """
        deck = self.largest_deck
        return face_areas(self.proof, deck, self.inside, self._contents(), self._colors)

    def custom_faces(self) -> CustomFaces:
        return draw_custom_faces(self.proof, self.areas(), self.inside)

    def without_layout(self, key: str) -> Iterator[Op]:
        """Draw one face upright, with all but its own layout: what lies under it, or stands in."""
        layouts, inside, areas = self.proof.game.box, self.inside, self.areas()
        area = areas[key]
        face = Box(0, 0, area.width, area.height)
        yield Shape(rectangle(face.grown(BLEED)), self._colors.color)
        if over_art := bool(layouts.wrap and key in WALLS):
            wrap = draw_layout(self.proof, layouts.wrap or "", areas["wrap"]).scene
            wall = Box(inside.start_of(key), 0, inside.width_of(key), inside.height)
            upright = _onto_panel(face, _CUSTOM_ANGLES[key], wall).inverse()
            yield Group((_ring(wrap, wall.grown(BLEED)),), upright)
        if key != "wrap" and not getattr(layouts, key):
            yield from self._default_faces().draw(key, face, over_art)

    def _default_faces(self) -> DefaultFaces:
        return DefaultFaces(self.proof, self.largest_deck, self._contents(), self._colors)

    def pdf(self) -> bytes:
        """Make a page for each piece. Raise a UsageError if the paper is too small."""
        game, resources = self.proof.game, self.proof.resources
        page, pieces = self._pattern
        default, custom = self._default_faces(), self.custom_faces().scenes
        pages = []
        for number, piece in enumerate(pieces, 1):
            x, y = piece.bounds.centre
            centred = translation(page.width / 2 - x, (page.height + HEADROOM) / 2 - y)
            art = Group(_draw_piece(piece, custom, default, resources), centred)
            pages.append(Scene(page.width, page.height, (art, *self._label(number))))
        return write_pdf(pages, f"{game.title}: box", language=game.language.code)

    def note_words(self) -> None:
        """Tell the translator which of cardgen's words the box prints, without drawing it."""
        self._contents()
        self.proof.resources.translator.will_print("glue", "box_piece", "box_steps")

    def steps(self) -> list[Message]:
        width, height, depth = self.inside
        capacity = Message(
            "box-capacity",
            width=width,
            height=height,
            depth=depth,
            cards=len(self._cards),
            all_cards=all(drawn.deck.noun == "card" for drawn in self.decks),
            sleeved=self.sleeved,
            thickness=self._card_thickness,
            leaflet=self.leaflet,
            paper=self.paper.title,
        )
        _, pieces = self._pattern
        return [
            Message("step-box-measure", capacity=capacity),
            Message("step-box-assemble", pieces=len(pieces)),
        ]

    @cached_property
    def _cards(self) -> list[Card]:
        return all_copies(card for drawn in self.decks for card in drawn.deck.printed)

    @cached_property
    def _colors(self) -> BoxColors:
        return box_colors(self.proof.resources.palette, self.largest_deck, self.proof.game)

    @property
    def _card_thickness(self) -> float:
        return self.stock or (_SLEEVED_CARD if self.sleeved else _BARE_CARD)

    @property
    def inside(self) -> BoxInterior:
        room = enclosing_size([drawn.size for drawn in self.decks])
        return inner_size(room, len(self._cards), self._card_thickness, self.sleeved, self.leaflet)

    @cached_property
    def _pattern(self) -> tuple[Paper, list[BoxPiece]]:
        try:
            return fit_on_paper(self.inside, self.paper)
        except InputError as error:
            if not (deck := self.largest_deck.deck).named:
                raise UsageError(error.message) from None
            raise UsageError("deck-unprintable", deck=deck.name, cause=error.message) from None

    def _contents(self) -> str:
        """Say how many cards, tiles and tokens the box holds, in the game's language."""
        say = self.proof.resources.translator
        keys = {drawn.deck.name: f"{drawn.deck.noun}s" for drawn in self.decks}
        counts = Counter("reference_cards" if c.reference else keys[c.deck] for c in self._cards)
        return listed(
            [say(key, count=counts[key]) for key in _CONTENTS if counts[key]], "both", say
        )

    def _label(self, piece_number: int) -> tuple[Op, Op]:
        typesetter, say = self.proof.resources.typesetter, self.proof.resources.translator
        (page, pieces), title = self._pattern, shortened(self.proof.game.title, 40)
        strip = LabelStrip(translation(MARGIN + 5, MARGIN + 0.5), page.width - 2 * MARGIN - 10)
        text = say("box_piece", title=title, number=piece_number, total=len(pieces))
        advice = sheet_labels.advice(typesetter, strip, say("box_steps"))
        label = sheet_labels.label(typesetter, strip, text, advice)
        return label, sheet_labels.ruler(typesetter, strip)


def _draw_piece(
    piece: BoxPiece, custom: Mapping[str, Scene], default: DefaultFaces, resources: Resources
) -> tuple[Op, ...]:
    background = default.background
    return (
        Shape(piece.cut, background, Stroke(background, 2 * BLEED, join="round")),
        *([_draw_wrap(piece, custom["wrap"])] if "wrap" in custom else []),
        *_draw_faces(piece, custom, default),
        *_draw_glue_tab(piece.panels["glue"], resources),
        cut_lines(piece.cut),
        bold_lines(fold_ticks(piece)),
    )


def _draw_wrap(piece: BoxPiece, wrap: Scene) -> Op:
    walls = Box(piece.start, 0, piece.panels["glue"].x, wrap.height).grown(BLEED)
    return Group((_ring(wrap, walls),), translation(-piece.start, 0))


def _ring(wrap: Scene, walls: Box) -> Op:
    """Draw the art that rings the box. What runs off one end comes back at the other, as bleed."""
    ops = []
    for op in wrap.ops:
        for offset in (-wrap.width, wrap.width, 0):
            if (extent := extent_of([op], translation(offset, 0))) and extent.overlaps(walls):
                ops.append(Group((op,), translation(offset, 0)))
    return Group(tuple(ops), clip=rectangle(walls))


def _onto_panel(upright: Box, angle: float, panel: Box) -> Matrix:
    centred = translation(-upright.width / 2, -upright.height / 2)
    return centred.then(rotation(angle)).then(translation(*panel.centre))


def _draw_faces(
    piece: BoxPiece, custom: Mapping[str, Scene], default: DefaultFaces
) -> Iterator[Op]:
    """Draw the walls and then the lid and the base, whose bleed lies over that of the walls."""
    angles = _CUSTOM_ANGLES if custom else _DEFAULT_ANGLES
    for name in (name for name in FACES if name in piece.panels):
        panel, area = piece.panels[name], rectangle(art_area(piece, name))
        upright = Box(0, 0, *(panel.size[::-1] if angles[name] % 180 else panel.size))
        if custom and name not in WALLS:
            yield Shape(area, default.background)
        over_art = "wrap" in custom and name in WALLS
        ops = custom[name].ops if name in custom else tuple(default.draw(name, upright, over_art))
        yield Group((Group(ops, _onto_panel(upright, angles[name], panel)),), clip=area)


def _draw_glue_tab(tab: Box, resources: Resources) -> Iterator[Op]:
    """Blank the tab, since glue holds better on bare card, and label it."""
    bare = tab.grown(BLEED + 0.5)
    yield Shape(rectangle(bare._replace(x=bare.x + 2 * BLEED, width=bare.width - 2 * BLEED)), WHITE)
    room = tab.shifted(1, 0).grown(-2)
    sideways = Box.centred(room.centre, room.height, room.width)
    style = label_style(8, BLACK, align="center")
    word = centred_line(resources.typesetter, resources.translator("glue"), style, sideways)
    yield Group((word,), rotation(90, room.centre))
