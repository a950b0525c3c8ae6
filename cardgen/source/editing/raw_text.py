"""Give a file a new text, and rewrite only the part that differs."""

import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher

from cardgen.source.decoding import normalised
from cardgen.source.editing.stored_text import first_line_end, stored_text

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
# A line end, or a letter with the accents, Hangul vowels or kana marks that compose with it.
_LETTER = re.compile(r"\r*\n|\r|.[\u0300-\u036f\u1160-\u11ff\u3099\u309a]*")


def with_text(data: bytes, file: str, text: str) -> bytes:
    """`text` has LF line ends. Empty `data` gives UTF-8."""
    stored = stored_text(data, file)
    old, new = _LINE.findall(stored.text), _LINE.findall(normalised(text))
    pairs = _paired(old, new)
    line_end = stored.line_end
    written = "".join(_rewritten(was, now, line_end) for was, now in pairs)
    if normalised(written) != normalised(text):  # A lone CR has come to stand before an LF.
        written = normalised(text).replace("\n", line_end)
    return stored.encoded(written)


def _paired(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each stretch of the old text, with what it becomes."""
    matcher = SequenceMatcher(None, [normalised(line) for line in old], new)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        was, now = old[start:end], new[new_start:new_end]
        if len(was) == len(now):
            yield from zip(was, now, strict=True)
        else:
            yield "".join(was), "".join(now)


def _rewritten(was: str, now: str, line_end: str) -> str:
    if normalised(was) == now:
        return was
    old, new = _LETTER.findall(was), _LETTER.findall(now)
    head = _alike_for(old, new)
    tail = _alike_for(old[head:][::-1], new[head:][::-1])
    middle = "".join(new[head : len(new) - tail]).replace("\n", first_line_end(was, line_end))
    return "".join((*old[:head], middle, *old[len(old) - tail :]))


def _alike_for(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (was, now) in pairs if normalised(was) != now), min(len(old), len(new)))
