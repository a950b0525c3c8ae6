"""Change a game's layouts and themes as plain tables, and write those that then differ."""

import json
from collections import defaultdict
from collections.abc import Callable, Collection, Iterator
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.loaded.faces import FACES, face_layout
from cardgen.editor.loaded.layout_directives import directives_drawing
from cardgen.editor.loaded.placed_decks import layout_tables
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.layout_tables import Table, key_paths, relinked
from cardgen.host.confined_files import ASSETS_PREFIX
from cardgen.scaffold.designs.binding import layout_text, tables_text, theme_text
from cardgen.source.writing.table_blocks import TableBlocks, TablePath

SIDES = ("layout", "back")


class DesignDraft:
    """The `layouts` and `themes` of all the game's files, to be changed in place.

    `sides` has the usual layout and back of each deck, by its name.
    """

    def __init__(self, edit: PendingEdit) -> None:
        self.edit, definition = edit, edit.view.definition
        files = definition.files[::-1]
        self.layouts = {n: relinked(t, {}) for n, t in layout_tables(edit.view).items()}
        self.themes: dict[str, Table] = {
            str(name): theme.model_dump(mode="json", exclude_unset=True)
            for file in files
            for name, theme in file.settings.themes.items()
        }
        self.sides = {d.name: {k: getattr(d.settings, k) for k in SIDES} for d in definition.decks}
        self._before = plain({"layouts": self.layouts, "themes": self.themes})
        self._homes = {
            (kind, name): file.origin.file
            for file in files
            for kind in self._before
            for name in getattr(file.settings, kind)
        }

    def is_bundled(self, kind: str, name: str) -> bool:
        return self._homes.get((kind, name), "").startswith(ASSETS_PREFIX)

    def named_by_cards(self, deck: str) -> set[str]:
        """Return the layouts that a deck's rows name, with those of its reference cards."""
        own = next((each for each in self.edit.view.definition.decks if each.name == deck), None)
        cards = (card for card in self.edit.game.printed if card.deck == deck)
        named = {getattr(card, key) for card in cards for key in SIDES}
        return named - {getattr(own.settings, key) for key in SIDES} if own else named

    def roots(self, but_decks: Collection[str] = (), but_faces: Collection[str] = ()) -> set[str]:
        """Return the layouts that the decks, the box and the rules name."""
        decks = [name for name in self.sides if name not in but_decks]
        faces = (face_layout(self.edit.game, face) for face in FACES if face not in but_faces)
        texts = [t for t in rulesheet_texts(self.edit.view).values() if "layout" in t.casefold()]
        return {
            *(name for deck in decks for name in self.sides[deck].values()),
            *(name for deck in decks for name in self.named_by_cards(deck)),
            *filter(None, faces),
            *(name for name in self.layouts for t in texts if any(directives_drawing(t, name))),
            *(name for name in self.layouts if self.is_bundled("layouts", name)),
        }

    def forget_lost_elements(self) -> None:
        """Take what no layout has any more out of the themes' `hide` and `show`."""
        known = {path[-1] for path in key_paths(self.layouts)}
        for theme in self.themes.values():
            for key in theme.keys() & {"hide", "show"}:
                theme[key] = [name for name in theme[key] if known.issuperset(name.split("."))]
                if not theme[key]:
                    del theme[key]

    def write(self, anew: Collection[TablePath] = ()) -> None:
        """Write each changed table where it is. Those to write `anew` go to the end, together."""
        game_file = self.edit.game.origin.file
        replaced = defaultdict[str, dict[TablePath, str]](dict)
        for path, text in self._changes(anew):
            if self.is_bundled(*path):
                raise InputError("edit-bundled-file", file=self._homes[path])
            replaced[self._homes.get(path, game_file)][path] = text
        themes, layouts = (
            {name: table for name, table in getattr(self, kind).items() if (kind, name) in anew}
            for kind in ("themes", "layouts")
        )
        if anew:
            replaced[game_file] |= {}
        for file, texts in replaced.items():
            appended = tables_text(themes, layouts) if anew and file == game_file else ""
            self.edit.table_blocks[file] = TableBlocks(texts, appended)

    def _changes(self, anew: Collection[TablePath]) -> Iterator[tuple[TablePath, str]]:
        kinds: dict[str, Callable[[str, Table], str]] = {
            "themes": theme_text,
            "layouts": layout_text,
        }
        for kind, text_of in kinds.items():
            old, new = self._before[kind], getattr(self, kind)
            for name in old | new:
                if name not in new or (kind, name) in anew:
                    yield from [((kind, name), "")] if name in old else []
                elif json.dumps(old.get(name)) != json.dumps(new[name]):
                    yield (kind, name), text_of(name, new[name])


def plain(value: Any) -> Any:
    """Return a copy in the types of JSON."""
    return json.loads(json.dumps(value, default=str))
