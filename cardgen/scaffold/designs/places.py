"""Say what a deck puts into each place of a design."""

import re
from collections.abc import Mapping, Sequence
from typing import NamedTuple

from cardgen.game.schema.places import Place

# Every design has these colours, which colour-blind players can tell apart. Fewer kinds of card
# take the first ones, which differ most.
PALETTE = ("blue", "orange", "teal", "purple", "yellow", "red", "sky", "slate")


class Filling(NamedTuple):
    """A column in a place. `column` is its placeholder's name, and `key` names its elements.

    `template` is what prints, such as "{cost}". A card whose cell is one of the `blanks` has
    nothing in the place. `label` is plain words, and `icon` a name in [art]. With no `column`, the
    template is the same on every card, as a deck's one colour is.
    """

    column: str
    key: str
    template: str
    label: str = ""
    icon: str = ""
    blanks: tuple[str, ...] = ("",)
    takes_markup: bool = True


class DeckPlaces(NamedTuple):
    """All that a design needs to know of a deck.

    `name` and `title` are blank for a game's only deck. `card_id` is a template that differs for
    each card, by which it finds a picture of its own.
    """

    fillings: Mapping[Place, Sequence[Filling]]
    name: str = ""
    title: str = ""
    back_color: str = "accent"
    card_id: str = "{id}"


def as_typed(words: str) -> str:
    """Escape words for a layout's text, so that they are neither markup nor placeholders."""
    escaped = re.sub(r"[\\*:]", r"\\\g<0>", words).replace("<", "&lt;")
    return re.sub(r"[{}]", r"\g<0>\g<0>", escaped)
