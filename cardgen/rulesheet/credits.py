"""End the rules with the credits of the pictures that they and the cards show."""

from collections.abc import Sequence

from cardgen.proof.credits import credits_in, merged, printed_credits
from cardgen.proof.game_proof import Proof
from cardgen.rulesheet.blocks import Block, Figure, SmallPrint, leaves, plain_text, text_blocks


def credits_for(proof: Proof, blocks: Sequence[Block]) -> frozenset[str]:
    game, pictures = proof.game, proof.resources.pictures
    if not any(art.credit for art in game.art.named.values()):
        return frozenset()
    figures = (part.scene for part in leaves(blocks) if isinstance(part, Figure))
    icons = {span.text for text in text_blocks(blocks) for span in text.spans if span.icon}
    return frozenset(
        printed_credits(proof, game.printed)
        | credits_in(op for scene in figures for op in scene.ops)
        | set(filter(None, map(pictures.credit_of, icons)))
    )


def credit_blocks(proof: Proof, credits: frozenset[str]) -> tuple[Block, ...]:
    if not credits:
        return ()
    words = proof.resources.translator("picture_credits", credits=merged(credits))
    return (SmallPrint(plain_text(words)),)
