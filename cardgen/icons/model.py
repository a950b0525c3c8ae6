"""An icon, and the pack that it is in."""

from collections.abc import Callable
from dataclasses import dataclass, field
from typing import NamedTuple

BUILT_IN = "noto"


class Icon(NamedTuple):
    """`key` is unique in the pack, as "lorc/anvil" is. `aliases` are its other names."""

    pack: str
    key: str
    name: str
    author: str = ""
    aliases: tuple[str, ...] = ()
    character: str = ""

    @property
    def id(self) -> str:
        return f"{self.pack}:{self.key}"


@dataclass(frozen=True, eq=False)
class Pack:
    """`name` is for ids and commands. `given_credit` is the user's, in place of the pack's own."""

    name: str
    title: str
    icons: tuple[Icon, ...] = field(repr=False)
    read_svg: Callable[[Icon], bytes] = field(repr=False)
    author: str = ""
    licence: str = ""
    given_credit: str = ""

    @property
    def count(self) -> int:
        return len(self.icons)

    @property
    def is_built_in(self) -> bool:
        return self.name == BUILT_IN

    @property
    def credit(self) -> str:
        """The credit of the pack as a whole. It is empty if nobody is known to credit."""
        return self.credit_of(self.author)

    def credit_of(self, author: str) -> str:
        """Write "author (pack, licence)", the form in which printed credits are merged."""
        if self.given_credit or not self.licence:
            return self.given_credit or (f"{author} ({self.title})" if author else "")
        if not author:
            return f"{self.title} ({self.licence})"
        return f"{author} ({self.title}, {self.licence})"
