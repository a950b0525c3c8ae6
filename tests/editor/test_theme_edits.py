"""Edits of themes, colours and fonts, judged by what then prints."""

from pathlib import Path

import pytest
from conftest import notes, problems, run
from open_game import EditDriver, OpenGame, bring_back, files_in

from cardgen.core.diagnostics import InputError
from cardgen.host.bundled import FONTS

THEMED = """
[themes.default]
colors = { sea = "#204080", foam = "mix(sea, white, 50%)" } # the harbour's
hide = ["face.frame"]

[themes.night]
grey_pictures = true
colors = { Sea = "black", ink = "#404040" }
fonts = { body = "Cinzel" }
hide = ["spot"]
show = ["frame", "moon"]

[themes.dawn]
colors = { foam = "pink" }

[layouts.face]
ground = { type = "rect", box = "bleed", fill = "foam" }
frame = { type = "rect", box = "safe", stroke = "sea" }
spot = { type = "circle", box = { size = "9mm" }, fill = "ink" }
moon = { type = "circle", box = { size = "20mm" }, fill = "yellow", when = false }
art = { type = "image", src = "red.svg", box = ["5mm", "60mm", "9mm", "9mm"] }
name = { type = "text", text = "{name}", box = "safe" }

[layouts.back]
spot = { type = "rect", box = "bleed", fill = "red", when = false }
"""
RED = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2"><circle r="2" fill="red"/></svg>'


@pytest.fixture
def themed(make):
    return make(THEMED, files={"red.svg": RED})


def looks(folder, **view):
    game = OpenGame(folder, **view)
    assert game.problems() == []
    return {
        theme: [
            game("picture", card=card["id"], side=side, pixels="160", theme=theme)
            for card in game.game["cards"]
            for side in ("front", "back")
        ]
        for theme in game.game["themes"]
    }


def refusal(game, edit, **values):
    before = files_in(game)
    with pytest.raises(InputError) as refused:
        OpenGame(game).edit(edit, **values)
    assert files_in(game) == before
    return refused.value.message.text("studio")


def test_every_theme_prints_as_before_when_another_is_the_default(themed):
    before = looks(themed)
    assert len({tuple(each) for each in before.values()}) == 3
    EditDriver(themed)("make_default_theme", theme="night", old_name="By Day")
    assert looks(themed) == {
        "default": before["night"],
        "dawn": before["dawn"],
        "By Day": before["default"],
    }
    assert "# the harbour's" in (themed / "game.toml").read_text("utf-8")
    EditDriver(themed)("make_default_theme", theme="By Day", old_name="night")
    assert looks(themed) == before


@pytest.mark.slow
@pytest.mark.parametrize(("name", "theme"), [("adventure", "ink-saver"), ("shelldry", "light")])
def test_a_bundled_game_prints_as_before_with_another_default(name, theme):
    run("new", "game", "--from", name)
    before = looks("game")
    OpenGame("game").edit("make_default_theme", theme=theme, old_name="old")
    before["old"], before["default"] = before["default"], before.pop(theme)
    assert looks("game") == before


def test_a_theme_is_renamed_and_comes_back_from_the_bin(themed):
    editor, before = EditDriver(themed), looks(themed)
    assert editor("rename_theme", theme="night", name="Mid Night") == [
        "- [themes.night]",
        '+ [themes."Mid Night"]',
    ]
    assert "a theme already" in refusal(themed, "rename_theme", theme="dawn", name="Default")
    assert "built on the default" in refusal(themed, "delete_theme", theme="default")
    editor("delete_theme", theme="Mid Night")
    assert OpenGame(themed).game["themes"] == ("default", "dawn")
    bring_back(themed, "Mid Night")
    assert looks(themed)["Mid Night"] == before["night"]


def test_layers_and_grey_change_only_the_theme_in_view(themed):
    game, before = OpenGame(themed, theme="dawn"), looks(themed)
    assert {("moon", "show"), ("face.spot", "hide")} <= set(game("theme")["layers"])
    seen = [before["dawn"]]
    for edit, values in (
        ("set_theme_layer", {"name": "face.spot", "listed": "hide"}),
        ("set_theme_layer", {"name": "moon", "listed": "show"}),
        ("set_theme_grey", {"is_grey": True}),
    ):
        game.edit(edit, **values)
        now = looks(themed)
        assert now["dawn"] not in seen and now | {"dawn": before["dawn"]} == before
        seen.append(now["dawn"])
    game.edit("set_theme_layer", name="moon", listed=None)
    assert "show" not in EditDriver(themed).settings()["themes"]["dawn"]


EVERYWHERE = """
defaults = { hue = "sea" }
reference = [{ each = { hue = ["sea", "red"] }, name = "Aid", text = "Help" }]
art.dot = { src = "red.svg", tint = "sea" }
styles.wet = { color = "Sea" }
keywords = { Tide = '<font color="sea">Tide</font>' }
themes.default.colors = { sea = "#204080", deep-sea = "mix(sea, black, 50%)", wave = { stops = ["sea", ["90%", "white"]] } }
themes.night.colors = { SEA = "#101010" }
languages.de.texts = { '<font color="sea">sea</font> {text}' = '<font color="sea">See</font> {text}' }

[layouts.face]
ground = { type = "rect", box = "bleed", fill = "wave", stroke = "deep-sea" }
own = { type = "circle", box = { size = "9mm" }, fill = "{hue}", shadow = { color = "sea" } }
part = { type = "group", use = "part", parameters = { paint = "sea", word = "sea" } }
words = { type = "text", text = '<font color="sea">sea</font> {text}', box = "safe", markup = true }
round.ground.fill = { stops = ["white", "sea"] }

[layouts.part]
word = { type = "text", text = "{word}", color = "{paint}", box = ["5mm", "70mm", "30mm", "8mm"] }
"""


def test_a_renamed_colour_is_followed_everywhere_and_words_stay(make):
    cards = "name,hue,text\nsea,sea,<wet>Tide</wet> :dot: color: sea\nTwo,,<span style='color: sea'>x</span>\n"
    rules = 'The sea is <font color="sea">blue</font>.\n'
    game = make(EVERYWHERE, cards, {"red.svg": RED, "rules.md": rules})
    views = ({}, {"language": "de"}, {"size": "round"})

    def pictures():
        open_games = [OpenGame(game, theme=t, **view) for view in views for t in ("", "night")]
        return [
            g("picture", card=c["id"], pixels="200") for g in open_games for c in g.game["cards"]
        ]

    before, faults = pictures(), problems(game)
    EditDriver(game)("rename_color", name="sea", to="Deep Blue")
    assert pictures() == before and problems(game) == faults
    assert [fault for fault in faults if fault["severity"] == "error"] == []
    assert (game / "rules.md").read_text() == rules.replace('"sea"', '"deep-blue"')
    assert "\nsea,deep-blue," in (game / "cards.csv").read_text()


def test_a_colour_that_is_tied_by_its_name_keeps_it(make):
    toml = """
art.dot = "red.svg"
themes.default.colors = { dot = "red", fire-ground = "orange", spare = "blue" }
layouts.face.ground = { type = "rect", box = "bleed", fill = "{kind}-ground", stroke = "gold" }
"""
    game = make(toml, "name,kind\nOne,Fire\n", {"red.svg": RED})
    assert "the icon “dot”" in refusal(game, "rename_color", name="dot", to="other")
    assert "the column “kind”" in refusal(game, "rename_color", name="fire-ground", to="other")
    assert "the column “kind”" in refusal(game, "delete_color", name="fire-ground")
    assert "repaint the layer “ground”" in refusal(game, "rename_color", name="spare", to="gold")
    assert "repaint" in refusal(game, "add_color", name="Gold", value="#000000")
    assert "the rules and the box" in refusal(game, "delete_color", name="ink")


def test_a_colour_goes_to_the_bin_from_every_theme_and_can_be_a_gradient(themed):
    night = OpenGame(themed, theme="night")
    night.edit("add_color", name="Sun Set", value="#ff8000")
    night.edit("set_gradient", name="sun-set", changes={"stops": ["sea", "red"]})
    night.edit("set_gradient", name="sun-set", changes={"type": "radial"})
    assert "not a colour" in refusal(
        themed, "set_gradient", name="foam", changes={"stops": ["x", "y"]}
    )
    written = EditDriver(themed).settings()["themes"]
    assert written["night"]["colors"]["sun-set"] == {"stops": ["sea", "red"], "type": "radial"}
    night.edit("delete_color", name="sun-set")
    assert "sun-set" not in (themed / "game.toml").read_text("utf-8")
    bring_back(themed, "sun-set")
    assert EditDriver(themed).settings()["themes"] == written


STYLED = """
themes.default.fonts.body = ["Cinzel", "Source Code Pro"]
languages.de.title = "Spiel"
layouts.face.name = { type = "text", text = "{name}", box = "safe", markup = true }
"""
STYLED_CARDS = "name\nPlain **bold** *italic* ***both***\n"


def uploads(**styles):
    return {
        f"pictures/{name}.ttf": Path(FONTS, f"Alegreya-{style}.ttf").read_bytes()
        for name, style in styles.items()
    }


def test_files_that_are_chosen_together_sort_themselves_by_style(make):
    folder = make(STYLED, STYLED_CARDS)
    game = OpenGame(folder)
    game.edit("set_font", role="body", family="Alegreya")
    bundled = looks(folder)
    files = uploads(a="BoldItalic", b="Italic", c="Regular", d="Bold")
    game.edit("set_font", files, role="body")
    family = {"regular": "c", "bold": "d", "italic": "b", "bold_italic": "a"}
    family = {style: f"fonts/{name}.ttf" for style, name in family.items()}
    assert game("theme")["fonts"]["body"] == [family, "Source Code Pro"]
    assert looks(folder) == bundled and notes(folder) == []
    game.edit("set_font", role="display", family="fonts/c.ttf")
    assert game("theme")["fonts"]["display"] == family


def test_a_language_has_fonts_of_its_own_with_styles_and_fallbacks(make):
    folder = make(STYLED, STYLED_CARDS)
    game, german = OpenGame(folder), {"role": "body", "language": "de"}
    game.edit("set_font", uploads(mine="Regular"), **german)
    own = german | {"font": "fonts/mine.ttf"}
    game.edit("set_font_style", uploads(heavy="Bold"), style="bold", **own)
    game.edit("set_font_style", style="italic", file="fonts/heavy.ttf", **own)
    game.edit("set_font_style", style="italic", file="", **own)
    game.edit("add_fallback_font", family="Alegreya", **german)
    game.edit("remove_fallback_font", font="Source Code Pro", **german)
    settings = EditDriver(folder).settings()
    assert settings["languages"]["de"]["fonts"]["body"] == [
        {"regular": "fonts/mine.ttf", "bold": "fonts/heavy.ttf"},
        "Alegreya",
    ]
    assert settings["themes"]["default"]["fonts"]["body"] == ["Cinzel", "Source Code Pro"]
    assert "no longer" in refusal(folder, "remove_fallback_font", font="Source Code Pro", **german)
    with pytest.raises(InputError, match="damaged"):
        game.edit("set_font", {"pictures/bad.ttf": b"no font", **uploads(ok="Bold")}, role="body")


def test_a_font_role_is_deleted_only_while_nothing_is_set_in_it(make):
    toml = STYLED.replace("markup = true", 'font = "{hand}"')
    folder = make(toml, "name,hand\nOne,runes\n")
    game = OpenGame(folder)
    for name in ("Runes", "spare"):
        game.edit("add_font_role", name=name)
    assert problems(folder) == []
    assert "the layer “name”" in refusal(folder, "delete_font_role", role="runes")
    assert "a font already" in refusal(folder, "add_font_role", name="cinzel")
    game.edit("set_font", role="spare", family="Cinzel", language="de")
    written = EditDriver(folder).settings()
    game.edit("delete_font_role", role="spare")
    assert "spare" not in (folder / "game.toml").read_text("utf-8")
    bring_back(folder, "spare")
    assert EditDriver(folder).settings() == written
