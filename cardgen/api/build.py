"""The build: cards, rulesheet, manifest and preview, from one proof."""

from collections.abc import Collection, Iterator, Sequence
from functools import cached_property
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from cardgen.api.load import load_decks
from cardgen.api.options import chosen_copies, chosen_printing
from cardgen.api.output.destination import destination_for
from cardgen.api.output.guarded_write import OF_THE_RULES, deliver
from cardgen.api.preflight import Preflight, approve, preflight
from cardgen.api.requests import PARTS, GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, worded_diagnostic, worded_usage_error
from cardgen.core.messages import Message
from cardgen.core.phrases import listing
from cardgen.core.progress import Progress
from cardgen.game.model import Card, Game
from cardgen.host.interface import HostPath
from cardgen.printing.card_sheets import SheetFile, sheet_files
from cardgen.printing.manifest import BuiltFile, manifest_json
from cardgen.printing.settings import PrintSettings
from cardgen.proof.proof import Proof

if TYPE_CHECKING:
    from cardgen.rulesheet.pages import RulesheetPdf

# By convention, themes of these names print with less ink.
_LESS_INK = ("light", "ink-saver")


class BuildResult(NamedTuple):
    """`files` has a few words on each, by name.

    `steps` say how to print any cards, and `other_themes` how else they could look.
    """

    title: str
    folder: HostPath
    files: dict[str, Message]
    steps: list[Message]
    other_themes: str = ""


def build(
    choice: GameRequest,
    print_choice: PrintRequest,
    output: OutputRequest,
    listener: Listener,
    parts: Collection[str] | None = None,
    cards: str | None = None,
) -> BuildResult:
    """Make the `parts`, or all of them. `cards` asks for a reprint of just those.

    In the game's own folder a reprint is sheets alone, under names of their own.
    """
    is_beside_the_deck = cards is not None and not output.folder
    parts = parts or (("cards",) if is_beside_the_deck else PARTS)
    if is_beside_the_deck and {*parts} != {"cards"}:
        raise worded_usage_error(
            "A reprint is only cards. Drop --only, or give it a folder with --out."
        )
    printing, warnings = chosen_printing(choice.host, print_choice)
    listener.report(warnings)
    chosen = load_decks(choice)
    listener.report(chosen.notes)
    game, copies = chosen.game, chosen_copies(chosen.printed, cards)
    for size in chain(*chosen.sizes.values()) if {"cards", "manifest"} & {*parts} else ():
        printing.arrangement(size)  # Refuses a card too large for the paper, before it is drawn.
    render_options = chosen.render_options(printing.bleed or 0)
    with_rules = "rules" in parts or "manifest" in parts
    checked = preflight(
        game,
        render_options,
        listener.progress,
        with_rulesheet=with_rules,
        only=copies,
        earlier=choice.pictures,
    )
    approve(checked.also(_unseen_art(checked.proof)), output, listener)
    if {*parts} == {"rules"}:
        checked.needed_rulesheet()
    to = destination_for(game, output, listener)
    kind = "reprint" if is_beside_the_deck else "cards"
    documents = _Documents(checked, printing, copies, kind, listener.progress)
    files = _files(documents, parts, to.folder)
    if pages := documents.rulesheet_pdf:
        approve(checked._replace(diagnostics=pages.diagnostics), output, listener)
    of_cards = [file.name for file in files if not file.name.startswith(OF_THE_RULES)]
    extents = {} if cards is None else dict.fromkeys(of_cards, "a reprint")
    deliver(checked, ((file.name, file.data) for file in files), to, listener, extents=extents)
    about = {file.name: file.about for file in files}
    if "cards" not in parts:
        return BuildResult(game.title, to.folder, about, [])
    return BuildResult(game.title, to.folder, about, printing.steps(game.note), _other_themes(game))


def card_sheets(
    proof: Proof, copies: Sequence[Card], printing: PrintSettings, kind: str
) -> Iterator[SheetFile]:
    title, typesetter = proof.game.title, proof.resources.typesetter
    for drawn in proof.drawn:
        if own := [card for card in copies if card in drawn.fronts]:
            yield from sheet_files(title, drawn, own, printing, typesetter, kind)


def _unseen_art(proof: Proof) -> list[Diagnostic]:
    """A theme may leave out the very pictures that --art has replaced."""
    theme, drawn = proof.game.edition.theme, proof.resources.pictures.paths()
    unseen = [name for name, file in proof.game.art.replaced.items() if file.path not in drawn]
    if not (theme and unseen):
        return []
    cause = f'in the theme "{theme}", nothing in this build shows {listing(unseen)}'
    return [
        worded_diagnostic("note", cause, "Try it without --theme.", str(proof.game.edition.art))
    ]


def _other_themes(game: Game) -> str:
    """For someone who has chosen none, and may not know of them."""
    names = [name for name in game.themes if name != "default" and not game.edition.theme]
    savers = " or ".join(f"--theme {name}" for name in _LESS_INK if name in names)
    rest = listing(name for name in names if name not in _LESS_INK)
    sentences = savers and f"To use less ink, add {savers}.", rest and f"Other themes: {rest}."
    return " ".join(filter(None, sentences))


class _Documents:
    """Each is made only if it is asked for, and imports what it needs only then."""

    def __init__(
        self,
        checked: Preflight,
        printing: PrintSettings,
        copies: Sequence[Card],
        kind: str,
        progress: Progress,
    ) -> None:
        self._proof, self._rulesheet = checked.proof, checked.rulesheet
        self._printing, self._copies, self._progress = printing, copies, progress
        self._kind = kind

    def cards(self) -> Iterator[BuiltFile]:
        for file in card_sheets(self._proof, self._copies, self._printing, self._kind):
            yield BuiltFile(file.name, file.pdf(self._progress), file.about, file)

    @cached_property
    def rulesheet_pdf(self) -> "RulesheetPdf | None":
        if not self._rulesheet:
            return None
        from cardgen.rulesheet.pages import rulesheet_pages

        return rulesheet_pages(self._rulesheet, self._printing.paper, self._proof)

    def rules(self) -> Iterator[BuiltFile]:
        if pages := self.rulesheet_pdf:
            about = Message("about-rulesheet", pages=len(pages.pages))
            yield BuiltFile(pages.file_name, pages.pdf(), about)

    def preview(self) -> Iterator[BuiltFile]:
        from cardgen.printing.overview import overview_png

        picture = overview_png(self._proof.drawn, self._copies)
        yield BuiltFile("preview.png", picture, Message("about-preview"))

    def checklist(self, files: Sequence[BuiltFile]) -> BuiltFile:
        from cardgen.printing.checklist import checklist_pdf

        game, printing, proof = self._proof.game, self._printing, self._proof
        steps = printing.steps(game.note)
        pdf = checklist_pdf(game.title, steps, files, proof, self._copies, printing.paper)
        return BuiltFile("manifest.pdf", pdf, Message("about-checklist"))

    def manifest(self, files: Sequence[BuiltFile]) -> BuiltFile:
        data = manifest_json(self._proof.game, self._copies, files)
        return BuiltFile("manifest.json", data, Message("about-manifest"))


def _files(documents: _Documents, parts: Collection[str], folder: HostPath) -> list[BuiltFile]:
    """A manifest made by itself lists the files in `folder` that are still up to date."""
    makers = {"cards": documents.cards, "rules": documents.rules, "preview": documents.preview}
    listed = "manifest" in parts
    made = [(part, file) for part in makers if part in parts or listed for file in makers[part]()]
    files = [file for part, file in made if part in parts]
    if not listed:
        return files
    present = [file for part, file in made if part in parts or _is_in(folder, file)]
    checklist = documents.checklist([file for _, file in made if file.name.endswith(".pdf")])
    return [*files, checklist, documents.manifest([*present, checklist])]


def _is_in(folder: HostPath, file: BuiltFile) -> bool:
    return (folder / file.name).has_checksum(checksum(file.data))
