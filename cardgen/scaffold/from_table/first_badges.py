"""A table's short numbers as badges, each with its heading as a caption."""

import re

from cardgen.scaffold.from_table.column_roles import DASHES, Roles
from cardgen.scaffold.from_table.first_boxes import Boxes, Frame, letters_in
from cardgen.scaffold.from_table.heading_words import COST
from cardgen.scaffold.from_table.layout_writing import (
    MIDDLE,
    Named,
    as_text,
    reading,
    relative,
    text_element,
)


def badges(roles: Roles, boxes: Boxes, frame: Frame) -> Named:
    """A badge is one group, so that its number and its caption move and vanish with it."""
    for role, column in roles.others:
        if (box := boxes.badges.get(column.key)) is None:
            continue
        # `when` would hide a 0 too.
        blanks = ["", *(dash for dash in DASHES if dash in column.cells)]
        badge = {"type": "group", "box": relative(box, frame), "radius": "1.8mm"}
        badge |= {"fill": "highlight"} if role == "cost" else {"fill": "shade"}
        value = text_element(
            "{}", 1.4 * frame.text_size, 6, "ink", bold=True, line_height=1.0, **MIDDLE
        )
        value["box"] = ["0.4mm", "4%", "100% - 0.8mm", "62%"]
        least = frame.least_size
        words = as_text(_shortened(column.heading, letters_in(0.88 * box.width - 0.6, least)))
        caption = text_element(
            words, 0.65 * frame.text_size, least, "ink", line_height=1.0, **MIDDLE
        )
        caption["box"] = ["0.3mm", "62%", "100% - 0.6mm", "32%"]
        parts = {"value": reading(column, value), "caption": caption}
        yield f"{column.key}-badge", badge | {"unless": {column.name: blanks}} | parts


def _shortened(heading: str, most: int) -> str:
    """Several words become their initials or the word for a cost, and one word is cut short."""
    heading = heading.replace("_", " ").strip() or heading
    most = most * 4 // 5 if heading.isupper() else most
    if len(heading) > most:
        heading = re.sub(r"(?<=.)\s*\(.*\)", "", heading)
    if len(heading) <= most:
        return heading[0].upper() + heading[1:]
    if len(words := re.findall(r"\w+", heading)) > 1:
        costs = (word for word in words if word.casefold() in COST and len(word) <= most)
        return next(costs, "".join(word[0] for word in words)[: most * 4 // 5].upper())
    return heading[0].upper() + heading[1 : most - 1] + "."
