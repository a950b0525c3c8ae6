"""What there is to choose from: games, sizes, papers, export targets and printers."""

from pathlib import PurePath
from typing import NamedTuple

from cardgen.api.load import decks_named, load_game
from cardgen.api.printers import printers
from cardgen.api.requests import GameRequest
from cardgen.exports.targets import targets
from cardgen.game import sizes
from cardgen.game.art import art_names, whole_faces
from cardgen.game.model import count_of
from cardgen.host import bundled
from cardgen.host.interface import Host


class DeckSummary(NamedTuple):
    name: str
    total: int
    sizes: list[str]


class GameSummary(NamedTuple):
    """`decks` is empty for a game whose cards are all at the top level.

    `face_name` is an example of the names that replace a card's whole front.
    """

    name: str
    title: str
    total: int
    sizes: list[str]
    themes: list[str]
    art_names: list[str]
    card_ids: list[str]
    decks: list[DeckSummary]
    languages: list[str]
    face_name: str


class Catalogue(NamedTuple):
    """`sizes` and `papers` have each one's measurements."""

    games: list[GameSummary]
    sizes: dict[str, str]
    papers: dict[str, str]
    targets: list[str]
    printers: list[str]


def summary_of(choice: GameRequest) -> GameSummary:
    game = load_game(choice)
    decks = decks_named(game, choice.decks)
    each = [DeckSummary(d.name, count_of(d.cards), [size.name for size in d.sizes]) for d in decks]
    return GameSummary(
        name=game.name,
        title=game.title,
        total=sum(deck.total for deck in each),
        sizes=list(dict.fromkeys(size for deck in each for size in deck.sizes)),
        themes=list(game.themes),
        art_names=art_names(game),
        card_ids=[card.id for deck in decks for card in deck.printed],
        decks=each if game.decks[-1].named else [],
        languages=list(game.languages),
        face_name=next(iter(whole_faces(game)), ""),
    )


def catalogue(host: Host) -> Catalogue:
    here = [PurePath()] if host.path(bundled.GAME_FILE).is_file() else []
    games = [
        summary_of(GameRequest(host, host.path(folder)))
        for folder in (*here, *bundled.games().values())
    ]
    measures = {name: sizes.card_size(name).description for name in sizes.card_sizes()}
    return Catalogue(games, measures, sizes.papers(), list(targets()), list(printers(host)))
