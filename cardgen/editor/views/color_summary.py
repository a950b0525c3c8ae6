"""Describe what each of the theme's colours paints, for the page's list of colours."""

from typing import Any, get_args

from cardgen.core.progress import Progress
from cardgen.editor.loaded.color_uses import Painted, Place, color_uses
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.paints import Role


def describe_color_uses(view: LoadedGameView, progress: Progress) -> dict[str, Any]:
    """Describe each colour that paints something. A place lists its cards only if some lack it."""
    uses, cards = color_uses(view, progress), view.cards.values()
    played = [card.id for card in cards if not card.reference]

    def describe(place: Place, painted: Painted) -> dict[str, Any]:
        is_some = place in ("fronts", "backs") and len(painted.cards) < len(played)
        ids = view.cards if is_some or place == "cards" else ()
        return {
            "roles": [role for role in get_args(Role) if role in painted.roles],
            "cards": [id for id in ids if id in painted.cards],
        }

    names = dict.fromkeys((*view.game.theme.colors, "box"))
    return {
        "colors": [
            {"name": name, "places": {p: describe(p, at[p]) for p in get_args(Place) if p in at}}
            for name in names
            if (at := uses.by_color.get(name))
        ],
        "columns": {id: sorted(columns) for id, columns in uses.columns.items()},
    }
