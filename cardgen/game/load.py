"""Load a game folder, in two steps: its definition, and then its cards.

Diagnostics are gathered on the Game. Only errors that leave no game at all are raised.
"""

from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import NamedTuple

from cardgen.core.diagnostics import Diagnostic, GameError, UsageError
from cardgen.core.file_names import slug
from cardgen.core.memo import Memo
from cardgen.core.origins import Origin
from cardgen.core.shapes.card_shape import CardShape
from cardgen.game.art import replace_art
from cardgen.game.decks import DeckDefinition, define_decks, find_dealt_deck, read_decks
from cardgen.game.element_tree import ElementKinds, Layouts, all_nodes
from cardgen.game.game_files import (
    SettingsFile,
    markdown_text,
    read_game_file,
    read_included,
    read_rulesheet_source,
)
from cardgen.game.ineffective_settings import check_conditions, check_keywords
from cardgen.game.languages import (
    check_texts_translated,
    check_translations,
    fixed_texts,
    select_language,
    translate_deck,
    translation_headings,
)
from cardgen.game.layouts import resolve_layouts
from cardgen.game.model import ArtLocations, Deck, Edition, Game, GameplayRules, Language
from cardgen.game.schema.game_file import ArtSpec, GameFile, LanguageSpec, Theme
from cardgen.game.themes import read_themes, resolve_theme
from cardgen.game.used_columns import printed_columns, used_columns
from cardgen.host.confined_files import find
from cardgen.host.interface import HostPath
from cardgen.source.tables.cells import column_name


class GameDefinition(NamedTuple):
    """All that a game's TOML files say, before any card table is read."""

    root: HostPath
    origin: Origin
    spec: GameFile
    files: list[SettingsFile]
    decks: list[DeckDefinition]
    kinds: ElementKinds
    layouts: Mapping[CardShape, Layouts]
    themes: tuple[str, ...]
    theme: Theme
    rules: GameplayRules
    diagnostics: tuple[Diagnostic, ...]


def load(path: HostPath, kinds: ElementKinds, edition: Edition) -> Game:
    return make_game(read_definition(path, kinds, edition.theme or "default"), edition)


def read_definition(
    path: HostPath, kinds: ElementKinds, theme: str = "default", memo: Memo | None = None
) -> GameDefinition:
    """Read a game's TOML files. A `memo` of an earlier reading saves what has not changed."""
    spec, origin, in_game_file = read_game_file(path)
    with _keeping_diagnostics(*in_game_file):
        included, in_included = read_included(path.parent, spec.include)
        decks, in_decks = define_decks(spec, origin)
    files = [SettingsFile(path.resolve(), origin, spec), *included]
    themes, in_themes = read_themes(files)
    chosen = resolve_theme(themes, theme)
    layouts, in_layouts = resolve_layouts(files, kinds, themes, theme, memo or Memo())
    return GameDefinition(
        root=path.parent,
        origin=origin,
        spec=spec,
        files=files,
        decks=decks,
        kinds=kinds,
        layouts=layouts,
        themes=tuple(themes),
        theme=chosen,
        rules=GameplayRules(origin, spec.ranking, spec.showdown, spec.tricks),
        diagnostics=(*in_game_file, *in_included, *in_decks, *in_layouts, *in_themes),
    )


def make_game(definition: GameDefinition, edition: Edition, memo: Memo | None = None) -> Game:
    """Read the card tables and the Markdown of a defined game, and apply an edition's art."""
    game = _assemble(definition, edition, memo or Memo())
    diagnostics = [*game.diagnostics, *check_conditions(game.nodes, game.printed)]
    if game.keywords:
        diagnostics += check_keywords(game.nodes, game.origin / "keywords")
    if edition.art is not None:
        game, in_art = replace_art(edition.art, game, definition.kinds["image"])
        diagnostics += in_art
    return replace(game, diagnostics=tuple(dict.fromkeys(diagnostics)))


def _assemble(definition: GameDefinition, edition: Edition, memo: Memo) -> Game:
    root, spec = definition.root, definition.spec
    language, localised = select_language(spec, edition.language)
    markdown, is_translated = read_rulesheet_source(
        root, spec.rulesheet_settings.file, language, localised.rulesheet
    )
    text = markdown_text(markdown)
    with _keeping_diagnostics(*definition.diagnostics):
        decks = _read_decks_in(definition, language, text, memo)
    if language.is_translation and not is_translated:
        _require_language(definition, language.code, decks)
    dealt, in_rules = find_dealt_deck(decks, definition.rules)
    tables = (deck.settings.cards for deck in definition.decks)
    return Game(
        name=slug(root.name) or "game",
        title=localised.title or spec.title or root.name,
        subtitle=spec.subtitle if localised.subtitle is None else localised.subtitle,
        note=spec.note if localised.note is None else localised.note,
        root=root,
        origin=definition.origin,
        edition=edition,
        language=language,
        languages=tuple(spec.languages),
        decks=decks,
        dealt_deck=dealt,
        layouts=definition.layouts,
        themes=definition.themes,
        theme=definition.theme.model_copy(
            update={"fonts": definition.theme.fonts | localised.fonts}
        ),
        art=ArtLocations(
            root,
            {name: _art_spec(value) for name, value in spec.art.items()},
            {},
            bool(definition.theme.grey_pictures),
        ),
        styles=spec.styles,
        keywords=spec.keywords | localised.keywords,
        rules=definition.rules,
        markdown=markdown,
        has_translated_rules=is_translated,
        rulesheet=spec.rulesheet_settings,
        box=spec.box,
        diagnostics=(
            *definition.diagnostics,
            *in_rules,
            *_check_language(definition, language, localised, text),
        ),
        sources=(
            *(file.path for file in definition.files),
            *(find(root, table).path for table in tables if isinstance(table, str)),
        ),
    )


def _art_spec(value: str | ArtSpec) -> ArtSpec:
    return ArtSpec.model_construct(src=value) if isinstance(value, str) else value


def _read_decks_in(
    definition: GameDefinition, language: Language, markdown: str, memo: Memo
) -> tuple[Deck, ...]:
    """Read the decks, and translate their cards if the language is not the game's own."""
    layouts = list(definition.layouts.values())
    nodes = all_nodes(layouts)
    used = used_columns(nodes, definition.rules, markdown)
    used |= {column_name(key) for deck in definition.decks for key in deck.settings.defaults_by}
    if not language.is_translation:
        return read_decks(definition.root, definition.decks, used, layouts, memo)
    names = [column_name(deck.columns.get("name") or "name") for deck in definition.decks]
    used |= translation_headings({*used, *names}, language.code).keys()
    decks = read_decks(definition.root, definition.decks, used, layouts, memo)
    printed = printed_columns(nodes, markdown)
    return tuple(
        translate_deck(deck, language.code, name, printed)
        for deck, name in zip(decks, names, strict=True)
    )


def _require_language(definition: GameDefinition, code: str, decks: Sequence[Deck]) -> None:
    """Refuse a language that the game has nothing in, since the code is probably mistyped."""
    known = definition.spec.languages
    if code in known or any(card.cells.translated for deck in decks for card in deck.printed):
        return
    raise UsageError("language-unknown", language=code, known=known)


def _check_language(
    definition: GameDefinition, language: Language, localised: LanguageSpec, markdown: str
) -> Iterator[Diagnostic]:
    if language.code:
        texts = fixed_texts(all_nodes(definition.layouts.values()), definition.rules, markdown)
        yield from check_translations(localised, texts)
        if language.is_translation:
            yield from check_texts_translated(language, texts, definition.origin)


@contextmanager
def _keeping_diagnostics(*earlier: Diagnostic) -> Iterator[None]:
    """Add the `earlier` diagnostics to a GameError that stops the reading in this block."""
    try:
        yield
    except GameError as error:
        raise GameError(*dict.fromkeys(earlier), *error.diagnostics) from None
