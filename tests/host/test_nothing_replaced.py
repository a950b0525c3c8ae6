"""A command replaces only files that cardgen wrote, for the same game and the same variant."""

import json
import os
import shutil
from pathlib import Path

import pytest
from conftest import TITLE, contents, edit, run
from measure import BLUE, RED, color_at, manifest, near, saved, text_of
from PIL import Image

import cardgen

GAME = f"""
sizes = ["standard", "round"]
art.logo = "logo.png"
themes.default.colors.ground = "red"
themes.night.colors.ground = "blue"
themes.de.colors.ground = "lime"
layouts.face.ground = {{ type = "rect", box = "bleed", fill = "ground" }}
layouts.face.logo = {{ type = "image", src = "logo", box = ["25mm", "50mm", "5mm", "5mm"] }}
{TITLE.replace('"safe"', '{ size = "30mm" }')}
"""
SHEETS = "cards-standard-a4.pdf"
VARIANTS = {
    "--theme night": "game-night",
    "--language de": "game-de",
    "--art photos": "game-photos",
    "--language de --theme night --art photos": "game-de-night-photos",
}


def logo(color):
    return saved(Image.new("RGB", (99, 99), color))


def art_folder(name, color):
    Path(name).mkdir(parents=True)
    Path(name, "logo.png").write_bytes(logo(color))


def link(path, target):
    Path(path).parent.mkdir(parents=True, exist_ok=True)
    try:
        Path(path).symlink_to(Path(target).resolve(), Path(target).is_dir())
    except OSError:
        pytest.skip("needs the right to make symbolic links")


def without_record(folder):
    return {path: data for path, data in contents(folder).items() if path.name != ".cardgen.json"}


@pytest.fixture
def game(make):
    art_folder("photos", "black")
    files = {"logo.png": logo("white"), "rules.md": "Play.", "rules.de.md": "Spielt."}
    return make(GAME, "name,name_de\nOne,Eins\nTwo,Zwei\n", files)


@pytest.mark.parametrize(
    ("command", "name"),
    [
        ("build game", "manifest.json"),
        ("build game", "preview.png"),
        ("build game", SHEETS),
        ("rules game --format html", "rulesheet.html"),
        ("export png game", "png.json"),
        ("export png game", "png-notes.txt"),
        ("export png game", "fronts/1-one.png"),
        ("calibrate", "calibration-a4.pdf"),
    ],
)
def test_a_users_own_file_is_replaced_only_when_asked(game, command, name):
    Path("site", name).parent.mkdir(parents=True)
    Path("site", name).write_text('{"name": "My site", "game": "game", "files": []}')
    before = contents("site")
    said = run(*command.split(), "--out", "site", status=1).err
    assert f"{name}, which cardgen did not write" in said and "--replace" in said
    assert contents("site") == before
    run(*command.split(), "--out", "site", "--replace")
    assert b"My site" not in Path("site", name).read_bytes()


@pytest.mark.parametrize("name", [SHEETS, "manifest.json"])
def test_a_file_that_the_user_has_changed_is_theirs(game, name):
    run("build", game)
    with Path("output/game", name).open("ab") as file:
        file.write(b"\n\n")
    before = contents("output")
    assert f"{name}, changed since cardgen wrote it" in run("build", game, status=1).err
    assert contents("output") == before


@pytest.mark.parametrize("command", ["build", "rules", "export png"])
def test_each_variant_has_a_folder_of_its_own(game, command):
    run(*command.split(), game, "--theme", "default")
    plain = contents("output/game")
    for options in [*VARIANTS] * 2:
        assert "another" not in run(*command.split(), game, *options.split()).err
    assert {path.name for path in Path("output").iterdir()} == {"game", *VARIANTS.values()}
    assert contents("output/game") == plain


def test_variants_of_one_name_keep_apart(game):
    art_folder("other/photos", "yellow")
    for options in ["--language de", "--theme de", "--art photos", "--art other/photos"] * 2:
        run("build", game, *options.split())
    folders = {path.name: manifest(path) for path in Path("output").iterdir()}
    assert {name: (m["language"], m["theme"], m["art"]) for name, m in folders.items()} == {
        "game-de": ("de", None, None),
        "game-de-2": (None, "de", None),
        "game-photos": (None, None, "photos"),
        "game-photos-2": (None, None, "photos"),
    }


@pytest.mark.slow
@pytest.mark.parametrize("command", ["build", "export pdf"])
@pytest.mark.parametrize("options", VARIANTS)
@pytest.mark.parametrize("keeps_record", [True, False])
def test_a_variant_is_refused_a_folder_that_has_another(game, command, options, keeps_record):
    plain = (*command.split(), game, "--out", "out")
    for first, second in ((plain, (*plain, *options.split())), ((*plain, *options.split()), plain)):
        run(*first, "--replace")
        if not keeps_record:
            Path("out/.cardgen.json").unlink()
        before = contents("out")
        said = run(*second, status=1).err
        assert "made from this game " in said and "--replace" in said
        assert contents("out") == before


def test_replace_writes_over_another_variant_and_names_what_is_left(game):
    run("export", "pdf", game, "--out", "out")
    run("build", game, "--out", "out")
    said = run("export", "pdf", game, "--out", "out", "--theme", "night", "--replace").err
    assert near(color_at("out/fronts/1-one.pdf", 2, 2), BLUE)
    assert f"left from this game in its default theme: cards-round-a4.pdf, {SHEETS}" in said


def test_a_reprint_leaves_the_whole_decks_files_alone(game):
    run("build", game, "--size", "standard")
    before = without_record("output")
    for name in ("One", "Two"):
        (path,) = cardgen.build(game, sizes=["standard"], cards=name)
        assert path == Path("output/game/reprint-standard-a4.pdf")
        assert {"One", "Two"} & {*text_of(path).split()} == {name}
    assert without_record("output") == before | {path: path.read_bytes()}
    assert "--out" in run("build", game, "--cards", "One", "--only", "preview", status=2).err


def test_a_reprint_keeps_its_names_in_a_folder_that_is_named(game):
    for name in ("One", "Two"):
        run("build", game, "--cards", name, "--out", "reprint")
        assert [card["name"] for card in manifest("reprint")["cards"]] == [name]
    assert "Two" in text_of(f"reprint/{SHEETS}")
    run("build", game, "--out", "out")
    before = contents("out")
    said = run("build", game, "--cards", "One", "--out", "out", status=1).err
    assert "made for the whole game" in said and contents("out") == before


def test_a_leaflet_for_another_size_has_another_name(game):
    leaflet = ("rules", game, "--format", "leaflet")
    run(*leaflet, "--size", "standard")
    first = Path("output/game/leaflet-a4.pdf").read_bytes()
    run(*leaflet, "--size", "round")
    assert Path("output/game/leaflet-a4.pdf").read_bytes() == first
    assert "Play" in text_of("output/game/leaflet-round-a4.pdf")
    run(*leaflet, "--size", "round", "--out", "out")
    assert "leaflet-a4.pdf, made for a box of round" in run(*leaflet, "--out", "out", status=1).err


def test_the_record_needs_no_cache_and_moves_with_the_game(game, monkeypatch):
    monkeypatch.chdir(game)
    commands = (["build"], ["rules", "--format", "html"], ["export", "cutter"], ["calibrate"])
    for command in commands:
        run(*command)
    assert game.parent.name not in Path("output/game/.cardgen.json").read_text("utf-8")
    monkeypatch.setenv("CARDGEN_HOME", str(game.parent / "another home"))
    monkeypatch.chdir(shutil.copytree(game, game.parent / "elsewhere/game"))
    assert not run("build", "--only", "preview").err
    edit(Path("cards.csv"), "One", "Three")
    edit(Path("rules.md"), "Play", "Rest")
    for command in commands:
        run(*command, *["--duplex", "short"] * (command == ["calibrate"]))
    assert not run("build").err and "Three" in text_of(f"output/game/{SHEETS}")


@pytest.mark.slow
@pytest.mark.parametrize("language", [[], ["--language", "de"]])
def test_an_earlier_releases_output_is_known_by_its_manifest(game, language):
    edit(game / "game.toml", "format = 1", 'format = 1\nlanguage = "en"')
    run("build", game, *language)
    run("export", "pdf", game, *language)
    (folder,) = Path("output").iterdir()
    for path, new_keys in (("manifest.json", ()), ("pdf-standard/pdf.json", ("language",))):
        index = json.loads((folder / path).read_bytes())
        old = {key: value for key, value in index.items() if key not in ("theme", "art", *new_keys)}
        (folder / path).write_text(json.dumps(old))
        (folder / path).with_name(".cardgen.json").unlink()
    edit(game / "game.toml", '"red"', '"blue"')
    assert near(color_at(folder / "pdf-standard/fronts/1-one.pdf", 2, 2), RED)
    run("export", "pdf", game, *language)
    run("build", game, *language)
    assert near(color_at(folder / "pdf-standard/fronts/1-one.pdf", 2, 2), BLUE)
    assert list(Path("output").iterdir()) == [folder]


@pytest.mark.slow
@pytest.mark.parametrize(
    ("command", "path"),
    [
        ("build", "output"),
        ("build", "output/game"),
        ("build --replace", "output/game"),
        ("rules", "output/game"),
        ("export png", "output/game/png-standard"),
        ("export png", "output/game/png-standard/fronts"),
        ("export png --out mine --replace", "mine/backs"),
        ("calibrate", "output"),
    ],
)
def test_a_strangers_link_leads_nowhere(game, monkeypatch, command, path):
    (outside := game.parent / "outside").mkdir()
    link(game / path, outside)
    monkeypatch.chdir(game)
    assert "a link on this path leads out of" in run(*command.split(), status=1).err
    assert not contents(outside)


def test_what_a_killed_run_seems_to_have_left_is_not_deleted_through_a_link(game):
    Path("precious").write_text("mine")
    os.utime("precious", (0, 0))
    link("output/game/.cardgen-0.tmp", "precious")
    run("build", game)
    assert Path("precious").read_text() == "mine"


@pytest.mark.parametrize("name", ["preview.png", ".cardgen.json"])
def test_a_linked_file_is_never_written_through(game, name):
    Path("precious").write_text("mine")
    link(f"output/game/{name}", "precious")
    run("build", game, "--replace")
    assert Path("precious").read_text() == "mine"


def test_a_link_that_the_user_names_is_followed(game):
    Path("disk").mkdir()
    link("out", "disk")
    run("build", game, "--out", "out")
    assert Path("disk", SHEETS).exists()


@pytest.mark.slow
@pytest.mark.parametrize(
    "damage", [("{", "["), ('"runs": [', '"runs": [3, '), ('"theme": ""', '"theme": []')]
)
def test_a_damaged_record_falls_back_on_the_manifest(game, damage):
    run("build", game)
    edit(Path("output/game/.cardgen.json"), *damage)
    edit(game / "cards.csv", "One", "Three")
    run("build", game)
    assert "Three" in text_of(f"output/game/{SHEETS}")


@pytest.mark.slow
def test_no_output_has_the_name_of_a_device(make):
    decks = "".join(f'[decks.{name}]\ncards = [{{ name = "Nul" }}]\n' for name in ("aux", "COM1"))
    game = make(files={"game.toml": f"format = 1\n{decks}{TITLE}"}, name="Con!")
    for command in (
        "build",
        "export png",
        "export tts",
        "export cutter",
        "export makeplayingcards",
    ):
        run(*command.split(), game)
    stems = {path.name.split(".")[0].lower() for path in Path("output").rglob("*")}
    assert {"con_", "aux_", "com1_"} <= stems and not stems & {"con", "aux", "com1", "nul"}
    edit(game / "game.toml", "Nul", "Prn")
    run("export", "png", game)
    assert [path.name for path in Path("output/con_/png/com1_/fronts").iterdir()] == ["1-prn-2.png"]


def test_an_earlier_releases_record_is_read(game):
    commands = {
        "rules --format html --language de": "",
        "build --only cards --cards One": "a reprint",
        "rules --format leaflet --size round": "a box of round cards",
    }
    for number, (command, extent) in enumerate(commands.items()):
        run(*command.split(), game, "--out", number)
        record = json.loads((path := Path(f"{number}/.cardgen.json")).read_bytes())
        record["runs"][0]["extent"] = extent
        del record["runs"][0]["variant"]["is_translation"]
        path.write_text(json.dumps(record))
    assert '"de"' in run("rules", game, "--format", "html", "--out", 0, status=1).err
    for name, old in (("rules.md", "Play"), ("rules.de.md", "Spielt"), ("game.toml", "red")):
        edit(game / name, old, "gold")
    for number, command in enumerate(commands):
        run(*command.split(), game, "--out", number)
