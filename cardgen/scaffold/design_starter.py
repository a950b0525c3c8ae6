"""Make a starter of a design's sample cards."""

import csv
import io

from cardgen.api.options import parse_sizes
from cardgen.core.file_kinds import without_fragment
from cardgen.host import bundled
from cardgen.scaffold.designs.binding import bind_design, is_own
from cardgen.scaffold.designs.catalogue import read_design
from cardgen.scaffold.designs.places import PALETTE, DeckPlaces
from cardgen.scaffold.from_table.columns import table_columns
from cardgen.scaffold.from_table.deck_colors import deck_colors
from cardgen.scaffold.from_table.fillings import deck_fillings
from cardgen.scaffold.from_table.game_text import NewDeck, designed_game
from cardgen.source.tables.cells import column_name

_TABLE = "cards.csv"


def design_starter_files(name: str, title: str, size: str) -> dict[str, bytes]:
    """Return a game with the design's samples, less the columns that they leave blank."""
    parse_sizes(size)
    design = read_design(name)
    samples = list(csv.DictReader(io.StringIO(bundled.read_text(design.folder / _TABLE))))
    # A number is labelled by its heading, as in any other table.
    headings = {
        old: design.game.get("defaults", {}).get(f"{old}_label") or old
        for old in samples[0]
        if any(row[old] for row in samples)
    }
    rows = [{column_name(new): row[old] for old, new in headings.items()} for row in samples]
    columns = table_columns(headings.values(), rows)
    places = {
        place: headings[old] for place, old in design.game["places"].items() if old in headings
    }
    art = {key: each for key, each in design.game.get("art", {}).items() if not is_own(key, name)}
    color = next((column for column in columns if column.heading == places.get("color")), None)
    colors = deck_colors(color, columns, PALETTE[0], {})
    bound = bind_design(design, [DeckPlaces(deck_fillings(places, columns, art, colors.filling))])
    deck = NewDeck("", {"cards": _TABLE, "places": places, **colors.settings})
    paths = (
        without_fragment(each if isinstance(each, str) else each["src"]) for each in art.values()
    )
    csv.writer(table := io.StringIO()).writerows([headings.values(), *(r.values() for r in rows)])
    return {
        **{path: bundled.read_bytes(design.folder / path) for path in paths},
        **designed_game(title, size, [deck], art, bound),
        _TABLE: table.getvalue().encode("utf-8-sig"),
    }
