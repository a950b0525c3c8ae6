"""The catalogue and the code agree, so no message can fail when it is shown."""

import ast
import re
from collections import Counter
from pathlib import Path
from string import Formatter

import pytest
import tomli

import cardgen
from cardgen.core.messages import Message, catalogue, choices_in

PACKAGE = Path(cardgen.__file__).parent
MAKERS = {"Message", "InputError", "UsageError", "super().__init__"} | {
    f"Diagnostic.{severity}" for severity in ("error", "warning", "note")
}
WORDED_FOR = ("preview", "studio", "document")
COMMAND_LINE = re.compile(r"(?<![\w-])--[a-z]|`cardgen |: cardgen ")


@pytest.fixture(scope="module")
def uses():
    """Each code that the package makes a message of, with its arguments' names and its place."""
    found = []
    for path in PACKAGE.rglob("*.py"):
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if isinstance(call, ast.Call) and call.args and ast.unparse(call.func) in MAKERS:
                names = {keyword.arg for keyword in call.keywords}
                found += [(c, names, f"{path.name}:{call.lineno}") for c in codes_in(call.args[0])]
    return found


def codes_in(node):
    if isinstance(node, ast.IfExp):
        return codes_in(node.body) + codes_in(node.orelse)
    return [node.value] if isinstance(node, ast.Constant) else []


def templates_of(entry):
    wordings = entry, *(entry.get(audience, {}) for audience in WORDED_FOR)
    return [wording[part] for wording in wordings for part in ("text", "remedy") if part in wording]


def fields_in(template):
    for _, name, specification, _ in Formatter().parse(template):
        if name is not None:
            kind, _, rest = specification.partition(" ")
            yield name
            yield from list(choices_in(rest))[: kind == "suggest"]
            yield from fields_in(rest)


@pytest.mark.slow
def test_every_message_has_an_entry_and_all_its_arguments(uses):
    assert [(code, place) for code, _, place in uses if code not in catalogue()] == []
    for code, given, place in uses:
        needed = {name for text in templates_of(catalogue()[code]) for name in fields_in(text)}
        assert needed <= given, (code, place)


def test_every_entry_is_used(uses):
    assert catalogue().keys() - {code for code, _, _ in uses} == set()


def test_codes_are_plain_and_each_is_defined_once():
    files = (PACKAGE / "core" / "messages").glob("*.toml")
    codes = Counter(code for file in files for code in tomli.loads(file.read_text("utf-8")))
    assert [code for code in codes if codes[code] > 1] == []
    for code, entry in catalogue().items():
        assert re.fullmatch("[a-z0-9]+(-[a-z0-9]+)*", code)
        assert {"text"} <= entry.keys() <= {"text", "remedy", *WORDED_FOR, "command_only"}


def test_the_studio_never_speaks_of_flags_or_commands():
    def in_the_studio(entry):
        wording = entry | entry.get("preview", {}) | entry.get("studio", {})
        return f"{wording['text']} {wording.get('remedy', '')}"

    shown = {code: entry for code, entry in catalogue().items() if not entry.get("command_only")}
    assert [code for code in shown if COMMAND_LINE.search(in_the_studio(shown[code]))] == []


@pytest.mark.parametrize(
    ("template", "arguments", "expected"),
    [
        ("{a:list 2}", {"a": ["x", "y", "z"]}, "x, y and 1 more"),
        ("{a:quoted}", {"a": ["x", "y"]}, '"x", "y"'),
        ("{a:joined  or }", {"a": ["x", "y"]}, "x or y"),
        ("{a:count card} {a:plural is|are}", {"a": 2000}, "2,000 cards are"),
        ("{a:count card} {a:plural is|are}", {"a": ["x"]}, "1 card is"),
        ("{a:if <{b}>|no}", {"a": True, "b": "{a}|{0}"}, "<{a}|{0}>"),
        ("[{a:if yes}]", {"a": ""}, "[]"),
        ("{a:select x=1|y={b:if 2|3}|4}", {"a": "y", "b": False}, "3"),
        ("{a:select x=1|other}", {"a": "z"}, "other"),
        ("{a:suggest b}", {"a": "irn", "b": ["iron", "tin"]}, 'Did you mean "iron"?'),
        ("{a:suggest b|Add {a}.}", {"a": "zzz", "b": ["iron"]}, "Add zzz."),
        ("{a:.1f} {{a}}", {"a": 2.34}, "2.3 {a}"),
        ("{a}! {a:remedy}", {"a": Message("download-cut-short")}, "the download was cut short! Check your connection, and try again."),
    ],
)  # fmt: skip
def test_templates(monkeypatch, template, arguments, expected):
    monkeypatch.setitem(catalogue(), "trial", {"text": template})
    assert Message("trial", **arguments).text() == expected


def test_a_remedy_is_worded_for_its_audience():
    message = Message("download-timed-out", seconds=3)
    assert "--timeout" in message.remedy("command")
    assert message.remedy("studio") == message.remedy("preview") != message.remedy("command")
