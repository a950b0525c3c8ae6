"""Store what the studio remembers as small JSON files. One that cannot be read counts as absent."""

import re
from collections.abc import Iterable, Iterator
from contextlib import suppress
from typing import Generic, Literal, TypeVar

from pydantic import BaseModel

from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import GameError
from cardgen.host.interface import HostPath
from cardgen.host.safe_write import remove_quietly, write_files

# A record's place in the order, its size, and the start of its checksum.
_NAME = re.compile(r"\d{10}-\d{1,12}-[0-9a-f]{16}\.json")


class Record(BaseModel, frozen=True, ser_json_bytes="base64", val_json_bytes="base64"):
    """The contents of one file. Later releases must read it, so a new field needs a default."""

    format: Literal[1] = 1


R = TypeVar("R", bound=Record)


def read_record(path: HostPath, kind: type[R]) -> R | None:
    with suppress(OSError, ValueError):
        return kind.model_validate_json(path.read_bytes())
    return None


def write_record(path: HostPath, record: Record) -> bool:
    """Write a record, and tell whether that was possible."""
    return _write(path, record.model_dump_json().encode())


def _write(path: HostPath, data: bytes) -> bool:
    with suppress(GameError):
        # Waiting for the disk would slow every edit.
        write_files([(path, data)], durable=False)
        return True
    return False


class RecordStack(Generic[R]):
    """A folder of records, newest first, within a bound on their number and their bytes.

    A file is never changed, and its name has its checksum. So damage is seen, and several studios
    can share the folder with no lock. A record that cannot be written lasts as long as this object.
    """

    def __init__(self, folder: HostPath, kind: type[R], most: int, most_bytes: int) -> None:
        self._folder, self._kind, self._most, self._most_bytes = folder, kind, most, most_bytes
        self._loaded: dict[str, R] = {}
        self._unwritten: set[str] = set()
        self._undeleted: set[str] = set()

    @property
    def is_stored(self) -> bool:
        return not self._unwritten

    def __iter__(self) -> Iterator[tuple[str, R]]:
        """Yield each record that can be read, with its name."""
        for name in self.names():
            if record := self._loaded.get(name) or self._load(name):
                self._loaded[name] = record
                yield name, record

    def names(self) -> list[str]:
        stored = set(filter(_NAME.fullmatch, self._folder.walk())) - self._undeleted
        return sorted(stored | self._unwritten, reverse=True)

    def push(self, record: R) -> str:
        """Add a record, and return its name."""
        data = record.model_dump_json().encode()
        last = max([*self.names()[:1], *self._undeleted], default="0").partition("-")[0]
        name = f"{int(last) + 1:010}-{len(data)}-{checksum(data)[:16]}.json"
        # Read back, so that it is the same in this run as in the next.
        self._loaded[name] = self._kind.model_validate_json(data)
        if not _write(self._folder / name, data):
            self._unwritten.add(name)
        return name

    def remove(self, names: Iterable[str]) -> None:
        for name in names:
            self._loaded.pop(name, None)
            self._unwritten.discard(name)
            remove_quietly([self._folder / name])
            if (self._folder / name).exists():
                self._undeleted.add(name)

    def trim(self) -> None:
        """Drop the oldest records that are beyond the bounds. The newest always stays."""
        names, room = self.names(), self._most_bytes
        for index, name in enumerate(names):
            room -= int(name.split("-")[1])
            if index and (room < 0 or index >= self._most):
                return self.remove(names[index:])
        return None

    def _load(self, name: str) -> R | None:
        with suppress(OSError, ValueError):
            data = (self._folder / name).read_bytes()
            if name.endswith(f"-{checksum(data)[:16]}.json"):
                return self._kind.model_validate_json(data)
        return None
