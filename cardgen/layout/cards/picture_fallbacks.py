"""Choose a card's picture from an image's `src` and its `fallback`."""

from collections.abc import Iterator, Sequence

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.game.art import art_name
from cardgen.game.rows import template_columns
from cardgen.layout.cards.setting_reader import SettingReader


def names_nothing(source: str, reader: SettingReader) -> bool:
    """Tell whether a source's cells are blank, or give a name that no picture has."""
    names = reader.with_values(source), reader.with_shown_values(source)
    is_blank = not reader.or_default(source, "")
    return is_blank or all(map(reader.resources.pictures.is_unknown_name, names))


def first_picture(src: str, fallbacks: Sequence[str], reader: SettingReader) -> str:
    """Return the first source that gives this card a picture, or else `src`."""
    if not fallbacks or not names_nothing(src, reader):
        return src
    return next(filter(None, (_found(each, reader) for each in fallbacks)), src)


def missing_picture_notes(
    src: str, fallbacks: Sequence[str], reader: SettingReader
) -> Iterator[Diagnostic]:
    """Tell of each cell that was passed over because no picture has its name."""
    for source in fallbacks if names_nothing(src, reader) else ():
        if _found(source, reader):
            return
        if reader.or_default(source, ""):
            error = InputError("picture-passed-over", name=reader.with_shown_values(source))
            yield error.grouped_by(error.code).as_diagnostic(severity="note")


def _found(source: str, reader: SettingReader) -> str | None:
    """Return the source by which a fallback leads to a picture, if it does on this card.

    A cell such as "C:/Art/Anvil.png" was written for another folder, so it also finds the picture
    that [art] calls "anvil".
    """
    if not template_columns(source):
        return source
    if not reader.or_default(source, ""):
        return None
    pictures = reader.resources.pictures
    names = reader.with_values(source), reader.with_shown_values(source)
    if any(map(pictures.has, names)):
        return source
    return next((name for name in map(art_name, names) if not pictures.is_unknown_name(name)), None)
