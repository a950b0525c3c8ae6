"""A read gives way often, never while it holds what others need, and may be stopped at any pause."""

import functools
import itertools
import sys
from contextlib import suppress

import pytest
from open_game import OpenGame

from cardgen.editor.session import GameSession
from cardgen.layout.cards import sides
from cardgen.render.pixels import PDFIUM_LOCK

PROOFS = [("check", {}), ("pages", {"kind": "rules:pdf"}), ("pages", {"kind": "export:box"})]


class GivenUp(Exception):
    pass


def callers():
    frame = sys._getframe()
    while frame := frame.f_back:
        yield frame.f_code


def give_up_after(count):
    pauses = itertools.count()

    def pause():
        if next(pauses) >= count:
            raise GivenUp

    return pause


@pytest.mark.slow
def test_a_proof_pauses_between_elements_and_with_no_lock_held(monkeypatch):
    game, place, since_pause = OpenGame.copy_of("shelldry"), sides._ElementLayout._place, []
    locking = {functools.cached_property.__get__.__code__, GameSession._snapshot.__code__}

    def counted(*arguments):
        since_pause.append(arguments)
        assert len(since_pause) == 1
        return place(*arguments)

    def pause():
        since_pause.clear()
        assert not PDFIUM_LOCK._is_owned()
        assert locking.isdisjoint(callers())

    monkeypatch.setattr(sides._ElementLayout, "_place", counted)
    for operation, query in PROOFS:
        game.editor.handle(operation, query, pause=pause)


@pytest.mark.slow
def test_reads_that_were_given_up_midway_leave_nothing_half_made():
    game = OpenGame.copy_of("shelldry")
    game.edit("set_card_cell", card=game.card("iron")["key"], column="power", text="far " * 90)
    fresh = OpenGame(game.folder)
    for operation, query in [("colors", {}), *PROOFS]:
        for count in (3, 40, 300):
            with suppress(GivenUp):
                game.editor.handle(operation, query, pause=give_up_after(count))
        replies = [each(operation, **query) for each in (game, fresh)]
        assert replies[0] == replies[1], operation


def test_a_write_is_never_given_up():
    game = OpenGame.copy_of("blank")
    game.editor.handle("printed", {}, pause=give_up_after(0))
    assert game("game")["undo"]


def test_a_state_has_the_stamp_of_the_changes_that_it_takes_in():
    game = OpenGame.copy_of("blank")
    stamp = game.edit("set_color", name="ink", value="#203040")["state"]["stamp"]
    assert game.editor.poll() == stamp
    (game.folder / "rules.md").write_text("Other rules.")
    assert stamp != game.editor.poll() == game("game")["stamp"]
    assert OpenGame(game.folder).editor.poll() != OpenGame(game.folder).editor.poll()
