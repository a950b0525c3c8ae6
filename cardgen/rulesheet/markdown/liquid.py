"""Fill in the Liquid that pages written for Jekyll usually hold. No line moves, and none is run."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error
from cardgen.core.file_kinds import PICTURE_ENDINGS
from cardgen.rulesheet.markdown.html_syntax import VERBATIM

_LIQUID = re.compile(
    rf"{VERBATIM}"
    r"|\{%-?\s*(?P<block>raw|comment|highlight|capture)\b(?P<opening>[^{}]*)%\}"
    r"(?P<content>(?s:(?!\{%-?\s*(?P=block)\b).)*?)\{%-?\s*end(?P=block)\s*-?%\}"
    r"|\{::comment\}(?s:(?!\{::comment).)*?\{:/(?:comment)?\}(?P<comment>)"
    r"|\{%-?\s*(?P<tag>[a-z_]+|#)(?P<arguments>(?s:(?!\{%).)*?)-?%\}"
    r"|\{\{-?(?P<output>[^{}]*?)-?\}\}"
)
_IN_RAW = re.compile(rf"{VERBATIM}|(?P<brace>\{{)")
_QUOTED = re.compile(r"""(["'])(.*)\1""")
_VARIABLE = re.compile(r"(site|page|layout|include)\.[\w.-]+")
_SITE_ADDRESS = re.compile(r"site\.(github\.)?(base_?url|url)")
_PARAMETER = re.compile(r"""([\w-]+)\s*=\s*(["'])(.*?)\2""", re.DOTALL)
_CAPTIONS = ("caption", "description", "title")
_ALERTS = re.compile(r"(note|tip|important|warning|caution)\.html\b")
_COMPARISON = re.compile(r"(.+?)(==|!=|<=|>=|<|>|\bcontains\b)(.+)")
_NUMBER = re.compile(r"-?[0-9]+(\.[0-9]+)?")
_TESTS: Mapping[str, Callable[[Any, Any], bool]] = {
    **{"==": operator.eq, "!=": operator.ne, "contains": operator.contains},
    **{"<": operator.lt, "<=": operator.le, ">": operator.gt, ">=": operator.ge},
}
_OPENS_BRANCHES = ("if", "unless", "case", "for")
_CASES = {"upcase": str.upper, "downcase": str.lower, "capitalize": str.capitalize}


@dataclass
class _Branches:
    """An open condition or loop. It is `settled` once no later branch of it can print."""

    line: int
    subject: str
    settled: bool
    prints: bool = False


class LiquidRenderer:
    """`faults` gathers what only Jekyll could work out. `settings` are the front matter."""

    def __init__(self, settings: Mapping[str, str], title: str) -> None:
        self._variables = {"site.title": title, "page.title": title}
        self._variables |= {f"page.{key}": value for key, value in settings.items()}
        self.warnings: list[InputError] = []
        self._open: list[_Branches] = []
        self._line = 1

    def filled(self, text: str) -> str:
        pieces, done, growth = [], 0, 0
        for found in _LIQUID.finditer(text) if "{" in text else ():
            before, done = text[done : found.start()], found.end()
            pieces.append(self._on_its_lines(before, before if self._prints else ""))
            pieces.append(self._on_its_lines(found[0], self._replacement(found)))
            growth += len(pieces[-1]) - len(found[0])
            if growth > limits.TEXT_FILE_BYTES:
                cause = "Liquid makes the rules too long"
                raise worded_error(cause, "Use its variables less.", self._line)
        if self._open:
            cause, remedy = "a condition or loop is never ended", "Add its {% endif %} or the like."
            raise worded_error(cause, remedy, self._open[-1].line)
        return "".join(pieces) + text[done:]

    @property
    def _prints(self) -> bool:
        return not self._open or self._open[-1].prints

    def _on_its_lines(self, typed: str, text: str) -> str:
        self._line += typed.count("\n")
        return text + "\n" * (typed.count("\n") - text.count("\n"))

    def _replacement(self, found: re.Match[str]) -> str:
        if found["tag"] and self._branch(found["tag"], " ".join(found["arguments"].split())):
            return ""
        if not self._prints:
            return ""
        if found["block"]:
            return self._block(found["block"], found["opening"].strip(" -"), found["content"])
        if found["tag"]:
            return self._tag(found["tag"], found["arguments"].strip())
        if found["output"] is not None:
            value = self._value(found["output"])
            return found[0] if value is None else value
        return found[0] if found["comment"] is None else ""

    def _branch(self, name: str, arguments: str) -> bool:
        """Follow a tag of a condition or a loop. Gives False for any other tag."""
        if name in _OPENS_BRANCHES:
            self._open.append(_Branches(self._line, arguments, settled=not self._prints))
        if not self._open:
            return False
        own = self._open[-1]
        if name.startswith("end") and name[3:] in _OPENS_BRANCHES:
            self._open.pop()
        elif name in (*_OPENS_BRANCHES, "elsif", "when", "else"):
            own.prints = not own.settled and self._is_chosen(name, arguments, own.subject)
            own.settled |= own.prints or name == "for"
        else:
            return False
        return True

    def _is_chosen(self, name: str, arguments: str, subject: str) -> bool:
        match name:
            case "if" | "elsif" | "unless":
                options = (each.split(" and ") for each in arguments.split(" or "))
                return any(all(map(self._holds, each)) for each in options) != (name == "unless")
            case "when":
                return self._operand(subject) in map(self._operand, re.split(",| or ", arguments))
            case "for":
                self._left_out(f"{{% for {arguments} %}}")
        return name == "else"

    def _holds(self, test: str) -> bool:
        if not (found := _COMPARISON.fullmatch(test)):
            return self._operand(test) not in ("", "false")
        left, right = self._operand(found[1]), self._operand(found[3])
        if found[2] != "contains" and _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
            return _TESTS[found[2]](float(left), float(right))
        return _TESTS[found[2]](left, right) and bool(left or found[2] in ("==", "!="))

    def _operand(self, term: str) -> str:
        """As in Jekyll, a variable that is not set is blank."""
        term = term.strip()
        is_literal = term in ("true", "false") or _NUMBER.fullmatch(term)
        return term if is_literal else self._term(term) or ""

    def _block(self, name: str, opening: str, content: str) -> str:
        if name == "raw":
            return _IN_RAW.sub(lambda each: "\\{" if each["brace"] else each[0], content)
        if name == "highlight":
            return f"<pre>{escape(content)}</pre>"
        if name == "capture":
            self._variables[opening] = " ".join(_without_site_address(content).split())
        return ""

    def _tag(self, name: str, arguments: str) -> str:
        if name in ("link", "post_url"):
            return "/" + arguments.strip("\"'/")
        if name == "assign":
            variable, _, value = (part.strip() for part in arguments.partition("="))
            self._variables[variable] = self._value(value) or value
        elif name == "include" and (included := self._included(arguments)):
            return included
        elif name not in ("#", "seo"):
            self._left_out(" ".join(("{%", name, *arguments.split()[:1], "%}")))
        return ""

    def _included(self, arguments: str) -> str:
        """Give what the usual themes make of an included figure, note or list of contents."""
        if re.match(r"toc\b", arguments):
            return "[TOC]"
        given = {k: " ".join(v.split()) for k, _, v in _PARAMETER.findall(arguments)}
        if _ALERTS.match(arguments) and "content" in given:
            return f"<blockquote>{given['content']}</blockquote>"
        source = next((v for v in given.values() if v.lower().endswith(PICTURE_ENDINGS)), "")
        caption = next((given[key] for key in _CAPTIONS if key in given), "")
        picture = f'<img src="{escape(_without_site_address(source))}">'
        return source and f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"

    def _value(self, expression: str) -> str | None:
        """Work out an expression. Gives None if it is no Liquid, and so may be a directive."""
        first, *filters = (part.strip() for part in expression.split("|"))
        if (value := self._term(first)) is None:
            return None
        for name, _, argument in (each.partition(":") for each in filters):
            if name in _CASES:
                value = _CASES[name](value)
            elif name == "append" or (name == "default" and not value):
                value += self._operand(argument)
            elif name == "prepend":
                value = self._operand(argument) + value
            value = value[: limits.CELL_CHARACTERS]
        return value

    def _term(self, term: str) -> str | None:
        if quoted := _QUOTED.fullmatch(term):
            return quoted[2]
        if term in self._variables or _SITE_ADDRESS.fullmatch(term):
            return self._variables.get(term, "")
        if not _VARIABLE.fullmatch(term):
            return None
        self._left_out(f"{{{{ {term} }}}}")
        return ""

    def _left_out(self, typed: str) -> None:
        cause = f"only Jekyll can work out {typed[:60]}, so it is taken as blank"
        self.warnings.append(worded_error(cause, "Write out what it stands for.", self._line))


def _without_site_address(text: str) -> str:
    return re.sub(rf"\{{\{{\s*{_SITE_ADDRESS.pattern}\s*\}}\}}", "", text)
