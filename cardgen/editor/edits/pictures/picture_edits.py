"""Give one card a picture of the user's, and bring back the one that it had."""

from collections import Counter
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from functools import cached_property
from itertools import islice

from cardgen.core.colors import BLACK
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS, PICTURE_KINDS
from cardgen.core.file_names import slug
from cardgen.core.geometry import Box, Point
from cardgen.core.messages import Message
from cardgen.core.shapes import LAYOUT_SHAPES
from cardgen.core.shapes.card_shape import CardShape
from cardgen.editor.edits.elements.box_geometry import centre_within
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit, unused_name
from cardgen.editor.edits.pictures.former_owner import FormerOwner
from cardgen.editor.edits.pictures.framing import (
    UNFRAMED,
    Framing,
    for_own_picture,
    framing_of,
    image_spec,
    set_framing,
)
from cardgen.editor.edits.tables import cells
from cardgen.editor.edits.target import EditTarget, Selection
from cardgen.editor.loaded.illustration import Illustration, design_place, illustration_of
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName, ViewOptions
from cardgen.editor.loaded.picture_names import (
    file_behind,
    file_name,
    icons_in,
    picture_key,
    sole_column,
    source_column,
    sources_by_card,
    with_keywords,
)
from cardgen.editor.loaded.row_keys import Revision
from cardgen.editor.uploads import size_limit
from cardgen.game.art import art_name
from cardgen.game.languages import translation_headings
from cardgen.game.model import Card, Game
from cardgen.game.rows import fill_template, template_columns
from cardgen.host.confined_files import ConfinedFile
from cardgen.pictures.library import is_file, open_picture
from cardgen.pictures.picture import Picture
from cardgen.pictures.svg.strip_metadata import picture_without_metadata
from cardgen.source.writing.toml_edits import Remove, Set

# What is added to a card that has no illustration.
_NEW_PICTURE_SHARE = 0.56
# So many cards tell whether a theme hides the illustrations.
_SAMPLE_CARDS = 20
# A name is cut at 48 letters, and there must be room for a number after it.
_LONGEST_STEM = 42


def add_uploaded_picture(
    edit: PendingEdit, upload: ConfinedFile | None = None, stem: str = ""
) -> tuple[str, Picture]:
    """Check an upload and copy it into the game, less its metadata. Return its name there too."""
    upload = upload or edit.upload
    name = upload.path.name
    if not name.lower().endswith(PICTURE_ENDINGS):
        raise InputError("edit-upload-not-a-picture", name=name, kinds=PICTURE_KINDS)
    picture = open_picture(upload)
    # Some damage shows only when the pixels are read.
    picture.pixels(Box(0, 0, 64, 64), 1, BLACK)
    data = picture_without_metadata(upload.read(size_limit(name)), name)
    return edit.add_upload("art", data, (stem or upload.path.stem) + upload.path.suffix), picture


def add_layer_picture(edit: PendingEdit) -> tuple[str, Picture]:
    """Copy the upload into the game. A picture that the game has already goes by its name."""
    source, picture = add_uploaded_picture(edit)
    names = (str(name) for name, art in edit.game.art.named.items() if art.src == source)
    return next(names, source), picture


def place_picture(edit: PendingEdit, card: str, centre: Point | None = None) -> EditResult:
    """Make the upload a card's illustration.

    A card that has none gets one of its own, at a `centre` in shares of its width and height.
    """
    own, source = edit.view.card(card), add_uploaded_picture(edit)[0]
    had_one, element = CardPictures(edit).place(own, source, centre=centre)
    reach = Message("reach-one-card", card=own.name)
    message = (
        Message("edited-picture", reach=reach)
        if had_one
        else Message("edited-picture-added", card=own.name)
    )
    return EditResult(message, element)


def remove_picture(edit: PendingEdit, card: str) -> EditResult:
    """Put a card's own picture in the bin, so that its cell's or the design's shows again."""
    own = edit.view.card(card)
    if not ((found := illustration_of(edit.view, own, "front")) and found.is_removable(own)):
        raise InputError("edit-picture-not-own", card=own.name)
    CardPictures(edit).remove(for_own_picture(target_for(edit, own, found.layer.id)))
    return EditResult(Message("edited-picture-removed", card=own.name))


def restore_picture(
    edit: PendingEdit,
    card: FormerOwner,
    side: SideName,
    element: str,
    source: str,
    framing: dict[str, str],
    credit: str = "",
) -> EditResult:
    """Bring a card's picture back from the bin: to its element, or else as the illustration."""
    with illustrations_shown(edit):
        own, pictures = card.find(edit.view, side), CardPictures(edit)
        target = target_for(edit, own, element, side)
        if element in target.layers and target.layer.node.spec.pictures():
            pictures.replace(for_own_picture(target), source, framing, credit)
        elif side == "front":
            pictures.place(own, source, framing, credit=credit)
        else:
            raise InputError("bin-back-picture-homeless", card=own.name)
    return EditResult(Message("edited-picture-restored", name=file_name(source), card=own.name))


def target_for(
    edit: PendingEdit, card: Card, element: str = "", side: SideName = "front"
) -> EditTarget:
    return EditTarget(edit, Selection(edit.view.keys[card.id], side, element))


@contextmanager
def illustrations_shown(edit: PendingEdit) -> Iterator[None]:
    """Work in the default theme for a while, if the one in view hides the cards' illustrations."""

    def shows_any(view: LoadedGameView) -> bool:
        sample = islice(view.cards.values(), _SAMPLE_CARDS)
        found = (illustration_of(view, card, "front") for card in sample)
        return any(each and template_columns(each.spec.src) for each in found)

    view = shown = edit.view
    if view.game.edition.theme and not shows_any(view):
        default = _shown_as(view, view.size, "default")
        shown = default if shows_any(default) else view
    edit.view, edit.game = shown, shown.game
    try:
        yield
    finally:
        edit.view, edit.game = view, view.game


def _shown_as(view: LoadedGameView, size: str, theme: str) -> LoadedGameView:
    options = ViewOptions(size, theme, view.game.edition.language or "")
    return LoadedGameView(view.source, options, view, Revision())


def free_art_name(stem: str, taken: Iterable[str]) -> str:
    return unused_name(slug(slug(stem)[:_LONGEST_STEM]) or "picture", taken)


def set_art(edit: PendingEdit, name: str, source: str, credit: str = "") -> None:
    """Let a name stand for a file. Its options stay, but the old file's credit goes with that."""
    art = edit.view.definition.spec.art
    key = next((str(key) for key in art if art_name(key) == art_name(name)), name)
    old = art.get(key, "")
    if isinstance(old, str):
        value = {"src": source, "credit": credit} if credit else source
        edit.change_game_file(Set(("art", key), value))
        return
    edit.change_game_file(Set(("art", key, "src"), source))
    if credit:
        edit.change_game_file(Set(("art", key, "credit"), credit))
    elif old.credit and old.src != source:
        edit.change_game_file(Remove(("art", key, "credit")))


def credit_argument(game: Game, source: str) -> dict[str, str]:
    """Return what the bin must keep with a file, so that it comes back with its credit."""
    credits = (art.credit for art in game.art.named.values() if art.src == source and art.credit)
    return {"credit": str(credit)} if (credit := next(credits, "")) else {}


class CardPictures:
    """Changes the pictures of single cards, each in a place that no other card reads."""

    def __init__(self, edit: PendingEdit) -> None:
        self._edit = edit
        self._views: dict[str, LoadedGameView] = {}
        self._new_names: list[str] = []

    def check(self, card: Card) -> None:
        """Refuse, before anything is changed, a card that cannot have a picture of its own."""
        old = illustration_of(self._edit.view, card, "front")
        if not (self._own_art_name(old) if old else design_place(self._edit.view, card)):
            cells.require_own_row(self._edit, card)

    def place(
        self,
        card: Card,
        source: str,
        framing: Framing = UNFRAMED,
        centre: Point | None = None,
        credit: str = "",
    ) -> tuple[bool, str]:
        """Set a card's illustration. Return whether it showed one, and the id of the element."""
        if not (old := illustration_of(self._edit.view, card, "front")):
            if empty := design_place(self._edit.view, card):
                self._fill(card, empty.src, source, credit)
                return False, ""
            target = target_for(self._edit, card).with_scope("card")
            return False, self.add(target, source, centre, credit)
        target = for_own_picture(target_for(self._edit, card, old.layer.id))
        self.replace(target, source, framing, credit)
        return bool(old.source), old.layer.id

    def replace(
        self, target: EditTarget, source: str, framing: Framing = UNFRAMED, credit: str = ""
    ) -> None:
        """Replace the selected picture where the card gets it: in [art], its row or its layout."""
        edit, old = self._edit, selected_picture(target)
        name = self._own_art_name(old) if is_file(source) else None
        replaced = old.own_source(target.card)
        # A name that is given already stays in use, so that --art can still replace it.
        if name and (old.source or not self._source_cell(target, old, source)):
            set_art(edit, name, source, credit)
            replaced = replaced and file_behind(edit.game, name)
        else:
            # Only a name can carry a credit.
            source = self._new_name(target.card, "picture", source, credit) if credit else source
            if column := self._source_cell(target, old, source):
                cells.set_card_cell(edit, target.card, *column)
            else:
                target.set("src", source)
        retire_picture(target, replaced, source, framing)

    def _fill(self, card: Card, src: str, source: str, credit: str) -> None:
        """Give a card the picture for a place that is left out while it has none."""
        if not (column := sole_column(src)):
            name = art_name(fill_template(src, card.cells))
            set_art(self._edit, name, file_behind(self._edit.game, source), credit)
            return
        source = self._new_name(card, "picture", source, credit) if credit else source
        cells.set_card_cell(self._edit, card, column, source)

    def remove(self, target: EditTarget) -> None:
        """Take the selected picture from its card: out of its row, or else out of [art]."""
        edit, old = self._edit, selected_picture(target)
        name, cell = self._own_art_name(old), self._source_cell(target, old, "")
        if name:
            keys = (str(key) for key in edit.game.art.named if art_name(key) == art_name(name))
            edit.change_game_file(*(Remove(("art", key)) for key in keys))
        elif cell:
            cells.set_card_cell(edit, target.card, *cell)
        else:
            raise InputError("edit-picture-not-own", card=target.card.name)
        retire_picture(target, file_behind(edit.game, old.source) if name else old.source, "")

    def _new_name(self, card: Card, kind: str, source: str, credit: str) -> str:
        taken = (*map(art_name, self._edit.game.art.named), *self._new_names)
        self._new_names.append(name := free_art_name(f"{card.id}-{kind}", taken))
        set_art(self._edit, name, source, credit)
        return name

    def add(
        self,
        target: EditTarget,
        source: str,
        centre: Point | None = None,
        credit: str = "",
        settings: Mapping[str, str] = {},
    ) -> str:
        """Add a picture in each shape that lacks one. A name in [art] keeps them all alike."""
        edit = self._edit
        sides = (layouts[target.overrides.layout] for layouts in edit.game.layouts.values())
        name = unused_name("picture", (node.name for side in sides for node in side.nodes))
        if is_file(source):
            source = self._new_name(target.card, "photo", source, credit)
        size = edit.view.size_of(edit.view.deck_of(target.card))
        side = _NEW_PICTURE_SHARE * size.trim.shorter_side
        for shape in self._shapes_without_picture(target):
            box: dict[str, object] = {"size": f"{_NEW_PICTURE_SHARE:.0%}"}
            if centre and shape is target.overrides.shape:
                box["center"] = centre_within(centre, (side / size.width, side / size.height))
            image = {"type": "image", "src": source, "fit": "cover", "box": box, **settings}
            edit.set(target.own_side_table(shape) / name, image)
        return f"/{name}"

    def _shapes_without_picture(self, target: EditTarget) -> list[CardShape]:
        """List the shapes that have their own design, less those where the card has a picture."""
        view, card, overrides = self._edit.view, target.card, target.overrides
        variants = {None, overrides.shape.variant, *overrides.variants_in_use}
        illustrated = set()
        for size in view.deck_of(card).sizes:
            if (shape := view.game.layout_shape(size)) is not overrides.shape:
                other = self._view_in(size.name)
                if illustration_of(other, other.cards[card.id], "front"):
                    illustrated.add(shape)
        return [s for s in LAYOUT_SHAPES if s.variant in variants and s not in illustrated]

    def _view_in(self, size: str) -> LoadedGameView:
        if size not in self._views:
            view = self._edit.view
            self._views[size] = _shown_as(view, size, view.game.edition.theme or "default")
        return self._views[size]

    def _own_art_name(self, picture: Illustration) -> str | None:
        """Return the name from [art] that a picture goes by, if no other card can show it."""
        name = picture.wanted
        return name if name and not is_file(name) and self._uses[art_name(name)] == 1 else None

    @cached_property
    def _uses(self) -> Counter[str]:
        """The number of cards that name each picture, in a layout or in a text."""
        view, game = self._edit.view, self._edit.game
        fronts, backs = sources_by_card(view, "front"), sources_by_card(view, "back")

        def names(card: Card) -> Iterator[str]:
            yield from fronts.get(card, ())
            yield from backs.get(card, ())
            yield from icons_in(with_keywords(" ".join(card.cells.values()), game))

        return Counter(key for card in game.printed for key in {*map(picture_key, names(card))})

    def _source_cell(
        self, target: EditTarget, picture: Illustration, source: str
    ) -> tuple[str, str] | None:
        """Return the column and the text by which the card's row can give a picture."""
        edit, card, column = self._edit, target.card, source_column(picture.spec.src)
        if (
            column
            and source.startswith(column.prefix)
            and column.name in edit.grid_of(card).headings
            and edit.view.column_uses.only_names_a_picture(column.name)
            and (cells.has_own_row(edit, card) or not picture.layer.copies)
        ):
            return _column_in_view(edit, card, column.name), source.removeprefix(column.prefix)
        return None


def retire_picture(target: EditTarget, old: str, new: str, framing: Framing = UNFRAMED) -> None:
    """Frame a new picture, and put the one that it replaces in the bin with its framing."""
    edit, card = target.edit, target.card
    # A workbook is never rewritten, so what it frames stays as it is.
    if not edit.grid_of(card).is_read_only:
        set_framing(target, framing)
    if old and old != new:
        name = file_name(file_behind(edit.game, old))
        edit.put_in_bin(
            Message("bin-card-picture", card=card.name, name=name),
            "restore_picture",
            card=FormerOwner.of(edit, card, new),
            side=target.selection.side,
            element=target.layer.id,
            source=old,
            framing=framing_of(target),
            **credit_argument(edit.game, old),
        )


def selected_picture(target: EditTarget) -> Illustration:
    return Illustration(target.layer, image_spec(target), None)


def _column_in_view(edit: PendingEdit, card: Card, column: str) -> str:
    """Return the column that the picture comes from, which in a translation may be art_de."""
    if column not in card.cells.translated:
        return column
    headings = translation_headings([column], edit.game.language.code)
    return next((heading for heading in headings if card.cells.get(heading)), column)
