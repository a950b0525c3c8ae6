"""Change the fonts of a role, with their styles and fallbacks, and add and delete roles.

A role has a list of fonts to try in turn. An edit names one by its family, or by its regular file.
"""

from collections.abc import Iterator
from contextlib import suppress
from typing import Any, Literal

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import FONT_ENDINGS
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.scene import Font
from cardgen.editor.edits.game_edits import theme_setting
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_all_to_bin
from cardgen.game.rows import template_columns
from cardgen.game.schema.game_file import FontChoice
from cardgen.game.themes import BUILT_IN_FONTS
from cardgen.host.bundled import FALLBACK_FONT, font_families
from cardgen.host.confined_files import ConfinedFile, find, font_files
from cardgen.source.font_files import open_font
from cardgen.text.fonts import family_name, sort_into_styles

# A font's file for each style. A bundled family has just its name, as "regular".
_Family = dict[str, str]


class _RoleFonts:
    """The fonts of a role: in `language`, or else wherever those in view come from."""

    def __init__(self, edit: PendingEdit, role: str, language: str) -> None:
        languages = edit.view.definition.spec.languages
        code = language or edit.game.language.code
        own = languages[code].fonts.get(role) if code in languages else None
        self._edit, self._role = edit, role
        self._language = code if language or own is not None else ""
        self.families = _families(own or edit.view.definition.theme.fonts.get(role, ()))

    def place_of(self, name: str) -> int:
        names = [family["regular"] for family in self.families]
        if name not in names:
            raise InputError("edit-font-gone")
        return names.index(name)

    def save(self) -> EditResult:
        edit, role = self._edit, self._role
        is_known = role in edit.view.definition.theme.fonts
        if self._language:
            edit.set(edit.game.origin / "languages" / self._language / "fonts" / role, self.value())
            return EditResult(Message("edited-language-font", role=role))
        theme = (is_known and edit.game.edition.theme) or "default"
        edit.set(theme_setting(edit, theme, "fonts", role), self.value())
        return EditResult(Message("edited-theme", name=role, theme=theme))

    def value(self) -> Any:
        """Return the fonts in the shortest form that a game file has for them, each once."""
        once: dict[str, _Family] = {}
        for family in self.families:
            once.setdefault(family["regular"], family)
        fonts = [family if len(family) > 1 else name for name, family in once.items()]
        return fonts[0] if len(fonts) == 1 else fonts


def set_font(
    edit: PendingEdit, role: str, family: str | None = None, language: str = ""
) -> EditResult:
    """Give a role a font, or else the files that came with the edit. Its fallbacks stay."""
    fonts = _RoleFonts(edit, role, language)
    fonts.families[:1] = [_chosen_family(edit, family)]
    return fonts.save()


def add_fallback_font(
    edit: PendingEdit, role: str, family: str | None = None, language: str = ""
) -> EditResult:
    fonts = _RoleFonts(edit, role, language)
    fonts.families.append(_chosen_family(edit, family))
    return fonts.save()


def remove_fallback_font(edit: PendingEdit, role: str, font: str, language: str = "") -> EditResult:
    fonts = _RoleFonts(edit, role, language)
    if not (place := fonts.place_of(font)):
        raise InputError("edit-font-gone")
    del fonts.families[place]
    return fonts.save()


def set_font_style(
    edit: PendingEdit,
    role: str,
    font: str,
    style: Literal["regular", "bold", "italic", "bold_italic"],
    file: str | None = None,
    language: str = "",
) -> EditResult:
    """Give a font a file for a style: one of the game's, none for a blank, or else the upload.

    Several uploads each go to the style that they have.
    """
    fonts = _RoleFonts(edit, role, language)
    family = fonts.families[fonts.place_of(font)]
    if file is None:
        uploads = _uploads(edit)
        family |= _add_files(edit, _by_style(uploads) if len(uploads) > 1 else {style: uploads[0]})
    elif file or style == "regular":
        open_font(find(edit.game.root, file))
        family[style] = file
    else:
        family.pop(style, None)
    return fonts.save()


def add_font_role(edit: PendingEdit, name: str) -> EditResult:
    taken = map(slug, (*edit.game.theme.fonts, *font_families()))
    if not (role := slug(name)) or role in taken:
        raise InputError("edit-font-role-unusable", name=name)
    edit.set(theme_setting(edit, "default", "fonts", role), FALLBACK_FONT)
    return EditResult(Message("edited-font-role-added", role=role), role)


def delete_font_role(edit: PendingEdit, role: str) -> EditResult:
    """Remove a role from every theme and language."""
    if role in BUILT_IN_FONTS:
        raise InputError("edit-font-role-built-in", role=role)
    if places := list(dict.fromkeys(_uses_of(edit, role))):
        raise InputError("edit-theme-value-in-use", name=role, places=places)
    definition = edit.view.definition
    origins = [
        file.origin / "themes" / name / "fonts" / role
        for file in definition.files
        for name, theme in file.settings.themes.items()
        if role in theme.fonts
    ]
    origins += [
        definition.origin / "languages" / code / "fonts" / role
        for code, language in definition.spec.languages.items()
        if role in language.fonts
    ]
    if not origins:
        raise InputError("edit-font-gone")
    remove_all_to_bin(edit, origins, Message("bin-font-role", role=role))
    return EditResult(Message("edited-font-role-deleted", role=role))


def _uses_of(edit: PendingEdit, role: str) -> Iterator[Message]:
    game = edit.game
    rows = [
        *(card.cells for card in game.printed),
        *(n.spec.parameter_values() for n in game.nodes),
    ]
    for node in game.nodes:
        for font in node.spec.fonts():
            given = (row.get(column) for column in template_columns(font) for row in rows)
            if font == role or role in given:
                yield Message("mention-layer", layer=node.name, layout=node.origin.keys[1])
    for name, style in game.styles.items():
        if style.font == role:
            yield Message("mention-style", name=name)


def _families(choice: FontChoice) -> list[_Family]:
    fonts = choice if isinstance(choice, tuple) else (choice,)
    return [
        {"regular": font} if isinstance(font, str) else font.model_dump(exclude_none=True)
        for font in fonts
    ]


def _chosen_family(edit: PendingEdit, name: str | None) -> _Family:
    if name:
        return _with_own_styles(edit, name)
    files = _add_files(edit, _by_style(_uploads(edit)))
    if "regular" not in files:  # A font for titles may well come in bold alone.
        return {"regular": files.pop(next(iter(files))), **files}
    return files


def _with_own_styles(edit: PendingEdit, name: str) -> _Family:
    """Give one of the game's files the bold and italic of its family that the game also has."""
    names, faces = font_files(edit.game.root), dict[str, Font]()
    for each in names if name in names else ():
        with suppress(InputError):
            faces[each] = open_font(find(edit.game.root, each))
    family = family_name(faces[name]) if name in faces else None
    styles = sort_into_styles({n: face for n, face in faces.items() if family_name(face) == family})
    return styles if styles.get("regular") == name else {"regular": name}


def _uploads(edit: PendingEdit) -> list[ConfinedFile]:
    for upload in (uploads := edit.uploads):
        if not upload.name.lower().endswith(FONT_ENDINGS):
            raise InputError("edit-upload-not-a-font", name=upload.name)
    return uploads


def _by_style(files: list[ConfinedFile]) -> dict[str, ConfinedFile]:
    return sort_into_styles({file: open_font(file) for file in files})


def _add_files(edit: PendingEdit, files: dict[str, ConfinedFile]) -> _Family:
    def add(file: ConfinedFile) -> str:
        open_font(file)
        return edit.add_upload("fonts", file.read(limits.FONT_BYTES), file.name)

    return {style: add(file) for style, file in files.items()}
