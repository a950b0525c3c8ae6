"""A rulesheet as one HTML file, with its fonts and pictures inside."""

import re
from collections.abc import Iterable
from html import escape
from importlib.resources import files

from cardgen.geometry import Box
from cardgen.layout.materials import Materials
from cardgen.render.number_format import short, spaced
from cardgen.render.svg import SvgWriter, new_drawing
from cardgen.rulesheet.blocks import (
    Aside,
    Beside,
    Block,
    Callout,
    Code,
    ColumnBreak,
    Contents,
    Figure,
    Footnotes,
    Items,
    MixedCell,
    PageBreak,
    Rulesheet,
    Table,
    TableCell,
    Wide,
    Words,
    leaves,
    words,
)
from cardgen.rulesheet.figure_layout import least_scale
from cardgen.rulesheet.html_fonts import font_rules
from cardgen.rulesheet.page_layouts import MASTHEAD_WIDTH
from cardgen.rulesheet.styles import styles_for
from cardgen.scene import Scene
from cardgen.text.markup import Span
from cardgen.text.typesetter import cells_for

_ICON = Box(0, 0, 5, 5)
# Figures are sized in ems, so that they grow with the text on a screen.
_EM = 3.3
# In millimetres: lettering in a figure shrinks on a phone to this, which shows as 10 pixels.
_SMALLEST_LETTERING = 1.95
_SIGN = re.compile("[\u2190-\u24ff\u25a0-\u2bff\U0001f000-\U0001faff]\ufe0f?")


def rulesheet_html(sheet: Rulesheet, materials: Materials) -> bytes:
    styles, subtitle = styles_for(materials.palette), words(sheet.subtitle)
    own = (sheet.layouts.cover(), sheet.layouts.masthead(MASTHEAD_WIDTH))
    art = [Figure(scene, sheet.title.text) for scene in own if scene]
    cells = [sheet.title, subtitle, *(art or [sheet.banner]), *leaves(sheet.blocks)]
    spans = [span for cell in cells if isinstance(cell, Words) for span in cell.spans]
    icons = {
        span.text: Scene(*_ICON.size, (materials.icon(span.text, _ICON, styles.ink),))
        for span in spans
        if span.icon
    }
    page = _Markup([cell.scene for cell in cells if isinstance(cell, Figure)], icons)
    header = f"<div><h1>{page.cell(sheet.title)}</h1><p>{page.cell(subtitle)}</p></div>"
    header += "".join(map(page.cell, art or [sheet.banner]))
    kind = "drawn" if art else "cover" if sheet.settings.cover else "plain"
    columns = f' style="--columns:{count}"' if (count := sheet.settings.columns) else ""
    body = f'<header class="{kind}">{header}</header>\n<main{columns}>{page.blocks(sheet.blocks)}'
    colors = {"ink": styles.ink, "accent": styles.accent, "tint": styles.tint, "rule": styles.rule}
    css = [
        *font_rules(materials.typesetter.fonts, [span for span in spans if not span.icon]),
        f":root{{{';'.join(f'--{name}:{color.hex}' for name, color in colors.items())}}}",
        files(__package__).joinpath("rulesheet.css").read_text(encoding="utf-8"),
    ]
    code = materials.wording.language.code
    language = f' lang="{escape(code)}"' if code else ""
    return (
        f'<!DOCTYPE html>\n<html{language}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(sheet.file_title)}</title>\n<style>\n{''.join(css)}</style>\n"
        f"</head>\n<body>\n{body}</main>\n{page.definitions()}\n</body>\n</html>\n"
    ).encode()


def _lined_up(code: str) -> str:
    """Signs come from other fonts, so each is held to its place in the columns."""
    return _SIGN.sub(
        lambda sign: f'<span style="width:{cells_for(sign[0])}ch">{sign[0]}</span>', escape(code)
    )


class _Markup:
    def __init__(self, scenes: list[Scene], icons: dict[str, Scene]) -> None:
        self._drawing, self._icons = new_drawing(0, 0), icons
        # Each icon is listed twice, so that it is stored once however often it is used.
        every = [*scenes, *icons.values(), *icons.values()]
        self._elements = SvgWriter(self._drawing, every, searchable=False)
        self._anchors: dict[int, str] = {}

    def definitions(self) -> str:
        return f'<svg class="shared" aria-hidden="true">{self._drawing.defs.tostring()}</svg>'

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        match block:
            case Words():
                tag = f"h{block.level}" if block.level else "p"
                anchor = f' id="{self._anchors[id(block)]}"' if id(block) in self._anchors else ""
                return f'<{tag} dir="auto"{anchor}>{self.cell(block)}</{tag}>'
            case Figure():
                return f"<figure>{self.cell(block)}</figure>"
            case Items(start=None):
                return f"<ul>{self._items(block)}</ul>"
            case Items():
                return f'<ol start="{block.start}">{self._items(block)}</ol>'
            case Footnotes():
                return f'<ol class="footnotes">{self._items(block)}</ol>'
            case Code():
                drawing = " class=drawing" * block.is_drawing
                return f"<pre{drawing}>\n{_lined_up(block.text)}</pre>"
            case PageBreak():
                return '<div class="page-break"></div>'
            case ColumnBreak():
                return '<div class="column-break"></div>'
            case Aside():
                return f"<aside>{self.blocks(block.blocks)}</aside>"
            case Callout():
                title = f'<p class="title">{self.cell(block.title)}</p>' if block.title else ""
                return f'<aside class="callout">{title}{self.blocks(block.blocks)}</aside>'
            case Beside():
                inside = f"{self._block(block.figure)}<div>{self.blocks(block.blocks)}</div>"
                return f'<div class="beside{" reversed" * block.right}">{inside}</div>'
            case Wide():
                return f'<div class="wide">{self.blocks(block.blocks)}</div>'
            case Contents():
                return self._contents(block)
        return self._table(block) if isinstance(block, Table) else "<hr>"

    def _items(self, block: Items | Footnotes) -> str:
        return "".join(f"<li>{self.blocks(item)}</li>" for item in block.items)

    def _contents(self, contents: Contents) -> str:
        """It comes before the headings, so it names their anchors."""
        links = []
        for number, (depth, heading) in enumerate(contents.entries, 1):
            anchor = self._anchors[id(heading)] = f"section-{number}"
            links.append(f'<a class="depth-{depth}" href="#{anchor}">{self.cell(heading)}</a>')
        return f"<nav>{self._block(contents.title)}{''.join(links)}</nav>"

    def _table(self, table: Table) -> str:
        def row(cells: tuple[TableCell, ...], tag: str) -> str:
            pairs = zip(cells, table.aligns, strict=True)
            inside = (f'<{tag} class="{align}">{self.cell(cell)}</{tag}>' for cell, align in pairs)
            return f"<tr>{''.join(inside)}</tr>\n"

        head = f"<thead>{row(table.header, 'th')}</thead>" if table.header else ""
        body = "".join(row(cells, "td") for cells in table.rows)
        return f'<div class="table"><table>{head}<tbody>{body}</tbody></table></div>'

    def cell(self, cell: TableCell) -> str:
        if isinstance(cell, Words):
            return "".join(map(self._span, cell.spans))
        if isinstance(cell, MixedCell):
            return "<br>".join(map(self.cell, cell.parts))
        width = cell.scene.width / _EM
        least = width * min(1, least_scale(cell, _SMALLEST_LETTERING))
        look = f'style="--width:{short(width)}rem;--least:{short(least)}rem"'
        return self._svg(cell.scene, cell.alt, look)

    def _span(self, span: Span) -> str:
        if span.icon:
            return self._svg(self._icons[span.text], span.text, 'class="icon"')
        text = escape(span.text).replace("\n", "<br>")
        tags = {"code": span.code, "del": span.struck, "em": span.italic, "strong": span.bold}
        for tag in filter(tags.get, tags):
            text = f"<{tag}>{text}</{tag}>"
        return text

    def _svg(self, scene: Scene, alt: str, look: str) -> str:
        view = spaced((scene.width, scene.height))
        inside = self._elements.group(scene.ops).tostring()
        return (
            f'<svg role="img" aria-label="{escape(alt)}" {look} viewBox="0 0 {view}">{inside}</svg>'
        )
