"""Describe the rules' text, and what the settings of their page may be."""

from typing import Any

from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.game.game_files import markdown_text
from cardgen.game.model import Game
from cardgen.host.confined_files import markdown_files


def describe_markdown(view: LoadedGameView) -> dict[str, str]:
    markdown = view.game.markdown
    file = markdown.file.name if markdown and markdown.file else ""
    return {"text": markdown_text(markdown), "file": file}


def describe_page_settings(view: LoadedGameView) -> dict[str, Any]:
    game = view.game
    return {
        "settings": game.rulesheet.model_dump(mode="json"),
        "files": sorted(markdown_files(game.root)),
        "layouts": free_layouts(game),
    }


def free_layouts(game: Game) -> list[str]:
    """List the layouts that are no side of a card, no face of the box and no part of another."""
    taken = {name for card in game.printed for name in (card.layout, card.back)}
    taken |= {
        "back",
        *vars(game.box).values(),
        *(node.spec.used_layout() or "" for node in game.nodes),
    }
    return [name for name in next(iter(game.layouts.values())) if name not in taken]
