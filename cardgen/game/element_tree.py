"""What every element has in common, and the trees of elements that are resolved layouts."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property
from types import MappingProxyType
from typing import TYPE_CHECKING, Any, ClassVar, Literal, NamedTuple, Self

from pydantic import Field

from cardgen.core.diagnostics import Diagnostic
from cardgen.core.origins import Origin
from cardgen.core.shapes import VARIANTS
from cardgen.game.cases import Case, kinds_of
from cardgen.game.rows import Row, condition_holds, template_columns
from cardgen.game.schema.base_model import SettingsModel, Where, choice_labels
from cardgen.game.schema.element_values import BoxSpec, Clip, Mask, Repeat, Shadow, is_deck_table
from cardgen.source.tables.cells import column_name

# A group's child may share its name with any other setting, and is then known by its `type`.
NEVER_CHILDREN = ("type", "box", "rotate", "opacity", "clip", "when", "unless", "repeat", "use")


class PictureSource(NamedTuple):
    """A file or a name from [art], as a layout gives it. A card may lack an `optional` one."""

    template: str
    optional: bool


class ElementSpec(SettingsModel):
    """The settings that every element has, and what may be asked of one without drawing it.

    The kinds are in layout/elements/, and each overrides the answers that differ for it.
    """

    # Whether its table may hold other elements.
    takes_children: ClassVar[bool] = False
    # The settings that it prints as words.
    text_settings: ClassVar[tuple[str, ...]] = ()

    if TYPE_CHECKING:  # Each kind declares its own.
        type: str

    box: BoxSpec | None = Field(
        default=None,
        title="Position",
        description='[x, y, width, height], "trim", "bleed", "safe", {inset} or {size, center}.',
        json_schema_extra=choice_labels(
            trim="out to the cut", bleed="past the cut", safe="the safe area"
        ),
    )
    rotate: str = Field(
        default="0", title="Turn", description="Degrees clockwise about the box's centre."
    )
    opacity: str = Field(default="1", description="From 0, which is unseen, to 1, which is solid.")
    clip: bool | Literal["circle", "hexagon"] | Clip = Field(default=False, title="Crop to shape")
    when: bool | str | Where = Field(
        default=True, title="Show", description="Draw it only on these cards."
    )
    unless: bool | str | Where = Field(
        default=False, title="But not", description="Leave it off these cards."
    )
    repeat: Repeat | None = None
    shadow: Shadow | None = Field(
        default=None, description='Such as { color = "grey", blur = "1mm" }.'
    )
    mask: Mask | None = Field(
        default=None, title="Fade out", description="Such as { stops = [1, 0] }."
    )
    grow: bool = Field(default=False, description="In a stack: take the room that is left over.")
    may_be_covered: bool = Field(
        default=False, description="Its text is meant to lie under other layers."
    )
    before: str | None = Field(
        default=None, title="Just behind", description="The layer that it comes just before."
    )
    after: str | None = Field(
        default=None, title="Just in front of", description="The layer that it comes just after."
    )

    def is_shown_on(self, row: Row) -> bool:
        """Tell whether a row meets its `when`, and not its `unless`."""
        return condition_holds(row, self.when) and not condition_holds(row, self.unless)

    def texts(self) -> list[str]:
        """Return the words that it prints, before a card fills their placeholders."""
        return [getattr(self, key) for key in self.text_settings]

    def reads_markup(self) -> bool:
        """Tell whether the cells that it prints may have markup and keywords."""
        return False

    def has_contrast(self) -> bool:
        """Tell whether it can be seen on a background of its own colour."""
        return self.shadow is not None

    def fonts(self) -> tuple[str, ...]:
        return ()

    def pictures(self) -> tuple[PictureSource, ...]:
        return ()

    def used_layout(self) -> str | None:
        """Return the name of a layout whose elements are its first children."""
        return None

    def parameter_values(self) -> dict[str, str]:
        """Return what it gives to the placeholders inside it, by column name."""
        return {}

    def check_settings(self, node: "ElementNode") -> Iterator[Diagnostic]:
        """Warn of settings that do nothing without another."""
        if self.repeat and self.repeat.where and self.repeat.over is None:
            yield Diagnostic.warning("repeat-where-needs-over", node.origin_of("repeat"))

    def check_in_stack(self, node: "ElementNode") -> Iterable[Diagnostic]:
        """Warn of settings that do not suit the child of a stack."""
        return ()


# Each kind of element, by its `type`.
ElementKinds = Mapping[str, type[ElementSpec]]


@dataclass(frozen=True, eq=False)
class ElementNode:
    """An element of a resolved layout."""

    spec: ElementSpec
    # The table that last changed it, and the table that gave each setting, in the order given.
    origin: Origin
    set_by: dict[str, Origin]
    children: tuple["ElementNode", ...] = ()
    name: str = ""
    # The columns that its own settings read, and those that it reads with its children.
    own_columns: frozenset[str] = frozenset()
    columns: tuple[str, ...] = ()
    # How many levels of elements it has, itself included.
    depth: int = 1
    # True if the theme has switched it off.
    hidden: bool = False
    # The names by which a theme can mean it.
    theme_names: frozenset[str] = frozenset()
    # Its settings as the files give them, and its place among its siblings there.
    written: Mapping[str, Any] = field(default_factory=dict)
    position: int = 0
    # True for a picture from --art that stands for a whole side. It is cropped if it does not fit.
    replaces_side: bool = False
    # Every table that has defined or changed it, in order.
    tables: tuple[Origin, ...] = ()
    # Its settings for some kinds of card, each with the element as that case alone leaves it.
    cases: tuple[tuple[Case, "ElementNode"], ...] = ()

    def on(self, row: Row) -> "ElementNode":
        """Return the element as a row's kinds have it. Rows of the same kinds get the same node."""
        if not self.cases or not (places := self._places_for(row)):
            return self
        if places not in self._combined:
            node = self.cases[places[0]][1]
            for place in places[1:]:
                node = node._with_case(*self.cases[place], self.columns)
            self._combined[places] = node
        return self._combined[places]

    def cases_on(self, row: Row) -> list[Case]:
        """Return the cases that hold for a row. Where they differ, the last one wins."""
        return [self.cases[place][0] for place in self._places_for(row)]

    def _places_for(self, row: Row) -> tuple[int, ...]:
        columns, places = self._case_index
        return tuple(sorted(places[key] for key in kinds_of(row, columns) if key in places))

    def _with_case(self, case: Case, other: "ElementNode", columns: tuple[str, ...]) -> Self:
        keys = case.settings.keys() & other.spec.model_fields_set
        return replace(
            self,
            spec=self.spec.model_copy(update={key: getattr(other.spec, key) for key in keys}),
            set_by=self.set_by | case.set_by,
            written={**self.written, **case.settings},
            own_columns=self.own_columns | other.own_columns,
            columns=columns,
        )

    @cached_property
    def _case_index(self) -> tuple[set[str], dict[tuple[str, str], int]]:
        places = {case.kind.key: place for place, (case, _) in enumerate(self.cases)}
        return {column for column, _ in places}, places

    @cached_property
    def _combined(self) -> dict[tuple[int, ...], "ElementNode"]:
        return {}

    @property
    def forms(self) -> tuple["ElementNode", ...]:
        """The element itself, and then as each of its cases leaves it."""
        return self, *(node for _, node in self.cases)

    @cached_property
    def box_origin(self) -> Origin:
        """Where the box was given. It is cached, since every card's drawing refers to it."""
        return self.origin_of("box")

    @cached_property
    def varies_only_in_text(self) -> bool:
        """Whether every setting but its words is the same on all cards."""
        others = setting_templates(self.spec, without=self.spec.text_settings)
        return not any("{" in text for text in others)

    @property
    def is_chart(self) -> bool:
        """Whether it repeats over cards, so that each copy reads another card's row."""
        over = self.spec.repeat.over if self.spec.repeat else None
        return is_deck_table(over) or (over or "").startswith("example-")

    def origin_of(self, *settings: str) -> Origin:
        """Return where the last of these settings was given: the likeliest cause of an error."""
        last = next((name for name in reversed(self.set_by) if name in settings), None)
        return self.set_by[last].at_subkey(last) if last else self.origin


class Layout(NamedTuple):
    """A resolved layout, and the `table` that it was written as.

    An error among `diagnostics` has cost it a setting or an element.
    """

    origin: Origin
    nodes: tuple[ElementNode, ...]
    diagnostics: tuple[Diagnostic, ...] = ()
    table: Mapping[str, Any] = MappingProxyType({})


Layouts = Mapping[str, Layout]


def all_nodes(all_layouts: Iterable[Layouts]) -> list[ElementNode]:
    """Return every element of these layouts once, with those inside groups and their cases."""
    found: dict[ElementNode, None] = {}

    def visit(nodes: Sequence[ElementNode]) -> None:
        for node in nodes:
            if node not in found:
                found.update(dict.fromkeys(node.forms))
                visit(node.children)

    visit([node for layouts in all_layouts for layout in layouts.values() for node in layout.nodes])
    return list(found)


def nodes_in(all_layouts: Iterable[Layouts], names: Collection[str]) -> list[ElementNode]:
    """Return every element of the layouts with these names. An unknown name has none."""
    return all_nodes({name: each[name] for name in names if name in each} for each in all_layouts)


def variants_named(layouts: Layouts) -> set[str]:
    """Return the variants that any layout has. An element may have the name of one."""
    return {
        variant
        for layout in layouts.values()
        for variant in layout.table.keys() & VARIANTS
        if all(node.name != variant for node in layout.nodes)
    }


def inherits(name: str, ancestor: str, variant: str | None, layouts: Layouts) -> bool:
    """Tell whether a layout is, extends or gives way to `ancestor`, in the given variant."""
    seen: set[str] = set()
    while name != ancestor and name in layouts and name not in seen:
        seen.add(name)
        table = layouts[name].table
        stand_in = table.get(variant or "")
        has_stand_in = isinstance(stand_in, str) and stand_in not in seen
        name = str(stand_in if has_stand_in else table.get("extends"))
    return name == ancestor


def columns_read(
    spec: ElementSpec, own: frozenset[str], children: Sequence[ElementNode]
) -> tuple[str, ...]:
    """Return the columns on which an element's drawing depends, its children included."""
    if spec.repeat and is_deck_table(spec.repeat.over):
        # Each copy reads its own card's row, so a chart of the deck is the same on every card.
        return tuple(
            sorted({name for text in _strings(spec.repeat) for name in template_columns(text)})
        )
    inside = {column for child in children for column in child.columns}
    return tuple(sorted(own | (inside - spec.parameter_values().keys())))


def setting_templates(spec: ElementSpec, without: Collection[str] = ()) -> list[str]:
    """Return the texts in an element's settings, before a card fills their placeholders."""
    names = sorted(spec.model_fields_set.difference(without))
    return list(_strings([getattr(spec, name) for name in names]))


def own_columns(spec: ElementSpec, without: Collection[str] = ()) -> set[str]:
    """Return the columns that an element's own settings name."""
    columns = {name for text in setting_templates(spec, without) for name in template_columns(text)}
    for condition in (spec.when, spec.unless):
        if isinstance(condition, dict):
            columns.update(map(column_name, condition))
    return columns


def _strings(value: Any) -> Iterator[str]:
    if isinstance(value, str):
        yield value
    elif isinstance(value, list | tuple):
        for item in value:
            yield from _strings(item)
    elif isinstance(value, dict):
        yield from _strings(list(value.values()))
    elif isinstance(value, SettingsModel):
        yield from _strings(dict(value))
