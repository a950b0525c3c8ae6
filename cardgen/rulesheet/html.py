"""Write a rulesheet as one HTML file, with its fonts and pictures inside."""

import base64
import math
import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import replace
from html import escape
from importlib.resources import files
from itertools import groupby, product

from cardgen.core.colors import Color
from cardgen.core.geometry import Box
from cardgen.core.scene import Font, Scene, is_safe_link
from cardgen.host.bundled import FIXED_WIDTH_FONT
from cardgen.layout.resources import Resources
from cardgen.proof.game_proof import Proof
from cardgen.render.glyphs import web_subset
from cardgen.render.number_format import format_number, format_numbers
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
    SmallPrint,
    TableBlock,
    TableCell,
    TableOfContents,
    TextBlock,
    leaves,
    plain_text,
    text_blocks,
)
from cardgen.rulesheet.layout.figure_layout import min_scale
from cardgen.rulesheet.layout.page_furniture import MASTHEAD_WIDTH, CustomFurniture
from cardgen.rulesheet.styles import FONTS, RulesheetStyles, styles_for
from cardgen.text.bidi import has_right_to_left, runs_right_to_left
from cardgen.text.color_emoji import is_color_sign, is_hatched
from cardgen.text.fonts import FontLibrary, emoji_font, sign_fonts
from cardgen.text.lines import break_lines, draw_line
from cardgen.text.markup import Span, SpanStyle
from cardgen.text.shaping import split_at_signs
from cardgen.text.typesetter import TextStyle, Typesetter, fixed_width_of

_EMOJI_JOINERS = {"\u200d", "\ufe0f"}

# In ems. The style sheet gives a drawn sign the same box.
_SIGN_WIDTH, _SIGN_HEIGHT, _SIGN_BASELINE = 1.27, 1.2, 0.95

# An icon's name and its colour.
_IconKey = tuple[str, Color | None]
_ICON = Box(0, 0, 5, 5)
# Millimetres to an em. Figures are sized in ems, so that they grow with the text on a screen.
_EM = 3.3
# In millimetres: lettering in a figure shrinks on a phone to this, which shows as 10 pixels.
_SMALLEST_LETTERING = 1.95
_DRAWING_ID = re.compile(r"d\d+")
_SIGN = re.compile("[\u2190-\u24ff\u25a0-\u2bff\U0001f000-\U0001faff]\ufe0f?")


def rulesheet_html(sheet: Rulesheet, proof: Proof) -> bytes:
    """Return the whole HTML document, in UTF-8."""
    resources, custom = proof.resources, CustomFurniture(proof)
    styles, subtitle = styles_for(resources.palette), plain_text(sheet.subtitle)
    # Both are drawn at the size that preflight has checked, so they add no diagnostics.
    scenes = custom.cover(), custom.masthead(MASTHEAD_WIDTH)
    art = [Figure(scene, sheet.title.text) for scene in scenes if scene]
    parts = [sheet.title, subtitle, *(art or [sheet.banner]), *leaves(sheet.blocks)]
    spans = [span for text in text_blocks(parts) for span in text.spans]
    icons = {_icon_key(span): span for span in spans if span.icon}
    signs = [text for span in spans for text, is_sign in split_at_signs(span.text) if is_sign]
    drawn_signs = {s: _draw_sign(s, resources.typesetter, styles.body) for s in set(signs)}
    figures = [part.scene for part in parts if isinstance(part, Figure)]
    page = _HtmlWriter(
        [*(drawn_signs[sign] for sign in signs), *figures],
        {key: _draw_icon(span, resources, styles.ink) for key, span in icons.items()},
        drawn_signs,
        sheet.right_to_left,
    )
    title = page.blocks([replace(sheet.title, level=1, align="")])
    header = f"<div>{title}<p>{page.inline(subtitle)}</p></div>"
    header += "".join(map(page.inline, art or [sheet.banner]))
    kind = "drawn" if art else "cover" if sheet.settings.cover else "plain"
    columns = f' style="--columns:{count}"' if (count := sheet.settings.columns) else ""
    body = f'<header class="{kind}">{header}</header>\n<main{columns}>{page.blocks(sheet.blocks)}'
    css = _style_sheet(resources.typesetter.fonts, styles, spans)
    language = f' lang="{escape(sheet.language.replace("_", "-"))}"' if sheet.language else ""
    language += ' dir="rtl"' * sheet.right_to_left
    return (
        f'<!DOCTYPE html>\n<html{language}>\n<head>\n<meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{escape(sheet.file_title)}</title>\n<style>\n{css}</style>\n"
        f"</head>\n<body>\n{body}</main>\n{page.definitions()}\n</body>\n</html>\n"
    ).encode()


class _HtmlWriter:
    """Writes blocks as HTML. A drawing that `scenes` lists more than once is stored once."""

    def __init__(
        self,
        scenes: list[Scene],
        icons: dict[_IconKey, Scene],
        signs: dict[str, Scene],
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
                attributes = _attributes(
                    dir=stated or ("rtl" if self._right_to_left else own),
                    class_=block.align,
                    id=block.anchors and _id(block.anchors[-1]),
                )
                content = self.inline(replace(block, anchors=block.anchors[:-1]))
                return f"<{tag}{attributes}>{content}</{tag}>"
            case Figure():
                return f"<figure{_attributes(class_=block.align)}>{self.inline(block)}</figure>"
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
            case SmallPrint():
                return f'<p class="small-print" dir="auto">{self.inline(block.text)}</p>'
            case CodeBlock():
                drawing = " class=drawing" * block.is_drawing
                return f"<pre{drawing}>\n{self._with_signs(block.text, _in_fixed_columns)}</pre>"
            case PageBreak():
                return '<div class="page-break"></div>'
            case ColumnBreak():
                return '<div class="column-break"></div>'
            case Aside():
                return f"<aside>{self.blocks(block.blocks)}</aside>"
            case Callout():
                title = f'<p class="title">{self.inline(block.title)}</p>' if block.title else ""
                attributes = _attributes(class_="callout", dir=stated)
                return f"<aside{attributes}>{title}{self.blocks(block.blocks)}</aside>"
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
        first = next(text_blocks([items]), None)
        return ' dir="rtl"' if first and runs_right_to_left(first.text) else ""

    def _contents(self, contents: TableOfContents) -> str:
        def link(depth: int, heading: TextBlock) -> str:
            attributes = _attributes(class_=f"depth-{depth}", href=f"#{_id(heading.anchors[-1])}")
            return f"<a{attributes}>{self.inline(heading.without_links())}</a>"

        title = self._block(contents.title) if contents.title else ""
        return f"<nav>{title}{''.join(link(*entry) for entry in contents.entries)}</nav>"

    def _table(self, table: TableBlock) -> str:
        def rows(some: Sequence[tuple[TableCell, ...]], heads: bool) -> str:
            pairs = (zip(row, table.aligns, strict=True) for row in some)
            cells = ((self._table_cell(*pair, heads) for pair in row) for row in pairs)
            return "".join(f"<tr>{''.join(row)}</tr>\n" for row in cells)

        every, count = table.all_rows, table.heading_rows
        head = f"<thead>{rows(every[:count], True)}</thead>" if count else ""
        attributes = _attributes(dir=table.direction != "auto" and table.direction)
        body = f"<tbody>{rows(every[count:], False)}</tbody>"
        return f'<div class="table"><table{attributes}>{head}{body}</table></div>'

    def _table_cell(self, cell: TableCell, align: str, heads: bool) -> str:
        whole = cell if isinstance(cell, CompoundCell) else CompoundCell((cell,))
        if not whole.columns:
            return ""
        tag, only = "th" if heads or whole.is_heading else "td", whole.parts[:1]
        is_simple = len(whole.parts) == 1 and isinstance(only[0], TextBlock | Figure)
        simple = next(leaves(only)) if is_simple else None
        attributes = _attributes(
            class_=(simple and simple.align) or align,
            colspan=whole.columns > 1 and whole.columns,
            rowspan=whole.rows > 1 and whole.rows,
        )
        content = self.inline(simple) if simple else self.blocks(whole.parts)
        return f"<{tag}{attributes}>{content}</{tag}>"

    def inline(self, part: TextBlock | Figure) -> str:
        return self._text(part) if isinstance(part, TextBlock) else self._figure(part)

    def _figure(self, figure: Figure) -> str:
        width = figure.scene.width / _EM
        least = width * min(1, min_scale(figure, _SMALLEST_LETTERING))
        amount, unit = (100 * figure.share, "%") if figure.share else (width, "rem")
        style = f"--width:{format_number(amount)}{unit};--least:{format_number(least)}rem"
        attributes = _attributes(class_=figure.is_picture and "picture", style=style)
        return _linked(self._svg(figure.scene, figure.alt, attributes.strip()), figure.link)

    def _text(self, text: TextBlock) -> str:
        anchors = "".join(f"<span{_attributes(id=_id(name))}></span>" for name in text.anchors)
        runs = groupby(text.spans, lambda span: span.link)
        markup = "".join(_linked("".join(map(self._span, run)), link) for link, run in runs)
        # In right-to-left rules, the signs of "+2" or of an English sentence would change ends.
        is_foreign = self._right_to_left and markup and not has_right_to_left(text.text)
        return anchors + (f'<bdi dir="ltr">{markup}</bdi>' if is_foreign else markup)

    def _span(self, span: Span) -> str:
        if span.icon:
            width = f"width:{format_number(1.05 * span.aspect)}em"
            wide = _attributes(style=span.aspect > 1 and width)
            return self._svg(self._icons[_icon_key(span)], span.text, f'class="icon"{wide}')
        text = self._with_signs(span.text, escape).replace("\n", "<br>")
        tags = {"code": span.code, "del": span.struck, "em": span.italic, "strong": span.bold}
        tags |= {"u": span.underlined, span.script: bool(span.script)}
        for tag in filter(tags.get, tags):
            text = f"<{tag}>{text}</{tag}>"
        css = span.overrides and _css(span.overrides)
        return f'<span style="{css}">{text}</span>' if css else text

    def _with_signs(self, text: str, write: Callable[[str], str]) -> str:
        """Draw each coloured or enclosed sign over its unseen text, which is still copied."""

        def drawn(sign: str) -> str:
            picture = self._svg(self._signs[sign], "", 'aria-hidden="true"')
            return f'<span class="sign">{picture}{escape(sign)}</span>'

        parts = split_at_signs(text)
        return "".join(drawn(part) if is_sign else write(part) for part, is_sign in parts)

    def _svg(self, scene: Scene, alt: str, attributes: str) -> str:
        view = format_numbers((scene.width, scene.height))
        inside = self._elements.group(scene.ops).tostring()
        label = f'role="img" aria-label="{escape(alt)}"'
        return f'<svg {label} {attributes} viewBox="0 0 {view}">{inside}</svg>'


def _attributes(**values: object) -> str:
    """Write the attributes that have a value. A name such as class_ loses its underscore."""
    given = ((name.rstrip("_"), value) for name, value in values.items() if value)
    return "".join(f' {name}="{escape(str(value))}"' for name, value in given)


def _id(anchor: str) -> str:
    """Return an anchor's id. A heading such as "D6" must not take that of a shared drawing."""
    return f"{anchor}-section" if _DRAWING_ID.fullmatch(anchor) else anchor


def _linked(content: str, address: str) -> str:
    address = f"#{_id(address[1:])}" if address.startswith("#") else address
    return f"<a{_attributes(href=address)}>{content}</a>" if is_safe_link(address) else content


def _css(overrides: SpanStyle) -> str:
    parts = (
        overrides.color and f"color:{overrides.color.hex}",
        overrides.scale != 1 and f"font-size:{format_number(overrides.scale)}em",
        overrides.font in FONTS and f"font-family:var(--{overrides.font})",
    )
    return ";".join(part for part in parts if isinstance(part, str))


def _as_caption(part: TextBlock | Figure) -> TextBlock | Figure:
    is_caption = isinstance(part, TextBlock) and not part.align and captions.is_caption(part)
    return replace(part, align="caption") if is_caption else part


def _in_fixed_columns(code: str) -> str:
    """Escape code, and hold each sign to its columns, since signs come from other fonts."""
    return _SIGN.sub(
        lambda sign: f'<span style="width:{fixed_width_of(sign[0])}ch">{sign[0]}</span>',
        escape(code),
    )


def _icon_key(span: Span) -> _IconKey:
    return span.text, span.overrides.color if span.overrides else None


def _draw_icon(span: Span, resources: Resources, ink: Color) -> Scene:
    box, color = _ICON._replace(width=_ICON.width * span.aspect), _icon_key(span)[1] or ink
    return Scene(*box.size, (resources.icon(span.text, box, color),))


def _draw_sign(sign: str, typesetter: Typesetter, style: TextStyle) -> Scene:
    """Draw a sign that a browser would hatch or misplace, as the PDF has it."""
    style = replace(style, size=1, align="center")
    line = break_lines(typesetter.paragraphs([Span(sign)], style), math.inf)[0]
    ops, _, _ = draw_line(line, style, (0, _SIGN_BASELINE), _SIGN_WIDTH, None)
    return Scene(_SIGN_WIDTH, _SIGN_HEIGHT, tuple(ops))


def _style_sheet(fonts: FontLibrary, styles: RulesheetStyles, spans: Sequence[Span]) -> str:
    colors = {"ink": styles.ink, "accent": styles.accent, "tint": styles.tint, "rule": styles.rule}
    css = [
        *_font_rules(fonts, [span for span in spans if not span.icon]),
        f":root{{{';'.join(f'--{name}:{color.hex}' for name, color in colors.items())}}}",
        files(__package__).joinpath("rulesheet.css").read_text(encoding="utf-8"),
    ]
    return "".join(css)


def _font_rules(fonts: FontLibrary, spans: Sequence[Span]) -> Iterator[str]:
    """Yield the CSS that embeds the fonts, cut down to the characters in use.

    Each font of a chain is a family, which holds only the characters that no earlier one has.
    """
    prose = {char for span in spans if not span.code for char in span.text} | {*"0123456789.•"}
    code = {char for span in spans if span.code for char in span.text}
    roles = [*((role, role, prose) for role in FONTS), ("code", FIXED_WIDTH_FONT, code)]
    lacking, families = set[str](), dict[str, dict[str, None]]()
    for (role, name, text), (bold, italic) in product(roles, product((False, True), repeat=2)):
        chain, left = fonts.chain(name, bold, italic, True), text - {"\n"}
        for index, font in enumerate(chain.fonts):
            covered, left = _split_by_coverage(left, font)
            families.setdefault(role, {})[f"{role}-{index}"] = None
            if covered and font not in chain.unstyled and fonts.may_embed(font):
                yield _font_face(f"{role}-{index}", font, covered, bold, italic)
        lacking |= set() if bold or italic else {char for char in left if char.isprintable()}
    signs = []
    for index, font in enumerate(sign_fonts() if lacking else ()):
        covered, lacking = _split_by_coverage(lacking, font)
        if font is emoji_font():
            # Plain signs, such as a black square, are solid in a later font.
            plain = {char for char in covered if is_hatched(char) and not is_color_sign(char)}
            covered, lacking = covered - plain, lacking | plain
        if covered:
            signs.append(f"signs-{index}")
            yield _font_face(signs[-1], font, covered | _EMOJI_JOINERS, False, False)
        if not lacking:
            break
    for role, names in families.items():
        last = "monospace" if role == "code" else "sans-serif"
        yield f":root{{--{role}:{','.join((*names, *signs, last))}}}\n"


def _split_by_coverage(text: set[str], font: Font) -> tuple[set[str], set[str]]:
    """Return the characters that the font has, and the rest."""
    left = set(font.lacking(text))
    return text - left, left


def _font_face(family: str, font: Font, text: set[str], bold: bool, italic: bool) -> str:
    data = base64.b64encode(web_subset(font, "".join(text) + " ")).decode()
    face = f"font-weight:{700 if bold else 400};{'font-style:italic;' * italic}"
    return f"@font-face{{font-family:{family};{face}src:url(data:font/woff;base64,{data})}}\n"
