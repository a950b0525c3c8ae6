"""Render the Liquid that pages written for Jekyll usually hold, keeping every line's number."""

import operator
import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from html import escape
from typing import Any

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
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
    """Renders one text. `warnings` gathers the parts that only Jekyll could work out."""

    def __init__(self, front_matter: Mapping[str, str], title: str) -> None:
        self._variables = {"site.title": title, "page.title": title}
        self._variables |= {f"page.{key}": value for key, value in front_matter.items()}
        self.warnings: list[InputError] = []
        self._open: list[_Branches] = []
        self._line = 1

    def render(self, text: str) -> str:
        pieces, done, growth = [], 0, 0
        for found in _LIQUID.finditer(text) if "{" in text else ():
            before, done = text[done : found.start()], found.end()
            pieces.append(self._keep_line_count(before, before if self._prints else ""))
            pieces.append(self._keep_line_count(found[0], self._replacement(found)))
            growth += len(pieces[-1]) - len(found[0])
            if growth > limits.TEXT_FILE_BYTES:
                raise InputError("liquid-too-long").on_line(self._line)
        if self._open:
            raise InputError("liquid-not-ended").on_line(self._open[-1].line)
        return "".join(pieces) + text[done:]

    @property
    def _prints(self) -> bool:
        return not self._open or self._open[-1].prints

    def _keep_line_count(self, source: str, text: str) -> str:
        self._line += source.count("\n")
        return text + "\n" * (source.count("\n") - text.count("\n"))

    def _replacement(self, found: re.Match[str]) -> str:
        if found["tag"] and self._follow_branch(found["tag"], " ".join(found["arguments"].split())):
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

    def _follow_branch(self, name: str, arguments: str) -> bool:
        """Follow a tag of a condition or a loop. Returns False for any other tag."""
        if name in _OPENS_BRANCHES:
            self._open.append(_Branches(self._line, arguments, settled=not self._prints))
        if not self._open:
            return False
        innermost = self._open[-1]
        if name.startswith("end") and name[3:] in _OPENS_BRANCHES:
            self._open.pop()
        elif name in (*_OPENS_BRANCHES, "elsif", "when", "else"):
            subject = innermost.subject
            innermost.prints = not innermost.settled and self._is_chosen(name, arguments, subject)
            innermost.settled |= innermost.prints or name == "for"
        else:
            return False
        return True

    def _is_chosen(self, name: str, arguments: str, subject: str) -> bool:
        match name:
            case "if" | "elsif" | "unless":
                options = (each.split(" and ") for each in arguments.split(" or "))
                return any(all(map(self._is_true, each)) for each in options) != (name == "unless")
            case "when":
                return self._operand(subject) in map(self._operand, re.split(",| or ", arguments))
            case "for":
                self._warn_unknown(f"{{% for {arguments} %}}")
        return name == "else"

    def _is_true(self, test: str) -> bool:
        if not (found := _COMPARISON.fullmatch(test)):
            return self._operand(test) not in ("", "false")
        left, right = self._operand(found[1]), self._operand(found[3])
        if found[2] != "contains" and _NUMBER.fullmatch(left) and _NUMBER.fullmatch(right):
            return _TESTS[found[2]](float(left), float(right))
        return _TESTS[found[2]](left, right) and bool(left or found[2] in ("==", "!="))

    def _operand(self, term: str) -> str:
        """Evaluate a term. As in Jekyll, a variable that is not set is blank."""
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
            self._warn_unknown(" ".join(("{%", name, *arguments.split()[:1], "%}")))
        return ""

    def _included(self, arguments: str) -> str:
        """Return what the usual themes make of an included figure, note or table of contents."""
        if re.match(r"toc\b", arguments):
            return "[TOC]"
        parameters = {k: " ".join(v.split()) for k, _, v in _PARAMETER.findall(arguments)}
        if _ALERTS.match(arguments) and "content" in parameters:
            return f"<blockquote>{parameters['content']}</blockquote>"
        source = next((v for v in parameters.values() if v.lower().endswith(PICTURE_ENDINGS)), "")
        caption = next((parameters[key] for key in _CAPTIONS if key in parameters), "")
        picture = f'<img src="{escape(_without_site_address(source))}">'
        return source and f"<figure>{picture}<figcaption>{caption}</figcaption></figure>"

    def _value(self, expression: str) -> str | None:
        """Evaluate an expression. Returns None if it is not Liquid, and so may be a directive."""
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
        self._warn_unknown(f"{{{{ {term} }}}}")
        return ""

    def _warn_unknown(self, source: str) -> None:
        self.warnings.append(InputError("liquid-needs-jekyll", source=source).on_line(self._line))


def _without_site_address(text: str) -> str:
    return re.sub(rf"\{{\{{\s*{_SITE_ADDRESS.pattern}\s*\}}\}}", "", text)
