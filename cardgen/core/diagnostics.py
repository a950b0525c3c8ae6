"""Errors, warnings and notes as data: a message, a severity and a place."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from cardgen.core.messages import Message
from cardgen.core.origins import Origin, origin_of
from cardgen.core.phrases import listing

# A note tells of a choice that cardgen made. It is always shown, and never fails a build.
Severity = Literal["error", "warning", "note"]
_CARD_FIELDS = ("card", "card_id", "card_file", "row", "size")
_JSON_KEYS = ("severity", "code", "cause", "remedy", "file", "line", "key", *_CARD_FIELDS)


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """One error, warning or note. Parts of the place that do not apply are None."""

    severity: Severity
    message: Message
    file: str | None = None
    line: int | None = None
    key: str | None = None
    card: str | None = None
    card_id: str | None = None
    card_file: str | None = None
    row: int | None = None
    size: str | None = None
    # Diagnostics with the same subject are reported on one line.
    subject: Hashable = field(default=None, compare=False, repr=False)
    # True if the cause is in what cards share, such as a theme, so that no card is named.
    is_shared: bool = field(default=False, compare=False, repr=False)

    @classmethod
    def of(cls, severity: Severity, message: Message, origin: Origin | None = None) -> "Diagnostic":
        place = (origin.file, origin.line, origin.key) if origin else (None, None, None)
        return cls(severity, message, *place)

    @classmethod
    def error(cls, code: str, origin: Origin | None = None, /, **arguments: object) -> "Diagnostic":
        return cls.of("error", Message(code, **arguments), origin)

    @classmethod
    def warning(
        cls, code: str, origin: Origin | None = None, /, **arguments: object
    ) -> "Diagnostic":
        return cls.of("warning", Message(code, **arguments), origin)

    @classmethod
    def note(cls, code: str, origin: Origin | None = None, /, **arguments: object) -> "Diagnostic":
        return cls.of("note", Message(code, **arguments), origin)

    @property
    def code(self) -> str:
        return self.message.code

    @property
    def cause(self) -> str:
        """The cause, as the command line words it."""
        return self.message.text()

    @property
    def remedy(self) -> str:
        """The remedy, as the command line words it."""
        return self.message.remedy()

    @property
    def place(self) -> str:
        source = f"{self.file}:{self.line}" if self.line else self.file
        source = None if self.is_in_its_table else source
        row = f"{self.card_file} row {self.row}" if self.row else self.card_file
        card = f'card "{self.card}"' if self.card is not None else None
        return ", ".join(part for part in (row, card, source, self.key) if part)

    @property
    def is_in_its_table(self) -> bool:
        """Tell whether the file is the card's table, whose name may go on to say which sheet."""
        return self.file == self.card_file or f"{self.card_file}".startswith(f"{self.file} sheet ")

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        return f"{self.severity}: {place}{self.cause}. {self.remedy}"


class InputError(Exception):
    """Bad input, raised by code that may not know where the input came from."""

    origin: Origin | None = None
    line: int | None = None
    subject: Hashable = None
    is_shared = False

    def __init__(self, code: str | Message, /, **arguments: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **arguments)

    @property
    def code(self) -> str:
        return self.message.code

    def about(self, value: object, shared: bool = False) -> "InputError":
        """Return a copy located at `value`, unless this has an origin already."""
        origin = self.origin or (value if isinstance(value, Origin) else origin_of(value))
        return self._with(origin=origin, is_shared=self.is_shared or shared)

    def on_line(self, line: int | None) -> "InputError":
        """Return a copy at a line of the file that is being read."""
        return self._with(line=line)

    def grouped_by(self, subject: Hashable) -> "InputError":
        """Return a copy that is reported on one line with all others of that subject."""
        return self._with(subject=subject)

    def _with(self, **changes: object) -> "InputError":
        copy = InputError(self.message)
        vars(copy).update(vars(self), **changes)
        return copy

    def as_diagnostic(
        self, origin: Origin | None = None, severity: Severity = "error"
    ) -> Diagnostic:
        """Make a diagnostic, at `origin` if this error has none of its own."""
        found = Diagnostic.of(severity, self.message, origin := self.origin or origin)
        line = (self.line or found.line) if origin else None
        subject = self.subject or self.message
        return replace(found, line=line, subject=subject, is_shared=self.is_shared)

    def __str__(self) -> str:
        return f"{self.message.text()}. {self.message.remedy()}"


class locate_errors:
    """Locate any InputError in this block at `value`: an Origin, or a text from a game file.

    This is a class because a `contextmanager` is too slow to enter for every element of every card.
    """

    def __init__(self, value: object, shared: bool = False) -> None:
        self._value, self._shared = value, shared

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, InputError):
            raise error.about(self._value, self._shared) from None


class GameError(Exception):
    """Errors in a game or its files, which stop the work."""

    def __init__(self, *diagnostics: Diagnostic) -> None:
        self.diagnostics = diagnostics

    @property
    def problems(self) -> tuple[Diagnostic, ...]:
        return tuple(errors_and_warnings(self.diagnostics))

    @property
    def notes(self) -> tuple[Diagnostic, ...]:
        return tuple(notes(self.diagnostics))

    def __str__(self) -> str:
        return "\n".join(summarise(self.diagnostics))


class UsageError(ValueError):
    """A wrong call: the game is sound, but the request is not."""

    def __init__(self, code: str | Message, /, **arguments: object) -> None:
        self.message = code if isinstance(code, Message) else Message(code, **arguments)
        super().__init__(self.message)

    def __str__(self) -> str:
        return self.message.sentences()


@contextmanager
def as_usage_error() -> Iterator[None]:
    """Treat an InputError in this block as an error in the request, not of the game."""
    try:
        yield
    except InputError as error:
        raise UsageError(error.message) from None


def as_error(diagnostic: Diagnostic) -> InputError:
    """Make an error that stops work which a known diagnostic spoils. It is reported only once."""
    keys = (diagnostic.key,) if diagnostic.key else ()
    origin = Origin(diagnostic.file or "", diagnostic.line, keys)
    return InputError(diagnostic.message).about(origin, shared=True)


def located(diagnostic: Diagnostic, origin: Origin) -> Diagnostic:
    """Put a diagnostic at `origin`, unless it has a place already."""
    if diagnostic.file:
        return diagnostic
    return replace(diagnostic, file=origin.file, line=origin.line, key=origin.key)


def deduplicated(diagnostics: Iterable[Diagnostic]) -> tuple[Diagnostic, ...]:
    """Drop repeats. An error in what cards share counts once, however many of them meet it."""
    no_card: dict[str, Any] = dict.fromkeys(_CARD_FIELDS)
    return tuple(dict.fromkeys(replace(d, **no_card) if d.is_shared else d for d in diagnostics))


def errors(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "error"]


def errors_and_warnings(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    """Return the diagnostics that fail `--strict`."""
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity != "note"]


def notes(diagnostics: Iterable[Diagnostic]) -> list[Diagnostic]:
    return [diagnostic for diagnostic in diagnostics if diagnostic.severity == "note"]


def as_record(diagnostic: Diagnostic) -> dict[str, Any]:
    """Return the fields that `check --json` prints."""
    return {key: getattr(diagnostic, key) for key in _JSON_KEYS}


def summarise(diagnostics: Iterable[Diagnostic]) -> list[str]:
    """Write one line for each cause, with all its places."""
    groups = map(first_and_others, by_cause(diagnostics))
    return [f"{first} [{others}]" if others else str(first) for first, others in groups]


def by_cause(diagnostics: Iterable[Diagnostic]) -> list[list[Diagnostic]]:
    """Group the diagnostics that are reported together, with the errors first."""
    alike: dict[Hashable, list[Diagnostic]] = {}
    for diagnostic in diagnostics:
        alike.setdefault((diagnostic.severity, _group_key(diagnostic)), []).append(diagnostic)
    return sorted(alike.values(), key=lambda group: get_args(Severity).index(group[0].severity))


def _group_key(diagnostic: Diagnostic) -> Hashable:
    """Go by the words, since two figures may differ only before they are rounded."""
    if isinstance(diagnostic.subject, Message):
        return diagnostic.subject.text()
    place = diagnostic.file, diagnostic.key
    return diagnostic.subject or (diagnostic.cause, diagnostic.remedy, place)


def first_and_others(group: list[Diagnostic]) -> tuple[Diagnostic, str]:
    """Choose which of a group to report, and say in words where else its cause is met."""
    # The rarest place comes first: an element that lists the whole deck meets one bad cell on
    # every card, while the element that shows that cell meets it only on the right one.
    met = Counter((diagnostic.file, diagnostic.key) for diagnostic in group)
    first, *rest = sorted(group, key=lambda diagnostic: met[diagnostic.file, diagnostic.key])
    sizes = dict.fromkeys(diagnostic.size for diagnostic in group if diagnostic.size)
    cards = dict.fromkeys(_card(other) for other in rest if _card(other) != _card(first))
    places = dict.fromkeys(_other_place(other, first) for other in rest)
    parts = (
        ("size", listing(sizes)),
        ("also on", listing(filter(None, cards), 5)),
        ("also at", listing(filter(None, places), 8)),
    )
    return first, "; ".join(f"{lead} {names}" for lead, names in parts if names)


def _card(diagnostic: Diagnostic) -> str | None:
    if diagnostic.card and diagnostic.row:
        return f"{diagnostic.card} (row {diagnostic.row})"
    return f"row {diagnostic.row}" if diagnostic.row else diagnostic.card


def _other_place(diagnostic: Diagnostic, first: Diagnostic) -> str:
    """Say where a diagnostic is in the game's files, as far as that differs from `first`."""
    if (diagnostic.file, diagnostic.line, diagnostic.key) == (first.file, first.line, first.key):
        return ""
    if diagnostic.is_in_its_table:
        return ""  # Its row has said so.
    file = diagnostic.file if diagnostic.file != first.file else None
    line = f"line {diagnostic.line}" if diagnostic.line else None
    return " ".join(filter(None, (file, diagnostic.key, line)))
