"""Make a deck of finished pictures or PDF pages: its cards, their backs, its size and its files."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cache
from pathlib import PurePosixPath
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import Diagnostic, InputError, UsageError
from cardgen.core.file_names import composed, numbered_names, portable_name, slug
from cardgen.core.geometry import Box
from cardgen.core.messages import Message
from cardgen.core.shapes.card_shape import CardSize, typed_size
from cardgen.game.sizes import card_size
from cardgen.host import bundled
from cardgen.host.confined_files import ConfinedFile
from cardgen.host.interface import HostPath
from cardgen.pictures.library import open_picture
from cardgen.pictures.pdf_art import is_pdf, page_count
from cardgen.pictures.picture_bleed import fit_on_card
from cardgen.scaffold.from_pictures.back_pairing import PicturePair, pair_pictures
from cardgen.scaffold.from_pictures.folder_scan import scan_pictures
from cardgen.scaffold.from_pictures.size_detection import detect_paper, detect_size
from cardgen.source.tables.delimited import csv_bytes
from cardgen.source.writing.toml_writing import value_text

# Pages are compared at a size that shows a card's number.
_FINGERPRINT_BOX = Box(0, 0, 240, 240)
# If no two of the first so many pages are alike, none is a back, and the rest are not drawn.
_SAMPLE_PAGES = 12
# In millimetres: the bleed and crop marks on both sides of a card.
_WIDEST_MARGINS = 30


class PicturePage(NamedTuple):
    """A picture, or a page of one that has several, counted from 1."""

    file: ConfinedFile
    page: int | None = None


class PictureCard(NamedTuple):
    name: str
    copies: int
    front: PicturePage
    back: PicturePage | None


class PictureDeck(NamedTuple):
    cards: list[PictureCard]
    size: CardSize
    diagnostics: list[Diagnostic]


def read_picture_deck(path: HostPath, size: CardSize | None) -> PictureDeck:
    """Read a folder or a PDF. Without a `size`, the commonest is taken."""
    pictures, card_list, diagnostics = scan_pictures(path)
    sheets = dict(_printed_sheets(pictures, size))
    listed = card_list.pairs if card_list else []
    taken = {name for pair in listed for name in (pair.front, pair.back)} | sheets.keys()
    pairs, warnings = pair_pictures([name for name in pictures if name not in taken])
    pairs = listed + pairs
    if not pairs and sheets:
        raise InputError(next(iter(sheets.values())))
    if not pairs:
        unread = next((each.message for each in diagnostics if not each.file), None)
        raise UsageError("new-no-fronts", path=str(path), unread=unread)
    if size is None and card_list and card_list.size:
        size = card_size(card_list.size)
    not_pdfs = [pair for pair in pairs if not is_pdf(pictures[pair.front])]
    size = size or _commonest_size(pictures[pair.front] for pair in not_pdfs or pairs)
    documents = dict(_documents([pair.front for pair in pairs], pictures, size)) if not_pdfs else {}
    cards = list(_cards([pair for pair in pairs if pair.front not in documents], pictures))
    for cause in (sheets | documents).values():
        diagnostics.append(Diagnostic.warning("new-file-unusable", cause=cause))
    # An export or an order has been made to measure.
    shapes = () if card_list else _check_shapes(cards, size)
    warnings = [*_check_backs(cards), *warnings, *shapes]
    diagnostics += (replace(each, file=str(path)) for each in warnings)
    return PictureDeck(cards, size, diagnostics)


def _commonest_size(files: Iterable[ConfinedFile]) -> CardSize:
    """Return the size that most pictures have. Of two as common, the earlier is taken."""
    sizes = [detect_size(open_picture(file)) for file in files]
    # A picture that lies the other way is turned, so it has the same shape.
    shapes = Counter(frozenset(size.trim.size) for size in sizes)
    uses = Counter(sizes)
    return max(sizes, key=lambda size: (shapes[frozenset(size.trim.size)], uses[size]))


def _check_shapes(cards: Sequence[PictureCard], size: CardSize) -> Iterator[Diagnostic]:
    """Tell of the pictures that do not go onto the card just as they are."""
    sides = (side for card in cards for side in (card.front, card.back) if side)
    extended, cropped = list[str](), defaultdict[float, list[str]](list)
    for file in dict.fromkeys(side.file for side in sides):
        fit = fit_on_card(picture := open_picture(file), size)
        if fit.is_extended:
            extended.append(file.name)
        elif fit.bleed and not picture.trim:
            cropped[fit.bleed].append(file.name)
    for bleed, names in cropped.items():
        yield Diagnostic.note("new-pictures-cropped", names=names, bleed=bleed)
    if extended:
        yield Diagnostic.note("new-pictures-extended", names=extended)


def _printed_sheets(
    pictures: Mapping[str, ConfinedFile], size: CardSize | None
) -> Iterator[tuple[str, Message]]:
    """Find the PDFs that are laid out for a printer's paper, unless the cards are that large."""
    for path, file in pictures.items():
        paper = detect_paper(open_picture(file)) if is_pdf(file) else None
        if paper and not (size and size.trim.shorter_side > paper.width - _WIDEST_MARGINS):
            yield path, Message("new-pdf-of-sheets", name=file.name, paper=paper.name.capitalize())


def _documents(
    paths: Sequence[str], pictures: Mapping[str, ConfinedFile], size: CardSize
) -> Iterator[tuple[str, Message]]:
    """Find the PDFs of several pages, such as rules, that lie among cards of another size."""
    for path in paths:
        if len(_pages_of(pictures[path])) > 1:
            page = open_picture(pictures[path])
            sides = zip(sorted((page.width, page.height)), sorted(size.trim.size), strict=True)
            if any(abs(own - card) > _WIDEST_MARGINS for own, card in sides):
                yield path, Message("new-pdf-of-other-size", name=path)


def _cards(
    pairs: Sequence[PicturePair], pictures: Mapping[str, ConfinedFile]
) -> Iterator[PictureCard]:
    pages = cache(lambda path: _pages_of(pictures[path]) if path else [])
    one_card_per_file = len(pairs) > 1 and all(len(pages(pair.front)) <= 2 for pair in pairs)
    for name, front, back, copies in pairs:
        found = _pair_pages(pages(front), pages(back), one_card_per_file)
        for number, both in enumerate(found, start=1):
            yield PictureCard(f"{name} {number}" if len(found) > 1 else name, copies, *both)


def _check_backs(cards: Sequence[PictureCard]) -> Iterator[Diagnostic]:
    if fronts := [card.front for card in cards if card.back is None]:
        has_pages = any(front.page for front in fronts)
        yield Diagnostic.warning(
            "new-pages-without-backs" if has_pages else "new-pictures-without-backs",
            names=dict.fromkeys(front.file.name for front in fronts),
        )


def _pages_of(file: ConfinedFile) -> list[PicturePage]:
    pages = page_count(file) if is_pdf(file) else 1
    if pages > 2 * limits.CARDS:
        raise InputError("new-pdf-too-many-pages", name=file.name, pages=pages, limit=limits.CARDS)
    if pages == 1:
        return [PicturePage(file)]
    return [PicturePage(file, page) for page in range(1, pages + 1)]


def _pair_pages(
    fronts: Sequence[PicturePage], backs: Sequence[PicturePage], one_card_per_file: bool
) -> list[tuple[PicturePage, PicturePage | None]]:
    """Pair a file's pages with those of its file of backs, or else with one another."""
    if len(backs) == len(fronts):
        return list(zip(fronts, backs, strict=True))
    if len(backs) > 1:
        raise InputError(
            "new-pdf-backs-mismatch",
            backs_file=backs[0].file.name,
            backs=len(backs),
            fronts_file=fronts[0].file.name,
            fronts=len(fronts),
        )
    odd, even = fronts[::2], fronts[1::2]
    if len(fronts) == 2 and one_card_per_file and not backs:
        return [(odd[0], even[0])]
    sample = fronts[:_SAMPLE_PAGES]
    if len(odd) == len(even) > 1 and len({*_fingerprints(sample)}) < len(sample):
        odd_prints, even_prints = _fingerprints(odd), _fingerprints(even)
        if _are_backs(even_prints, odd_prints):
            return list(zip(odd, even, strict=True))
        if _are_backs(odd_prints, even_prints):
            return list(zip(even, odd, strict=True))
    return [(front, backs[0] if backs else None) for front in fronts]


def _are_backs(fingerprints: Sequence[str], others: Sequence[str]) -> bool:
    """Tell whether pages are all alike, or of a few kinds, and unlike all the `others`."""
    kinds = len({*fingerprints})
    is_few = kinds == 1 or (2 * kinds <= len(fingerprints) and kinds < len({*others}))
    return is_few and {*fingerprints}.isdisjoint(others)


def _fingerprints(sides: Iterable[PicturePage]) -> list[str]:
    pages = (open_picture(side.file, fragment=str(side.page)) for side in sides)
    return [checksum(page.pixels(_FINGERPRINT_BOX, 1, BLACK).tobytes()) for page in pages]


def picture_game_files(deck: PictureDeck, title: str) -> dict[str, bytes | ConfinedFile]:
    """Return the files of the game folder: game.toml, cards.csv and the pictures to copy."""
    sides = (side for card in deck.cards for side in (card.front, card.back) if side)
    paths = _paths_in_art(dict.fromkeys(side.file for side in sides))

    def cell(side: PicturePage | None) -> str:
        return paths[side.file] + (f"#{side.page}" if side.page else "") if side else ""

    rows = ((card.name, card.copies, cell(card.front), cell(card.back)) for card in deck.cards)
    table = csv_bytes([("name", "count", "picture", "back_picture"), *rows])
    template = bundled.read_text(bundled.LAYOUTS / "from-images.toml")
    values = {'"TITLE"': title, '"SIZE"': typed_size(deck.size.name)}
    game = re.sub("|".join(values), lambda match: value_text(values[match[0]]), template)
    pictures = {path: file for file, path in paths.items()}
    return {**pictures, bundled.GAME_FILE: game.encode(), "cards.csv": table}


def _paths_in_art(files: Iterable[ConfinedFile]) -> dict[ConfinedFile, str]:
    """Give each file a name of its own that every system allows."""
    paths, taken = {}, set()
    for file in files:
        path = PurePosixPath(composed(file.name))
        stems = numbered_names(portable_name(slug(path.stem) or "card"))
        taken.add(stem := next(stem for stem in stems if stem not in taken))
        paths[file] = f"art/{stem}{path.suffix.lower()}"
    return paths
