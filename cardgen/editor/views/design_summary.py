"""Describe a game's design and its decks' places, and show its cards in any other design."""

from typing import Any

from cardgen.core.diagnostics import GameError, InputError
from cardgen.editor.edits.decks.newer_saves import follow_saves
from cardgen.editor.edits.designs.design_draft import DesignDraft
from cardgen.editor.edits.designs.place_edits import catch_up
from cardgen.editor.edits.designs.replaced_parts import ReplacedParts
from cardgen.editor.edits.designs.switching import set_design, usual_decks
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, ViewOptions
from cardgen.editor.loaded.placed_decks import PlacedDeck, design_of, placed_decks
from cardgen.editor.loaded.saved_over import SavedOver
from cardgen.editor.loaded.trial_view import trial_view
from cardgen.game.art import art_name
from cardgen.game.cases import CardKind
from cardgen.game.model import Card
from cardgen.host.workers import new_lock
from cardgen.scaffold.designs.places import PALETTE

_MOST_KINDS, _SAMPLES, _SAMPLE_CHARACTERS = 60, 4, 40
_CARDS_TRIED = 200


def describe_design(view: LoadedGameView, saved: SavedOver | None) -> dict[str, Any]:
    decks, design, edit = placed_decks(view), design_of(view), PendingEdit(view, None)
    usual = usual_decks(decks)
    parts = ReplacedParts(DesignDraft(edit), [deck for deck in decks if deck.name in usual])
    palette = view.resources.palette
    return {
        "design": design.name if design else "",
        "decks": [_describe_deck(view, deck) | {"isUsual": deck.name in usual} for deck in decks],
        "tables": _describe_tables(decks),
        "palette": {name: palette.color(name).hex for name in PALETTE if name in palette},
        "ownLayouts": len(parts.of_cards),
        "isBehind": bool(design) and (needs_following(saved) or _is_behind(edit)),
    }


def _is_behind(edit: PendingEdit) -> bool:
    """Tell whether the tables have something that the game does not follow yet."""
    catch_up(edit)
    return edit.has_changes


def needs_following(saved: SavedOver | None) -> bool:
    if not saved:
        return False
    try:
        follow_saves(edit := PendingEdit(saved.view, None), saved.files)
    except (GameError, InputError):
        return False  # The game's own faults say what is wrong with the table.
    return edit.has_changes


def _describe_deck(view: LoadedGameView, deck: PlacedDeck) -> dict[str, Any]:
    plan, count = deck.plan, view.grids[f"{deck.name}/cards"].column_for("count")
    uses = {
        c.heading: plan.uses[c.heading] or "copies" * (c.name == count) for c in deck.sheet.columns
    }
    followed = deck.sheet.column(plan.color_by)
    values = followed.kinds[:_MOST_KINDS] if followed and deck.color_key else []
    colors = {CardKind("", kind).key: color for kind, color in deck.kind_colors.items()}
    usual = deck.defaults.get(deck.derived_color or plan.color_by, deck.own_color)
    has_others = not followed or len(followed.filled) < len(followed.cells)
    return {
        "name": deck.name,
        "title": deck.definition.title if deck.definition.named else "",
        "path": deck.definition.origin.keys,
        "hasPlaces": bool(deck.places),
        "columns": [
            {"heading": c.heading, "samples": [k[:_SAMPLE_CHARACTERS] for k in c.kinds[:_SAMPLES]]}
            for c in deck.sheet.columns
        ],
        "uses": uses,
        "color": plan.color_by,
        "kinds": [
            _describe_kind(view, value, colors.get(CardKind("", value).key, usual))
            for value in (*values, *[""] * has_others)
        ],
        "telling": _telling_cards(view, deck),
    }


def _telling_cards(view: LoadedGameView, deck: PlacedDeck) -> list[str]:
    """Choose the fullest card, best one with a picture, and then one of another colour."""
    pictures = view.resources.pictures
    columns = [column.name for column in deck.placed.get("picture", ())]

    def fullness(card: Card) -> tuple[bool, int]:
        sources = deck.own_picture(card), *(card.cells[name] for name in columns)
        has_picture = any(pictures.is_named(art_name(source)) for source in sources)
        return has_picture, sum(map(bool, card.cells.values()))

    first, *others = sorted(deck.deck.cards[:_CARDS_TRIED], key=fullness, reverse=True)
    color = deck.color.column
    others.sort(key=lambda card: card.cells.get(color) == first.cells.get(color))
    return [card.id for card in (first, *others[:1])]


def _describe_kind(view: LoadedGameView, value: str, color: str) -> dict[str, str]:
    try:
        return {"value": value, "color": color, "hex": view.resources.palette.color(color).hex}
    except InputError:
        return {"value": value, "color": color, "hex": "#000000"}


def _describe_tables(decks: list[PlacedDeck]) -> list[dict[str, Any]]:
    """Describe each file that decks read, with those of its sheets that none does."""
    tables = [(deck.name, deck.deck.table) for deck in decks if deck.deck.table]
    read = {(table.name, table.sheet) for _, table in tables}
    firsts = {table.name: (deck, table) for deck, table in reversed(tables)}
    return [
        {"file": file, "deck": deck, "sheets": [s for s in table.sheets if (file, s) not in read]}
        for file, (deck, table) in reversed(firsts.items())
    ]


class DesignTrials:
    """The latest version of a game in each design that has been asked for."""

    def __init__(self) -> None:
        self._lock = new_lock()
        self._view: LoadedGameView | None = None
        self._trials: dict[str, LoadedGameView] = {}

    def picture(
        self, view: LoadedGameView, design: str, card: str, side: SideName, pixels: int
    ) -> bytes:
        with self._lock:
            if view is not self._view:
                self._view, self._trials = view, {}
            if design not in self._trials:
                set_design(edit := PendingEdit(view, None), design)
                options = ViewOptions("", view.game.edition.theme or "", "")
                self._trials[design] = trial_view(view, edit.new_contents(), options)
            trial = self._trials[design]
        return trial.picture(view.card_to_show(card).id, side, pixels)
