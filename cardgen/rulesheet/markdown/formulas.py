"""Set the simple TeX that rules hold between dollar signs as a line of ordinary text."""

import re
from collections.abc import Iterator
from html.entities import html5

from markdown_it import MarkdownIt
from markdown_it.rules_inline import StateInline

from cardgen.core.diagnostics import InputError
from cardgen.text.html_tags import HtmlTag, ReadColor, apply_tag_color
from cardgen.text.markup import Span

_FORMULA = re.compile(
    r"\$`([^`]{1,999})`\$|\$\$([^$]{1,999})\$\$(?!\$)|\$(?!\s)([^$\n]{1,999})(?<!\s)\$(?![\w$])"
)
# Dollar signs are also money, so what is between them must have a mark of TeX, or be a plain sum.
_IS_TEX = re.compile(r"\\[a-zA-Z]|[\w)}][\^_][\w{]|\w *= *\w")
_IS_SUM = re.compile(r" *(?!.*[^\W\d]{2})[\w(][\w ()+*/<>.-]*(?<=[\w)]) *")
_TOKEN = re.compile(r"\\[a-zA-Z]+|\\.|\s+|.", re.DOTALL)
# TeX names most signs and Greek letters as HTML does. These are the others.
_SIGNS = {
    **{"cdot": "·", "to": "→", "neq": "≠", "infty": "∞", "ldots": "…", "dots": "…", "cdots": "…"},
    **{"circ": "°", "min": "min", "max": "max", "mod": "mod", "bmod": "mod", "log": "log"},
    **dict.fromkeys(("quad", "qquad", ",", ";", ":", " "), " "),
    **dict.fromkeys(("left", "right", "!", "displaystyle", "small", "large", "Large"), ""),
    "\\": "\n",
}
_UPRIGHT = ("text", "textrm", "textsf", "texttt", "mathrm", "mathsf", "operatorname")
_BOLD = ("textbf", "mathbf")
# A limit on braces, scripts and commands, each of which may make the reader recurse.
_MOST_MARKS = 100


def formulas_plugin(parser: MarkdownIt) -> None:
    parser.inline.ruler.push("formula", _formula_rule)


def _formula_rule(state: StateInline, silent: bool) -> bool:
    found = _FORMULA.match(state.src, state.pos, state.posMax)
    if not found or re.match(r"[\w$]", state.src[state.pos - 1 : state.pos]):
        return False
    tex = found[1] or found[2] or found[3]
    if not (found[1] or _IS_TEX.search(tex) or _IS_SUM.fullmatch(tex)):
        return False
    if not silent:
        token = state.push("formula", "", 0)
        token.content, token.meta["tex"] = found[0], tex
    state.pos = found.end()
    return True


def formula_spans(tex: str, style: Span, read_color: ReadColor) -> list[Span]:
    """Convert TeX to spans. Raises an InputError for what one line cannot show."""
    if tex.count("{") != tex.count("}"):
        raise _unsupported("braces")
    if len(re.findall(r"[{^_\\]", tex)) > _MOST_MARKS:
        raise _unsupported("length")
    return _TexReader(tex, read_color).group(style, in_text=False)


class _TexReader:
    """Reads TeX by recursive descent. `in_text` is true where ^ and _ are only characters."""

    def __init__(self, tex: str, read_color: ReadColor) -> None:
        self._tokens: Iterator[str] = iter(_TOKEN.findall(tex.strip()))
        self._read_color = read_color

    def group(self, style: Span, in_text: bool) -> list[Span]:
        """Read up to the next closing brace."""
        spans: list[Span] = []
        while (token := next(self._tokens, "}")) != "}":
            if token == "\\color":
                style = self._colored(style)
            else:
                spans += self._term(token, style, in_text)
        return spans

    def _argument(self, style: Span, in_text: bool = False) -> list[Span]:
        token = next((each for each in self._tokens if each.strip()), "")
        if token == "[":  # An option, as in a cube root.
            raise _unsupported("option")
        return self._term(token, style, in_text)

    def _term(self, token: str, style: Span, in_text: bool) -> list[Span]:
        if token == "{":
            return self.group(style, in_text)
        if token.startswith("\\"):
            return self._command(token[1:], style)
        if in_text:
            return [style._replace(text=token)]
        if token in ("^", "_"):
            return self._argument(style._replace(script="sup" if token == "^" else "sub"))
        text = " " if token.isspace() else token.replace("-", "\u2212")
        return [style._replace(text=text, italic=token.isalpha())]

    def _command(self, name: str, style: Span) -> list[Span]:
        if name in _UPRIGHT or name in _BOLD:
            return self._argument(style._replace(bold=style.bold or name in _BOLD), in_text=True)
        if name == "textcolor":
            return self._argument(self._colored(style))
        if name in ("frac", "dfrac", "tfrac"):
            return [*self._bracketed(style), style._replace(text="/"), *self._bracketed(style)]
        if name == "sqrt":
            return [style._replace(text="√"), *self._bracketed(style)]
        sign = _SIGNS.get(name, html5.get(f"{name};") if name.isalpha() else name)
        if sign is None:
            raise _unsupported("command", name)
        return [style._replace(text=sign)]

    def _bracketed(self, style: Span) -> list[Span]:
        spans = self._argument(style)
        if "".join(span.text for span in spans).isalnum():
            return spans
        return [style._replace(text="("), *spans, style._replace(text=")")]

    def _colored(self, style: Span) -> Span:
        name = "".join(span.text for span in self._argument(style, in_text=True))
        return apply_tag_color(HtmlTag("font", {"color": name}), style, self._read_color)


def _unsupported(part: str, command: str = "") -> InputError:
    return InputError("formula-unsupported", part=part, command=command)
