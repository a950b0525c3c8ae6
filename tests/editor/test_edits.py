"""Each edit: which bytes of which file it changes, what then prints, and that it can be undone."""

import os
import shutil
from pathlib import Path

import pytest
from conftest import TITLE, printed, problems, run
from measure import book_of, halves, saved, workbook
from open_game import SCENE, EditDriver, at, changed, files_in

from cardgen.core.diagnostics import InputError
from cardgen.editor.edits.elements.box_geometry import shifted
from cardgen.editor.loaded.hand_keys import hands_by_key
from cardgen.editor.loaded.loaded_game import ViewOptions
from cardgen.editor.session import Author
from cardgen.editor.views.side_summary import describe_side
from cardgen.host.local import LocalHost

BOX = '[layouts.face.a]\ntype = "rect"\nfill = "red"\n'
TWO = "name\nOne\nTwo\n"


@pytest.fixture
def metals():
    run("new", "metals", "--from", "shelldry")
    return EditDriver("metals")


@pytest.fixture
def photo():
    Path("My Photo.png").write_bytes(saved(halves((1600, 1200))))
    return Path("My Photo.png").resolve()


@pytest.mark.parametrize(
    ("written", "by", "result"),
    [
        ("100% - 4mm", -1.5, "100% - 5.5mm"),
        ("100% - 4mm", 6, "100% + 2mm"),
        ("100%-4mm", 4, "100%"),
        ("4mm + 50%", 1, "5mm + 50%"),
        ("0.5in", 2.54, "0.6in"),
        ("-1mm", 3, "2mm"),
        ("20%", 5, "30%"),
        ("50%", -2, "50% - 2mm"),
        (0, 2, "2mm"),
        ("{rim}", 1, "{rim} + 1mm"),
        ("{width} - 6mm", 1, "{width} - 5mm"),
        ("{gap}mm", 1, "{gap}mm + 1mm"),
    ],
)
def test_a_length_keeps_its_form(written, by, result):
    assert shifted(written, by, 50) == result


@pytest.mark.parametrize(
    "box",
    [
        '["5mm", "10%", "100% - 14mm", "1in"]',
        '{ size = "40%" }',
        '{ size = ["2cm", "30%"], center = ["30%", "50% + 3mm"] }',
        '{ inset = "5mm" }',
        '"safe"',
        '"trim"',
        None,
    ],
)
@pytest.mark.parametrize("change", [(3, -2, 0, 0), (-1, 0, 4, 0), (-1, -1, 2, 2)])
def test_a_box_of_any_form_goes_just_where_it_is_dragged(make, box, change):
    editor = EditDriver(make(BOX + (f"box = {box} # mine\n" if box else "")))
    was = editor.box("one", "/a").expected
    lines = editor("move", at=at("one", "/a"), change=change)
    assert editor.box("one", "/a") == tuple(a + b for a, b in zip(was, change, strict=True))
    assert [line[:7] for line in lines] == ["- box ="] * bool(box) + ["+ box ="]
    assert "%" in lines[-1] and lines[-1].endswith("# mine") == bool(box)


def test_in_a_stack_and_in_a_repeat(make):
    stack = '[layouts.face.s]\ntype = "group"\nbox = "safe"\nstack = "down"\nt = { type = "text", text = "Hi" }\nfill-up = { type = "rect", fill = "red", grow = true }\n'
    editor = EditDriver(
        make(
            stack
            + BOX
            + 'box = { size = "4mm" }\nrepeat.at = [["9mm", "9mm"], ["100% - 9mm", "9mm", 180]]'
        )
    )
    x, y, width, height = editor.box("one", "/s/t").expected
    editor("move", at=at("one", "/s/t"), change=[2, 1, 0, 0])
    assert editor.box("one", "/s/t") == (x + 2, y + 1, width, height)
    x, y, width, height = editor.box("one", "/s/fill-up").expected
    editor("move", at=at("one", "/s/fill-up"), change=[0, 0, 5, -10])
    assert editor.box("one", "/s/fill-up") == (x, y, width, height - 10)
    editor("move", at=at("one", "/a") | {"copy": 1}, change=[1, 0, 0, 0])
    assert editor.settings()["layouts"]["face"]["a"]["repeat"]["at"] == [
        ["9mm", "9mm"],
        ["100% - 10mm", "9mm", 180],
    ]


def test_a_setting_is_changed_in_the_file_where_it_lives(metals):
    before = files_in("metals")
    old, new = metals(
        "set_settings", at=at("iron", "/poster/metal/caption/name"), values={"size": "15pt"}
    )
    assert new[1:] == old[1:].replace("20pt", "15pt")
    assert changed(before, files_in("metals")) == ["face.toml"]
    assert metals.message == "Changed size of “name” on 10 cards"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("size", "other", "element"),
    [
        ("standard", "round", "/poster/metal/caption/name"),
        ("round", "standard", "/poster/metal/caption/title/name"),
    ],
)
def test_a_change_to_one_card_touches_no_other_and_no_other_shape(metals, size, other, element):
    editor = EditDriver("metals", size)
    before, elsewhere = editor.pictures(size), editor.pictures(other)
    editor("set_settings", at=at("iron", element, "card"), values={"color": "lime"})
    assert "on Iron only. The theme ink-saver has its own" in editor.message
    assert len(editor("set_settings", at=at("iron", element, "card"), values={"size": "10pt"})) <= 2
    assert (
        changed(before, editor.pictures(size)) == ["iron"] and editor.pictures(other) == elsewhere
    )
    assert editor.layers("iron")[element]["settingScopes"]["color"] == "card"
    assert not problems("metals")
    editor("set_settings", at=at("iron", element, "card"), values={"color": None, "size": None})
    assert editor.pictures(size) == before


def test_a_change_for_all_cards_takes_the_place_of_one_cards_own(make):
    editor = EditDriver(make(BOX + 'box = { size = "9mm" }', TWO))
    editor("move", at=at("one", "/a", "card"), change=[5, 0, 0, 0])
    editor("move", at=at("one", "/a"), change=[1, 0, 0, 0])
    assert editor.message == "Moved “a” on 2 cards"
    assert editor.box("one", "/a") == editor.box("two", "/a").expected == (33.25, 39.95, 9, 9)


def test_one_card_in_both_shapes(make):
    game = make(
        'sizes = ["standard", "round"]\n'
        + BOX
        + 'box = { size = "9mm" }\n[layouts.face.round]\na.fill = "blue"',
        TWO,
    )
    for size, by in (("round", 5), ("standard", -5), ("round", 1)):
        EditDriver(game, size)("move", at=at("two", "/a", "card"), change=[by, 0, 0, 0])
    editor = EditDriver(game)
    lefts = [
        editor.box(card, "/a", size).expected[0]
        for card in ("one", "two")
        for size in ("standard", "round")
    ]
    assert lefts == [27.25, 27.25, 22.25, 33.25]


@pytest.mark.slow
def test_a_change_to_the_round_variant_leaves_rectangles_alone(metals):
    editor, before = EditDriver("metals", "round"), metals.pictures("standard")
    own = editor("move", at=at("iron", "/poster/metal/ring", "variant"), change=[-1, -1, 2, 2])
    assert own == ['- box = { size = "44.2mm" }', '+ box = { size = "46.2mm" }']
    round_before = editor.pictures("round")
    editor(
        "set_settings",
        at=at("iron", "/poster/metal/caption/partner/tag/name", "variant"),
        values={"color": "lime"},
    )
    assert editor.settings("parts.toml")["layouts"]["partner"]["round"] == {
        "tag": {"name": {"color": "name-color"}}
    }
    assert editor.settings("themes.toml")["themes"]["default"]["colors"]["name-color"] == "lime"
    assert "on 10 round cards" in editor.message
    assert len(changed(round_before, editor.pictures("round"))) == 10
    assert editor.pictures("standard") == before


@pytest.mark.slow
@pytest.mark.parametrize("kind", ["text", "image", "rect", "circle", "hexagon", "line", "group"])
@pytest.mark.parametrize("scope", ["layout", "variant", "card"])
def test_add_duplicate_and_delete(make, photo, kind, scope):
    editor = EditDriver(
        game := make(
            'sizes = ["standard", "round"]' + TITLE.replace('"safe"', '{ size = "30mm" }'), TWO
        ),
        "round",
    )
    editor("add", photo, at=at("one", "", scope), kind=kind)
    added = editor.result.element
    editor("duplicate", at=at("one", added, scope))
    assert list(editor.layers("one")) == ["/title", added, f"{added}-2"]
    assert (added in editor.layers("two"), added in editor.layers("one", "standard")) == (
        scope != "card",
        scope == "layout",
    )
    assert not problems(game)
    editor("delete", at=at("one", added, scope))
    assert list(editor.layers("one")) == ["/title", f"{added}-2"] and not problems(game)


def test_a_deleted_element_takes_its_overrides_along_but_a_shared_one_is_hidden():
    run("new", "game")
    editor = EditDriver("game")
    editor("delete", at=at("lighthouse", "/coin", "card"))
    assert [
        bool(editor.layers(card)["/coin"]["copies"]) for card in ("lighthouse", "high-pass")
    ] == [False, True]
    for element in ("/coin", "/body/rules"):
        editor("delete", at=at("high-pass", element))
    assert "coin" not in Path("game/game.toml").read_text("utf-8")
    assert not problems("game", "--size", "round", "--size", "standard")


def test_any_reordering(make):
    editor = EditDriver(
        game := make("".join(BOX.replace(".a]", f".{n}]") + 'box = "safe"\n' for n in "abcd"))
    )
    order = list("abcd")
    for moved, onto in ("ab", "ab", "da", "cd", "ac", "bd", "db", "ca"):
        editor("reorder", at=at("one", f"/{moved}"), onto=f"/{onto}")
        order.insert(order.index(onto), order.pop(order.index(moved)))
        assert list(editor.layers("one")) == [f"/{name}" for name in order]
    assert not problems(game)


@pytest.mark.slow
def test_a_dropped_picture_replaces_a_name_a_cell_or_the_back(metals, photo):
    before = metals.pictures()
    assert metals("replace_picture", photo, at=at("iron", SCENE)) == [
        '- iron-scene = "art/iron-scene.svg"',
        '+ iron-scene = "art/my-photo.png"',
    ]
    assert changed(before, metals.pictures()) == ["iron"]
    metals("copy_row", table="main/cards", row=4)
    assert metals("place_picture", photo, card="tin-2")[1].endswith(",art/my-photo.png,")
    assert metals.pictures()["tin"] == before["tin"]
    metals("replace_back", photo, at=at("iron", side="back"))
    assert (
        len(
            metals(
                "replace_back", Path("metals/art/iron.svg").resolve(), at=at("iron", side="back")
            )
        )
        == 2
    )
    backs = [list(metals.layers(card, side="back")) for card in ("gold", "reference")]
    assert backs[0] == ["/picture"] != backs[1]


@pytest.mark.slow
def test_each_card_frames_its_own_picture(metals, photo):
    metals("replace_picture", photo, at=at("iron", SCENE))
    before, was = metals.pictures(), metals.layers("iron")[SCENE]["pictures"][0]
    metals("frame", at=at("iron", SCENE), zoom=2, by=[0, 0])
    zoomed = metals.layers("iron")[SCENE]["pictures"][0]
    assert zoomed["dpi"] == pytest.approx(was["dpi"] / 2, abs=1)
    assert len(metals("frame", at=at("iron", SCENE), zoom=2, by=[10, -5])) == 2
    x, y, *_ = metals.layers("iron")[SCENE]["pictures"][0]["area"]
    assert (x, y) == pytest.approx((zoomed["area"][0] + 10, zoomed["area"][1] - 5), abs=0.1)
    assert changed(before, metals.pictures()) == ["iron"] and not problems("metals")


@pytest.mark.parametrize(
    ("table", "encoding"),
    [
        ("Name;Qty\r\nÉpée;2\r\nTwo;1\r\n", "cp1252"),
        ("\ufeffName\tQty\nÉpée\t2\nTwo\t1", "utf-16-le"),
        ('My cards,\n\nName,Qty\n"Épée",2\n\nTwo,1\n', "utf-8-sig"),
    ],
)
def test_a_cell_changes_and_nothing_else(make, table, encoding):
    editor = EditDriver(game := make(cards=table.encode(encoding)))
    row = editor.game.snapshot(ViewOptions()).require_valid().cards["two"].row
    editor("set_cell", table="main/cards", row=row, column="name", text="Zwölf")
    assert (game / "cards.csv").read_bytes() == table.replace("Two", "Zwölf").encode(encoding)
    assert printed(game) == ["Épée", "Épée", "Zwölf"]


@pytest.mark.slow
@pytest.mark.parametrize(
    "cards", ['"cards.csv"', '[{ name = "One", count = 1 }, { name = "Two" }]', None]
)
def test_rows_are_added_pasted_and_removed(write, cards):
    rows = '[[cards]]\nname = "One"\ncount = 1\n\n[[cards]]\nname = "Two"\n'
    game = write(
        (f"cards = {cards}" if cards else rows) + TITLE, {"cards.csv": "name,count\nOne,1\nTwo,\n"}
    )
    editor, first = EditDriver(game), 2 if cards == '"cards.csv"' else 1
    table = {"table": "main/cards"}
    editor("copy_row", **table, row=first)
    editor(
        "paste",
        **table,
        rows=[first + 2],
        column="name",
        text='Deux\t2\r\n"Three\nlines"\t1\r\nFour\t1\r\n',
    )
    editor("paste", **table, rows=[], column="name", text="Count\tName\n1\tFive")
    editor("set_cell", **table, row="blank", is_new=True, column="name", text="Six")
    editor("remove_row", **table, row=first)
    editor("add_column", **table, heading="Power")
    editor("set_cell", **table, row=first, column="power", text="7")
    editor("set_settings", at=at("six", "/title"), values={"text": "{name}{power}"})
    assert printed(game) == ["One 27", "Deux", "Deux", "Three lines", "Four", "Five", "Six"]


def test_a_workbook_is_never_rewritten_but_can_be_copied(write):
    book = workbook(Notes=[["x"]], Cards=[["name", "count"], ["One", 2]])
    editor = EditDriver(
        game := write('cards = "cards.xlsx"\nsheet = "Cards"' + TITLE, {"cards.xlsx": book})
    )
    cell = {"table": "main/cards", "row": 2, "column": "name", "text": "Uno"}
    with pytest.raises(InputError, match="never rewrites a workbook"):
        editor("set_cell", **cell)
    editor("use_csv_copy", table="main/cards")
    editor("set_cell", **cell)
    assert printed(game) == ["Uno", "Uno"] and (game / "cards.xlsx").read_bytes() == book


@pytest.mark.slow
def test_themes_hands_and_rules(metals):
    assert metals("set_color", name="gilt", value="#112233") == [
        '- gilt = "#d9ba7a"',
        '+ gilt = "#112233"',
    ]
    metals.view = ViewOptions(theme="light")
    assert metals("set_color", name="ink", value="navy") == ['+ ink = "navy"']
    metals("add_theme", name="My Look")
    themes = metals.settings("themes.toml")["themes"]
    assert themes["My Look"] == themes["light"]
    with pytest.raises(InputError, match="is not a colour"):
        metals("set_color", name="ink", value="nonsense")
    before = run("odds", "metals", "--json").json["hands"]
    metals(
        "step_hand", hand=list(hands_by_key(metals.game.snapshot(metals.view).view.game))[1], by=1
    )
    after = run("odds", "metals", "--json").json["hands"]
    assert after[2]["name"] == before[1]["name"] and after[2]["count"] > before[1]["count"]
    text = Path("metals/rules.md").read_text("utf-8")
    assert metals("write_rules", text=text + "More.\n") == ["+ More."]


@pytest.mark.slow
def test_every_element_of_every_bundled_game_can_be_moved_for_one_card():
    for name in ("shelldry", "duel", "adventure", "poker", "shelldry-clips"):
        run("new", name, "--from", name)
        editor = EditDriver(name)
        card = next(iter(editor.game.snapshot(ViewOptions()).require_valid().cards))
        drawn = [
            each for each in editor.layers(card).values() if each["copies"] and not each["fixed"]
        ]
        for layer in drawn[:: max(1, len(drawn) // 6)]:
            editor("set_settings", at=at(card, layer["id"], "card"), values={"opacity": 0.5})
            editor("move", at=at(card, layer["id"], "card"), change=[0.1, 0, 0, 0])
            assert editor.layers(card)[layer["id"]]["copies"][0] != layer["copies"][0]
        assert [each for each in problems(name) if each["severity"] == "error"] == []


@pytest.mark.parametrize("locked", ["game.toml", "cards.csv"])
def test_a_locked_file_leaves_the_others_as_they_were(make, photo, monkeypatch, locked):
    editor = EditDriver(game := make(cards=TWO))
    before = files_in(game)

    def check_writable(host, path):
        if Path(path).name == locked:
            raise PermissionError(13, "in use")

    with monkeypatch.context() as patch:
        patch.setattr(LocalHost, "check_writable", check_writable)
        with pytest.raises(InputError, match=f"{locked} cannot be replaced"):
            editor("add", photo, at=at("one", scope="card"), kind="image")
    assert files_in(game) == before and not (game / "art").exists()
    assert editor.game.history_state().undo is None

    editor("add", photo, at=at("one", scope="card"), kind="image")
    after = files_in(game)
    monkeypatch.setattr(LocalHost, "check_writable", check_writable)
    with pytest.raises(InputError, match=f"{locked} cannot be replaced"):
        editor.game.undo(Author("tab", editor.game.poll()))
    assert files_in(game) == after and editor.game.history_state().undo


@pytest.mark.parametrize("name", ["game.toml", "cards.csv"])
def test_a_read_only_file_leaves_the_others_as_they_were(make, photo, monkeypatch, name):
    editor = EditDriver(game := make(cards=TWO))
    before = files_in(game)
    (game / name).chmod(0o444)
    if os.access(game / name, os.W_OK):  # Root may write any file, so answer as for its owner.
        monkeypatch.setattr(os, "access", lambda path, _: Path(path).stat().st_mode & 0o200)
    with pytest.raises(InputError, match=f"{name} cannot be replaced"):
        editor("add", photo, at=at("one", scope="card"), kind="image")
    assert files_in(game) == before and not (game / "art").exists()


@pytest.mark.slow
def test_a_picture_is_replaced_for_the_card_in_view_or_the_one_that_a_chart_shows(
    make, photo, metals
):
    image = '[layouts.face.a]\ntype = "image"\nsrc = "{art}"\nbox = "safe"'
    editor = EditDriver(
        game := make(
            image, "name,art\nOne,a.png\nTwo,a.png\nLost,gone.png\n", {"a.png": photo.read_bytes()}
        )
    )
    editor.pictures()
    for card in ("two", "lost"):
        editor("replace_picture", photo, at=at(card, "/a"))
    assert (
        game / "cards.csv"
    ).read_text() == "name,art\nOne,a.png\nTwo,art/my-photo.png\nLost,art/my-photo.png\n"
    symbol = "/wheel/physical/outer/symbol"
    steel = metals.layers("iron", side="back")[symbol]["pictures"][1]
    assert steel["source"] == "steel"
    lines = metals(
        "replace_picture", photo, at=at("iron", symbol, side="back") | {"copy": steel["copies"][0]}
    )
    assert lines[1] == '+ steel = "art/my-photo.png"'


def test_a_picture_never_takes_the_place_of_a_cell_that_means_more(photo):
    run("new", "game", "--from", "poker")
    table = Path("game/cards.csv").read_bytes()
    EditDriver("game")("replace_picture", photo, at=at("10-of-diamonds", "/index/left/suit"))
    assert Path("game/cards.csv").read_bytes() == table


def test_a_translations_own_picture_is_the_one_replaced(make, photo):
    image = '[layouts.face.a]\ntype = "image"\nsrc = "{art}"\nbox = "safe"'
    editor = EditDriver(
        make(image, "name,art,art_de\nOne,a.png,a.png\n", {"a.png": photo.read_bytes()})
    )
    editor.view = ViewOptions(language="de")
    assert editor("replace_picture", photo, at=at("one", "/a"))[1] == "+ One,a.png,art/my-photo.png"


def test_what_only_round_cards_have_stays_off_rectangles():
    run("new", "game")
    editor = EditDriver("game", "round")
    before = editor.pictures("standard")
    editor("move", at=at("lighthouse", "/coin"), change=[1, 0, 0, 0])
    assert editor.message.endswith("3 round cards")
    editor("add", at=at("lighthouse", "", "variant"), kind="circle")
    editor("set_settings", at=at("lighthouse", "/circle", "card"), values={"opacity": 0.5})
    editor("reorder", at=at("high-pass", "/title"), onto="/circle")
    assert editor.pictures("standard") == before
    found = problems("game", "--size", "round", "--size", "standard")
    assert {(problem["size"], problem["cause"]) for problem in found} == {
        ("round", '"face.round.circle" covers text of "face.round.body.rules"')
    }


def test_a_duplicate_follows_its_original_into_variants_and_themes(make):
    game = make(
        'sizes = ["standard", "round"]\nthemes.bare.hide = ["a"]\n'
        + BOX
        + 'box = { size = "9mm" }\n[layouts.face.round]\na.fill = "blue"'
    )
    (editor := EditDriver(game))("duplicate", at=at("one", "/a"))
    assert editor.layers("one", "round")["/a-2"]["settings"]["fill"] == "blue"
    assert editor.settings()["themes"]["bare"]["hide"] == ["a", "a-2"]


@pytest.mark.slow
def test_inherited_layers_and_labels_that_fill_their_group():
    run("new", "game", "--from", "adventure")
    editor = EditDriver("game")
    editor("reorder", at=at("flask", "/price"), onto="/kind")
    x, y, *size = editor.box("boots", "/column/title/words").expected
    editor("move", at=at("boots", "/column/title/words"), change=[1, -1, 0, 0])
    assert editor.box("boots", "/column/title/words") == (x + 1, y - 1, *size)
    assert not problems("game")


def test_an_edit_that_would_cost_an_element_is_refused(make):
    before = files_in(game := make('[layouts.face.a]\ntype = "group"'))
    with pytest.raises(InputError, match="was not saved, since then there is no layout"):
        EditDriver(game)("set_settings", at=at("one", "/a"), values={"use": "nothing"})
    assert files_in(game) == before


def test_a_csv_copy_prints_as_its_workbook_did(write):
    book = book_of(Cards=[["name", "count", "share"], ["One", 2, 0.25]])
    book["Cards"]["B2"].number_format, book["Cards"]["C2"].number_format = '0"x"', "0%"
    game = write('cards = "cards.xlsx"' + TITLE.replace("{name}", "{share}"))
    book.save(game / "cards.xlsx")
    EditDriver(game)("use_csv_copy", table="main/cards")
    assert printed(game) == ["25%", "25%"]


@pytest.mark.slow
def test_a_part_that_both_shapes_use_is_not_reported_as_round(metals):
    editor, metal = EditDriver("metals", "round"), "/wheel/physical/outer"
    editor("reorder", at=at("iron", f"{metal}/cell", side="back"), onto=f"{metal}/symbol")
    assert editor.message == "Reordered “cell” on 10 cards"


def test_a_card_lists_just_its_own_colours(metals):
    colors = describe_side(metals.game.snapshot(ViewOptions()).require_valid(), "steel", "front")[
        "colors"
    ]
    assert {"sapphire", "edge", "gilt"} <= {*colors} and not {"steel", "garnet"} & {*colors}


def test_a_picture_that_fills_its_frame_takes_the_frame_along(metals):
    lines = metals("move", at=at("iron", SCENE), change=[0, 0, 0, -4])
    assert lines[1].startswith("+ window =") and '"100% - 33.4mm"' in lines[1]


@pytest.mark.parametrize(
    ("size", "kept"), [("round-70mm", ["round:70mm", "mini"]), ("tarot", ["tarot", "round:70mm"])]
)
def test_a_size_is_kept(make, size, kept):
    (editor := EditDriver(make('sizes = ["mini", "round:70mm"]' + TITLE)))(
        "set_size", card="one", size=size
    )
    assert editor.settings()["sizes"] == kept
    assert editor.settings()["drawn_for"] == ["mini", "round:70mm"]


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"color": "red"}, "the colour of"),
        ({"unless": "{name}"}, "which cards show"),
        ({"box": "trim"}, "the position of"),
        ({"valign": "top"}, "the alignment of"),
        ({"min_size": "5pt"}, "min size of"),
        ({"bold": True, "italic": True}, "bold, italic of"),
    ],
)
def test_a_changed_setting_is_named_in_plain_words(make, values, words):
    (editor := EditDriver(make()))("set_settings", at=at("one", "/title"), values=values)
    assert editor.message == f"Changed {words} “title” on 1 card"


@pytest.mark.slow
@pytest.mark.parametrize("infix", ["-for-", "-"])
def test_a_stored_cards_own_layouts_are_found_under_any_name(infix):
    game = Path(shutil.copytree(Path(__file__).parents[1] / "formats/1/studio-shelldry", "game"))
    for file in (game / "face.toml", game / "cards.csv"):
        file.write_bytes(file.read_bytes().replace(b"-for-", infix.encode()))
    editor, name = EditDriver(game, "standard"), "/poster/alloy/caption/name"
    assert editor.layers("steel")[name]["settingScopes"] == {"color": "card"}
    old, new = editor("set_settings", at=at("steel", name, "card"), values={"color": "lime"})
    assert (old, new) == ('- name = { color = "#ffd166" }', '+ name = { color = "lime" }')
    assert editor.message.endswith("on Steel only")
    editor("set_settings", at=at("steel", name), values={"color": "red"})
    assert editor.message.endswith("on 10 cards")
    assert editor.layers("steel")[name]["settingScopes"] == {}


@pytest.mark.parametrize(
    ("top", "table"),
    [
        ("", "name,layout\nOne,cards-for-kids\nTwo,cards-for-kids\nThree,\n"),
        ('layout = "cards-for-kids"\n', "name,layout\nOne,\nThree,face\n"),
    ],
)
def test_a_users_layout_is_not_taken_for_a_cards_own_by_its_name(make, top, table):
    kids = '\n[layouts.cards-for-kids]\nextends = "face"\ntitle.color = "red"\n'
    editor = EditDriver(make(top + TITLE + kids, table))
    assert editor.layers("one")["/title"]["settingScopes"] == {}
    editor("set_settings", at=at("one", "/title"), values={"color": "blue"})
    editor("add", at=at("one"), kind="circle")
    assert list(editor.layers("three")) == ["/title"]
    assert "color" not in editor.layers("three")["/title"]["settings"]


@pytest.mark.slow
@pytest.mark.parametrize("size", ["standard", "round"])
def test_a_design_that_one_card_has_is_not_taken_for_its_changes(metals, size):
    """The reference card's two sides each extend a common part."""
    editor, title = EditDriver("metals", size), at("reference", "/title", "card")
    assert "card" not in editor.layers("reference")["/title"]["settingScopes"].values()
    editor("add", at=at("reference"), kind="circle")
    assert "/circle" not in editor.layers("reference", side="back")
    editor("set_settings", at=title, values={"color": "lime"})
    assert len(editor("set_settings", at=title, values={"color": "red"})) == 2
    assert editor.layers("reference")["/title"]["settingScopes"]["color"] == "card"


@pytest.mark.parametrize("sizes", [["standard"], ["round"], ["standard", "round"]])
def test_own_layouts_are_found_when_no_card_has_the_shared_one_any_more(make, sizes):
    layouts = f"sizes = {sizes}" + TITLE + BOX.replace("face", "item") + 'box = { size = "9mm" }'
    editor = EditDriver(make(layouts, "name,layout\nOne,item\nTwo,item\nThree,\n"))
    for card in ("one", "two"):
        editor("set_settings", at=at(card, "/a", "card"), values={"fill": "blue"})
    assert len(editor("set_settings", at=at("two", "/a", "card"), values={"fill": "lime"})) == 2
    editor("add", at=at("one"), kind="circle")
    assert editor.message == "Added “circle” on 2 cards"


def test_a_copied_card_shares_its_originals_changes_until_either_gets_more(make):
    editor = EditDriver(make(BOX + 'box = { size = "9mm" }', TWO))
    editor("set_settings", at=at("one", "/a", "card"), values={"fill": "blue"})
    editor("copy_row", table="main/cards", row=2)
    editor("set_settings", at=at("one", "/a", "card"), values={"fill": "lime"})
    fills = [editor.layers(card)["/a"]["settings"]["fill"] for card in ("one", "one-2", "two")]
    assert fills == ["lime", "blue", "red"]


def test_a_back_is_reused_for_what_it_holds_and_not_for_its_name(make, photo):
    own = BOX.replace("face", "picture-backdrop") + 'box = "safe"'
    editor = EditDriver(make('back = "picture-backdrop"' + TITLE + own))
    editor("replace_back", photo, at=at("one", side="back"))
    assert list(editor.layers("one", side="back")) == ["/picture"]
    assert list(editor.settings()["layouts"]["picture-backdrop"]) == ["a"]
