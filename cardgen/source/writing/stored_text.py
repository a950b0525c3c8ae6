"""A file's text just as it is stored, so that it can be changed and stored the same way."""

import codecs
import re
from collections.abc import Iterator, Sequence
from difflib import SequenceMatcher
from typing import NamedTuple

from cardgen.core.diagnostics import InputError, worded_error
from cardgen.source.decoding import decode, normalised, verbatim

LINE_END = re.compile(r"\r*\n|\r")


class OtherEncodingGuessed(InputError):
    """After the change, the file would no longer be recognised as being in `codec`."""

    def __init__(self, file: str, codec: str) -> None:
        cause = f'after this change, {file} would be taken for another encoding than "{codec}"'
        super().__init__("worded", cause=cause, remedy="Save the file as UTF-8 first.")
        self.codec = codec


class StoredText(NamedTuple):
    """`text` has the file's own line ends and accents. A BOM is in `head`, and a ^Z in `tail`."""

    file: str
    stated: str | None
    codec: str
    head: str
    text: str
    tail: str

    @property
    def line_end(self) -> str:
        return first_line_end(self.text)

    @property
    def whole_lines(self) -> str:
        """The text with a final line end, so that the last line is no special case."""
        return self.text + self.line_end * self._ends_open

    def ending_as_before(self, whole_lines: str) -> str:
        return without_line_end(whole_lines) if self._ends_open else whole_lines

    def encoded(self, text: str) -> bytes:
        """The file with this text, if cardgen would read just that from it."""
        try:
            data = (self.head + text + self.tail).encode(self.codec)
        except UnicodeEncodeError as error:
            raise self._cannot_hold(error.object[error.start]) from None
        try:
            read_back = decode(data, self.file, self.stated).text
        except InputError:
            raise unsafe(self.file) from None
        if read_back == normalised(text):
            return data
        is_guessed = not (self.stated or self.codec.startswith("utf"))
        raise OtherEncodingGuessed(self.file, self.codec) if is_guessed else unsafe(self.file)

    @property
    def _ends_open(self) -> bool:
        return bool(self.text) and not self.text.endswith(("\r", "\n"))

    def _cannot_hold(self, character: str) -> InputError:
        if self.codec.startswith("utf"):
            return worded_error("the text has half of a character in it", "Type it again.")
        cause = f'{self.file} is in the encoding "{self.codec}", which has no "{character}"'
        return worded_error(cause, "Save the file as UTF-8, or use another character.")


def stored_text(data: bytes, file: str, stated: str | None = None) -> StoredText:
    read = verbatim(data, stated)
    codec = "utf-8" if read.guessed and data.isascii() else _exact_codec(read.encoding, data)
    whole = data.decode(codec)
    body = whole.lstrip("\ufeff")
    text = body.rstrip("\x1a")
    return StoredText(file, stated, codec, whole[: len(whole) - len(body)], text, body[len(text) :])


def unsafe(file: str) -> InputError:
    return worded_error(
        f"this change to {file} cannot be made here safely", "Make it in a text editor."
    )


def first_line_end(text: str, otherwise: str = "\n") -> str:
    return found[0] if (found := LINE_END.search(text)) else otherwise


def without_line_end(text: str) -> str:
    return text[:-1].rstrip("\r") if text.endswith("\n") else text.removesuffix("\r")


def with_line_feeds(text: str) -> str:
    """Every line ends in LF, and every offset is the same: only a lone CR is replaced."""
    return re.sub(r"\r(?!\r*\n)", "\n", text)


def _exact_codec(encoding: str, data: bytes) -> str:
    """One that neither drops a BOM nor adds one, and keeps the order of the bytes."""
    name = codecs.lookup(encoding).name
    if name in ("utf-16", "utf-32"):
        big_endian = data.startswith("\ufeff".encode(f"{name}-be"))
        return f"{name}-be" if big_endian else f"{name}-le"
    return name.removesuffix("-sig")


# MERGED: Give a file a new text, and rewrite only the part that differs.

_LINE = re.compile(r"[^\r\n]*(?:\r*\n|\r)|[^\r\n]+")
# A line end, or a letter with the accents, Hangul vowels or kana marks that compose with it.
_LETTER = re.compile(r"\r*\n|\r|.[\u0300-\u036f\u1160-\u11ff\u3099\u309a]*")


def replace_text(data: bytes, file: str, text: str) -> bytes:
    """`text` has LF line ends. Empty `data` gives UTF-8."""
    stored = stored_text(data, file)
    old, new = _LINE.findall(stored.text), _LINE.findall(normalised(text))
    pairs = _paired(old, new)
    line_end = stored.line_end
    written = "".join(_rewritten(was, now, line_end) for was, now in pairs)
    if normalised(written) != normalised(text):  # A lone CR has come to stand before an LF.
        written = normalised(text).replace("\n", line_end)
    return stored.encoded(written)


def _paired(old: Sequence[str], new: Sequence[str]) -> Iterator[tuple[str, str]]:
    """Each stretch of the old text, with what it becomes."""
    matcher = SequenceMatcher(None, [normalised(line) for line in old], new)
    for _, start, end, new_start, new_end in matcher.get_opcodes():
        was, now = old[start:end], new[new_start:new_end]
        if len(was) == len(now):
            yield from zip(was, now, strict=True)
        else:
            yield "".join(was), "".join(now)


def _rewritten(was: str, now: str, line_end: str) -> str:
    if normalised(was) == now:
        return was
    old, new = _LETTER.findall(was), _LETTER.findall(now)
    head = _alike_for(old, new)
    tail = _alike_for(old[head:][::-1], new[head:][::-1])
    middle = "".join(new[head : len(new) - tail]).replace("\n", first_line_end(was, line_end))
    return "".join((*old[:head], middle, *old[len(old) - tail :]))


def _alike_for(old: Sequence[str], new: Sequence[str]) -> int:
    pairs = enumerate(zip(old, new, strict=False))
    return next((at for at, (was, now) in pairs if normalised(was) != now), min(len(old), len(new)))
