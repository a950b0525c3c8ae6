"""The names under which a game's artwork can be replaced."""

from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from cardgen.game.model import Card, Game
from cardgen.game.nodes import Node
from cardgen.game.placeholders import fill
from cardgen.game.schema.elements import ImageSpec
from cardgen.game.slugs import slug
from cardgen.problems import Fault
from cardgen.source.folder import PICTURE_ENDINGS, find, without_fragment


@lru_cache(maxsize=4096)
def art_name(source: str) -> str:
    """The name of a picture: "art/Red Dragon.png" is "red-dragon", and "a.svg#axe" is "axe"."""
    if (file := without_fragment(source)) != source:
        return slug(source.removeprefix(file))
    path = PurePosixPath(source.replace("\\", "/"))
    return slug(path.stem if path.suffix.lower() in PICTURE_ENDINGS else path.name)


def picture_names(game: Game) -> list[str]:
    """The names in [art], then those of the files that the layouts use."""
    return list(
        dict.fromkeys(
            filter(None, map(art_name, (*game.art.named, *_in_layouts(game.nodes, game.printed))))
        )
    )


def picture_files(game: Game) -> Iterator[Path]:
    """Every picture that it names, whether or not any card at this size shows it."""
    yield from (file.path for file in game.art.replaced.values())
    named = (art.src for art in game.art.named.values())
    for source in (*named, *_in_layouts(game.nodes, game.printed)):
        with suppress(Fault):
            yield find(game.root, without_fragment(source)).path


def _in_layouts(nodes: Iterable[Node], cards: Sequence[Card]) -> list[str]:
    sources: dict[str, None] = {}
    for template in dict.fromkeys(n.spec.src for n in nodes if isinstance(n.spec, ImageSpec)):
        for card in cards if "{" in template else cards[:1]:
            with suppress(Fault):  # Preflight reports a missing column.
                sources[fill(template, card.cells)] = None
    return list(sources)


def whole_backs(game: Game) -> list[str]:
    """Backs with no picture of their name: a file of that name replaces the whole side."""
    pictures = picture_names(game)
    backs = dict.fromkeys(card.back for card in game.cards)
    return [back for back in backs if slug(back) not in pictures]


def art_names(game: Game) -> list[str]:
    return picture_names(game) + [slug(back) for back in whole_backs(game)]
