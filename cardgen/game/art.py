"""Name a game's pictures, and replace them with the files of an --art folder."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from difflib import get_close_matches
from pathlib import PurePath, PurePosixPath

from cardgen.core.diagnostics import Diagnostic, InputError, Severity
from cardgen.core.file_kinds import (
    PDF_ENDINGS,
    PICTURE_ENDINGS,
    PICTURE_KINDS,
    UNREAD_ENDINGS,
    unread_kind_error,
    without_fragment,
)
from cardgen.core.file_names import slug
from cardgen.core.origins import Origin
from cardgen.game.element_tree import ElementNode, ElementSpec, Layout, all_nodes
from cardgen.game.model import Card, Game
from cardgen.game.rows import fill_template
from cardgen.host.confined_files import ConfinedFile, find, visible_files
from cardgen.host.interface import HostPath

# People convert these to PNG or JPEG, and leave them beside the result. The later, the less wanted.
_ORIGINALS = ((".avif", ".gif", ".bmp", ".jfif", ".jpe", ".apng"), PDF_ENDINGS, UNREAD_ENDINGS)


def art_name(source: str) -> str:
    """Return the name under which a picture can be replaced.

    "art/Red Dragon.png" is "red-dragon", "a.svg#axe" is "axe", and "art.pdf#3" is "art-3".
    """
    file = without_fragment(source)
    path, fragment = PurePosixPath(file.replace("\\", "/")), source.removeprefix(file)
    if fragment:
        return slug(path.stem + fragment if path.suffix.lower() in PDF_ENDINGS else fragment)
    return slug(path.stem if path.suffix.lower() in PICTURE_ENDINGS else path.name)


def picture_names(game: Game) -> list[str]:
    """Return the names in [art], then those of the files that the layouts use."""
    return list(
        dict.fromkeys(filter(None, map(art_name, (*game.art.named, *_sources_in_layouts(game)))))
    )


def picture_files(game: Game) -> Iterator[HostPath]:
    """Yield every picture file that the game names, whether or not a card shows it."""
    yield from (file.path for file in game.art.replaced.values())
    named = (art.src for art in game.art.named.values())
    for source in (*named, *_sources_in_layouts(game)):
        with suppress(InputError):
            yield find(game.root, without_fragment(source)).path


def _sources_in_layouts(game: Game) -> list[str]:
    pictures = (picture for node in game.nodes for picture in node.spec.pictures())
    sources: dict[str, None] = {}
    for template, optional in dict.fromkeys(pictures):
        cards = (
            (*game.cards, *_reference_cards_showing(template, game)) if optional else game.printed
        )
        for card in cards if "{" in template else cards[:1]:
            with suppress(InputError):  # Preflight reports a missing column.
                sources[fill_template(template, card.cells)] = None
    return list(sources)


def _reference_cards_showing(template: str, game: Game) -> Iterator[Card]:
    """Yield the reference cards whose layouts have a picture with this `src`.

    The others are left out, or the faces' optional pictures would add a useless name for each.
    """
    for card in (card for deck in game.decks for card in deck.reference):
        sides = card.layout, card.back
        own = ({n: each[n] for n in sides if n in each} for each in game.layouts.values())
        if any(each.template == template for n in all_nodes(own) for each in n.spec.pictures()):
            yield card


def replaceable_backs(game: Game) -> list[str]:
    """Return the backs that have no picture of their name, so that a file replaces the side."""
    pictures = picture_names(game)
    backs = dict.fromkeys(card.back for card in game.cards)
    return [back for back in backs if slug(back) not in pictures]


def art_names(game: Game) -> list[str]:
    return picture_names(game) + [slug(back) for back in replaceable_backs(game)]


def replaceable_fronts(game: Game) -> dict[str, Card]:
    """Return the cards by the name of the file that replaces each one's front, if it is unique."""
    names = [slug(f"{card.id}-face") for card in game.printed]
    uses = Counter((*names, *art_names(game)))
    return {name: card for name, card in zip(names, game.printed, strict=True) if uses[name] == 1}


def replace_art(
    folder: HostPath, game: Game, image: type[ElementSpec]
) -> tuple[Game, list[Diagnostic]]:
    """Return the game with the folder's pictures in place of its own.

    `image` is the kind of element that shows a picture of a whole side.
    """
    faces = replaceable_fronts(game)
    files, diagnostics = _replacement_files(folder, dict.fromkeys((*art_names(game), *faces)))
    backs = {
        name: _whole_side(name, files[slug(name)], image)
        for name in replaceable_backs(game)
        if slug(name) in files
    }
    # A front's layout is shared, so a card with a face of its own gets a new one. The prefix only
    # keeps that apart from the game's layouts: `replaces_side` is what marks it.
    new_fronts = {faces[name].id: f"--art {name}" for name in files if name in faces}
    fronts = {new_fronts[faces[n].id]: _whole_side(n, files[n], image) for n in files if n in faces}
    layouts = {shape: {**own, **backs, **fronts} for shape, own in game.layouts.items()}
    game = replace(game, art=game.art._replace(replaced=files), layouts=layouts)
    return _with_front_layouts(game, new_fronts) if new_fronts else game, diagnostics


def _with_front_layouts(game: Game, by_id: Mapping[str, str]) -> Game:
    def changed(cards: Iterable[Card]) -> tuple[Card, ...]:
        return tuple(
            replace(card, layout=by_id[card.id], numbered=changed(card.numbered))
            if card.id in by_id
            else card
            for card in cards
        )

    decks = {
        deck: replace(deck, cards=changed(deck.cards), reference=changed(deck.reference))
        for deck in game.decks
    }
    return replace(game, decks=tuple(decks.values()), dealt_deck=decks[game.dealt_deck])


def _whole_side(name: str, file: ConfinedFile, image: type[ElementSpec]) -> Layout:
    origin = Origin(file.name) / name
    spec = image.model_validate({"type": "image", "src": name, "fit": "card"})
    return Layout(origin, (ElementNode(spec, origin, {}, replaces_side=True),))


def _replacement_files(
    folder: HostPath, names: Collection[str]
) -> tuple[dict[str, ConfinedFile], list[Diagnostic]]:
    """Return the folder's pictures by art name, and report each file that is not used."""
    found, diagnostics = dict[str, ConfinedFile](), list[Diagnostic]()
    paths = visible_files(folder)
    if not paths:
        diagnostics.append(Diagnostic.warning("art-folder-empty", Origin(str(folder))))
    for path in sorted(paths, key=_precedence):
        name, origin = slug(path.stem), Origin((folder / path).as_posix())
        if name in found and _precedence(path) > _precedence(found[name].path):
            diagnostics.append(Diagnostic.note("art-superseded", origin, used=found[name].name))
        elif unread := unread_kind_error(path.name):
            severity: Severity = "error" if name in names else "warning"
            diagnostics.append(unread.as_diagnostic(origin, severity))
        elif path.suffix.lower() not in PICTURE_ENDINGS:
            diagnostics.append(Diagnostic.warning("art-not-a-picture", origin, kinds=PICTURE_KINDS))
        elif name not in names:
            nearest = next(iter(get_close_matches(name, names, 1, 0)), "")
            diagnostics.append(
                Diagnostic.warning("art-file-unknown", origin, name=name, nearest=nearest)
            )
        elif name in found:
            diagnostics.append(
                Diagnostic.error("art-replaced-twice", origin, name=name, other=found[name].name)
            )
        else:
            try:
                file = find(folder.resolve(), path.as_posix())
                found[name] = ConfinedFile(file.path, file.root, origin.file)
            except InputError as error:
                diagnostics.append(error.as_diagnostic(origin))
    return found, diagnostics


def _precedence(path: HostPath | PurePath) -> int:
    """Order the files of one name: an export comes before the file that it was made from."""
    ending = path.suffix.lower()
    return next((rank for rank, endings in enumerate(_ORIGINALS, 1) if ending in endings), 0)
