"""List the pictures that a game names, with the number of cards that show each."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from cardgen.core.diagnostics import InputError
from cardgen.core.progress import Progress
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.picture_names import (
    icons_in,
    listed_pictures,
    picture_key,
    source_shown,
    with_keywords,
)
from cardgen.game.model import Game
from cardgen.game.rows import fill_template, printed_text
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.image import ImageElement
from cardgen.layout.measure_and_place import PlacedBox


def count_pictures(view: LoadedGameView, progress: Progress) -> list[dict[str, Any]]:
    """Count the cards that show each listed picture, on either side."""
    listed, counts = listed_pictures(view.game), Counter[str]()
    for card in progress(view.cards.values(), "cards", len(view.cards)) if listed else ():
        sides = (view.side(card, side).placed for side in get_args(SideName))
        counts.update({picture_key(s) for side in sides for s in _sources_in(side, view.game)})
    return [{"source": source, "cards": counts[picture_key(source)]} for source in listed]


def _sources_in(placed: PlacedBox, game: Game) -> Iterator[str]:
    if isinstance(trace := placed.trace, ElementTrace):
        spec = trace.node.spec
        if isinstance(spec, ImageElement):
            yield source_shown(spec, trace)
        for text in spec.texts():
            with suppress(InputError):
                words = fill_template(text, trace.reader.row, printed_text)
                yield from icons_in(with_keywords(words, game))
    for child in placed.children:
        yield from _sources_in(child, game)
