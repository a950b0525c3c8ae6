"""Give an element a picture that the user has uploaded."""

from cardgen.editor.edits.elements.element_edits import set_settings
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.picture_edits import add_layer_picture
from cardgen.editor.edits.target import Selection


def set_uploaded_picture(edit: PendingEdit, at: Selection) -> EditResult:
    """Add the upload to the game, and make it the element's picture on all cards of the scope."""
    return set_settings(edit, at, {"src": add_layer_picture(edit)[0]})
