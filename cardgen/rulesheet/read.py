"""Read a game's rulesheet: its Markdown, title and contents, and their diagnostics."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.game.model import Game
from cardgen.proof.card_pictures import draw_fan
from cardgen.proof.game_proof import Proof
from cardgen.rulesheet.blocks import (
    Block,
    CaptionedFigure,
    Figure,
    FullWidth,
    Rulesheet,
    TableOfContents,
    TextBlock,
    leaves,
    plain_text,
)
from cardgen.rulesheet.captions import ungrouped
from cardgen.rulesheet.credits import credit_blocks, credits_for
from cardgen.rulesheet.directives.dispatch import Directives
from cardgen.rulesheet.layout.page_furniture import CustomFurniture
from cardgen.rulesheet.markdown.block_reader import BlockReader
from cardgen.rulesheet.markdown.inline_reader import DIRECTIVE
from cardgen.rulesheet.markdown.parser import ParsedMarkdown, parse_markdown
from cardgen.rulesheet.styles import FONTS
from cardgen.rulesheet.translation_gaps import gap_notes
from cardgen.text.bidi import is_right_to_left_language, runs_right_to_left


def read_rulesheet(proof: Proof) -> tuple[Rulesheet | None, tuple[Diagnostic, ...]]:
    """Return the game's rulesheet, if it has one that can be parsed, and its diagnostics."""
    game, resources = proof.game, proof.resources
    diagnostics = game.markdown.diagnostics if game.markdown else ()
    if (source := _source(game)) is None:
        return None, diagnostics
    text, origin = source
    try:
        for font in FONTS:
            resources.typesetter.fonts.chain(font)  # Raises for a font that cannot be loaded.
        markdown = parse_markdown(text, game.title)
        right_to_left = _runs_right_to_left(game, markdown)
        directives = Directives(proof, right_to_left)
        reader = BlockReader(directives, proof, origin, markdown.text)
    except InputError as error:
        return None, (*diagnostics, error.as_diagnostic(origin))
    sheet = _assemble(proof, markdown, reader, right_to_left)
    return sheet, (
        *diagnostics,
        *(warning.as_diagnostic(origin, "warning") for warning in markdown.warnings),
        *(note.as_diagnostic(origin, "note") for note in markdown.notes),
        *reader.diagnostics,
        *directives.diagnostics,
        *gap_notes(game),
        *CustomFurniture(proof).check_on_a4(),
    )


def _source(game: Game) -> tuple[str, Origin] | None:
    """Return the Markdown and its origin. A game with rules but no file gets their tables."""
    if markdown := game.markdown:
        return (markdown.text, Origin(markdown.file.name)) if markdown.file else None
    if game.rules.ranking:
        return "{{ranking}}", game.origin / "ranking"
    return ("{{which-wins}}\n\n{{chances}}", game.origin / "tricks") if game.rules.tricks else None


def _runs_right_to_left(game: Game, markdown: ParsedMarkdown) -> bool:
    """Decide by the game's language, or by the text if it has none or may be untranslated."""
    if game.language.code and not (game.language.is_translation and game.markdown):
        return is_right_to_left_language(game.language.code)
    texts = (inner for node in markdown.nodes for inner in node.walk() if inner.type == "text")
    return runs_right_to_left(" ".join(DIRECTIVE.sub("", text.content) for text in texts))


def _assemble(
    proof: Proof, markdown: ParsedMarkdown, reader: BlockReader, right_to_left: bool
) -> Rulesheet:
    """Read the blocks, and add the title, the banner, the contents and the credits."""
    game, translator, front_matter = proof.game, proof.resources.translator, markdown.front_matter
    stated_title, stated_subtitle = front_matter.get("title", ""), front_matter.get("subtitle", "")
    reader.check_glyphs(replace(plain_text(stated_title), level=1), plain_text(stated_subtitle))
    default_title = plain_text(stated_title or game.title)
    title, blocks = _split_off_title(reader.read(markdown.nodes), default_title)
    banner = Figure(draw_fan(proof.title_deck), translator("some_cards"))
    file_title = translator("rules_title", title=title.text)
    if game.rulesheet.contents and not any(isinstance(b, TableOfContents) for b in blocks):
        heading = replace(plain_text(translator("contents")), level=2)
        reader.check_glyphs(heading)
        blocks = TableOfContents(heading), *blocks
    credits = credits_for(proof, (title, *blocks))
    return Rulesheet(
        title=title,
        subtitle=game.subtitle or stated_subtitle,
        banner=banner,
        blocks=(*_with_contents_filled(blocks), *credit_blocks(proof, credits)),
        file_title=file_title,
        settings=game.rulesheet,
        language=game.language.code or front_matter.get("lang", ""),
        right_to_left=right_to_left,
        credits=credits,
    )


def _split_off_title(
    blocks: tuple[Block, ...], default: TextBlock
) -> tuple[TextBlock, tuple[Block, ...]]:
    """Take a heading of level 1 as the title, if nothing but pictures is above it."""
    first = next((block for block in blocks if not _may_precede_title(block)), None)
    if isinstance(first, TextBlock) and first.level == 1:
        return first, tuple(block for block in blocks if block is not first)
    return default, blocks


def _may_precede_title(block: Block) -> bool:
    if isinstance(block, Figure | TextBlock | CaptionedFigure):
        return all(isinstance(part, Figure) or part.is_alt_text for part in leaves([block]))
    return isinstance(block, TableOfContents)


def _with_contents_filled(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Fill each table of contents with the headings of the two highest levels.

    Headings inside lists, callouts and the like are left out, as is that of the contents.
    """
    runs = (block.blocks if isinstance(block, FullWidth) else [block] for block in blocks)
    outer = ungrouped([block for run in runs for block in run])
    headings = [
        block
        for block, following in zip_longest(outer, outer[1:])
        if isinstance(block, TextBlock) and block.level and block.in_contents
        if not isinstance(following, TableOfContents)
    ]
    levels = sorted({heading.level for heading in headings})[:2]
    entries = tuple((levels.index(h.level), h) for h in headings if h.level in levels)

    def filled(block: Block) -> Block:
        if isinstance(block, FullWidth):
            return replace(block, blocks=tuple(map(filled, block.blocks)))
        return replace(block, entries=entries) if isinstance(block, TableOfContents) else block

    return tuple(filled(b) for b in blocks if entries or not isinstance(b, TableOfContents))
