"""Choose the folder that a job writes to."""

from collections.abc import Iterator
from itertools import count
from pathlib import PurePath
from typing import NamedTuple

from cardgen.api.output.record import read_record
from cardgen.api.output.variant import Variant
from cardgen.api.requests import Listener, OutputRequest, Receiver
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic
from cardgen.core.file_names import portable_name, slug
from cardgen.game.model import Game
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import (
    refuse_links_out_of,
)

OUTPUT = "output"


class Destination(NamedTuple):
    """With `replace`, files that are not this variant's own may be written over."""

    folder: HostPath
    replace: bool
    receiver: Receiver | None = None


def destination_for(
    game: Game, output: OutputRequest, listener: Listener, pack: str = ""
) -> Destination:
    """By default, the variant's own folder under output/, or the folder `pack` in that."""
    if output.folder:
        return prepared(output.folder, output)
    folder, moved = _own_folder(game, output.replace)
    listener.report([] if output.receiver else moved)
    return prepared(folder / pack, output)


def prepared(folder: HostPath, output: OutputRequest) -> Destination:
    """A folder that the user did not name must lie in the current one, perhaps a stranger's."""
    if not output.receiver:
        refuse_links_out_of(folder.host.path(), [] if output.folder else [folder])
    return Destination(folder, output.replace, output.receiver)


def _own_folder(game: Game, replace: bool) -> tuple[HostPath, list[Diagnostic]]:
    variant = Variant.of(game)
    edition = (slug(part) for part in (variant.language, variant.theme, variant.art) if part)
    name = "-".join(filter(None, (game.name, *edition)))
    usual = game.host.path(OUTPUT) / portable_name(name)
    if replace or not (holder := _holder(usual, game)):
        return usual, []
    folder = next(each for each in _other_folders(name, game) if not _holder(each, game))
    whose = "another variant's" if holder.is_same_game(variant) else "another game's"
    cause = f"this folder has {whose} files, so these go to {folder.as_posix()}"
    return folder, [
        worded_diagnostic("note", cause, "To choose a folder, use --out.", usual.as_posix())
    ]


def _other_folders(name: str, game: Game) -> Iterator[HostPath]:
    stem = slug(PurePath(game.origin.file).stem)
    if stem not in ("", "game"):
        yield game.host.path(OUTPUT) / f"{name}-{stem}"
    yield from (game.host.path(OUTPUT) / f"{name}-{number}" for number in count(2))


def _holder(folder: HostPath, game: Game) -> Variant | None:
    """Find whose the folder is, unless it is this variant's or nobody's."""
    records = (read_record(each, game.language) for each in (folder, *packs_in(folder)))
    found = dict.fromkeys(entry.variant for record in records for entry in record.values())
    variant = Variant.of(game)
    return None if any(each.is_same(variant) for each in found) else next(iter(found), None)


def packs_in(folder: HostPath) -> list[HostPath]:
    return sorted(path for path in folder.children() if path.is_dir() and not path.is_symlink())
