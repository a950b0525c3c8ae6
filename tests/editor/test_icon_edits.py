"""Icons in the studio: the search, the packs, and copies for cards, layers and texts."""

import io
import json
import tomllib

import pytest
from open_game import OpenGame, bring_back, files_in, studio_on, table_of
from openpyxl import Workbook
from PIL import Image, ImageChops

from cardgen.core.diagnostics import InputError, UsageError

SVG = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9">{}</svg>'
SQUARE = SVG.format('<path d="M1 1h7v7H1z"/>').encode()
SCENE = SVG.format(
    '<path fill="#c00" d="M0 0h9v4H0z"/><path fill="#0a0" d="M0 4h9v5H0z"/>'
).encode()
ICONIFY = {
    "prefix": "shapes",
    "info": {"name": "Shapes", "license": {"title": "CC0", "spdx": "CC0-1.0"}},
    "width": 9,
    "height": 9,
    "icons": {"slab": {"body": '<path fill="currentColor" d="M1 1h7v7H1z"/>'}},
}
BLUE = (0, 0, 255)
# A wide box, in which anything square is cropped unless it is placed as an icon.
PHOTO = """
themes.default.colors = { accent = "#0000ff" }
[layouts.face.picture]
type = "image"
box = ["5mm", "20mm", "50mm", "25mm"]
fit = "cover"
"""
BY_CELL = PHOTO + 'src = "{picture}"\n'
DESIGNED = f"""art = {{ emblem = "square.svg", lake = "scene.svg" }}{PHOTO}src = "{{id}}-picture"
fallback = ["{{picture}}", "emblem"]
icon_size = "80%"
icon_color = "accent"
"""
FILES = {"square.svg": SQUARE, "scene.svg": SCENE}


def add_pack(editor, files):
    editor.uploads.add("b2", "icon-pack/files", b"".join(files.values()))
    listing = [[name, len(data)] for name, data in files.items()]
    return editor.handle("add-icon-pack", {"batch": "b2"}, {"files": listing})


def opened(folder):
    game = OpenGame(folder)
    add_pack(game.editor, {"shapes.json": json.dumps(ICONIFY).encode()})
    return game


def art_of(game):
    return tomllib.loads((game.folder / "game.toml").read_text("utf-8"))["art"]


def front(game, card):
    return Image.open(io.BytesIO(game("picture", card=card, pixels="400"))).convert("RGB")


def blue_shape(game, card):
    """Return the width of what is blue on a card, over its height."""
    image = front(game, card)
    other = ImageChops.difference(image, Image.new("RGB", image.size, BLUE)).convert("L")
    left, top, right, bottom = other.point(lambda n: 255 * (n < 8)).getbbox()
    return pytest.approx((right - left) / (bottom - top), abs=0.05)


def give(game, card, icon="shapes:slab"):
    return game.edit("place_icons", icons={game.card(card)["key"]: icon})


def test_icons_are_searched_page_by_page_with_no_game_open():
    editor = studio_on(None)
    first = editor.handle("icons", {})
    rest = editor.handle("icons", {"from": str(len(first["icons"]))})
    ids = [icon["id"] for icon in first["icons"] + rest["icons"]]
    assert len(set(ids)) == len(ids) == 2 * len(first["icons"]) < first["total"]
    wolf = editor.handle("icons", {"words": "wolves"})["icons"][0]
    assert (wolf["name"], wolf["isTinted"]) == ("wolf", True) and "Noto" in wolf["credit"]
    by_any = editor.handle("icons", {"words": "Anchor of the Wolf"})["icons"]
    assert {icon["name"] for icon in by_any[:2]} == {"anchor", "wolf"}
    assert editor.handle("icons", {"words": "qqqq"}) == {"icons": [], "total": 0}


def test_a_folder_becomes_a_pack_that_is_credited_and_removed():
    editor = studio_on(None)
    added = add_pack(editor, {"Mine/slab.svg": SQUARE, "Mine/torn.svg": b"<svg"})
    assert (added["pack"]["count"], added["pack"]["statesCredit"]) == (1, False)
    assert "torn.svg" in added["diagnostics"][0]["text"]
    editor.handle("credit-icon-pack", {"pack": "mine"}, {"credit": "Drawn at home"})
    [slab] = studio_on(None).handle("icons", {"pack": "mine"})["icons"]
    assert slab["credit"] == "Drawn at home"
    editor.handle("remove-icon-pack", {"pack": "mine"})
    assert [pack["name"] for pack in editor.handle("icon-packs", {})["packs"]] == ["noto"]
    with pytest.raises(InputError, match=r"notes\.txt has no icons"):
        add_pack(editor, {"notes.txt": b"Remember the milk"})
    editor.uploads.add("b2", "icon-pack/files", SQUARE)
    with pytest.raises(UsageError):
        editor.handle("add-icon-pack", {"batch": "b2"}, {"files": [["slab.svg", 3]]})


def test_cards_without_a_picture_get_their_icons_in_one_step(make):
    rows = "name,picture\nGuard,slab\nOld Anchor,\nWolf,lake\nQqq,\n"
    game = opened(make(DESIGNED, rows, FILES))
    before, offers = files_in(game.folder), game("icon-offers")["offers"]
    offered = {each["name"]: each["icon"] and each["icon"]["id"] for each in offers}
    assert offered == {"Guard": "shapes:slab", "Old Anchor": "noto:anchor", "Qqq": None}
    game.edit("place_icons", icons={e["card"]: e["icon"]["id"] for e in offers if e["icon"]})
    assert art_of(game)["guard-picture"] == {"src": "art/slab.svg", "credit": "Shapes (CC0)"}
    assert [each["name"] for each in game("icon-offers")["offers"]] == ["Qqq"]
    assert table_of(game.folder) == rows and not game("bin") and not game.problems()
    game.write("undo")
    assert files_in(game.folder) == before


def test_a_workbook_s_card_takes_an_icon_and_the_workbook_stays(make):
    folder, book = make(DESIGNED, "name\n", FILES), Workbook()
    for row in (["name", "picture"], ["Guard", "nothing"], ["Other", "lake"]):
        book.active.append(row)
    book.save(folder / "cards.xlsx")
    file, saved = folder / "game.toml", (folder / "cards.xlsx").read_bytes()
    file.write_text(file.read_text("utf-8").replace("cards.csv", "cards.xlsx"), "utf-8")
    give(game := opened(folder), "other")
    assert blue_shape(game, "other") == 1 and (folder / "cards.xlsx").read_bytes() == saved


@pytest.mark.parametrize("other", ["scene.svg", "square.svg"])
def test_an_icon_shows_whole_in_a_photo_s_box_and_no_other_card_changes(make, other):
    game = opened(make(BY_CELL, f"name,picture\nA,scene.svg\nB,{other}\nC,scene.svg\n", FILES))
    untouched = front(game, "b")
    game.edit("place_icons", icons={game.card(id)["key"]: "shapes:slab" for id in "ac"})
    assert blue_shape(game, "a") == 1 and blue_shape(game, "c") == 1
    assert front(game, "b") == untouched
    assert [path.name for path in (game.folder / "art").iterdir()] == ["slab.svg"]


def test_a_default_picture_is_not_a_card_s_own(make):
    toml = 'defaults = { picture = "scene.svg" }' + BY_CELL
    game = opened(make(toml, "name,picture\nWolf,\nAnchor,scene.svg\nAxe,gone.png\n", FILES))
    assert [each["name"] for each in game("icon-offers")["offers"]] == ["Wolf", "Axe"]


def test_the_credit_leaves_and_comes_back_with_its_file(make):
    game = opened(make(DESIGNED, "name,picture\nGuard,\nOther,\n", FILES))
    give(game, "guard")
    game.edit("set_art_options", name="guard-picture", tint=False)
    game.edit("place_picture", {"mine.svg": SCENE}, card=game.card("guard")["key"])
    assert art_of(game)["guard-picture"] == {"src": "art/mine.svg"}
    bring_back(game.folder, "slab.svg")
    assert art_of(game)["guard-picture"] == {"src": "art/slab.svg", "credit": "Shapes (CC0)"}


def test_a_named_icon_is_reused_replaced_and_credited(make):
    game = opened(make(DESIGNED, "name,picture\nGuard,\nOther,\n", FILES))
    give(game, "guard")
    names = [game.edit("add_icon", icon="shapes:slab")["element"] for _ in range(2)]
    assert names == ["slab", "slab"] and art_of(game)["slab"] == art_of(game)["guard-picture"]
    game.edit("set_cell_icon", card=game.card("other")["key"], column="picture", icon="shapes:slab")
    assert "Other,slab" in table_of(game.folder)
    game.edit("set_cell_icon", card=game.card("guard")["key"], column="picture", icon="noto:axe")
    assert art_of(game)["guard-picture"]["src"] == "art/axe.svg"
    game.write("undo")
    game.edit("replace_with_icon", name="slab", icon="noto:wolf")
    assert "Noto" in art_of(game)["slab"]["credit"]
    bring_back(game.folder, "slab.svg")
    assert art_of(game)["slab"] == art_of(game)["guard-picture"]
    game.edit("set_art_options", name="lake", credit=" Painted\n at home ")
    assert art_of(game)["lake"] == {"src": "scene.svg", "credit": "Painted at home"}
    game.editor.handle("remove-icon-pack", {"pack": "shapes"})
    assert blue_shape(game, "other") == 1
    with pytest.raises(UsageError, match="no icon"):
        give(game, "guard")


def test_a_layer_s_icon_is_whole_and_shows_on_its_ground(make):
    game = opened(make(BY_CELL + "zoom = 3\n", "name,picture\nA,scene.svg\n", FILES))
    at = {"card": game.card("a")["key"], "element": "/picture"}
    game.edit("set_layer_icon", at=at, icon="shapes:slab")
    assert blue_shape(game, "a") == 1
    game.edit("move", at=at, change=[0, 12])
    # The middle of the card is now blue, so a second icon there must not be.
    game.edit("add_icon_layer", at=at | {"element": ""}, icon="shapes:slab")
    face = tomllib.loads((game.folder / "game.toml").read_text("utf-8"))["layouts"]["face"]
    assert (face["icon"]["src"], face["icon"]["color"]) == ("slab", "white")
