"""printed.json: the cards that a user has on paper, each known by how it looks."""

import json
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import NamedTuple

from cardgen import limits
from cardgen.documents.json_format import as_json
from cardgen.game.model import Game
from cardgen.jobs.output.atomic_write import mend, write_all
from cardgen.origins import Origin
from cardgen.problems import Fault, GameError
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.source import bundled
from cardgen.source.folder import find
from cardgen.user_folders import settings_folder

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


def record_path(game: Game) -> Path:
    """Beside the game file, so that it goes where the game goes. A bundled game is read-only."""
    if bundled.includes(game.root):
        return settings_folder() / f"printed-{game.name}.json"
    stem = Path(game.origin.file).stem
    return game.root / ("printed.json" if stem == "game" else f"printed-{stem}.json")


def read_record(game: Game) -> Record:
    path = record_path(game)
    mend(path.parent)  # A run that was killed while saving may have left the file set aside.
    if not path.exists():
        return {}
    try:
        return _parsed(find(path.parent.resolve(), path.name).read(limits.TABLE_BYTES))
    except Fault as fault:
        raise GameError(fault.as_problem(Origin(str(path)))) from None


def _parsed(data: bytes) -> Record:
    record: dict[Pile, list[PrintedCard]] = {}
    try:
        stored = json.loads(data)
        if stored["format"] > FORMAT:
            raise Fault("a newer cardgen saved this", "Upgrade cardgen.")
        for card in stored["cards"]:
            pile = Pile(*(str(card[key]) for key in Pile._fields))
            look = str(card["drawing"]), str(card["pixels"])
            entry = PrintedCard(str(card["name"]), int(card["copies"]), *look)
            record.setdefault(pile, []).append(entry)
    except (ValueError, KeyError, TypeError, OverflowError, RecursionError):
        remedy = "Restore it from a copy, or delete it and run `cardgen printed` again."
        raise Fault("the record of printed cards cannot be read", remedy) from None
    return record


def save_record(game: Game, record: Record) -> Path:
    path = record_path(game)
    cards = [pile._asdict() | card._asdict() for pile in record for card in record[pile]]
    write_all(path.parent, [(path.name, as_json({"format": FORMAT, "cards": cards}))])
    return path
