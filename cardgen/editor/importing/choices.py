"""Lay what the user has chosen in an import over what was guessed."""

from collections.abc import Collection, Mapping
from contextlib import suppress
from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from cardgen.core.diagnostics import UsageError
from cardgen.game.schema.places import Place, capacity
from cardgen.icons.library import IconLibrary
from cardgen.scaffold.from_table.plan import ColumnUse, DeckPlan, ImportPlan


class SheetChoices(BaseModel, frozen=True):
    """The corrections to one sheet. A blank use is not printed."""

    is_used: bool | None = Field(default=None, alias="isUsed")
    uses: dict[str, Place | Literal["copies", ""]] = {}
    color: str | None = None


class Choices(BaseModel, frozen=True):
    """Only what the user has changed, so that the guesses can improve when pictures are added."""

    title: str = ""
    design: str = ""
    size: str = ""
    sheets: dict[str, SheetChoices] = {}
    pictures: dict[str, str] = {}
    icons: dict[str, str] = {}


def read_import_choices(body: Mapping[str, Any]) -> Choices:
    try:
        return Choices.model_validate(body)
    except ValidationError:
        raise UsageError("request-unreadable") from None


def chosen_plan(guess: ImportPlan, choices: Choices, library: IconLibrary) -> ImportPlan:
    """Apply the choices. Any that names a sheet, a column or an icon that is gone is left out."""
    decks = [_chosen_deck(d, choices.sheets.get(d.sheet, SheetChoices())) for d in guess.decks]
    if not any(deck.is_used for deck in decks):
        decks = [d._replace(is_used=g.is_used) for d, g in zip(decks, guess.decks, strict=True)]
    known = _known_icons(set(choices.icons.values()), library)
    icons = {key: icon for key, icon in choices.icons.items() if icon in known}
    design, size = choices.design or guess.design, choices.size or guess.size
    return ImportPlan(design, size, tuple(decks), choices.pictures, icons)


def printed_uses(deck: DeckPlan) -> dict[str, ColumnUse]:
    """Return where each column really prints, which is not its use if that place was full."""
    placed = {h: place for place, each in deck.places.items() if place != "color" for h in each}
    return {h: "copies" if h == deck.copies else placed.get(h) for h in deck.uses}


def color_column(deck: DeckPlan) -> str:
    return next(iter(deck.places.get("color", ())), "")


def _chosen_deck(guess: DeckPlan, choices: SheetChoices) -> DeckPlan:
    chosen = {
        heading: use or None for heading, use in choices.uses.items() if heading in guess.uses
    }
    filled = {use for use in chosen.values() if use and (use == "copies" or capacity(use) == 1)}
    guessed = {h: None if use in filled else use for h, use in printed_uses(guess).items()}
    return DeckPlan(
        guess.sheet,
        bool(guess.uses) and (guess.is_used if choices.is_used is None else choices.is_used),
        guessed | chosen,
        color_column(guess) if choices.color is None else choices.color,
    )


def _known_icons(ids: Collection[str], library: IconLibrary) -> set[str]:
    known = set()
    for each in ids:
        with suppress(UsageError):
            known.add(library.icon(each).id)
    return known
