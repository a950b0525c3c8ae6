"""The files of a new game folder: a copy of a bundled game, or a deck of finished pictures."""

import json
import re
import unicodedata
from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Sequence
from itertools import chain, count
from pathlib import PurePath, PurePosixPath

from cardgen.core import limits
from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.file_names import portable_name, slug
from cardgen.core.phrases import suggest
from cardgen.core.shapes.card_shape import CardSize
from cardgen.game.schema.json_schema import json_schema
from cardgen.host import bundled
from cardgen.host.folder import File, visible_files
from cardgen.host.interface import Host
from cardgen.pictures.svg.metadata import picture_without_metadata
from cardgen.scaffold.from_pictures.likeliest_size import typed_size
from cardgen.scaffold.from_pictures.pdf_decks import PicturePage
from cardgen.scaffold.from_pictures.pictured_deck import PicturedCard
from cardgen.scaffold.from_table.workbook_copy import with_pictures_stripped
from cardgen.source.tables.csv_writing import csv_bytes
from cardgen.source.writing.toml_writing import value_text

SCHEMA_FILE = "game.schema.json"
# Up to any id in a sprite sheet. A path with a placeholder names no one file, and stays bundled.
_ART = re.compile(rb'"assets:(art/[^"#{]+)(?=["#])')

# A picture is read only when its turn comes to be copied.
Contents = dict[str, bytes | File]


def with_schema(files: Contents) -> Contents:
    game = files[bundled.GAME_FILE]
    assert isinstance(game, bytes)
    return files | {
        bundled.GAME_FILE: f"#:schema ./{SCHEMA_FILE}\n".encode() + game,
        SCHEMA_FILE: json.dumps(json_schema(), indent=1).encode(),
    }


def starting_points() -> dict[str, PurePath]:
    """The bundled games, and the starter."""
    return bundled.games() | {"blank": bundled.BLANK}


def copy_of(host: Host, name: str) -> Contents:
    """With the bundled artwork that it uses copied in, so that it can be edited."""
    games = starting_points()
    if name not in games:
        raise worded_usage_error(f'There is no game "{name}" to start from. {suggest(name, games)}')
    folder = host.path(games[name])
    own = {path.as_posix(): (folder / path).read_bytes() for path in visible_files(folder)}
    tomls = [path for path in own if path.endswith(".toml")]
    sources = {source.decode() for path in tomls for source in _ART.findall(own[path])}
    places = _places_for(sorted(sources), own)
    art: Contents = {place: bundled.read_bytes(bundled.ASSETS / s) for s, place in places.items()}
    for path in tomls:
        own[path] = _ART.sub(lambda found: f'"{places[found[1].decode()]}'.encode(), own[path])
    return with_schema(art | own)


def _places_for(sources: Sequence[str], taken: Collection[str]) -> dict[str, str]:
    """Directly in art/, unless two would have the same name there."""
    flat = {source: f"art/{PurePath(source).name}" for source in sources}
    uses = Counter((*flat.values(), *taken))
    return {source: place if uses[place] == 1 else source for source, place in flat.items()}


def deck_of(cards: Sequence[PicturedCard], title: str, size: CardSize) -> Contents:
    sides = (side for card in cards for side in (card.front, card.back) if side)
    places = _places_in_art(dict.fromkeys(side.file for side in sides))

    def cell(side: PicturePage | None) -> str:
        return places[side.file] + (f"#{side.page}" if side.page else "") if side else ""

    rows = ((card.name, card.copies, cell(card.front), cell(card.back)) for card in cards)
    table = csv_bytes([("name", "count", "picture", "back_picture"), *rows])
    template = bundled.read_text(bundled.LAYOUTS / "from-images.toml")
    values = {'"TITLE"': title, '"SIZE"': typed_size(size.name)}
    game = re.sub("|".join(values), lambda at: value_text(values[at[0]]), template)
    files: Contents = {place: file for file, place in places.items()}
    return with_schema(files | {bundled.GAME_FILE: game.encode(), "cards.csv": table})


def _places_in_art(files: Iterable[File]) -> dict[File, str]:
    """Give each a name of its own that every system allows."""
    places, taken = {}, set()
    for file in files:
        path = PurePosixPath(unicodedata.normalize("NFC", file.name))
        first = portable_name(slug(path.stem) or "card")
        stems = chain([first], (f"{first}-{number}" for number in count(2)))
        taken.add(stem := next(stem for stem in stems if stem not in taken))
        places[file] = f"art/{stem}{path.suffix.lower()}"
    return places


def read_out(files: Contents) -> Iterator[tuple[str, bytes]]:
    """Give each file's bytes. The user's pictures lose their metadata, since folders get shared."""
    for name, source in files.items():
        if isinstance(source, File):
            data = source.read(limits.PICTURE_BYTES)
            yield name, picture_without_metadata(data, source.name, source)
        else:
            yield name, with_pictures_stripped(source, name)
