"""What may be amiss in an SVG that can be drawn: its fonts, colours and lost parts."""

from collections.abc import Iterator, Sequence
from xml.etree.ElementTree import Element

from cardgen.core.diagnostics import Diagnostic, Severity, worded_error
from cardgen.core.scene import Font
from cardgen.pictures.svg.cascade import UNSET_VARIABLE
from cardgen.pictures.svg.colors import plain_color
from cardgen.pictures.svg.drawn_parts import Part, drawn_parts
from cardgen.pictures.svg.font_names import GENERIC_FONTS, families_in
from cardgen.pictures.svg.fonts import SvgFonts
from cardgen.pictures.svg.markup import EFFECTS, SVG, URL, by_id, href_of, tag_of

_NOT_DRAWN = ("symbol", "defs", "title", "desc", "metadata")
_TO_PATHS = "the text to paths in your drawing program."


def warnings(
    root: Element, name: str, fonts: SvgFonts, embedded: Sequence[Font]
) -> Iterator[Diagnostic]:
    """Check an SVG whose styles are applied. `name` is its file's, whichever sprite this is."""
    parts = drawn_parts(root)
    symbols = [part.get("id") for part in root.iter(f"{SVG}symbol")]
    if symbols and all(tag_of(child) in _NOT_DRAWN for child in root):
        cause = f"{name} is a sprite sheet, and draws nothing by itself"
        yield _once("error", cause, f'Pick one of its pictures, as in "{name}#{symbols[0]}".')
    if lost := sorted({id for part in parts for id in _links(part.element)} - {*by_id(root)}):
        cause = f'{name} refers to "#{lost[0]}", which it does not have'
        yield _once("warning", cause, "Save it again from your drawing program.")
    paints = {paint for part in parts for paint in part.paints.values() if "(" not in paint}
    if misspelt := sorted(paint for paint in paints if plain_color(paint) is None):
        cause = f'{name} has the colour "{misspelt[0][:80]}", which no program can read'
        yield _once("warning", cause, 'Write a colour like "#008080" there, or "none".')
    if unset := next(filter(None, (part.element.get(UNSET_VARIABLE) for part in parts)), None):
        cause = f'{name} uses CSS variables that have no value, as in "{unset[:80]}"'
        yield _once("warning", f"{cause}, so its other colours print", "Fill them in.")
    if texts := [part for part in parts if _own_words(part.element)]:
        yield from _other_fonts(texts, name, fonts.families(embedded))
        letters = [letter for part in texts for letter in _own_words(part.element)]
        if lacking := fonts.lacking(letters, embedded):
            remedy = f"Put a font that has it in the game folder, or convert {_TO_PATHS}"
            yield _once("error", f"no font has a glyph for {lacking[0]!r} in {name}", remedy)


def _once(severity: Severity, cause: str, remedy: str, subject: str = "") -> Diagnostic:
    """Make a problem that is told on one line, however many elements and sprites meet it."""
    return worded_error(cause, remedy, subject=subject).as_diagnostic(severity=severity)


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


def _other_fonts(texts: Sequence[Part], name: str, present: set[str]) -> Iterator[Diagnostic]:
    """Drawing programs may name a font twice over, as in "Lato-Bold, Lato"."""
    known = {family.casefold() for family in present}
    for choices in sorted({part.style.font_family for part in texts} - {""}):
        families = families_in(choices)
        if families[0] not in GENERIC_FONTS and known.isdisjoint(map(str.casefold, families)):
            cause = f'{name} asks for the font "{families[0]}", and gets another'
            remedy = f"Put its file in the game folder, or convert {_TO_PATHS}"
            yield _once("warning", cause, remedy, f"font {families[0]} in an SVG")
