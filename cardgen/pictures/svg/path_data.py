"""Convert SVG path data to outlines."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from cardgen.core.diagnostics import InputError
from cardgen.core.geometry import Outline, Point, Segment

_PATH_DATA = re.compile(r"\s*[Mm][MmLlHhVvCcSsQqTtAaZz0-9eE+\-.,\s]*")
# svgelements mirrors the handle of the other kind of curve here, which SVG does not.
MIXED_CURVES = re.compile(r"[qt][^a-df-z]*s|[cs][^a-df-z]*t", re.IGNORECASE)


@lru_cache(maxsize=512)  # Even a short path takes 0.1 ms, and may be laid out for every card.
def path_outline(data: str) -> Outline:
    import svgelements

    if MIXED_CURVES.search(data):
        raise InputError("path-mixed-curves")
    try:
        if not _PATH_DATA.fullmatch(data):
            raise ValueError
        return outline_of(svgelements.Path(data))
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError):
        raise InputError("path-unreadable", value=data) from None


def outline_of(shape: Any) -> Outline:
    """Return the outline of an svgelements shape, before its transform."""
    outline = tuple(part for segment in shape.segments(False) for part in _segments(segment))
    for _, points in outline:
        if not all(math.hypot(*point) < 1e7 for point in points):
            raise ValueError("a point is out of range")
    return outline


def _segments(segment: Any) -> Iterator[Segment]:
    kind = type(segment).__name__
    if kind == "Close":
        yield "Z", ()
    elif kind in ("Move", "Line") or (kind == "Arc" and not segment.sweep):
        yield "M" if kind == "Move" else "L", (_xy(segment.end),)
    elif kind == "QuadraticBezier":
        handles = (end + (segment.control - end) * (2 / 3) for end in (segment.start, segment.end))
        yield "C", (*map(_xy, handles), _xy(segment.end))
    elif kind == "Arc":
        yield from _arc(segment)
    else:
        yield "C", (_xy(segment.control1), _xy(segment.control2), _xy(segment.end))


def _arc(arc: Any) -> Iterator[Segment]:
    """Turn an arc into curves. svgelements makes short handles, which flatten a large circle."""
    quarters = max(1, math.ceil(abs(arc.sweep) / (math.pi / 2) - 1e-6))
    angle = abs(arc.sweep) / quarters
    given = math.sin(angle) * (math.sqrt(4 + 3 * math.tan(angle / 2) ** 2) - 1) / 3
    longer = 4 / 3 * math.tan(angle / 4) / given
    for curve in arc.as_cubic_curves(quarters):
        pairs = (curve.start, curve.control1), (curve.end, curve.control2)
        yield "C", (*(_xy(end + (handle - end) * longer) for end, handle in pairs), _xy(curve.end))


def _xy(point: Any) -> Point:
    return float(point.x), float(point.y)
