"""List the pictures that a game names, with the number of cards that show each."""

import re
from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from typing import Any, get_args

from cardgen.core.diagnostics import InputError
from cardgen.core.progress import Progress
from cardgen.editor.loaded.illustration import source_shown
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.game.art import art_name
from cardgen.game.model import Game
from cardgen.game.rows import fill_template, printed_text, template_columns
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.image import ImageElement
from cardgen.layout.measure_and_place import PlacedBox
from cardgen.pictures.library import is_file

_ICON = re.compile(r":([\w-]+):")


def listed_pictures(game: Game) -> list[str]:
    """Return the names in [art], and then the files that layouts give directly."""
    sources = (str(each.template) for node in game.nodes for each in node.spec.pictures())
    files = (source for source in sources if is_file(source) and not template_columns(source))
    return list(dict.fromkeys((*map(str, game.art.named), *files)))


def picture_key(source: str) -> str:
    """Return the form that all spellings of one picture's name share."""
    return source if is_file(source) else art_name(source)


def count_pictures(view: LoadedGameView, progress: Progress) -> list[dict[str, Any]]:
    """Count the cards that show each listed picture, on either side."""
    listed, counts = listed_pictures(view.game), Counter[str]()
    for card in progress(view.cards.values(), "cards", len(view.cards)) if listed else ():
        sides = (view.side(card, side).placed for side in get_args(SideName))
        counts.update({picture_key(s) for side in sides for s in _sources_in(side, view.game)})
    return [{"source": source, "cards": counts[picture_key(source)]} for source in listed]


def icons_in(text: str, game: Game) -> list[str]:
    """Return the names of the pictures that a text shows, directly or through its keywords."""
    replacements = (new for word, new in game.keywords.items() if word in text)
    return _ICON.findall(" ".join((text, *replacements)))


def _sources_in(placed: PlacedBox, game: Game) -> Iterator[str]:
    if isinstance(trace := placed.trace, ElementTrace):
        spec = trace.node.spec
        if isinstance(spec, ImageElement):
            yield source_shown(spec, trace)
        for text in spec.texts():
            with suppress(InputError):
                yield from icons_in(fill_template(text, trace.reader.row, printed_text), game)
    for child in placed.children:
        yield from _sources_in(child, game)
