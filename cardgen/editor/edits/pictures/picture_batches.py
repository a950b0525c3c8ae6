"""Place many dropped pictures at once, each by its file's name."""

from collections import defaultdict
from collections.abc import Callable, Hashable, Sequence
from typing import NamedTuple, TypeVar

from cardgen.core.diagnostics import Diagnostic, InputError
from cardgen.core.file_kinds import PICTURE_ENDINGS, PICTURE_KINDS
from cardgen.core.file_names import composed, loose_name, slug
from cardgen.core.messages import Message
from cardgen.editor.edits.designs.deck_places import matched_pictures
from cardgen.editor.edits.pending_edit import EditResult, PendingEdit
from cardgen.editor.edits.pictures.back_edits import give_common_back, give_own_back
from cardgen.editor.edits.pictures.picture_edits import (
    CardPictures,
    add_uploaded_picture,
    illustrations_shown,
)
from cardgen.editor.edits.pictures.shared_picture_edits import replace_everywhere
from cardgen.editor.loaded.illustration import illustration_of
from cardgen.editor.loaded.loaded_game import LoadedGameView, SideName
from cardgen.editor.loaded.picture_names import file_name, listed_pictures, sources_by_card
from cardgen.editor.loaded.placed_decks import placed_decks
from cardgen.game.art import art_name
from cardgen.game.model import Card
from cardgen.host.confined_files import ConfinedFile, find, visible_files
from cardgen.scaffold.from_pictures.back_pairing import parse_picture_name
from cardgen.scaffold.from_pictures.folder_scan import source_files

Place = TypeVar("Place", bound=Hashable)


class CardSide(NamedTuple):
    """Where a picture goes. With no card, it is the common back of the first deck."""

    card: Card | None
    side: SideName


def place_pictures(edit: PendingEdit) -> EditResult:
    """Put each upload on the card that it is named after.

    A card's name wins over a symbol's, since a shared picture changes only from the list of them.
    """
    batch, theme = _Batch(edit), edit.game.edition.theme
    pictures, shared = CardPictures(edit), _shared_names(edit)

    def put(upload: ConfinedFile, place: CardSide) -> Message:
        if place.card and place.side == "front":
            pictures.check(place.card)
            pictures.place(place.card, add_uploaded_picture(edit, upload)[0])
        elif place.card:
            give_own_back(edit, place.card, upload)
        else:
            give_common_back(edit, next(iter(edit.view.decks.sizes)), upload)
        card = place.card and place.card.name
        return Message("drop-place", card=card, is_back=place.side == "back")

    with illustrations_shown(edit):
        unmatched = batch.place(_CardNames(edit.view, list(batch.files)).sides, put)
        if edit.game.edition.theme != theme:
            batch.notes.append(Diagnostic.note("drop-hidden-by-theme", theme=theme))
    if symbols := [path for path in unmatched if _key(path) in shared]:
        batch.notes.append(Diagnostic.warning("drop-shared-pictures", names=symbols))
    if others := [path for path in unmatched if path not in symbols]:
        batch.notes.append(Diagnostic.warning("drop-no-such-card", names=others))
    return batch.result()


def replace_listed_pictures(edit: PendingEdit) -> EditResult:
    """Replace each of the game's listed pictures that an upload is named after."""
    batch, shared = _Batch(edit), _shared_names(edit)

    def put(upload: ConfinedFile, name: str) -> Message:
        replace_everywhere(edit, name, add_uploaded_picture(edit, upload)[0])
        return Message("drop-listed-picture", name=file_name(name))

    if unmatched := batch.place(lambda path: shared.get(_key(path), []), put):
        batch.notes.append(Diagnostic.warning("drop-no-such-picture", names=unmatched))
    return batch.result()


def _key(source: str) -> str:
    return loose_name(art_name(source))


def _shared_names(edit: PendingEdit) -> dict[str, list[str]]:
    return {_key(source): [source] for source in reversed(listed_pictures(edit.game))}


class _Batch:
    """The pictures of one drop, by their paths in it, and what has become of each."""

    def __init__(self, edit: PendingEdit) -> None:
        folder = edit.upload_folder
        paths = [path.as_posix() for path in visible_files(folder)]
        originals = source_files(paths)
        # Of two files for one place, the one nearer the top of the folder counts.
        paths = sorted((p for p in paths if p not in originals), key=lambda p: p.count("/"))
        self.files = {p: find(folder, p) for p in paths if p.lower().endswith(PICTURE_ENDINGS)}
        self.notes, self._placed = list[Diagnostic](), list[Message]()
        if originals:
            self.notes.append(Diagnostic.note("new-source-files-skipped", paths=originals))
        if others := [path for path in paths if path not in self.files]:
            self.notes.append(
                Diagnostic.note("new-files-not-pictures", names=others, kinds=PICTURE_KINDS)
            )

    def place(
        self,
        places_of: Callable[[str], Sequence[Place]],
        put: Callable[[ConfinedFile, Place], Message],
    ) -> list[str]:
        """Put each picture in its places, and return the paths of those that have none."""
        taken, unmatched = dict[Place, str](), list[str]()
        for path, file in self.files.items():
            if not (places := places_of(path)):
                unmatched.append(path)
            elif not (free := [place for place in places if place not in taken]):
                self.notes.append(
                    Diagnostic.warning("drop-place-taken", name=path, other=taken[places[0]])
                )
            elif self._put(path, file, free, put):
                taken |= dict.fromkeys(free, path)
        return unmatched

    def _put(
        self,
        path: str,
        file: ConfinedFile,
        places: Sequence[Place],
        put: Callable[[ConfinedFile, Place], Message],
    ) -> bool:
        try:
            where = [put(file, place) for place in places]
        except InputError as error:
            self.notes.append(Diagnostic.warning("drop-not-placed", name=path, cause=error.message))
            return False
        self._placed.append(Message("drop-placed", name=composed(file_name(path)), places=where))
        return True

    def result(self) -> EditResult:
        """Say what went where, and what did not. If nothing did, the edit is refused."""
        if not self._placed:
            raise InputError("drop-nothing-placed", causes=[note.message for note in self.notes])
        placed = Diagnostic.note("drop-all-placed", placed=self._placed)
        message = Message("edited-pictures", pictures=len(self._placed))
        return EditResult(message, diagnostics=(placed, *self.notes))


class _CardNames:
    """Finds the cards that a file is named after: by name, by id, or by the picture they show.

    In a deck with places, the `files` that are named otherwise are matched as an import does.
    """

    def __init__(self, view: LoadedGameView, files: Sequence[str]) -> None:
        self._view = view
        self._by_file: dict[str, list[CardSide]] = defaultdict(list)
        if view.definition.spec.design:
            decks = [deck for deck in placed_decks(view) if deck.places]
            for _, card, found in matched_pictures(view, decks, files):
                self._by_file[found.file].append(CardSide(card, "front"))
        self._by_name: dict[str, list[Card]] = defaultdict(list)
        self._by_source: dict[str, list[Card]] = defaultdict(list)
        for card, sources in sources_by_card(view).items():
            for name in {card.id, card.name, card.untranslated_name}:
                self._by_name[loose_name(name)].append(card)
            for source in sources:
                self._by_source[_key(source)].append(card)

    def sides(self, path: str) -> list[CardSide]:
        """Read a name as a whole first, so that "Fall Back" can be a card."""
        name = parse_picture_name(path)
        if not name.is_surely_back and (cards := self._called(name.stem)):
            return [CardSide(card, "front") for card in cards]
        if name.side and (cards := self._called(name.name)):
            return [CardSide(card, name.side) for card in cards]
        if name.side == "back" and name.is_generic:
            return [CardSide(None, "back")]
        return self._by_file.get(path, [])

    def _called(self, name: str) -> list[Card]:
        """Return the card with a name, or else those whose illustration has it."""
        if not (key := loose_name(name)):
            return []
        # Of cards with one name, each has an id of its own.
        if named := self._by_name.get(key):
            return [next((card for card in named if card.id == slug(name)), named[0])]
        return [
            card for card in self._by_source.get(key, ()) if self._illustration_key(card) == key
        ]

    def _illustration_key(self, card: Card) -> str:
        found = illustration_of(self._view, card, "front")
        return _key(found.wanted) if found else ""
