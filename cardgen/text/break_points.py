"""Where a line may end, by the Unicode line breaking algorithm."""

import re
from functools import lru_cache

SOFT_HYPHEN = "\xad"
LINE_END = re.compile("\r\n|[\n\r\v\f\x85\u2028\u2029]")
# The algorithm is slow, so text is first cut where it always allows a break: between plain words.
_STRETCH = re.compile(r".+?(?:(?<=[^\W_]|[.,;:!?]) +(?=[^\W_])|$)")
_PLAIN_WORD = re.compile(r"[0-9A-Za-zÀ-ɏΆ-ԯ']+[.,;:!?]* *")


def unbreakable(text: str) -> list[str]:
    """A paragraph in the pieces that a line may end after, each with its trailing spaces."""
    return [unit for stretch in _STRETCH.findall(text) for unit in _units(stretch)]


@lru_cache(maxsize=16384)
def _units(stretch: str) -> tuple[str, ...]:
    if _PLAIN_WORD.fullmatch(stretch):
        return (stretch,)
    from uniseg.linebreak import line_break_units

    return tuple(line_break_units(stretch))
