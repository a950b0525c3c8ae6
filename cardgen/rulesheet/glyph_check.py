"""Find the letters and the styles that a rulesheet's fonts lack."""

from collections import defaultdict

from cardgen.core.diagnostics import Diagnostic
from cardgen.rulesheet.blocks import Words
from cardgen.rulesheet.styles import Styles
from cardgen.text.markup import Span
from cardgen.text.typesetter import Typesetter, diagnostics_in


class GlyphCheck:
    """Shapes a text only if it has a letter that has not yet passed in that font and style."""

    def __init__(self, typesetter: Typesetter, styles: Styles) -> None:
        self._typesetter, self._styles = typesetter, styles
        self._passed = defaultdict[tuple[str, Span], set[str]](set)

    def diagnostics(self, text: Words, in_table: bool) -> list[Diagnostic]:
        styles = self._styles
        style = styles.cell if in_table else styles.display if text.level else styles.body
        spans = [(self._passed[style.font, s._replace(text="", link="")], s) for s in text.spans]
        if all(passed.issuperset(span.text) for passed, span in spans):
            return []
        if diagnostics := diagnostics_in(self._typesetter.paragraphs(text.spans, style)):
            return diagnostics
        for passed, span in spans:
            passed.update(span.text)
        return []
