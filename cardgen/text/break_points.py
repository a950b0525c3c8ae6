"""Where a line may end, by the Unicode line breaking algorithm."""

import re
from functools import lru_cache
from itertools import chain

SOFT_HYPHEN = "\xad"
LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
# The algorithm is slow, so text is first cut where it always allows a break: between plain words.
# The middle dot, which every sheet's label has, breaks as a letter does.
_STRETCH = re.compile(r"(?:[^ ]++| )+?(?:(?<=[^\W_]|[.,;:!?·]) +(?=[^\W_]|·)|$)")
_PLAIN_WORD = re.compile(r"[0-9A-Za-zÀ-ɏΆ-ԯ'·]+%?[.,;:!?]* *")


def unbreakable(text: str) -> list[str]:
    """A paragraph in the pieces that a line may end after, each with its trailing spaces."""
    return list(chain.from_iterable(map(_units, _STRETCH.findall(text))))


@lru_cache(maxsize=16384)
def _units(stretch: str) -> tuple[str, ...]:
    if _PLAIN_WORD.fullmatch(stretch):
        return (stretch,)
    from uniseg.linebreak import line_break_units

    return tuple(line_break_units(stretch))
