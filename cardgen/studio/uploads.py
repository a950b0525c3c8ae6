"""Files from the page wait in cardgen's cache, in batches, until they are used."""

import os
import re
import shutil
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import Path

from cardgen import limits
from cardgen.file_names import portable_name
from cardgen.jobs.editing.uploaded import is_ignored, limit_for
from cardgen.problems import Fault
from cardgen.user_folders import cache_folder


class Uploads:
    def __init__(self) -> None:
        self._folder = cache_folder().resolve() / f"uploads-{os.urandom(6).hex()}"

    async def receive(self, batch: str, name: str, chunks: AsyncIterator[bytes]) -> None:
        """`name` may have folders. It stops as soon as the file is over its limit."""
        if is_ignored(name):
            return
        parts = [portable_name(part) for part in name.split("/")[-limits.NESTING :]]
        path, room = self.batch(batch).joinpath(*parts), limit_for(parts[-1])
        too_large = Fault(
            f"{parts[-1]} is over the {room // limits.MEGABYTE} MB limit", "Make it smaller."
        )
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            with path.open("wb") as file:
                async for chunk in chunks:
                    if (room := room - len(chunk)) < 0:
                        raise too_large
                    file.write(chunk)
        except BaseException:
            path.unlink(missing_ok=True)
            raise

    def batch(self, batch: str) -> Path:
        return self._folder / re.sub("[^0-9a-f]", "", batch)[:32].rjust(32, "0")

    def only_file(self, batch: str) -> Path | None:
        return next((path for path in self.batch(batch).glob("*") if path.is_file()), None)

    @contextmanager
    def taking(self, batch: str) -> Iterator[Path]:
        try:
            yield self.batch(batch)
        finally:
            shutil.rmtree(self.batch(batch), ignore_errors=True)

    def clear(self) -> None:
        shutil.rmtree(self._folder, ignore_errors=True)
