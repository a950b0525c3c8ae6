"""What `cardgen list` shows: games, sizes, papers, targets, printers and words to translate."""

from collections.abc import Mapping, Sequence
from pathlib import PurePath
from typing import NamedTuple

from cardgen.api.load import decks_named, load_game
from cardgen.api.printers import read_printers
from cardgen.api.requests import GameRequest
from cardgen.exports.registry import targets
from cardgen.game import sizes
from cardgen.game.art import art_names, replaceable_fronts
from cardgen.game.element_tree import all_nodes
from cardgen.game.game_files import find_game_file, markdown_text, read_rulesheet_source
from cardgen.game.languages import english_words, fixed_texts, select_language
from cardgen.game.load import read_definition
from cardgen.game.model import Deck, Game
from cardgen.host import bundled
from cardgen.host.interface import Host
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.source.writing.toml_writing import value_text


class GameSummary(NamedTuple):
    """A game and its chosen decks. `face_name` is one of the names for a card's whole front."""

    game: Game
    decks: Sequence[Deck]
    art_names: list[str]
    face_name: str


class AvailableChoices(NamedTuple):
    """All that there is to choose from. `sizes` and `papers` have each one's measurements."""

    games: list[GameSummary]
    sizes: dict[str, str]
    papers: dict[str, str]
    targets: list[str]
    printers: list[str]


def game_summary(request: GameRequest) -> GameSummary:
    game = load_game(request)
    face_name = next(iter(replaceable_fronts(game)), "")
    return GameSummary(game, decks_named(game, request.decks), art_names(game), face_name)


def inventory(host: Host) -> AvailableChoices:
    here = [PurePath()] if host.path(bundled.GAME_FILE).is_file() else []
    folders = map(host.path, (*here, *bundled.games().values()))
    return AvailableChoices(
        [game_summary(GameRequest(host, folder)) for folder in folders],
        {name: sizes.card_size(name).description for name in sizes.card_sizes()},
        sizes.paper_sizes(),
        list(targets()),
        list(read_printers(host)),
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
