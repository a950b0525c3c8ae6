"""Change what holds for a whole game: its title, sizes, colours, fonts, themes and rules."""

from collections.abc import Iterable
from typing import Any, Literal

from cardgen import limits
from cardgen.game.rows import Row
from cardgen.game.rulesheet_file import USUAL_FILE
from cardgen.game.schema.base_model import as_written
from cardgen.game.slugs import slug
from cardgen.jobs.editing.draft import Done, Draft
from cardgen.jobs.editing.uploaded import kept_font
from cardgen.jobs.typed_options import chosen_sizes
from cardgen.problems import Fault
from cardgen.source.editing.raw_text import with_text
from cardgen.source.editing.toml_edits import Move, Set


def set_title(draft: Draft, key: Literal["title", "subtitle"], text: str) -> Done:
    language = draft.game.language
    draft.in_game_file(
        Set(("languages", language.code, key) if language.is_translation else (key,), text)
    )
    return Done(f"Changed the {key}")


def set_size(draft: Draft, card: str, size: str) -> Done:
    """Makes it the first size of that card's deck, in place of the first unless the deck has it."""
    own = draft.grid_of(draft.live.card(card)).deck
    was = {chosen_sizes([name])[0].name: str(name) for name in own.settings.sizes}
    others = [typed for name, typed in list(was.items())[size not in was :] if name != size]
    chosen = chosen_sizes([was.get(size, size)])[0]
    draft.in_game_file(Set((*own.origin.keys, "sizes"), [was.get(size, size), *others]))
    if not own.settings.drawn_for:  # So that its layouts are scaled to the new size.
        draft.in_game_file(Set((*own.origin.keys, "drawn_for"), list(was.values())))
    return Done(f"The cards are now {chosen.description}")


def check_color(draft: Draft, value: str) -> None:
    """A theme's gradient passes too."""
    draft.live.materials.palette.paint(value, draft.game.sizes[0].trim, Row({}))


def set_color(draft: Draft, name: str, value: str) -> Done:
    check_color(draft, value)
    return _in_theme(draft, "colors", name, value)


def set_font(draft: Draft, role: str, family: str | None = None) -> Done:
    """With no `family`, it is the font file that came with the edit."""
    return _in_theme(draft, "fonts", role, family or kept_font(draft))


def _in_theme(draft: Draft, kind: Literal["colors", "fonts"], name: str, value: str) -> Done:
    """A name that is new goes into the default theme, since others only change what that has."""
    is_known = name in getattr(draft.game.theme, kind)
    theme = (is_known and draft.game.edition.theme) or "default"
    files = [file for file in draft.live.written.files if theme in file.settings.themes]
    written: Iterable[str] = getattr(files[0].settings.themes[theme], kind) if files else ()
    key = next((key for key in written if key.casefold() == name.casefold()), name)
    file = files[0].origin if files else draft.game.origin
    draft.set(file / "themes" / theme / kind / key, value)
    return Done(f"Changed “{name}” in the theme {theme}")


def add_theme(draft: Draft, name: str) -> Done:
    """It starts as a copy of the one in view, and goes into the file that has the others."""
    if not slug(name) or slug(name) in draft.game.themes:
        raise Fault(f'"{name}" has no letter, or is a theme already', "Choose another name.")
    files = [file for file in draft.live.written.files if file.settings.themes]
    shown = draft.game.edition.theme
    themes = (file.settings.themes[shown] for file in files if shown in file.settings.themes)
    table: dict[str, Any] = next(map(as_written, themes), {})
    file = files[0].origin if files else draft.game.origin
    draft.set(file / "themes" / slug(name), table)
    return Done(f"Added the theme {slug(name)}", slug(name))


def write_rules(draft: Draft, text: str) -> Done:
    markdown = draft.game.markdown
    if markdown and not markdown.file:
        raise Fault(markdown.problems[0].cause, markdown.problems[0].remedy)
    name = markdown.file.name if markdown and markdown.file else USUAL_FILE
    before = draft.file(name).read(limits.TEXT_FILE_BYTES) if markdown else b""
    if len(data := with_text(before, name, text)) > limits.TEXT_FILE_BYTES:
        most = limits.TEXT_FILE_BYTES // limits.MEGABYTE
        raise Fault(f"the rules would be over the limit of {most} MB", "Shorten them.")
    draft.put(name, data)
    return Done("Changed the rules")


def move_hand(draft: Draft, index: int, to: int) -> Done:
    hands = draft.game.rules.ranking.hands if draft.game.rules.ranking else ()
    if not (0 <= index < len(hands) and 0 <= to < len(hands)):
        raise Fault("there is no hand at that place", "Choose another.")
    if not (hands[index].groups and hands[to].groups):
        raise Fault("the hand that every deal makes must stay the lowest", "Move another.")
    draft.in_game_file(Move(("ranking", "hands", index), to))
    return Done(f"Ranked “{hands[index].name}” {'higher' if to > index else 'lower'}")
