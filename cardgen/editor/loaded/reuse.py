"""Decide what a new version of a game may take over from what the one before it has drawn."""

from collections.abc import Hashable, Mapping
from typing import NamedTuple

from cardgen.core.file_names import folded_name
from cardgen.core.memo import Memo
from cardgen.game.load import GameDefinition
from cardgen.game.model import Game
from cardgen.host.bundled import ASSETS
from cardgen.pictures.library import PRINT_DPI
from cardgen.proof.drawing_cache import DrawingCache
from cardgen.proof.game_proof import make_resources


class Drawing(NamedTuple):
    """A version's cache, with all that its sides are made from, apart from the cards' cells.

    `files` has the stamp of each file that might be a picture or a font, by its path.
    """

    cache: DrawingCache
    settings: object
    files: Mapping[str, Hashable]


def start_drawing(
    definition: GameDefinition,
    game: Game,
    stamps: Mapping[str, Hashable],
    memo: Memo,
    earlier: Drawing | None,
) -> Drawing:
    """Make a version's cache. `stamps` are those of its folders' files, from before it was read."""
    settings = definition.files, game.edition, game.layouts, game.art
    markdown = [game.markdown.file.path] if game.markdown and game.markdown.file else []
    # On a Mac, a game may spell a file's name otherwise than the disk.
    loaded = {folded_name(str(path)) for path in (*game.sources, *markdown)}
    files = {path: stamp for path, stamp in stamps.items() if folded_name(path) not in loaded}
    if earlier is None:
        return Drawing(DrawingCache(game, make_resources(game, PRINT_DPI), memo), settings, files)
    old, has_same_files = earlier.cache.resources, _has_same_files(earlier, files)
    fonts = old.typesetter.fonts if has_same_files else None
    cache = DrawingCache(game, make_resources(game, PRINT_DPI, old.pictures, fonts), memo)
    if has_same_files and settings == earlier.settings:
        cache.take_over_sides(earlier.cache)
    return Drawing(cache, settings, files)


def _has_same_files(earlier: Drawing, files: Mapping[str, Hashable]) -> bool:
    """Tell whether no picture or font can have changed. One in a hidden folder has no stamp."""
    resources = earlier.cache.resources
    read = (*resources.pictures.paths(), *resources.typesetter.fonts.paths())
    stamped = set(map(folded_name, files))
    return files == earlier.files and all(
        folded_name(str(path)) in stamped or path.pure.is_relative_to(ASSETS) for path in read
    )
