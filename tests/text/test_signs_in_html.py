"""Coloured and enclosed signs in the HTML rulesheet."""

import io

import pytest
from conftest import run
from measure import BLACK, extent
from PIL import Image


def test_signs_show_in_their_own_room_and_are_copied_as_typed(make, page, tmp_path):
    text = "Pay 🔴🔵 or \u20e0 A\u20dd now"
    run("rules", make(files={"rules.md": f"# Rules\n\n{text}"}), "--format", "html", "--out", "out")
    page.goto((tmp_path / "out/rulesheet.html").as_uri())
    assert page.inner_text("main p") == text
    shots = (sign.screenshot() for sign in page.locator("main .sign").all())
    red, blue, *marks = (Image.open(io.BytesIO(shot)).convert("RGB") for shot in shots)
    middle = red.width // 2, red.height // 2
    assert red.getpixel(middle)[0] > 200 > 60 > red.getpixel(middle)[2]
    assert blue.getpixel(middle)[2] > 200 > 60 > blue.getpixel(middle)[0]
    assert len(marks) == 2
    for mark in marks:
        left, _, right, _ = extent(mark, BLACK, 1, 190)
        assert right - left == pytest.approx(0.9 * mark.width, abs=3)
