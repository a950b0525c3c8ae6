"""SHA-256, which is how cardgen knows a file again."""

import hashlib


def checksum(data: bytes) -> str:
    return hashlib.sha256(data).hexdigest()
