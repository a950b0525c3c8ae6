"""A change to a TOML file touches only what it must, and looks as a person would write it."""

import copy
import re

import pytest
import tomli
from hypothesis import given, settings
from hypothesis import strategies as st
from test_toml_lines import leaves

from cardgen.core.diagnostics import InputError
from cardgen.host.bundled import LAYOUTS
from cardgen.source.writing.toml_edits import Insert, Move, Remove, Rename, Set, edited_toml

HANDS = "[r]\nn = 4\n\n# one\n[[r.h]]\nx = 1 # first\n[r.h.s]\ny = 1\n\n# two\n[[r.h]]\nx = 2\n\n# next\n[z]\n"
LINES = "a = [\n  # one\n  1, # uno\n  2,\n  3 # tres\n]\n"
# fmt: off
CASES = [
    ("a  =  'x' # c\n", Set(("a",), "y"), 'a  =  "y" # c\n'),
    ("a = 'x'\n", Set(("a",), "it's\n"), 'a = "it\'s\\n"\n'),
    ('a = """\nx\n"""\n', Set(("a",), 'y\n"z"'), 'a = "y\\n\\"z\\""\n'),
    ("a = 1.0\nb = 0x10\n", Set((), {"b": 16, "a": 1}), "a = 1.0\nb = 0x10\n"),
    ("a = 1\n", Set(("a",), True), "a = true\n"),
    ("a = [\"0\",  '5mm']\n", Set(("a",), ["1", "5mm"]), "a = [\"1\",  '5mm']\n"),
    ("a = ['x', \"y\", 'z']\n", Set(("a",), ["y", "z", "w"]), "a = [\"y\", 'z', \"w\"]\n"),
    ("t = { a = 1 }\n", Set(("t", "new"), 2), "t = { a = 1, new = 2 }\n"),
    ("t = {}\n", Set(("t", "a b", "c"), 2), 't = { "a b" = { c = 2 } }\n'),
    ("t = { w.a = 1, b = 2 }\n", Set(("t", "w", "c"), 3), "t = { w.a = 1, b = 2, w.c = 3 }\n"),
    ("[t]\n  a = 1\n\n# u\n[u]\n", Set(("t", "b"), 2), "[t]\n  a = 1\n  b = 2\n\n# u\n[u]\n"),
    ("[t]\nw.a = 1\nb = 2\n", Set(("t", "w", "c"), 3), "[t]\nw.a = 1\nw.c = 3\nb = 2\n"),
    ("[t]\na = { x = 1 }\n", Set(("t", "b"), {"x": 2}), "[t]\na = { x = 1 }\nb = { x = 2 }\n"),
    ("[t]\na = {}\n[t.b]\n\n# u\n[u]\n", Set(("t", "c"), {"x": 2}), "[t]\na = {}\n[t.b]\n\n[t.c]\nx = 2\n\n# u\n[u]\n"),
    ("[t]\na = 1\n[t.b]\n", Set(("t", "c"), 2), "[t]\na = 1\nc = 2\n[t.b]\n"),
    ("[t.b]\n", Set(("t", "c"), 2), "[t]\nc = 2\n\n[t.b]\n"),
    ("# top\n\n# t\n[t]\n", Set(("a",), 1), "# top\n\na = 1\n\n# t\n[t]\n"),
    ("a = 1\n", Set(("layouts", "f", "e"), {"x": 1}), "a = 1\n\n[layouts.f]\ne = { x = 1 }\n"),
    ("[t]\na = '1' # c\nb = 2\n", Set(("t",), {"c": 3, "a": "1"}), "[t]\na = '1' # c\nc = 3\n"),
    ("w.a = 1\nb = 2\nw.c = 3\n", Set(("w",), "x"), 'w = "x"\nb = 2\n'),
    ("[t]\na = 1\n\n[t.box]\nx = 1\n", Set(("t", "box"), "bleed"), '[t]\na = 1\n\nbox = "bleed"\n'),
    ("# all\na = 1 # c\nb = 2\n", Remove(("a",)), "# all\nb = 2\n"),
    ("a = 1\n", Remove(("a", "b", 0)), "a = 1\n"),
    ("t = { a = 1, b = 2 }\n", Remove(("t", "b")), "t = { a = 1 }\n"),
    ("t = { w.a = 1 }\n", Remove(("t", "w", "a")), "t = { w = {} }\n"),
    ("[t]\nw.a = 1\nb = 2\n", Remove(("t", "w", "a")), "[t]\nw = {}\nb = 2\n"),
    ("# a\n[t.a]\nx = 1\n\n[u]\n", Remove(("t", "a")), "# a\n[t]\n\n[u]\n"),
    ("[t.a]\n[u]\n[t.b]\n", Remove(("t", "a")), "[t.b]\n[u]\n"),
    ("w.a = 1\nb = 2\nw.c = 3 # c\n", Remove(("w", "a")), "w.c = 3 # c\nb = 2\n"),
    ("# top\n\n# t\n[t]\nx = 1\n\n# u\n[u]\n\n[t.s]\n", Remove(("t",)), "# top\n\n# u\n[u]\n"),
    ("a = '''\n# x'''\n[t]\n", Remove(("t",)), "a = '''\n# x'''\n"),
    ("[r]\nn = 4\n\n[[r.h]]\nx = 1\n", Remove(("r", "h", 0)), "[r]\nn = 4\nh = []\n"),
    (HANDS, Remove(("r", "h", 0)), "[r]\nn = 4\n\n# two\n[[r.h]]\nx = 2\n\n# next\n[z]\n"),
    (HANDS, Insert(("r", "h", 1), {"x": 9}), HANDS.replace("# two", "[[r.h]]\nx = 9\n\n# two")),
    (HANDS, Insert(("r", "h", 0), {"x": 9}), HANDS.replace("# one", "[[r.h]]\nx = 9\n\n# one")),
    (HANDS, Move(("r", "h", 0), 1), "[r]\nn = 4\n\n# two\n[[r.h]]\nx = 2\n\n# one\n[[r.h]]\nx = 1 # first\n[r.h.s]\ny = 1\n\n# next\n[z]\n"),
    ("# b\nb = { c = 'q' } # y\nz = 1\n", Rename(("b",), "a b"), "# b\n\"a b\" = { c = 'q' } # y\nz = 1\n"),
    ("[l.'f'] # x\nf = 1\n[l.g]\nf.a = 2\n[l.f.k]\n", Rename(("l", "f"), "n"), "[l.n] # x\nf = 1\n[l.g]\nf.a = 2\n[l.n.k]\n"),
    ("t = [{ a = 1 }, { a.b = 2, c = 3, a.d = 4 }]\n", Rename(("t", 1, "a"), "e"), "t = [{ a = 1 }, { e.b = 2, c = 3, e.d = 4 }]\n"),
    ("[[h]]\n[h.s]\n[[h]]\n[h.s]\n", Rename(("h", 1, "s"), "t"), "[[h]]\n[h.s]\n[[h]]\n[h.t]\n"),
    (LINES, Move(("a", 0), 2), "a = [\n  2,\n  3, # tres\n  # one\n  1 # uno\n]\n"),
    (LINES, Remove(("a", 0)), "a = [\n  2,\n  3 # tres\n]\n"),
    (LINES, Insert(("a", 3), 4), "a = [\n  # one\n  1, # uno\n  2,\n  3, # tres\n  4\n]\n"),
    ("a = [1, '2',\n  3]\n", Move(("a", 2), 0), "a = [3, 1,\n  '2']\n"),
    ("b = 1\n", Insert(("a", 0), "x"), 'b = 1\na = ["x"]\n'),
    ("[t]\na = 1\n# old = 1\nb = 2\n\n[u]\n", Remove(("t", "b")), "[t]\na = 1\n# old = 1\n\n[u]\n"),
    ("a = 1\n\nb = 2\nc = 3\n", Remove(("b",)), "a = 1\n\nc = 3\n"),
    ("a = 1\n\nb = 2\n\nc = 3\n", Remove(("b",)), "a = 1\n\nc = 3\n"),
    ("[t]\n# of t\n\n# own\n[u]\n\n[v]\n", Remove(("u",)), "[t]\n# of t\n\n[v]\n"),
    ("[u.a]\n\n[v]\n# of v\n\n[u.b]\n\n[w]\n", Remove(("u",)), "[v]\n# of v\n\n[w]\n"),
    ("a = [\n  # all\n\n  1,\n  2,\n]\n", Remove(("a", 0)), "a = [\n  # all\n\n  2,\n]\n"),
    ("# c\nw.a = 1 # e\nb = 1\n", Set(("w",), False), "# c\nw = false # e\nb = 1\n"),
    ("n = 1\n\n# all\n\n[[h]]\nx = 1\n\n[[h]]\nx = 2\n", Move(("h", 0), 1), "n = 1\n\n# all\n\n[[h]]\nx = 2\n\n[[h]]\nx = 1\n"),
    ("[t.a]\n\n# u\n[u]\n", Set(("t", "b"), {"x": 1}), "[t.a]\n\n[t.b]\nx = 1\n\n# u\n[u]\n"),
    ("[t.a]\n\n[u]\n\n[t.b]\n", Set(("t", "c"), {"x": 1}), "[t.a]\n\n[u]\n\n[t.b]\n\n[t.c]\nx = 1\n"),
    ("[t.a]\n\n[t.b]\n\n[t.a.z]\n", Set(("t", "c"), {"x": 1}), "[t.a]\n\n[t.b]\n\n[t.a.z]\n\n[t.c]\nx = 1\n"),
]
# fmt: on
AWKWARD = """\
"é" . 'e' = 2 # [
w.a = 1
text = '''
# no comment'''
w.b.c = { d.e = 1, f = [], d.g = 2 }
list = [ # ]
  10, [10,
  11], { k = 11, deep.er = [
  # twelve
  12] }, # end
  13 # own
  , 14, # more
  15]
[x.a.b]
[[hands]]
n = 16
[y]
[[hands.groups]]
# comment
[[hands]]
[[hands.groups]]
[x.c]
[[ hands.groups ]]
n = 21
[x.a]
k = 1"""


def edited(text, *changes):
    return edited_toml(text.encode(), "game.toml", changes).decode()


def comments_in(text):
    return sorted(re.findall("#.*", text))


def expected(data, change):
    data = parent = copy.deepcopy(data)
    *steps, last = change.path
    for step in steps:
        parent = parent[step]
    if isinstance(change, Set):
        parent[last] = change.value
    elif isinstance(change, Insert):
        parent.insert(last, change.value)
    else:
        item = parent.pop(last)
        if isinstance(change, Move):
            parent.insert(change.to, item)
    return data


def changes_to(data):
    for path, value in leaves(data):
        yield Remove(path)
        if isinstance(value, dict):
            yield Set((*path, "new key"), {"a": [1]})
            yield Set((*path, "new key"), 1)
        if not (isinstance(value, dict) and isinstance(path[-1], int)):
            yield Set(path, "new")
        if isinstance(value, list):
            yield from (Insert((*path, at), {"a": 1}) for at in {0, len(value)})
        if isinstance(path[-1], int) and path[-1]:
            yield Move(path, 0)
            yield Move((*path[:-1], 0), path[-1])


@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r", "\r\r\n"])
@pytest.mark.parametrize(("before", "change", "after"), CASES)
def test_the_text_written(before, change, after, line_end):
    assert edited(before.replace("\n", line_end), change) == after.replace("\n", line_end)


@pytest.mark.parametrize(("before", "change", "after"), CASES)
def test_no_final_line_end_is_added(before, change, after):
    assert edited(before[:-1], change) == after[:-1]


@pytest.mark.slow
@pytest.mark.parametrize("file", sorted(LAYOUTS.glob("*/*.toml")), ids=lambda file: file.stem)
def test_every_key_of_the_bundled_files(file):
    text = file.read_text("utf-8")
    data = tomli.loads(text)
    assert edited(text, Set((), data)) == text
    for path, value in leaves(data):
        removed = tomli.loads(edited(text, Remove(path)))
        assert removed == expected(data, Remove(path)), path
        if not isinstance(value, dict | list):
            lines = edited(text, Set(path, "a new one")).split("\n")
            assert sum(a != b for a, b in zip(lines, text.split("\n"), strict=True)) == 1, path
        elif isinstance(value, dict):
            added = edited(text, Set((*path, "new"), {"a": 1}))
            assert edited(added, Remove((*path, "new"))) == text, path


def test_every_change_to_awkward_toml():
    data = tomli.loads(AWKWARD)
    for change in changes_to(data):
        after = edited(AWKWARD, change)
        assert tomli.loads(after) == expected(data, change), change
        if isinstance(change, Insert | Move) or change.path[-1] == "new key":
            assert comments_in(after) == comments_in(AWKWARD), change


def test_a_result_with_its_keys_in_another_order_is_refused():
    """With no line of its own left, `w` could only come after `b`."""
    with pytest.raises(InputError, match="cannot be made here safely"):
        edited("w.a = 1\nb = 2\n[w.c]\n", Remove(("w", "a")))


KEYS = st.sampled_from(["a", "b", "n", "w", "é", "c d", ""])
TEXTS = st.text("aé'\"\\\n\r\t#\x7f ", max_size=5)
VALUES = st.recursive(
    st.integers() | st.booleans() | st.floats(allow_nan=False) | TEXTS,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(KEYS, inner, max_size=3),
    max_leaves=6,
)


@settings(max_examples=200, deadline=None, derandomize=True, database=None)
@given(st.sampled_from([("w",), ("text",), ("list",), ("hands",), ("y",), ("z",)]), VALUES, VALUES)
def test_any_value_over_any_other(path, first, second):
    text = edited(AWKWARD, Set(path, first), Set(path, second))
    assert tomli.loads(text) == expected(tomli.loads(AWKWARD), Set(path, second))


@pytest.mark.parametrize("codec", ["utf-8", "utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be"])
def test_all_else_in_the_file_is_kept(codec):
    before = '\ufeff# cafe\u0301\r\n"e\u0301" = 1\nb = 2\r\r\nc = 3\x1a'
    data = edited_toml(before.encode(codec), "game.toml", [Set(("é",), "ü"), Set(("d",), 4)])
    assert data == before.replace("= 1", '= "ü"').replace("3", "3\r\nd = 4").encode(codec)


def test_ascii_becomes_utf8_and_a_code_page_stays():
    assert edited("a = 1\n", Set(("a",), "é→")) == 'a = "é→"\n'
    western = 'a = "café"\nb = "Défaussez une carte à la fin"\n'.encode("cp1252")
    assert edited_toml(western, "f", [Set(("a",), "thé")]) == western.replace(b"caf", b"th")
    with pytest.raises(InputError, match='"cp1252", which has no "→"'):
        edited_toml(western, "f", [Set(("a",), "→")])


@pytest.mark.parametrize(
    ("text", "change", "words"),
    [
        ("a = ", Set(("a",), 1), "not valid TOML"),
        ("a = 1", Set(("a", "b"), 1), 'no place for "a.b"'),
        ("a = [1]", Move(("a", 0), 1), "no place"),
        ("a = [1]", Insert(("a", 2), 1), "no place"),
        ("a = 1", Set(("a",), None), "empty value"),
        ("[[a]]", Insert(("a", 0), 1), "only tables"),
    ],
)
def test_errors(text, change, words):
    with pytest.raises(InputError, match=words):
        edited(text, change)


ENDS_IN_COMMENT = "[layouts.face.a]\nx = 1\n# y = 2\n"


@pytest.mark.parametrize(
    ("rest", "change", "expected"),
    [
        ("", Set(("layouts", "face", "b"), {"x": 3}), "\n[layouts.face.b]\nx = 3\n"),
        ("\n[[c]]\nx = 1\n", Insert(("c", 0), {"x": 0}), "\n[[c]]\nx = 0\n\n[[c]]\nx = 1\n"),
    ],
)
def test_a_comment_that_ends_a_table_stays_with_it(rest, change, expected):
    edited = edited_toml((ENDS_IN_COMMENT + rest).encode(), "game.toml", [change])
    assert edited.decode() == ENDS_IN_COMMENT + expected


def test_removing_the_last_row_keeps_the_comments_of_others():
    text = f"a = 1\n\n{ENDS_IN_COMMENT}\n# Part two\n\n[[c]]\nx = 1\n"
    edited = edited_toml(text.encode(), "game.toml", [Remove(("c", 0))]).decode()
    assert ENDS_IN_COMMENT in edited and "# Part two" in edited and "c = []" in edited
