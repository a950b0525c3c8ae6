"""SVG path data as outlines."""

import math
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import Any

from cardgen.geometry import Outline, Point, Segment
from cardgen.problems import Fault

_PATH_DATA = re.compile(r"\s*[Mm][MmLlHhVvCcSsQqTtAaZz0-9eE+\-.,\s]*")
# svgelements mirrors the handle of the other kind of curve here, which SVG does not.
MIXED_CURVES = re.compile(r"[qt][^a-df-z]*s|[cs][^a-df-z]*t", re.IGNORECASE)


@lru_cache(maxsize=512)
def path_outline(data: str) -> Outline:
    import svgelements

    if MIXED_CURVES.search(data):
        raise Fault("the path has an S after a Q, or a T after a C", "Write it as a C or a Q.")
    try:
        if not _PATH_DATA.fullmatch(data):
            raise ValueError
        return outline_of(svgelements.Path(data))
    except (ValueError, TypeError, AttributeError, IndexError, ArithmeticError):
        cause = f'"{data.strip()[:40]}" is not SVG path data'
        raise Fault(cause, 'Write it like "M 0 0 L 10 0 L 5 8 Z".') from None


def outline_of(shape: Any) -> Outline:
    """The outline of an svgelements shape, before its transform."""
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
    else:
        quarters = math.ceil(abs(segment.sweep) / (math.pi / 2) - 1e-6) if kind == "Arc" else 0
        for curve in segment.as_cubic_curves(quarters) if quarters else [segment]:
            yield "C", (_xy(curve.control1), _xy(curve.control2), _xy(curve.end))


def _xy(point: Any) -> Point:
    return float(point.x), float(point.y)
