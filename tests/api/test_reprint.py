"""The cards that `build --cards` picks."""

import pytest
from conftest import run
from measure import manifest


@pytest.mark.parametrize(
    ("wanted", "ids"),
    [
        ("Vin, Mistborn", ["vin-mistborn"] * 2),
        ("vin, mistborn:1,Vin", ["vin-mistborn", "vin"]),
        ("Mistborn,Vin", ["mistborn", "vin"]),
        ("Act:2", ["act-2"]),
    ],
)
def test_an_exact_name_wins_in_a_reprint(make, wanted, ids):
    game = make(cards='name,count\n"Vin, Mistborn",2\nVin\nMistborn\nAct\nAct:2')
    run("build", game, "--cards", wanted, "--out", "out")
    assert [card["id"] for card in manifest("out")["cards"] for _ in range(card["count"])] == ids
