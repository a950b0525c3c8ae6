"""Mixed directions come out in the order of the Unicode Bidirectional Algorithm.

Capitals stand for Hebrew letters, so that the expected orders can be read. `@` is an Arabic letter,
`&` an Arabic digit, and `~` a combining mark.
"""

from string import ascii_uppercase

import pytest
from conftest import system_font
from measure import letters, side

from cardgen.text import bidi

REAL = str.maketrans(
    ascii_uppercase + "@&~", "".join(map(chr, range(0x5D0, 0x5D0 + 26))) + "\u0628\u0663\u05b4"
)


def left_to_right(typed):
    _, levels = bidi.levels(typed.translate(REAL))
    return "".join(bidi.visual_order(typed, levels))


@pytest.mark.parametrize(
    ("rule", "typed", "seen"),
    [
        ("W1: a mark goes with its letter", "a AB~ c", "a ~BA c"),
        ("W2: digits after Arabic take no percent sign", "@ 50%", "%50 @"),
        ("W3: Arabic runs leftward", "a @, @. b", "a @ ,@. b"),
        ("W4: a point stays in its number", "AB 1.5 CD", "DC 1.5 BA"),
        ("W4: a plus stays in its sum", "AB 1+2 CD", "DC 1+2 BA"),
        ("W4: a comma stays among Arabic digits", "AB &,&& CD", "DC &,&& BA"),
        ("W5: a percent sign stays after its number", "AB 50% CD", "DC 50% BA"),
        ("W5: a currency stays before its number", "AB $5 CD", "DC $5 BA"),
        ("W7: a number goes with the Latin before it", "AB x 12 CD", "DC x 12 BA"),
        ("N0: brackets round an aside in its own direction", "AB x (y) CD", "DC x (y) BA"),
        ("N0: brackets round the paragraph's direction", "ab CD (EF g) h", "ab DC (FE g) h"),
        ("N0: brackets that hold both directions", "ab CD (EF g H) IJ", "ab DC (FE g H) JI"),
        ("N1: signs between words of one direction", "ab CD, EF gh", "ab FE ,DC gh"),
        ("N2: signs at the end follow the paragraph", "AB cd!", "!cd BA"),
    ],
)
def test_order(rule, typed, seen):
    assert left_to_right(typed) == seen


def test_the_printed_order(make):
    font = "NotoSansHebrew-Regular.ttf"
    game = make(
        f'layouts.face.t = {{ type = "text", text = "{{name}}", box = "safe", font = "{font}" }}',
        "name\n" + "AB 50% x (y) CD".translate(REAL),
        {font: system_font(font).read_bytes()},
    )
    printed = sorted(letters(side(game)), key=lambda letter: letter["x0"])
    assert "".join(letter["text"] for letter in printed) == "DCx(y)50%BA".translate(REAL)
