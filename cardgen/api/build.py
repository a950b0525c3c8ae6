"""Make the cards, the rulesheet, the manifest and the preview, all from one proof."""

from collections.abc import Collection, Iterator, Sequence
from dataclasses import dataclass
from itertools import chain
from typing import TYPE_CHECKING, NamedTuple

from cardgen.api.check import Preflight, preflight, report_or_raise
from cardgen.api.load import load_decks
from cardgen.api.options import parse_card_list, print_settings
from cardgen.api.output import destination_for, game_output
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.progress import Progress
from cardgen.game.model import Card
from cardgen.host.interface import HostPath
from cardgen.host.output_folder import Output, OutputFile
from cardgen.host.output_record import Extent
from cardgen.printing.card_sheets import sheet_files
from cardgen.printing.manifest import BuiltFile, manifest_json
from cardgen.printing.settings import PrintSettings
from cardgen.proof.drawn_game import Proof

if TYPE_CHECKING:
    from cardgen.rulesheet.pages import RulesheetPdf

PARTS = ("cards", "rules", "manifest", "preview")


class BuildResult(NamedTuple):
    """A build's output, with a few words on each file by name, and the steps to print any cards.

    `other_themes` are for someone who has chosen none, and may not know of them.
    """

    output: Output
    title: str
    descriptions: dict[str, Message]
    steps: Sequence[Message] = ()
    other_themes: Sequence[str] = ()


def build(
    request: GameRequest,
    print_request: PrintRequest,
    output: OutputRequest,
    listener: Listener,
    parts: Collection[str] | None = None,
    cards: str | None = None,
) -> BuildResult:
    """Make the `parts`, or all of them. `cards` asks for a reprint of just those.

    In the game's own output folder a reprint is sheets alone, under names of their own.
    """
    is_beside_the_deck = cards is not None and not output.folder
    parts = set(parts or (("cards",) if is_beside_the_deck else PARTS))
    if is_beside_the_deck and parts != {"cards"}:
        raise UsageError("reprint-only-cards")
    # A manifest lists every part, so it needs them all made, even those that are not written.
    needed = set(PARTS) if "manifest" in parts else parts
    settings, warnings = print_settings(request.host, print_request)
    listener.report(warnings)
    chosen = load_decks(request)
    listener.report(chosen.notes)
    game, copies = chosen.game, parse_card_list(chosen.printed, cards)
    for size in chain(*chosen.sizes.values()) if "cards" in needed else ():
        settings.arrangement(size)  # This refuses a card too large for the paper, before drawing.
    checked = preflight(
        game,
        chosen.render_options(settings.bleed or 0),
        listener.progress,
        with_rulesheet="rules" in needed,
        only=copies,
        earlier=request.pictures,
    )
    report_or_raise(checked.diagnostics_with(_unseen_art(checked.proof)), output, listener)
    if parts == {"rules"}:
        checked.require_rulesheet()
    rules = _rules_pdf(checked, settings)
    report_or_raise(rules.diagnostics if rules else (), output, listener)
    destination = destination_for(game, output)
    prefix = "reprint" if is_beside_the_deck else "cards"
    builder = _Builder(checked.proof, rules, settings, copies, prefix, listener.progress)
    built = builder.files(parts, needed, destination.folder)
    extent = Extent(is_reprint=cards is not None)
    files = [
        OutputFile(file.name, file.data, is_rules=True)
        if part == "rules"
        else OutputFile(file.name, file.data, extent=extent)
        for part, file in built
    ]
    descriptions = {file.name: file.about for _, file in built}
    result = BuildResult(game_output(checked, destination, files), game.title, descriptions)
    if "cards" not in parts:
        return result
    themes = [] if game.edition.theme else [name for name in game.themes if name != "default"]
    return result._replace(steps=settings.steps(game.note), other_themes=themes)


def _unseen_art(proof: Proof) -> list[Diagnostic]:
    """Point out pictures that --art has replaced, but that the chosen theme leaves out."""
    edition, drawn = proof.game.edition, proof.resources.pictures.paths()
    unseen = [name for name, file in proof.game.art.replaced.items() if file.path not in drawn]
    if not (edition.theme and unseen):
        return []
    origin = Origin(str(edition.art))
    return [Diagnostic.note("art-not-in-theme", origin, theme=edition.theme, names=unseen)]


def _rules_pdf(checked: Preflight, settings: PrintSettings) -> "RulesheetPdf | None":
    if checked.rulesheet is None:
        return None
    from cardgen.rulesheet.pages import rulesheet_pages

    return rulesheet_pages(checked.rulesheet, settings.paper, checked.proof)


@dataclass(frozen=True)
class _Builder:
    """The maker of each part's files. A part imports what it needs only when it is made."""

    proof: Proof
    rules: "RulesheetPdf | None"
    settings: PrintSettings
    copies: Sequence[Card]
    sheet_prefix: str
    progress: Progress

    def files(
        self, parts: Collection[str], needed: Collection[str], folder: HostPath
    ) -> list[tuple[str, BuiltFile]]:
        """Return the files of `parts`, each with its part.

        A manifest also lists the other parts' files that are in `folder` and still up to date.
        """
        makers = {"cards": self._cards, "rules": self._rules, "preview": self._preview}
        made = [(part, file) for part in makers if part in needed for file in makers[part]()]
        wanted = [(part, file) for part, file in made if part in parts]
        if "manifest" not in parts:
            return wanted
        present = [
            file
            for part, file in made
            if part in parts or (folder / file.name).has_checksum(checksum(file.data))
        ]
        checklist = self._checklist([file for part, file in made if part != "preview"])
        data = manifest_json(self.proof.game, self.copies, [*present, checklist])
        manifest = BuiltFile("manifest.json", data, Message("about-manifest"))
        return [*wanted, ("manifest", checklist), ("manifest", manifest)]

    def _cards(self) -> Iterator[BuiltFile]:
        title, typesetter = self.proof.game.title, self.proof.resources.typesetter
        for drawn in self.proof.drawn:
            if own := [card for card in self.copies if card in drawn.fronts]:
                sheets = sheet_files(
                    title, drawn, own, self.settings, typesetter, self.sheet_prefix
                )
                for file in sheets:
                    yield BuiltFile(file.name, file.pdf(self.progress), file.about, file)

    def _rules(self) -> Iterator[BuiltFile]:
        if self.rules:
            about = Message("about-rulesheet", pages=len(self.rules.pages))
            yield BuiltFile(self.rules.file_name, self.rules.pdf(), about)

    def _preview(self) -> Iterator[BuiltFile]:
        from cardgen.printing.overview import overview_png

        picture = overview_png(self.proof.drawn, self.copies)
        yield BuiltFile("preview.png", picture, Message("about-preview"))

    def _checklist(self, to_print: Sequence[BuiltFile]) -> BuiltFile:
        from cardgen.printing.checklist import checklist_pdf

        game, paper = self.proof.game, self.settings.paper
        steps = self.settings.steps(game.note)
        pdf = checklist_pdf(game.title, steps, to_print, self.proof, self.copies, paper)
        return BuiltFile("manifest.pdf", pdf, Message("about-checklist"))
