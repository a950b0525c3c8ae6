"""Everything that cardgen says to its user, as a code and arguments, and the wording of each.

The TOML files beside this one are the catalogue. Each table is a code, with a `text` and perhaps a
`remedy`. Under `preview` or `studio` it may word either for the page, which has controls in place
of flags and keys. Under `document` it is worded for a checklist or a pack's notes, whose reader may
have neither. The studio and documents use the preview's wording where they have none of their own.

A template is a format string with a few more specifications, whose choices are templates too:

    {names:list}  {names:list 3}    a, b, c and 2 more
    {names:quoted}                  "a", "b", "c"
    {names:joined  or }             a or b or c
    {number:count card}             1 card, 2,000 cards
    {number:plural is|are}          by a number, or by the length of a list
    {flag:if yes|no}                the second choice may be left out
    {kind:select png=a|svg=b|c}     the last choice may have no key, and serves for any other
    {name:suggest known|otherwise}  the nearest of the argument `known`; else the choices
    {inner}  {inner:remedy}         an argument that is a Message itself
"""

from collections.abc import Hashable, Iterable, Iterator, Mapping, Sized
from dataclasses import dataclass
from functools import cache
from numbers import Number
from string import Formatter
from typing import Any, Literal

from cardgen.core.phrases import listing, plural, suggest

Audience = Literal["command", "preview", "studio", "document"]
_WORDINGS = {
    "command": (),
    "preview": ("preview",),
    "studio": ("studio", "preview"),
    "document": ("document", "preview"),
}


@dataclass(frozen=True, slots=True, init=False)
class Message:
    """Something to say. It becomes a sentence only when it is shown."""

    code: str
    arguments: tuple[tuple[str, Any], ...]

    def __init__(self, code: str, /, **arguments: object) -> None:
        frozen = tuple((name, _frozen(arguments[name])) for name in sorted(arguments))
        object.__setattr__(self, "code", code)
        object.__setattr__(self, "arguments", frozen)

    def get(self, name: str) -> Any:
        return dict(self.arguments).get(name)

    def text(self, audience: Audience = "command") -> str:
        return self._filled("text", audience)

    def remedy(self, audience: Audience = "command") -> str:
        return self._filled("remedy", audience)

    def sentences(self, audience: Audience = "command") -> str:
        """Return the text and the remedy, to stand alone. A user's own word gets no capital."""
        text, remedy = self._filled("text", audience, capital=True), self.remedy(audience)
        return f"{text}. {remedy}" if remedy else text

    def __str__(self) -> str:
        return self.text()

    def _filled(self, part: str, audience: Audience, capital: bool = False) -> str:
        entry = catalogue()[self.code]
        wordings = (*(entry.get(name, {}) for name in _WORDINGS[audience]), entry)
        template = next((wording[part] for wording in wordings if part in wording), "")
        return _TemplateFiller(dict(self.arguments), audience).fill(template, capital)


def _frozen(value: object) -> Hashable:
    """Reduce an argument to plain data, so that a message can be compared, copied and pickled."""
    if value is None or isinstance(value, Number | Message):
        return value
    if isinstance(value, str) or not isinstance(value, Iterable):
        return str(value)
    return tuple(map(_frozen, value))


@cache
def catalogue() -> dict[str, dict[str, Any]]:
    """Read every entry, the first time that something has to be said."""
    from importlib.resources import files

    import tomli

    parts = (file for file in files(__name__).iterdir() if file.name.endswith(".toml"))
    tables = (tomli.loads(file.read_text(encoding="utf-8")) for file in parts)
    return {code: entry for table in tables for code, entry in table.items()}


@dataclass(frozen=True)
class _TemplateFiller:
    """Only templates are parsed, so a brace or a bar in an argument stays as it is."""

    arguments: Mapping[str, Any]
    audience: Audience

    def fill(self, template: str, capital: bool = False) -> str:
        """Fill in a template. With `capital` it starts with one, even if that is in a choice."""
        pieces = []
        template = template[:1].upper() + template[1:] if capital else template
        for literal, name, specification, conversion in Formatter().parse(template):
            pieces.append(literal)
            if name is not None:
                value = Formatter().convert_field(self.arguments[name], conversion)
                pieces.append(self._field(value, specification or "", capital and not any(pieces)))
        return "".join(pieces)

    def _field(self, value: Any, specification: str, capital: bool) -> str:
        kind, _, rest = specification.partition(" ")
        first, second, *_ = *choices_in(rest), ""
        match kind:
            case "list":
                return listing(map(self._text, value), int(rest or 16))
            case "quoted":
                return listing((f'"{self._text(each)}"' for each in value), int(rest or 16))
            case "joined":
                return rest.join(map(self._text, value))
            case "count":
                return plural(_number(value), self.fill(rest))
            case "plural":
                return self.fill(first if _number(value) == 1 else second, capital)
            case "if":
                return self.fill(first if value else second, capital)
            case "select":
                return self.fill(_selected(str(value), rest), capital)
            case "suggest":
                return suggest(value, self.arguments[first], self.fill(second))
            case "remedy":
                return str(value.remedy(self.audience))
        return format(value, specification) if specification else self._text(value)

    def _text(self, value: object) -> str:
        return value.text(self.audience) if isinstance(value, Message) else str(value)


def _number(value: int | Sized) -> int:
    return len(value) if isinstance(value, Sized) else value


def _selected(key: str, choices: str) -> str:
    *keyed, last = choices_in(choices)
    found = next((choice for choice in keyed if choice.startswith(f"{key}=")), last)
    return found.removeprefix(f"{key}=")


def choices_in(specification: str) -> Iterator[str]:
    """Split at each bar that is not inside a field."""
    depth = start = 0
    for index, character in enumerate(specification):
        depth += (character == "{") - (character == "}")
        if character == "|" and not depth:
            yield specification[start:index]
            start = index + 1
    yield specification[start:]
