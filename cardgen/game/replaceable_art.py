"""The names under which a game's artwork can be replaced."""

from collections import Counter
from collections.abc import Iterator
from contextlib import suppress
from functools import lru_cache
from pathlib import Path, PurePosixPath

from cardgen.game.model import Card, Game
from cardgen.game.nodes import nodes_in
from cardgen.game.placeholders import fill
from cardgen.game.schema.elements import ImageSpec
from cardgen.game.slugs import slug
from cardgen.problems import Fault
from cardgen.source.folder import PDF_ENDINGS, PICTURE_ENDINGS, find, without_fragment


@lru_cache(maxsize=4096)
def art_name(source: str) -> str:
    """The name of a picture: "art/Red Dragon.png" is "red-dragon", and "a.svg#axe" is "axe".

    A page has its file's name too: "art.pdf#3" is "art-3".
    """
    file = without_fragment(source)
    path, fragment = PurePosixPath(file.replace("\\", "/")), source.removeprefix(file)
    if fragment:
        return slug(path.stem + fragment if path.suffix.lower() in PDF_ENDINGS else fragment)
    return slug(path.stem if path.suffix.lower() in PICTURE_ENDINGS else path.name)


def picture_names(game: Game) -> list[str]:
    """The names in [art], then those of the files that the layouts use."""
    return list(dict.fromkeys(filter(None, map(art_name, (*game.art.named, *_in_layouts(game))))))


def picture_files(game: Game) -> Iterator[Path]:
    """Every picture that it names, whether or not any card at this size shows it."""
    yield from (file.path for file in game.art.replaced.values())
    named = (art.src for art in game.art.named.values())
    for source in (*named, *_in_layouts(game)):
        with suppress(Fault):
            yield find(game.root, without_fragment(source)).path


def _in_layouts(game: Game) -> list[str]:
    images = (node.spec for node in game.nodes if isinstance(node.spec, ImageSpec))
    sources: dict[str, None] = {}
    for template, optional in dict.fromkeys((image.src, image.optional) for image in images):
        cards = (*game.cards, *_reference_with(template, game)) if optional else game.printed
        for card in cards if "{" in template else cards[:1]:
            with suppress(Fault):  # Preflight reports a missing column.
                sources[fill(template, card.cells)] = None
    return list(sources)


def _reference_with(template: str, game: Game) -> Iterator[Card]:
    """So that the faces' optional pictures give no idle names to the reference cards."""
    for card in (card for deck in game.decks for card in deck.reference):
        sides = card.layout, card.back
        own = ({n: each[n] for n in sides if n in each} for each in game.layouts.values())
        if any(isinstance(n.spec, ImageSpec) and n.spec.src == template for n in nodes_in(own)):
            yield card


def whole_backs(game: Game) -> list[str]:
    """Backs with no picture of their name: a file of that name replaces the whole side."""
    pictures = picture_names(game)
    backs = dict.fromkeys(card.back for card in game.cards)
    return [back for back in backs if slug(back) not in pictures]


def art_names(game: Game) -> list[str]:
    return picture_names(game) + [slug(back) for back in whole_backs(game)]


def whole_faces(game: Game) -> dict[str, Card]:
    """By the name of the file that replaces each card's front, unless other art has that name."""
    names = [slug(f"{card.id}-face") for card in game.printed]
    uses = Counter((*names, *art_names(game)))
    return {name: card for name, card in zip(names, game.printed, strict=True) if uses[name] == 1}
