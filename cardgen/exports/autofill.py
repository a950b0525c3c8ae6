"""Order files for MPC Autofill, a program that fills in an order at MakePlayingCards."""

from collections import Counter
from collections.abc import Iterable, Sequence
from xml.etree import ElementTree

from cardgen.core.batches import batches
from cardgen.core.phrases import listing
from cardgen.exports.target import CardFiles, folder_of
from cardgen.game.model import Deck
from cardgen.host.interface import HostPath

_STOCK = "(S30) Standard Smooth"


def orders(
    cards: Sequence[CardFiles], folder: HostPath, deck: Deck, most_cards: int | None
) -> dict[str, bytes]:
    """By file name. A deck that is too large for one order gets several."""
    copies = [card for card in cards for _ in range(card.count)]
    parts = batches(copies, most_cards or len(copies))
    suffixes = [f"-{number}" for number in range(1, len(parts) + 1)] if parts[1:] else [""]
    return {
        f"{folder_of(deck)}autofill-order{suffix}.xml": _order(part, folder.resolve())
        for suffix, part in zip(suffixes, parts, strict=True)
    }


def note(names: Iterable[str]) -> str:
    return (
        f"Or let the program MPC Autofill place them: give it {listing(names, 99)}. That orders "
        f"{_STOCK} stock, and finds the pictures where they were written, so leave them there."
    )


def _order(copies: Sequence[CardFiles], folder: HostPath) -> bytes:
    ((usual_back, _),) = Counter(card.back for card in copies).most_common(1)
    order = ElementTree.Element("order")
    _add(order, "details", {"quantity": len(copies), "stock": _STOCK, "foil": "false"})
    _add_side(order, "fronts", {slot: card.front for slot, card in enumerate(copies)}, folder)
    if own := {slot: card.back for slot, card in enumerate(copies) if card.back != usual_back}:
        _add_side(order, "backs", own, folder)
    ElementTree.SubElement(order, "cardback").text = str(folder / usual_back)
    ElementTree.indent(order)
    return bytes(ElementTree.tostring(order, "utf-8", xml_declaration=True)) + b"\n"


def _add_side(
    order: ElementTree.Element, side: str, files: dict[int, str], folder: HostPath
) -> None:
    slots: dict[HostPath, list[str]] = {}
    for slot, file in files.items():
        slots.setdefault(folder / file, []).append(str(slot))
    cards = ElementTree.SubElement(order, side)
    for path, own in slots.items():
        about = {"id": path, "sourceType": "Local File", "slots": ",".join(own), "name": path.name}
        _add(cards, "card", about)


def _add(parent: ElementTree.Element, tag: str, values: dict[str, object]) -> None:
    element = ElementTree.SubElement(parent, tag)
    for name, value in values.items():
        ElementTree.SubElement(element, name).text = str(value)
