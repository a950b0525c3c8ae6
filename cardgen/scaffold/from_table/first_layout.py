"""The elements of a first face and back for a table, on one shape of card."""

from collections.abc import Sequence

from cardgen.core.geometry import Box
from cardgen.scaffold.from_table.column_roles import Roles, is_flag
from cardgen.scaffold.from_table.first_badges import badges
from cardgen.scaffold.from_table.first_boxes import Boxes, Frame, boxes_for
from cardgen.scaffold.from_table.heading_words import RULES
from cardgen.scaffold.from_table.layout_writing import (
    MIDDLE,
    Element,
    Named,
    as_text,
    centred,
    reading,
    relative,
    text_element,
)
from cardgen.scaffold.from_table.table_pictures import TablePictures
from cardgen.scaffold.from_table.table_survey import Column
from cardgen.text import markup

COLORED_EDGE = "colored-edge"


def face(roles: Roles, pictures: TablePictures, frame: Frame) -> dict[str, Element]:
    boxes = boxes_for(roles, frame)
    return dict(
        (
            *_ground(roles.one("color"), frame),
            *_picture(pictures, roles.one("picture"), boxes.picture, frame),
            *_texts(roles, boxes, frame),
            *badges(roles, boxes, frame),
        )
    )


def back(title: str, answer: Column | None, frame: Frame) -> dict[str, Element]:
    """With an answer to show, the title steps aside for it."""
    name = text_element(as_text(title), 22, 7, "ink", font="display", bold=True, **MIDDLE)
    plate = {"type": "rect", "radius": "2mm", "fill": "tint", "stroke": "highlight"}
    ring = {} if frame.has_corners else {"frame": {"box": centred(55.5), "radius": "50%"}}
    if answer is None:
        across = "100% - 15mm" if frame.has_corners else "44mm"
        diamond: Element = {"type": "path", "d": "M1 0L2 1L1 2L0 1Z", "view": [0, 0, 2, 2]}
        diamond["box"] = {"size": ["38mm", "100% - 16mm"]}
        words = {"size": ["100% - 21mm" if frame.has_corners else "40mm", "18mm"]}
        return ring | {
            "diamond": diamond | {"fill": "mix(edge, highlight, 15%)", "stroke": "highlight"},
            "plate": plate | {"box": {"size": [across, "22mm"]}},
            "title": name | {"box": words},
        }
    said = text_element("{}", 18, frame.least_size, "ink", font="display", bold=True, **MIDDLE)
    said |= {"box": relative(frame.body, frame), "markup": can_take_markup(answer)}
    heading = {"box": relative(frame.title, frame), "size": "10pt", "min_size": "6pt"}
    return ring | {
        "plate": plate | _panel_box(frame, 4),
        "title": name | heading | {"color": "accent"},
        "answer": reading(answer, said | {"size": "18pt" if answer.longest < 60 else "13pt"}),
    }


def can_take_markup(column: Column) -> bool:
    """A new game has no icons, so a :word: would be an error."""
    return not any(span.icon for cell in column.filled for span in markup.parse(cell))


def _panel_box(frame: Frame, inset: float) -> Element:
    if frame.has_corners:
        return {"box": {"inset": f"{inset:g}mm"}, "radius": "2mm"}
    return {"box": centred(frame.height - 2 * inset), "radius": "50%"}


def _ground(color: Column | None, frame: Frame) -> Named:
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
    pictures: TablePictures, column: Column | None, box: Box | None, frame: Frame
) -> Named:
    """In a group, so that the placeholder and the picture are moved as one."""
    if box is None:
        group: Element = {"box": _panel_box(frame, 3)["box"], "clip": "circle", "opacity": 0.25}
    else:
        group = {"box": relative(box, frame), "fill": "shade", "clip": {"radius": "1.2mm"}}
    image = {"type": "image", "optional": True, "fit": "cover"}
    group["picture"] = image | {"src": pictures.by_cell or pictures.by_card}
    if column and pictures.by_cell and pictures.by_card:
        group["other-picture"] = image | {"src": pictures.by_card, "when": {column.name: ""}}
    yield "picture-frame", {"type": "group", **group}


def _texts(roles: Roles, boxes: Boxes, frame: Frame) -> Named:
    def placed(box: Box) -> Element:
        return {"box": relative(box, frame)}

    size, least = frame.text_size, frame.least_size
    rules = roles.every("rules")
    # A sentence or two looks lost in the corner of its box.
    is_brief = len(rules) < 2 and all(
        c.longest <= 90 and "\n" not in "".join(c.cells) for c in rules
    )
    align = "start" if frame.has_corners and not is_brief else "center"
    if roles.name and roles.has_title:
        title = text_element("{}", 1.5 * size, 6, "ink", font="display", bold=True, line_height=1.0)
        title |= MIDDLE | {
            "align": "start" if roles.one("cost") and frame.has_corners else "center"
        }
        yield "title", reading(roles.name, title | placed(boxes.title), is_name=True)
    if boxes.type_line:
        yield "type-line", _type_line(roles.every("category"), frame) | placed(boxes.type_line)
    if roles.name and boxes.prompt:
        scale = 2 if roles.name.longest < 25 else 1.4
        prompt = text_element("{}", scale * size, least, "ink", font="display", bold=True, **MIDDLE)
        yield "prompt", reading(roles.name, prompt | placed(boxes.prompt), is_name=True)
    if boxes.rules:
        middle = {"valign": "middle"} if is_brief else {}
        yield "rules", _rules(rules, frame, align, middle) | placed(boxes.rules)
    if boxes.flavour and (flavour := roles.one("flavour")):
        words = text_element(
            "{}", 0.9 * size, least, "mix(ink, tint, 25%)", font="display", italic=True
        )
        words |= {"align": align, "valign": "bottom" if boxes.rules else "middle"}
        yield "flavour", reading(flavour, words | placed(boxes.flavour))


def _type_line(columns: Sequence[Column], frame: Frame) -> Element:
    """Space parts the categories, so a blank one leaves no separator behind."""

    def word(column: Column) -> Element:
        style = {"bold": True} if column == columns[0] else {"italic": True}
        words = text_element("{}", 0.85 * frame.text_size, frame.least_size, "accent", **style)
        if is_flag(column):
            return words | {"text": as_text(column.heading), "when": f"{{{column.name}}}"}
        return reading(column, words)

    if len(columns) == 1 and (only := word(columns[0]))["type"] == "text":
        return only | MIDDLE
    parts = {f"{column.key}-text": word(column) for column in columns}
    band = {"type": "group", "stack": "across", "gap": "2.5mm", "valign": "middle"}
    return band | {"align": "spread" if frame.has_corners else "center"} | parts


def _rules(columns: Sequence[Column], frame: Frame, align: str, style: Element) -> Element:
    """Several texts follow one another, and those that are not plainly the rules are labelled."""
    main = next((c for c in columns if {*c.name.split("_")} & {*RULES}), None)

    def paragraph(column: Column) -> Element:
        words = text_element("{}", frame.text_size, frame.least_size, "ink", align=align, **style)
        words |= {"markup": can_take_markup(column), "paragraph_gap": "1mm", "bullets": True}
        if column != main and len(columns) > 1:
            label = as_text(column.heading.rstrip(": "))
            words |= {"text": f"**{label}:** {{}}", "unless": {column.name: ""}}
        return reading(column, words)

    if len(columns) == 1:
        return paragraph(columns[0])
    parts = {f"{column.key}-text": paragraph(column) for column in columns}
    return {"type": "group", "stack": "down", "gap": "1mm", **parts}
