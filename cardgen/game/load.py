"""Load a game folder. Faults are gathered on the Game; only those that leave no game are raised."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from cardgen.core.diagnostics import Diagnostic, worded_usage_error
from cardgen.core.file_names import slug
from cardgen.game.art import with_art_from
from cardgen.game.dealt_deck import dealt_deck
from cardgen.game.decks import read_decks
from cardgen.game.definition import GameDefinition, also_telling, read_written
from cardgen.game.game_files import locate
from cardgen.game.ineffective_settings import idle_keywords, unmatched_values
from cardgen.game.languages import (
    chosen_language,
    faulty_replacements,
    fixed_texts,
    in_language,
    translations_of,
    untranslated_texts,
)
from cardgen.game.model import Artwork, Deck, Edition, Game, Language
from cardgen.game.nodes import nodes_in
from cardgen.game.rulesheet_file import markdown_in, text_of
from cardgen.game.schema.game_file import ArtSpec, LanguageSpec
from cardgen.game.used_columns import printed_columns, used_columns
from cardgen.host.folder import find
from cardgen.host.interface import Host, HostPath
from cardgen.source.tables.cells import column_name

_AS_WRITTEN = Edition()


def load(host: Host, game: str | HostPath | None, edition: Edition = _AS_WRITTEN) -> Game:
    return game_from(read_written(locate(host, game), edition.theme or "default"), edition)


def game_from(written: GameDefinition, edition: Edition) -> Game:
    loaded = _read(written, edition)
    diagnostics = [*loaded.diagnostics, *unmatched_values(loaded.nodes, loaded.printed)]
    if loaded.keywords:
        diagnostics += idle_keywords(loaded.nodes, loaded.origin / "keywords")
    if edition.art is not None:
        loaded, art_diagnostics = with_art_from(edition.art, loaded)
        diagnostics += art_diagnostics
    return replace(loaded, diagnostics=tuple(dict.fromkeys(diagnostics)))


def _read(written: GameDefinition, edition: Edition) -> Game:
    root, spec = written.root, written.spec
    language, given = chosen_language(spec, edition.language)
    markdown, is_translated = markdown_in(
        root, spec.rulesheet_settings.file, language, given.rulesheet
    )
    rulesheet = text_of(markdown)
    with also_telling(*written.diagnostics):
        decks = _decks(written, language, rulesheet)
    if language.is_translation and not is_translated:
        _check_known(written, language.code, decks)
    dealt, in_rules = dealt_deck(decks, written.rules)
    tables = (deck.settings.cards for deck in written.decks)
    return Game(
        name=slug(root.name) or "game",
        title=given.title or spec.title or root.name,
        subtitle=spec.subtitle if given.subtitle is None else given.subtitle,
        note=spec.note if given.note is None else given.note,
        root=root,
        origin=written.origin,
        edition=edition,
        language=language,
        languages=tuple(spec.languages),
        decks=decks,
        dealt=dealt,
        layouts=written.layouts,
        themes=written.themes,
        theme=written.theme.model_copy(update={"fonts": written.theme.fonts | given.fonts}),
        art=Artwork(root, {name: _art(value) for name, value in spec.art.items()}, {}),
        styles=spec.styles,
        keywords=spec.keywords | given.keywords,
        rules=written.rules,
        markdown=markdown,
        rulesheet=spec.rulesheet_settings,
        box=spec.box,
        diagnostics=(
            *written.diagnostics,
            *in_rules,
            *_in_language(written, language, given, rulesheet),
        ),
        sources=(
            *(file.path for file in written.files),
            *(find(root, table).path for table in tables if isinstance(table, str)),
        ),
    )


def _art(value: str | ArtSpec) -> ArtSpec:
    return ArtSpec.model_construct(src=value) if isinstance(value, str) else value


def _decks(written: GameDefinition, language: Language, rulesheet: str) -> tuple[Deck, ...]:
    layouts = list(written.layouts.values())
    nodes = nodes_in(layouts)
    used = used_columns(nodes, written.rules, rulesheet)
    if not language.is_translation:
        return read_decks(written.root, written.decks, used, layouts)
    names = [column_name(deck.columns.get("name") or "name") for deck in written.decks]
    used |= translations_of({*used, *names}, language.code).keys()
    decks = read_decks(written.root, written.decks, used, layouts)
    printed = printed_columns(nodes, rulesheet)
    return tuple(
        in_language(deck, language.code, name, printed)
        for deck, name in zip(decks, names, strict=True)
    )


def _check_known(written: GameDefinition, code: str, decks: Sequence[Deck]) -> None:
    """A mistyped code would give the original over again, under another name."""
    known = written.spec.languages
    if code in known or any(card.cells.translated for deck in decks for card in deck.printed):
        return
    has = f" It has: {', '.join(known)}." if known else ""
    remedy = f"Add a column such as name_{code}, or a table [languages.{code}]. "
    remedy += f'If the game is written in it, say so with language = "{code}".'
    raise worded_usage_error(f'The game has nothing in the language "{code}".{has} {remedy}')


def _in_language(
    written: GameDefinition, language: Language, given: LanguageSpec, rulesheet: str
) -> Iterator[Diagnostic]:
    if language.code:
        texts = fixed_texts(nodes_in(written.layouts.values()), written.rules, rulesheet)
        yield from faulty_replacements(given, texts)
        if language.is_translation:
            yield from untranslated_texts(language, texts, written.origin)
