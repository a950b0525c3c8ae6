"""The box shows the user's own pictures as they are framed, and takes the colour of the backs."""

from pathlib import Path

import numpy as np
import pytest
from conftest import TITLE, edit, run
from measure import BLUE, GREEN, RED, WHITE, halves, letters, render, saved
from open_game import SCENE, EditDriver
from PIL import Image, ImageColor

YELLOW, PER_MM = (250, 220, 40), 3
# A layout for the box that is nothing but the chosen pictures, side by side.
PICTURES = """
box.front = "front"
themes.default.colors.box = "black"
[layouts.face.picture]
type = "image"
src = "{picture}"
optional = true
fit = "cover"
box = { size = "40mm" }
[layouts.front.shown]
type = "image"
src = "{picture}"
fit = "cover"
focus = ["{across}", "{down}"]
zoom = "{zoom}"
box = { size = "20mm" }
repeat = { over = "pictures", split = "across" }
"""


def box_of(game, *options):
    run("export", "box", game, "--out", "out", "--replace", *(options or ["--strict"]))
    return np.asarray(render(next(Path("out").glob("*.pdf")), 0, PER_MM), int)


def area_of(box, color, within=12):
    """Return how many square millimetres of the page have a colour."""
    return (np.abs(box - color).max(axis=2) <= within).sum() / PER_MM**2


def plain(color, size=(900, 1260), border=0):
    image = Image.new("RGB", size, WHITE)
    image.paste(color, (border, border, size[0] - border, size[1] - border))
    return saved(image)


def copy_of(name):
    run("new", "game", "--from", name)
    return EditDriver("game")


@pytest.mark.slow
def test_a_photo_on_any_one_metal_is_on_the_box_as_it_is_framed():
    editor, at = copy_of("shelldry"), {"card": "tin", "element": SCENE}
    halves((2400, 2400)).save("photo.png")
    editor("replace_picture", "photo.png", at=at)
    box = box_of("game")
    assert area_of(box, RED) > 80 and area_of(box, BLUE) > 80
    editor("frame", at=at, zoom=2.2, by=(100, 0))
    box = box_of("game")
    assert area_of(box, RED) > 180 and area_of(box, BLUE) == 0


@pytest.mark.slow
def test_the_box_has_three_pictures_whatever_the_metals_are_called():
    copy_of("shelldry")
    table = Path("game/cards.csv")
    for name, color in {"iron": RED, "zinc": GREEN, "atium": BLUE}.items():
        Path(f"game/{name}.png").write_bytes(plain(color))
        edit(table, f",{name}-scene,", f",{name}.png,")
    for name in ("Steel", "Tin", "Brass"):
        edit(table, f"\n{name},", f"\nNew {name},")
    box = box_of("game", "--force")
    assert all(area_of(box, color) > 180 for color in (RED, GREEN, BLUE))


def test_framing_in_a_cards_own_layout_is_followed(make):
    own = '[layouts.own]\nextends = "face"\npicture = { zoom = 2, pan = ["-20mm", "0"] }'
    files = {"a.png": saved(halves((1200, 1200)))}
    box = box_of(make(PICTURES + own, "name,count,picture,layout\nOne,30,a.png,own", files))
    # The rear has the card itself, and its picture has no red either.
    assert area_of(box, BLUE) > 400 and area_of(box, RED) < 10


def test_a_cards_picture_is_shown_and_not_the_larger_frame_that_all_cards_share(make):
    frame = '[layouts.face.frame]\ntype = "image"\nsrc = "b.png"\nbox = "safe"\nbefore = "picture"'
    cards, files = "name,count,picture\nA,30,a.png", {"a.png": plain(GREEN), "b.png": plain(RED)}
    bare = area_of(box_of(make(PICTURES, cards, files)), GREEN)
    framed = area_of(box_of(make(PICTURES + frame, cards, files)), GREEN)
    assert framed == pytest.approx(bare, rel=0.05)


def test_a_card_with_no_picture_leaves_no_hole(make):
    cards = "name,count,picture\nA,9,\nB,9,a.png\nC,9,\nD,9,\nE,9,"
    box = box_of(make(PICTURES, cards, {"a.png": plain(GREEN)}))
    assert area_of(box, GREEN) > 400


@pytest.mark.slow
def test_the_usual_box_fans_the_card_with_the_users_picture():
    copy_of("blank")
    cards = Path("game/cards.csv").read_text("utf-8").splitlines()
    Path("game/cards.csv").write_text("\n".join([*cards, *cards[1:]]), "utf-8")
    before = area_of(box_of("game"), GREEN)
    Path("green.png").write_bytes(plain(GREEN))
    editor = EditDriver("game")
    second = list(editor.game.snapshot(editor.view).require_valid().cards)[1]
    editor("replace_picture", "green.png", at={"card": second, "element": "/body/picture"})
    # That is more than would show from under another card.
    assert before == 0 and area_of(box_of("game"), GREEN) > 110


@pytest.mark.slow
@pytest.mark.parametrize("size", ["standard", "round"])
def test_duels_box_gains_the_users_pictures(size):
    copy_of("duel")
    Path("game/green.png").write_bytes(plain(GREEN))
    photo = (
        '{ type = "image", src = "green.png", box = { size = "30mm" }, when.id = "3-of-hearts" }'
    )
    with Path("game/game.toml").open("a", encoding="utf-8") as file:
        file.write(f'\n[layouts.own]\nextends = "face"\nphoto = {photo}\n')
    edit(Path("game/game.toml"), 'cards = "cards.csv"', 'cards = "cards.csv"\nlayout = "own"')
    assert area_of(box_of("game", "--size", size), GREEN) > 90


@pytest.mark.slow
@pytest.mark.parametrize("name", ["shelldry", "duel", "poker", "adventure", "blank"])
def test_every_box_takes_the_colour_of_a_picture_back(name):
    editor = copy_of(name)
    Path("back.png").write_bytes(plain(YELLOW, border=40))
    first = next(iter(editor.game.snapshot(editor.view).require_valid().cards))
    editor("replace_back", "back.png", at={"card": first, "side": "back"})
    box, pdf = box_of("game"), next(Path("out").glob("*.pdf"))
    # That is more than the card on its front could account for.
    assert area_of(box, YELLOW) > 7000
    assert all(sum(each["non_stroking_color"]) < 1.2 for each in letters(pdf) if each["size"] > 12)


@pytest.mark.slow
def test_a_recoloured_back_until_a_colour_is_picked():
    editor = copy_of("shelldry")
    editor("set_color", name="night", value="#006030")
    assert area_of(box_of("game"), (0, 96, 48)) > 4000
    editor("set_color", name="box", value="#600060")
    box = box_of("game")
    assert area_of(box, (96, 0, 96)) > 4000 and area_of(box, (0, 96, 48)) < 50
    assert editor("match_box_to_backs") == ['- box = "#600060"']


def test_one_card_with_a_back_of_its_own_does_not_colour_the_box(make):
    backs = "".join(
        f'layouts.{name}.all = {{ type = "rect", box = "bleed", fill = "{fill}" }}\n'
        for name, fill in {"back": "blue", "odd": "red"}.items()
    )
    box = box_of(make(backs + TITLE, "name,count,back\nA,9,odd\nB,9,\nC,9,"))
    assert area_of(box, BLUE) > 15000


@pytest.mark.parametrize(("border", "ground"), [("black", (0, 0, 0)), ("white", BLUE)])
def test_the_usual_box_runs_on_from_a_dark_border_but_not_from_a_white_one(make, border, ground):
    back = f"""
    [layouts.back]
    edge = {{ type = "rect", box = "bleed", fill = "{border}" }}
    inside = {{ type = "rect", box = {{ inset = "3mm" }}, fill = "blue" }}
    """
    assert area_of(box_of(make(back + TITLE, "name,count\nA,40")), ground) > 10000


@pytest.mark.parametrize("ground", ["#808080", "#e08000", "#7a2e1d", "white", "black"])
def test_the_ink_reads_on_any_ground(make, ground):
    words = (
        'layouts.lid.t = { type = "text", text = "Q", color = "{box_ink}", box = { size = "6mm" } }'
    )
    box_of(
        make(
            f'box.lid = "lid"\nthemes.default.colors.box = "{ground}"\n{words}{TITLE}',
            "name,count\nA,40",
        )
    )
    (letter,) = (each for each in letters(next(Path("out").glob("*.pdf"))) if each["text"] == "Q")
    ink, paper = np.mean(letter["non_stroking_color"]), np.mean(ImageColor.getrgb(ground)) / 255
    assert abs(ink - paper) > 0.4
