"""What `cardgen list` shows: games, sizes, papers, targets, printers and words to translate."""

from collections.abc import Mapping
from pathlib import PurePath
from typing import NamedTuple

from cardgen.api.load import decks_named, load_game
from cardgen.api.printers import read_printers
from cardgen.api.requests import GameRequest
from cardgen.exports.registry import targets
from cardgen.game import sizes
from cardgen.game.art import art_names, replaceable_fronts
from cardgen.game.game_files import find_game_file, markdown_text, read_rulesheet_source
from cardgen.game.languages import english_words, fixed_texts, select_language
from cardgen.game.load import read_definition
from cardgen.game.model import count_copies
from cardgen.game.nodes import all_nodes
from cardgen.host import bundled
from cardgen.host.interface import Host
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.source.writing.toml_writing import value_text


class DeckSummary(NamedTuple):
    """A named deck's number of cards, and its sizes."""

    name: str
    total: int
    sizes: list[str]


class GameSummary(NamedTuple):
    """A game at a glance. `decks` is empty if its cards are all at the top level.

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


class Inventory(NamedTuple):
    """All that there is to choose from. `sizes` and `papers` have each one's measurements."""

    games: list[GameSummary]
    sizes: dict[str, str]
    papers: dict[str, str]
    targets: list[str]
    printers: list[str]


def game_summary(request: GameRequest) -> GameSummary:
    game = load_game(request)
    decks = decks_named(game, request.decks)
    summaries = [
        DeckSummary(d.name, count_copies(d.cards), [s.name for s in d.sizes]) for d in decks
    ]
    return GameSummary(
        name=game.name,
        title=game.title,
        total=sum(deck.total for deck in summaries),
        sizes=list(dict.fromkeys(size for deck in summaries for size in deck.sizes)),
        themes=list(game.themes),
        art_names=art_names(game),
        card_ids=[card.id for deck in decks for card in deck.printed],
        decks=summaries if game.decks[-1].named else [],
        languages=list(game.languages),
        face_name=next(iter(replaceable_fronts(game)), ""),
    )


def inventory(host: Host) -> Inventory:
    here = [PurePath()] if host.path(bundled.GAME_FILE).is_file() else []
    games = [
        game_summary(GameRequest(host, host.path(folder)))
        for folder in (*here, *bundled.games().values())
    ]
    measures = {name: sizes.card_size(name).description for name in sizes.card_sizes()}
    return Inventory(
        games, measures, sizes.paper_sizes(), list(targets()), list(read_printers(host))
    )


def translation_toml(host: Host, game: str | None, code: str) -> str:
    """Return a language's tables as TOML, with the original wherever they have nothing yet."""
    definition = read_definition(find_game_file(host, game), ELEMENTS)
    language, given = select_language(definition.spec, code)
    markdown, _ = read_rulesheet_source(
        definition.root, definition.spec.rulesheet_settings.file, language, given.rulesheet
    )
    nodes = all_nodes(definition.layouts.values())
    texts = fixed_texts(nodes, definition.rules, markdown_text(markdown))
    own = {value_text(text): language.texts.get(text, text) for text in texts}
    tables: dict[str, Mapping[str, object]] = {
        "texts": own,
        "words": {**english_words(), **language.words},
    }
    return "\n\n".join(
        f"[languages.{language.code}.{name}]\n"
        + "\n".join(f"{key} = {value_text(value)}" for key, value in table.items())
        for name, table in tables.items()
        if table
    )
