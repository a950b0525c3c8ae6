"""Add, change, rename and delete keywords. `path` leads to the game's own, or to a language's."""

from collections.abc import Mapping

from cardgen.core.diagnostics import InputError, UsageError
from cardgen.core.file_names import composed
from cardgen.core.messages import Message
from cardgen.editor.edits.markup.auto_markup import read_markup, show_new_keyword
from cardgen.editor.edits.markup.rewriting import rewrite
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.setting_edits import remove_to_bin
from cardgen.editor.loaded.keyword_translations import keywords_to_translate
from cardgen.editor.loaded.name_mentions import keyword_rewrites
from cardgen.editor.loaded.written_texts import GameTexts, WrittenText
from cardgen.game.schema.game_file import LanguageSpec
from cardgen.source.writing.toml_edits import Rename, Set
from cardgen.text.game_markup import GameMarkup


def add_keyword(edit: PendingEdit, path: list[str], word: str, markup: str) -> EditResult:
    """Add a keyword. With no markup, it prints in bold."""
    word = _free_word(edit, path, word)
    _set_markup(edit, path, word, markup.strip() or f"**{word}**")
    notes = show_new_keyword(edit, word)
    return EditResult(Message("edited-keyword-added", word=word), word, notes)


def set_keyword(edit: PendingEdit, path: list[str], word: str, markup: str) -> EditResult:
    _require(edit, path, word)
    if not markup.strip():
        raise InputError("edit-keyword-prints-nothing", word=word)
    _set_markup(edit, path, word, markup)
    return EditResult(Message("edited-keyword", word=word))


def _set_markup(edit: PendingEdit, path: list[str], word: str, markup: str) -> None:
    for span in read_markup(edit.view, markup):
        if span.icon:
            edit.view.resources.pictures.get(span.text)
    edit.change_game_file(Set((*path, word), markup))


def rename_keyword(edit: PendingEdit, path: list[str], word: str, to: str) -> EditResult:
    """Give a keyword another word, and put that wherever the old one applied."""
    _require(edit, path, word)
    if to.strip() == word:
        return EditResult(Message("edited-keyword", word=word), word)
    new, texts = _free_word(edit, path, to), GameTexts(edit.view)
    markup = GameMarkup({}, {**edit.view.definition.spec.keywords, **_keywords(edit, path)})
    found = keyword_rewrites(texts, markup, word, new)
    rewrites = [(each, text) for each, text in found if _applies(edit, path, word, each)]
    for each, _ in rewrites:
        is_compared = edit.view.column_uses.kinds(each.column) - {"other", "presence"}
        if is_compared or each.column in {"name", *texts.plain_columns}:
            raise InputError("edit-keyword-cell-needed", word=word, column=each.column)
    rewrite(edit, rewrites)
    edit.change_game_file(Rename((*path, word), new))
    return EditResult(Message("edited-name", old=word, new=new), new)


def _applies(edit: PendingEdit, path: list[str], word: str, text: WrittenText) -> bool:
    """Tell whether it is these keywords that a text takes a word from, in the text's language."""
    languages = edit.view.definition.spec.languages
    own = (code for code, language in languages.items() if word in language.keywords)
    code = next((code for code in own if code.casefold().replace("_", "-") == text.language), None)
    return path[1:2] == ([] if code is None else [code])


def remove_keyword(edit: PendingEdit, path: list[str], word: str) -> EditResult:
    _require(edit, path, word)
    remove_to_bin(edit, edit.game.origin.joined(*path, word), Message("bin-keyword", word=word))
    return EditResult(Message("edited-name-removed", name=word))


def translate_keyword(edit: PendingEdit, original: str, text: str) -> EditResult:
    """Give the language in view the words in `text`, as keywords that print like `original`."""
    if not edit.game.language.is_translation:
        raise InputError("edit-language-gone")
    alike = next((k for k in keywords_to_translate(edit.view) if original in k.originals), None)
    if alike is None:
        raise InputError("edit-name-gone", name=original)
    path, words = ["languages", edit.game.language.code, "keywords"], alike.split(text)
    added = [_free_word(edit, path, word) for word in words if word not in alike.words]
    dropped = [word for word in alike.words if word not in words]
    if len(added) == len(dropped) == 1:
        rename_keyword(edit, path, dropped.pop(), added[0])
    for word in dropped:
        remove_keyword(edit, path, word)
    for word in added:
        edit.change_game_file(Set((*path, word), alike.markup_for(word)))
    return EditResult(Message("edited-translation", original=original))


def _keywords(edit: PendingEdit, path: list[str]) -> Mapping[str, str]:
    spec = edit.view.definition.spec
    match path:
        case ["keywords"]:
            return spec.keywords
        case ["languages", code, "keywords"]:
            return spec.languages.get(code, LanguageSpec()).keywords
    raise UsageError("request-unreadable")


def _require(edit: PendingEdit, path: list[str], word: str) -> None:
    if word not in _keywords(edit, path):
        raise InputError("edit-name-gone", name=word)


def _free_word(edit: PendingEdit, path: list[str], typed: str) -> str:
    word = composed(" ".join(typed.split()))
    if not word or word in _keywords(edit, path):
        raise InputError("edit-keyword-unusable", word=word)
    return word
