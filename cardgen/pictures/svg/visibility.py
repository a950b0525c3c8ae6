"""Tell whether a part of an SVG would show, or lies off the page, under others, or unpainted."""

import copy
from collections.abc import Sequence
from xml.etree.ElementTree import Element

from cardgen.host.bundled import ASSETS, FALLBACK_FONT
from cardgen.pictures.svg.markup import SVG, URL, as_bytes, tag_of

_PIXELS = 1000


def would_show(root: Element, places: Sequence[tuple[Element, str]]) -> bool:
    """Draw the SVG with and without them. Each is one paint of an element, or "" for all of it."""
    try:
        return _drawn(root, places, "#f0f") != _drawn(root, places, "transparent")
    except (ValueError, RuntimeError):  # Nothing can be told, so the part's own fault stands.
        return True


def _drawn(root: Element, places: Sequence[tuple[Element, str]], color: str) -> bytes:
    import resvg_py

    marked = copy.deepcopy(root)
    twins = dict(zip(root.iter(), marked.iter(), strict=True))
    for element, paint in places:
        if paint:
            twins[element].set(paint, color)
        elif color == "transparent":
            twins[element].set("display", "none")
        elif tag_of(element) in ("flowRoot", "foreignObject"):
            _fill_frame(twins[element], element, color)
    return resvg_py.svg_to_bytes(
        svg_string=as_bytes(marked).decode(),
        width=_PIXELS,
        height=_PIXELS,
        dpi=96,
        shape_rendering="crisp_edges",  # A soft edge lets through what lies under it.
        skip_system_fonts=True,
        font_files=[str(ASSETS / "fonts" / "SourceSans3-Regular.ttf")],
        font_family=FALLBACK_FONT,
        sans_serif_family=FALLBACK_FONT,
        serif_family=FALLBACK_FONT,
    )


def _fill_frame(twin: Element, element: Element, color: str) -> None:
    """Turn flowed text or HTML, which resvg does not draw, into the shape that holds it."""
    frame = Element(f"{SVG}rect", {"width": "100%", "height": "100%"})
    if tag_of(element) == "foreignObject":
        frame.attrib |= {key: value for key, value in element.items() if key in frame.attrib}
        frame.set("transform", f"translate({element.get('x', 0)} {element.get('y', 0)})")
        # Figma names the shape that it blurs in the HTML's style.
        if clip := URL.search(" ".join(part.get("style", "") for part in element)):
            frame.set("clip-path", clip[0])
    elif (region := element.find(f"{SVG}flowRegion/*")) is not None:
        frame = copy.copy(region)
    frame.attrib = frame.attrib | {"fill": color, "fill-opacity": "1"}
    twin.tag, twin[:] = f"{SVG}g", [frame]
    twin.attrib = {key: value for key, value in twin.items() if not key.startswith("required")}
