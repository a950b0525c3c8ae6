"""Write an element's place in another group's terms, so that it stays put at every size of card.

A length is a share of the enclosing box and some millimetres. Such lengths can be nested and taken
apart again exactly, so percentages survive. Only what a stack places has to be measured.
"""

import math
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import IDENTITY, Box, Matrix, rotation
from cardgen.core.units import length, number
from cardgen.editor.edits.elements.layout_draft import WHOLE_BOX, LayoutVersion, Path, path_of
from cardgen.editor.edits.target import EditTarget
from cardgen.game.element_tree import ElementNode
from cardgen.game.schema.element_values import CentredBox, InsetBox, Repeat
from cardgen.game.sizes import card_size
from cardgen.layout.cards.sides import ElementTrace
from cardgen.layout.elements.base import element_of
from cardgen.layout.measure_and_place import PlacedBox

# A size for each variant, for a deck that has none of that shape.
_USUAL_SIZES = {
    None: "standard",
    "round": "round",
    "hex": "hex-large",
    "landscape": "standard-landscape",
}
_NEGLIGIBLE = 1e-6


@dataclass(frozen=True)
class Length:
    share: float = 0
    fixed: float = 0

    @classmethod
    def parse(cls, text: str) -> "Length":
        return cls(length(text, 1) - length(text, 0), length(text, 0))

    def __add__(self, other: "Length") -> "Length":
        return Length(self.share + other.share, self.fixed + other.fixed)

    def __sub__(self, other: "Length") -> "Length":
        return self + other * -1

    def __mul__(self, factor: float) -> "Length":
        return Length(self.share * factor, self.fixed * factor)

    def __str__(self) -> str:
        share, fixed = _decimal(100 * self.share, 4), _decimal(self.fixed, 3)
        terms = [f"{amount}{unit}" for amount, unit in ((share, "%"), (fixed, "mm")) if amount]
        return " + ".join(terms).replace("+ -", "- ") or "0"


def _decimal(value: float, places: int) -> str:
    """Write a number without needless zeros. Zero itself is blank."""
    return f"{value:.{places}f}".rstrip("0").rstrip(".") if round(value, places) else ""


class Span(NamedTuple):
    """A box along one axis, in terms of an outer box that is `whole` millimetres long."""

    start: Length
    size: Length
    whole: float

    @property
    def middle(self) -> Length:
        return self.start + self.size * 0.5

    @property
    def end(self) -> Length:
        return self.start + self.size

    def millimetres(self, outer: Length) -> float:
        return outer.share * self.whole + outer.fixed

    def to_outer(self, inner: Length) -> Length:
        return self.size * inner.share + Length(0, inner.fixed)

    def to_inner(self, outer: Length) -> Length:
        """Reverse `to_outer`. Within a fixed size, nothing can follow the outer box any more."""
        if abs(self.size.share) < _NEGLIGIBLE:
            return Length(0, self.millimetres(outer))
        share = outer.share / self.size.share
        return Length(share, outer.fixed - share * self.size.fixed)

    def part(self, start: Length, size: Length) -> "Span":
        return Span(self.start + self.to_outer(start), self.to_outer(size), self.whole)

    def inset(self, by: Length) -> "Span":
        return self.part(by, Length(1) - by * 2)


class Frame(NamedTuple):
    """A box across and down, and how the groups round it turn what is in it."""

    spans: Sequence[Span]
    turn: Matrix = IDENTITY
    angle: float = 0

    def part(self, box: Sequence[str]) -> "Frame":
        parts = zip(self.spans, box[:2], box[2:], strict=True)
        return self._replace(spans=[s.part(Length.parse(a), Length.parse(b)) for s, a, b in parts])

    def pair(self, value: str | Sequence[str]) -> list[Length]:
        """Read a length for each axis. A lone percentage is of the shorter side."""
        if not isinstance(value, str):
            return list(map(Length.parse, value))
        both = Length.parse(value)
        sides = [max(span.millimetres(span.size), _NEGLIGIBLE) for span in self.spans]
        return [Length(both.share * min(sides) / side, both.fixed) for side in sides]

    def inset(self, value: str | Sequence[str]) -> "Frame":
        return self._replace(spans=list(map(Span.inset, self.spans, self.pair(value))))

    def write_point(self, point: Sequence[Length]) -> list[str]:
        return [str(s.to_inner(at - s.start)) for s, at in zip(self.spans, point, strict=True)]

    def write_size(self, size: Sequence[Length]) -> list[str]:
        return list(map(str, map(Span.to_inner, self.spans, size)))

    def write_box(self, spans: Sequence[Span]) -> list[str]:
        return self.write_point([s.start for s in spans]) + self.write_size([s.size for s in spans])


class Measurements:
    """Lays out the card in view in any variant, for the elements of the selected layer's layout."""

    def __init__(self, target: EditTarget, versions: Sequence[LayoutVersion]) -> None:
        self._target, variant = target, target.overrides.shape.variant
        self._prefix = tuple(target.layer.id.split("/")[1 : -len(path_of(target.layer))])
        self._in_view = self._traces(
            target.edit.view.side(target.card, target.selection.side).placed
        )
        is_own_version = any(each.variant == variant for each in versions)
        self._known = {variant if is_own_version else None: self._in_view}

    def of(self, variant: str | None) -> Mapping[Path, ElementTrace]:
        """Return each element's first trace. One that a variant lacks has that of the view."""
        if variant not in self._known:
            self._known[variant] = self._in_view | self._traces(self._placed_in(variant))
        return self._known[variant]

    def _placed_in(self, variant: str | None) -> PlacedBox:
        target, view = self._target, self._target.edit.view
        deck = view.deck_of(target.card)
        sizes = *deck.sizes, card_size(_USUAL_SIZES.get(variant, "standard"))
        size = next((s for s in sizes if view.game.layout_shape(s).variant == variant), sizes[-1])
        engine = view.side_layout(deck, size)
        is_back = target.selection.side == "back"
        return engine.side(target.overrides.layout, target.card.cells, is_back).placed

    def _traces(self, side: PlacedBox) -> dict[Path, ElementTrace]:
        depth, found = len(self._prefix), reversed(list(_walk_traces(side, ())))
        return {path[depth:]: trace for path, trace in found if path[:depth] == self._prefix}


def _walk_traces(placed: PlacedBox, path: Path) -> Iterator[tuple[Path, ElementTrace]]:
    if isinstance(trace := placed.trace, ElementTrace):
        path = *path, trace.node.name
        yield path, trace._replace(box=placed.box) if trace.node.written.get("hug") else trace
    for child in placed.children:
        yield from _walk_traces(child, path)


class Frames:
    """The places of the elements below the group at `base`, in terms of that group."""

    def __init__(
        self, version: LayoutVersion, base: Path, traces: Mapping[Path, ElementTrace]
    ) -> None:
        self._version, self._base, self.traces = version, base, traces
        inside = [trace for path, trace in traces.items() if path and path[:-1] == base]
        if not inside:
            raise InputError("edit-element-not-shown")
        self._reader = min(inside, key=lambda each: element_of(each.node).ignores_padding()).reader
        self.root = Frame([Span(Length(), Length(1), side) for side in self._reader.parent.size])

    def inside(self, path: Path) -> Frame:
        """Return the frame that a group gives to its elements."""
        if path == self._base:
            return self.root
        group, outer = self._node(path), self.around(path)
        angle, padding = _angle_of(group), getattr(group.spec, "padding", "0")
        if "{" in str(padding):
            raise InputError("edit-place-varies", name=group.name)
        turn = rotation(angle, _centre_of(outer)).then(outer.turn) if angle else outer.turn
        return Frame(outer.inset(padding).spans, turn, outer.angle + angle)

    def around(self, path: Path) -> Frame:
        """Return an element's own box, before it is turned."""
        node, parent = self._node(path), self.inside(path[:-1])
        box = node.spec.box
        if self._is_measured(path):
            if path not in self.traces:
                raise InputError("edit-place-unknown", name=node.name)
            return parent._replace(spans=self._spans_of(self.traces[path].box))
        if "{" in "".join(map(str, _values(node.written.get("box")))):
            raise InputError("edit-place-varies", name=node.name)
        if isinstance(box, str):
            reader = self._reader._replace(turned=parent.turn.then(self._reader.turned))
            return parent._replace(spans=self._spans_of(element_of(node).own_box(reader)))
        if isinstance(box, InsetBox):
            return parent.inset(box.inset)
        if isinstance(box, CentredBox):
            parts = zip(parent.spans, parent.pair(box.center), parent.pair(box.size), strict=True)
            return parent._replace(spans=[s.part(at - size * 0.5, size) for s, at, size in parts])
        return parent.part(box) if box else parent

    def settings_within(self, path: Path, new: Frame) -> dict[str, Any]:
        """Return the settings that keep an element where it is, once it is in another frame."""
        node, old = self._node(path), self.inside(path[:-1])
        # Even what stays is given, since the version that this one builds on may change.
        settings: dict[str, Any] = {"box": WHOLE_BOX, "rotate": 0}
        settings |= {key: node.written[key] for key in (*settings, "repeat") if key in node.written}
        is_same_frame = old == new and not self._is_measured(path)
        if is_same_frame or (old.turn == new.turn and self._keeps_named_box(node, new)):
            return settings | self._repeat_within(path, new)
        spans = self.around(path).spans
        if old.turn != new.turn:
            spans = _turned(spans, old.turn.then(new.turn.inverse()))
            angle = round(_angle_of(node) + old.angle - new.angle, 3)
            settings["rotate"] = int(angle) if angle.is_integer() else angle
        settings |= self._repeat_within(path, new)
        slot = self.traces[path].reader.slot if self._is_measured(path) else None
        if slot and node.spec.text_settings:
            given = {"align": slot.align, "valign": slot.valign}
            settings |= {k: v for k, v in given.items() if v and k not in node.written}
        box = new.write_box(spans)
        if not isinstance(node.spec.box, CentredBox):
            return settings | {"box": box}
        size = node.written["box"]["size"]
        size = box[2:] if "%" in str(size) or self._is_measured(path) else size
        center = new.write_point([span.middle for span in spans])
        return settings | {"box": {"size": size, "center": center}}

    def box_around(self, paths: Sequence[Path]) -> list[str] | None:
        """Return the least box round some elements, or None if they need the whole frame."""
        paths = [path for path in paths if self._node(path).spec.box != "bleed"]
        if not paths or any(_needs_whole_frame(self._node(path)) for path in paths):
            return None
        boxes = [_turned((box := self.around(path)).spans, box.turn) for path in paths]
        return self.root.write_box([_union(spans) for spans in zip(*boxes, strict=True)])

    def _repeat_within(self, path: Path, new: Frame) -> dict[str, Any]:
        node, old = self._node(path), self.inside(path[:-1])
        if not node.spec.repeat or (old == new and not self._is_measured(path)):
            return {}
        is_stacked = path in self.traces and self.traces[path].reader.slot
        if is_stacked or node.spec.repeat.split or old.turn != new.turn:
            raise InputError("edit-repeat-needs-group", name=node.name)
        return {"repeat": node.written["repeat"] | _points_within(node, old, new)}

    def _keeps_named_box(self, node: ElementNode, new: Frame) -> bool:
        """Tell whether a box such as "safe" stays. As lengths it moves along with its group."""
        has_corners = self._reader.surface.card.shape.fills_box
        stays = new == self.root or node.spec.box == "bleed" or not has_corners
        return isinstance(node.spec.box, str) and stays

    def _is_measured(self, path: Path) -> bool:
        """Tell whether an element's place comes from more than its box."""
        node, parent = self._node(path), self._version.node(path[:-1])
        around = parent.written if parent else {}
        return bool(
            node.written.get("hug")
            or (around.get("stack") and not isinstance(node.spec.box, str))
            or (around.get("padding") and element_of(node).ignores_padding())
        )

    def _spans_of(self, box: Box) -> list[Span]:
        """Read a measured box. One that is most of the frame keeps its margins, not its size."""
        root, spans = self._reader.parent, []
        for start, origin, size, whole in zip(box[:2], root[:2], box.size, root.size, strict=True):
            share = size > whole / 2
            rest = math.ceil(round(size - share * whole, 6) * 1000) / 1000
            spans.append(Span(Length(0, start - origin), Length(share, rest), whole))
        return spans

    def _node(self, path: Path) -> ElementNode:
        node = self._version.node(path)
        assert node
        return node


def _values(box: Any) -> Any:
    return box.values() if isinstance(box, dict) else [box]


def _angle_of(node: ElementNode) -> float:
    if "{" in node.spec.rotate:
        raise InputError("edit-place-varies", name=node.name)
    return number(node.spec.rotate)


def _centre_of(frame: Frame) -> tuple[float, float]:
    x, y = (span.millimetres(span.middle) for span in frame.spans)
    return x, y


def _turned(spans: Sequence[Span], turn: Matrix) -> list[Span]:
    """Carry a box's centre along with a turn."""
    old = _centre_of(Frame(spans))
    moves = zip(spans, old, turn.apply(old), strict=True)
    return [span._replace(start=span.start + Length(0, to - was)) for span, was, to in moves]


def _union(spans: Sequence[Span]) -> Span:
    first = spans[0]
    start = min((span.start for span in spans), key=first.millimetres)
    size = max((span.end for span in spans), key=first.millimetres) - start
    shares = (edge.share - start.share for span in spans for edge in (span.start, span.end))
    # It must grow with the card, if anything in it is to.
    if size.share < _NEGLIGIBLE and any(abs(share) > _NEGLIGIBLE for share in shares):
        size = Length(first.millimetres(size) / first.whole)
    return Span(start, size, first.whole)


def _needs_whole_frame(node: ElementNode) -> bool:
    """Tell whether an element's place could not be written exactly within a smaller box."""
    box, repeat = node.written.get("box"), node.spec.repeat or Repeat()
    lone = box.get("inset", box.get("size")) if isinstance(box, dict) else None
    texts = *_values(box), repeat.center, repeat.step
    return bool(
        repeat.at
        or repeat.split
        or (isinstance(lone, str) and "%" in lone)
        or any("{" in str(text) for text in texts)
    )


def _points_within(node: ElementNode, old: Frame, new: Frame) -> dict[str, Any]:
    """Return the points and the step of a repeat, in terms of another frame."""
    repeat, changed = node.spec.repeat, dict[str, Any]()
    assert repeat

    def part(point: Sequence[str], size: Sequence[str] = ("0", "0")) -> list[str]:
        if "{" in str([*point, *size]):
            raise InputError("edit-place-varies", name=node.name)
        return new.write_box(old.part([*point, *size]).spans)

    if repeat.at:
        changed["at"] = [[*part(at[:2])[:2], *at[2:]] for at in repeat.at]
    if repeat.model_fields_set & {"around", "spread", "turn"}:
        changed["center"] = part(repeat.center)[:2]
    if "%" in str(repeat.step):
        changed["step"] = part(("0", "0"), repeat.step)[2:]
    return changed
