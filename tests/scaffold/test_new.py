"""The ways into a deck of one's own: new, new --images and --art."""

import json
import tomllib
from pathlib import Path

import jsonschema
import pytest
from conftest import problems, run
from measure import BLACK, BLUE, GREEN, RED, color_at, extent, near, render, saved, side
from PIL import Image

import cardgen


def pictures(files):
    for name, data in files.items():
        Path("pics", name).parent.mkdir(parents=True, exist_ok=True)
        Path("pics", name).write_bytes(data)
    return "pics"


def solid(color, size=(750, 1050), format="PNG"):
    return saved(Image.new("RGB", size, color), format)


def framed(size, border):
    image = Image.new("RGB", size, RED)
    image.paste(BLUE, (border, border, size[0] - border, size[1] - border))
    return saved(image)


@pytest.mark.slow
@pytest.mark.parametrize("source", ["shelldry", "duel", "blank"])
def test_a_new_folder_builds_and_matches_its_schema(source):
    run("new", "my game", "--from", source)
    run("build", "my game", "--strict", "--only", "cards")
    assert list(Path("output/my-game").glob("cards-*.pdf"))
    text = Path("my game/game.toml").read_text(encoding="utf-8")
    assert "assets:art" not in text and text.count("# ") >= 4
    schema = json.loads(Path("my game/game.schema.json").read_bytes())
    game = tomllib.loads(text)
    for name in game.get("include", ()):
        part = tomllib.loads(Path("my game", name).read_text(encoding="utf-8"))
        jsonschema.validate(game | part, schema)
    jsonschema.validate(game, schema)
    with pytest.raises(jsonschema.ValidationError):
        jsonschema.validate(game | {"layouts": {"face": {"a": {"colour": "red"}}}}, schema)


def test_new_never_overwrites():
    Path("game").mkdir()
    Path("game/cards.csv").write_text("mine")
    assert "already has cards.csv" in run("new", "game", status=2).err
    assert [path.read_text() for path in Path("game").iterdir()] == ["mine"]


def test_pictures_become_a_deck_with_common_and_own_backs():
    files = {
        "card 10.png": solid(RED),
        "card 2.JPG": solid(BLUE, format="JPEG"),
        "{x}, y.png": solid(RED),
    }
    files |= {
        "Back.png": solid(BLACK),
        "card 2-back.png": solid(GREEN),
        "notes.txt": b"",
        ".DS_Store": b"",
    }
    assert "notes.txt" in run("new", "deck", "--images", pictures(files)).err
    run("export", "pdf", "deck", "--strict", "--out", "out")
    cards = json.loads(Path("out/pdf.json").read_bytes())["cards"]
    assert [card["name"] for card in cards] == ["card 2", "card 10", "{x}, y"]
    assert [color_at(f"out/{card['back']}", 9, 9) for card in cards] == [GREEN, BLACK, BLACK]


@pytest.mark.parametrize(
    ("size", "border"), [((750, 1050), 24), ((825, 1125), 61), ((822, 1122), 60)]
)
def test_bleed_is_recognised_or_made_and_the_border_is_never_cropped(size, border):
    run("new", "deck", "--images", pictures({"a.png": framed(size, border)}))
    image = render(side("deck", "--bleed", "3mm", "--strict"), 0, 10)
    assert extent(image, BLUE, 10) == pytest.approx((5, 5, 64.5, 89.9), abs=0.2)
    assert near(image.getpixel((1, 1)), RED) and near(image.getpixel((690, 500)), RED)


@pytest.mark.parametrize(("pixels", "size"), [((900, 1500), "tarot"), ((1050, 750), "88.9x63.5mm")])
def test_the_size_is_guessed(pixels, size):
    assert size in run("new", "deck", "--images", pictures({"a.png": solid(RED, pixels)})).out


@pytest.mark.slow
def test_art_replaces_a_symbol_everywhere():
    pink = (255, 0, 255)
    square = '<svg viewBox="0 0 1 1"><rect width="1" height="1" fill="#0f0"/></svg>'
    art = pictures({"IRON.png": solid(pink, (600, 600)), "Steel.SVG": square.encode()})
    for color, name in ((pink, "iron"), (GREEN, "steel")):
        assert near(
            color_at(face := side("shelldry", "--art", art, name=f"fronts/*{name}*"), 8.4, 8.6),
            color,
        )
        assert near(color_at(face, 55.2, 80.5), color)
    for name in ("backs/*back*", "fronts/*reference*"):
        assert extent(render(side("shelldry", "--art", art, name=name)), pink, 4)
    run("rules", "--art", art, "--out", "out")
    assert extent(render("out/rulesheet-a4.pdf"), pink, 4)


@pytest.mark.slow
def test_art_replaces_the_whole_back_and_a_stray_file_is_named():
    art = pictures({"back.jpg": solid(BLUE, format="JPEG"), "iorn.png": solid(RED)})
    assert near(color_at(side("shelldry", "--art", art, name="backs/*back*"), 31, 44), BLUE)
    (stray,) = problems("shelldry", "--art", art, "--size", "standard")
    assert stray["severity"] == "warning" and 'Did you mean "iron"' in stray["remedy"]
    assert all(name in run("list").out for name in ("iron", "atium", "back", "hearts"))


@pytest.mark.parametrize(
    ("files", "cards"),
    [
        ("Fight Back, Cold Front, Cold, back", "Cold Front:back, Cold:back, Fight Back:back"),
        ("hearts/1, hearts/back, spades/2, spades/back", "1:back, 2:back-2"),
        ("front_01, back_01, front_02, back_02", "01:back-01, 02:back-02"),
        ("fronts/a, fronts/b, backs/a, backs/all", "a:a-2, b:all"),
        ("imp/front, imp/back, orc/front, orc/back", "imp:back, orc:back-2"),
    ],
)
def test_which_picture_is_whose_back(files, cards):
    folder = pictures({f"{name}.png": solid(RED, (5, 7)) for name in files.split(", ")})
    run("new", "deck", "--images", folder)
    rows = (card.cells for card in cardgen.load("deck").cards)
    assert ", ".join(f"{row['name']}:{Path(row['back_picture']).stem}" for row in rows) == cards


def test_the_blank_game_works_round_too():
    run("new", "game")
    assert not problems("game", "--size", "round", "--size", "tarot")
