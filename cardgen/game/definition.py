"""All that a game's own files say, before any card table is read."""

from collections.abc import Iterator, Mapping
from contextlib import contextmanager
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, GameError
from cardgen.core.origins import Origin
from cardgen.core.shapes.card_shape import CardShape
from cardgen.game.deck_settings import DeckDefinition, decks_in
from cardgen.game.game_files import SettingsFile, read_game_file, read_included
from cardgen.game.layouts import layouts_in
from cardgen.game.model import Rules
from cardgen.game.nodes import Layouts
from cardgen.game.schema.game_file import GameFile, Theme
from cardgen.game.themes import chosen_theme, themes_in
from cardgen.host.interface import HostPath


class GameDefinition(NamedTuple):
    root: HostPath
    origin: Origin
    spec: GameFile
    files: list[SettingsFile]
    decks: list[DeckDefinition]
    layouts: Mapping[CardShape, Layouts]
    themes: tuple[str, ...]
    theme: Theme
    rules: Rules
    diagnostics: tuple[Diagnostic, ...]


def read_written(path: HostPath, theme: str = "default") -> GameDefinition:
    spec, origin, in_game_file = read_game_file(path)
    with also_telling(*in_game_file):
        included, in_included = read_included(path.parent, spec.include)
        decks, in_decks = decks_in(spec, origin)
    files = [SettingsFile(path.resolve(), origin, spec), *included]
    themes, in_themes = themes_in(files)
    chosen = chosen_theme(themes, theme)
    layouts, in_layouts = layouts_in(files, themes, theme)
    return GameDefinition(
        root=path.parent,
        origin=origin,
        spec=spec,
        files=files,
        decks=decks,
        layouts=layouts,
        themes=tuple(themes),
        theme=chosen,
        rules=Rules(origin, spec.ranking, spec.showdown, spec.tricks),
        diagnostics=(*in_game_file, *in_included, *in_decks, *in_layouts, *in_themes),
    )


@contextmanager
def also_telling(*earlier: Diagnostic) -> Iterator[None]:
    """A fault that stops the reading does not hide those that were found before it."""
    try:
        yield
    except GameError as error:
        raise GameError(*dict.fromkeys(earlier), *error.diagnostics) from None
