"""Put a user's picture in the place of another, or on the whole of a back."""

import re

from cardgen.core.diagnostics import worded_error
from cardgen.editor.edits import cells
from cardgen.editor.edits.own_layouts import give_layout
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.edits.uploaded import kept_picture
from cardgen.editor.views.layers import blank_picture_column
from cardgen.game.art import art_name
from cardgen.game.languages import translations_of
from cardgen.game.model import Card
from cardgen.game.nodes import Node, own_columns
from cardgen.game.schema.elements import ImageSpec
from cardgen.game.used_columns import rule_columns
from cardgen.layout.cards.element_tree import Trace
from cardgen.pictures.picture_bleed import SAME_SHAPE, area_for, misfit
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Set

_WHOLE_BACK = "picture-back"


def image_in(scope: EditTarget) -> tuple[ImageSpec, Trace, Card]:
    """With the card whose row it reads: on a chart of the deck, that is another."""
    spec, (trace, _, owner) = scope.element.node.spec, scope.copy
    if not isinstance(spec, ImageSpec):
        raise worded_error("this card shows no picture there", "Select a picture.")
    return spec, trace, scope.draft.live.cards.get(owner or "", scope.card)


def whose(scope: EditTarget, card: Card) -> str:
    return f"of {card.name}" if scope.copy.owner else f"on {card.name} only"


def bound_column(draft: PendingEdit, card: Card, setting: object) -> str | None:
    """The column of the card's table that a setting consists of, if it does."""
    found = re.fullmatch(r"\{([^{}]+)\}", str(setting))
    is_column = found and column_name(found[1]) in draft.grid_of(card).headings
    return column_name(found[1]) if found and is_column else None


def replace_picture(draft: PendingEdit, at: Selection) -> EditResult:
    """A picture that varies from card to card is replaced for this one, whatever the scope."""
    scope = EditTarget(draft, at)
    if not scope.element.copies and (blank := blank_picture_column(scope.element.node, scope.card)):
        cells.set_cell_of(draft, scope.card, blank, kept_picture(draft)[0])
        return EditResult(f"Put the picture on {scope.card.name} only")
    spec, trace, card = image_in(scope)
    source, now = kept_picture(draft)[0], trace.reader.with_values(spec.src)
    column, varies = bound_column(draft, card, spec.src), "{" in spec.src
    is_name = bool(now) and not {*"./"} & {*now}
    if column and _only_names_pictures(draft, column):
        others = (other.cells.get(column) for other in draft.game.printed if other is not card)
        if not is_name or (now in others and cells.has_own_row(draft, card)):
            cells.set_cell_of(draft, card, _as_shown(draft, card, column), source)
            return EditResult(f"Replaced the picture {whose(scope, card)}")
    if is_name and (varies or at.scope == "layout"):
        return _name(draft, now, source)
    scope = EditTarget(draft, at._replace(scope="card")) if varies else scope
    scope.set(scope.element, "src", source)
    return EditResult(f"Replaced the picture {scope.reached}")


def _only_names_pictures(draft: PendingEdit, column: str) -> bool:
    """A column such as `suit` names a picture too, but the rules and other elements need it."""

    def reads_it_otherwise(node: Node) -> bool:
        bare = f"{{{column}}}"
        same = {
            key
            for key in ("src", "when", "unless")
            if str(node.written.get(key)).casefold() == bare
        }
        blanked = node.spec.updated(dict.fromkeys(same, ""))
        return column in own_columns(blanked)

    readers = (node for node in draft.game.nodes if column in node.own_columns)
    return column not in rule_columns(draft.game.rules) and not any(
        map(reads_it_otherwise, readers)
    )


def _as_shown(draft: PendingEdit, card: Card, column: str) -> str:
    """In a translation, a picture may come from a column such as art_de."""
    own = (
        translations_of([column], draft.game.language.code)
        if column in card.cells.translated
        else ()
    )
    return next((heading for heading in own if card.cells.get(heading)), column)


def replace_named_art(draft: PendingEdit, name: str) -> EditResult:
    return _name(draft, name, kept_picture(draft)[0])


def _name(draft: PendingEdit, name: str, source: str) -> EditResult:
    named = draft.live.written.spec.art
    key = next((str(key) for key in named if art_name(key) == art_name(name)), name)
    is_table = key in named and not isinstance(named[key], str)
    draft.in_game_file(Set(("art", key, "src") if is_table else ("art", key), source))
    return EditResult(f"Replaced “{key}” wherever it is shown")


def replace_back(draft: PendingEdit, at: Selection) -> EditResult:
    """Of the deck; or of this card, if that is the scope or its row names a back."""
    card, (source, picture) = draft.live.card(at.card), kept_picture(draft)
    deck, grid = draft.live.deck_of(card), draft.grid_of(card)
    fits = all(misfit(picture, area_for(picture, s)) <= SAME_SHAPE for s in deck.sizes)
    framing = {"fit": "card"} if fits else {"fit": "cover", "box": "bleed"}
    element = {"type": "image", "src": source, **framing}
    layouts, is_alone = draft.game.layouts[deck.sizes[0].shape], at.scope == "card"
    is_alone = is_alone or card.back != grid.deck.settings.back
    others = (c for c in draft.game.printed if c is not card and (is_alone or c.deck != card.deck))
    if card.back.startswith(_WHOLE_BACK) and all(other.back != card.back for other in others):
        draft.toml(layouts[card.back].origin.file, Set(("layouts", card.back, "picture"), element))
    else:
        name = unused_name(_WHOLE_BACK, layouts)
        draft.in_game_file(Set(("layouts", name), {"picture": element}))
        if is_alone:
            give_layout(draft, card, "back", name)
        else:
            _give_deck_a_back(draft, card, name)
    reach = f"of {card.name} only" if is_alone else "of the deck"
    return EditResult(f"Replaced the back {reach}", "/picture")


def _give_deck_a_back(draft: PendingEdit, card: Card, layout: str) -> None:
    """Other decks take their back from the top level, and must keep the one that they had."""
    own = draft.grid_of(card).deck
    for name, spec in () if own.named else draft.live.written.spec.decks.items():
        if "back" not in spec.given:
            draft.in_game_file(Set(("decks", name, "back"), str(own.settings.back)))
    draft.in_game_file(Set((*own.origin.keys, "back"), layout))
