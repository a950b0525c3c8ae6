"""Find the layouts that a rulesheet's {{layout}} directives draw."""

import re
from collections.abc import Iterator
from contextlib import suppress

from cardgen.core.diagnostics import InputError
from cardgen.rulesheet.directives.card_display import positive_length
from cardgen.rulesheet.markdown.inline_reader import DIRECTIVE

_WORD = re.compile(r"""(?:"[^"]*"|'[^']*'|[^\s"'])+""")


def directives_drawing(text: str, layout: str) -> Iterator[tuple[slice, dict[str, str]]]:
    """Yield where each directive that draws a layout has its name, and the directive's settings."""
    for directive in DIRECTIVE.finditer(text):
        words = list(_WORD.finditer(text, *directive.span(1)))
        plain = [word for word in words if "=" not in word[0]]
        if plain[1:] and plain[0][0].casefold() == "layout" and _unquoted(plain[1][0]) == layout:
            settings = (word[0].partition("=") for word in words if word not in plain)
            yield slice(*plain[1].span()), {key: _unquoted(value) for key, _, value in settings}


def directive_size(text: str, layout: str) -> tuple[float, float] | None:
    """Return the size at which the rules first draw a layout, if they do."""
    for _, settings in directives_drawing(text, layout):
        with suppress(InputError, KeyError):
            return positive_length(settings["width"]), positive_length(settings["height"])
    return None


def _unquoted(word: str) -> str:
    return word.strip("\"'")
