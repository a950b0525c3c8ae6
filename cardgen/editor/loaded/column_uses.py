"""Find how a game's layouts use each column: as a colour, as a picture, or in some other way."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from typing import Literal, NamedTuple

from cardgen.core.memo import Memo
from cardgen.game.element_tree import ElementNode, ElementSpec, setting_templates
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Game
from cardgen.game.rows import split_template, template_columns
from cardgen.game.schema.element_values import GradientSpec
from cardgen.game.used_columns import rule_columns, table_columns
from cardgen.source.tables.cells import column_name

COLOR_SETTINGS = ("color", "fill", "stroke", "tint", "icon_color")
# Each of these is a table with a `color` of its own.
_EFFECTS = ("shadow", "outline")
_CONDITIONS = ("when", "unless")
_BETWEEN_ARGUMENTS = re.compile(r"\s*[(),]\s*")

# A "presence" only asks whether the cell is filled, and a "comparison" what it holds.
UseKind = Literal["color", "picture", "presence", "comparison", "other"]


class ColumnUse(NamedTuple):
    """One use of a column. The cell may be just part of a name, as in `{color}-banner`."""

    kind: UseKind
    before: str = ""
    after: str = ""


_Uses = set[tuple[str, ColumnUse]]


class ColumnUses:
    """The uses of each column in a game's layouts and rules, through any parameters."""

    def __init__(self, game: Game, memo: Memo) -> None:
        names = sorted({name for card in game.printed for name in (card.layout, card.back)})
        sides = [each[name] for each in game.layouts.values() for name in names if name in each]
        nodes = [node for layout in sides for node in layout.nodes]
        in_layouts = memo.result("column uses", nodes, lambda: _in_nodes(nodes, {}))
        in_rules = ((column, ColumnUse("comparison")) for column in rule_columns(game.rules))
        listed = map(column_name, table_columns(markdown_text(game.markdown)))
        self._uses: dict[str, set[ColumnUse]] = defaultdict(set)
        for column, use in (*in_layouts, *in_rules, *((c, ColumnUse("other")) for c in listed)):
            self._uses[column].add(use)

    def kinds(self, column: str) -> set[UseKind]:
        return {use.kind for use in self._uses.get(column, ())}

    def color_names(self, column: str) -> list[ColumnUse]:
        """Return each way in which a column's cell makes the name of a colour."""
        return sorted(use for use in self._uses.get(column, ()) if use.kind == "color")

    def only_names_a_picture(self, column: str) -> bool:
        """Tell whether a column may take a file's name. One such as `suit` means more than that."""
        return [u.kind for u in self._uses.get(column, ()) if u.kind != "presence"] == ["picture"]

    def holding(self, kind: Literal["color", "picture"], columns: Iterable[str]) -> list[str]:
        """Return the columns whose whole cell is a colour, or a picture, and serves as no more."""
        return [
            column
            for column in columns
            if ColumnUse(kind) in self._uses.get(column, ())
            and self.kinds(column) <= {kind, "presence"}
        ]


def uses_within(nodes: Sequence[ElementNode]) -> dict[str, set[ColumnUse]]:
    """Return the uses of each column or parameter that some elements read."""
    uses: dict[str, set[ColumnUse]] = defaultdict(set)
    for column, use in _in_nodes(nodes, {}):
        uses[column].add(use)
    return uses


def color_settings(spec: ElementSpec) -> Iterator[tuple[str, str]]:
    """Yield each setting of an element that has colours, once with each of them."""
    for key in COLOR_SETTINGS:
        yield from ((key, color) for color in colors_in(getattr(spec, key, None) or ""))
    for key in _EFFECTS:
        if effect := getattr(spec, key, None):
            yield key, effect.color


def colors_in(paint: str | GradientSpec) -> list[str]:
    """Return a colour, or those of a gradient's stops."""
    if isinstance(paint, GradientSpec):
        return [stop if isinstance(stop, str) else stop[1] for stop in paint.stops]
    return [paint] if paint else []


def arguments_of(color: str) -> list[str]:
    """Split a colour such as mix(ink, white, 20%) into its parts. A plain one has just one."""
    return [part for part in _BETWEEN_ARGUMENTS.split(color.strip()) if part not in ("", "mix")]


def _in_nodes(nodes: Sequence[ElementNode], known: dict[ElementNode, _Uses]) -> _Uses:
    """Return the uses in some elements. Layouts share elements, so each is `known` once read."""
    for node in nodes:
        if node not in known:
            inside = _in_nodes(node.children, known)
            known[node] = {(case.kind.key[0], ColumnUse("comparison")) for case, _ in node.cases}
            for form in node.forms:
                known[node].update(_own_uses(form.spec) if form.own_columns else ())
                known[node].update(_passed_up(form.spec, inside))
    return set().union(*(known[node] for node in nodes))


def _passed_up(spec: ElementSpec, inside: _Uses) -> Iterator[tuple[str, ColumnUse]]:
    """Yield the uses inside a group. That of a parameter is a use of the columns in its value."""
    parameters = spec.parameter_values()
    for column, use in inside:
        if column in parameters:
            yield from _uses_in(f"{use.before}{parameters[column]}{use.after}", use.kind)
        else:
            yield column, use
    for column in spec.repeat.where if spec.repeat else ():
        yield column_name(column), ColumnUse("comparison")


def _own_uses(spec: ElementSpec) -> Iterator[tuple[str, ColumnUse]]:
    for _, color in color_settings(spec):
        yield from _uses_in(color, "color")
    for picture in spec.pictures():
        yield from _uses_in(picture.template, "picture")
    for condition in (spec.when, spec.unless):
        if isinstance(condition, dict):
            for column, wanted in condition.items():
                yield column_name(column), ColumnUse("comparison" if wanted else "presence")
        elif isinstance(condition, str):
            yield from _uses_in(condition, "presence")
    known = *COLOR_SETTINGS, *_EFFECTS, *_CONDITIONS, "src", "fallback", "parameters"
    for text in setting_templates(spec, without=(*known, "repeat")):
        yield from _uses_in(text, "other")
    comparing = {"repeat", *(key for key in _CONDITIONS if isinstance(getattr(spec, key), dict))}
    for text in setting_templates(spec, without=spec.model_fields_set - comparing):
        yield from _uses_in(text, "comparison")


def _uses_in(template: str, kind: UseKind) -> Iterator[tuple[str, ColumnUse]]:
    if kind not in ("color", "picture"):
        yield from ((column, ColumnUse(kind)) for column in template_columns(template))
        return
    for name in arguments_of(template) if kind == "color" else [template]:
        match list(split_template(name)):
            case [(before, False), (column, True), (after, False)]:
                yield column_name(column), ColumnUse(kind, before, after)
            case _:
                yield from _uses_in(name, "comparison")
