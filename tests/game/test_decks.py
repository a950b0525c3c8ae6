"""A game of several decks, through every command."""

import json
from pathlib import Path

import ezdxf
import numpy as np
import pytest
from conftest import notes, printed, problems, run
from measure import RED, box_of, manifest, page_count, side, text_of, workbook
from PIL import Image

import cardgen

LAYOUTS = """
[layouts]
face.title = { type = "text", text = "{name}", box = "safe", align = "center", valign = "middle" }
ship.title = { type = "text", text = "Ship {name}", box = "safe" }
sea.title = { type = "text", text = "Sea", box = "safe" }
"""
HARBOUR = f"""
title = "Harbour"
cards = [{{ name = "Rule" }}]
[decks.ships]
cards = "cards.xlsx"
sheet = "Ships"
layout = "ship"
back = "sea"
columns = {{ count = "Number" }}
[decks."Sea Tiles"]
cards = [{{ name = "Reef", count = 6 }}, {{ name = "Sloop" }}]
sizes = ["hex:50mm"]
[decks.ports]
cards = "cards.xlsx"
sheet = "Ports"
sizes = ["standard-landscape"]
{LAYOUTS}"""
BOOK = workbook(
    Ships=[("Name", "Number", "Kind"), ("Sloop", 2, "small"), ("Galley", 1, "large")],
    Ports=[("Name", "Kind"), ("Dover", "large")],
)


@pytest.fixture
def harbour(write):
    rules = "{{total}} in all, {{total deck=ships}} ships\n\n{{cards reef dover}}\n\n{{table name kind}}"
    return write(HARBOUR, {"cards.xlsx": BOOK, "rules.md": rules})


def built(game, *options):
    run("build", game, "--out", "out", *options)
    return [file["path"] for file in manifest("out")["files"] if "pages" in file]


def test_each_deck_has_its_file_and_all_share_one_checklist_and_rulesheet(harbour):
    assert built(harbour, "--strict") == [
        "cards-standard-a4.pdf",
        "cards-ships-standard-a4.pdf",
        "cards-sea-tiles-hex-50mm-a4.pdf",
        "cards-ports-standard-landscape-a4.pdf",
    ]
    assert manifest("out")["total"] == 12
    assert [(card["deck"], card["id"], card["count"]) for card in manifest("out")["cards"]] == [
        ("main", "rule", 1),
        ("ships", "sloop", 2),
        ("ships", "galley", 1),
        ("sea-tiles", "reef", 6),
        ("sea-tiles", "sloop-2", 1),
        ("ports", "dover", 1),
    ]
    ships, checklist = "out/cards-ships-standard-a4.pdf", text_of("out/manifest.pdf")
    assert text_of(ships, 0).count("Ship Sloop") == 2 and text_of(ships, 1).count("Sea") == 3
    assert "6 × Reef" in checklist and "1 × Dover" in checklist and "you prefer" not in checklist
    rules = text_of("out/rulesheet-a4.pdf")
    assert "12 in all, 3 ships" in rules and "Galley large" in rules


def test_deck_chooses_without_changing_ids_or_the_rulesheet(harbour):
    assert len(built(harbour, "--deck", "Sea Tiles", "--deck", "main")) == 2
    assert [card["id"] for card in manifest("out")["cards"]] == ["rule", "reef", "sloop-2"]
    assert "12 in all" in text_of("out/rulesheet-a4.pdf")
    assert "dover" not in run("list", harbour, "--deck", "ships").out


@pytest.mark.parametrize(
    "command", ["build", "check", "rules", "odds", "printed", "list", "export png", "preview"]
)
def test_a_mistyped_deck_is_a_wrong_call(harbour, command):
    assert '"ships"?' in run(*command.split(), harbour, "--deck", "shps", status=2).err


def test_a_fault_in_one_deck_does_not_stop_another(write):
    game = write(
        f'decks.a.cards = [{{ name = "A" }}]\ndecks.b.cards = [{{ name = "漢" }}, {{ count = "x" }}, {{}}]{LAYOUTS}'
    )
    run("build", game, status=1)
    run("build", game, "--deck", "a", "--strict")


def test_a_size_goes_to_the_decks_that_are_like_it(harbour):
    assert [name[6:-7] for name in built(harbour, "--size", "mini")] == [
        "mini",
        "ships-mini",
        "sea-tiles-hex-50mm",
        "ports-standard-landscape",
    ]
    assert "sea-tiles, ports" in notes(harbour, "--size", "mini")[0]["cause"]
    assert built(harbour, "--size", "mini", "--deck", "ports") == ["cards-ports-mini-a4.pdf"]


def test_decks_take_what_they_lack_from_the_top_level(write):
    game = write(
        f'sizes = ["mini"]\ncolumns = {{ count = "n" }}\nlayout = "ship"\ndecks.a.cards = [{{ name = "A", n = 2 }}]{LAYOUTS}'
    )
    assert built(game) == ["cards-a-mini-a4.pdf"] and printed(game) == ["Ship A"] * 2


@pytest.mark.parametrize(
    ("toml", "key", "said"),
    [
        ("", "cards", "decks.NAME"),
        ('decks.a.sizes = ["mini"]', "decks.a.cards", "is missing"),
        ('decks.a = { cards = [{}], layout = "shp" }', "decks.a.layout", '"ship"?'),
        ('decks.a = { cards = [{}], sizes = ["hex"] }', "decks.a.sizes", "hex:50mm"),
        ('decks.a.cards = "gone.csv"', "decks.a.cards", "is missing"),
        ('decks.a_b.cards = [{}]\ndecks."A B".cards = [{}]', "decks.A B", '"a-b"'),
        ('sheet = "S"\ndecks.a.cards = [{ name = "A" }]', "sheet", "Move it"),
        ('decks.a.cards = "cards.xlsx"', None, "under [decks.a]"),
        ("cards = [{ suit = [1, 2] }]", "cards", "`each`"),
        ("cards = [{ each.n = [] }]", "cards", "no list"),
        ('cards = [{ each.n = { from = 1, to = "x" } }]', "cards", "range"),
        ("cards = [{ each.n = [{ m = 1 }] }]", "cards", "will not do"),
        ('cards = [{ each.n = [1], name = "{m}" }]', "cards", 'no column "m"'),
        (
            "cards = [{ each.n = { from = 1, to = 9999 }, each.m = { from = 1, to = 9999 } }]",
            "cards",
            "20,000",
        ),
    ],
)
def test_a_fault_is_named_where_it_is(write, toml, key, said):
    book = workbook(X=[("name",), ("x",)], Y=[("name",), ("y",)])
    first = problems(write(toml + LAYOUTS, {"cards.xlsx": book}))[0]
    assert (first["severity"], first["key"]) == ("error", key) and said in first["cause"] + first[
        "remedy"
    ]


def test_a_product_of_lists(write):
    rows = """cards = [
      { each.suit = ["Cups", { suit = "Wands", count = 2 }], each.n = { from = 2, to = 1 } },
      { each.n = [7], name = "Lucky {n}" }, { name = "Joker" } ]"""
    names = ["Cups 2", "Cups 1", *["Wands 2"] * 2, *["Wands 1"] * 2, "Lucky 7", "Joker"]
    assert printed(write(rows + LAYOUTS)) == names


NUMBERED = 'layouts.face.n = { type = "text", box = "safe", text = "{name} {card_number}/{card_total} {row_number}/{row_total}" }'


def test_each_copy_prints_its_own_number_within_its_deck(write):
    rows = '[{ name = "A", count = 2 }, { name = "Gone", count = 0 }, { name = "B" }]'
    game = write(f'cards = {rows}\ndecks.x.cards = [{{ name = "C" }}]\n{NUMBERED}')
    assert printed(game) == ["A 1/3 1/2", "A 2/3 1/2", "B 3/3 2/2", "C 1/1 1/1"]
    built(game, "--cards", "a,b")
    assert "A 1/3 1/2 A 2/3 1/2 B 3/3 2/2" in text_of("out/cards-standard-a4.pdf", 0)
    assert [(card["id"], card["count"]) for card in manifest("out")["cards"]] == [
        ("a", 2),
        ("b", 1),
    ]
    assert "2 × A" in text_of("out/manifest.pdf")


def test_a_tables_own_numbers_win(make):
    assert printed(make(NUMBERED, "name,count,card_number\nA,2,x7")) == ["A x7/2 1/1"] * 2


def test_the_rules_deal_one_deck(write):
    decks = "decks.coins.cards = [{ count = 9 }]\ndecks.a.cards = [{ each.n = [1, 2], count = 2 }]\ndecks.b.cards = [{ n = 1 }]\n"
    ranking = 'ranking = { cards = 2, hands = [{ name = "Pair", groups = [{ cards = 2, same = ["n"] }] }] }'
    game = write(f"{decks}{ranking}\nlayouts.face = {{}}")
    assert cardgen.odds(game)["total"] == 6 and '"a" alone' in notes(game)[0]["cause"]
    assert cardgen.odds(game, decks=["a", "b"])["total"] == 10
    assert 'no column "n"' in run("odds", game, "--deck", "coins", "--deck", "a", status=1).err


def two_decks_with_rules(write, ranking, tricks):
    deck = 'decks.{}.cards = [{{ each = {{ suit = ["x", "y"], number = {} }} }}]\n'
    decks = deck.format("a", [*range(1, 11)]) + deck.format("b", [*range(1, 13)])
    pair = '{ name = "Pair", groups = [{ cards = 2, same = ["number"] }] }'
    rules = f"[ranking]\n{ranking}\ncards = 2\nhands = [{pair}]\n[tricks]\n{tricks}"
    return write(f"{decks}layouts.face = {{}}\n{rules}")


@pytest.mark.parametrize(
    ("ranking", "tricks"), [('deck = "b"', ""), ("", 'deck = "b"'), ('deck = "B"', 'deck = "b"')]
)
def test_either_table_of_rules_names_the_deck(write, ranking, tricks):
    assert cardgen.odds(two_decks_with_rules(write, ranking, tricks))["total"] == 24 * 23 // 2


@pytest.mark.parametrize(
    ("tricks", "said"), [('deck = "c"', 'no deck "c"'), ('deck = "b"', '[ranking] deals "a"')]
)
def test_tricks_cannot_name_another_deck_in_silence(write, tricks, said):
    game = two_decks_with_rules(write, 'deck = "a"', tricks)
    err = run("odds", game, status=1).err
    assert said in err and "tricks.deck" in err


def test_one_saved_object_has_a_pile_for_each_deck(harbour):
    run("export", "tts", harbour, "--out", "out")
    piles = json.loads(Path("out/game-saved-object.json").read_bytes())["ObjectStates"]
    looks = [(number, look) for pile in piles for number, look in pile["CustomDeck"].items()]
    assert [(number, look["Type"]) for number, look in looks] == [
        ("1", 0),
        ("2", 0),
        ("3", 3),
        ("4", 0),
    ]
    assert [len(pile.get("DeckIDs", [0])) for pile in piles] == [1, 3, 7, 1]


def test_one_box_holds_every_deck(harbour):
    cardgen.export("box", harbour, out="out", stock="1mm")
    assert "65.0 x 90.4 x 15.9 mm inside, for 12 pieces" in Path("out/box-notes.txt").read_text(
        "utf-8"
    )
    assert "and 7 tiles" in text_of("out/box-a4.pdf")


def test_a_shop_gets_the_decks_that_it_takes(harbour):
    said = run("export", "drivethrucards", harbour).err
    assert '"sea-tiles" is left out' in said and said.count("left out") == 1
    assert (
        page_count("output/game/drivethrucards/ports/cards-ports-standard-landscape-pdfx.pdf") == 2
    )
    assert page_count("output/game/drivethrucards/ships/cards-ships-standard-pdfx.pdf") == 6
    run("export", "drivethrucards", harbour, "--deck", "sea-tiles", status=2)


def test_every_deck_is_named_when_a_shop_takes_none(harbour):
    choice = "--deck", "sea-tiles", "--deck", "ships", "--size", "tarot"
    said = run("export", "drivethrucards", harbour, *choice, status=2).err
    assert '"sea-tiles"' in said and '"ships"' in said


def test_exporting_one_deck_clears_only_its_own_old_cards(harbour):
    cardgen.export("png", harbour, out="out", dpi=40)
    (harbour / "game.toml").write_text((harbour / "game.toml").read_text().replace("Reef", "Bay"))
    cardgen.export("png", harbour, out="out", decks=["sea-tiles"], dpi=40)
    fronts = {path.name for path in Path("out").rglob("fronts/*")}
    assert {"1-bay.png", "1-dover.png", "1-rule.png"} < fronts and "1-reef.png" not in fronts


def test_a_hexagon_is_cut_as_one(harbour):
    (front, *_) = cardgen.export("png", harbour, out="png", decks=["sea-tiles"])
    alpha = np.asarray(Image.open(front).getchannel("A"))
    assert alpha.shape == (591, 682) and alpha.mean() / 255 == pytest.approx(0.75, abs=0.005)
    cardgen.export("cutter", harbour, out="cut", decks=["sea-tiles"])
    (dxf,) = Path("cut").rglob("cut-*-last.dxf")
    cuts = ezdxf.readfile(dxf).modelspace().query('*[layer=="CUT"]')
    corners = list(cuts[0].vertices_in_wcs())
    assert len(cuts) == 7 and len(corners) == 6
    assert corners[0].distance(corners[2]) == pytest.approx(50, abs=0.01)
    (dxf,) = Path("cut").rglob("silhouette-cut-*-last.dxf")
    corners = list(ezdxf.readfile(dxf).modelspace().query('*[layer=="CUT"]')[0].vertices_in_wcs())
    assert len(corners) == 6 and corners[0].distance(corners[2]) == pytest.approx(50, abs=0.01)


def test_a_hexagons_safe_area_is_a_hexagon(make):
    top_left = (
        'sizes = ["hex:50mm"]\nlayouts.face.t = { type = "text", text = "Reef", box = "safe" }'
    )
    assert "safe area" in problems(make(top_left))[0]["cause"]
    assert not problems(make(top_left + '\nlayouts.face.hex.t.align = "center"'))


def test_lengths_and_sizes_take_pixels(make):
    game = make(
        'sizes = ["600x900px"]\nlayouts.face.r = { type = "rect", fill = "red", box = ["150px", "1in - 150px", "50%", "300px"] }'
    )
    assert box_of(side(game), RED) == (12.7, 12.7, 38.1, 38.1)


@pytest.mark.parametrize(
    ("typed", "ids"),
    [
        ("kind=LARGE", {"galley": 1, "dover": 1}),
        ("s*", {"sloop": 2, "sloop-2": 1}),
        ("kind=s*:1,?eef:2", {"sloop": 1, "reef": 2}),
        ("kind=large,g*,galley", {"galley": 1, "dover": 1}),
        ("kind=,rule", None),
        ("kind=lrge", None),
        ("knd=large", None),
        ("x*", None),
    ],
)
def test_filters_and_wildcards(harbour, typed, ids):
    result = run("build", harbour, "--cards", typed, "--out", "out", status=0 if ids else 2)
    if ids:
        assert {card["id"]: card["count"] for card in manifest("out")["cards"]} == ids
    else:
        assert "no card matches" in result.err.lower() or '"kind"?' in result.err


def test_a_name_that_looks_like_a_pattern_is_a_name(make):
    built(make(cards="name\nWho?\nWhom\nE=mc"), "--cards", "Who?,E=mc")
    assert [card["name"] for card in manifest("out")["cards"]] == ["Who?", "E=mc"]


def test_a_deck_reads_the_sheet_of_its_name_and_never_anothers_in_silence(write):
    book = {"c.xlsx": workbook(Crew=[("name", "count"), ("Cook", 1)], Ships=[("name",), ("漢",)])}
    decks = 'decks.crew.cards = "c.xlsx"\ndecks.{}.cards = "c.xlsx"'
    said = run("check", write(decks.format("ships") + LAYOUTS, book), status=1).err
    assert 'c.xlsx sheet "Ships" row 2' in said and "c.xlsx:2" not in said
    (problem,) = problems(write(decks.format("boats") + LAYOUTS, book))
    assert problem["severity"] == "error" and 'as the deck "crew"' in problem["cause"]


def test_a_layout_of_the_decks_name_is_pointed_out(write):
    assert (
        'layout = "ship"'
        in notes(write('decks.ship.cards = [{ name = "A" }]' + LAYOUTS))[0]["remedy"]
    )


def test_an_item_of_a_list_overrides_its_row(write):
    assert printed(
        write('cards = [{ each.v = [{ v = "a", count = 1 }, "b"], count = 2 }]' + LAYOUTS)
    ) == ["a", "b", "b"]


@pytest.mark.parametrize(
    ("typed", "ids"),
    [("Sloop", ["sloop", "sloop-2"]), ("sloop", ["sloop"]), ("Sloop-2", ["sloop-2"])],
)
def test_a_name_is_every_card_that_has_it_and_an_id_is_one(harbour, typed, ids):
    built(harbour, "--cards", typed)
    assert [card["id"] for card in manifest("out")["cards"]] == ids
