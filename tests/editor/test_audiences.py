"""The editor words its messages for the studio or the preview, and only the studio writes."""

import pytest
from conftest import TITLE, problems
from open_game import preview_of, studio_on

from cardgen.core.diagnostics import UsageError
from cardgen.editor.editor import WRITES


@pytest.mark.parametrize(
    ("start", "words"), [(studio_on, "“Smallest size”"), (preview_of, "`min_size`")]
)
def test_a_remedy_names_the_studios_control_and_keeps_its_code(make, start, words):
    game = make(TITLE.replace('"safe"', '{ size = "4mm" }'), "name\nMuch too long for its box\n")
    (diagnostic,) = start(game).handle("check", {})["diagnostics"]
    assert words in diagnostic["text"] and diagnostic["code"] == problems(game)[0]["code"]


def test_the_preview_has_no_operation_that_writes(make):
    preview = preview_of(make())
    for operation in WRITES:
        with pytest.raises(UsageError) as refused:
            preview.handle(operation, {})
        assert refused.value.message.code == "request-unreadable"
