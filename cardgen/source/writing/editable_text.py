"""Change a file's text, and keep its encoding, byte order mark, line ends and accents."""

import codecs
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cardgen.core.diagnostics import InputError
from cardgen.source.decoding import decode, decode_verbatim, normalised

LINE_END = re.compile(r"\r*\n|\r")
_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
# A line end, or a letter with the accents, Hangul vowels or kana marks that compose with it.
_GRAPHEME = re.compile(r"\r*\n|\r|.[\u0300-\u036f\u1160-\u11ff\u3099\u309a]*")


class EditableText(NamedTuple):
    """A file's text with its own line ends and accents. `head` is any BOM, and `tail` any ^Z."""

    file: str
    stated_encoding: str | None
    codec: str
    head: str
    text: str
    tail: str

    @property
    def whole_lines(self) -> str:
        """The text with a final line end, so that the last line is no special case."""
        return self.text + first_line_end(self.text) * self._lacks_final_line_end

    def with_original_ending(self, whole_lines: str) -> str:
        return without_line_end(whole_lines) if self._lacks_final_line_end else whole_lines

    def encode(self, text: str) -> bytes:
        """Return the file with a new text, if cardgen would read just that text back from it."""
        is_unicode = self.codec.startswith("utf")
        try:
            data = (self.head + text + self.tail).encode(self.codec)
        except UnicodeEncodeError as error:
            raise InputError(
                "edit-half-character" if is_unicode else "edit-character-unencodable",
                file=self.file,
                encoding=self.codec,
                character=error.object[error.start],
            ) from None
        try:
            read_back = decode(data, self.file, self.stated_encoding).text
        except InputError:
            raise InputError("edit-unsafe", file=self.file) from None
        if read_back == normalised(text):
            return data
        if self.stated_encoding or is_unicode:
            raise InputError("edit-unsafe", file=self.file)
        raise InputError("edit-encoding-mistaken", file=self.file, encoding=self.codec)

    @property
    def _lacks_final_line_end(self) -> bool:
        return bool(self.text) and not self.text.endswith(("\r", "\n"))


def stored_text(data: bytes, file: str, stated_encoding: str | None = None) -> EditableText:
    read = decode_verbatim(data, stated_encoding)
    codec = "utf-8" if read.guessed and data.isascii() else _exact_codec(read.encoding, data)
    whole = data.decode(codec)
    body = whole.lstrip("\ufeff")
    text = body.rstrip("\x1a")
    head, tail = whole[: len(whole) - len(body)], body[len(text) :]
    return EditableText(file, stated_encoding, codec, head, text, tail)


def _exact_codec(encoding: str, data: bytes) -> str:
    """Return a codec that neither drops a BOM nor adds one, and keeps the order of the bytes."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        big_endian = data.startswith("\ufeff".encode(f"{name}-be"))
        return f"{name}-be" if big_endian else f"{name}-le"
    return name.removesuffix("-sig")


def guessed_encoding(data: bytes) -> str | None:
    """Return the code page that a file is taken to be in, or None for Unicode and ASCII."""
    codec = stored_text(data, "").codec
    return None if codec.startswith("utf") else codec


def is_detected_as(data: bytes, encoding: str) -> bool:
    """Tell whether a file would be read rightly if its encoding were not stated."""
    try:
        return decode_verbatim(data).text == data.decode(encoding)
    except InputError:
        return False


def first_line_end(text: str, otherwise: str = "\n") -> str:
    return found[0] if (found := LINE_END.search(text)) else otherwise


def without_line_end(text: str) -> str:
    return text[:-1].rstrip("\r") if text.endswith("\n") else text.removesuffix("\r")


def replace_text(data: bytes, file: str, text: str) -> bytes:
    """Return the file with a new text, rewriting only what differs. An empty file becomes UTF-8."""
    stored, text = stored_text(data, file), normalised(text)
    line_end = first_line_end(stored.text)
    pairs = _matched_lines(_LINE.findall(stored.text), _LINE.findall(text))
    merged = "".join(_merged(old, new, line_end) for old, new in pairs)
    if normalised(merged) != text:  # A lone CR has come to stand before an LF.
        merged = text.replace("\n", line_end)
    return stored.encode(merged)


def _matched_lines(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Yield each line or run of lines of the old text, with what it becomes."""
    matcher = SequenceMatcher(None, [normalised(line) for line in old], new)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        old_run, new_run = old[start:end], new[new_start:new_end]
        if len(old_run) == len(new_run):
            yield from zip(old_run, new_run, strict=True)
        else:
            yield "".join(old_run), "".join(new_run)


def _merged(old_text: str, new_text: str, line_end: str) -> str:
    """Return the new text, with the old one's own characters as far as its two ends agree."""
    if normalised(old_text) == new_text:
        return old_text
    old, new = _GRAPHEME.findall(old_text), _GRAPHEME.findall(new_text)
    head = _common_prefix_length(old, new)
    tail = _common_prefix_length(old[head:][::-1], new[head:][::-1])
    middle = "".join(new[head : len(new) - tail]).replace("\n", first_line_end(old_text, line_end))
    return "".join((*old[:head], middle, *old[len(old) - tail :]))


def _common_prefix_length(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((n for n, (a, b) in pairs if normalised(a) != b), min(len(old), len(new)))
