"""Load the game that a user chose."""

from cardgen.game.load import load
from cardgen.game.model import Game
from cardgen.jobs.requests import GameChoice


def load_game(choice: GameChoice) -> Game:
    if isinstance(choice.game, Game):
        return choice.game
    return load(choice.game, choice.theme, choice.art)
