"""Make the cards, the rulesheet, the manifest and the preview, all from one proof."""

from collections import Counter
from collections.abc import Collection, Iterator, Mapping, Sequence
from types import MappingProxyType
from typing import NamedTuple

from cardgen.api.check import PreflightResult, preflight, report_or_raise
from cardgen.api.load import load_decks
from cardgen.api.options import deck_print_settings, parse_card_list
from cardgen.api.output_description import destination_for, game_output
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core.checksums import checksum
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.messages import Message
from cardgen.core.origins import Origin
from cardgen.core.progress import Progress
from cardgen.game.model import Card
from cardgen.host.interface import HostPath
from cardgen.host.output_folder import OutputFile, PendingOutput
from cardgen.host.output_record import OutputCoverage
from cardgen.printing.card_sheets import plan_sheets, sheet_files
from cardgen.printing.manifest import BuiltFile, manifest_json
from cardgen.printing.settings import PrintSettings
from cardgen.printing.steps import printing_steps
from cardgen.proof.game_proof import Proof

PARTS = ("cards", "rules", "manifest", "preview")


class BuildResult(NamedTuple):
    """A build's output, with a few words on each file by name, and the steps to print any cards.

    `other_themes` are for someone who has chosen none, and may not know of them. In a reprint
    of what has changed, `outdated` names the cards to take out. `page_names` are by file, for
    those that hold cards.
    """

    output: PendingOutput
    title: str
    descriptions: dict[str, Message]
    steps: Sequence[Message] = ()
    other_themes: Sequence[str] = ()
    outdated: Sequence[Message] = ()
    page_names: Mapping[str, Sequence[str]] = MappingProxyType({})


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
    chosen = load_decks(request)
    settings, warnings = deck_print_settings(request, print_request, list(chosen.sizes))
    listener.report([*warnings, *chosen.notes])
    game, copies = chosen.game, parse_card_list(chosen.printed, cards)
    counts = Counter(card.deck for card in copies if "cards" in needed)
    for deck, sizes in chosen.sizes.items():
        for size in sizes if counts[deck.name] else ():
            plan_sheets(deck, size, settings, counts[deck.name])  # To refuse it before drawing.
    checked = preflight(
        game,
        chosen.render_options(settings.bleed or 0),
        listener.progress,
        with_rulesheet="rules" in needed,
        only=copies,
        cache=request.cache,
    )
    report_or_raise(checked.diagnostics_with(_unseen_art(checked.proof)), output, listener)
    if parts == {"rules"}:
        checked.require_rulesheet()
    rules = rulesheet_file(checked, settings, output, listener)
    proof, destination = checked.proof, destination_for(game, output)
    made: dict[str, list[BuiltFile]] = {}
    if "cards" in needed:
        prefix = "reprint" if is_beside_the_deck else "cards"
        made["cards"] = list(_card_sheets(proof, copies, settings, prefix, listener.progress))
    if rules:
        made["rules"] = [rules]
    if "preview" in needed:
        from cardgen.printing.preview_image import overview_png

        picture = overview_png(proof.drawn, copies)
        made["preview"] = [BuiltFile("preview.png", picture, Message("about-preview"))]
    if "manifest" in needed:
        made["manifest"] = _manifests(checked, copies, settings, made, parts, destination.folder)
    built = [(part, file) for part in made if part in parts for file in made[part]]
    extent = OutputCoverage(is_reprint=cards is not None)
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
    sheets = [file.sheets for file in made["cards"] if file.sheets]
    return result._replace(
        steps=printing_steps(sheets, game.note),
        other_themes=themes,
        page_names={file.name: file.page_names for file in sheets},
    )


def rulesheet_file(
    checked: PreflightResult, settings: PrintSettings, output: OutputRequest, listener: Listener
) -> BuiltFile | None:
    """Make the pages of the rulesheet, if preflight has read one."""
    if checked.rulesheet is None:
        return None
    from cardgen.rulesheet.pages import rulesheet_pages

    rules = rulesheet_pages(checked.rulesheet, settings.paper, checked.proof)
    report_or_raise(rules.diagnostics, output, listener)
    about = Message("about-rulesheet", pages=len(rules.pages))
    return BuiltFile(rules.file_name, rules.pdf(), about)


def _unseen_art(proof: Proof) -> list[Diagnostic]:
    """Point out pictures that --art has replaced, but that the chosen theme leaves out."""
    edition, drawn = proof.game.edition, proof.resources.pictures.paths()
    unseen = [name for name, file in proof.game.art.replaced.items() if file.path not in drawn]
    if not (edition.theme and unseen):
        return []
    origin = Origin(str(edition.art))
    return [Diagnostic.note("art-not-in-theme", origin, theme=edition.theme, names=unseen)]


def _card_sheets(
    proof: Proof, copies: Sequence[Card], settings: PrintSettings, prefix: str, progress: Progress
) -> Iterator[BuiltFile]:
    title, typesetter = proof.game.title, proof.resources.typesetter
    for drawn in proof.drawn:
        if own := [card for card in copies if card in drawn.fronts]:
            for file in sheet_files(title, drawn, own, settings, typesetter, prefix):
                yield BuiltFile(file.name, file.pdf(progress), file.about, file)


def _manifests(
    checked: PreflightResult,
    copies: Sequence[Card],
    settings: PrintSettings,
    made: Mapping[str, Sequence[BuiltFile]],
    parts: Collection[str],
    folder: HostPath,
) -> list[BuiltFile]:
    """Make the checklist and manifest.json.

    That lists the files of `parts`, and those of other parts that are up to date in `folder`.
    """
    from cardgen.printing.checklist import checklist_file

    proof, printed = checked.proof, [*made["cards"], *made.get("rules", ())]
    credits = checked.rulesheet.credits if checked.rulesheet else ()
    checklist = checklist_file(proof, copies, settings, printed, other_credits=credits)
    present = [
        file
        for part in made
        for file in made[part]
        if part in parts or (folder / file.name).has_checksum(checksum(file.data))
    ]
    data = manifest_json(proof.game, copies, [*present, checklist])
    return [checklist, BuiltFile("manifest.json", data, Message("about-manifest"))]
