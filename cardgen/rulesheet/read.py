"""From a proof to its rulesheet, with the faults that are the rulesheet's own."""

from cardgen.game.model import Game
from cardgen.origins import Origin
from cardgen.problems import Fault, Problem
from cardgen.proof.card_row_and_fan import fan
from cardgen.proof.draw_and_check import Proof
from cardgen.rulesheet.block_reader import BlockReader
from cardgen.rulesheet.blocks import Block, Figure, Rulesheet, Words, words
from cardgen.rulesheet.contents import contents_of
from cardgen.rulesheet.directives.lookup import Directives
from cardgen.rulesheet.markdown_dialect import parse_markdown
from cardgen.rulesheet.page_layouts import PageLayouts
from cardgen.rulesheet.styles import FONTS


def read_rulesheet(proof: Proof) -> tuple[Rulesheet | None, tuple[Problem, ...]]:
    game, materials, decks = proof.game, proof.materials, proof.decks
    problems = game.markdown.problems if game.markdown else ()
    if (source := _source(game)) is None:
        return None, problems
    text, origin = source
    try:
        for font in FONTS:
            materials.typesetter.fonts.chain(font)
        nodes, settings = parse_markdown(text)
        directives = Directives(proof)
        reader = BlockReader(directives, materials, origin, text, game.rulesheet.columns or 2)
    except Fault as fault:
        return None, (*problems, fault.as_problem(origin))
    reader.check_glyphs(*map(words, settings.values()))
    title, blocks = _title_taken_out(reader.read(nodes), words(settings.get("title", game.title)))
    subtitle = game.subtitle or settings.get("subtitle", "")
    banner = Figure(fan(decks[game.dealt.name], 4), materials.wording("some_cards"))
    file_title = materials.wording("rules_title", title=title.text)
    if game.rulesheet.contents:
        contents = contents_of(blocks, materials.wording("contents"))
        reader.check_glyphs(contents.title)
        blocks = (contents, *blocks) if contents.entries else blocks
    layouts = PageLayouts(proof)
    sheet = Rulesheet(title, subtitle, banner, blocks, file_title, game.rulesheet, layouts)
    return sheet, (*problems, *reader.problems, *directives.problems, *layouts.problems())


def _source(game: Game) -> tuple[str, Origin] | None:
    """A game with rules but no Markdown gets just their tables."""
    if markdown := game.markdown:
        return (markdown.text, Origin(markdown.file.name)) if markdown.file else None
    if game.rules.ranking:
        return "{{ranking}}", game.origin / "ranking"
    return ("{{which-wins}}\n\n{{chances}}", game.origin / "tricks") if game.rules.tricks else None


def _title_taken_out(blocks: tuple[Block, ...], default: Words) -> tuple[Words, tuple[Block, ...]]:
    """A heading of level 1 is the title if nothing but pictures, such as a logo, is above it."""
    first = next((block for block in blocks if not isinstance(block, Figure)), None)
    if isinstance(first, Words) and first.level == 1:
        return first, tuple(block for block in blocks if block is not first)
    return default, blocks
