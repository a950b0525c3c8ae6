"""Move and resize a box as it is written, or write it in another form, keeping its percentages."""

import re
from collections.abc import Mapping, Sequence
from typing import Any, Literal, NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Box, rotation
from cardgen.core.units import length
from cardgen.game.schema.element_values import CentredBox
from cardgen.layout.cards.setting_reader import AUTO
from cardgen.layout.cards.sides import ElementTrace

_NUMBER = r"[0-9]+\.?[0-9]*|\.[0-9]+"
_FIXED_TERM = re.compile(
    rf"(?:^|\s*([+−-]))\s*(-?(?:{_NUMBER}))\s*(mm|cm|in|pt|px)\b", re.IGNORECASE
)
_PERCENTAGE = re.compile(rf"\s*(-?(?:{_NUMBER}))\s*%\s*")
_DECIMALS = {"mm": 2, "cm": 3, "in": 3, "pt": 2, "px": 1, "%": 3}
# Less than this, in millimetres, is no change.
_TOLERANCE = 0.005
_MIDDLE = ["50%", "50%"]

BoxForm = Literal["corner", "centre", "inset"]


class BoxChange(NamedTuple):
    """How far a box moves and grows, in the millimetres of its layout."""

    x: float = 0
    y: float = 0
    width: float = 0
    height: float = 0

    @property
    def resizes(self) -> bool:
        return max(abs(self.width), abs(self.height)) >= _TOLERANCE


def box_settings(trace: ElementTrace, change: BoxChange, copy: int) -> dict[str, Any]:
    """Return the settings that make a change. `copy` says which of a repeat was dragged."""
    repeat = trace.node.spec.repeat
    if max(map(abs, change)) < _TOLERANCE:
        return {}
    if trace.reader.slot:
        return _stacked_settings(trace, change)
    if repeat and repeat.at:
        return _repeated_settings(trace, change, copy)
    return {"box": _changed_box(trace.node.written.get("box"), trace, change)}


def _stacked_settings(trace: ElementTrace, change: BoxChange) -> dict[str, Any]:
    """Change an element that a stack places. A move is a nudge, and it cannot outgrow the stack."""
    node, parent = trace.node, trace.reader.parent
    written = node.written.get("box", ["0", "0", AUTO, AUTO])
    if not change.resizes:
        return {"box": _changed_box(written, trace, change)}
    room = (max(whole - side, 0) for whole, side in zip(parent.size, trace.box.size, strict=True))
    change = BoxChange(0, 0, *map(min, change[2:], room))
    is_centred = isinstance(node.spec.box, CentredBox)
    size = _as_pair(written["size"] if is_centred else written[2:], trace.box, parent)
    # An element that grows may be larger than its written size, so start from the measured one.
    size = [
        AUTO if node.spec.grow and abs(by) >= _TOLERANCE else side
        for side, by in zip(size, change[2:], strict=True)
    ]
    size = _changed_size(size, trace.box, change, parent)
    box = {**written, "size": size} if is_centred else [*written[:2], *size]
    return {"box": box} | ({"grow": False} if node.spec.grow else {})


def _repeated_settings(trace: ElementTrace, change: BoxChange, copy: int) -> dict[str, Any]:
    """Change an element whose copies are centred on points, so that its box gives only a size."""
    node, reader = trace.node, trace.reader
    if change.resizes:
        about_centre = change._replace(x=-change.width / 2, y=-change.height / 2)
        return {"box": _changed_box(node.written.get("box"), trace, about_centre)}
    points = list(node.written["repeat"]["at"])
    x, y, *angle = points[(index := copy % len(points))]
    by = rotation(reader.number(str(angle[0])) if angle else 0).apply(change[:2])
    points[index] = [*map(shifted, (x, y), by, reader.parent.size), *angle]
    return {"repeat": {**node.written["repeat"], "at": points}}


def _changed_box(written: Any, trace: ElementTrace, change: BoxChange) -> Any:
    parent = trace.reader.parent
    if isinstance(trace.node.spec.box, CentredBox):
        return _changed_centred_box(written, trace.box, change, parent)
    if not isinstance(written, list):
        written = _as_lengths(trace.box, parent)
    corner = map(shifted, written[:2], change, parent.size)
    return [*corner, *_changed_size(written[2:], trace.box, change, parent)]


def _changed_centred_box(
    written: Mapping[str, Any], box: Box, change: BoxChange, parent: Box
) -> dict[str, Any]:
    size, old_center = written["size"], written.get("center", _MIDDLE)
    if not isinstance(size, list) and abs(change.width - change.height) < _TOLERANCE:
        square = Box(0, 0, parent.shorter_side, parent.shorter_side)
        size = _changed_size([size, size], box, change, square)[0]
    else:
        size = _changed_size(_as_pair(size, box, parent), box, change, parent)
    by = change.x + change.width / 2, change.y + change.height / 2
    center = list(map(shifted, old_center, by, parent.size))
    return {**written, "size": size} | ({} if center == old_center else {"center": center})


def _changed_size(written: Sequence[Any], box: Box, change: BoxChange, parent: Box) -> list[object]:
    sides = zip(written, box.size, change[2:], parent.size, strict=True)
    return [
        millimetres(now + by)
        if side == AUTO and abs(by) >= _TOLERANCE
        else shifted(side, by, whole)
        for side, now, by, whole in sides
    ]


def box_in_form(trace: ElementTrace, form: BoxForm) -> Any:
    """Return the same box in a form. An inset is even all round, so it takes the least margin."""
    box, parent = trace.box, trace.reader.parent
    if form == "inset":
        margins = box.x - parent.x, box.y - parent.y
        far_margins = parent.right - box.right, parent.bottom - box.bottom
        return {"inset": millimetres(max(0, min(*margins, *far_margins)))}
    has, point, size = _point_and_size(trace)
    if has != form:
        # In a stack, the point is only a nudge, which a centre measures from the middle.
        spans = ["100%", "100%"] if trace.reader.slot else size
        factor = 0.5 if form == "centre" else -0.5
        point = [_plus(start, span, factor) for start, span in zip(point, spans, strict=True)]
    return [*point, *size] if form == "corner" else {"size": size, "center": point}


def _point_and_size(trace: ElementTrace) -> tuple[BoxForm, list[object], list[object]]:
    """Return a box's corner or its centre, whichever it has, and its width and height."""
    written, parent = trace.node.written.get("box"), trace.reader.parent
    if isinstance(written, dict) and "size" in written:
        size = _as_pair(written["size"], trace.box, parent)
        return "centre", list(written.get("center", _MIDDLE)), size
    if not isinstance(written, list):
        written = ["0", "0", AUTO, AUTO] if trace.reader.slot else _as_lengths(trace.box, parent)
    return "corner", written[:2], written[2:]


def _plus(start: object, span: object, factor: float) -> str:
    """Add a multiple of one length to another, with percentages and millimetres apart."""
    if "{" in str(span):
        raise InputError("edit-box-size-varies", size=str(span))
    share, fixed = (factor * each for each in _share_and_millimetres(str(span)))
    if "{" in str(start):
        return f"{start}{_signed_term(share, '%')}{_signed_term(fixed, 'mm')}"
    own_share, own_fixed = _share_and_millimetres(str(start))
    share, fixed = share + own_share, fixed + own_fixed
    if (percentage := _rounded(share, _DECIMALS["%"])) == "0":
        return millimetres(fixed)
    return f"{percentage}%{_signed_term(fixed, 'mm')}"


def _share_and_millimetres(text: str) -> tuple[float, float]:
    fixed = length(text, 0)
    return length(text, 100) - fixed, fixed


def _as_lengths(box: Box, parent: Box) -> list[object]:
    """Write a box as four lengths with fixed margins, so that it still follows the card's size."""
    width, height = (shifted("100%", a - b, 0) for a, b in zip(box.size, parent.size, strict=True))
    return [millimetres(box.x - parent.x), millimetres(box.y - parent.y), width, height]


def _as_pair(size: object, box: Box, parent: Box) -> list[object]:
    """Write a size as width and height. A lone percentage was of the parent's shorter side."""
    if isinstance(size, list):
        return size
    if "%" not in str(size):
        return [size, size]
    shares = (side / whole for side, whole in zip(box.size, parent.size, strict=True))
    return [f"{round(100 * share, 2):g}%" for share in shares]


def shifted(written: object, by: float, whole: float) -> object:
    """Add `by` millimetres to a length, keeping its form. Its percentage is of `whole`."""
    text = str(written)
    if abs(by) < _TOLERANCE:
        return written
    if share := _PERCENTAGE.fullmatch(text):
        # The middle and the far edge stay as they are, and get an offset.
        if whole > 0 and float(share[1]) not in (50, 100):
            return f"{_rounded(float(share[1]) + 100 * by / whole, 2)}%"
    elif re.fullmatch(r"\s*[0.]+\s*", text):
        return millimetres(by)
    terms = [term for term in _FIXED_TERM.finditer(text) if not _is_in_placeholder(term)]
    if not terms:
        return text + _signed_term(by, "mm")
    term, unit = terms[-1], terms[-1][3].lower()
    value = float(term[2]) * (-1 if term[1] in ("-", "−") else 1) + by / length(f"1{unit}")
    before, after = text[: term.start()], text[term.end() :]
    new = _signed_term(value, unit) if before else f"{_rounded(value, _DECIMALS[unit])}{unit}"
    return before + new + after


def millimetres(value: float) -> str:
    return f"{_rounded(value, 2)}mm" if abs(value) >= _TOLERANCE else "0"


def _is_in_placeholder(term: re.Match[str]) -> bool:
    return "}" in term.string[term.end() :].split("{")[0]


def _signed_term(value: float, unit: str) -> str:
    amount = _rounded(abs(value), _DECIMALS[unit])
    return "" if amount == "0" else f" {'-' if value < 0 else '+'} {amount}{unit}"


def _rounded(value: float, decimals: int) -> str:
    return f"{round(value, decimals) + 0:g}"  # Adding 0 turns -0.0 into 0.0.


def centre_within(centre: tuple[float, float], size: tuple[float, float]) -> list[str]:
    """Write the centre nearest to a point at which a box stays inside. Both are given as shares."""
    kept = (max(side / 2, min(1 - side / 2, at)) for at, side in zip(centre, size, strict=True))
    return [f"{round(100 * share, 1):g}%" for share in kept]
