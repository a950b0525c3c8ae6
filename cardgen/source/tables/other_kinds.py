"""Name the kind of a file that was given as a card table, and is none."""

from cardgen.problems import Fault


def refuse_other_binary(data: bytes) -> None:
    """Raise a Fault if the bytes are those of a document, a picture or the like."""
    if data.startswith(b"%PDF-"):
        raise Fault("the file is a PDF, not a table", "Copy its table into a spreadsheet.")
