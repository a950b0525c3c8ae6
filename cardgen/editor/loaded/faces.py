"""Open for editing what is no side of a card: a face of the box, a part of the rules, or a layout.

Each becomes a Face, which the rest of the editor takes for a card with a deck of its own.
"""

import json
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import TYPE_CHECKING

from cardgen.api.options import paper_or_default
from cardgen.core.colors import WHITE, Color
from cardgen.core.diagnostics import UsageError
from cardgen.core.file_names import slug
from cardgen.core.geometry import Box, box_to_box, ellipse, polyline, rectangle
from cardgen.core.scene import Group, Op, Scene, Shape, Stroke
from cardgen.core.shapes.card_shape import BLEED, CardSize
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.editor.loaded.layout_directives import directive_size
from cardgen.exports.tuck_box import TuckBoxTarget
from cardgen.game.element_tree import Layouts, inherits, nodes_in
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Card, Deck, Game, distinct_faces
from cardgen.game.rows import Row
from cardgen.game.schema.game_file import BoxPanels, RulesheetSpec
from cardgen.game.sizes import card_size
from cardgen.layout.cards.sides import ElementTrace, PlacedSide, SideLayoutEngine
from cardgen.layout.measure_and_place import MeasuredBox, PlacedBox
from cardgen.printing.box.dieline import WALLS, BoxInterior, notch_box
from cardgen.printing.box.tuck_box import TuckBox
from cardgen.proof.card_pictures import CARD_BACK, CARD_FAN, CARD_FRONT, draw_fan, draw_usual_back
from cardgen.proof.game_proof import (
    LayoutArea,
    Proof,
    game_placeholders,
    make_area_layout,
)
from cardgen.rulesheet.blocks import Rulesheet
from cardgen.rulesheet.directives.card_display import symbol_area
from cardgen.rulesheet.layout.page_furniture import A4, MASTHEAD_WIDTH, CustomFurniture, TitleLayout
from cardgen.rulesheet.read import read_rulesheet

if TYPE_CHECKING:
    from cardgen.editor.loaded.loaded_game import LoadedGameView

BOX_FACES = tuple(BoxPanels.model_fields)
RULES_FACES = ("masthead", "cover", "background", "symbol")
FACES = (*BOX_FACES, *RULES_FACES)
# A design is one of FACES, or this and the name of a layout.
_LAYOUT = "layout:"
# A part may be white, or black.
_BEHIND_A_PART = Color(0.72, 0.72, 0.72)
_FOLD = Stroke(Color(0.5, 0.5, 0.5), 0.25, dash=(1.5, 1.5))
# A part is looked for on this many of the cards that may show it.
_CARDS_TRIED = 50


@dataclass(frozen=True, slots=True, eq=False, kw_only=True)
class Face(Card):
    """A design as the editor shows it. Its `layout` is blank while cardgen draws it unaided.

    `samples` are the cards whose cells it can be shown with.
    """

    key: str
    own_deck: Deck
    placed: PlacedSide
    samples: Sequence[Card]
    is_card_sized: bool


@dataclass(frozen=True)
class _Drawn:
    """A layout in its place. `other` draws another layout there, by its name."""

    size: CardSize
    row: Row
    placed: PlacedSide
    sample: Card
    other: Callable[[str], "_Drawn"]
    samples: Sequence[Card] = ()


def is_face_key(key: str) -> bool:
    """Tell a face's key, which is a JSON list of its design and a card's key, from a card's."""
    return key.startswith("[")


def face_key(design: str) -> str:
    return json.dumps([design, ""])


def layout_design(name: str) -> str:
    return _LAYOUT + name


def face_layout(game: Game, face: str) -> str:
    """Return the name of the layout that the game gives one of FACES, or else a blank."""
    name = getattr(game.box if face in BOX_FACES else game.rulesheet, face)
    return name if isinstance(name, str) else ""


def open_face(view: "LoadedGameView", key: str) -> Face:
    try:
        design, card_key = map(str, json.loads(key))
    except (ValueError, RecursionError):
        raise UsageError("request-unreadable") from None
    game, card = view.game, view.card_or_first(card_key)
    if design in FACES:
        name, drawn = face_layout(game, design), _draw_face(view, design, card)
    elif (name := design.removeprefix(_LAYOUT)) in game.layouts[RECTANGLE]:
        drawn = _draw_layout(view, name, card, set())
    else:
        raise UsageError("edit-layout-gone", name=name)
    deck = view.deck_of(drawn.sample)
    is_card_sized = drawn.size in (*deck.sizes, view.size_of(deck))
    margin = deck.safe_margin if is_card_sized else 0
    return Face(
        id=slug(name),  # This only names the layouts that are made for it.
        deck=deck.name,
        name=f"“{name}”",
        count=1,
        layout=name,
        back=name,
        cells=drawn.row,
        table="",
        row=0,
        origin=game.origin,
        key=key,
        own_deck=replace(deck, sizes=(drawn.size,), safe_margin=margin),
        placed=drawn.placed,
        samples=drawn.samples,
        is_card_sized=is_card_sized,
    )


def box_of(proof: Proof) -> TuckBox:
    return TuckBoxTarget(paper_or_default(proof.game.host, None)).first_box(proof)


def sample_drawings(view: "LoadedGameView") -> dict[str, Callable[[], Scene]]:
    """Return a sample of each picture that shows real cards, for its thumbnail."""

    def front() -> Scene:
        drawn = box_of(view.proof).largest_deck
        return drawn.scene(drawn.fronts[drawn.deck.cards[0]])

    return {
        CARD_FRONT: front,
        CARD_BACK: lambda: draw_usual_back(box_of(view.proof).largest_deck),
        CARD_FAN: lambda: draw_fan(box_of(view.proof).largest_deck),
    }


def automatic_title(proof: Proof, face: str) -> tuple[Rulesheet, MeasuredBox]:
    """Return the rules, with the masthead or the cover that they get without a layout."""
    if not (sheet := read_rulesheet(proof)[0]):
        raise UsageError("face-needs-rules")
    plain = RulesheetSpec(cover=face == "cover")
    custom = CustomFurniture(replace(proof, game=replace(proof.game, rulesheet=plain)))
    titles = TitleLayout(replace(sheet, settings=plain), proof.resources, custom)
    title = titles.cover(A4) or titles.masthead(MASTHEAD_WIDTH)
    assert title
    return sheet, title


def _draw_face(view: "LoadedGameView", face: str, card: Card) -> _Drawn:
    proof, name = view.proof, face_layout(view.game, face)
    if face in BOX_FACES:
        box = box_of(proof)
        marks = _cuts_and_folds(face, box.inside)
        return _in_area(proof, name, box.areas()[face], card, box.without_layout(face), marks)
    if face == "symbol":
        cards = view.game.dealt_deck.cards
        card = card if card in cards else cards[0]
        area = symbol_area(proof, card)
        drawn = _in_area(proof, name, area, card, () if name else [_card_in(area)])
        return replace(drawn, samples=cards)
    area = CustomFurniture(proof).area_on_a4(face)
    if name or face == "background":
        return _in_area(proof, name, area, card)
    _, title = automatic_title(proof, face)
    return _in_area(proof, name, area._replace(height=title.height), card, title.at(0, 0).ops)


def _card_in(area: LayoutArea) -> Op:
    picture = area.drawings[CARD_FRONT]()
    whole = Box(0, 0, picture.width, picture.height)
    scale, centre = area.width / max(whole.size), area.surface.card.trim.centre
    fitted = Box.centred(centre, whole.width * scale, whole.height * scale)
    return Group(picture.ops, box_to_box(whole, fitted))


def _cuts_and_folds(face: str, inside: BoxInterior) -> Iterator[Op]:
    """Show the thumb notch and the box's corners, which a design must allow for."""
    if face in ("rear", "wrap"):
        start = inside.start_of("rear") if face == "wrap" else 0
        notch = notch_box(Box(start, 0, inside.width, inside.height))
        yield Shape(ellipse(notch._replace(y=-notch.height, height=2 * notch.height)), WHITE)
    for x in map(inside.start_of, WALLS[1:] if face == "wrap" else ()):
        yield Shape(polyline((x, 0), (x, inside.height)), None, _FOLD)


def _in_area(
    proof: Proof,
    name: str,
    area: LayoutArea,
    sample: Card,
    under: Iterable[Op] = (),
    over: Iterable[Op] = (),
) -> _Drawn:
    size, under, over = area.surface.card, tuple(under), tuple(over)
    other = partial(_in_area, proof, area=area, sample=sample, under=under, over=over)
    if name:
        side = _without_paper(make_area_layout(proof, area, traced=True), name, area.row)
    else:
        side = PlacedSide(Group(()), PlacedBox(size.trim), has_errors=False)
    paper = Shape(rectangle(size.trim.grown(BLEED)), WHITE)
    art = Group((paper, *under, side.art, *over))
    return _Drawn(size, area.row, side._replace(art=art), sample, other)


def _without_paper(layout: SideLayoutEngine, name: str, row: Row) -> PlacedSide:
    """Place a layout with its tree of boxes, and with no white card under it."""
    return layout.elements(name, row)._replace(placed=layout.side(name, row, back=False).placed)


def _draw_layout(view: "LoadedGameView", name: str, chosen: Card, tried: set[str]) -> _Drawn:
    """Draw a layout as the game first does.

    One that nothing draws goes where its base does, or else on the chosen card.
    """
    tried.add(name)
    places = (
        _on_cards(view, name, chosen),
        _off_cards(view, name, chosen),
        _in_other_layouts(view, name, chosen, tried),
    )
    if found := next((drawn for place in places for drawn in place), None):
        return found
    layouts = view.game.layouts[RECTANGLE]
    if (base := str(layouts[name].table.get("extends"))) in layouts.keys() - tried:
        return _draw_layout(view, base, chosen, tried).other(name)
    sizes = (*_sizes_for(view, view.deck_of(chosen), name), card_size("standard"))
    return _as_side(view, name, sizes[0], chosen, list(view.cards.values()))


def _sizes_for(view: "LoadedGameView", deck: Deck, name: str) -> list[CardSize]:
    """List a deck's sizes, from the one in view, less those where a layout has a stand-in."""
    table = view.game.layouts[RECTANGLE][name].table
    sizes = dict.fromkeys((view.size_of(deck), *deck.sizes))
    return [s for s in sizes if not isinstance(table.get(s.layout_shape.variant or ""), str)]


def _as_side(
    view: "LoadedGameView", name: str, size: CardSize, card: Card, samples: Sequence[Card]
) -> _Drawn:
    row, layout = distinct_faces([card])[0].cells, view.side_layout(view.deck_of(card), size)
    other = partial(_as_side, view, size=size, card=card, samples=samples)
    return _Drawn(size, row, layout.side(name, row, back=card.back == name), card, other, samples)


def _on_cards(view: "LoadedGameView", name: str, chosen: Card) -> Iterator[_Drawn]:
    """Yield a layout as a whole side of the cards that have it, and then as a part of one."""
    decks = dict.fromkeys((view.deck_of(chosen), *view.decks.sizes))
    places = [(deck, size) for deck in decks for size in _sizes_for(view, deck, name)]
    for deck, size in places:
        layouts, variant = view.game.layouts[size.layout_shape], size.layout_shape.variant
        sides = {side for card in deck.printed for side in (card.layout, card.back)}
        whole = {side for side in sides if inherits(side, name, variant, layouts)}
        if cards := _cards_with(deck, whole):
            yield _as_side(view, name, size, chosen if chosen in cards else cards[0], cards)
        users = {side for side in sides if _has_part(side, name, variant, layouts)}
        cards, layout = _cards_with(deck, users), view.side_layout(deck, size)
        for card in sorted(cards, key=lambda each: each is not chosen)[:_CARDS_TRIED]:
            for side in sorted(users & {card.layout, card.back}):
                placed = layout.side(side, distinct_faces([card])[0].cells, side == card.back)
                for trace in _groups_using(placed.placed, name, variant, layouts):
                    yield replace(_as_part(view, name, trace, card), samples=cards)


def _off_cards(view: "LoadedGameView", name: str, card: Card) -> Iterator[_Drawn]:
    """Yield a layout as the box or the rules draw it."""
    for face in FACES:
        if face_layout(view.game, face) == name:
            yield _draw_face(view, face, card)
    if size := directive_size(markdown_text(view.game.markdown), name):
        row = game_placeholders(proof := view.proof).updated(card.cells)
        yield _in_area(proof, name, LayoutArea(*size, row), card)


def _in_other_layouts(
    view: "LoadedGameView", name: str, card: Card, tried: set[str]
) -> Iterator[_Drawn]:
    """Yield a layout as a part of one that no card shows, such as the box's."""
    layouts = view.game.layouts[RECTANGLE]
    for other in layouts:
        if other not in tried and _has_part(other, name, None, layouts):
            whole = _draw_layout(view, other, card, tried)
            for trace in _groups_using(whole.placed.placed, name, None, layouts):
                yield _as_part(view, name, trace, whole.sample)


def _cards_with(deck: Deck, sides: set[str]) -> list[Card]:
    return [card for card in deck.printed if card.layout in sides or card.back in sides]


def _has_part(side: str, name: str, variant: str | None, layouts: Layouts) -> bool:
    used = {node.spec.used_layout() or "" for node in nodes_in([layouts], [side])}
    return any(inherits(each, name, variant, layouts) for each in used)


def _groups_using(
    placed: PlacedBox, name: str, variant: str | None, layouts: Layouts
) -> Iterator[ElementTrace]:
    if isinstance(trace := placed.trace, ElementTrace):
        used = trace.node.spec.used_layout() or ""
        if min(trace.box.size) > 0 and inherits(used, name, variant, layouts):
            yield trace
    for child in placed.children:
        yield from _groups_using(child, name, variant, layouts)


def _as_part(view: "LoadedGameView", name: str, group: ElementTrace, card: Card) -> _Drawn:
    """Draw a layout at the size of a group that uses it, and with the group's parameters."""
    reader = group.reader.within(group.node)
    surface = replace(reader.surface, scale=1)
    shape = surface.card.layout_shape
    if group.box != surface.card.trim:
        surface, shape = LayoutArea(*group.box.size, reader.row).surface, RECTANGLE
    layouts, tables = view.game.layouts[shape], view.repeat_tables(view.deck_of(card))
    layout = SideLayoutEngine(layouts, surface, reader.resources, tables, traced=True)
    side = _without_paper(layout, name, reader.row)
    ground = Shape(rectangle(surface.card.trim.grown(BLEED)), _BEHIND_A_PART)
    side = side._replace(art=Group((ground, side.art)))
    other = partial(_as_part, view, group=group, card=card)
    return _Drawn(surface.card, reader.row, side, card, other)
