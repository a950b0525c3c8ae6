"""From a proof to its rulesheet, with the faults that are the rulesheet's own."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import zip_longest

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.origins import Origin
from cardgen.game.model import Game
from cardgen.proof.card_pictures import fan
from cardgen.proof.proof import Proof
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
from cardgen.rulesheet.directives.dispatch import Directives
from cardgen.rulesheet.layout.furniture import CustomLayouts
from cardgen.rulesheet.markdown.block_reader import BlockReader
from cardgen.rulesheet.markdown.inline_reader import DIRECTIVE
from cardgen.rulesheet.markdown.parser import ParsedMarkdown, parse_markdown
from cardgen.rulesheet.styles import FONTS
from cardgen.text.bidi import is_right_to_left_language, runs_right_to_left


def read_rulesheet(proof: Proof) -> tuple[Rulesheet | None, tuple[Diagnostic, ...]]:
    game, resources, decks = proof.game, proof.resources, proof.decks
    diagnostics = game.markdown.diagnostics if game.markdown else ()
    if (source := _source(game)) is None:
        return None, diagnostics
    text, origin = source
    try:
        for font in FONTS:
            resources.typesetter.fonts.chain(font)
        document = parse_markdown(text, game.title)
        right_to_left = _runs_right_to_left(game, document)
        directives = Directives(proof, right_to_left)
        reader = BlockReader(directives, proof, origin, document.text)
    except InputError as error:
        return None, (*diagnostics, error.as_diagnostic(origin))
    diagnostics += tuple(error.as_diagnostic(origin, "warning") for error in document.left_out)
    diagnostics += tuple(error.as_diagnostic(origin, "note") for error in document.unprinted)
    stated_title, stated_subtitle = (document.settings.get(k, "") for k in ("title", "subtitle"))
    reader.check_glyphs(replace(plain_text(stated_title), level=1), plain_text(stated_subtitle))
    title, blocks = _title_taken_out(
        reader.read(document.nodes), plain_text(stated_title or game.title)
    )
    subtitle = game.subtitle or stated_subtitle
    banner = Figure(fan(decks[game.dealt.name], 4), resources.wording("some_cards"))
    file_title = resources.wording("rules_title", title=title.text)
    if game.rulesheet.contents and not any(isinstance(block, TableOfContents) for block in blocks):
        heading = replace(plain_text(resources.wording("contents")), level=2)
        reader.check_glyphs(heading)
        blocks = TableOfContents(heading), *blocks
    language = game.language.code or document.settings.get("lang", "")
    layouts = CustomLayouts(proof)
    sheet = Rulesheet(
        title,
        subtitle,
        banner,
        _with_contents_filled(blocks),
        file_title,
        game.rulesheet,
        layouts,
        language,
        right_to_left,
    )
    return sheet, (
        *diagnostics,
        *reader.diagnostics,
        *directives.diagnostics,
        *layouts.diagnostics(),
    )


def _runs_right_to_left(game: Game, document: ParsedMarkdown) -> bool:
    """Go by the game's language, unless it has none, or its rules are still untranslated."""
    if game.language.code and not (game.language.is_translation and game.markdown):
        return is_right_to_left_language(game.language.code)
    texts = (inner for node in document.nodes for inner in node.walk() if inner.type == "text")
    return runs_right_to_left(" ".join(DIRECTIVE.sub("", text.content) for text in texts))


def _source(game: Game) -> tuple[str, Origin] | None:
    """A game with rules but no Markdown gets just their tables."""
    if markdown := game.markdown:
        return (markdown.text, Origin(markdown.file.name)) if markdown.file else None
    if game.rules.ranking:
        return "{{ranking}}", game.origin / "ranking"
    return ("{{which-wins}}\n\n{{chances}}", game.origin / "tricks") if game.rules.tricks else None


def _title_taken_out(
    blocks: tuple[Block, ...], default: TextBlock
) -> tuple[TextBlock, tuple[Block, ...]]:
    """A heading of level 1 is the title if nothing but pictures, such as a logo, is above it."""
    first = next((block for block in blocks if not _may_precede_title(block)), None)
    if isinstance(first, TextBlock) and first.level == 1:
        return first, tuple(block for block in blocks if block is not first)
    return default, blocks


def _may_precede_title(block: Block) -> bool:
    if isinstance(block, Figure | TextBlock | CaptionedFigure):
        return all(isinstance(part, Figure) or part.is_alt_text for part in leaves([block]))
    return isinstance(block, TableOfContents)


def _with_contents_filled(blocks: Sequence[Block]) -> tuple[Block, ...]:
    """Fill each list of contents with the headings of the two highest levels.

    Those in lists, callouts and the like are left out, as is one that only heads the contents.
    """
    outer = ungrouped(
        [each for b in blocks for each in (b.blocks if isinstance(b, FullWidth) else [b])]
    )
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
