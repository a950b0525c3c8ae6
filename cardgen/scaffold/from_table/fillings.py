"""Say how each column prints in its place: its template, label and icon, and what is blank."""

import re
from collections.abc import Collection, Iterator, Mapping, Sequence

from cardgen.game.art import art_name
from cardgen.game.schema.places import Place, capacity
from cardgen.scaffold.designs.places import Filling, as_typed
from cardgen.scaffold.from_table import vocabulary as words
from cardgen.scaffold.from_table.columns import TableColumn, is_blank, is_tick, is_yes
from cardgen.source.tables.cells import column_name
from cardgen.text import markup

# In letters. More than a few badges share one row, and so are narrower.
_LONGEST_LABEL, _LONGEST_AMONG_MANY, _FEW_BADGES = 12, 7, 3
# As in "mana_cost" and "manaCost".
_WORD_JOINT = re.compile(r"_|(?<=[a-z]{2})(?=[A-Z][a-z])")
_ZEROS = re.compile(r"0+([.,]0+)?")
_ABBREVIATIONS = {
    "victorypoints": "VP",
    "hitpoints": "HP",
    "healthpoints": "HP",
    "actionpoints": "AP",
    "experience": "XP",
    "siegpunkte": "SP",
}
_PLAIN_TEXT = (
    *(*words.RULES, *words.NAMES, *words.DEFINITIONS, *words.UNNAMED),
    *("main", "full", "final", "printed"),
)

# The headings in each place, as a deck's `places` has them.
Places = Mapping[Place, str | Sequence[str]]


def placed_columns(
    places: Places, columns: Sequence[TableColumn]
) -> dict[Place, list[TableColumn]]:
    """Look up the columns in each place, and leave out any that is gone or cannot be named."""
    by_name = {column.name: column for column in columns if column.can_be_named}
    placed: dict[Place, list[TableColumn]] = {}
    for place, headings in places.items():
        names = map(column_name, [headings] if isinstance(headings, str) else headings)
        if found := [by_name[name] for name in names if name in by_name]:
            placed[place] = found[: capacity(place)]
    return placed


def deck_fillings(
    places: Places, columns: Sequence[TableColumn], art: Collection[str], color: Filling
) -> dict[Place, list[Filling]]:
    """Return the `fillings` of a deck's DeckPlaces. `art` has the names in the game's [art]."""
    placed = placed_columns(places, columns)
    fillings = {
        place: [_filling(place, column, own, art) for column in own]
        for place, own in placed.items()
    }
    texts = placed.get("text", [])
    # With no name, the first text is the prompt, and speaks for itself.
    for index in range("name" not in placed, len(texts)):
        if _needs_label(texts[index], texts):
            fillings["text"][index] = _labelled(fillings["text"][index], texts[index])
    serial = Filling("row_number", "serial", "{row_number}")
    return {"serial": [serial], **fillings, "color": [color]}


def heading_icon_name(column: TableColumn) -> str:
    """Return the name in [art] of the icon that stands for a cost or a number."""
    return art_name(f"{column.key}-icon")


def inline_icons(column: TableColumn) -> Iterator[str]:
    """Yield each :word: in a column, which markup takes for the name of a picture."""
    cells = (cell for cell in column.kinds if cell.count(":") > 1)
    return (span.text for cell in cells for span in markup.parse(cell) if span.icon)


def _filling(
    place: Place, column: TableColumn, neighbours: Sequence[TableColumn], art: Collection[str]
) -> Filling:
    blanks = [cell for cell in dict.fromkeys(("", *column.cells)) if is_blank(cell)]
    filling = Filling(
        column.name,
        column.key,
        f"{{{column.name}}}",
        blanks=tuple(blanks),
        takes_markup=all(art_name(name) in art for name in inline_icons(column)),
    )
    if place in ("cost", "number"):
        zeros = (
            filter(_ZEROS.fullmatch, column.kinds) if _hides_zero(place, column, neighbours) else ()
        )
        icon = heading_icon_name(column)
        return filling._replace(
            label=_short_label(place, column, neighbours),
            icon=icon if icon in art else "",
            blanks=(*blanks, *zeros),
        )
    heading = as_typed(_heading_words(column))
    if place in ("type", "tag", "text", "note") and column.is_flag:
        noes = (cell for cell in column.kinds if is_tick(cell) and not is_yes(cell))
        # The usual ways to say no are listed for cards that come later.
        blanks = list(dict.fromkeys((*blanks, "no", "false", *map(str.casefold, noes))))
        template = f"**{heading}**" if place == "text" else heading
        return filling._replace(template=template, blanks=tuple(blanks))
    if place in ("type", "tag") and (column.holds_numbers or _holds_initials(column)):
        return filling._replace(template=f"{heading} {filling.template}")
    return filling


def _labelled(filling: Filling, column: TableColumn) -> Filling:
    stem, mark = column.series
    label = mark if mark and all(word in words.CHOICES for word in stem) else _heading_words(column)
    return filling._replace(template=f"**{as_typed(label)}:** {filling.template}")


def _holds_initials(column: TableColumn) -> bool:
    return column.share(lambda cell: len(cell) == 1 and cell.isascii() and cell.isalpha()) > 0.5


def _hides_zero(place: Place, column: TableColumn, neighbours: Sequence[TableColumn]) -> bool:
    """Tell whether 0 means none. A card may well cost 0, or have an attack of 0."""
    if place == "cost":
        return len(neighbours) > 1
    if any(word in words.STATS for word in column.words):
        return False
    is_yield = any(word in (*words.RESOURCES, *words.POINTS) for word in column.words)
    return is_yield or column.share(_ZEROS.fullmatch) >= 0.5


def _heading_words(column: TableColumn) -> str:
    heading = _WORD_JOINT.sub(" ", column.heading).strip(" :?*") or column.heading
    return heading[0].upper() + heading[1:]


def _needs_label(column: TableColumn, texts: Sequence[TableColumn]) -> bool:
    """Tell whether a text would be a riddle without its heading."""
    if column.is_flag or all(word in _PLAIN_TEXT or word.isdecimal() for word in column.words):
        return False
    # A list of forbidden words needs no numbers.
    if column.series.mark and column.has(words.FORBIDDEN):
        return False
    is_aside = any(word in (*words.COSTS, *words.HINTS) for word in column.words)
    return is_aside or len(texts) > 1 or not column.has_sentences


def _short_label(place: Place, column: TableColumn, neighbours: Sequence[TableColumn]) -> str:
    """Shorten a heading for a badge. A deck's one cost needs no label, unless it is a resource."""
    heading = _heading_words(column)
    if place == "cost":
        own = [w for w in heading.split() if words.words_of(w) not in (("cost",), ("kosten",))]
        is_plain = all(word in (*words.COSTS, "card") for word in column.words)
        if is_plain and len(neighbours) == 1:
            return ""
        heading = " ".join(own).strip("()-: ") or heading
    if short := _ABBREVIATIONS.get("".join(column.words)):
        return short
    longest = _LONGEST_LABEL if len(neighbours) <= _FEW_BADGES else _LONGEST_AMONG_MANY
    if len(heading) > longest:
        heading = re.sub(r"(?<=.)\s*\(.*\)", "", heading)
    if len(heading) <= longest:
        return heading[0].upper() + heading[1:]
    first, *rest = heading.split()
    is_shared = sum(each.words[:1] == column.words[:1] for each in neighbours) > 1
    word = rest[-1] if rest and is_shared else first
    return word if len(word) <= longest + 1 else f"{word[: longest - 1]}."
