"""Find the pictures that layouts, cells and texts name, and the files behind those names."""

import re
from contextlib import suppress
from pathlib import PurePosixPath
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.layers import layouts_for
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, layout_name
from cardgen.game.art import art_name
from cardgen.game.element_tree import nodes_in
from cardgen.game.model import Card, Game
from cardgen.game.rows import fill_template, template_columns
from cardgen.host.confined_files import ConfinedFile
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.image import ImageElement, is_left_out
from cardgen.pictures.library import is_file
from cardgen.pictures.picture import looks_like_svg
from cardgen.source.tables.cells import column_name

_ICON = re.compile(r":([\w-]+):")
_ONE_COLUMN = re.compile(r"([^{}]*)\{([^{}]+)\}")


class SourceColumn(NamedTuple):
    """The column that a `src` reads, and the folder that stands before it, as in "art/{file}"."""

    prefix: str
    name: str


def source_column(src: str) -> SourceColumn | None:
    found = _ONE_COLUMN.fullmatch(src)
    return SourceColumn(found[1], column_name(found[2])) if found else None


def sole_column(setting: str) -> str | None:
    """Return the column whose cell is the whole of a setting, as in "{photo}"."""
    column = source_column(setting)
    return column.name if column and not column.prefix else None


def source_shown(spec: ImageElement, trace: ElementTrace) -> str:
    """Return the file or the name from [art] that an image shows, or nothing if it is empty."""
    with suppress(InputError):
        spec = spec.shown_by(trace.reader)
        if trace.reader.or_default(spec.src, "") and not is_left_out(spec, trace.reader):
            return trace.reader.with_values(spec.src)
    return ""


def sources_by_card(view: LoadedGameView, side: SideName = "front") -> dict[Card, set[str]]:
    """List the pictures that each card's layout may show, without drawing it."""
    templates: dict[tuple[str, str], set[str]] = {}
    found: dict[Card, set[str]] = {}
    for card in view.cards.values():
        name = layout_name(card, side)
        if (card.deck, name) not in templates:
            nodes = nodes_in([layouts_for(view, card)], [name])
            templates[card.deck, name] = {p.template for n in nodes for p in n.spec.pictures()}
        found[card] = {
            fill_template(template, card.cells)
            for template in templates[card.deck, name]
            if template_columns(template) <= card.cells.keys()
        }
    return found


def listed_pictures(game: Game) -> list[str]:
    """Return the names in [art], and then the files that layouts give directly."""
    sources = (str(each.template) for node in game.nodes for each in node.spec.pictures())
    files = (source for source in sources if is_file(source) and not template_columns(source))
    return list(dict.fromkeys((*map(str, game.art.named), *files)))


def picture_key(source: str) -> str:
    """Return the form that all spellings of one picture's name share."""
    return source if is_file(source) else art_name(source)


def file_behind(game: Game, source: str) -> str:
    """Return the file that a name from [art] stands for. Any other source stands for itself."""
    named = (
        art.src for name, art in game.art.named.items() if art_name(name) == picture_key(source)
    )
    return str(next(named, source))


def file_name(source: str) -> str:
    return PurePosixPath(source).name


def parts_of(file: ConfinedFile) -> list[str]:
    """Return the names of the pictures inside an SVG. Any other file has none."""
    from cardgen.pictures.svg.reading import parse_svg
    from cardgen.pictures.svg.sprites import sprite_names

    data = file.read(limits.PICTURE_BYTES)
    return sprite_names(parse_svg(data, file.name)) if looks_like_svg(data) else []


def icons_in(text: str) -> list[str]:
    return _ICON.findall(text)


def with_keywords(text: str, game: Game) -> str:
    """Return a text, followed by the markup of the keywords in it."""
    return " ".join((text, *(markup for word, markup in game.keywords.items() if word in text)))
