"""Which pages share each side of a booklet's sheets."""

TO_A_SHEET = 4


def spreads(pages: int) -> list[tuple[int, int]]:
    """The left and right page, from 0, of each side in turn, from the outermost sheet's outside.

    They run on to a multiple of four, so the last few may be past the end.
    """
    last = pages + -pages % TO_A_SHEET - 1
    return [(n, last - n) if n % 2 else (last - n, n) for n in range((last + 1) // 2)]
