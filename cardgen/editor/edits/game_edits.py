"""Change what holds for a whole game: its title, sizes, colours, fonts, themes and rules."""

from collections.abc import Iterable
from typing import Any, Literal

from cardgen.api.options import chosen_sizes
from cardgen.core import limits
from cardgen.core.diagnostics import worded_error
from cardgen.core.file_names import slug
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.uploaded import kept_font
from cardgen.game.rows import Row
from cardgen.game.rulesheet_file import USUAL_FILE
from cardgen.game.schema.base_model import as_written
from cardgen.source.writing.stored_text import replace_text
from cardgen.source.writing.toml_edits import Move, Set


def set_title(draft: PendingEdit, key: Literal["title", "subtitle"], text: str) -> EditResult:
    language = draft.game.language
    draft.in_game_file(
        Set(("languages", language.code, key) if language.is_translation else (key,), text)
    )
    return EditResult(f"Changed the {key}")


def set_size(draft: PendingEdit, card: str, size: str) -> EditResult:
    """Makes it the first size of that card's deck, in place of the first unless the deck has it."""
    own = draft.grid_of(draft.live.card(card)).deck
    was = {chosen_sizes([name])[0].name: str(name) for name in own.settings.sizes}
    others = [typed for name, typed in list(was.items())[size not in was :] if name != size]
    chosen = chosen_sizes([was.get(size, size)])[0]
    draft.in_game_file(Set((*own.origin.keys, "sizes"), [was.get(size, size), *others]))
    if not own.settings.drawn_for:  # So that its layouts are scaled to the new size.
        draft.in_game_file(Set((*own.origin.keys, "drawn_for"), list(was.values())))
    return EditResult(f"The cards are now {chosen.description}")


def check_color(draft: PendingEdit, value: str) -> None:
    """A theme's gradient passes too."""
    draft.live.resources.palette.paint(value, draft.game.sizes[0].trim, Row({}))


def set_color(draft: PendingEdit, name: str, value: str) -> EditResult:
    check_color(draft, value)
    return _in_theme(draft, "colors", name, value)


def set_font(draft: PendingEdit, role: str, family: str | None = None) -> EditResult:
    """With no `family`, it is the font file that came with the edit."""
    return _in_theme(draft, "fonts", role, family or kept_font(draft))


def _in_theme(
    draft: PendingEdit, kind: Literal["colors", "fonts"], name: str, value: str
) -> EditResult:
    """A name that is new goes into the default theme, since others only change what that has."""
    is_known = name in getattr(draft.game.theme, kind)
    theme = (is_known and draft.game.edition.theme) or "default"
    files = [file for file in draft.live.written.files if theme in file.settings.themes]
    written: Iterable[str] = getattr(files[0].settings.themes[theme], kind) if files else ()
    key = next((key for key in written if key.casefold() == name.casefold()), name)
    file = files[0].origin if files else draft.game.origin
    draft.set(file / "themes" / theme / kind / key, value)
    return EditResult(f"Changed “{name}” in the theme {theme}")


def add_theme(draft: PendingEdit, name: str) -> EditResult:
    """It starts as a copy of the one in view, and goes into the file that has the others."""
    if not slug(name) or slug(name) in draft.game.themes:
        raise worded_error(f'"{name}" has no letter, or is a theme already', "Choose another name.")
    files = [file for file in draft.live.written.files if file.settings.themes]
    shown = draft.game.edition.theme
    themes = (file.settings.themes[shown] for file in files if shown in file.settings.themes)
    table: dict[str, Any] = next(map(as_written, themes), {})
    file = files[0].origin if files else draft.game.origin
    draft.set(file / "themes" / slug(name), table)
    return EditResult(f"Added the theme {slug(name)}", slug(name))


def write_rules(draft: PendingEdit, text: str) -> EditResult:
    markdown = draft.game.markdown
    if markdown and not markdown.file:
        raise worded_error(markdown.diagnostics[0].cause, markdown.diagnostics[0].remedy)
    name = markdown.file.name if markdown and markdown.file else USUAL_FILE
    before = draft.file(name).read(limits.TEXT_FILE_BYTES) if markdown else b""
    if len(data := replace_text(before, name, text)) > limits.TEXT_FILE_BYTES:
        most = limits.TEXT_FILE_BYTES // limits.MEGABYTE
        raise worded_error(f"the rules would be over the limit of {most} MB", "Shorten them.")
    draft.put(name, data)
    return EditResult("Changed the rules")


def move_hand(draft: PendingEdit, index: int, to: int) -> EditResult:
    hands = draft.game.rules.ranking.hands if draft.game.rules.ranking else ()
    if not (0 <= index < len(hands) and 0 <= to < len(hands)):
        raise worded_error("there is no hand at that place", "Choose another.")
    if not (hands[index].groups and hands[to].groups):
        raise worded_error("the hand that every deal makes must stay the lowest", "Move another.")
    draft.in_game_file(Move(("ranking", "hands", index), to))
    return EditResult(f"Ranked “{hands[index].name}” {'higher' if to > index else 'lower'}")
