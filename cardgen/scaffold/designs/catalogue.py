"""Read the bundled designs. Each is a game whose sample cards have a column for each place."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import Any, NamedTuple

from cardgen.core.diagnostics import UsageError
from cardgen.host import bundled

_ORDER = ("fantasy", "scifi", "modern", "party", "study", "prototype")


class Design(NamedTuple):
    name: str
    folder: PurePath
    game: Mapping[str, Any]

    @property
    def title(self) -> str:
        return str(self.game["title"])

    @property
    def summary(self) -> str:
        return str(self.game["subtitle"])


def design_names() -> list[str]:
    return sorted(bundled.designs(), key=_ORDER.index)


def read_design(name: str) -> Design:
    if not (folder := bundled.designs().get(name)):
        raise UsageError("design-unknown", name=name, known=design_names())
    return Design(name, folder, bundled.read_toml(folder / bundled.GAME_FILE))
