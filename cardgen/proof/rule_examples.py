"""The examples that an author chooses for the hands, as far as the engine agrees with them."""

from collections.abc import Sequence

from cardgen.core.diagnostics import Diagnostic, InputError, worded_error
from cardgen.core.origins import Origin
from cardgen.game.model import Card
from cardgen.proof.typed_showdown import read_deal
from cardgen.rules.ranking import BestSet, Ranker, best_set


def chosen_examples(
    ranker: Ranker, listed: int, origin: Origin
) -> tuple[dict[int, BestSet], list[Diagnostic]]:
    """By rank. `listed` hands are at `origin`. A change of deck spoils them, so it is no error."""
    examples, notes = {}, []
    for index, rank in enumerate(range(len(ranker.hands) - listed, len(ranker.hands))):
        hand = ranker.hands[rank]
        try:
            if hand.example:
                examples[rank] = _of_rank(ranker, rank, read_deal(ranker, hand.example))
        except InputError as fault:
            cause = f'cardgen picks its own example of "{hand.name}", since {fault.message.text()}'
            stale = worded_error(
                cause, "Mend the hand's `example`, or delete it.", subject="an example"
            )
            notes.append(stale.as_diagnostic((origin / index).at_subkey("example"), "note"))
    return examples, notes


def _of_rank(ranker: Ranker, rank: int, cards: Sequence[Card]) -> BestSet:
    found = best_set(ranker, cards)
    if found.rank != rank:
        raise worded_error(
            f'the cards given make "{ranker.hands[found.rank].name}"', "Choose others."
        )
    return found
