"""Choose the folder that a job writes to."""

from collections.abc import Iterator
from itertools import count
from pathlib import Path
from typing import NamedTuple

from cardgen.file_names import portable_name
from cardgen.game.model import Game
from cardgen.game.slugs import slug
from cardgen.jobs.output.atomic_write import mend, refuse_links_out_of
from cardgen.jobs.output.record import read_record
from cardgen.jobs.output.variant import Variant
from cardgen.jobs.requests import Listener, OutputChoice, Receiver
from cardgen.problems import Problem

OUTPUT = Path("output")


class Destination(NamedTuple):
    """With `replace`, files that are not this variant's own may be written over."""

    folder: Path
    replace: bool
    receiver: Receiver | None = None


def destination_for(
    game: Game, output: OutputChoice, listener: Listener, pack: str = ""
) -> Destination:
    """By default, the variant's own folder under output/, or the folder `pack` in that."""
    if output.folder:
        return prepared(output.folder, output, listener)
    folder, moved = _own_folder(game, output.replace)
    listener.report([] if output.receiver else moved)
    return prepared(folder / pack, output, listener)


def prepared(folder: Path, output: OutputChoice, listener: Listener) -> Destination:
    """Mend what a killed run left in the folder, before anything reads it.

    One that the user did not name must lie in the current folder, which may be a stranger's game.
    """
    if not output.receiver:
        refuse_links_out_of(Path(), [] if output.folder else [folder])
        listener.report(mend(folder))
    return Destination(folder, output.replace, output.receiver)


def _own_folder(game: Game, replace: bool) -> tuple[Path, list[Problem]]:
    variant = Variant.of(game)
    edition = (slug(part) for part in (variant.language, variant.theme, variant.art) if part)
    name = "-".join(filter(None, (game.name, *edition)))
    usual = OUTPUT / portable_name(name)
    if replace or not (holder := _holder(usual, game)):
        return usual, []
    folder = next(each for each in _other_folders(name, game) if not _holder(each, game))
    whose = "another variant's" if holder.is_same_game(variant) else "another game's"
    cause = f"this folder has {whose} files, so these go to {folder.as_posix()}"
    return folder, [Problem("note", cause, "To choose a folder, use --out.", usual.as_posix())]


def _other_folders(name: str, game: Game) -> Iterator[Path]:
    stem = slug(Path(game.origin.file).stem)
    if stem not in ("", "game"):
        yield OUTPUT / f"{name}-{stem}"
    yield from (OUTPUT / f"{name}-{number}" for number in count(2))


def _holder(folder: Path, game: Game) -> Variant | None:
    """Find whose the folder is, unless it is this variant's or nobody's."""
    records = (read_record(each, game.language) for each in (folder, *packs_in(folder)))
    found = dict.fromkeys(entry.variant for record in records for entry in record.values())
    variant = Variant.of(game)
    return None if any(each.is_same(variant) for each in found) else next(iter(found), None)


def packs_in(folder: Path) -> list[Path]:
    return sorted(path for path in folder.glob("*") if path.is_dir() and not path.is_symlink())
