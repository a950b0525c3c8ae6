"""A table is checked against its model: every error has a code, and the valid settings stay."""

import pytest

from cardgen.core.origins import Origin, origin_of
from cardgen.game.schema.base_model import with_origins
from cardgen.game.schema.validation import validate
from cardgen.layout.elements.figures import RectElement

FILE = Origin("game.toml")


def check(**settings):
    return validate(RectElement, {"type": "rect", **settings}, lambda path: FILE)


@pytest.mark.parametrize(
    ("settings", "code", "key", "remedy"),
    [
        ({"fil": "red"}, "setting-unknown", "fil", 'Did you mean "fill"?'),
        ({"box": {"center": [0, 0]}}, "setting-missing", "box.size", "Add it."),
        ({"dash": "1mm"}, "setting-not-a-list", "dash", "Put it in square brackets."),
        ({"fill": {"stops": ["red"] * 65}}, "setting-too-many", "fill.stops", "Remove at least 1."),
        ({"fill": {"stops": ["red"]}}, "setting-too-few", "fill.stops", "at least 2 items."),
        ({"cap": "flat"}, "setting-not-a-choice", "cap", "'butt', 'round' or 'square'."),
        ({"repeat": {"most": 0}}, "setting-out-of-range", "repeat.most", "or equal to 1."),
        ({"grow": "maybe"}, "setting-wrong-type", "grow", "Write true or false. In a stack"),
        ({"shadow": 1}, "setting-wrong-type", "shadow", "It should be a valid table. Such as"),
    ],
)
def test_each_kind_of_error(settings, code, key, remedy):
    spec, (error,) = check(radius="1mm", **settings)
    assert (error.code, error.key) == (code, key) and remedy in error.remedy
    assert spec.radius == "1mm"


def test_one_error_does_not_hide_another():
    spec, errors = check(cap="flat", dash=1, fil="red", radius=0)
    assert {error.key for error in errors} == {"cap", "dash", "fil"}
    assert spec.model_fields_set == {"type", "radius"} and spec.radius == "0"


def test_only_what_was_written_has_an_origin():
    spec = with_origins(check(shadow={"offset": ["1mm", "2mm"]})[0], FILE)
    assert origin_of(spec.shadow.offset[1]).subkeys == ("shadow", "offset", 1)
    assert origin_of(spec.shadow.color) is origin_of(spec.fill) is None
    assert spec.shadow.model_fields_set == {"offset"}
