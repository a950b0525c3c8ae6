"""A card's name in the checklist."""

import pytest
from conftest import run
from measure import text_of


@pytest.mark.parametrize(
    ("markup", "listed"), [("true", "Big Axe"), ("false", "**Big** <i>Axe</i>")]
)
def test_a_name_is_listed_as_its_card_prints_it(make, markup, listed):
    layout = (
        f'layouts.face.t = {{ type = "text", text = "{{name}}", box = "safe", markup = {markup} }}'
    )
    run("build", make(layout, "name\n**Big** <i>Axe</i>"), "--out", "built")
    assert f"1 × {listed}" in text_of("built/manifest.pdf")
