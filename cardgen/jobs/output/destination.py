"""Choose the folder that a job writes to."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardgen.game.model import Game
from cardgen.game.slugs import slug
from cardgen.jobs.output import ledger
from cardgen.jobs.output.atomic_write import mend
from cardgen.jobs.output.ledger import GameIdentity
from cardgen.jobs.requests import Listener, OutputChoice, Receiver
from cardgen.problems import Problem

OUTPUT = Path("output")


class Destination(NamedTuple):
    """With `replace`, other games' files may be written over."""

    folder: Path
    replace: bool
    receiver: Receiver | None = None


def destination_for(
    game: Game, output: OutputChoice, listener: Listener, pack: str = ""
) -> Destination:
    """By default, a folder of the game's own under output/, or the folder `pack` in that.

    What a killed run left there is mended now, before anything reads the folder.
    """
    if output.folder:
        folder, moved = output.folder, list[Problem]()
    else:
        own, moved = _own_folder(GameIdentity.of(game), _usual_name(game), output.replace)
        folder = own / pack
    if output.receiver:
        return Destination(folder, output.replace, output.receiver)
    listener.report([*moved, *mend(folder)])
    return Destination(folder, output.replace)


def _usual_name(game: Game) -> str:
    return f"{game.name}-{slug(game.language.code)}" if game.language.is_translation else game.name


def _own_folder(maker: GameIdentity, name: str, replace: bool) -> tuple[Path, list[Problem]]:
    usual = OUTPUT / name
    free = (each for each in _folders(name, maker.file) if _is_free(each, maker))
    folder = usual if replace else next(free)
    cause = f"this folder has another game's files, so these go to {folder.as_posix()}"
    note = Problem("note", cause, "To choose a folder, use --out.", usual.as_posix())
    return folder, [note] if folder != usual else []


def _folders(name: str, game_file: str) -> Iterator[Path]:
    yield OUTPUT / name
    stem = slug(Path(game_file).stem)
    if stem not in ("", "game"):
        yield OUTPUT / f"{name}-{stem}"
    yield from (OUTPUT / f"{name}-{number}" for number in count(2))


def _is_free(folder: Path, maker: GameIdentity) -> bool:
    within = (folder, *(path for path in folder.glob("*") if path.is_dir()))
    makers = {entry.maker for each in within for entry in ledger.entries(each).values()}
    return not makers or any(other.is_same_game(maker) for other in makers)
