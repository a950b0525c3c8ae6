"""Change what holds for a whole game: its title, sizes and colours."""

from collections.abc import Iterable
from typing import Literal

from cardgen.api.options import parse_sizes
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.editor.edits.fixed_titles import link_fixed_titles
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.game.rows import Row
from cardgen.source.writing.toml_edits import Set


def set_title(edit: PendingEdit, key: Literal["title", "subtitle"], text: str) -> EditResult:
    language = edit.game.language
    path = ("languages", language.code, key) if language.is_translation else (key,)
    if key == "title":
        link_fixed_titles(edit)
    edit.change_game_file(Set(path, text))
    return EditResult(Message("edited-title", key=key))


def set_size(edit: PendingEdit, card: str, size: str) -> EditResult:
    """Make a size the first of a card's deck. It replaces the first, unless the deck has it."""
    deck = edit.grid_of(edit.view.card(card)).deck
    spellings = {parse_sizes([name])[0].name: str(name) for name in deck.settings.sizes}
    staying = list(spellings) if size in spellings else list(spellings)[1:]
    first, others = spellings.get(size, size), [spellings[name] for name in staying if name != size]
    description = parse_sizes([first])[0].description
    edit.change_game_file(Set((*deck.origin.keys, "sizes"), [first, *others]))
    if not deck.settings.drawn_for:  # So that its layouts are scaled to the new size.
        edit.change_game_file(Set((*deck.origin.keys, "drawn_for"), list(spellings.values())))
    return EditResult(Message("edited-size", size=description))


def check_color(edit: PendingEdit, value: str) -> None:
    """Raise an InputError unless a value is a colour, or one of the theme's gradients."""
    edit.view.resources.palette.paint(value, edit.game.sizes[0].trim, Row({}))


def set_color(edit: PendingEdit, name: str, value: str) -> EditResult:
    """Change the theme in view. A new name goes into the default, which the others only change."""
    check_color(edit, value)
    theme = (name in edit.game.theme.colors and edit.game.edition.theme) or "default"
    edit.set(theme_setting(edit, theme, "colors", name), value)
    return EditResult(Message("edited-theme", name=name, theme=theme))


def match_box_to_backs(edit: PendingEdit) -> EditResult:
    """Drop the colour that was picked for the box, from the theme in view and from the default."""
    shown = edit.game.edition.theme or "default"
    for file in edit.view.definition.files:
        for theme in sorted({"default", shown} & file.settings.themes.keys()):
            for key in file.settings.themes[theme].colors:
                if key.casefold() == "box":
                    edit.remove(file.origin / "themes" / theme / "colors" / key)
    return EditResult(Message("edited-theme", name="box", theme=shown))


def theme_setting(
    edit: PendingEdit, theme: str, kind: Literal["colors", "fonts"], name: str
) -> Origin:
    """Return where a theme has a colour or a font, or where it would."""
    files = [file for file in edit.view.definition.files if theme in file.settings.themes]
    keys: Iterable[str] = getattr(files[0].settings.themes[theme], kind) if files else ()
    key = next((key for key in keys if key.casefold() == name.casefold()), name)
    return theme_table(edit, theme) / kind / key


def theme_table(edit: PendingEdit, theme: str) -> Origin:
    """Return where a theme is written, or else where it would be: with the others."""
    files = [file for file in edit.view.definition.files if file.settings.themes]
    files = [file for file in files if theme in file.settings.themes] or files
    return (files[0].origin if files else edit.game.origin) / "themes" / theme
