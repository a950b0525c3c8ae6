"""Errors, warnings and notes that name their place, their cause and a remedy."""

from collections import Counter
from collections.abc import Hashable, Iterable, Iterator
from contextlib import contextmanager
from dataclasses import asdict, dataclass, field, replace
from typing import Any, Literal, get_args

from cardgen.origins import Origin, origin_of
from cardgen.phrases import listing

# A note tells of a choice that cardgen made. It is always shown, and never fails a build.
Severity = Literal["error", "warning", "note"]


@dataclass(frozen=True, slots=True)
class Problem:
    """One fault. Parts of the place that do not apply are None."""

    severity: Severity
    cause: str
    remedy: str
    file: str | None = None
    line: int | None = None
    key: str | None = None
    card: str | None = None
    card_id: str | None = None
    card_file: str | None = None
    row: int | None = None
    size: str | None = None
    # Problems with the same subject are reported on one line.
    _subject: str | None = field(default=None, compare=False, repr=False)
    # True if the cause is in what cards share, such as a theme, so that no card is named.
    _shared: bool = field(default=False, compare=False, repr=False)

    @property
    def place(self) -> str:
        source = f"{self.file}:{self.line}" if self.line else self.file
        source = None if self._is_in_its_table else source
        row = f"{self.card_file} row {self.row}" if self.row else self.card_file
        card = f'card "{self.card}"' if self.card is not None else None
        return ", ".join(part for part in (row, card, source, self.key) if part)

    @property
    def _is_in_its_table(self) -> bool:
        """A table's name may go on to say which sheet."""
        return self.file == self.card_file or f"{self.card_file}".startswith(f"{self.file} sheet ")

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        return f"{self.severity}: {place}{self.cause}. {self.remedy}"


class Fault(Exception):
    """Bad input, raised by code that may not know where the input came from.

    `line` is in the file that is being read. `subject` is the same for faults with one cause.
    """

    origin: Origin | None = None
    shared = False

    def __init__(self, cause: str, remedy: str, line: int | None = None, subject: str = "") -> None:
        super().__init__(f"{cause}. {remedy}")
        self.cause, self.remedy, self.line, self.subject = cause, remedy, line, subject or cause

    def about(self, value: object, shared: bool = False) -> "Fault":
        """A copy located at `value`, unless it has an origin already."""
        fault = Fault(self.cause, self.remedy, self.line, self.subject)
        fault.origin = self.origin or (value if isinstance(value, Origin) else origin_of(value))
        fault.shared = self.shared or shared
        return fault

    def as_problem(self, origin: Origin | None = None, severity: Severity = "error") -> Problem:
        """`origin` is for a fault that has none of its own."""
        problem = Problem(
            severity, self.cause, self.remedy, _subject=self.subject, _shared=self.shared
        )
        if origin := self.origin or origin:
            return replace(problem, file=origin.file, line=self.line or origin.line, key=origin.key)
        return problem


class blaming:
    """A Fault in this block is about `value`, which is an Origin or a text from a game file.

    A class, since a `contextmanager` is too slow to enter for every element of every card.
    """

    def __init__(self, value: object, shared: bool = False) -> None:
        self._value, self._shared = value, shared

    def __enter__(self) -> None:
        pass

    def __exit__(self, kind: object, error: BaseException | None, traceback: object) -> None:
        if isinstance(error, Fault):
            raise error.about(self._value, self._shared) from None


def as_fault(problem: Problem) -> Fault:
    """To stop work that a known problem spoils. It is told once, however often it is raised."""
    origin = Origin(problem.file or "", problem.line, (problem.key,) if problem.key else ())
    return Fault(problem.cause, problem.remedy).about(origin, shared=True)


def problem_at(origin: Origin, severity: Severity, cause: str, remedy: str) -> Problem:
    return Problem(severity, cause, remedy, origin.file, origin.line, origin.key)


def located(problem: Problem, origin: Origin) -> Problem:
    """At `origin`, unless it has a place already."""
    if problem.file:
        return problem
    return replace(problem, file=origin.file, line=origin.line, key=origin.key)


def each_once(problems: Iterable[Problem]) -> tuple[Problem, ...]:
    """A fault in what cards share is one problem, however many of them meet it."""
    no_card: dict[str, Any] = dict.fromkeys(("card", "card_id", "card_file", "row", "size"))
    return tuple(dict.fromkeys(replace(p, **no_card) if p._shared else p for p in problems))


class GameError(Exception):
    """Faults in a game or its files, which stop the work."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(summarise(problems)))
        self.problems, self.notes = tuple(errors_and_warnings(problems)), tuple(notes(problems))


class UsageError(ValueError):
    """A wrong call: the game is sound, but the request is not."""


@contextmanager
def as_usage_error() -> Iterator[None]:
    """A Fault in here is in what the caller asked for, not in the game."""
    try:
        yield
    except Fault as fault:
        raise UsageError(f"{fault.cause[:1].upper()}{fault.cause[1:]}. {fault.remedy}") from None


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def errors_and_warnings(problems: Iterable[Problem]) -> list[Problem]:
    """What fails `--strict`."""
    return [problem for problem in problems if problem.severity != "note"]


def notes(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "note"]


def as_record(problem: Problem) -> dict[str, Any]:
    return {key: value for key, value in asdict(problem).items() if not key.startswith("_")}


def summarise(problems: Iterable[Problem]) -> list[str]:
    """One line for each cause, with all its places."""
    return [_one_line(group) for group in by_cause(problems)]


def by_cause(problems: Iterable[Problem]) -> list[list[Problem]]:
    """Errors come first."""
    alike: dict[Hashable, list[Problem]] = {}
    for problem in problems:
        cause = problem._subject or (problem.cause, problem.remedy, problem.file, problem.key)
        alike.setdefault((problem.severity, cause), []).append(problem)
    return sorted(alike.values(), key=lambda group: get_args(Severity).index(group[0].severity))


def _one_line(group: list[Problem]) -> str:
    first, also = first_and_others(group)
    return f"{first} [{also}]" if also else str(first)


def first_and_others(group: list[Problem]) -> tuple[Problem, str]:
    """Of problems with one cause: the one to tell of, and in words where else it is met."""
    # The rarest place comes first: an element that lists the whole deck meets one bad cell on
    # every card, while the element that shows that cell meets it only on the right one.
    met = Counter((problem.file, problem.key) for problem in group)
    first, *rest = sorted(group, key=lambda problem: met[problem.file, problem.key])
    sizes = dict.fromkeys(problem.size for problem in group if problem.size)
    cards = dict.fromkeys(_card(other) for other in rest if _card(other) != _card(first))
    places = dict.fromkeys(_other_place(other, first) for other in rest)
    parts = (
        ("size", listing(sizes)),
        ("also on", listing(filter(None, cards), 5)),
        ("also at", listing(filter(None, places), 8)),
    )
    return first, "; ".join(f"{lead} {names}" for lead, names in parts if names)


def _card(problem: Problem) -> str | None:
    if problem.card and problem.row:
        return f"{problem.card} (row {problem.row})"
    return f"row {problem.row}" if problem.row else problem.card


def _other_place(problem: Problem, first: Problem) -> str:
    """Where it is in the game's files, as far as that differs from `first`."""
    if (problem.file, problem.line, problem.key) == (first.file, first.line, first.key):
        return ""
    if problem._is_in_its_table:
        return ""  # Its row has said so.
    file = problem.file if problem.file != first.file else None
    line = f"line {problem.line}" if problem.line else None
    return " ".join(filter(None, (file, problem.key, line)))
