"""List all that there is to translate, each with its translation in the language in view."""

from collections.abc import Iterator
from typing import Any

from cardgen.editor.loaded.keyword_translations import keywords_to_translate
from cardgen.editor.loaded.loaded_game import LoadedGameView
from cardgen.editor.loaded.table_grids import TableGrid, grid_id
from cardgen.editor.loaded.translations import CellText, cell_texts
from cardgen.game.game_files import markdown_text
from cardgen.game.languages import english_words, fixed_texts, has_words
from cardgen.game.rows import as_tuple
from cardgen.rulesheet.translation_gaps import find_gaps, original_rules


def describe_translations(view: LoadedGameView) -> dict[str, Any]:
    """Describe the texts. In the game's own language, only cardgen's words can be replaced."""
    game, language = view.game, view.game.language
    hands = game.rules.ranking.hands if game.rules.ranking and language.is_translation else ()
    adds_lowest_hand = bool(hands and hands[0].needs_cards)
    words = [
        {
            "key": key,
            "originals": english if isinstance(english, list) else [english],
            "texts": as_tuple(language.words.get(key, ())),
            "isHand": key == "no_set" and adds_lowest_hand,
        }
        for key, english in english_words().items()
    ]
    if not language.is_translation:
        return {"language": language.code, "words": words, "cells": [], "texts": [], "rules": ""}
    hands = game.rules.ranking.hands if game.rules.ranking else ()
    best_first = [
        t for hand in reversed(hands) for t in (hand.name, hand.short) if t and has_words(t)
    ]
    of_hands = fixed_texts((), game.rules, "")
    texts = fixed_texts(game.nodes, game.rules, markdown_text(game.markdown))
    return {
        "language": language.code,
        "cells": [entry for grid in view.grids.values() for entry in _describe_cells(view, grid)],
        "keywords": [
            {
                "originals": each.originals,
                "original": each.joined(each.originals),
                "text": each.joined(each.words),
                "isMissing": each.is_missing,
            }
            for each in keywords_to_translate(view)
        ],
        "texts": [
            {
                "original": text,
                "text": language.texts.get(text, ""),
                "isHand": text in of_hands,
                "isUnused": text not in texts,
            }
            for text in dict.fromkeys((*best_first, *texts, *language.texts))
        ],
        "words": words,
        "rules": original_rules(game),
        "rulesLeft": find_gaps(game).total,
    }


def _describe_cells(view: LoadedGameView, grid: TableGrid) -> Iterator[dict[str, Any]]:
    """Yield a table's texts. One that several cards share is listed, and translated, once."""
    cards = {card.row: card for card in reversed(view.cards.values()) if grid_id(card) == grid.id}
    alike: dict[tuple[Any, ...], list[CellText]] = {}
    for text in cell_texts(view, grid, view.game.language.code):
        if text.row.number in cards:
            alike.setdefault(text[1:], []).append(text)
    for first, *others in alike.values():
        yield {
            "table": grid.id,
            "rows": list(dict.fromkeys(text.row.key for text in (first, *others))),
            "column": first.column,
            "heading": grid.headings.get(first.column, first.column),
            "original": first.original,
            "text": first.translation,
            "isChoice": first.is_choice,
            "cards": [cards[text.row.number].id for text in (first, *others)],
        }
