"""Errors and warnings that name their place, their cause and a remedy."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, replace
from difflib import get_close_matches
from typing import Literal

Severity = Literal["error", "warning"]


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

    @property
    def place(self) -> str:
        source = f"{self.file}:{self.line}" if self.line else self.file
        row = f"{self.card_file} row {self.row}" if self.row else self.card_file
        card = f'card "{self.card}"' if self.card is not None else None
        return ", ".join(part for part in (row, card, source, self.key) if part)

    def __str__(self) -> str:
        place = f"{self.place}: " if self.place else ""
        return f"{self.severity}: {place}{self.cause}. {self.remedy}"


class Fault(Exception):
    """Bad input, raised by code that does not know where the input came from."""

    def __init__(self, cause: str, remedy: str, line: int | None = None) -> None:
        super().__init__(f"{cause}. {remedy}")
        self.cause, self.remedy, self.line = cause, remedy, line

    def at(self, file: str | None, key: str | None = None) -> Problem:
        return Problem("error", self.cause, self.remedy, file, self.line, key)


class GameError(Exception):
    """Faults in a game or its files, which stop the work."""

    def __init__(self, *problems: Problem) -> None:
        super().__init__("\n".join(summarise(problems)))
        self.problems = problems


class UsageError(ValueError):
    """A wrong call: the game is sound, but the request is not."""


@contextmanager
def wrong_call() -> Iterator[None]:
    """A Fault in here is in what the caller asked for, not in the game."""
    try:
        yield
    except Fault as fault:
        raise UsageError(f"{fault.cause[:1].upper()}{fault.cause[1:]}. {fault.remedy}") from None


def errors(problems: Iterable[Problem]) -> list[Problem]:
    return [problem for problem in problems if problem.severity == "error"]


def summarise(problems: Iterable[Problem]) -> list[str]:
    """One line a fault, errors first. A fault that many cards share is told once."""
    alike: dict[Problem, list[Problem]] = {}
    for problem in problems:
        common = replace(problem, size=None)
        if problem.card_id is not None:
            common = replace(common, card=None, card_id=None, card_file=None, row=None)
        alike.setdefault(common, []).append(problem)
    groups = sorted(alike.values(), key=lambda group: group[0].severity)
    return [f"{group[0]}{_also(group)}" for group in groups]


def _also(group: list[Problem]) -> str:
    cards = list({problem.card_id: problem for problem in group}.values())[1:]
    others = [
        f"{other.card} (row {other.row})" if other.row else str(other.card) for other in cards
    ]
    sizes = list(dict.fromkeys(problem.size for problem in group if problem.size))
    notes = [f"size {listing(sizes)}"] if sizes else []
    notes += [f"also on {listing(others, 5)}"] if others else []
    return f" [{'; '.join(notes)}]" if notes else ""


def listing(names: Iterable[str], most: int = 16) -> str:
    names = list(names)
    rest = f" and {len(names) - most:,} more" if len(names) > most else ""
    return ", ".join(names[:most]) + rest


def plural(count: int, noun: str) -> str:
    return f"{count:,} {noun}{'' if count == 1 else 's'}"


def suggest(name: str, known: Iterable[str]) -> str:
    """A remedy for a name that is not known: the nearest one, or else the choices."""
    choices = {choice.casefold(): choice for choice in known}
    if near := get_close_matches(name.casefold()[:80], choices, 1, 0.61):
        return f'Did you mean "{choices[near[0]]}"?'
    return f"Use one of: {listing(choices.values())}." if choices else "None is defined: add it."
