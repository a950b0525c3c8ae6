"""Add, name, set up and remove the pictures in [art]."""

from collections.abc import Iterator
from pathlib import PurePosixPath
from typing import Any

from cardgen.core.diagnostics import Diagnostic, InputError, errors
from cardgen.core.file_kinds import without_fragment
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.editor.edits.markup.auto_markup import show_new_icons
from cardgen.editor.edits.markup.rewriting import rewrite
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.picture_edits import add_uploaded_picture, free_art_name
from cardgen.editor.edits.setting_edits import remove_to_bin
from cardgen.editor.loaded.name_mentions import PictureMentions
from cardgen.editor.loaded.picture_names import parts_of
from cardgen.game.art import art_name
from cardgen.game.schema.game_file import ArtSpec
from cardgen.host.confined_files import ConfinedFile, find, visible_files
from cardgen.pictures.library import is_file, open_picture
from cardgen.pictures.picture import Picture
from cardgen.source.writing.toml_edits import Rename, Set

_MOST_SPRITES = 200


def add_art(edit: PendingEdit) -> EditResult:
    """Add each upload under its file's name. A sprite sheet gives a picture for each sprite."""
    folder, taken = edit.upload_folder, set(map(art_name, edit.game.art.named))
    added, notes = list[str](), list[Diagnostic]()
    for path in visible_files(folder):
        try:
            pictures = list(_pictures_in(edit, find(folder, path.as_posix())))
        except InputError as error:
            notes.append(Diagnostic.warning("drop-not-placed", name=path.name, cause=error.message))
            continue
        for stem, source, picture in pictures:
            name = free_art_name(stem, taken)
            value = {"src": source, "tint": True} if _is_symbol(picture) else source
            edit.change_game_file(Set(("art", name), value))
            taken.add(name)
            added.append(name)
    if not added:
        raise InputError("edit-art-none-added", causes=[note.message for note in notes])
    notes += show_new_icons(edit, added)
    return EditResult(Message("edited-art-added", names=added), added[0], tuple(notes))


def _pictures_in(edit: PendingEdit, upload: ConfinedFile) -> Iterator[tuple[str, str, Picture]]:
    """Copy an upload into the game, and yield the name and the source of each picture in it."""
    source, picture = add_uploaded_picture(edit, upload)
    if all(warning.code != "svg-sprite-sheet" for warning in picture.warnings):
        yield upload.path.stem, source, picture
        return
    if len(parts := parts_of(upload)) > _MOST_SPRITES:
        raise InputError("edit-art-too-many", count=len(parts), most=_MOST_SPRITES)
    yield from ((part, f"{source}#{part}", open_picture(upload, fragment=part)) for part in parts)


def _is_symbol(picture: Picture) -> bool:
    """Tell whether a picture is a drawing in black or white, which may well take any colour."""
    from cardgen.pictures.tinting import tintable

    return not (picture.raster or picture.tinted) and bool(tintable(picture.without_credit(), True))


def name_art(edit: PendingEdit, source: str, name: str) -> EditResult:
    """Give a name to a file that the game has already, or a second one to a named picture."""
    name = _free_name(edit, name)
    if not is_file(source):
        _spec_of(edit, source)
    edit.view.resources.pictures.get(source)
    value = edit.written(edit.game.origin / "art" / source) or source
    edit.change_game_file(Set(("art", name), value))
    notes = show_new_icons(edit, [name])
    return EditResult(Message("edited-art-added", names=[name]), name, notes)


def _free_name(edit: PendingEdit, typed: str, old: str = "") -> str:
    if not (name := slug(typed)):
        raise InputError("edit-name-blank", name=typed[:60])
    if name != art_name(old) and edit.view.resources.pictures.is_named(name):
        raise InputError("edit-art-name-taken", name=name)
    return name


def _spec_of(edit: PendingEdit, name: str) -> ArtSpec:
    if name not in edit.game.art.named:
        raise InputError("edit-name-gone", name=name)
    return edit.game.art.named[name]


def rename_art(edit: PendingEdit, name: str, to: str) -> EditResult:
    """Rename a picture so that all prints as it did. What cannot follow keeps the old name."""
    _spec_of(edit, name)
    notes: tuple[Diagnostic, ...] = ()
    if (new := _free_name(edit, to, name)) != name:
        mentions = PictureMentions(edit.view, name)
        rewrites = mentions.rewrites(new)
        rewrite(edit, rewrites)
        if any(f":{name.casefold()}:" in written.text.casefold() for written, _ in rewrites):
            _keep_icon_color(edit, name, new)
        edit.change_game_file(Rename(("art", name), new))
        if new != art_name(name) and (uses := list(mentions.fixed_uses())):
            edit.change_game_file(Set(("art", name), edit.written(edit.game.origin / "art" / name)))
            cards = list(dict.fromkeys(card.name[:40] for card in uses if card))
            notes = (Diagnostic.note("edited-art-name-kept", name=name, new=new, cards=cards),)
    return EditResult(Message("edited-name", old=name, new=new), new, notes)


def _keep_icon_color(edit: PendingEdit, name: str, new: str) -> None:
    """An icon takes the theme's colour of its name, so give the new name the same colour."""
    pictures = edit.view.resources.pictures
    is_drawn = pictures.has(name) and not isinstance(pictures.tint_of(name), str)
    if not (is_drawn and pictures.get(name).tinted):
        return
    themes = {
        file.origin / "themes" / key / "colors": {n.casefold(): c for n, c in theme.colors.items()}
        for file in edit.view.definition.files
        for key, theme in file.settings.themes.items()
    }
    name = name.casefold()
    if any(colors.get(name) == new or colors.get(new) == name for colors in themes.values()):
        return
    if any(new in colors for colors in themes.values()):
        raise InputError("edit-art-name-is-color", name=new)
    origins = [origin for origin, colors in themes.items() if name in colors]
    for origin in [each for each in origins if each.keys[1] == "default"] or origins:
        edit.set(origin / new, name)


def set_art_options(
    edit: PendingEdit,
    name: str,
    part: str | None = None,
    tint: bool | str | None = None,
    keep_frame: bool | None = None,
    credit: str | None = None,
) -> EditResult:
    """Change the options that are given. A blank `part` is the whole file."""
    old, resources = _spec_of(edit, name), edit.view.resources
    file = without_fragment(old.src)
    source = old.src if part is None else f"{file}#{part.strip()}" if part.strip() else file
    picture = resources.pictures.get(source, tinted=bool(tint))
    if part is not None and (faults := errors(picture.warnings)):
        raise InputError(faults[0].message)
    if any(warning.code == "picture-not-tinted" for warning in picture.warnings):
        raise InputError("edit-art-not-tinted", name=PurePosixPath(source).name)
    if tint and isinstance(tint, str):
        resources.palette.color(tint)
    options: dict[str, Any] = {
        "tint": old.tint if tint is None else tint,
        "keep_frame": old.keep_frame if keep_frame is None else keep_frame,
        "credit": old.credit if credit is None else " ".join(credit.split()),
    }
    given = {key: value for key, value in options.items() if value}
    was_table = not isinstance(edit.view.definition.spec.art[name], str)
    value = {"src": source, **given} if given or was_table else source
    edit.change_game_file(Set(("art", name), value))
    return EditResult(Message("edited-art-options", name=name))


def remove_art(edit: PendingEdit, name: str) -> EditResult:
    """Put a picture's name in the bin. Its file stays, and so do the texts that name it."""
    _spec_of(edit, name)
    remove_to_bin(edit, edit.game.origin / "art" / name, Message("bin-named-picture", name=name))
    return EditResult(Message("edited-name-removed", name=name))
