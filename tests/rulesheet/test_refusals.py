"""What cannot be printed is refused quickly, and with its true cause."""

import re
import time

import pytest
from conftest import problems, run
from rulebooks import game_with

SENTENCE = "Each player draws a card, and then plays one. "


@pytest.mark.slow
@pytest.mark.parametrize("form", ["## Part\n\n{}\n\n", "- {}\n", "| {} | 1 |\n"])
def test_a_leaflet_of_hundreds_of_pages_is_refused_at_once(make, form):
    def refusal(parts):
        game, start = game_with(make, form.format(SENTENCE * 20) * parts), time.process_time()
        error = run("rules", game, "--format", "leaflet", status=1).err
        columns = re.search(r"take (?:about )?([\d,]+) columns", error)[1]
        return int(columns.replace(",", "")), time.process_time() - start

    (few, _), (many, seconds) = refusal(80), refusal(1600)
    assert many == pytest.approx(20 * few, rel=0.3) and seconds < 5


def test_what_does_not_print_makes_no_leaflet_too_long(make):
    unseen = SENTENCE * 5000
    markdown = f"Play.\n\n<!-- {unseen} -->\n\n<script>{unseen}</script>\n\n"
    markdown += f"{{% comment %}}{unseen}{{% endcomment %}}"
    run("rules", game_with(make, markdown), "--format", "leaflet")


def test_a_translation_that_cannot_be_read_is_not_passed_over(make):
    game = game_with(make, "Play.", "languages.de = {}", {"rules.de.md/inside": ""})
    (found,) = problems(game, "--language", "de")
    assert "rules.de.md" in found["cause"] and "not a file" in found["cause"]


def test_an_error_on_a_later_page_of_the_background_is_found(make):
    toml = 'rulesheet.background = "under"\n[layouts.under]\n'
    toml += 'late = { type = "rect", fill = "nothing", when = { page = "2" } }'
    game = game_with(make, "One\n\n\\newpage\n\nTwo", toml)
    assert "the background has a fault" in run("rules", game, status=2).err


def test_a_warning_on_later_pages_is_reported_once_and_fails_a_strict_build(make):
    toml = 'rulesheet.background = "under"\n[layouts.under]\n'
    toml += 'late = { type = "image", src = "red.png", unless = { page = "1" } }'
    game = game_with(make, "One\n\n\\newpage\n\nTwo\n\n\\newpage\n\nThree", toml)
    assert problems(game) == []
    for command in ["rules"], ["rules", "--format", "booklet"], ["build"]:
        assert run(*command, game).err.count("warning: ") == 1
    assert "layouts.under.late" in run("build", game, "--strict", status=1).err
