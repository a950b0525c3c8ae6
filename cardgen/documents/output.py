"""Write a set of files all at once, or not at all."""

import os
import shutil
from collections.abc import Collection, Iterable
from contextlib import suppress
from pathlib import Path

from cardgen.game.model import Game
from cardgen.problems import GameError, Problem

Files = Iterable[tuple[str, bytes]]


def folder_for(game: Game) -> Path:
    return Path("output", game.name)


def write_all(folder: Path, files: Files, sources: Collection[Path] = ()) -> list[Path]:
    """Staged inside the folder, so that each needs only a rename. `sources` are never replaced."""
    made = [path for path in (folder, *folder.parents) if not os.path.lexists(path)]
    try:
        folder.mkdir(parents=True, exist_ok=True)
        # Not a tempfile folder: on Windows, files would keep its private access rights.
        stage = folder / f".cardgen-{os.urandom(6).hex()}"
        try:
            stage.mkdir()
            names: list[Path] = []
            for name, data in files:
                if (folder / name).resolve() in sources:
                    cause = f"{name} would replace a picture that the game uses"
                    raise GameError(Problem("error", cause, "Choose another folder.", str(folder)))
                (stage / f"new-{len(names)}").write_bytes(data)
                names.append(folder / name)
            _swap_in(stage, names, made)
        finally:
            shutil.rmtree(stage, ignore_errors=True)
    except BaseException as error:
        for path in made:
            with suppress(OSError):
                path.rmdir()
        if not isinstance(error, OSError):
            raise
        cause = f"the files cannot be written ({error.strerror or error})"
        remedy = "Close any program that has one of them open, or choose another folder."
        raise GameError(Problem("error", cause, remedy, str(folder))) from None
    return names


def _swap_in(stage: Path, paths: list[Path], made: list[Path]) -> None:
    try:
        for index, path in enumerate(paths):
            if path.is_dir():
                raise OSError(f"{path.name} is a folder")
            made[:0] = [folder for folder in path.parents if not os.path.lexists(folder)]
            path.parent.mkdir(parents=True, exist_ok=True)
            if os.path.lexists(path):
                path.replace(stage / f"old-{index}")
            (stage / f"new-{index}").replace(path)
    except BaseException:
        for index, path in enumerate(paths):
            if os.path.lexists(stage / f"old-{index}"):
                (stage / f"old-{index}").replace(path)
            elif not (stage / f"new-{index}").exists():
                path.unlink(missing_ok=True)
        raise
