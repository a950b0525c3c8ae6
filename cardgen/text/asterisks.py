"""A rule for the Markdown parser: which asterisks are emphasis, and which are just asterisks.

CommonMark would take the times signs out of "X*2 or Y*3", and leave the marks in "**Cost:**2".
"""

import re

from markdown_it.rules_inline import StateInline, emphasis

_STARS = re.compile(r"\*+")
# Chinese, Japanese and Korean, where emphasis has no space beside it.
_CLOSE_SET = re.compile("[\u2e80-\ud7ff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff]")
_OPERAND_BEFORE, _OPERAND_AFTER = re.compile(r"[^\W_]|[)\]}%]"), re.compile(r"[^\W_]|[({]")
_SECOND_STAT = re.compile(r"(?<=/)(?<!\w\*/)\*\W")
_LETTERS = re.compile(r"[^\W\d_]{2,}")


def emphasis_rule(state: StateInline, silent: bool) -> bool:
    start, first = state.pos, len(state.delimiters)
    if not emphasis.tokenize(state, silent):
        return False
    if state.src[start] == "*":
        marks = state.delimiters[first:]
        opens, closes = _roles(state.src, start, state.pos, marks[0].open, marks[0].close)
        for mark in marks:
            mark.open, mark.close = opens, closes
    return True


def _roles(text: str, start: int, end: int, opens: bool, closes: bool) -> tuple[bool, bool]:
    """Whether a run of stars may open and may close, given what CommonMark says."""
    before = text[start - 1 : start] or " "
    after = text[end : end + 1] or " "
    single = end - start == 1
    if _CLOSE_SET.search(before + after):
        return not after.isspace(), not before.isspace()
    if single and before.isdigit() and after.isdigit():
        return False, False
    if _between_operands(text, start, end):
        # In "*Deal X*2*", the star that closes is the last.
        waits = single and (after.isdigit() or (_is_product(before, after) and "*" in text[end:]))
        return _opens_in_a_word(text, start, end), not waits
    if single:
        return opens and after not in "/)],;" and not _is_second_stat(text, start), closes
    return opens, closes or (before in ":.!?" and after.isalnum())


def _between_operands(text: str, start: int, end: int) -> bool:
    return bool(
        start and _OPERAND_BEFORE.match(text, start - 1) and _OPERAND_AFTER.match(text, end)
    )


def _is_second_stat(text: str, start: int) -> bool:
    """As in "*/*+1" and "2/*+1", but not "*fast*/*slow*" or "*+1*/*+2*"."""
    return bool(_SECOND_STAT.match(text, start))


def _is_product(before: str, after: str) -> bool:
    return not after.islower() or before.isdigit() or before == ")"


def _opens_in_a_word(text: str, start: int, end: int) -> bool:
    """As in "word*s*" and "un*believ*able", but not "a*b*c" or "X*Y or A*B"."""
    closer = _STARS.search(text, end)
    if closer is None or text[closer.start() - 1].isspace():
        return False
    inside = text[end : closer.start()]
    if end - start == 1 and (inside[0].isdigit() or any(map(str.isspace, inside))):
        return False
    if not _between_operands(text, *closer.span()):
        return True
    if end - start > 1:
        return not (inside[0].isdigit() and text[closer.end()].isdigit())
    return bool(_LETTERS.fullmatch(inside)) and (inside + text[closer.end()]).islower()
