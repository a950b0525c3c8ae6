"""Load a game folder. Faults are gathered on the Game; only those that leave no game are raised."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from cardgen.game.art_replacement import with_art_from
from cardgen.game.decks import read_deck
from cardgen.game.game_files import SettingsFile, locate, read_game_file, read_included
from cardgen.game.layouts import layouts_in
from cardgen.game.misspelt_conditions import misspelt_values
from cardgen.game.model import Artwork, Game, Markdown, Rules
from cardgen.game.nodes import nodes_in
from cardgen.game.slugs import slug
from cardgen.game.themes import chosen_theme, themes_in
from cardgen.game.used_columns import used_columns
from cardgen.origins import Origin
from cardgen.problems import Fault, GameError, Problem, blaming
from cardgen.source.folder import find

_USUAL_RULESHEET = "rules.md"


def load(game: str | Path | None, theme: str | None = None, art_folder: Path | None = None) -> Game:
    loaded = _read(locate(game), theme or "default")
    problems = [*loaded.problems, *misspelt_values(loaded.nodes, loaded.printed)]
    if art_folder is not None:
        loaded, art_problems = with_art_from(art_folder, loaded)
        problems += art_problems
    return replace(loaded, problems=tuple(dict.fromkeys(problems)))


def _read(path: Path, theme: str) -> Game:
    root = path.parent
    spec, origin, in_game_file = read_game_file(path)
    with _also_telling(*in_game_file):
        included, in_included = read_included(root, spec.include)
    files = [SettingsFile(path.resolve(), origin, spec), *included]
    (layouts, in_layouts), (themes, in_themes) = layouts_in(files), themes_in(files)
    problems = (*in_game_file, *in_included, *in_layouts, *in_themes)
    rules = Rules(origin, spec.ranking, spec.showdown, spec.tricks)
    markdown = _markdown(root, spec.rulesheet)
    used = used_columns(nodes_in(layouts.values()), rules, markdown.text if markdown else "")
    with _also_telling(*problems):
        deck, in_deck = read_deck(root, spec, origin, used, set().union(*layouts.values()))
    tables = [find(root, spec.cards).path] if isinstance(spec.cards, str) else []
    return Game(
        name=slug(root.name) or "game",
        title=spec.title or root.name,
        subtitle=spec.subtitle,
        note=spec.note,
        root=root,
        origin=origin,
        decks=(deck,),
        layouts=layouts,
        themes=tuple(themes),
        theme=chosen_theme(themes, theme),
        art=Artwork(root, spec.art, {}),
        rules=rules,
        markdown=markdown,
        problems=(*problems, *in_deck),
        sources=(*(file.path for file in files), *tables),
    )


@contextmanager
def _also_telling(*earlier: Problem) -> Iterator[None]:
    """A fault that stops the reading does not hide those that were found before it."""
    try:
        yield
    except GameError as error:
        raise GameError(*dict.fromkeys(earlier), *error.problems, *error.notes) from None


def _markdown(root: Path, name: str | None) -> Markdown | None:
    """Its faults are kept apart from the game's, since only the rulesheet is stopped by them."""
    if not name and not (root / _USUAL_RULESHEET).is_file():
        return None
    try:
        file = find(root, name or _USUAL_RULESHEET)
        with blaming(Origin(file.name)):
            return Markdown(file, *file.text())
    except Fault as fault:
        return Markdown(None, "", (fault.as_problem(Origin(_USUAL_RULESHEET)),))
