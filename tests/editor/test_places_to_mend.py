"""A diagnostic leads to the layer, the cell or the line that can mend it."""

import pytest
from open_game import OpenGame

TOO_LONG = 'type = "text", text = "Far too many words", box = ["9mm", "9mm", "3mm", "3mm"]'


def place_of_fault(game):
    target = game.problems()[0]["target"]
    key = target.pop("key", None)
    return target | (game("culprit", key=key, card=target.get("card", "")) if key else {})


@pytest.mark.parametrize(
    ("toml", "wanted"),
    [
        (
            f"layouts.back.g = {{ type = 'group', words = {{ {TOO_LONG} }} }}",
            {"side": "back", "element": "/g/words"},
        ),
        (
            f"box.rear = 'blurb'\nlayouts.blurb.words = {{ {TOO_LONG} }}",
            {"design": "rear", "element": "/words"},
        ),
        (
            "layouts.spare.words = { type = 'text', text = 'A', before = 'nothing' }",
            {"design": "layout:spare", "element": "/words"},
        ),
    ],
)
def test_a_layers_fault_leads_to_that_layer(make, toml, wanted):
    face = 'layouts.face.title = { type = "text", text = "{name}", box = "safe" }'
    place = place_of_fault(OpenGame(make(f"{face}\n{toml}")))
    assert place.items() >= {"tab": "layout", **wanted}.items()


def test_a_fault_in_the_rules_leads_to_its_line(make):
    game = OpenGame(make(files={"rules.md": "# Rules\n\n{{nonsense}}\n"}))
    assert place_of_fault(game) == {"tab": "rules", "part": "", "line": "3"}
