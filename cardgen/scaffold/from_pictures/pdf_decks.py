"""Turn a PDF with a page for each card into cards, with backs from it or from another PDF."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import worded_error
from cardgen.core.geometry import Box
from cardgen.host.folder import File
from cardgen.pictures.library import open_picture
from cardgen.pictures.pdf_art import is_pdf, page_count

# Pages are compared at a size that shows a card's number.
_COMPARED = Box(0, 0, 240, 240)
# If none of so many first pages is like another, the rest are not drawn.
_SAMPLE = 12


class PicturePage(NamedTuple):
    """A picture, or a page of one that has several, counted from 1."""

    file: File
    page: int | None = None


def sides_in(file: File) -> list[PicturePage]:
    pages = page_count(file) if is_pdf(file) else 1
    if pages > 2 * limits.CARDS:
        cause = f"{file.name} has {pages:,} pages, and a game may have {limits.CARDS:,} cards"
        raise worded_error(cause, "Export fewer pages.")
    return (
        [PicturePage(file)]
        if pages == 1
        else [PicturePage(file, page) for page in range(1, pages + 1)]
    )


def with_backs(
    fronts: Sequence[PicturePage], backs: Sequence[PicturePage], one_card_a_file: bool
) -> list[tuple[PicturePage, PicturePage | None]]:
    """Pair a file's pages with those of its file of backs, or else with one another."""
    if len(backs) == len(fronts):
        return list(zip(fronts, backs, strict=True))
    if len(backs) > 1:
        cause = f"{backs[0].file.name} has {len(backs)} pages of backs"
        cause += f", but {fronts[0].file.name} has {len(fronts)} of fronts"
        raise worded_error(cause, "Give it one page for all cards, or one for each.")
    odd, even = fronts[::2], fronts[1::2]
    if len(fronts) == 2 and one_card_a_file and not backs:
        return [(odd[0], even[0])]
    if len(odd) == len(even) > 1 and len({*_looks(fronts[:_SAMPLE])}) < len(fronts[:_SAMPLE]):
        odd_looks, even_looks = _looks(odd), _looks(even)
        if _are_backs(even_looks, odd_looks):
            return list(zip(odd, even, strict=True))
        if _are_backs(odd_looks, even_looks):
            return list(zip(even, odd, strict=True))
    return [(front, backs[0] if backs else None) for front in fronts]


def _are_backs(looks: Sequence[str], others: Sequence[str]) -> bool:
    """Backs are all alike, or of a few kinds, and none is like a front."""
    kinds = len({*looks})
    is_few = kinds == 1 or (2 * kinds <= len(looks) and kinds < len({*others}))
    return is_few and {*looks}.isdisjoint(others)


def _looks(sides: Iterable[PicturePage]) -> list[str]:
    pages = (open_picture(side.file, fragment=str(side.page)) for side in sides)
    return [checksum(page.pixels(_COMPARED, 1, BLACK).tobytes()) for page in pages]
