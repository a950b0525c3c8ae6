"""What the build says of a game's other themes."""

import pytest
from conftest import TITLE, run


def themed(make, names):
    return make("".join(f"themes.{name} = {{}}\n" for name in names.split()) + TITLE)


@pytest.mark.parametrize(
    ("names", "line"),
    [
        ("ink-saver light", "To use less ink, add --theme light or --theme ink-saver."),
        ("night ink-saver", "To use less ink, add --theme ink-saver. Other themes: night."),
        ("default night sepia", "Other themes: night, sepia."),
    ],
)
def test_the_other_themes_are_named(make, names, line):
    assert run("build", themed(make, names), "--out", "out").out.splitlines()[-1] == line


@pytest.mark.parametrize(
    ("names", "options"),
    [("default", ""), ("light night", "--theme night"), ("light", "--only preview")],
)
def test_nothing_is_said_if_there_is_no_choice_to_make(make, names, options):
    summary = run("build", themed(make, names), "--out", "out", *options.split()).out
    assert "--theme" not in summary and "themes" not in summary
