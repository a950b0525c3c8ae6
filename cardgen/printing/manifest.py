"""manifest.json: what was built, and which card lies where."""

import json
from collections.abc import Sequence
from typing import Any, NamedTuple

from cardgen.core.checksums import checksum
from cardgen.core.messages import Message
from cardgen.game.model import Card, Game, tally_copies
from cardgen.printing.card_sheets import SheetFile
from cardgen.printing.packing import CardSlot
from cardgen.printing.tiling import OVERLAP, Part

_FORMAT = 1


class BuiltFile(NamedTuple):
    """A finished file, and a few words on what it is."""

    name: str
    data: bytes
    about: Message
    sheets: SheetFile | None = None


def manifest_json(game: Game, cards: Sequence[Card], files: Sequence[BuiltFile]) -> bytes:
    entries = {
        card: {"id": card.id, "name": card.name, "count": count, "deck": card.deck}
        for card, count in tally_copies(cards)
    }
    manifest = {
        "format": _FORMAT,
        "game": game.name,
        "game_file": game.origin.file,
        "title": game.title,
        **edition_fields(game),
        "total": sum(not card.reference for card in cards),
        "cards": [entry for card, entry in entries.items() if not card.reference],
        "reference": [entry for card, entry in entries.items() if card.reference],
        "files": [
            {"path": name, "sha256": checksum(data)} | (_placement(sheets) if sheets else {})
            for name, data, _, sheets in files
        ],
    }
    return as_json(manifest)


def edition_fields(game: Game) -> dict[str, Any]:
    """Name the game's language, and any theme and art folder that were chosen."""
    theme, art = game.edition.theme, game.edition.art
    return {
        "language": game.language.code or None,
        "theme": None if theme == "default" else theme,
        "art": art and art.resolve().name,
    }


def _placement(file: SheetFile) -> dict[str, Any]:
    """Say where each card is. A page's `cards` lie in its side's `slots`, in order."""
    tiling = file.tiling and {
        "columns": file.tiling.columns,
        "rows": file.tiling.rows,
        "overlap": OVERLAP,
    }
    return {
        "deck": file.deck.name,
        "size": file.plan.size.name,
        "paper": file.settings.paper.name,
        "duplex": file.settings.duplex,
        **({"tiling": tiling} if tiling else {}),
        "slots": {side: list(map(_slot_entry, slots)) for side, slots in file.slots.items()},
        "pages": [
            {"page": n, "sheet": page.sheet, "side": side, "cards": [c.id for c in page.cards]}
            | ({"part": _part_entry(page.part)} if page.part else {})
            for n, page in enumerate(file.pages, 1)
            for side in page.sides
        ],
    }


def _part_entry(part: Part) -> dict[str, float]:
    """Say which part of a piece fills the slot, and which point of it lies at the top left."""
    x, y, _, _ = part.printed
    return {"row": part.row + 1, "column": part.column + 1, "x": round(x, 3), "y": round(y, 3)}


def _slot_entry(slot: CardSlot) -> dict[str, float]:
    box = {key: round(value, 3) for key, value in slot.box._asdict().items()}
    return box | {"rotation": slot.angle}


def as_json(value: Any) -> bytes:
    """Write JSON with one line for each card or page, which keeps a large file readable."""
    return (_indented(value, "") + "\n").encode()


def _indented(value: Any, margin: str) -> str:
    inner = margin + " "
    if isinstance(value, list) and any(isinstance(item, dict) for item in value):
        return "[\n" + ",\n".join(inner + _indented(item, inner) for item in value) + f"\n{margin}]"
    if isinstance(value, dict) and (not margin or "slots" in value or "front" in value):
        pairs = (f'{inner}"{key}": {_indented(item, inner)}' for key, item in value.items())
        return "{\n" + ",\n".join(pairs) + f"\n{margin}}}"
    return json.dumps(value, ensure_ascii=False)
