"""printed.json: the cards that a user has on paper, each known by how it looks."""

import json
from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import GameError, InputError, worded_error
from cardgen.core.origins import Origin
from cardgen.game.model import Game
from cardgen.host import bundled
from cardgen.host.folder import find
from cardgen.host.interface import HostPath
from cardgen.printing.manifest import as_json
from cardgen.proof.drawn_deck import DrawnDeck

FORMAT = 1


class Pile(NamedTuple):
    """A deck on paper. `language` is blank for the game's own."""

    deck: str
    size: str
    language: str

    @classmethod
    def of(cls, drawn: DrawnDeck, game: Game) -> "Pile":
        code = game.language.code.casefold() if game.language.is_translation else ""
        return cls(drawn.deck.name, drawn.size.name, code)


class PrintedCard(NamedTuple):
    name: str
    copies: int
    drawing: str
    pixels: str


Record = Mapping[Pile, Sequence[PrintedCard]]


def record_path(game: Game) -> HostPath:
    """Beside the game file, so that it goes where the game goes. A bundled game is read-only."""
    if bundled.is_bundled_game(game.root):
        return game.host.settings_folder / f"printed-{game.name}.json"
    stem = PurePath(game.origin.file).stem
    return game.root / ("printed.json" if stem == "game" else f"printed-{stem}.json")


def read_record(game: Game) -> Record:
    path = record_path(game)
    if not path.exists():
        return {}
    try:
        return _parsed(find(path.parent.resolve(), path.name).read(limits.TABLE_BYTES))
    except InputError as fault:
        raise GameError(fault.as_diagnostic(Origin(str(path)))) from None


def _parsed(data: bytes) -> Record:
    record: dict[Pile, list[PrintedCard]] = {}
    try:
        stored = json.loads(data)
        if stored["format"] > FORMAT:
            raise worded_error("a newer cardgen saved this", "Upgrade cardgen.")
        for card in stored["cards"]:
            pile = Pile(*(str(card[key]) for key in Pile._fields))
            look = str(card["drawing"]), str(card["pixels"])
            entry = PrintedCard(str(card["name"]), int(card["copies"]), *look)
            record.setdefault(pile, []).append(entry)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        remedy = "Restore it from a copy, or delete it and run `cardgen printed` again."
        raise worded_error("the record of printed cards cannot be read", remedy) from None
    return record


def record_file(game: Game, record: Record) -> tuple[HostPath, bytes]:
    cards = [pile._asdict() | card._asdict() for pile in record for card in record[pile]]
    return record_path(game), as_json({"format": FORMAT, "cards": cards})
