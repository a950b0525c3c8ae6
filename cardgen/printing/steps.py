"""The steps for printing, joining and cutting a build's sheets."""

import re
from collections import defaultdict
from collections.abc import Iterator, Sequence

from cardgen.core.messages import Message
from cardgen.printing.card_sheets import SheetFile
from cardgen.printing.settings import PrintSettings

# Copies of the bundled games may have a note that names another game by the command to build it.
_NOTE_WITH_COMMAND = re.compile(r"(.*)run: cardgen build ([\w-]+)")


def printing_steps(files: Sequence[SheetFile], game_note: str = "") -> list[Message]:
    """Return the steps for these files, if there are any. The game's own note comes last."""
    if not files:
        return []
    note = [_note_step(game_note)] if game_note else []
    return [*_paper_steps(files), Message("step-check-ruler"), *_joining_steps(files), *note]


def _paper_steps(files: Sequence[SheetFile]) -> Iterator[Message]:
    """Say how to print the first ordinary file, and then name those that are printed otherwise."""
    usual = next((file.settings for file in files if not file.is_single_sided), None)
    others = defaultdict[tuple[str, bool], list[str]](list)
    for file in files:
        if file.settings != usual:
            others[file.settings.paper.title, file.is_single_sided].append(file.name)
    yield from _duplex_steps(usual) if usual else ()
    for (paper, is_single_sided), names in others.items():
        yield Message(
            "step-print-otherwise",
            files=names,
            paper=paper,
            single_sided=is_single_sided,
            is_exception=bool(usual),
        )


def _duplex_steps(settings: PrintSettings) -> list[Message]:
    paper, stock = settings.paper.title, Message("step-opaque-stock")
    match settings.duplex:
        case "fold":
            return [Message("step-print-to-fold", paper=paper), Message("step-fold-and-glue")]
        case "none":
            return [Message("step-print-fronts-only", paper=paper), stock]
        case "manual":
            return [
                Message("step-print-fronts-first", paper=paper),
                Message("step-print-backs"),
                Message("step-back-order", reversed=settings.backs_reversed),
                stock,
            ]
    return [Message("step-print-duplex", paper=paper, flip=settings.duplex_advice), stock]


def _joining_steps(files: Sequence[SheetFile]) -> Iterator[Message]:
    tilings = [file.tiling for file in files if file.tiling]
    has_columns = any(tiling.columns > 1 for tiling in tilings)
    has_rows = any(tiling.rows > 1 for tiling in tilings)
    if has_columns or has_rows:
        yield Message("step-join-sheets", columns=has_columns, rows=has_rows)
    if with_backs := [file.name for file in files if file.tiling and "back" in file.slots]:
        yield Message("step-glue-back", files=with_backs)


def _note_step(note: str) -> Message:
    if found := _NOTE_WITH_COMMAND.fullmatch(note):
        return Message("step-game-note-of-other-game", lead=found[1], game=found[2])
    return Message("step-game-note", note=note)
