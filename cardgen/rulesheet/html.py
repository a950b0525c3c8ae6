"""A rulesheet as one HTML file, with its fonts and pictures inside."""

import base64
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from functools import cache
from html import escape
from importlib.resources import files
from itertools import groupby, product

from cardgen.core.colors import Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Font, Scene
from cardgen.host.bundled import FIXED_WIDTH_FONT
from cardgen.layout.resources import Resources
from cardgen.render.glyphs import web_subset
from cardgen.render.links import is_safe_link
from cardgen.render.number_format import short, spaced
from cardgen.render.svg import SvgWriter, new_drawing
from cardgen.rulesheet import captions
from cardgen.rulesheet.blocks import (
    Aside,
    Block,
    Callout,
    CaptionedFigure,
    CodeBlock,
    ColumnBreak,
    CompoundCell,
    Figure,
    Footnotes,
    FullWidth,
    IndentedBlock,
    ListBlock,
    PageBreak,
    Rulesheet,
    SideFigure,
    TableBlock,
    TableCell,
    TableOfContents,
    TextBlock,
    leaves,
    plain_text,
)
from cardgen.rulesheet.layout.figure_layout import min_scale
from cardgen.rulesheet.layout.furniture import MASTHEAD_WIDTH
from cardgen.rulesheet.styles import FONTS, styles_for
from cardgen.text.bidi import has_right_to_left, runs_right_to_left
from cardgen.text.color_signs import is_color_sign, is_hatched
from cardgen.text.fonts import Fonts, emoji_font, sign_fonts
from cardgen.text.line_breaking import break_lines
from cardgen.text.line_drawing import draw_line
from cardgen.text.markup import Span, SpanStyle
from cardgen.text.shaping import split_at_signs
from cardgen.text.typesetter import TextStyle, Typesetter, cells_for

# MERGED: The CSS that embeds a rulesheet's fonts, cut down to its characters.

_EMOJI_JOINERS = {"\u200d", "\ufe0f"}


def font_rules(fonts: Fonts, spans: Sequence[Span]) -> Iterator[str]:
    """Each font of a chain is a family, holding only the characters that no earlier one has."""
    prose = {char for span in spans if not span.code for char in span.text} | {*"0123456789.•"}
    code = {char for span in spans if span.code for char in span.text}
    roles = [*((role, role, prose) for role in FONTS), ("code", FIXED_WIDTH_FONT, code)]
    lacking, families = set[str](), dict[str, dict[str, None]]()
    for (role, name, text), (bold, italic) in product(roles, product((False, True), repeat=2)):
        chain, left = fonts.chain(name, bold, italic, True), text - {"\n"}
        for index, font in enumerate(chain.fonts):
            has, left = _split(left, font)
            families.setdefault(role, {})[f"{role}-{index}"] = None
            if has and font not in chain.unstyled and fonts.may_embed(font):
                yield _font_face(f"{role}-{index}", font, has, bold, italic)
        lacking |= set() if bold or italic else {char for char in left if char.isprintable()}
    signs = []
    for index, font in enumerate(sign_fonts() if lacking else ()):
        has, lacking = _split(lacking, font)
        if font is emoji_font():
            # Plain signs, such as a black square, are solid in a later font.
            plain = {char for char in has if is_hatched(char) and not is_color_sign(char)}
            has, lacking = has - plain, lacking | plain
        if has:
            signs.append(f"signs-{index}")
            yield _font_face(signs[-1], font, has | _EMOJI_JOINERS, False, False)
        if not lacking:
            break
    for role, names in families.items():
        last = "monospace" if role == "code" else "sans-serif"
        yield f":root{{--{role}:{','.join((*names, *signs, last))}}}\n"


def _split(text: set[str], font: Font) -> tuple[set[str], set[str]]:
    """The characters that the font has, and the rest."""
    left = set(font.lacking(text))
    return text - left, left


def _font_face(family: str, font: Font, text: set[str], bold: bool, italic: bool) -> str:
    data = base64.b64encode(web_subset(font, "".join(text) + " ")).decode()
    face = f"font-weight:{700 if bold else 400};{'font-style:italic;' * italic}"
    return f"@font-face{{font-family:{family};{face}src:url(data:font/woff;base64,{data})}}\n"


# MERGED: Draw for the HTML the signs that a browser would hatch or misplace, as the PDF has them.

# In ems. The style sheet gives a sign the same box.
_WIDTH, _HEIGHT, _BASELINE = 1.27, 1.2, 0.95


class SignPictures:
    """Each sign is one Scene, so that the page stores it once."""

    def __init__(self, typesetter: Typesetter, style: TextStyle) -> None:
        self._typesetter, self._style = typesetter, replace(style, size=1, align="center")
        self.scene = cache(self._draw)

    def _draw(self, sign: str) -> Scene:
        line = break_lines(self._typesetter.paragraphs([Span(sign)], self._style), math.inf)[0]
        drawn = draw_line(line, self._style, (0, _BASELINE), _WIDTH, None)
        return Scene(_WIDTH, _HEIGHT, tuple(drawn.ops))


# An icon's name and its colour.
_IconKey = tuple[str, Color | None]
_ICON = Box(0, 0, 5, 5)
# Figures are sized in ems, so that they grow with the text on a screen.
_EM = 3.3
# In millimetres: lettering in a figure shrinks on a phone to this, which shows as 10 pixels.
_SMALLEST_LETTERING = 1.95
_DRAWING_ID = re.compile(r"d\d+")
_SIGN = re.compile("[\u2190-\u24ff\u25a0-\u2bff\U0001f000-\U0001faff]\ufe0f?")


def rulesheet_html(sheet: Rulesheet, resources: Resources) -> bytes:
    styles, subtitle = styles_for(resources.palette), plain_text(sheet.subtitle)
    own = (sheet.layouts.cover(), sheet.layouts.masthead(MASTHEAD_WIDTH))
    art = [Figure(scene, sheet.title.text) for scene in own if scene]
    cells = [sheet.title, subtitle, *(art or [sheet.banner]), *leaves(sheet.blocks)]
    spans = [span for cell in cells if isinstance(cell, TextBlock) for span in cell.spans]
    icons = {_icon_key(span): span for span in spans if span.icon}
    pictures = SignPictures(resources.typesetter, styles.body)
    parts = (part for span in spans for part in split_at_signs(span.text))
    signs = [pictures.scene(text) for text, is_sign in parts if is_sign]
    page = _HtmlWriter(
        [*signs, *(cell.scene for cell in cells if isinstance(cell, Figure))],
        {key: _icon(span, resources, styles.ink) for key, span in icons.items()},
        pictures,
        sheet.right_to_left,
    )
    title = page.blocks([replace(sheet.title, level=1, align="")])
    header = f"<div>{title}<p>{page.cell(subtitle)}</p></div>"
    header += "".join(map(page.cell, art or [sheet.banner]))
    kind = "drawn" if art else "cover" if sheet.settings.cover else "plain"
    columns = f' style="--columns:{count}"' if (count := sheet.settings.columns) else ""
    body = f'<header class="{kind}">{header}</header>\n<main{columns}>{page.blocks(sheet.blocks)}'
    colors = {"ink": styles.ink, "accent": styles.accent, "tint": styles.tint, "rule": styles.rule}
    css = [
        *font_rules(resources.typesetter.fonts, [span for span in spans if not span.icon]),
        f":root{{{';'.join(f'--{name}:{color.hex}' for name, color in colors.items())}}}",
        files(__package__).joinpath("rulesheet.css").read_text(encoding="utf-8"),
    ]
    language = f' lang="{escape(sheet.language.replace("_", "-"))}"' if sheet.language else ""
    language += ' dir="rtl"' * sheet.right_to_left
    return (
        f'<!DOCTYPE html>\n<html{language}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(sheet.file_title)}</title>\n<style>\n{''.join(css)}</style>\n"
        f"</head>\n<body>\n{body}</main>\n{page.definitions()}\n</body>\n</html>\n"
    ).encode()


def _icon_key(span: Span) -> _IconKey:
    return span.text, span.look.color if span.look else None


def _icon(span: Span, resources: Resources, ink: Color) -> Scene:
    box, color = _ICON._replace(width=_ICON.width * span.aspect), _icon_key(span)[1] or ink
    return Scene(*box.size, (resources.icon(span.text, box, color),))


def _attributes(**values: object) -> str:
    """Write those that have a value. A name such as class_ loses its underscore."""
    given = ((name.rstrip("_"), value) for name, value in values.items() if value)
    return "".join(f' {name}="{escape(str(value))}"' for name, value in given)


def _id(anchor: str) -> str:
    """Keep a heading such as "D6" from taking the id of a shared drawing."""
    return f"{anchor}-section" if _DRAWING_ID.fullmatch(anchor) else anchor


def _linked(content: str, address: str) -> str:
    address = f"#{_id(address[1:])}" if address.startswith("#") else address
    return f"<a{_attributes(href=address)}>{content}</a>" if is_safe_link(address) else content


def _css(look: SpanStyle) -> str:
    parts = (
        look.color and f"color:{look.color.hex}",
        look.scale != 1 and f"font-size:{short(look.scale)}em",
        look.font in FONTS and f"font-family:var(--{look.font})",
    )
    return ";".join(part for part in parts if isinstance(part, str))


def _as_caption(part: TextBlock | Figure) -> TextBlock | Figure:
    is_caption = isinstance(part, TextBlock) and not part.align and captions.is_caption(part)
    return replace(part, align="caption") if is_caption else part


def _lined_up(code: str) -> str:
    """Signs come from other fonts, so each is held to its place in the columns."""
    return _SIGN.sub(
        lambda sign: f'<span style="width:{cells_for(sign[0])}ch">{sign[0]}</span>', escape(code)
    )


class _HtmlWriter:
    def __init__(
        self,
        scenes: list[Scene],
        icons: dict[_IconKey, Scene],
        signs: SignPictures,
        right_to_left: bool,
    ) -> None:
        self._signs, self._right_to_left = signs, right_to_left
        self._drawing, self._icons = new_drawing(0, 0), icons
        # Each icon is listed twice, so that it is stored once however often it is used.
        every = [*scenes, *icons.values(), *icons.values()]
        self._elements = SvgWriter(self._drawing, every, searchable=False)

    def definitions(self) -> str:
        return f'<svg class="shared" aria-hidden="true">{self._drawing.defs.tostring()}</svg>'

    def blocks(self, blocks: Iterable[Block]) -> str:
        return "\n".join(map(self._block, blocks))

    def _block(self, block: Block) -> str:
        stated = None if block.direction == "auto" else block.direction
        match block:
            case TextBlock():
                tag = f"h{block.level}" if block.level else "p"
                own = "rtl" if runs_right_to_left(block.text) else "auto"
                look = _attributes(
                    dir=stated or ("rtl" if self._right_to_left else own),
                    class_=block.align,
                    id=block.anchors and _id(block.anchors[-1]),
                )
                return (
                    f"<{tag}{look}>{self.cell(replace(block, anchors=block.anchors[:-1]))}</{tag}>"
                )
            case Figure():
                return f"<figure{_attributes(class_=block.align)}>{self.cell(block)}</figure>"
            case CaptionedFigure():
                return f'<div class="captioned">{self.blocks(map(_as_caption, block.parts))}</div>'
            case IndentedBlock():
                return f'<div class="indented">{self.blocks(block.blocks)}</div>'
            case ListBlock(start=None):
                return f"<ul{self._list_direction(block)}>{self._items(block)}</ul>"
            case ListBlock():
                numerals = _attributes(type=block.numerals.strip("1")) + self._list_direction(block)
                return f'<ol start="{block.start}"{numerals}>{self._items(block)}</ol>'
            case Footnotes():
                return f'<ol class="footnotes">{self._items(block)}</ol>'
            case CodeBlock():
                drawing = " class=drawing" * block.is_drawing
                return f"<pre{drawing}>\n{self._with_signs(block.text, _lined_up)}</pre>"
            case PageBreak():
                return '<div class="page-break"></div>'
            case ColumnBreak():
                return '<div class="column-break"></div>'
            case Aside():
                return f"<aside>{self.blocks(block.blocks)}</aside>"
            case Callout():
                title = f'<p class="title">{self.cell(block.title)}</p>' if block.title else ""
                look = _attributes(class_="callout", dir=stated)
                return f"<aside{look}>{title}{self.blocks(block.blocks)}</aside>"
            case SideFigure():
                return self._beside(block)
            case FullWidth():
                return f'<div class="wide">{self.blocks(block.blocks)}</div>'
            case TableOfContents():
                return self._contents(block)
        return self._table(block) if isinstance(block, TableBlock) else "<hr>"

    def _beside(self, beside: SideFigure) -> str:
        figure = self._block(replace(beside.figure, align=""))
        is_last = beside.side == ("left" if self._right_to_left else "right")
        inside = f"{figure}<div>{self.blocks(beside.blocks)}</div>"
        return f'<div class="beside{" reversed" * is_last}">{inside}</div>'

    def _items(self, block: ListBlock | Footnotes) -> str:
        return "".join(f"<li>{self.blocks(item)}</li>" for item in block.items)

    def _list_direction(self, items: ListBlock) -> str:
        if items.direction != "auto":
            return _attributes(dir=items.direction)
        first = next((part for part in leaves([items]) if isinstance(part, TextBlock)), None)
        return ' dir="rtl"' if first and runs_right_to_left(first.text) else ""

    def _contents(self, contents: TableOfContents) -> str:
        def link(depth: int, heading: TextBlock) -> str:
            look = _attributes(class_=f"depth-{depth}", href=f"#{_id(heading.anchors[-1])}")
            return f"<a{look}>{self.cell(heading.without_links())}</a>"

        title = self._block(contents.title) if contents.title else ""
        return f"<nav>{title}{''.join(link(*entry) for entry in contents.entries)}</nav>"

    def _table(self, table: TableBlock) -> str:
        def rows(some: Sequence[tuple[TableCell, ...]], heads: bool) -> str:
            pairs = (zip(row, table.aligns, strict=True) for row in some)
            cells = ((self._table_cell(*pair, heads) for pair in row) for row in pairs)
            return "".join(f"<tr>{''.join(row)}</tr>\n" for row in cells)

        every, count = [row for row in (table.header, *table.rows) if row], table.heading_rows
        head = f"<thead>{rows(every[:count], True)}</thead>" if count else ""
        look = _attributes(dir=table.direction != "auto" and table.direction)
        body = f"<tbody>{rows(every[count:], False)}</tbody>"
        return f'<div class="table"><table{look}>{head}{body}</table></div>'

    def _table_cell(self, cell: TableCell, align: str, heads: bool) -> str:
        whole = cell if isinstance(cell, CompoundCell) else CompoundCell((cell,))
        if not whole.columns:
            return ""
        tag, only = "th" if heads or whole.is_heading else "td", whole.parts[:1]
        is_simple = len(whole.parts) == 1 and isinstance(only[0], TextBlock | Figure)
        simple = next(leaves(only)) if is_simple else None
        look = _attributes(
            class_=(simple and simple.align) or align,
            colspan=whole.columns > 1 and whole.columns,
            rowspan=whole.rows > 1 and whole.rows,
        )
        return f"<{tag}{look}>{self.cell(simple) if simple else self.blocks(whole.parts)}</{tag}>"

    def cell(self, cell: TextBlock | Figure) -> str:
        if isinstance(cell, TextBlock):
            return self._words(cell)
        width = cell.scene.width / _EM
        least = width * min(1, min_scale(cell, _SMALLEST_LETTERING))
        stated = f"{short(100 * cell.share)}%" if cell.share else f"{short(width)}rem"
        look = (
            ' class="picture"' * cell.is_picture
            + f' style="--width:{stated};--least:{short(least)}rem"'
        )
        return _linked(self._svg(cell.scene, cell.alt, look.strip()), cell.link)

    def _words(self, plain_text: TextBlock) -> str:
        anchors = "".join(
            f"<span{_attributes(id=_id(name))}></span>" for name in plain_text.anchors
        )
        runs = groupby(plain_text.spans, lambda span: span.link)
        text = "".join(_linked("".join(map(self._span, run)), link) for link, run in runs)
        # Such as "+2" or an English sentence, whose signs would change ends.
        is_foreign = self._right_to_left and text and not has_right_to_left(plain_text.text)
        return anchors + (f'<bdi dir="ltr">{text}</bdi>' if is_foreign else text)

    def _span(self, span: Span) -> str:
        if span.icon:
            wide = _attributes(style=span.aspect > 1 and f"width:{short(1.05 * span.aspect)}em")
            return self._svg(self._icons[_icon_key(span)], span.text, f'class="icon"{wide}')
        text = self._with_signs(span.text, escape).replace("\n", "<br>")
        tags = {"code": span.code, "del": span.struck, "em": span.italic, "strong": span.bold}
        tags |= {"u": span.underlined, span.script: bool(span.script)}
        for tag in filter(tags.get, tags):
            text = f"<{tag}>{text}</{tag}>"
        return (
            f'<span style="{css}">{text}</span>' if span.look and (css := _css(span.look)) else text
        )

    def _with_signs(self, text: str, write: Callable[[str], str]) -> str:
        """Draw each coloured or enclosed sign over its unseen text, which is still copied."""

        def drawn(sign: str) -> str:
            picture = self._svg(self._signs.scene(sign), "", 'aria-hidden="true"')
            return f'<span class="sign">{picture}{escape(sign)}</span>'

        parts = split_at_signs(text)
        return "".join(drawn(part) if is_sign else write(part) for part, is_sign in parts)

    def _svg(self, scene: Scene, alt: str, look: str) -> str:
        view = spaced((scene.width, scene.height))
        inside = self._elements.group(scene.ops).tostring()
        return (
            f'<svg role="img" aria-label="{escape(alt)}" {look} viewBox="0 0 {view}">{inside}</svg>'
        )
