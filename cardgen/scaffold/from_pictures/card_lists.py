"""Read the list of fronts and backs that cardgen or MPC Autofill has left among the pictures."""

import re
from collections import Counter
from collections.abc import Iterator, Mapping
from typing import NamedTuple
from xml.etree import ElementTree

from pydantic import BaseModel, Field, ValidationError

from cardgen.core import limits
from cardgen.host.folder import File
from cardgen.scaffold.from_pictures.fronts_and_backs import Pair
from cardgen.scaffold.from_pictures.likeliest_size import typed_size
from cardgen.scaffold.from_pictures.side_names import side_name


class CardList(NamedTuple):
    """`size` is as it would be typed."""

    pairs: list[Pair]
    size: str | None = None


class _ExportedCard(BaseModel):
    name: str
    front: str
    back: str | None = None
    count: int = Field(ge=0)


class _Export(BaseModel):
    size: str
    cards: list[_ExportedCard]


def card_list(file: File, pictures: Mapping[str, File]) -> CardList | None:
    """Read a JSON or XML file, if it is such a list and all its pictures are there."""
    if (status := file.path.status()) and status.size > limits.TABLE_BYTES:
        return None
    data = file.read(limits.TABLE_BYTES)
    found = _export(data) if file.name.lower().endswith(".json") else _order(data, pictures)
    if not (found and found.pairs):
        return None
    named = {path for pair in found.pairs for path in (pair.front, pair.back) if path is not None}
    return found if named <= pictures.keys() else None


def _export(data: bytes) -> CardList | None:
    try:
        export = _Export.model_validate_json(data)
    except ValidationError:  # Some other file, which the caller reports as left out.
        return None
    pairs = [Pair(card.name, card.front, card.back, card.count) for card in export.cards]
    return CardList(pairs, typed_size(export.size))


def _order(data: bytes, pictures: Mapping[str, File]) -> CardList | None:
    """An order puts a picture in each numbered slot, on the front and perhaps on the back."""
    try:
        order = ElementTree.fromstring(data)
    except (ElementTree.ParseError, ValueError, LookupError):  # Likewise.
        return None
    common = _picture(order.findtext("cardback", ""), "", pictures) or None
    backs = dict(_slots(order, "backs", pictures))
    fronts = sorted(_slots(order, "fronts", pictures))
    copies = Counter((front, backs.get(slot, common)) for slot, front in fronts)
    return CardList([Pair(_name(front), front, back, n) for (front, back), n in copies.items()])


def _slots(
    order: ElementTree.Element, side: str, pictures: Mapping[str, File]
) -> Iterator[tuple[int, str]]:
    for card in order.findall(f"{side}/card"):
        path = _picture(card.findtext("id", ""), card.findtext("name", ""), pictures)
        yield from (
            (int(slot), path) for slot in re.findall(r"\d{1,6}", card.findtext("slots", ""))
        )


def _picture(id: str, name: str, pictures: Mapping[str, File]) -> str:
    """An id is a full path, or a Google Drive id that a downloaded file has in its name."""
    id = id.strip().replace("\\", "/")
    by_id = (
        p
        for p in pictures
        if f"/{id}".endswith(f"/{p}") or f"({id})" in p or p.startswith(f"{id}.")
    )
    by_name = (path for path in pictures if path.rpartition("/")[2] == name)
    return max(by_id, key=len, default="") or next(by_name, "")


def _name(path: str) -> str:
    return re.sub(r" \([\w-]{25,}\)$", "", side_name(path).whole) if path else ""
