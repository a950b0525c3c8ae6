"""Read the edits that a closing page sends again, and perform each request only once."""

from collections.abc import Callable, Mapping
from typing import Any, Generic, TypeVar

from pydantic import BaseModel, ConfigDict, Field, TypeAdapter, ValidationError

from cardgen.core.diagnostics import UsageError
from cardgen.editor.remembered.records import Record, read_record, write_record
from cardgen.host.interface import Host
from cardgen.host.workers import new_lock

T = TypeVar("T")
_KEPT = 1000
_SAVED = "saved-edits.json"


class UnansweredEdit(BaseModel):
    """An edit's request, and that for a `copy` of its game if the game is a bundled one."""

    model_config = ConfigDict(coerce_numbers_to_str=True)

    query: dict[str, str]
    values: dict[str, Any]
    copy_query: dict[str, str] = Field(default={}, alias="copy")


def read_unanswered(body: Mapping[str, Any]) -> list[UnansweredEdit]:
    try:
        return TypeAdapter(list[UnansweredEdit]).validate_python(body.get("edits"))
    except ValidationError:
        raise UsageError("request-unreadable") from None


class _SavedEdits(Record, frozen=True):
    ids: list[str]


def saved_on_closing(host: Host) -> list[str]:
    """Return the ids of the latest edits that were saved as their page closed, in any run."""
    record = read_record(host.settings_folder / _SAVED, _SavedEdits)
    return record.ids if record else []


def note_saved_on_closing(host: Host, id: str) -> None:
    ids = [*saved_on_closing(host), id][-_KEPT:]
    write_record(host.settings_folder / _SAVED, _SavedEdits(ids=ids))


class Receipts(Generic[T]):
    """The results of the latest requests, by their ids.

    A page that is closing cannot wait for answers, so it sends again all that it has none for.
    """

    def __init__(self) -> None:
        self._results: dict[str, T] = {}
        self._lock = new_lock()

    def once(self, id: str, perform: Callable[[], T]) -> T:
        """Perform a request, unless one with this `id` has succeeded. A blank id is always new."""
        if not id:
            return perform()
        with self._lock:
            if id not in self._results:
                self._results = dict([*self._results.items(), (id, perform())][-_KEPT:])
            return self._results[id]
