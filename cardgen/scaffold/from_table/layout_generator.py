"""Design a first face and back for a table's columns, on one shape of card.

The card is shared out by how much the table has to say. Elements are written as a person would
write them in a game file, with boxes that keep their places at other sizes.
"""

import math
import re
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

from cardgen.core.geometry import Box
from cardgen.core.units import POINT
from cardgen.scaffold.from_table.column_roles import (
    COST_WORDS,
    DASHES,
    RULES_WORDS,
    GuessedRoles,
    TableColumn,
    is_flag,
)
from cardgen.scaffold.from_table.picture_matching import TablePictures
from cardgen.text import markup

COLORED_EDGE = "colored-edge"
_MIDDLE = {"align": "center", "valign": "middle"}
_GAP = 1.5
# In ems, with something over for the ragged ends of lines.
_LETTER_WIDTH, _LINE_HEIGHT = 0.46, 1.2
_TYPE_LINE_HEIGHT, _COST_WIDTH, _BADGE_WIDTH, _MIN_PICTURE_HEIGHT = 4.5, 10.5, 15.0, 11.0

# An element as its table in the game file.
ElementTable = dict[str, Any]
_NamedElements = Iterator[tuple[str, ElementTable]]


class CardRegions(NamedTuple):
    """The size of card that a layout is designed for, and its main areas, in millimetres.

    `body` is all the room under the title, and `foot` the last row of badges. Text is in points.
    """

    name: str
    width: float
    height: float
    title: Box
    body: Box
    foot: Box
    text_size: float
    min_text_size: float
    has_corners: bool = True


def _rectangle(name: str, width: float, height: float) -> CardRegions:
    title, foot = Box(6, 5, width - 12, 10), Box(6, height - 15, width - 12, 9.5)
    body = Box(6, 16.5, width - 12, height - 22.5)
    return CardRegions(name, width, height, title, body, foot, text_size=10, min_text_size=6)


PORTRAIT = _rectangle("standard", 63.5, 88.9)
LANDSCAPE = _rectangle("standard-landscape", 88.9, 63.5)
ROUND = CardRegions(
    name="round",
    width=63.5,
    height=63.5,
    title=Box(16.25, 8.5, 31, 7),
    body=Box(10.25, 16, 43, 33.5),
    foot=Box(13.75, 45.5, 36, 7.5),
    text_size=8.5,
    min_text_size=4.5,
    has_corners=False,
)


class _FaceBoxes(NamedTuple):
    """Where each part of a face goes, or None if it is left off. `badges` are by column key."""

    title: Box
    picture: Box | None
    type_line: Box | None
    prompt: Box | None
    rules: Box | None
    flavour: Box | None
    badges: dict[str, Box]


def face_elements(
    roles: GuessedRoles, pictures: TablePictures, frame: CardRegions
) -> dict[str, ElementTable]:
    boxes = _face_boxes(roles, frame)
    return dict(
        (
            *_background(roles.first_of("color"), frame),
            *_picture(pictures, roles.first_of("picture"), boxes.picture, frame),
            *_texts(roles, boxes, frame),
            *_badges(roles, boxes, frame),
        )
    )


def back_elements(answer: TableColumn | None, frame: CardRegions) -> dict[str, ElementTable]:
    """Design the back. It shows the game's title, which moves up if there is an answer to show."""
    name = _text("{game_title}", 22, 7, "ink", font="display", bold=True, **_MIDDLE)
    plate = {"type": "rect", "radius": "2mm", "fill": "tint", "stroke": "highlight"}
    ring = {} if frame.has_corners else {"frame": {"box": _centred(55.5), "radius": "50%"}}
    if answer is None:
        across = "100% - 15mm" if frame.has_corners else "44mm"
        diamond: ElementTable = {"type": "path", "d": "M1 0L2 1L1 2L0 1Z", "view": [0, 0, 2, 2]}
        diamond["box"] = {"size": ["38mm", "100% - 16mm"]}
        words = {"size": ["100% - 21mm" if frame.has_corners else "40mm", "18mm"]}
        return ring | {
            "diamond": diamond | {"fill": "mix(edge, highlight, 15%)", "stroke": "highlight"},
            "plate": plate | {"box": {"size": [across, "22mm"]}},
            "title": name | {"box": words},
        }
    answer_text = _text("{}", 18, frame.min_text_size, "ink", font="display", bold=True, **_MIDDLE)
    answer_text |= {"box": _relative_box(frame.body, frame), "markup": can_take_markup(answer)}
    heading = {"box": _relative_box(frame.title, frame), "size": "10pt", "min_size": "6pt"}
    return ring | {
        "plate": plate | _panel_box(frame, 4),
        "title": name | heading | {"color": "accent"},
        "answer": _with_cell(
            answer, answer_text | {"size": "18pt" if answer.longest < 60 else "13pt"}
        ),
    }


def has_room_for_picture(roles: GuessedRoles, frame: CardRegions) -> bool:
    return _face_boxes(roles, frame).picture is not None


def can_take_markup(column: TableColumn) -> bool:
    """Tell whether no cell has a :word:, which would be an error in a game with no icons yet."""
    return not any(span.icon for cell in column.filled for span in markup.parse(cell))


def _panel_box(frame: CardRegions, inset: float) -> ElementTable:
    if frame.has_corners:
        return {"box": {"inset": f"{inset:g}mm"}, "radius": "2mm"}
    return {"box": _centred(frame.height - 2 * inset), "radius": "50%"}


def _background(color: TableColumn | None, frame: CardRegions) -> _NamedElements:
    panel = {"type": "rect", **_panel_box(frame, 3), "fill": "tint", "stroke": "accent"}
    if color is None:
        yield "panel", panel
        return
    cell = f"{{{color.name}}}"
    yield COLORED_EDGE, {"type": "rect", "box": "bleed", "fill": cell, "when": cell}
    yield "panel", panel
    # This keeps the colour on the card where the edge is left white to save ink.
    line = {"type": "rect", **_panel_box(frame, 3), "stroke": cell, "stroke_width": "0.7mm"}
    yield "colored-line", line | {"when": cell}


def _picture(
    pictures: TablePictures, column: TableColumn | None, box: Box | None, frame: CardRegions
) -> _NamedElements:
    """Put the picture in a group with its placeholder, so that they are moved as one."""
    if box is None:
        group = {"box": _panel_box(frame, 3)["box"], "clip": "circle", "opacity": 0.25}
    else:
        group = {"box": _relative_box(box, frame), "fill": "shade", "clip": {"radius": "1.2mm"}}
    image = {"type": "image", "optional": True, "fit": "cover"}
    group["picture"] = image | {"src": pictures.by_cell or pictures.by_card}
    if column and pictures.by_cell and pictures.by_card:
        group["other-picture"] = image | {"src": pictures.by_card, "when": {column.name: ""}}
    yield "picture-frame", {"type": "group", **group}


def _texts(roles: GuessedRoles, boxes: _FaceBoxes, frame: CardRegions) -> _NamedElements:
    def placed(box: Box) -> ElementTable:
        return {"box": _relative_box(box, frame)}

    size, min_size = frame.text_size, frame.min_text_size
    rules = roles.all_of("rules")
    # A sentence or two looks lost in the corner of its box.
    is_brief = len(rules) < 2 and all(
        c.longest <= 90 and "\n" not in "".join(c.cells) for c in rules
    )
    align = "start" if frame.has_corners and not is_brief else "center"
    if roles.name and roles.has_title:
        title = _text("{}", 1.5 * size, 6, "ink", font="display", bold=True, line_height=1.0)
        is_beside_cost = roles.first_of("cost") and frame.has_corners
        title |= _MIDDLE | {"align": "start" if is_beside_cost else "center"}
        yield "title", _with_cell(roles.name, title | placed(boxes.title), is_name=True)
    if boxes.type_line:
        yield "type-line", _type_line(roles.all_of("category"), frame) | placed(boxes.type_line)
    if roles.name and boxes.prompt:
        scale = 2 if roles.name.longest < 25 else 1.4
        prompt = _text("{}", scale * size, min_size, "ink", font="display", bold=True, **_MIDDLE)
        prompt["markup"] = can_take_markup(roles.name)
        yield "prompt", _with_cell(roles.name, prompt | placed(boxes.prompt), is_name=True)
    if boxes.rules:
        middle = {"valign": "middle"} if is_brief else {}
        yield "rules", _rules(rules, frame, align, middle) | placed(boxes.rules)
    if boxes.flavour and (flavour := roles.first_of("flavour")):
        words = _text(
            "{}", 0.9 * size, min_size, "mix(ink, tint, 25%)", font="display", italic=True
        )
        words |= {"align": align, "valign": "bottom" if boxes.rules else "middle"}
        words["markup"] = can_take_markup(flavour)
        yield "flavour", _with_cell(flavour, words | placed(boxes.flavour))


def _type_line(columns: Sequence[TableColumn], frame: CardRegions) -> ElementTable:
    """Set the categories in a row, parted by space so that a blank one leaves no separator."""

    def word(column: TableColumn) -> ElementTable:
        style = {"bold": True} if column == columns[0] else {"italic": True}
        words = _text("{}", 0.85 * frame.text_size, frame.min_text_size, "accent", **style)
        if is_flag(column):
            return words | {"text": _escaped(column.heading), "when": f"{{{column.name}}}"}
        return _with_cell(column, words)

    if len(columns) == 1 and (only := word(columns[0]))["type"] == "text":
        return only | _MIDDLE
    parts = {f"{column.key}-text": word(column) for column in columns}
    band = {"type": "group", "stack": "across", "gap": "2.5mm", "valign": "middle"}
    return band | {"align": "spread" if frame.has_corners else "center"} | parts


def _rules(
    columns: Sequence[TableColumn], frame: CardRegions, align: str, style: ElementTable
) -> ElementTable:
    """Stack the texts, and label those that are not plainly the rules."""
    main = next((c for c in columns if {*c.name.split("_")} & {*RULES_WORDS}), None)

    def paragraph(column: TableColumn) -> ElementTable:
        words = _text("{}", frame.text_size, frame.min_text_size, "ink", align=align, **style)
        words |= {"markup": can_take_markup(column), "paragraph_gap": "1mm", "bullets": True}
        if column != main and len(columns) > 1:
            label = _escaped(column.heading.rstrip(": "))
            words |= {"text": f"**{label}:** {{}}", "unless": {column.name: ""}}
        return _with_cell(column, words)

    if len(columns) == 1:
        return paragraph(columns[0])
    parts = {f"{column.key}-text": paragraph(column) for column in columns}
    return {"type": "group", "stack": "down", "gap": "1mm", **parts}


def _badges(roles: GuessedRoles, boxes: _FaceBoxes, frame: CardRegions) -> _NamedElements:
    """Show each short number over its heading, in a group so that they move and vanish together."""
    for role, column in roles.others:
        if (box := boxes.badges.get(column.key)) is None:
            continue
        # `when` would hide a 0 too.
        blanks = ["", *(dash for dash in DASHES if dash in column.cells)]
        badge = {"type": "group", "box": _relative_box(box, frame), "radius": "1.8mm"}
        badge |= {"fill": "highlight"} if role == "cost" else {"fill": "shade"}
        value = _text("{}", 1.4 * frame.text_size, 6, "ink", bold=True, line_height=1.0, **_MIDDLE)
        value["box"] = ["0.4mm", "4%", "100% - 0.8mm", "62%"]
        min_size = frame.min_text_size
        letters = _letters_per_line(0.88 * box.width - 0.6, min_size)
        words = _escaped(_shortened(column.heading, letters))
        caption = _text(words, 0.65 * frame.text_size, min_size, "ink", line_height=1.0, **_MIDDLE)
        caption["box"] = ["0.3mm", "62%", "100% - 0.6mm", "32%"]
        parts = {"value": _with_cell(column, value), "caption": caption}
        yield f"{column.key}-badge", badge | {"unless": {column.name: blanks}} | parts


def _shortened(heading: str, limit: int) -> str:
    """Shorten several words to their initials or their word for a cost, or cut one word short."""
    heading = heading.replace("_", " ").strip() or heading
    limit = limit * 4 // 5 if heading.isupper() else limit
    if len(heading) > limit:
        heading = re.sub(r"(?<=.)\s*\(.*\)", "", heading)
    if len(heading) <= limit:
        return heading[0].upper() + heading[1:]
    if len(words := re.findall(r"\w+", heading)) > 1:
        costs = (word for word in words if word.casefold() in COST_WORDS and len(word) <= limit)
        return next(costs, "".join(word[0] for word in words)[: limit * 4 // 5].upper())
    return heading[0].upper() + heading[1 : limit - 1] + "."


def _face_boxes(roles: GuessedRoles, frame: CardRegions) -> _FaceBoxes:
    title, body, cost = frame.title, frame.body, roles.first_of("cost")
    in_corner = cost if frame.has_corners else None
    numbers = (*roles.all_of("cost"), *roles.all_of("number"))
    badges = _badge_boxes([column for column in numbers if column != in_corner], frame)
    bottom = min((box.y - _GAP for box in badges.values()), default=body.y + body.height)
    top = body.y if roles.has_title or in_corner else body.y - (10.5 if frame.has_corners else 2)
    body = Box(body.x, top, body.width, bottom - top)
    if in_corner:
        title = title._replace(width=title.width - _COST_WIDTH - _GAP)
        badges[in_corner.key] = title._replace(x=title.x + title.width + _GAP, width=_COST_WIDTH)
    picture, type_line, prompt, rules, flavour = _body_boxes(roles, frame, body)
    return _FaceBoxes(title, picture, type_line, prompt, rules, flavour, badges)


def _badge_boxes(columns: Sequence[TableColumn], frame: CardRegions) -> dict[str, Box]:
    """Put the badges along the foot, in centred rows of equal length, or nearly."""
    if not columns:
        return {}
    foot, boxes, gap = frame.foot, {}, 1
    rows = math.ceil(len(columns) / (6 if frame.width > frame.height else 4))
    across = math.ceil(len(columns) / rows)
    pitch = min(_BADGE_WIDTH if rows == 1 and across < 3 else math.inf, (foot.width + gap) / across)
    for index, column in enumerate(columns):
        row, place = divmod(index, across)
        in_row = min(across, len(columns) - row * across)
        x = (frame.width + gap - in_row * pitch) / 2 + place * pitch
        y = foot.y - (rows - 1 - row) * (foot.height + gap)
        boxes[column.key] = Box(x, y, pitch - gap, foot.height)
    return boxes


def _body_boxes(roles: GuessedRoles, frame: CardRegions, body: Box) -> list[Box | None]:
    """Share the body among the picture, the type line, the prompt, the rules and the flavour."""
    prompt = [roles.name] if roles.name and not roles.has_title else []
    texts = ((prompt, 1.4), (roles.all_of("rules"), 1.0), (roles.all_of("flavour"), 0.9))
    type_line = _TYPE_LINE_HEIGHT * bool(roles.all_of("category"))
    has_text, picture = any(columns for columns, _ in texts), None
    if has_text and frame.width > frame.height:
        picture = body._replace(width=0.36 * body.width)
        body = body._replace(x=body.x + 0.4 * body.width, width=0.6 * body.width)
    needs = [_height_for(columns, body.width, frame.text_size * scale) for columns, scale in texts]
    room = body.height - type_line - _GAP * (sum(map(bool, (type_line, *needs))) - 1)
    picture_height = 0.0 if picture else _picture_height(room - _GAP, sum(needs), frame)
    room -= picture_height + _GAP * bool(picture_height)
    # The flavour gets no more than it needs, so that it stays at the foot of the text.
    flavour = needs[2] * min(1, room / sum(needs)) if sum(needs[:2]) else room * bool(needs[2])
    shares = (need and (room - flavour) * need / sum(needs[:2]) for need in needs[:2])
    boxes, y = list[Box | None](), body.y
    for height in (picture_height, type_line, *shares, flavour):
        boxes.append(Box(body.x, y, body.width, height) if height else None)
        y += height + _GAP * bool(height)
    return [picture or boxes[0], *boxes[1:]]


def _picture_height(room: float, text: float, frame: CardRegions) -> float:
    """Return the height that the text leaves. On a small, crowded card that may be nothing."""
    if not text:
        return room
    left = min(room - text, 0.66 * room)
    is_crowded = not frame.has_corners and room - _MIN_PICTURE_HEIGHT < 0.6 * text
    return 0 if is_crowded else max(left, _MIN_PICTURE_HEIGHT)


def _height_for(columns: Sequence[TableColumn], width: float, size: float) -> float:
    """Return enough for most cards at full size, and for the wordiest once it shrinks a little."""
    if not columns:
        return 0

    def heights(size: float) -> list[float]:
        letters = _letters_per_line(width, size)
        rows = zip(*(column.cells for column in columns), strict=True)
        paragraphs = ([line for cell in row for line in cell.splitlines()] for row in rows)
        return sorted(
            sum(math.ceil(len(line) / letters) * size * POINT * _LINE_HEIGHT + 1 for line in lines)
            for lines in paragraphs
        )

    usual = heights(0.95 * size)
    return max(usual[len(usual) * 3 // 4], heights(0.8 * size)[-1])


def _letters_per_line(width: float, size: float) -> int:
    return max(1, int(width / (size * POINT * _LETTER_WIDTH)))


def _escaped(words: str) -> str:
    """Escape words so that they print as typed, and are neither markup nor placeholders."""
    return re.sub(r"[{}]", r"\g<0>\g<0>", re.sub(r"[\\*:]", r"\\\g<0>", words))


def _text(text: str, size: float, min_size: float, color: str, **more: Any) -> ElementTable:
    sizes = {"size": f"{round(size, 1):g}pt", "min_size": f"{min_size:g}pt"}
    return {"type": "text", "text": text, **sizes, "color": color, **more}


def _with_cell(column: TableColumn, text: ElementTable, is_name: bool = False) -> ElementTable:
    """Return the text element, with the column's cell in place of the {} that it ends in."""

    def with_placeholder(name: str) -> ElementTable:
        return text | {"text": f"{text['text'].removesuffix('{}')}{{{name}}}"}

    if not re.search(r"[\\*{}]|:.*:", column.name):
        return with_placeholder(column.name)
    if is_name:
        return with_placeholder("name")
    # Markup is read before placeholders are, but not in a parameter.
    words = with_placeholder("cell")
    outer: ElementTable = {key: words.pop(key) for key in ("box", "unless") if key in words}
    return {"type": "group", **outer, "parameters": {"cell": f"{{{column.name}}}"}, "words": words}


def _centred(side: float) -> ElementTable:
    return {"size": _mm(side)}


def _relative_box(box: Box, frame: CardRegions) -> list[str]:
    """Write a box that keeps its place on a card that is wider or taller than the frame."""
    if not frame.has_corners:
        return [_offset_from("50%", box.x - frame.width / 2), *map(_mm, box[1:])]
    x, width = _span(box.x, box.width, frame.width, 0.5)
    y, height = _span(box.y, box.height, frame.height, 0.25)
    if box.y >= frame.foot.y - frame.foot.height - 1 and box.height == frame.foot.height:
        x, width = _offset_from("50%", box.x - frame.width / 2), _mm(box.width)
    return [x, y, width, height]


def _span(start: float, length: float, whole: float, fixed: float) -> tuple[str, str]:
    """Anchor edges within the share `fixed` to the near side, and the others to the far one."""
    if start + length <= fixed * whole:
        return _mm(start), _mm(length)
    if start <= fixed * whole:
        return _mm(start), _offset_from("100%", length - whole)
    return _offset_from("100%", start - whole), _mm(length)


def _mm(length: float) -> str:
    return f"{round(length, 1):g}mm"


def _offset_from(share: str, offset: float) -> str:
    return f"{share} {'-' if offset < 0 else '+'} {_mm(abs(offset))}"
