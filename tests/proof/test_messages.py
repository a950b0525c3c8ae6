"""One message for each cause, with a remedy that works; and limits that refuse in time."""

import re
import subprocess
import sys
from pathlib import Path

import pytest
from conftest import TITLE, edit, problems, run

DOT = '<svg viewBox="0 0 2 2"><rect width="2" height="2"/></svg>'
PICTURE = 'layouts.face.art = { type = "image", src = "SOURCE", box = "safe" }'


@pytest.mark.parametrize(
    ("line", "advice"),
    [
        ('title = "My game', "quote that it starts with"),
        ("title = 'My game", "quote that it starts with"),
        ('title = """My game', "quote that it starts with"),
        ("title = “My game”", "straight quotes"),
        ('rulesheet = "docs\\my.md"', "Write a path with /"),
    ],
)
def test_advice_on_broken_toml(make, line, advice):
    assert advice in problems(make(line + "\n"))[0]["remedy"]


@pytest.mark.parametrize(
    "typed",
    ["art/nihgt.svg", "atr/night.svg", "night.svg", "art/night.png", "assets:art/suits/haerts.svg"],
)
def test_a_suggested_path_works(make, typed):
    game = make(PICTURE.replace("SOURCE", typed), files={"art/night.svg": DOT})
    edit(
        game / "game.toml",
        typed,
        re.fullmatch(r'Did you mean "(.*)"\?', problems(game)[0]["remedy"])[1],
    )
    assert not problems(game)


@pytest.mark.parametrize(
    ("file", "text"),
    [
        ("docs/rules.md", "![](nihgt.svg)"),
        ("docs/a.svg", '<svg viewBox="0 0 2 2"><image href="nihgt.svg"/></svg>'),
    ],
)
def test_a_path_is_suggested_from_the_file_that_names_it(make, file, text):
    toml = (
        f'rulesheet = "{file}"{TITLE}' if file.endswith("md") else PICTURE.replace("SOURCE", file)
    )
    game = make(toml, files={file: text, "art/night.svg": DOT})
    edit(game / file, "nihgt.svg", re.search(r'"(.*)"', problems(game)[0]["remedy"])[1])
    assert not problems(game)


def test_a_missing_font_is_told_once_with_its_places(make):
    lines = "".join(f"Line {chr(0x6F22 + number % 3)}\n\n" for number in range(41))
    result = run("check", make(files={"rules.md": lines}), status=1)
    assert result.out == "Found 1 error and 0 warnings.\n"
    assert (
        "rules.md:1:" in result.err and "line 3, line 5" in result.err and "32 more" in result.err
    )


@pytest.mark.parametrize("rest", [",iron,jade", ",irno,teal"])
def test_new_shelldry_rows_get_one_message_for_a_cell_to_mend(rest):
    run("new", "game", "--from", "shelldry")
    with Path("game/cards.csv").open("a", encoding="utf-8") as table:
        table.write(f"Lerasium{rest}\nMalatium{rest}\n")
    reported = [
        line
        for line in run("check", "game", status=1).err.splitlines()
        if line.startswith("error") and "does not fit" not in line
    ]
    assert len(reported) == 1 and all(
        "Lerasium" in line and "Malatium" in line for line in reported
    )


def test_faults_that_need_separate_mending_are_told_apart(make):
    tiny = 'layouts.face.NAME = { type = "text", text = "{name}", box = ["9mm", "9mm", "1mm", "1mm"] }\n'
    assert (
        "2 errors"
        in run("check", make(tiny.replace("NAME", "a") + tiny.replace("NAME", "b")), status=1).out
    )


def capped(*arguments):
    """The status, the messages, and the seconds of processor time and the megabytes that it took."""
    script = (
        "import atexit, resource, sys; resource.setrlimit(resource.RLIMIT_AS, (2**31, 2**31));"
        "from cardgen.cli import main; from pathlib import Path;"
        "peak = lambda: Path('/proc/self/status').read_text().split('VmHWM:')[1].split()[0];"
        "atexit.register(lambda: print(resource.getrusage(0).ru_utime, int(peak()) / 1024)); main()"
    )
    done = subprocess.run(
        [sys.executable, "-c", script, *arguments], capture_output=True, text=True
    )
    return done.returncode, done.stderr, *map(float, done.stdout.split()[-2:])


LARGE = {
    "a wide table": lambda: {
        "cards.csv": ",".join(["name", *map(str, range(255))]) + "\na" * 99_999
    },
    "a full table": lambda: {"cards.csv": "name,b\n" + ("a," * 255 + "a\n") * 60_000},
    "one long path": lambda: {
        "a.svg": f'<svg viewBox="0 0 9 9"><path d="M0 0{"L1 2L3 1" * 3_750_000}"/></svg>'
    },
}


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
@pytest.mark.parametrize("kind", LARGE)
def test_a_limit_refuses_before_the_memory_is_spent(make, kind):
    game = make(PICTURE.replace("SOURCE", "a.svg"), files=LARGE[kind]())
    status, said, seconds, megabytes = capped("build", game)
    assert status == 1 and "over" in said and seconds < 8 and megabytes < 500


@pytest.mark.skipif(sys.platform != "linux", reason="needs a cap on memory")
def test_the_largest_png_fits_in_a_gigabyte(make):
    status, _, _, megabytes = capped(
        "export", "png", make(), "--size", "round:210mm", "--dpi", "1200"
    )
    assert status == 0 and megabytes < 1000


def test_a_fault_in_the_rules_is_not_told_again_by_the_rulesheet():
    run("new", "mine", "--from", "duel")
    edit(Path("mine/cards.csv"), "spades,1,", "spades,n/a,")
    (found,) = problems("mine")
    assert '"n/a"' in found["cause"]


def test_a_blank_cell_is_named_even_through_parameters(make):
    layout = """
[layouts.face.outer]
type = "group"
parameters.pale = "mix({hue}, white, 50%)"
inner = { type = "group", parameters.color = "{pale}", dot = { type = "circle", fill = "{color}" } }
"""
    (error,) = problems(make(layout, "name,hue\nOne,red\nTwo,\n"))
    assert 'the "hue" of this card is blank' in error["cause"] and error["card"] == "Two"


def test_a_lone_row_with_a_bad_count_gets_one_error(make):
    (problem,) = problems(make(cards="name,count\nA,1.5"))
    assert "whole number" in problem["cause"]


@pytest.mark.parametrize(("cards", "blamed"), [("name\nA", False), ("name,layout\nA,odd", True)])
def test_a_missing_layout_blames_a_column_only_if_one_named_it(make, cards, blamed):
    (problem,) = problems(make('layouts.other.a = { type = "rect" }', cards))
    assert ("If its column" in problem["remedy"]) == blamed
