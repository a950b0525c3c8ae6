"""A pack as its files describe it, before its icons are cleaned."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.icons.cleaning import Colors, clean_svg
from cardgen.icons.model import Icon, Pack
from cardgen.icons.words import words_of

_LONGEST_LINE = 200


class DraftIcon(NamedTuple):
    """`place` is its file or its name, for messages. `group` tells apart icons of one name."""

    place: str
    name: str
    read: Callable[[], bytes]
    group: str = ""
    author: str = ""
    aliases: tuple[str, ...] = ()


@dataclass(frozen=True)
class PackDraft:
    name: str
    title: str
    author: str
    licence: str
    colors: Colors
    icons: list[DraftIcon]

    def cleaned(self, name: str) -> tuple[Pack, list[Message]]:
        """Make the pack, and say why each icon that is not in it was left out."""
        icons, drawings, skipped = list[Icon](), dict[str, bytes](), list[Message]()
        last_numbers: dict[str, int] = {}
        for draft in self.icons:
            try:
                svg = clean_svg(draft.read(), one_line(draft.place), self.colors)
            except InputError as error:
                skipped.append(error.message)
                continue
            key = stem = "/".join(filter(None, (slug(draft.group), slug(draft.name) or "icon")))
            if drawings.get(key) == svg:  # The same icon, downloaded in other colours.
                continue
            while key in drawings:
                last_numbers[stem] = last_numbers.get(stem, 1) + 1
                key = f"{stem}-{last_numbers[stem]}"
            drawings[key] = svg
            aliases = tuple(map(_spoken, draft.aliases))
            icons.append(Icon(name, key, _spoken(draft.name), one_line(draft.author), aliases))
        icons.sort(key=lambda icon: icon.name)
        title, author, licence = map(one_line, (self.title, self.author, self.licence))
        pack = Pack(name, title or name, tuple(icons), lambda i: drawings[i.key], author, licence)
        return pack, skipped


def one_line(text: str) -> str:
    """Make a stranger's text fit to show and to print."""
    shown = "".join(c if c.isprintable() else " " for c in text[:_LONGEST_LINE])
    return " ".join(shown.split())


def _spoken(name: str) -> str:
    return " ".join(words_of(one_line(name))) or "icon"
