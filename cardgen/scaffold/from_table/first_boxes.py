"""Share out a card among its title, picture, texts and badges, by how much the table has to say."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from cardgen.core.geometry import Box
from cardgen.core.units import POINT
from cardgen.scaffold.from_table.column_roles import Roles
from cardgen.scaffold.from_table.table_survey import Column

GAP = 1.5
# In ems, with something over for the ragged ends of lines.
_LETTER, _LINE = 0.46, 1.2
_TYPE_LINE, _COST_WIDTH, _BADGE_WIDTH, _LEAST_PICTURE = 4.5, 10.5, 15.0, 11.0


class Frame(NamedTuple):
    """A card as it is drawn for, in millimetres. `foot` is the last row of badges.

    `body` is all the room under the title, and `text_size` and `least_size` are in points.
    """

    name: str
    width: float
    height: float
    title: Box
    body: Box
    foot: Box
    text_size: float
    least_size: float
    has_corners: bool = True


def _rectangle(name: str, width: float, height: float) -> Frame:
    title, foot = Box(6, 5, width - 12, 10), Box(6, height - 15, width - 12, 9.5)
    return Frame(name, width, height, title, Box(6, 16.5, width - 12, height - 22.5), foot, 10, 6)


UPRIGHT = _rectangle("standard", 63.5, 88.9)
LANDSCAPE = _rectangle("standard-landscape", 88.9, 63.5)
ROUND = Frame(
    name="round",
    width=63.5,
    height=63.5,
    title=Box(16.25, 8.5, 31, 7),
    body=Box(10.25, 16, 43, 33.5),
    foot=Box(13.75, 45.5, 36, 7.5),
    text_size=8.5,
    least_size=4.5,
    has_corners=False,
)


class Boxes(NamedTuple):
    """`badges` are by their column's key. A part that the card has no room or use for is None."""

    title: Box
    picture: Box | None
    type_line: Box | None
    prompt: Box | None
    rules: Box | None
    flavour: Box | None
    badges: dict[str, Box]


def boxes_for(roles: Roles, frame: Frame) -> Boxes:
    title, body, cost = frame.title, frame.body, roles.one("cost")
    in_corner = cost if frame.has_corners else None
    numbers = (*roles.every("cost"), *roles.every("number"))
    badges = _along_foot([column for column in numbers if column != in_corner], frame)
    bottom = min((box.y - GAP for box in badges.values()), default=body.y + body.height)
    top = body.y if roles.has_title or in_corner else body.y - (10.5 if frame.has_corners else 2)
    body = Box(body.x, top, body.width, bottom - top)
    if in_corner:
        title = title._replace(width=title.width - _COST_WIDTH - GAP)
        badges[in_corner.key] = title._replace(x=title.x + title.width + GAP, width=_COST_WIDTH)
    picture, *texts = _down_the_body(roles, frame, body)
    return Boxes(title, picture, texts[0], texts[1], texts[2], texts[3], badges)


def letters_in(width: float, size: float) -> int:
    """About how many fit on a line."""
    return max(1, int(width / (size * POINT * _LETTER)))


def _along_foot(columns: Sequence[Column], frame: Frame) -> dict[str, Box]:
    """In centred rows of equal length, or nearly."""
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


def _down_the_body(roles: Roles, frame: Frame, body: Box) -> list[Box | None]:
    """The picture, the type line, the prompt, the rules and the flavour."""
    prompt = [roles.name] if roles.name and not roles.has_title else []
    texts = ((prompt, 1.4), (roles.every("rules"), 1.0), (roles.every("flavour"), 0.9))
    type_line = _TYPE_LINE * bool(roles.every("category"))
    has_text, picture = any(columns for columns, _ in texts), None
    if has_text and frame.width > frame.height:
        picture = body._replace(width=0.36 * body.width)
        body = body._replace(x=body.x + 0.4 * body.width, width=0.6 * body.width)
    needs = [_height_for(columns, body.width, frame.text_size * scale) for columns, scale in texts]
    room = body.height - type_line - GAP * (sum(map(bool, (type_line, *needs))) - 1)
    tall = 0.0 if picture else _picture_height(room - GAP, sum(needs), frame)
    room -= tall + GAP * bool(tall)
    # The flavour gets no more than it needs, so that it stays at the foot of the text.
    flavour = needs[2] * min(1, room / sum(needs)) if sum(needs[:2]) else room * bool(needs[2])
    shares = (need and (room - flavour) * need / sum(needs[:2]) for need in needs[:2])
    boxes, y = list[Box | None](), body.y
    for height in (tall, type_line, *shares, flavour):
        boxes.append(Box(body.x, y, body.width, height) if height else None)
        y += height + GAP * bool(height)
    return [picture or boxes[0], *boxes[1:]]


def _picture_height(room: float, text: float, frame: Frame) -> float:
    """What the text leaves. On a small, crowded card that may be nothing."""
    if not text:
        return room
    left = min(room - text, 0.66 * room)
    is_crowded = not frame.has_corners and room - _LEAST_PICTURE < 0.6 * text
    return 0 if is_crowded else max(left, _LEAST_PICTURE)


def _height_for(columns: Sequence[Column], width: float, size: float) -> float:
    """Enough for most cards at full size, and for the wordiest once it has shrunk a little."""
    if not columns:
        return 0

    def heights(size: float) -> list[float]:
        letters, rows = letters_in(width, size), zip(*(c.cells for c in columns), strict=True)
        paragraphs = ([line for cell in row for line in cell.splitlines()] for row in rows)
        return sorted(
            sum(math.ceil(len(line) / letters) * size * POINT * _LINE + 1 for line in lines)
            for lines in paragraphs
        )

    usual = heights(0.95 * size)
    return max(usual[len(usual) * 3 // 4], heights(0.8 * size)[-1])
