"""Find every place that names one of the theme's colours, and how it can follow a new name."""

import re
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.column_uses import COLOR_SETTINGS, ColumnUse, color_settings, uses_within
from cardgen.editor.loaded.table_grids import TableGrid
from cardgen.game.element_tree import ElementNode
from cardgen.host.confined_files import find, markdown_files
from cardgen.source.decoding import read_text
from cardgen.source.tables.cells import column_name
from cardgen.source.writing.toml_edits import Rename

_Rewrite = Callable[[str], str]
_WHOLE = ColumnUse("color")
# What stands before a colour's name in a tag or in a formula.
_IN_MARKUP = r"""(<[^<>]*\bcolor\s*[=:]\s*["']?|\\(?:text)?color\{)"""


class Mention(NamedTuple):
    """A place that names a colour. It has no way to `follow` if the name means more there."""

    place: Message
    follow: Callable[[], None] | None = None
    origin: Origin | None = None


class ColorMentions:
    """The mentions of the colour `name`. Following one gives it the name `to`."""

    def __init__(self, edit: PendingEdit, name: str, to: str = "-") -> None:
        self._edit, self._name, escaped = edit, name.casefold(), re.escape(name)

        def rewrite(pattern: str) -> _Rewrite:
            return partial(re.compile(pattern, re.IGNORECASE).sub, lambda found: found[1] + to)

        # A colour is a whole value, or an argument of mix().
        self._in_color = rewrite(rf"((?:^|[(,])\s*){escaped}(?=\s*(?:$|[),]))")
        self._in_markup = rewrite(rf"{_IN_MARKUP}{escaped}(?![\w-])")

    def __iter__(self) -> Iterator[Mention]:
        game = self._edit.game
        if self._edit.view.resources.pictures.is_named(self._name):
            yield Mention(Message("mention-icon", name=self._name))
        for node in game.nodes:
            yield from self._in_element(node)
        layouts = (layout for each in game.layouts.values() for layout in each.values())
        uses = uses_within([node for layout in layouts for node in layout.nodes])
        for grid in self._edit.view.grids.values():
            yield from self._in_table(grid, uses)
        yield from self._in_themes()
        yield from self._in_game_file()
        yield from self._in_rules()

    def _at(self, place: Message, origin: Origin, old: Any, rewrite: _Rewrite) -> Iterator[Mention]:
        if (new := _rewritten(old, rewrite)) != old:
            yield Mention(place, partial(self._edit.set, origin, new), origin)

    def _in_element(self, node: ElementNode) -> Iterator[Mention]:
        for key, value in node.written.items():
            table = node.set_by[key]
            place = Message("mention-layer", layer=node.name, layout=table.keys[1])
            if key in (*COLOR_SETTINGS, "shadow", "outline"):
                yield from self._at(place, table / key, value, self._in_color)
            elif key in node.spec.text_settings:
                yield from self._at(place, table / key, value, self._in_markup)
            elif key == "parameters" and isinstance(value, dict):
                inside = uses_within(node.children)
                for name, given in value.items():
                    uses = inside.get(column_name(name), set())
                    yield from self._in_value(place, table / key / name, given, uses)
        # An element's own default, such as black, is written nowhere.
        for key, color in color_settings(node.spec):
            if key not in node.written and color.casefold() == self._name:
                yield Mention(Message("mention-layer", layer=node.name, layout=node.origin.keys[1]))

    def _in_value(
        self, place: Message, origin: Origin, value: Any, uses: set[ColumnUse]
    ) -> Iterator[Mention]:
        """Look at a value that fills placeholders, or at a list of such values."""
        texts = map(str, value if isinstance(value, list) else [value])
        if any(self._is_tied(text, uses) for text in texts):
            yield Mention(place)
        else:
            yield from self._at(place, origin, value, self._rewrite_for(uses))

    def _is_tied(self, text: str, uses: set[ColumnUse]) -> bool:
        """Tell whether a cell leads to the colour, but cannot change since it has other uses."""
        made = (use.before + text + use.after for use in uses if use.kind == "color")
        is_only_color = {use for use in uses if use.kind != "presence"} == {_WHOLE}
        return not is_only_color and any(self._in_color(color) != color for color in made)

    def _rewrite_for(self, uses: set[ColumnUse]) -> _Rewrite:
        return self._in_color if _WHOLE in uses else self._in_markup

    def _in_table(
        self, grid: TableGrid, by_column: Mapping[str, set[ColumnUse]]
    ) -> Iterator[Mention]:
        def about(heading: str) -> tuple[Message, set[ColumnUse]]:
            name = column_name(heading)
            return Message("mention-column", column=name), by_column.get(name, set())

        for table, defaults in grid.deck.default_tables():
            for heading, text in defaults.items():
                place, uses = about(heading)
                yield from self._in_value(place, table / heading, text, uses)
        for row in grid.rows:
            for heading, values in row.each.items():
                place, uses = about(heading)
                origin = Origin(grid.file, keys=(*grid.keys, row.number - 1, "each", heading))
                yield from self._in_value(place, origin, values, uses)
            for heading, text in row.cells.items():
                place, uses = about(heading)
                if heading in map(column_name, row.each):
                    continue
                if self._is_tied(text, uses):
                    yield Mention(place)
                elif (new := self._rewrite_for(uses)(text)) != text:
                    yield Mention(
                        place, partial(cells.set_cell, self._edit, grid, row, heading, new)
                    )

    def _in_themes(self) -> Iterator[Mention]:
        for file in self._edit.view.definition.files:
            for theme, settings in file.settings.themes.items():
                colors = settings.model_dump(mode="json", exclude_unset=True).get("colors", {})
                # In `red = "red"`, the second is the CSS colour.
                for key in (key for key in colors if key.casefold() != self._name):
                    origin = file.origin / "themes" / theme / "colors" / key
                    place = Message("mention-color", name=key)
                    yield from self._at(place, origin, colors[key], self._in_color)

    def _in_game_file(self) -> Iterator[Mention]:
        spec, origin = self._edit.view.definition.spec, self._edit.game.origin
        for name, art in self._edit.game.art.named.items():
            place = Message("mention-icon", name=name)
            yield from self._at(place, origin / "art" / name / "tint", art.tint, self._in_color)
        for name, style in spec.styles.items():
            place, setting = Message("mention-style", name=name), origin / "styles" / name / "color"
            yield from self._at(place, setting, style.color, self._in_color)
        place = Message("mention-texts")
        yield from self._at(place, origin / "keywords", spec.keywords, self._in_markup)
        for code, language in spec.languages.items():
            table = origin / "languages" / code
            yield from self._at(place, table / "keywords", language.keywords, self._in_markup)
            yield from self._at(place, table / "texts", language.texts, self._in_markup)
            for text in language.texts:
                if (new := self._in_markup(text)) != text:
                    rename = Rename((*table.keys, "texts", text), new)
                    yield Mention(place, partial(self._edit.change_game_file, rename))

    def _in_rules(self) -> Iterator[Mention]:
        for name in markdown_files(self._edit.game.root):
            with suppress(InputError):  # Nothing prints from a file that cannot be read.
                text = read_text(find(self._edit.game.root, name))[0]
                if (new := self._in_markup(text)) != text:
                    yield Mention(
                        Message("mention-rules"), partial(self._edit.write_rules, name, new)
                    )


def _rewritten(value: Any, rewrite: _Rewrite) -> Any:
    """Rewrite each text in a TOML value, apart from a gradient's `type`."""
    if isinstance(value, dict):
        return {
            k: inner if k == "type" else _rewritten(inner, rewrite) for k, inner in value.items()
        }
    if isinstance(value, list):
        return [_rewritten(inner, rewrite) for inner in value]
    return rewrite(value) if isinstance(value, str) else value
