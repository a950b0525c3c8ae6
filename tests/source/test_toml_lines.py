"""Every key and list item of a TOML file is found on its own line."""

import pytest
import tomli

from cardgen.host.bundled import LAYOUTS
from cardgen.source.toml_lines import key_lines

# Each whole number is the line that it stands on.
AWKWARD = """\
a = 1 # b = 9 ["
"c.d" . 'e' = 2
text = \"""
[not.a.table]
fake = "\\\"""\"""
raw = \'''it's \\
x = 1\'''
"\\u00e9" = 8
list = [ # ]
  10, [10,
  11], { k = 11, deep.er = [
  12] },
]
when = 1979-05-27 07:32:00Z
[[hands]]
n = 16
[[hands.groups]]
[[hands]]
[[hands.groups]]
[[ hands.groups ]]
n = 21
[hands.extra]
empty = {}
none = []
1.5 = 25"""


def leaves(value, path=()):
    if isinstance(value, dict | list):
        for step, inner in value.items() if isinstance(value, dict) else enumerate(value):
            yield (*path, step), inner
            yield from leaves(inner, (*path, step))


def test_awkward_toml():
    values, lines = dict(leaves(tomli.loads(AWKWARD))), key_lines(AWKWARD)
    numbers = {path: value for path, value in values.items() if isinstance(value, int)}
    assert lines.keys() == values.keys() and len(numbers) == 11
    assert {path: lines[path] for path in numbers} == numbers


@pytest.mark.parametrize("file", sorted(LAYOUTS.rglob("*.toml")), ids=lambda file: file.stem)
def test_bundled_files(file):
    text = file.read_text("utf-8")
    values, lines = dict(leaves(tomli.loads(text))), key_lines(text)
    assert lines.keys() == values.keys()
    for path in (path for path in values if isinstance(path[-1], str)):
        assert path[-1] in text.split("\n")[lines[path] - 1], path
