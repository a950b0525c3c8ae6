"""Guess a deck's places, find the pictures that its cells name, and write its settings."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from dataclasses import replace
from typing import Any

from cardgen.core.file_kinds import PICTURE_ENDINGS, without_fragment
from cardgen.editor.edits.designs.deck_colors import following, with_usual_color
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.icon_library import icon_library
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.placed_decks import PlacedDeck, picture_column
from cardgen.game.art import art_name
from cardgen.game.model import Card
from cardgen.game.rows import template_columns
from cardgen.host.confined_files import ConfinedFile, visible_files
from cardgen.pictures.library import is_file
from cardgen.scaffold.designs.binding import is_own
from cardgen.scaffold.from_table.card_pictures import CardPicture, Shown, match_pictures
from cardgen.scaffold.from_table.column_guessing import guess_color_column, guess_uses
from cardgen.scaffold.from_table.columns import TableColumn
from cardgen.scaffold.from_table.file_matching import FileIndex, Wanted
from cardgen.scaffold.from_table.game_art import column_art
from cardgen.scaffold.from_table.plan import DeckPlan, ImportPlan
from cardgen.scaffold.from_table.source import ImportSource

_CELLS_SAMPLED = 200


def with_guessed_places(view: LoadedGameView, deck: PlacedDeck) -> PlacedDeck:
    """Guess as an import does, but go by what the game already makes of a column."""
    grid, pictures = view.grids[f"{deck.name}/cards"], view.resources.pictures
    picture, name = picture_column(deck), grid.column_for("name")
    taken = {grid.column_for(meaning) for meaning in ("layout", "back")}
    taken |= {c for text in map(str, deck.picture.values()) for c in template_columns(text)}
    columns = [each for each in deck.sheet.columns if each.name == name or each.name not in taken]
    index = FileIndex(_picture_files(view))

    def file_share(column: TableColumn) -> float:
        found = index.find(map(Wanted, column.kinds[:_CELLS_SAMPLED]))
        known = sum(bool(files or pictures.has(each.text)) for each, files in found.items())
        return known / max(1, len(found))

    uses = dict(guess_uses(columns, file_share))
    uses |= {c.heading: "copies" for c in columns if c.name == grid.column_for("count")}
    if picture:
        uses = {h: "symbol" if use == "picture" else use for h, use in uses.items()}
        uses[picture.heading] = "picture"
    plan = DeckPlan("", True, uses)
    deck = replace(deck, places={p: each for p, each in plan.places.items() if p != "color"})
    deck = following(deck, deck.sheet.column(guess_color_column(columns, uses)))
    deck = deck if deck.color.column else with_usual_color(deck, deck.own_color)
    usual = deck.with_usual_picture().picture if picture else {}
    return replace(deck, picture={**deck.picture, **usual})


def write_places(edit: PendingEdit, deck: PlacedDeck) -> None:
    """Write those of a deck's places and defaults that differ from the game's."""
    places = {
        place: list(each) if each[1:] else each[0] for place, each in deck.places.items() if each
    }
    values = {"places": places, "defaults": deck.defaults, "defaults_by": deck.defaults_by}
    old = deck.definition.settings.model_dump(mode="json", include=set(values))
    for key, value in values.items():
        if value != old[key] and value:
            edit.set(deck.definition.origin / key, value)
        elif value != old[key]:
            edit.remove(deck.definition.origin / key)


def matched_pictures(
    view: LoadedGameView, decks: Sequence[PlacedDeck], files: Sequence[str]
) -> Iterator[tuple[PlacedDeck, Card, CardPicture]]:
    """Match files to cards as an import does."""
    plan, by_name = ImportPlan("", "", tuple(d.plan for d in decks)), {d.name: d for d in decks}
    library = icon_library(view.game.root.host)
    for found in match_pictures(_source(view, decks, files), plan, library).cards:
        if card := (deck := by_name[found.sheet]).cards[found.row]:
            yield deck, card, found


class FoundArt:
    """Adds to [art] what cells and headings name. `names` are those that it will then have."""

    def __init__(self, edit: PendingEdit) -> None:
        self._edit, self._files = edit, _picture_files(edit.view)
        self._library = icon_library(edit.game.root.host)
        self.names = {art_name(name) for name in edit.game.art.named}
        self._used = {without_fragment(art.src) for art in edit.game.art.named.values()}

    def for_cards(self, decks: Sequence[PlacedDeck], new: Collection[Card] = ()) -> list[Card]:
        """Find pictures by the cells, and for `new` cards by name. List the cards that gain one."""
        gained, view = [], self._edit.view
        for deck, card, found in matched_pictures(view, decks, self._files):
            own, cell = deck.own_picture(card), found.cell
            if any(art_name(each) in self.names for each in (own, cell)) or any(
                is_file(each) and view.resources.pictures.has(each) for each in (own, cell)
            ):
                continue
            is_spare = found.file and found.file not in self._used and not is_file(own)
            name = cell if found.by_cell else own if card in new and is_spare else ""
            gained += [card] if self._add(art_name(name), Shown(found.file, found.icon)) else []
        for column in (column for deck in decks for column in deck.placed.get("symbol", ())):
            for wanted, files in FileIndex(self._files).find(map(Wanted, column.kinds)).items():
                icon = None if len(files) == 1 else self._library.named(wanted.text)
                shown = Shown(files[0]) if len(files) == 1 else Shown(icon=icon.id if icon else "")
                self._add(art_name(wanted.text), shown)
        return gained

    def for_columns(self, deck: PlacedDeck) -> None:
        """Find the icons of a deck's costs and numbers, and those in its texts."""
        source = _source(self._edit.view, [deck], self._files)
        spare = [file for file in self._files if file not in self._used]
        for name, shown in column_art(source, deck.sheet, deck.plan, spare, self._library).items():
            self._add(name, shown)

    def _add(self, name: str, shown: Shown) -> bool:
        if not (name and any(shown)) or name in self.names:
            return False
        entry: str | Mapping[str, Any] = shown.file
        if not shown.file:
            icon = self._library.for_game(shown.icon)
            entry = {**icon.entry, "src": self._edit.add_upload("art", icon.data, icon.path)}
        self._edit.set(self._edit.game.origin / "art" / name, entry)
        self.names.add(name)
        self._used.add(shown.file)
        return True


def _picture_files(view: LoadedGameView) -> list[str]:
    """List the user's pictures in the game's folder. A path in [art] cannot have these signs."""
    design, named = view.definition.spec.design or "", view.game.art.named
    of_design = {without_fragment(art.src) for name, art in named.items() if is_own(name, design)}
    paths = (path.as_posix() for path in visible_files(view.game.root))
    return [
        path
        for path in paths
        if path.lower().endswith(PICTURE_ENDINGS)
        and not (path.startswith("output/") or path in of_design or {*path} & {*"#{}"})
    ]


def _source(
    view: LoadedGameView, decks: Sequence[PlacedDeck], files: Sequence[str]
) -> ImportSource:
    """Pass decks off as the sheets of an import. Matching reads neither its table nor its files."""
    table = ConfinedFile(view.source.file, view.game.root, view.source.file.name)
    return ImportSource(table, b"", tuple(deck.sheet for deck in decks), {}, FileIndex(files))
