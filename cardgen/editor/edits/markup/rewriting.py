"""Write the new forms of texts, each in the file and the way that it is stored."""

from cardgen.editor.edits.pending_edit import PendingEdit
from cardgen.editor.edits.tables import cells
from cardgen.editor.loaded.name_mentions import Rewrites
from cardgen.source.writing.toml_edits import Remove, Rename


def rewrite(edit: PendingEdit, rewrites: Rewrites) -> None:
    """Make the changes. One in a file that cardgen never writes refuses the whole edit."""
    typed = list(edit.typed_texts)
    for written, text in rewrites:
        origin = written.origin
        if written.cell:
            cells.set_cell(edit, *written.cell, text)
        elif written.is_key:
            is_taken = edit.written(origin.sibling(text)) is not None
            change = Remove(origin.keys) if is_taken else Rename(origin.keys, text)
            edit.change_toml(origin.file, change)
        elif origin.keys:
            edit.set(origin, text)
        else:
            edit.write_rules(origin.file, text)
    # These say what they said before, so no text is to start reading markup for them.
    edit.typed_texts = typed
