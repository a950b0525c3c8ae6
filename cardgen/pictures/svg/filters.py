"""Rewrite the filters that drawing programs show one way, and resvg another."""

from xml.etree.ElementTree import Element

from cardgen.pictures.svg.markup import URL, by_id, tag_of


def settle_filters(root: Element) -> None:
    """Change, in place, an SVG whose styles are applied."""
    named = by_id(root)
    for element in root.iter():
        if not (url := URL.fullmatch(element.get("filter", ""))):
            continue
        if url[1] not in named:  # resvg would leave the whole element out.
            del element.attrib["filter"]
        elif mode := _blend_mode(named[url[1]]):
            del element.attrib["filter"]
            element.set("style", f"mix-blend-mode:{mode};{element.get('style', '')}")


def _blend_mode(filter: Element) -> str | None:
    """Read a layer's blend mode, which Inkscape wrote as a filter before its version 1.0."""
    if [(tag_of(step), step.get("in2")) for step in filter] == [("feBlend", "BackgroundImage")]:
        return filter[0].get("mode", "normal")
    return None
