"""Fill in the Liquid that pages written for Jekyll usually hold. No line moves, and none is run."""

import re
from collections.abc import Mapping
from html import escape

from cardgen import limits
from cardgen.problems import Fault
from cardgen.rulesheet.html_syntax import VERBATIM
from cardgen.source.folder import PICTURE_ENDINGS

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
_SILENT = ("#", "seo", "endif", "endunless", "endfor", "endcase", "else", "elsif", "when")


class Liquid:
    """`faults` gathers what only Jekyll could work out. `settings` are the front matter."""

    def __init__(self, settings: Mapping[str, str], title: str) -> None:
        self._variables = {"site.title": title, "page.title": title}
        self._variables |= {f"page.{key}": value for key, value in settings.items()}
        self.faults: list[Fault] = []
        self._line, self._counted, self._growth = 1, 0, 0

    def filled(self, text: str) -> str:
        return _LIQUID.sub(self._on_its_lines, text) if "{" in text else text

    def _on_its_lines(self, found: re.Match[str]) -> str:
        self._line += found.string.count("\n", self._counted, found.start())
        self._counted = found.start()
        text = self._replacement(found)
        self._growth += len(text) - len(found[0])
        if self._growth > limits.TEXT_FILE_BYTES:
            raise Fault("Liquid makes the rules too long", "Use its variables less.", self._line)
        return text + "\n" * (found[0].count("\n") - text.count("\n"))

    def _replacement(self, found: re.Match[str]) -> str:
        if found["block"]:
            return self._block(found["block"], found["opening"].strip(" -"), found["content"])
        if found["tag"]:
            return self._tag(found["tag"], found["arguments"].strip())
        if found["output"] is not None:
            value = self._value(found["output"])
            return found[0] if value is None else value
        return found[0] if found["comment"] is None else ""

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
        elif name not in _SILENT:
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
        value = self._term(first)
        for name, _, argument in (each.partition(":") for each in filters):
            if value is not None and name in ("append", "prepend"):
                more = self._term(argument.strip()) or ""
                value = (value + more if name == "append" else more + value)[
                    : limits.CELL_CHARACTERS
                ]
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
        cause = f"only Jekyll can work out {typed[:60]}, so it is left out"
        self.faults.append(Fault(cause, "Write out what it stands for.", self._line))


def _without_site_address(text: str) -> str:
    return re.sub(rf"\{{\{{\s*{_SITE_ADDRESS.pattern}\s*\}}\}}", "", text)
