"""SHA-256, which is how cardgen knows a file again."""

import hashlib
from pathlib import Path


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()


def file_checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()


def holds(path: Path, digest: str) -> bool:
    try:
        return path.is_file() and file_checksum(path) == digest
    except OSError:
        return False
