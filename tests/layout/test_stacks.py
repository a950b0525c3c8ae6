"""Stacks and panels, measured on the printed card."""

import pytest
from conftest import printed, problems, run
from measure import BLUE, GREEN, MM, RED, box_of, halves, letters, saved, side, text_of


def stack(make, settings, *children, cards="name,text\nOne,", files=None):
    """In a box from 5 to 55 mm across, and from 10 to 70 mm down."""
    group = '[layouts.face.body]\ntype = "group"\nbox = ["5mm", "10mm", "50mm", "60mm"]'
    return make("\n".join((group, *settings.split("; "), *children)), cards, files)


def block(color, more="", size='["20mm", "10mm"]'):
    return f'{color} = {{ type = "rect", fill = "{color}", box = {{ size = {size} }}{more and ", "}{more} }}'


def text(name, words, more=""):
    return f'{name} = {{ type = "text", text = "{words}"{more and ", "}{more} }}'


def sizes(pdf):
    return {letter["text"]: letter["size"] for letter in letters(pdf)}


@pytest.mark.parametrize(
    ("settings", "red", "blue"),
    [
        ('stack = "down"; gap = "2mm"', (5, 10, 25, 20), (5, 22, 25, 32)),
        ('stack = "down"; align = "right"; valign = "bottom"', (35, 50, 55, 60), (35, 60, 55, 70)),
        ('stack = "down"; align = "center"; valign = "spread"', (20, 10, 40, 20), (20, 60, 40, 70)),
        ('stack = "across"; gap = "4mm"; align = "center"', (8, 35, 28, 45), (32, 35, 52, 45)),
        (
            'stack = "across"; valign = "top"; padding = ["1mm", "3mm"]',
            (6, 13, 26, 23),
            (26, 13, 46, 23),
        ),
        ('stack = "across"; gap = "-5mm"; valign = "bottom"', (5, 60, 20, 70), (20, 60, 40, 70)),
    ],
)
def test_children_follow_one_another(make, settings, red, blue):
    pdf = side(stack(make, settings, block("red"), block("blue")), "--strict")
    assert box_of(pdf, RED) == red and box_of(pdf, BLUE) == blue


@pytest.mark.parametrize(
    "absent",
    [
        block("lime", "when = false"),
        block("lime", 'when = "{text}"'),
        block("lime", 'repeat = { count = "{text}" }'),
        text("t", "*{text}* {text}"),
        text("t", "{text}", 'box = { size = "20mm" }, grow = true'),
        'p = { type = "image", src = "{text}" }',
        'p = { type = "image", src = "art/{text}.png", grow = true }',
        'g = { type = "group", fill = "lime", padding = "3mm", t = { type = "text", text = "{text}" } }',
        'g = { type = "group", under = { type = "rect", fill = "lime" }, t = { type = "text", text = "{text}" } }',
    ],
)
def test_what_is_hidden_or_blank_takes_no_room_and_no_gap(make, absent):
    pdf = side(
        stack(make, 'stack = "down"; gap = "2mm"', block("red"), absent, block("blue")), "--strict"
    )
    assert box_of(pdf, BLUE) == (5, 22, 25, 32)
    with pytest.raises(ValueError):
        box_of(pdf, GREEN)


def test_one_child_takes_what_is_left(make):
    grows = 'lime = { type = "rect", fill = "lime", grow = true }'
    pdf = side(stack(make, 'stack = "down"; gap = "1mm"', block("red"), grows, block("blue")))
    assert box_of(pdf, GREEN) == (5, 21, 55, 59) and box_of(pdf, BLUE) == (5, 60, 25, 70)


def test_a_picture_keeps_its_proportions(make):
    picture, files = 'p = { type = "image", src = "a.png" }', {"a.png": saved(halves((800, 400)))}
    assert box_of(side(stack(make, 'stack = "down"', picture, files=files)), RED) == (5, 10, 30, 35)
    beside = stack(make, 'stack = "across"; valign = "top"', block("lime"), picture, files=files)
    assert box_of(side(beside), RED) == (25, 10, 35, 20)


def test_copies_of_a_repeat_each_get_a_place(make):
    pips = block("red", 'repeat = { count = "{n}" }', '"5mm"')
    game = stack(
        make,
        'stack = "across"; gap = "1mm"; valign = "top"',
        pips,
        block("blue"),
        cards="name,n\nA,3",
    )
    assert box_of(side(game), RED) == (5, 10, 22, 15) and box_of(side(game), BLUE) == (
        23,
        10,
        43,
        20,
    )
    listed = stack(
        make,
        'stack = "down"',
        text("t", "{name}", 'repeat = { over = "cards" }'),
        cards="name\nAnn\nBob",
    )
    assert printed(listed) == ["Ann Bob"] * 2


@pytest.mark.parametrize(("words", "lines"), [("Short", 1), ("Word " * 16, 2), ('"a\nb\nc"', 3)])
def test_a_panel_hugs_its_text(make, words, lines):
    settings = 'hug = "height"; valign = "bottom"; fill = "red"; padding = "2mm"'
    game = stack(
        make,
        settings,
        text("t", "{text}", 'size = "2.4mm", line_height = 1.5'),
        cards=f"name,text\nA,{words}",
    )
    assert box_of(side(game, "--strict"), RED) == (5, 70 - 4 - 2.4 - 3.6 * (lines - 1), 55, 70)


def test_a_panel_hugs_its_width_too(make):
    pdf = side(
        stack(
            make,
            'hug = true; align = "right"; fill = "red"; padding = "2mm"',
            text("t", "Label", 'size = "4mm"'),
        )
    )
    assert box_of(pdf, RED) == (letters(pdf)[0]["x0"] * MM - 2, 10, 55, 18)


def test_texts_side_by_side_share_the_width_round_what_cannot_wrap(make):
    game = stack(
        make,
        'stack = "across"; valign = "top"',
        text("a", "aaa " * 12),
        block("red"),
        text("b", "bb"),
    )
    found = letters(pdf := side(game, "--strict"))
    ends = {char: max(each["x1"] * MM for each in found if each["text"] == char) for char in "ab"}
    left, _, right, _ = box_of(pdf, RED).expected
    assert ends["a"] <= left + 0.1 and right < ends["b"] <= 55.1
    assert sizes(pdf) == pytest.approx({"a": 9, "b": 9}, abs=0.01)


def too_full(make, words):
    nested = (
        f'g = {{ type = "group", stack = "down", {text("b", "{text}", """size = "10pt" """)} }}'
    )
    heading = text("a", "A", 'size = "20pt"')
    return stack(
        make,
        'stack = "down"',
        heading,
        nested,
        block("red"),
        cards=f"name,text\nLong,{'bbb ' * words}",
    )


def test_a_full_stack_shrinks_all_its_text_by_one_share_and_no_further(make):
    assert sizes(side(too_full(make, 20))) == pytest.approx({"A": 20, "b": 10}, abs=0.01)
    found = sizes(pdf := side(too_full(make, 100), "--strict"))
    assert 7.5 < found["b"] < 9.8 and found["A"] == pytest.approx(2 * found["b"], abs=0.02)
    assert text_of(pdf).count("bbb") == 100 and 65 < box_of(pdf, RED).expected[3] <= 70.1


def test_a_stack_that_still_does_not_fit_is_one_located_error(make):
    (problem,) = problems(too_full(make, 300))
    assert "too full" in problem["cause"] and "too tall" in problem["cause"]
    assert [problem[key] for key in ("severity", "key", "line", "card", "row")] == [
        "error",
        "layouts.face.body",
        6,
        "Long",
        2,
    ]
    assert (
        "too wide"
        in problems(stack(make, 'stack = "across"', block("red", "repeat = { count = 3 }")))[0][
            "cause"
        ]
    )


@pytest.mark.parametrize(
    ("child", "said"),
    [
        (text("x", "{nothing}", 'box = { size = ["9mm", "auto"] }'), 'no column "nothing"'),
        (text("x", "a", 'font = "Nothing"'), 'no font "Nothing"'),
        ('x = { type = "image", src = "gone.png" }', "is missing"),
        (text("x", "W" * 60), "does not fit its box"),
        (text("x", "a", 'box = { size = "3" }'), "lacks a unit"),
    ],
)
def test_a_childs_error_is_the_childs(make, child, said):
    (problem,) = problems(stack(make, 'stack = "down"', child, block("red")))
    assert problem["key"] == "layouts.face.body.x" and said in problem["cause"]


@pytest.mark.parametrize("size", ["round", "hex:50mm"])
def test_a_safe_stack_is_safe_on_any_shape(make, size):
    game = make(
        f'layouts.face.s = {{ type = "group", box = "safe", stack = "down", {text("t", "Word " * 30)} }}'
    )
    assert not problems(game, "--size", size)


def test_a_gap_with_no_stack_is_pointed_out(make):
    assert "needs a stack" in problems(stack(make, 'gap = "2mm"', block("red")))[0]["cause"]


@pytest.mark.slow
def test_stacks_and_shadows_keep_to_the_limit_on_elements(make):
    many = "repeat = { count = 1000 }"
    inner = f'g = {{ type = "group", stack = "across", {many}, h = {{ type = "group", stack = "down", {many}, {block("red", many)} }} }}'
    assert "20,000 elements" in problems(stack(make, 'stack = "down"', inner))[0]["cause"]
    nested = "".join(
        f'[layouts.face{".g" * n}]\ntype = "group"\nshadow = {{}}\n' for n in range(1, 16)
    )
    assert "20,000 elements" in run("check", make(nested + block("red")), status=1).err


def test_a_column_spans_the_row_that_it_is_in(make):
    column = f'g = {{ type = "group", stack = "down", grow = true, valign = "spread", {block("lime")}, {block("blue")} }}'
    pdf = side(stack(make, 'stack = "across"', block("red"), column))
    assert box_of(pdf, GREEN) == (25, 10, 45, 20) and box_of(pdf, BLUE) == (25, 60, 45, 70)


def test_a_picture_that_is_left_a_sliver_and_a_text_that_leaves_the_stack_are_named(make):
    picture, files = (
        'p = { type = "image", src = "a.png", grow = true }',
        {"a.png": saved(halves())},
    )
    game = stack(make, 'stack = "down"', picture, block("red", size='["9mm", "58mm"]'), files=files)
    assert "almost no room" in problems(game)[0]["cause"]
    assert (
        "no part of the stack"
        in problems(stack(make, 'stack = "down"', text("t", "a", 'box = "safe"')))[0]["cause"]
    )


def test_texts_side_by_side_leave_a_long_word_the_room_that_it_needs(make):
    texts = "".join(
        f'{n} = {{ type = "text", text = "{{{n}}}", min_size = "9pt" }}\n' for n in "abc"
    )
    row = f'[layouts.face.row]\ntype = "group"\nbox = ["5mm", "5mm", "40mm", "40mm"]\n{texts}'
    cards = "name,a,b,c\nOne,Constitutional,to be or not to be,as it is or as it was\n"
    assert problems(make(row + 'stack = "across"\n', cards)) == []
