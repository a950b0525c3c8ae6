"""Files from the page wait in cardgen's cache, in batches, until they are used."""

import re
import secrets
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from pathlib import PurePath

from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.file_names import portable_name
from cardgen.editor.edits.uploaded import is_ignored, limit_for
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import remove_folder, write_files


class Uploads:
    def __init__(self, host: Host) -> None:
        self._folder = host.cache_folder.resolve() / f"uploads-{secrets.token_hex(6)}"

    async def receive(self, batch: str, name: str, chunks: AsyncIterator[bytes]) -> None:
        """`name` may have folders. It stops as soon as the file is over its limit."""
        if is_ignored(name):
            return
        parts = [portable_name(part) for part in name.split("/")[-limits.NESTING :]]
        path, room = self.batch(batch) / PurePath(*parts), limit_for(parts[-1])
        too_large = worded_error(
            f"{parts[-1]} is over the {room // limits.MEGABYTE} MB limit", "Make it smaller."
        )
        data = bytearray()
        async for chunk in chunks:
            data += chunk
            if len(data) > room:
                raise too_large
        write_files([(path, bytes(data))])

    def batch(self, batch: str) -> HostPath:
        return self._folder / re.sub("[^0-9a-f]", "", batch)[:32].rjust(32, "0")

    def only_file(self, batch: str) -> HostPath | None:
        return next((path for path in self.batch(batch).children() if path.is_file()), None)

    @contextmanager
    def taking(self, batch: str) -> Iterator[HostPath]:
        try:
            yield self.batch(batch)
        finally:
            remove_folder(self.batch(batch))

    def clear(self) -> None:
        remove_folder(self._folder)
