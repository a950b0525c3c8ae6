"""What there is to choose from: games, sizes, papers, export targets and printers."""

from pathlib import Path
from typing import NamedTuple

from cardgen.exports.targets import targets
from cardgen.game import sizes
from cardgen.game.load import load
from cardgen.game.model import count_of
from cardgen.game.replaceable_art import art_names
from cardgen.jobs.saved_printers import printers
from cardgen.source import bundled


class GameSummary(NamedTuple):
    name: str
    title: str
    total: int
    sizes: list[str]
    themes: list[str]
    art_names: list[str]
    card_ids: list[str]


class Catalogue(NamedTuple):
    """`sizes` and `papers` have each one's measurements."""

    games: list[GameSummary]
    sizes: dict[str, str]
    papers: dict[str, str]
    targets: list[str]
    printers: list[str]


def summary_of(name: str | Path) -> GameSummary:
    game = load(name)
    size_names, ids = [size.name for size in game.sizes], [card.id for card in game.printed]
    return GameSummary(
        game.name,
        game.title,
        count_of(game.cards),
        size_names,
        list(game.themes),
        art_names(game),
        ids,
    )


def catalogue() -> Catalogue:
    here = [Path()] if Path(bundled.GAME_FILE).is_file() else []
    games = [summary_of(folder) for folder in (*here, *bundled.games().values())]
    measures = {name: sizes.card_size(name).description for name in sizes.card_sizes()}
    return Catalogue(games, measures, sizes.papers(), list(targets()), list(printers()))
