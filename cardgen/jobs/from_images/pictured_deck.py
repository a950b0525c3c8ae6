"""Make a deck of finished pictures: its cards, their backs and its size."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

from cardgen.card_shapes.card_shape import CardSize
from cardgen.game.sizes import card_size
from cardgen.jobs.from_images.fronts_and_backs import BACKS_REMEDY, Pair, paired
from cardgen.jobs.from_images.likeliest_size import likeliest_size, sheet_size
from cardgen.jobs.from_images.pdf_decks import Side, sides_in, with_backs
from cardgen.jobs.from_images.picture_folder import read_pictures
from cardgen.phrases import listing
from cardgen.pictures.library import open_picture
from cardgen.pictures.pdf_art import is_pdf
from cardgen.problems import Fault, Problem, UsageError
from cardgen.source.folder import File

# In millimetres: the bleed and crop marks on both sides of a card.
_WIDEST_MARGINS = 30


class PicturedCard(NamedTuple):
    name: str
    copies: int
    front: Side
    back: Side | None


class PicturedDeck(NamedTuple):
    cards: list[PicturedCard]
    size: CardSize
    problems: list[Problem]


def pictured_deck(given: Path, size: CardSize | None) -> PicturedDeck:
    """Read a folder or a PDF. Without a `size`, that of the first card is taken."""
    pictures, card_list, problems = read_pictures(given)
    sheets = dict(_sheets(pictures, size))
    listed = card_list.pairs if card_list else []
    used = {path for pair in listed for path in (pair.front, pair.back)}
    pairs, doubts = paired([path for path in pictures if path not in used and path not in sheets])
    pairs = listed + pairs
    if not pairs:
        raise next(iter(sheets.values()), None) or _no_fronts(given, problems)
    if size is None and card_list and card_list.size:
        size = card_size(card_list.size)
    single = [pair for pair in pairs if not is_pdf(pictures[pair.front])]
    size = size or likeliest_size(open_picture(pictures[(single or pairs)[0].front]))
    strays = dict(_documents([pair.front for pair in pairs], pictures, size)) if single else {}
    cards = list(_cards([pair for pair in pairs if pair.front not in strays], pictures))
    left_out = (
        Problem("warning", f"{fault.cause}, so it is left out", fault.remedy)
        for fault in (sheets | strays).values()
    )
    doubts = [replace(each, file=str(given)) for each in (*_backless(cards), *doubts)]
    return PicturedDeck(cards, size, [*problems, *left_out, *doubts])


def _no_fronts(given: Path, left_out: Sequence[Problem]) -> UsageError:
    unread = next((f" {p.cause}. {p.remedy}" for p in left_out if not p.file), None)
    remedy = unread or " Name the folder or the PDF that does."
    return UsageError(f"{given} has no pictures of card fronts.{remedy}")


def _sheets(pictures: Mapping[str, File], size: CardSize | None) -> Iterator[tuple[str, Fault]]:
    """Find the PDFs that are laid out for a printer's paper, unless the cards are that large."""
    for path, file in pictures.items():
        sheet = sheet_size(open_picture(file)) if is_pdf(file) else None
        if sheet and not (size and size.trim.shorter_side > sheet.width - _WIDEST_MARGINS):
            cause = f"{file.name} has whole sheets of {sheet.name.capitalize()} paper"
            remedy = (
                "Print it as it is, or export it with one card on each page, at the card's size."
            )
            yield path, Fault(f"{cause}, not a page for each card", remedy)


def _documents(
    paths: Sequence[str], pictures: Mapping[str, File], size: CardSize
) -> Iterator[tuple[str, Fault]]:
    """Find the PDFs of several pages, such as rules, that lie among cards of another size."""
    for path in paths:
        if len(sides_in(pictures[path])) > 1:
            page = open_picture(pictures[path])
            sides = zip(sorted((page.width, page.height)), sorted(size.trim.size), strict=True)
            if any(abs(own - card) > _WIDEST_MARGINS for own, card in sides):
                cause = f"the pages of {path} are not the size of the cards"
                yield path, Fault(cause, "If they are cards, make a deck of that file alone.")


def _cards(pairs: Sequence[Pair], pictures: Mapping[str, File]) -> Iterator[PicturedCard]:
    sides = cache(lambda path: sides_in(pictures[path]) if path else [])
    one_card_a_file = len(pairs) > 1 and all(len(sides(pair.front)) <= 2 for pair in pairs)
    for name, front, back, copies in pairs:
        found = with_backs(sides(front), sides(back), one_card_a_file)
        for number, both in enumerate(found, start=1):
            yield PicturedCard(f"{name} {number}" if len(found) > 1 else name, copies, *both)


def _backless(cards: Sequence[PicturedCard]) -> Iterator[Problem]:
    if fronts := [card.front for card in cards if card.back is None]:
        named, remedy = dict.fromkeys(front.file.name for front in fronts), BACKS_REMEDY
        if any(front.page for front in fronts):
            remedy = (
                "If a page is the back, move its picture to the back_picture column in cards.csv."
            )
            remedy += " Or give a folder that holds back.pdf too."
        yield Problem("warning", f"these have no back: {listing(named, 5)}", remedy)
