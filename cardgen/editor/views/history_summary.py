"""Describe what Undo and Redo would do, and what is in the bin."""

from collections.abc import Iterable
from typing import Any

from cardgen.core.messages import Message
from cardgen.editor.remembered.history import BinItem, HistoryState


def describe_history(state: HistoryState) -> dict[str, Any]:
    undo, redo, is_stored = state
    return {
        "undo": undo.step.label if undo else "",
        "redo": redo.step.label if redo else "",
        "stepIds": {"undo": undo.id if undo else "", "redo": redo.id if redo else ""},
        "historyWarning": "" if is_stored else Message("history-not-stored").text("studio"),
    }


def describe_bin(items: Iterable[BinItem]) -> list[dict[str, Any]]:
    return [{"id": item.id, "label": item.label} for item in items]
