"""A new kind of element is one class and one line in the registry."""

from typing import Literal

import pypdfium2
import pytest
from conftest import problems, run
from pydantic import Field

from cardgen.core.geometry import rectangle
from cardgen.core.scene import Shape
from cardgen.game.schema.json_schema import json_schema
from cardgen.layout.elements.base import Element, Preset
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.layout.measure_and_place import PlacedBox

LAYOUT = """[layouts.face]
health = { type = "bar", box = "bleed", share = "{health}", color = "#ff0000" }
"""


class BarElement(Element, title="Bar"):
    preset = Preset(8, "bar", (0.6, 0.05), {"share": 0.5})
    main_settings = ("share", "color")

    type: Literal["bar"]
    share: str = Field(default="1", description="How much of its box it fills, from 0 to 1.")
    color: str = Field(default="black", title="Colour")

    def place(self, node, box, reader, layout):
        filled = box._replace(width=box.width * reader.number(self.share, 0, 1))
        return PlacedBox(box, (Shape(rectangle(filled), reader.color(self.color)),))


@pytest.fixture(autouse=True)
def _registered(monkeypatch):
    monkeypatch.setitem(ELEMENTS, "bar", BarElement)


def test_it_is_drawn_from_a_cell(make, tmp_path):
    run("export", "pdf", make(LAYOUT, "name,health\nOne,0.5\n"), "--strict", "--out", "out")
    with pypdfium2.PdfDocument(next((tmp_path / "out").rglob("*one*.pdf"))) as pdf:
        card = pdf[0].render().to_pil().convert("RGB")
    left, right = (card.getpixel((card.width * n // 4, card.height // 2)) for n in (1, 3))
    assert (left, right) == ((255, 0, 0), (255, 255, 255))


def test_its_errors_are_located(make):
    (problem,) = problems(make(LAYOUT, "name,health\nOne,2\n"))
    assert (problem["key"], problem["card"]) == ("layouts.face.health", "One")


def test_the_schema_has_its_labels_and_help():
    settings = json_schema(ELEMENTS)["$defs"]["Element"]["properties"]
    assert "bar" in settings["type"]["enum"]
    assert settings["share"]["anyOf"][0]["title"] == "Share"
    assert settings["share"]["description"].startswith("How much")
