"""Keep the results of slow work on disk. Losing the cache costs only time."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from functools import cache
from pathlib import Path

from cardgen.checksums import checksum
from cardgen.user_folders import cache_folder


def cached(kind: str, source: bytes, make: Callable[[], bytes], most_bytes: int = 0) -> bytes:
    """What `make` gives for `source`. Change `kind` when `make` changes its result.

    With `most_bytes`, a run that adds to this kind first drops what has lain unused the longest.
    """
    path = cache_folder() / f"{kind}-{checksum(source)}"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(result := stored[32:]).digest() == stored[:32]:
            with suppress(OSError):
                os.utime(path)
            return result
    result = make()
    if most_bytes:
        _cut_down(path.parent, kind, most_bytes)
    store(path, hashlib.sha256(result).digest() + result)
    return result


def store(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.urandom(6).hex()}")
        partial.write_bytes(data)
        partial.replace(path)


@cache
def _cut_down(folder: Path, kind: str, most_bytes: int) -> None:
    with suppress(OSError):
        files = [(path.stat(), path) for path in folder.glob(f"{kind}-*")]
        for status, path in sorted(files, key=lambda file: -file[0].st_mtime):
            if (most_bytes := most_bytes - status.st_size) < 0:
                path.unlink()
