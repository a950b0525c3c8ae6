"""What may be amiss in an SVG that can be drawn: its fonts, colours and lost parts."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.pictures.svg.css import UNSET_VARIABLE, plain_color
from cardgen.pictures.svg.drawn_elements import DrawnElement, drawn_elements
from cardgen.pictures.svg.fonts import GENERIC_FONTS, SvgFonts, families_in
from cardgen.pictures.svg.markup import EFFECTS, SVG, URL, by_id, href_of, tag_of

_NOT_DRAWN = ("symbol", "defs", "title", "desc", "metadata")


def svg_warnings(root: Element, name: str, fonts: SvgFonts) -> Iterator[Diagnostic]:
    """Check an SVG whose styles are applied. `name` is its file's, whichever sprite this is.

    Each diagnostic is made from an error, so that all the elements that meet it share one line.
    """
    parts = drawn_elements(root)
    symbols = [part.get("id") for part in root.iter(f"{SVG}symbol")]
    if symbols and all(tag_of(child) in _NOT_DRAWN for child in root):
        yield InputError("svg-sprite-sheet", name=name, first=symbols[0]).as_diagnostic()
    if lost := sorted({id for part in parts for id in _links(part.element)} - {*by_id(root)}):
        yield InputError("svg-reference-missing", name=name, id=lost[0]).as_diagnostic(
            severity="warning"
        )
    paints = {paint for part in parts for paint in part.paints.values() if "(" not in paint}
    if misspelt := sorted(paint for paint in paints if plain_color(paint) is None):
        yield InputError("svg-color-unreadable", name=name, value=misspelt[0]).as_diagnostic(
            severity="warning"
        )
    if unset := next(filter(None, (part.element.get(UNSET_VARIABLE) for part in parts)), None):
        yield InputError("svg-variables-unset", name=name, value=unset).as_diagnostic(
            severity="warning"
        )
    if texts := [part for part in parts if _own_words(part.element)]:
        yield from _other_fonts(texts, name, fonts.families())
        letters = [letter for part in texts for letter in _own_words(part.element)]
        if lacking := fonts.missing_letters(letters):
            yield InputError("svg-glyph-missing", name=name, letter=lacking[0]).as_diagnostic()


def _links(element: Element) -> list[str]:
    """List the ids of its effects and of what it shows. Drawing programs do without a lost one."""
    ids = URL.findall(" ".join(element.get(key, "") for key in EFFECTS))
    is_linked = tag_of(element) in ("use", "textPath", "tref", "feImage")
    return [*ids, href_of(element)[1:]] if is_linked and href_of(element)[:1] == "#" else ids


def _own_words(element: Element) -> str:
    if tag_of(element) not in ("text", "tspan", "textPath", "a"):
        return ""
    return "".join(
        "".join(text or "" for text in (element.text, *(c.tail for c in element))).split()
    )


def _other_fonts(
    texts: Sequence[DrawnElement], name: str, present: set[str]
) -> Iterator[Diagnostic]:
    """Warn of fonts that are not there. One may be named twice over, as in "Lato-Bold, Lato"."""
    known = {family.casefold() for family in present}
    for choices in sorted({part.style.font_family for part in texts} - {""}):
        families = families_in(choices)
        if families[0] not in GENERIC_FONTS and known.isdisjoint(map(str.casefold, families)):
            error = InputError("svg-font-missing", name=name, family=families[0])
            yield error.grouped_by((error.code, families[0])).as_diagnostic(severity="warning")
