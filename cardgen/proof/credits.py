"""Gather the credits of the pictures that are printed, and merge them into few words."""

import re
from collections.abc import Iterable

from cardgen.core.scene import Group, Image, Op, count_uses
from cardgen.core.shapes.rectangle import RECTANGLE
from cardgen.game.model import Card
from cardgen.proof.game_proof import Proof, pictures_in

# "Lorc (game-icons.net, CC BY 3.0)": an author, and what several authors may share.
_AUTHOR_AND_SOURCE = re.compile(r"([^()]+) (\(.+\))")


def credits_in(ops: Iterable[Op]) -> set[str]:
    return {op.credit for op in count_uses(ops) if isinstance(op, Group | Image) and op.credit}


def printed_credits(proof: Proof, cards: Iterable[Card]) -> set[str]:
    """Return the credits of what is on these cards, on the box and round the rules."""
    game, wanted = proof.game, set(cards)
    if not any(art.credit for art in game.art.named.values()):
        return set()
    by_card = (sides for drawn in proof.drawn for sides in (drawn.fronts, drawn.backs))
    on_cards = credits_in(s for sides in by_card for card, s in sides.items() if card in wanted)
    rules = game.rulesheet
    named = (rules.masthead, rules.background, rules.cover, *dict(game.box).values())
    layouts = (name for name in named if isinstance(name, str) and name in game.layouts[RECTANGLE])
    sources = (source for name in layouts for source in pictures_in(game, name))
    return on_cards | set(filter(None, map(proof.resources.pictures.credit_of, sources)))


def merged(credits: Iterable[str]) -> str:
    """Join the authors of each source: "Delapouite, Lorc (game-icons.net, CC BY 3.0); …"."""
    authors: dict[str, list[str]] = {}
    for credit in sorted(set(credits), key=lambda credit: (credit.casefold(), credit)):
        if parts := _AUTHOR_AND_SOURCE.fullmatch(credit):
            authors.setdefault(parts[2], []).append(parts[1])
        else:
            authors.setdefault(credit, [])
    return "; ".join(f"{', '.join(names)} {source}".strip() for source, names in authors.items())
