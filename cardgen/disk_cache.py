"""Keep the results of slow work on disk. Losing the cache costs only time."""

import hashlib
import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path

from cardgen.user_folders import cache_folder


def cached(kind: str, source: bytes, make: Callable[[], bytes]) -> bytes:
    """What `make` gives for `source`. Change `kind` when `make` changes its result."""
    path = cache_folder() / f"{kind}-{hashlib.sha256(source).hexdigest()}"
    with suppress(OSError):
        stored = path.read_bytes()
        if hashlib.sha256(stored[32:]).digest() == stored[:32]:
            return stored[32:]
    result = make()
    store(path, hashlib.sha256(result).digest() + result)
    return result


def store(path: Path, data: bytes) -> None:
    """Whole or not at all."""
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        partial = path.with_suffix(f".{os.getpid()}")
        partial.write_bytes(data)
        partial.replace(path)
