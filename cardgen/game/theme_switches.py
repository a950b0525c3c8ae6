"""A theme's `hide` and `show`: which elements they name."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from cardgen.game.schema.game_file import Theme
from cardgen.origins import origin_of
from cardgen.phrases import suggest
from cardgen.problems import Problem, problem_at


class Switches(NamedTuple):
    hide: tuple[str, ...]
    show: tuple[str, ...]


def names_for(layouts: Iterable[str], path: Sequence[str]) -> set[str]:
    """An element's own name, and that name after its groups' and then a layout's."""
    return {
        ".".join((layout, *path)[start:]) for layout in layouts for start in range(len(path) + 1)
    }


def is_shown_by(themes: Sequence[Switches], names: set[str]) -> bool | None:
    """The last theme that names the element decides. None if none does."""
    for theme in reversed(themes):
        for shown, listed in ((True, theme.show), (False, theme.hide)):
            if not names.isdisjoint(listed):
                return shown
    return None


def unknown_switches(themes: Iterable[Theme], names: set[str]) -> Iterator[Problem]:
    for name in (name for theme in themes for name in (*theme.hide, *theme.show)):
        if name not in names and (origin := origin_of(name)):
            cause = f'no element is called "{name}"'
            yield problem_at(origin, "warning", cause, suggest(name, sorted(names)))
