"""Judge from its heading and its cells what each column of a sheet is for."""

import re
from collections.abc import Callable, Collection, Iterable, Sequence
from itertools import groupby

from cardgen.scaffold.designs.places import PALETTE
from cardgen.scaffold.from_table import vocabulary as words
from cardgen.scaffold.from_table.columns import (
    TableColumn,
    is_color,
    is_copies,
    is_short,
    is_tick,
    nearly_all,
)
from cardgen.scaffold.from_table.plan import ColumnUse
from cardgen.source.tables.reserved_columns import COUNT_HEADINGS, looks_like_copies

# This gives the share of a column's different cells that surely name a picture file.
FileShare = Callable[[TableColumn], float]
_Uses = dict[str, ColumnUse]

_LONGEST_TITLE, _LONGEST_TYPE, _LONGEST_TAG, _LONGEST_SERIAL = 40, 40, 22, 12
_CODE = re.compile(r"[A-Z]{1,5}[-_ ]?\d{2,4}[a-z]?")
_FILE_STEM = re.compile(r"[a-z\d]+([-_/:][a-z\d]+)+")
_CALCULATED = re.compile(r"-?\d+[.,]\d{4,}")
_HUNDREDTHS = re.compile(r"-?\d+[.,]\d\d+")
_RATIO = re.compile(r"\w ?[/÷] ?\w|\bper\b", re.IGNORECASE)
_FIGURE = re.compile(r"[-+]?[\d.,]+ ?%?")
_RECENT_DATE = re.compile(r"20[2-9]\d-\d\d-\d\d.*|\d\d?[./]\d\d?[./]20[2-9]\d.*")
_QUOTED = re.compile(r"[\"“„«‘'].*[\"”“»’'](\s*[-–—~].*)?", re.DOTALL)
_GAME_TERMS = re.compile(
    r"\d|\b(draw|discard|gain|deal|cards?|turn|players?|opponent|target|damage|deck|roll|destroy"
    r"|ziehe|karten?|zug|spieler|piochez|cartes?|joueur|roba|cartas?|jugador)\b",
    re.IGNORECASE,
)


def guess_uses(columns: Sequence[TableColumn], file_share: FileShare) -> _Uses:
    """Return each column's use by its heading, in table order."""
    names = {column.name for column in columns}
    left = [c for c in columns if c.filled and not c.is_aside and not _is_translation(c, names)]
    ingredients = _ingredients(left)
    left = [column for column in left if column not in ingredients]
    uses: _Uses = {}
    if copies := _copies_column(left):
        uses[copies.heading] = "copies"
    left = [c for c in left if c is not copies and c.can_be_named and not _is_for_designer(c)]
    by_itself = {column.heading: _use_by_itself(column, file_share) for column in left}
    name = _name_column(left, by_itself)
    uses |= by_itself | ({name.heading: "name"} if name else {})
    for settle in (
        _settle_lists,
        _settle_answer,
        _settle_spoilers,
        _settle_costs,
        _settle_flavour,
        _settle_type,
        _settle_pictures,
    ):
        uses |= settle(left, uses)
    if name and _is_prompt(name):
        uses[name.heading] = "text"
    if not any(use not in (None, "copies") for use in uses.values()):
        usable = (c for c in columns if c.filled and c.can_be_named and c is not copies)
        uses |= {column.heading: "name" for column in list(usable)[:1]}
    return {column.heading: uses.get(column.heading) for column in columns}


def guess_color_column(columns: Sequence[TableColumn], uses: _Uses) -> str:
    """Choose the column that sorts the cards into a few kinds: colours, else sides, else types."""

    def rank(column: TableColumn) -> tuple[bool, ...]:
        fits_palette = len(column.kinds) <= len(PALETTE)
        is_full = 2 * len(column.filled) > len(column.cells)
        return (
            is_full,
            column.has((*words.FACTIONS, *words.COLORS)),
            fits_palette,
            uses[column.heading] == "type",
        )

    if own := _used_for("color", columns, uses):
        return own[0].heading
    sorting = (*_used_for("type", columns, uses), *_used_for("tag", columns, uses))
    kinds = [c for c in sorting if 1 < len(c.kinds) <= 1.5 * len(PALETTE) and not c.is_flag]
    # In a handful of cards, each may be of another kind.
    sorts = (*words.FACTIONS, *words.TYPES, *words.TAGS, *words.COLORS)
    repeating = [column for column in kinds if not column.is_varied or column.has(sorts)]
    return max(repeating, key=rank).heading if repeating else ""


def _whole(column: TableColumn) -> str:
    return "".join(column.words)


def _used_for(use: ColumnUse, columns: Iterable[TableColumn], uses: _Uses) -> list[TableColumn]:
    return [column for column in columns if uses.get(column.heading) == use]


def _is_translation(column: TableColumn, names: Collection[str]) -> bool:
    found = re.fullmatch(r"(.+)_[a-z]{2}(-\w+)?", column.name)
    return bool(
        found and found[1] in names and not column.holds_numbers and column.words[-1] != "id"
    )


def _ingredients(columns: Sequence[TableColumn]) -> list[TableColumn]:
    """Find the columns from which a formula builds a text, and which would print twice."""
    texts = [c for c in columns if c.formula and c.has_sentences and not c.is_hidden]
    own_place = (*words.NAMES, *words.COSTS, *words.TYPES, *words.FACTIONS, *COUNT_HEADINGS)

    def is_part_of(column: TableColumn, text: TableColumn) -> bool:
        reference = rf"(?<![A-Za-z!]){column.letters}\$?\d|\[@?\[?{re.escape(column.heading)}\]"
        pairs = zip(column.cells, text.cells, strict=True)
        found = sum(cell.casefold() in whole.casefold() for cell, whole in pairs if cell)
        return bool(re.search(reference, text.formula or "")) and 4 * found >= len(column.filled)

    candidates = (c for c in columns if c not in texts and not c.has(own_place))
    return [column for column in candidates if any(is_part_of(column, text) for text in texts)]


def _copies_column(columns: Sequence[TableColumn]) -> TableColumn | None:
    has_suits = any(column.name == "suit" for column in columns)

    def is_numbering(column: TableColumn) -> bool:
        if not _is_headed_as_number(column) or not nearly_all(column.filled, str.isdecimal):
            return False
        numbers = (float(cell) for cell in column.filled if cell.isdecimal())
        return has_suits or _is_serial(column) or max(numbers) > 20

    def belies_heading(column: TableColumn) -> bool:
        return sum(not is_copies(cell) for cell in column.filled) > max(1, len(column.filled) / 2)

    def is_a_sum(column: TableColumn) -> bool:
        has_figures = sum(other.holds_numbers for other in columns) > 2
        return column.name == "total" and (column.formula is not None or has_figures)

    named = (c for c in columns if c.name in COUNT_HEADINGS and not belies_heading(c))
    countable = (c for c in columns if nearly_all(c.filled, is_copies) and not c.is_hidden)
    hinted = (c for c in countable if looks_like_copies(c.name, c.cells) and not is_a_sum(c))
    return next(named, None) or next((c for c in hinted if not is_numbering(c)), None)


def _is_headed_as_number(column: TableColumn) -> bool:
    return all(word in words.NUMBERING for word in column.words)


def _is_serial(column: TableColumn) -> bool:
    return column.is_unique and len(column.cells) > 3


def _is_for_designer(column: TableColumn) -> bool:
    last = column.words[-1] if column.words else ""
    if _whole(column) in words.NAMES:
        return False
    # The last word decides: "Art notes" are private, and a "Status effect" is not.
    if column.is_hidden or last in words.PRIVATE or column.name in COUNT_HEADINGS:
        return not (last in ("url", "link") and column.holds_files and not column.is_hidden)
    if column.share(_RECENT_DATE.fullmatch) > 0.8 and _whole(column) not in words.ANSWERS:
        return True
    if nearly_all(column.filled, is_tick) or all(map(is_tick, column.filled)):
        return not column.is_flag or column.has((*words.PROGRESS, *words.PICTURES))
    if column.share(lambda cell: cell.startswith(("http://", "https://"))) > 0.5:
        return not column.holds_files
    return _is_working(column)


def _is_working(column: TableColumn) -> bool:
    """Tell whether a column is part of the sums by which the game was balanced."""
    if any(phrase in _whole(column) for phrase in words.WORKING_PHRASES):
        return True
    if column.has_sentences:
        return _whole(column) in (*words.WORKINGS, *words.PROGRESS)
    if _whole(column) in (*words.PROGRESS, "balance", "check"):
        return True
    if column.has(words.WORKINGS) and _holds_figures(column):
        return True
    if _is_valuation(column):
        return True
    if column.formula is None or column.holds_files or _is_id(column):
        return column.share(_CALCULATED.fullmatch) > 0.2
    if _holds_figures(column):
        printed = (*words.COSTS, *words.STATS, *words.POINTS, *words.RESOURCES)
        is_whole = column.share(lambda cell: re.search(r"[.,%]", cell)) == 0
        return not (is_whole and all(word in printed for word in column.words))
    known = (*words.NAMES, *words.TYPES, *words.FACTIONS, *words.TAGS, *words.RULES, *words.COSTS)
    shown = (*known, *words.PICTURES, *words.ICONS, *words.COLORS)
    return not column.is_varied and column.longest < _LONGEST_TAG and not column.has(shown)


def _is_valuation(column: TableColumn) -> bool:
    """Tell whether a column rates the cards more finely than any player would count."""
    # "Speed (km/h)" is a measure.
    heading = re.sub(r"\(.*\)", "", column.heading)
    is_ratio = _RATIO.search(heading) and column.has(words.COSTS)
    is_rating = heading == column.heading and column.has(words.VALUATIONS)
    return bool(is_ratio or is_rating) and column.share(_HUNDREDTHS.fullmatch) > 0.2


def _holds_figures(column: TableColumn) -> bool:
    """Tell whether a column has numbers, even ones that are too long for a badge."""
    return column.holds_numbers or column.share(_FIGURE.fullmatch) > 0.8


def _is_id(column: TableColumn) -> bool:
    if column.longest > _LONGEST_SERIAL or not column.is_varied:
        return False
    if column.has(words.IDS):
        return all(word in (*words.IDS, *words.NUMBERING) for word in column.words)
    is_numbered = column.share(lambda cell: any(map(str.isdecimal, cell))) > 0.5
    counts_up = column.cells[:3] == ("1", "2", "3")
    if _is_headed_as_number(column) and is_numbered and (_is_serial(column) or counts_up):
        return True
    return column.is_unique and column.share(_CODE.fullmatch) == 1 and len(column.cells) > 2


def _use_by_itself(column: TableColumn, file_share: FileShare) -> ColumnUse:
    """Guess a column's use, before it is weighed against the others."""
    if column.holds_files:
        return None if column.has(("back",)) else "picture"
    has_codes = any(cell.startswith("#") for cell in column.filled[:2])
    if (column.has(words.COLORS) or has_codes) and nearly_all(column.filled, is_color):
        return "color"
    if _is_id(column):
        return "serial" if column.share(lambda cell: any(map(str.isdecimal, cell))) else None
    if _whole(column) in words.ANSWERS:
        return "answer" if column.is_varied or column.name != "back" else None
    if column.is_flag:
        return "tag"
    if _is_picture(column, file_share):
        return "picture"
    if column.has(words.SMALL_PRINT) and not (column.holds_numbers or column.has_sentences):
        return "note"
    if column.has(words.IDS):
        return None
    if column.has(words.COSTS) and nearly_all(column.filled, is_short):
        return "cost"
    if column.holds_numbers:
        return "number"
    # A description of the art is a brief for its artist.
    if column.has(words.PICTURES) and column.longest > _LONGEST_TAG:
        return None
    return _use_of_words(column)


def _is_picture(column: TableColumn, file_share: FileShare) -> bool:
    if column.has_sentences or column.share(lambda cell: cell.count(" ") > 3) > 0.2:
        return False
    is_sorting = column.has((*words.TYPES, *words.FACTIONS, *words.TAGS))
    if column.has(words.ICONS):
        return True
    if column.has((*words.PICTURES, "file")):
        # "Art" is German for a type.
        is_kind = column.name == "art" and not column.is_varied and column.share(str.istitle) > 0.8
        return not is_kind or file_share(column) > 0.5
    if is_sorting or column.holds_numbers or _whole(column) in words.NAMES:
        return False
    is_pictograph = column.share(
        lambda cell: len(cell) < 4 and ord(cell[0]) >= 0x2600 and not cell[0].isalnum()
    )
    is_plain = column.share(lambda cell: cell == cell.lower() and " " not in cell) > 0.8
    looks_it = is_pictograph > 0.8 or (is_plain and column.share(_FILE_STEM.fullmatch) > 0.5)
    return (looks_it and column.is_varied) or file_share(column) > 0.5


def _use_of_words(column: TableColumn) -> ColumnUse:
    if column.has(words.FLAVOURS):
        return "flavour"
    is_sorting = column.has((*words.TYPES, *words.FACTIONS, *words.TAGS, *words.COLORS))
    is_wordy = column.has_sentences and column.share(lambda cell: " " in cell) > 0.5
    if is_sorting and column.longest <= _LONGEST_TYPE and not is_wordy:
        return "tag"
    is_rules = column.has((*words.RULES, *words.LABELLED_RULES, *words.COSTS))
    # Cells that all differ mean nothing without their heading.
    is_prose = column.has_sentences or (column.is_varied and len(column.filled) > 5)
    is_prose = is_prose or column.share(lambda cell: cell.lstrip("+-")[:1].isdecimal()) > 0.3
    is_rules = is_rules or column.share(lambda c: c.count(" ") > 1 and _GAME_TERMS.search(c)) > 0.5
    return "text" if is_rules or is_prose or column.longest > _LONGEST_TAG else "tag"


def _name_column(columns: Sequence[TableColumn], uses: _Uses) -> TableColumn | None:
    """Go by the heading, or else take the first column of words that tells the cards apart."""
    headed = (c for word in words.NAMES for c in columns if _whole(c) == word)
    named = [c for c in headed if c.name == "name" or not (c.holds_numbers or c.holds_files)]
    wordy = [c for c in columns if uses[c.heading] in ("tag", "text") and not c.is_flag]
    named += (c for c in wordy if c.has(("name", "title")) and c.is_varied)
    # Names are often those of the pictures too.
    like_files = (
        c
        for c in columns
        if uses[c.heading] == "picture"
        and not (c.holds_files or c.has((*words.PICTURES, *words.ICONS, "file")))
    )
    either = {column.heading for column in (*wordy, *like_files)}
    full = [c for c in columns if c.heading in either and nearly_all(c.cells, bool)]
    varied = [c for c in full if c.is_varied and not c.has((*words.TYPES, *words.FACTIONS))]
    titles = [c for c in varied if c.longest <= _LONGEST_TITLE and not c.has(words.RULES)]
    return next(iter((*named, *titles, *varied, *wordy)), None)


def _is_prompt(name: TableColumn) -> bool:
    """Tell whether the cards' names are whole questions or sentences, and so their main text."""
    if name.share(lambda cell: len(cell) > _LONGEST_TITLE) > 0.15:
        return True
    is_title = name.has(("name", "title", "titel", "nom", "nombre"))
    return not is_title and (
        name.share(lambda cell: cell.endswith((".", "?")) or "__" in cell) > 0.5
        or name.has(words.RULES)
    )


def _settle_lists(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    """Keep together as lines of text a quiz's choices, or words under "Clue 1", "Clue 2" and on."""
    lines = ("tag", "text", "number")
    members = (c for c in columns if c.series.mark and uses[c.heading] in lines)
    is_quiz = any(c.share(lambda cell: cell.endswith("?")) > 0.5 for c in columns)
    listed: _Uses = {}
    for stem, run in ((stem, [*run]) for stem, run in groupby(members, lambda c: c.series.stem)):
        are_words = all(c.is_varied and not c.holds_numbers for c in run)
        is_sorting = run[0].has((*words.TYPES, *words.FACTIONS, *words.TAGS, *words.UNNAMED))
        are_choices = is_quiz and all(word in words.CHOICES for word in stem)
        if len(run) > 1 and (are_choices or (are_words and not is_sorting)):
            listed |= {column.heading: "text" for column in run}
    return listed


def _settle_answer(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    """Put on the back what a term means, or a word's other language."""
    names = _used_for("name", columns, uses)
    if _used_for("answer", columns, uses) or not names:
        return {}
    if pair := [c for c in columns if c.name == "a" and names[0].name == "q"]:
        return {pair[0].heading: "answer"}
    printed = [c for c in columns if uses[c.heading] not in (None, "serial") and c is not names[0]]
    if len(printed) == 1 and _is_counterpart(printed[0], uses):
        return {printed[0].heading: "answer"}
    asked = names[0].has((*words.TERMS, *words.LANGUAGES))
    known = (*words.DEFINITIONS, *words.LANGUAGES)
    answers = [c for c in columns if c is not names[0] and c.has(known)]
    has_figures = any(use in ("cost", "number") for use in uses.values())
    return {answers[0].heading: "answer"} if answers and (asked or not has_figures) else {}


def _is_counterpart(column: TableColumn, uses: _Uses) -> bool:
    """Tell whether the only column beside the names answers them, as "Capital" does "Country"."""
    known = (*words.RULES, *words.LABELLED_RULES, *words.TYPES, *words.FACTIONS, *words.TAGS)
    if uses[column.heading] not in ("tag", "text") or column.has((*known, *words.FORBIDDEN)):
        return False
    is_plain = column.share(_GAME_TERMS.search) <= 0.25 and not column.is_flag
    is_brief = column.share(lambda cell: cell.endswith(".")) <= 0.5
    return is_plain and is_brief and column.is_varied and nearly_all(column.cells, bool)


def _settle_spoilers(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    """Keep off the front of a question whatever gives its answer away."""
    if not _used_for("answer", columns, uses):
        return {}
    on_front = (c for c in columns if uses[c.heading] not in ("name", "answer"))
    return {column.heading: None for column in on_front if column.has(words.SPOILERS)}


def _settle_costs(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    """Take resources for costs. Beside a column that is headed as the cost, they are yields."""
    if _used_for("cost", columns, uses):
        return {}

    def may_be_cost(column: TableColumn) -> bool:
        is_other = column.has((*words.GAINS, *words.POINTS, *words.STATS))
        return uses[column.heading] == "number" and not is_other and "+" not in column.heading

    costs: _Uses = {}
    for run in (list(run) for fits, run in groupby(columns, may_be_cost) if fits):
        known = [index for index, column in enumerate(run) if column.has(words.RESOURCES)]
        # A game's own resources stand between the usual ones.
        if known:
            costs |= {column.heading: "cost" for column in run[known[0] : known[-1] + 1]}
    return costs


def _settle_flavour(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    """Find flavour under any heading: quotations, or prose with no game terms beside the rules."""
    texts = _used_for("text", columns, uses)
    # A story that is all a card has to say is its text.
    if not (texts or _used_for("name", columns, uses)):
        return {column.heading: "text" for column in _used_for("flavour", columns, uses)[:1]}
    if any(use in ("flavour", "answer") for use in uses.values()):
        return {}

    def is_flavour(column: TableColumn) -> bool:
        if column.has(words.LABELLED_RULES) or (
            column.series.mark and not column.has(words.UNNAMED)
        ):
            return False
        if column.has(words.RULES) and not column.has(words.DESCRIPTIONS):
            return False
        rules = (text.share(_GAME_TERMS.search) for text in texts if text is not column)
        is_plain = column.has_sentences and column.share(_GAME_TERMS.search) <= 0.25
        return column.share(_QUOTED.fullmatch) > 0.5 or (is_plain and max(rules, default=0) >= 0.5)

    return {column.heading: "flavour" for column in list(filter(is_flavour, texts))[-1:]}


def _settle_type(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    tags = [c for c in _used_for("tag", columns, uses) if not c.is_flag]
    by_heading = [c for c in tags if c.has(words.TYPES)]
    others = [c for c in tags if not c.has(words.vocabulary("rarity seltenheit rareté rareza"))]
    return {column.heading: "type" for column in (*by_heading, *others)[:1]}


def _settle_pictures(columns: Sequence[TableColumn], uses: _Uses) -> _Uses:
    """Of two columns of pictures, the icons or the fewer are the small symbol."""
    pictures = _used_for("picture", columns, uses)
    ranked = sorted(pictures, key=lambda c: (not c.is_varied, c.has(words.ICONS), -len(c.kinds)))
    return {c.heading: "symbol" if c is ranked[1] else None for c in ranked[1:]}
