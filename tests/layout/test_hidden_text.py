"""Text that a later element covers, or that does not show for another reason."""

import numpy as np
import pytest
from conftest import problems, run
from measure import render, saved, side
from PIL import Image

from cardgen.api.requests import GameRequest
from cardgen.core.progress import unwatched
from cardgen.editor.loaded.loaded_game import GameLoadRequest, ViewOptions
from cardgen.editor.session import GameSession
from cardgen.editor.views.diagnostics import check_game, describe_diagnostics
from cardgen.host.local import THIS_COMPUTER

# The words run from 10 to about 36 mm across, and from 11 to 14 mm down.
WORDS = 'type = "text", text = "{name}", size = "12pt", box = ["10mm", "10mm", "45mm", "10mm"]'
FOOT = 'type = "text", text = "foot", box = "safe", valign = "bottom"'
CARDS = "name\nHidden words\n"
OVER = 'box = ["5mm", "5mm", "50mm", "16mm"]'
RECT = f'type = "rect", {OVER}'
SQUARES = 'type = "path", fill = "red", d = "M2 2H60V24H2Z M8 8H56V18H8Z"'
LINE = 'type = "line", stroke = "red", points = [["{}mm", "{}mm"], ["{}mm", "{}mm"]]'


def picture(window):
    """A red picture of 500 by 160 pixels, which is clear within `window`."""
    image = Image.new("RGBA", (500, 160), "red")
    image.paste((0, 0, 0, 0), window)
    return saved(image)


def svg(content):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 50 16">{content}</svg>'


FILES = {
    "frame.png": picture((30, 30, 470, 130)),
    "narrow.png": picture((200, 30, 470, 130)),
    "photo.jpg": saved(Image.new("RGB", (500, 160), "red"), "JPEG"),
    "frame.svg": svg('<path d="M0 0H50V16H0Z M3 3V13H47V3Z" fill="red"/>'),
    "blot.svg": svg('<circle cx="12" cy="8" r="6" fill="red"/>'),
    "filtered.svg": svg(
        '<filter id="f"><feGaussianBlur stdDeviation=".1"/></filter>'
        '<circle cx="12" cy="8" r="6" fill="red" filter="url(#f)"/>'
    ),
}
COVERS = {
    "rect": f'{RECT}, fill = "red"',
    "nearly opaque": f'{RECT}, fill = "red", opacity = 0.95',
    "gradient": f'{RECT}, fill.stops = ["red", "orange"]',
    "badge": 'type = "circle", fill = "red", box = ["28mm", "7mm", "10mm", "10mm"]',
    "hexagon": 'type = "hexagon", fill = "red", box = ["8mm", "7mm", "10mm", "10mm"]',
    "lower half": 'type = "rect", fill = "red", box = ["5mm", "12.2mm", "50mm", "9mm"]',
    "filled overlap": SQUARES,
    "thick line": LINE.format(5, 12, 50, 12) + ', stroke_width = "4mm"',
    "panel": f'type = "group", {OVER}, fill = "red"',
    "third copy": 'type = "circle", fill = "red", box = ["10mm", "49mm", "7mm", "7mm"], repeat = { count = 3, step = ["0", "-20mm"] }',
    "turned": 'type = "rect", fill = "red", box = ["5mm", "27mm", "40mm", "6mm"], rotate = 90',
    "solid end of a mask": f'{RECT}, fill = "red", mask.stops = [[0.7, 1], [1, 0]]',
    **{
        name: f'type = "image", src = "{name}", {OVER}'
        for name in ("narrow.png", "photo.jpg", "blot.svg", "filtered.svg")
    },
}
CLEAR = {
    "empty part of the box": 'type = "rect", fill = "red", box = ["40mm", "5mm", "15mm", "20mm"]',
    "corner of a circle": 'type = "circle", fill = "red", box = ["30mm", "11mm", "30mm", "30mm"]',
    "border": f'{RECT}, stroke = "red", stroke_width = "3mm"',
    "hole": f"{SQUARES}, even_odd = true",
    "line that stops short": LINE.format(39, 12, 55, 12) + ', stroke_width = "12mm"',
    "turned away": 'type = "rect", fill = "red", box = ["25mm", "9mm", "40mm", "6mm"], rotate = 90',
    "clipped away": f'{RECT}, fill = "red", clip.d = "M40 0H50V16H40Z"',
    "clear end of a mask": f'{RECT}, fill = "red", mask.stops = [[0.7, 0], [1, 1]]',
    "clear end of a gradient": f'{RECT}, fill.stops = [[0.7, "none"], [1, "red"]]',
    **{name: f'type = "image", src = "{name}", {OVER}' for name in ("frame.png", "frame.svg")},
}
MEANT = {
    "veil": f'{RECT}, fill = "red", opacity = 0.5',
    "tint": f'{RECT}, fill = "#ff000080"',
    "faint group": f'type = "group", opacity = 0.7, a = {{ {RECT}, fill = "red" }}, b = {{ {RECT}, fill = "red" }}',
    "rule": LINE.format(5, 12.4, 50, 12.4),
    "rule along a stem": LINE.format(10.6, 5, 10.6, 20),
    "thin rect": 'type = "rect", fill = "red", box = ["5mm", "12mm", "50mm", "0.5mm"]',
    "same words": WORDS.replace('["10mm", "10mm"', '["9.7mm", "9.7mm"') + ', color = "red"',
}


def face(make, cards=CARDS, before="", **elements):
    lines = (f"layouts.face.{name} = {{ {element} }}" for name, element in elements.items())
    return make("\n".join([before, *lines]), cards, FILES)


def ink_left(game):
    """How many black pixels the printed card has where the words are."""
    pixels = np.asarray(render(side(game, "--bleed", "0"), 0, 10).convert("RGB"))
    return int((pixels[90:160].max(axis=2) < 90).sum())


@pytest.mark.slow
@pytest.mark.parametrize("name", COVERS)
def test_a_cover_is_named_with_the_text_that_it_hides(make, name):
    whole = ink_left(face(make, words=WORDS))
    game = face(make, words=WORDS, cover=COVERS[name], foot=FOOT)
    (problem,) = problems(game)
    assert (problem["severity"], problem["key"]) == ("warning", "layouts.face.words")
    assert problem["cause"] == '"face.cover" covers text of "face.words"'
    assert ink_left(game) < 0.9 * whole


@pytest.mark.slow
@pytest.mark.parametrize("name", CLEAR)
def test_what_paints_no_letter_is_no_cover(make, name):
    whole = ink_left(face(make, words=WORDS))
    game = face(make, words=WORDS, cover=CLEAR[name])
    assert problems(game) == [] and ink_left(game) == pytest.approx(whole, rel=0.02)


@pytest.mark.slow
@pytest.mark.parametrize("name", MEANT)
def test_an_effect_is_no_cover(make, name):
    assert problems(face(make, words=WORDS, cover=MEANT[name])) == []


@pytest.mark.parametrize(
    "look",
    [
        'outline.width = "1mm"',
        'shadow.color = "red"',
        'color.stops = ["red", "navy"]',
        "rotate = 9",
    ],
)
def test_decorated_text_is_covered_by_others_and_not_by_itself(make, look):
    assert problems(face(make, words=f"{WORDS}, {look}")) == []
    game = face(make, words=f"{WORDS}, {look}", cover=COVERS["rect"], foot=FOOT)
    assert [problem["key"] for problem in problems(game)] == ["layouts.face.words"]


def test_a_side_whose_text_is_all_hidden_is_refused(make):
    game = face(make, words=WORDS, foot=FOOT, ground='type = "rect", box = "bleed", fill = "tan"')
    said = run("build", game, status=1).err
    assert 'is hidden: "face.words", "face.foot" under "face.ground"' in said


def test_only_the_cards_whose_words_reach_the_badge_are_named(make):
    game = face(make, "name\nAxe\nHidden words\nBow\n", words=WORDS, cover=COVERS["badge"])
    assert [(p["card"], p["severity"]) for p in problems(game)] == [("Hidden words", "warning")]


def test_elements_are_found_inside_turned_groups(make):
    inner = f'type = "group", rotate = 180, words = {{ {WORDS} }}'
    badge = 'type = "circle", fill = "red", box = ["44mm", "71mm", "10mm", "10mm"]'
    (problem,) = problems(face(make, a=inner, b=f'type = "group", badge = {{ {badge} }}'))
    assert problem["cause"] == '"face.b.badge" covers text of "face.a.words"'


def test_text_over_other_text_is_found(make):
    (problem,) = problems(face(make, words=WORDS, more=WORDS.replace("{name}", "Two more")))
    assert problem["cause"] == '"face.more" prints over text of "face.words"'


def test_small_text_over_large_text_of_its_colour_is_found(make):
    large = 'type = "text", text = "HUGE", size = "48pt", box = "safe"'
    (problem,) = problems(face(make, large=large, words=WORDS))
    assert problem["cause"] == '"face.words" prints over text of "face.large"'


def test_a_heap_of_many_texts_is_reported_once(make):
    cards = "name\n" + "".join(f"{n * 7919} of many\n" for n in range(400))
    found = problems(face(make, cards, words=f'{WORDS}, repeat.over = "cards"'))
    assert len(found) == 400 and len({problem["cause"] for problem in found}) == 1


def test_two_covers_that_hide_a_text_between_them_are_both_named(make):
    left, right = (
        f'type = "rect", fill = "red", box = ["{x}mm", "5mm", "20mm", "20mm"]' for x in (3, 23)
    )
    (problem,) = problems(face(make, words=WORDS, left=left, right=right))
    assert problem["severity"] == "error" and '"face.left", "face.right"' in problem["cause"]


def test_the_studio_finds_covered_text(make):
    game = face(make, words=WORDS, cover=COVERS["badge"])
    session = GameSession(GameLoadRequest.of(GameRequest(THIS_COMPUTER, str(game))))
    view = session.snapshot(ViewOptions()).require_valid()
    (found,) = describe_diagnostics(check_game(view, unwatched), "studio")
    assert found["cards"] == ["hidden-words"]
    assert found["cause"] == "the layer “cover” covers text of “words”"


def test_tight_lines_and_a_watermark_are_not_overprinted(make):
    below = WORDS.replace("{name}", "Little gap").replace('"10mm", "45', '"13.6mm", "45')
    mark = (
        'type = "text", text = "8", size = "60pt", color = "silver", box = "safe", align = "center"'
    )
    assert problems(face(make, mark=mark, words=WORDS, below=below)) == []


def test_a_list_whose_lines_run_together_is_found(make):
    listed = f'{WORDS}, repeat = {{ over = "cards", step = ["0", "1mm"] }}'
    found = problems(face(make, "name\nLantern\nCompass\n", words=listed))
    assert {problem["cause"] for problem in found} == {"copies of this text print over one another"}


@pytest.mark.parametrize("way", ['step = ["6mm", "0"]', 'turn = 9, center = ["50%", "100%"]'])
def test_a_fan_of_cards_is_meant(make, way):
    card = f'type = "group", fill = "tan", box = {{ size = ["24mm", "34mm"] }}, repeat = {{ over = "cards", {way} }}'
    name = 'name = { type = "text", text = "{name}" }'
    assert problems(face(make, "name\nLantern\nCompass\nRope\n", fan=f"{card}, {name}")) == []


@pytest.mark.parametrize(
    "words",
    [
        f"{WORDS}, may_be_covered = true",
        f'type = "group", may_be_covered = true, t = {{ {WORDS} }}',
    ],
)
def test_text_may_be_meant_to_be_covered(make, words):
    assert problems(face(make, words=words, cover=COVERS["rect"])) == []


def test_a_round_clip_that_cuts_off_a_corners_text_is_found(make):
    words = 'type = "text", text = "{name}"'
    (problem,) = problems(
        face(make, g=f'type = "group", box = "safe", clip = "circle", t = {{ {words} }}')
    )
    assert problem["cause"] == "a clip cuts off this text"


@pytest.mark.parametrize(
    ("ground", "look", "is_lost"),
    [
        ("none", 'color = "white"', True),
        ("navy", 'color = "#000080"', True),
        ("navy", 'color = "white"', False),
        ("navy", 'color = "navy", outline.color = "white"', False),
        ("#00008080", 'color = "navy"', False),
    ],
)
def test_text_in_the_colour_of_its_ground_is_found(make, ground, look, is_lost):
    found = problems(face(make, ground=f'{RECT}, fill = "{ground}"', words=f"{WORDS}, {look}"))
    assert ["colour of the ground" in problem["cause"] for problem in found] == [True] * is_lost


@pytest.mark.parametrize(
    "use",
    [
        'back = "other"',
        'reference = [{ name = "Help", layout = "other" }]',
        'box.front = "other"',
        'rulesheet.masthead = "other"',
        'rulesheet.cover = "other"',
    ],
)
def test_every_use_of_a_layout_is_checked(make, use):
    words = WORDS.replace("{name}", "Some words")
    other = f"layouts.other = {{ words = {{ {words} }}, cover = {{ {COVERS['hexagon']} }} }}"
    game = face(make, before=f"{use}\n{other}", foot=FOOT)
    (game / "rules.md").write_text("Play a card.", encoding="utf-8")
    assert [p["cause"] for p in problems(game)] == ['"other.cover" covers text of "other.words"']
