"""Pictures by name, keywords and styles: what follows a new name, and what starts to show."""

import io
from contextlib import suppress

import pytest
from measure import RED, saved, workbook
from open_game import EditDriver, OpenGame, at, bring_back, changed, files_in, table_of
from PIL import Image

from cardgen.core.diagnostics import InputError

DISC = (
    '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></svg>'
)
SHEET = """<svg xmlns="http://www.w3.org/2000/svg">
<symbol id="sun" viewBox="0 0 9 9"><circle cx="4" cy="4" r="4"/></symbol>
<symbol id="box" viewBox="0 0 9 9"><rect width="6" height="6"/></symbol></svg>"""
PHOTO = saved(Image.new("RGB", (300, 300), RED))
PLAIN = """
art.coin = "coin.svg"
layouts.face.words = { type = "text", text = "{text}", box = "safe", size = "20pt" }
"""
RICH = """
defaults = { badge = "coin" }
reference = [{ name = "Help", text = "<loud>:coin:</loud> Pay", note = "", badge = "gem" }]

[art]
coin = { src = "coin.svg", tint = true } # money
gem = "coin.svg"

[styles]
loud = { color = "red", size = "150%" }

[keywords]
Pay = "<loud>Pay</loud> :coin:"
"Pay twice" = "**2**"

[themes.default.colors]
coin = "orange"

[languages.de]
texts = { "Cost :coin: Pay" = "<loud>Preis</loud> :coin:" }
keywords = { Zahle = ":coin:" }

[layouts.face]
words = { type = "text", text = "{text}", markup = true, box = "safe", size = "16pt" }
typed = { type = "text", text = "{note}", box = ["5mm", "40mm", "50mm", "9mm"] }
fixed = { type = "text", text = "Cost :coin: Pay", markup = true, box = ["5mm", "50mm", "50mm", "9mm"] }
badge = { type = "image", src = "{badge}", box = ["5mm", "60mm", "9mm", "9mm"] }
corner = { type = "image", src = "coin", box = ["20mm", "60mm", "9mm", "9mm"] }
inner = { type = "group", use = "part", parameters = { which = "coin" }, box = ["35mm", "60mm", "9mm", "9mm"] }

[layouts.part]
picture = { type = "image", src = "{which}" }
"""
RICH_CARDS = """name,text,text_de,note,badge
One,Pay 2:coin::Coin: \\:coin: <LOUD>now</LOUD>,Zahle :coin:,:coin: <loud> Pay,coin
Two,:gem:coin: Pay twice \\Pay Payday,Zahle Zahlen,,
"""
RULES = "Take :coin:, typed `:coin:`.\n\n![A coin](coin)\n"


@pytest.fixture
def rich(make):
    files = {"coin.svg": DISC, "rules.md": RULES, "rules.de.md": "Nimm :coin:"}
    return OpenGame(make(RICH, RICH_CARDS, files))


def pictures(game, language=""):
    query = {"pixels": "300", "language": language}
    return {card["id"]: game("picture", card=card["id"], **query) for card in game.game["cards"]}


def in_both_languages(game):
    return pictures(game), pictures(game, "de")


def refusal(game, name, /, **values):
    before = files_in(game.folder)
    with pytest.raises(InputError) as raised:
        game.edit(name, **values)
    assert files_in(game.folder) == before
    return raised.value.code


def test_a_renamed_picture_prints_as_before_and_its_old_name_is_free(rich):
    before, files = in_both_languages(rich), files_in(rich.folder)
    assert rich.edit("rename_art", name="coin", to="Gold Piece")["element"] == "gold-piece"
    assert rich.game["art"] == ["gold-piece", "gem"] and not rich.problems()
    assert in_both_languages(rich) == before
    now = files_in(rich.folder)
    assert now["rules.md"] == b"Take :gold-piece:, typed `:coin:`.\n\n![A coin](gold-piece)\n"
    assert now["rules.de.md"] == b"Nimm :gold-piece:" and b"# money" in now["game.toml"]
    rich.write("undo")
    assert files_in(rich.folder) == files


@pytest.mark.parametrize(
    ("element", "finder"),
    [
        ('"image", src = "{name}"', "Coin finds"),
        ('"text", text = ":{kind}:"', "Coin finds"),
        ('"image", src = "c{end}"', "Coin finds"),
        ('"group", use = "part", parameters = { good = "coin" }', "a layout finds"),
    ],
)
def test_a_renamed_picture_keeps_its_old_name_for_what_cannot_follow(make, element, finder):
    toml = f"""art.coin = {{ src = "coin.svg", tint = true }}
keywords.Pay = ":coin:"
themes.default.colors.coin = "orange"
layouts.part.it = {{ type = "image", src = "{{good}}", tint = "{{good}}" }}
layouts.face.it = {{ type = {element}, box = ["5mm", "40mm", "20mm", "20mm"] }}
layouts.face.words = {{ type = "text", text = "{{text}}", markup = true, box = "safe" }}"""
    game = OpenGame(
        make(toml, "name,kind,end,text\nCoin,coin,oin,Pay :coin:\n", {"coin.svg": DISC})
    )
    before = pictures(game)
    [note] = game.edit("rename_art", name="coin", to="cash")["diagnostics"]
    assert f"“coin” stays among the pictures too, since {finder} it" in note["text"]
    assert game.game["art"] == ["cash", "coin"] and "Pay :cash:" in table_of(game.folder)
    assert game.game["settings"]["keywords"] == {"Pay": ":cash:"}
    assert pictures(game) == before and not game.problems()


def test_the_icons_of_a_whole_game_are_renamed_with_no_change_in_print():
    game = OpenGame.copy_of("adventure")
    before = pictures(game)
    for name in ("oil", "flame", "spark"):
        game.edit("rename_art", name=name, to=f"my {name}")
    assert ":my-oil:" in (game.folder / "rules.de.md").read_text("utf-8")
    assert pictures(game) == before


def test_a_picture_is_refused_a_name_that_cannot_be(rich, write):
    assert refusal(rich, "rename_art", name="coin", to="GEM") == "edit-art-name-taken"
    assert refusal(rich, "rename_art", name="coin", to="?") == "edit-name-blank"
    assert refusal(rich, "rename_art", name="gone", to="x") == "edit-name-gone"
    book = workbook(Cards=[["name", "text"], ["One", ":coin:"]])
    toml = 'cards = "cards.xlsx"' + PLAIN.replace("box", "markup = true, box")
    game = OpenGame(write(toml, {"cards.xlsx": book}))
    assert refusal(game, "rename_art", name="coin", to="cash") == "edit-table-read-only"


def test_a_removed_picture_says_what_used_it_and_comes_back(rich):
    before = pictures(rich)
    assert rich("named-picture", name="gem")["uses"] == ["the cards Two, Help"]
    uses = " ".join(rich("named-picture", name="coin")["uses"])
    assert all(each in uses for each in ("One", "Help", "Pay", "Zahle", "face", "the rules"))
    rich.edit("remove_art", name="coin")
    assert rich.game["art"] == ["gem"] and rich.problems()
    bring_back(rich.folder, "coin")
    assert pictures(rich) == before


def test_pictures_are_added_by_their_files_names_and_a_bad_one_is_reported(make):
    game = OpenGame(make(PLAIN, "name,text\nOne,x\n", {"coin.svg": DISC}))
    files = {"Coin.svg": DISC.encode(), "Red Dragon.png": PHOTO, "set.svg": SHEET.encode()}
    result = game.edit(
        "add_art", {f"pictures/{n}": d for n, d in (files | {"bad.png": b"x"}).items()}
    )
    assert ["bad.png" in each["text"] for each in result["diagnostics"]] == [True]
    art = game.game["settings"]["art"]
    assert art.keys() == {"coin", "coin-2", "red-dragon", "sun", "box"}
    assert art["red-dragon"] == "art/red-dragon.png"
    assert art["sun"] == {"src": "art/set.svg#sun", "tint": True}
    assert game("named-picture", name="sun") == {
        "uses": [],
        "parts": ["sun", "box"],
        "isIcon": True,
    }

    game.edit("set_art_options", name="sun", part="box", tint="#ff0000")
    sample = Image.open(io.BytesIO(game("sample", text=":sun:", pixels="400"))).convert("RGB")
    assert RED in {color for _, color in sample.getcolors(10_000)}
    game.edit("name_art", source="sun", name="Red box")
    assert game.game["settings"]["art"]["red-box"] == {"src": "art/set.svg#box", "tint": "#ff0000"}
    assert refusal(game, "set_art_options", name="sun", part="moon") == "svg-sprite-unknown"
    assert refusal(game, "set_art_options", name="sun", part="") == "svg-sprite-sheet"


def test_a_style_is_renamed_changed_and_deleted(rich):
    before = in_both_languages(rich)
    rich.edit("rename_style", name="loud", to="Shout")
    assert in_both_languages(rich) == before and "<shout>now</shout>" in table_of(rich.folder)
    rich.edit("set_style", name="shout", key="italic", value=True)
    assert "one" in changed(before[0], pictures(rich))
    for key, value in (("color", "redd"), ("font", "Nothing"), ("size", "0pt")):
        refusal(rich, "set_style", name="shout", key=key, value=value)
    rich.edit("remove_style", name="shout")
    assert "shout" not in (rich.folder / "game.toml").read_text() + table_of(rich.folder)
    assert not rich.problems()


def test_a_renamed_keyword_is_followed_in_its_own_language(rich):
    before = in_both_languages(rich)
    rich.edit("rename_keyword", path=["keywords"], word="Pay", to="Spend")
    rich.edit("rename_keyword", path=["languages", "de", "keywords"], word="Zahle", to="Gib")
    assert in_both_languages(rich) == before
    assert "Pay twice Pay Payday,Gib Zahlen" in table_of(rich.folder)
    assert "One,Spend 2" in table_of(rich.folder) and "<loud> Pay,coin" in table_of(rich.folder)


def test_a_keyword_shows_at_once_and_bad_markup_is_refused(make):
    game = OpenGame(make(PLAIN, "name,text\nOne,Gain Gold\nTwo,Golden\n", {"coin.svg": DISC}))
    before, gold = pictures(game), {"path": ["keywords"], "word": "Gold"}
    assert refusal(game, "add_keyword", **gold, markup=":cion:") == "art-name-unknown"
    game.edit("add_keyword", **gold, markup=":coin:")
    assert changed(before, pictures(game)) == ["one"]
    assert refusal(game, "add_keyword", **gold, markup="") == "edit-keyword-unusable"
    game.edit("remove_keyword", **gold)
    assert pictures(game) == before


@pytest.mark.parametrize("other", ["Plain: 2*3", "*Not italic*", "A :word: apart", "R&amp;D"])
@pytest.mark.parametrize("typed", ["**Hit**", "2 :coin:"])
def test_markup_that_a_cell_gains_shows_and_no_other_card_changes(make, typed, other):
    files = {"coin.svg": DISC}
    game = EditDriver(make(PLAIN, f"name,text\nOne,Hit\nTwo,{other}\n", files))
    marked = PLAIN.replace("box", "markup = true, box")
    wanted = EditDriver(make(marked, f"name,text\nOne,{typed}\n", files, "wanted")).pictures()
    before = game.pictures()
    game("set_cell", table="main/cards", row=2, column="text", text=typed)
    assert game.pictures() == before | wanted
    assert (len(game.settings()["layouts"]) == 1) == other.startswith("Plain")


def test_marks_that_were_there_or_would_be_errors_switch_nothing_on(make):
    game = EditDriver(make(PLAIN, "name,text\nOne,*a* b\n", {"coin.svg": DISC}))
    settings = game.settings()
    game("copy_row", table="main/cards", row=2)
    for text in ("*a* c", "12:30: X*2", "**b** :unknown:"):
        game("set_cell", table="main/cards", row=2, column="text", text=text)
    assert game.settings() == settings


def test_markup_shows_in_a_parameter_and_in_a_new_text(make):
    toml = """layouts.part.words = { type = "text", text = "{words}" }
layouts.face.it = { type = "group", use = "part", parameters = { words = "Hit" } }"""
    game = EditDriver(make(toml))
    game("set_settings", at=at("one", "/it"), values={"parameters": {"words": "**Hit**"}})
    game("add", at=at("one"), kind="text")
    layouts = game.settings()["layouts"]
    assert layouts["part"]["words"]["markup"] and layouts["face"]["words"]["markup"]


def test_cells_show_their_icons_once_the_game_has_them_all(make):
    game = OpenGame(make(PLAIN, "name,text\nOne,:sun:\nTwo,:moon:\nSix,x\n", {"coin.svg": DISC}))
    before = pictures(game)
    game.edit("add_art", {"pictures/sun.svg": DISC.encode()})
    assert pictures(game) == before
    game.edit("add_art", {"pictures/moon.svg": DISC.encode()})
    assert changed(before, pictures(game)) == ["one", "two"] and not game.problems()


@pytest.mark.slow
@pytest.mark.parametrize("name", ["adventure", "blank", "duel"])
def test_no_picture_of_a_bundled_game_is_lost_by_a_new_name(name):
    game = OpenGame.copy_of(name)
    before = pictures(game)
    for art in game.game["art"]:
        with suppress(InputError):
            game.edit("rename_art", name=art, to=f"new-{art}")
    assert not changed(before, pictures(game)) and not game.problems()


KEYWORDS = """
keywords = { coin = ":coin:", Trade = "**Trade**", Draw = "**Draw**" }
languages.fr = {}
"""


@pytest.fixture
def french(make):
    table = "name,text,text_fr\nOne,Draw 1 coin,Draw 1 sou\n"
    toml = PLAIN.replace("box", "markup = true, box") + KEYWORDS
    return OpenGame(make(toml, table, {"coin.svg": DISC}), language="fr")


def keywords_of(game):
    listed = game("translations")["keywords"]
    return [(each["original"], each["text"], each["isMissing"]) for each in listed]


def test_a_translated_keyword_prints_the_icon_of_its_original(french):
    original = pictures(french, "original")
    assert keywords_of(french) == [("coin", "", True), ("Trade, Draw", "", True)]
    assert pictures(french, "fr") != original
    french.edit("translate_keyword", original="coin", text="sou")
    assert keywords_of(french)[0] == ("coin", "sou", False) and pictures(french, "fr") == original
    french.edit("translate_keyword", original="coin", text="pièce")
    assert "Draw 1 pièce" in table_of(french.folder) and pictures(french, "fr") == original
    french.edit("translate_keyword", original="coin", text=" ")
    assert keywords_of(french)[0] == ("coin", "", True) and pictures(french, "fr") != original


def test_keywords_in_a_style_print_their_own_words_and_each_needs_one(french):
    french.edit("translate_keyword", original="Trade", text="Pioche")
    assert keywords_of(french)[1] == ("Trade, Draw", "Pioche", True)
    french.edit("translate_keyword", original="Trade", text="Pioche,Troc, ")
    assert keywords_of(french)[1] == ("Trade, Draw", "Pioche, Troc", False)
    written = french.game["settings"]["languages"]["fr"]["keywords"]
    assert written == {"Pioche": "**Pioche**", "Troc": "**Troc**"}
    code = refusal(french, "translate_keyword", original="coin", text="Troc")
    assert code == "edit-keyword-unusable"
