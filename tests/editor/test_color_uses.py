"""Each swatch paints what its label names and no more, and one card can be coloured alone."""

import io
from pathlib import Path

import numpy as np
import pytest
from measure import page_count, render
from open_game import OpenGame
from PIL import Image

from cardgen.api.requests import Listener
from cardgen.core.colors import Color, css_color
from cardgen.core.diagnostics import InputError
from cardgen.editor.loaded.color_uses import color_uses
from cardgen.editor.loaded.paints import PaintFinder
from cardgen.host.local import THIS_COMPUTER
from cardgen.scaffold.new_game import new_from_table

TABLE = "name,cost,colour,text\nImp,1,red,Bites.\nElf,2,#228844,Sings.\nOrc,3,red,\nAnt,1,,Digs.\n"
DOCUMENTS = {"box": "export:box", "rulesheet": "rules:pdf"}


def from_table(table=TABLE):
    Path("cards.csv").write_text(table, encoding="utf-8")
    path = THIS_COMPUTER.path
    new_from_table(path("game"), path("cards.csv"), None, None, Listener(), "prototype")
    return OpenGame("game")


def sides_of(game, ids, **view):
    def pixels(id, side):
        png = game("picture", card=id, side=side, pixels="150", **view)
        return np.asarray(Image.open(io.BytesIO(png)).convert("RGB"))

    return {(id, side): pixels(id, side) for id in ids for side in ("front", "back")}


def documents_of(game):
    def pixels(kind):
        pdf = game("download", kind=kind).data
        pages = range(page_count(io.BytesIO(pdf)))
        return np.vstack([np.asarray(render(pdf, page, 1.5)).reshape(-1, 3) for page in pages])

    places = DOCUMENTS if game.game["hasRules"] else ["box"]
    return {place: pixels(DOCUMENTS[place]) for place in places}


def changed(before, after, channel=slice(None)):
    return {key for key in before if (before[key][..., channel] != after[key][..., channel]).any()}


def cards_in(placed):
    """Return the ids of the cards that a side shows once it is laid out, as a chart does."""
    repeat = placed.trace and placed.trace.node.spec.repeat
    own = {placed.trace.reader.row["id"]} if repeat and repeat.over else set()
    return own.union(*map(cards_in, placed.children))


def named_sides(places, cards):
    """Return the sides that a colour's fronts and backs name."""
    played = [card["id"] for card in cards if not card.get("isReference")]
    return {
        (id, side)
        for side in ("front", "back")
        if f"{side}s" in places
        for id in places[f"{side}s"]["cards"] or played
    }


def unrelated_triples(colors):
    """Group the colours in threes, of which none is made from another."""
    definitions = {color["name"]: color["definition"] for color in colors}

    def sources(name):
        words = set(definitions[name].replace("(", " ").replace(",", " ").split()) - {name}
        return {name}.union(*map(sources, words & definitions.keys()))

    triples = []
    for color in colors:
        name = color["name"]
        fits = (
            triple
            for triple in triples
            if len(triple) < 3
            and all(
                name not in sources(c["name"]) and c["name"] not in sources(name) for c in triple
            )
            and len(color["shades"]) == len(triple[0]["shades"]) == 1
        )
        if triple := next(fits, None):
            triple.append(color)
        else:
            triples.append([color])
    return triples


def shifted(color, channel):
    parts = list(css_color(color["shades"][0]))
    parts[channel] += 0.12 if parts[channel] < 0.5 else -0.12
    return Color(*parts).hex


def changes_by_color(game, colors, draw):
    """Yield each colour's name with what it changes. Three change at once, one in each of R, G, B."""
    before = draw()
    for triple in unrelated_triples(colors):
        for channel, color in enumerate(triple):
            game.edit("set_color", name=color["name"], value=shifted(color, channel))
        after = draw()
        for channel, color in enumerate(triple):
            game.write("undo")
            yield color["name"], changed(before, after, channel)


def assert_labels_hold(game, ids=None, skipped=()):
    summary, view = game.game, game.loaded
    cards = [card for card in summary["cards"] if card["id"] in (ids or [card["id"]])]
    ids, references = {c["id"] for c in cards}, {c["id"] for c in cards if c.get("isReference")}
    uses = {color["name"]: color["places"] for color in game("colors")["colors"]}
    colors = [color for color in summary["colors"] if color["name"] not in skipped]
    shown = {
        (id, side): {id} | cards_in(view.side(view.cards[id], side).placed)
        for id in ids
        for side in ("front", "back")
    }
    for name, found in changes_by_color(game, colors, lambda: sides_of(game, ids)):
        places, on_cards = uses.get(name, {}), {id for id, _ in found}
        owners = set(places.get("cards", {}).get("cards", ()))
        named = named_sides(places, cards) & shown.keys()
        assert named <= found and owners & ids <= on_cards, name
        assert "reference" not in places or on_cards & references, name
        named |= {key for key in shown if shown[key] & owners}
        named |= {key for key in shown if key[0] in references and "reference" in places}
        assert found <= named, name
    # The others change the pictures of cards on the box and in the rules, whatever else they do.
    off_cards = [
        color for color in colors if uses.get(color["name"], {}).keys() <= DOCUMENTS.keys()
    ]
    for name, found in changes_by_color(game, off_cards, lambda: documents_of(game)):
        assert found == uses.get(name, {}).keys(), name


@pytest.mark.slow
def test_each_of_shelldrys_colours_paints_what_it_is_said_to_and_no_more():
    like_others = "steel tin pewter zinc brass copper bronze verdigris garnet ember atium-text"
    ids = ["iron", "steel", "gold", "atium", "reference"]
    assert_labels_hold(OpenGame.copy_of("shelldry"), ids, like_others.split())


@pytest.mark.slow
@pytest.mark.parametrize(
    ("name", "ids"),
    [
        ("duel", ["ace-of-spades", "2-of-hearts"]),
        ("poker", ["2-of-spades", "king-of-hearts"]),
        ("adventure", ["lantern", "wispwater", "town", "1-oil"]),
        ("blank", None),
    ],
)
def test_so_do_those_of_the_other_games(name, ids):
    assert_labels_hold(OpenGame.copy_of(name), ids)


@pytest.mark.slow
def test_so_do_those_of_a_game_made_from_a_table():
    game = from_table()
    rules = "## Setup\n\n> Shuffle well.\n\n| Players | Cards |\n|---|---|\n| 2 | 7 |\n| 3 | 5 |\n"
    Path("game/rules.md").write_text(rules, encoding="utf-8")
    assert_labels_hold(game)


def places_of(game, name):
    return next((c["places"] for c in game("colors")["colors"] if c["name"] == name), {})


def recoloured(game, id, column, ids, **view):
    """Make a card red, and return the cards among `ids` whose fronts change."""
    before = sides_of(game, ids, **view)
    game.edit("set_card_color", card=game.card(id)["key"], column=column, value="#cc0000")
    assert game.card(id)["colors"][column] == "#cc0000"
    return {id for id, side in changed(before, sides_of(game, ids, **view)) if side == "front"}


def test_the_colour_named_iron_is_not_said_to_paint_the_card():
    game = OpenGame("shelldry")
    assert places_of(game, "sapphire")["cards"]["cards"] == ["iron", "steel"]
    assert places_of(game, "iron") == {"rulesheet": {"roles": ["icons"], "cards": []}}
    assert "background" in places_of(game, "night")["backs"]["roles"]
    assert not places_of(game, "slate")


def test_the_uses_follow_the_theme_in_view():
    assert "cards" not in places_of(OpenGame("shelldry"), "amber")
    assert places_of(OpenGame("shelldry", theme="light"), "amber")["cards"]["cards"] == ["gold"]


def test_a_colour_that_is_covered_or_has_no_words_to_paint_is_left_out(make):
    toml = """
    themes.default.colors = { under = "red", over = "blue", note = "green", mixed = "teal" }
    [layouts.face]
    under = { type = "rect", box = "bleed", fill = "under" }
    over = { type = "rect", box = "bleed", fill = "mix(over, mixed, 20%)" }
    note = { type = "text", text = "{note}", box = "safe", color = "note" }
    """
    game = OpenGame(make(toml, "name,note\nA,\nB,Words\nC,\n"))
    assert not places_of(game, "under")
    assert places_of(game, "over") == {"fronts": {"roles": ["background"], "cards": []}}
    assert places_of(game, "mixed")["fronts"]["roles"] == ["shading"]
    assert places_of(game, "note") == {"fronts": {"roles": ["text"], "cards": ["b"]}}


@pytest.mark.slow
def test_a_large_deck_is_not_followed_card_by_card(make, monkeypatch):
    toml = 'layouts.face.a = { type = "text", text = "{name}", when = "{name}", color = "{hue}" }'
    rows = "".join(f"Card {number},{('ink', 'accent')[number % 2]}\n" for number in range(2000))
    game, followed = OpenGame(make(toml, f"name,hue\n{rows}")), []
    follow = PaintFinder._in_layout
    monkeypatch.setattr(PaintFinder, "_in_layout", lambda *a: followed.append(a) or follow(*a))
    assert game.game and not followed
    assert len(places_of(game, "accent")["cards"]["cards"]) == 1000
    assert len(followed) < 5


@pytest.mark.slow
def test_one_metal_is_coloured_without_its_partner_and_still_saves_ink():
    game, ids = OpenGame.copy_of("shelldry"), ["iron", "tin"]
    grey = sides_of(game, ids, theme="ink-saver")
    assert recoloured(game, "iron", "hue", ids) == {"iron"}
    assert game.card("steel")["colors"] == {"hue": "#2350a8"}
    assert not changed(grey, sides_of(game, ids, theme="ink-saver"))
    assert places_of(game, "sapphire")["cards"]["cards"] == ["steel"]
    assert places_of(game, "iron")["cards"]["cards"] == ["iron"]
    names = [color["name"] for color in game.game["colors"]]
    game.edit("set_card_color", card=game.card("iron")["key"], column="hue", value="#008800")
    assert [color["name"] for color in game.game["colors"]] == names


@pytest.mark.slow
def test_a_cell_that_names_further_colours_keeps_them():
    game, ids = OpenGame.copy_of("poker"), ["king-of-spades", "queen-of-spades"]
    assert recoloured(game, "king-of-spades", "color", ids) == {"king-of-spades"}
    assert not game.problems()


def test_a_blank_cell_gets_those_further_colours_too(make):
    toml = """
    themes.default.colors = { sea = "navy", sea-pale = "azure" }
    layouts.face.all = { type = "rect", box = "bleed", fill = "{hue}-pale", stroke = "{hue}" }
    """
    game = OpenGame(make(toml, "name,hue\nA,sea\nB,\n"))
    assert recoloured(game, "b", "hue", ["a", "b"]) == {"b"}
    assert not game.problems()


def test_a_game_with_errors_still_lists_its_colours(make):
    toml = """
    themes.default.colors = { one = "two", two = "mix(one, box, 5%)", box = "nonsense" }
    layouts.face.all = { type = "rect", fill = "one", stroke = "{hue}", when = "{absent}" }
    """
    game = OpenGame(make(toml, "name,hue,layout\nA,wrong,face\nB,,missing\n"))
    assert game.card("a")["colors"] == {"hue": ""}
    assert "fronts" in places_of(game, "two")


def test_a_colour_picked_in_another_theme_stays_in_it(make):
    toml = """
    themes = { default.colors.sea = "navy", night.colors.sea = "black" }
    layouts.face.all = { type = "rect", box = "bleed", fill = "{hue}" }
    """
    game = OpenGame(make(toml, "name,hue\nA,sea\nB,sea\n"), theme="night")
    assert recoloured(game, "a", "hue", ["a", "b"]) == {"a"}
    assert OpenGame(game.folder).card("a")["colors"] == {"hue": "#000080"}


def test_a_plain_or_blank_cell_gets_the_colour_itself():
    game = from_table()
    assert game.card("ant")["colors"] == {"colour": "#464c52"}
    assert recoloured(game, "ant", "colour", ["imp", "ant"]) == {"ant"}
    assert recoloured(game, "imp", "colour", ["imp", "orc"]) == {"imp"}
    assert Path("game/cards.csv").read_text("utf-8").count("#cc0000") == 2


def test_a_column_that_means_more_than_a_colour_has_no_picker():
    game = OpenGame.copy_of("adventure")
    assert not any("colors" in card for card in game.game["cards"])
    with pytest.raises(InputError, match="does not hold just colours"):
        game.edit("set_card_color", card=game.card("forest")["key"], column="gives", value="red")


@pytest.mark.slow
def test_a_renamed_metals_colour_still_paints_its_icon_in_the_rules():
    game = OpenGame.copy_of("shelldry")
    game.edit("set_card_cell", card=game.card("pewter")["key"], column="name", text="Lead")
    assert "icons" in color_uses(game.loaded).by_color["pewter"]["rulesheet"].roles
