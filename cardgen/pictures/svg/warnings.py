"""Check the fonts, colours and references of an SVG that can be drawn."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.pictures.svg.css import UNSET_VARIABLE, plain_color
from cardgen.pictures.svg.drawn_elements import DrawnElement, drawn_elements
from cardgen.pictures.svg.fonts import GENERIC_FONTS, SvgFonts, families_in
from cardgen.pictures.svg.xml_names import EFFECTS, SVG, URL, by_id, href_of, tag_of

_NOT_DRAWN = ("symbol", "defs", "title", "desc", "metadata")


def svg_warnings(root: Element, name: str, fonts: SvgFonts) -> Iterator[Diagnostic]:
    """Check an SVG whose styles are applied. `name` is its file's, whichever sprite this is.

    Each diagnostic is made from an error, so that all the elements that meet it share one line.
    """
    parts = drawn_elements(root)
    symbols = [part.get("id") for part in root.iter(f"{SVG}symbol")]
    if symbols and all(tag_of(child) in _NOT_DRAWN for child in root):
        yield InputError("svg-sprite-sheet", name=name, first=symbols[0]).as_diagnostic()
    if ids := {id for part in parts for id in _links(part.element)} - {*by_id(root)}:
        yield _warning(InputError("svg-reference-missing", name=name, id=min(ids)))
    paints = {paint for part in parts for paint in part.paints.values() if "(" not in paint}
    if misspelt := [paint for paint in paints if plain_color(paint) is None]:
        yield _warning(InputError("svg-color-unreadable", name=name, value=min(misspelt)))
    if unset := next(filter(None, (part.element.get(UNSET_VARIABLE) for part in parts)), None):
        yield _warning(InputError("svg-variables-unset", name=name, value=unset))
    if texts := [part for part in parts if _own_letters(part.element)]:
        yield from _missing_fonts(texts, name, fonts.families())
        letters = [letter for part in texts for letter in _own_letters(part.element)]
        if missing := fonts.missing_letters(letters):
            yield InputError("svg-glyph-missing", name=name, letter=missing[0]).as_diagnostic()


def _warning(error: InputError) -> Diagnostic:
    return error.as_diagnostic(severity="warning")


def _links(element: Element) -> list[str]:
    """List the ids of an element's effects, and of the element that it shows."""
    ids = URL.findall(" ".join(element.get(key, "") for key in EFFECTS))
    is_linked = tag_of(element) in ("use", "textPath", "tref", "feImage")
    return [*ids, href_of(element)[1:]] if is_linked and href_of(element)[:1] == "#" else ids


def _own_letters(element: Element) -> str:
    if tag_of(element) not in ("text", "tspan", "textPath", "a"):
        return ""
    texts = element.text, *(child.tail for child in element)
    return "".join("".join(filter(None, texts)).split())


def _missing_fonts(
    texts: Sequence[DrawnElement], name: str, present: set[str]
) -> Iterator[Diagnostic]:
    """Warn of fonts that are not there. One may be named twice over, as in "Lato-Bold, Lato"."""
    known = {family.casefold() for family in present}
    for choices in sorted({part.style.font_family for part in texts} - {""}):
        families = families_in(choices)
        if families[0] not in GENERIC_FONTS and known.isdisjoint(map(str.casefold, families)):
            error = InputError("svg-font-missing", name=name, family=families[0])
            yield _warning(error.grouped_by((error.code, families[0])))
