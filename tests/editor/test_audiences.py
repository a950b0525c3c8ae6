"""The editor words its messages for the studio or the preview, and only the studio writes."""

import pytest
from conftest import TITLE, problems

from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import UsageError
from cardgen.editor.editor import WRITES, Editor
from cardgen.host.local import THIS_COMPUTER


def editor_for(game, editable):
    home = THIS_COMPUTER.path().resolve() if editable else None
    return Editor(THIS_COMPUTER, GameRequest(THIS_COMPUTER, str(game)), home)


@pytest.mark.parametrize(("editable", "words"), [(True, "“Smallest size”"), (False, "`min_size`")])
def test_a_remedy_names_the_studios_control_and_keeps_its_code(make, editable, words):
    game = make(TITLE.replace('"safe"', '{ size = "4mm" }'), "name\nMuch too long for its box\n")
    (diagnostic,) = editor_for(game, editable).handle("check", {})["diagnostics"]
    assert words in diagnostic["text"] and diagnostic["code"] == problems(game)[0]["code"]


def test_the_preview_has_no_operation_that_writes(make):
    preview = editor_for(make(), editable=False)
    for operation in WRITES:
        with pytest.raises(UsageError) as refused:
            preview.handle(operation, {})
        assert refused.value.message.code == "request-unreadable"
