"""Make a deck of finished pictures: its cards, their backs and its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cardgen.core.diagnostics import (
    Diagnostic,
    InputError,
    UsageError,
    worded_diagnostic,
    worded_error,
    worded_usage_error,
)
from cardgen.core.phrases import listing
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.sizes import card_size
from cardgen.host.folder import File
from cardgen.host.interface import HostPath
from cardgen.pictures.library import open_picture
from cardgen.pictures.pdf_art import is_pdf
from cardgen.scaffold.from_pictures.fronts_and_backs import BACKS_REMEDY, Pair, paired
from cardgen.scaffold.from_pictures.likeliest_size import likeliest_size, sheet_size
from cardgen.scaffold.from_pictures.pdf_decks import PicturePage, sides_in, with_backs
from cardgen.scaffold.from_pictures.picture_folder import read_pictures

# In millimetres: the bleed and crop marks on both sides of a card.
_WIDEST_MARGINS = 30


class PicturedCard(NamedTuple):
    name: str
    copies: int
    front: PicturePage
    back: PicturePage | None


class PicturedDeck(NamedTuple):
    cards: list[PicturedCard]
    size: CardSize
    diagnostics: list[Diagnostic]


def pictured_deck(given: HostPath, size: CardSize | None) -> PicturedDeck:
    """Read a folder or a PDF. Without a `size`, that of the first card is taken."""
    pictures, card_list, diagnostics = read_pictures(given)
    sheets = dict(_sheets(pictures, size))
    listed = card_list.pairs if card_list else []
    used = {path for pair in listed for path in (pair.front, pair.back)}
    pairs, warnings = paired([path for path in pictures if path not in used and path not in sheets])
    pairs = listed + pairs
    if not pairs:
        raise next(iter(sheets.values()), None) or _no_fronts(given, diagnostics)
    if size is None and card_list and card_list.size:
        size = card_size(card_list.size)
    single = [pair for pair in pairs if not is_pdf(pictures[pair.front])]
    size = size or likeliest_size(open_picture(pictures[(single or pairs)[0].front]))
    strays = dict(_documents([pair.front for pair in pairs], pictures, size)) if single else {}
    cards = list(_cards([pair for pair in pairs if pair.front not in strays], pictures))
    left_out = (
        worded_diagnostic(
            "warning", f"{fault.message.text()}, so it is left out", fault.message.remedy()
        )
        for fault in (sheets | strays).values()
    )
    warnings = [replace(each, file=str(given)) for each in (*_backless(cards), *warnings)]
    return PicturedDeck(cards, size, [*diagnostics, *left_out, *warnings])


def _no_fronts(given: HostPath, left_out: Sequence[Diagnostic]) -> UsageError:
    unread = next((f" {p.cause}. {p.remedy}" for p in left_out if not p.file), None)
    remedy = unread or " Name the folder or the PDF that does."
    return worded_usage_error(f"{given} has no pictures of card fronts.{remedy}")


def _sheets(
    pictures: Mapping[str, File], size: CardSize | None
) -> Iterator[tuple[str, InputError]]:
    """Find the PDFs that are laid out for a printer's paper, unless the cards are that large."""
    for path, file in pictures.items():
        sheet = sheet_size(open_picture(file)) if is_pdf(file) else None
        if sheet and not (size and size.trim.shorter_side > sheet.width - _WIDEST_MARGINS):
            cause = f"{file.name} has whole sheets of {sheet.name.capitalize()} paper"
            remedy = (
                "Print it as it is, or export it with one card on each page, at the card's size."
            )
            yield path, worded_error(f"{cause}, not a page for each card", remedy)


def _documents(
    paths: Sequence[str], pictures: Mapping[str, File], size: CardSize
) -> Iterator[tuple[str, InputError]]:
    """Find the PDFs of several pages, such as rules, that lie among cards of another size."""
    for path in paths:
        if len(sides_in(pictures[path])) > 1:
            page = open_picture(pictures[path])
            sides = zip(sorted((page.width, page.height)), sorted(size.trim.size), strict=True)
            if any(abs(own - card) > _WIDEST_MARGINS for own, card in sides):
                cause = f"the pages of {path} are not the size of the cards"
                yield (
                    path,
                    worded_error(cause, "If they are cards, make a deck of that file alone."),
                )


def _cards(pairs: Sequence[Pair], pictures: Mapping[str, File]) -> Iterator[PicturedCard]:
    sides = cache(lambda path: sides_in(pictures[path]) if path else [])
    one_card_a_file = len(pairs) > 1 and all(len(sides(pair.front)) <= 2 for pair in pairs)
    for name, front, back, copies in pairs:
        found = with_backs(sides(front), sides(back), one_card_a_file)
        for number, both in enumerate(found, start=1):
            yield PicturedCard(f"{name} {number}" if len(found) > 1 else name, copies, *both)


def _backless(cards: Sequence[PicturedCard]) -> Iterator[Diagnostic]:
    if fronts := [card.front for card in cards if card.back is None]:
        named, remedy = dict.fromkeys(front.file.name for front in fronts), BACKS_REMEDY
        if any(front.page for front in fronts):
            remedy = (
                "If a page is the back, move its picture to the back_picture column in cards.csv."
            )
            remedy += " Or give a folder that holds back.pdf too."
        yield worded_diagnostic("warning", f"these have no back: {listing(named, 5)}", remedy)
