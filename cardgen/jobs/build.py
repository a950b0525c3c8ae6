"""The build: cards, rulesheet, manifest and preview, from one proof."""

from collections import Counter
from collections.abc import Collection, Iterator, Sequence
from pathlib import Path
from typing import Literal, NamedTuple

from cardgen import limits
from cardgen.documents.card_sheets import SheetFile, sheet_files
from cardgen.documents.manifest import Written, manifest_json
from cardgen.documents.printing import Printing
from cardgen.game.model import Card, Game, card_named
from cardgen.jobs.output.delivery import Destination, deliver
from cardgen.problems import Fault, Problem, UsageError, wrong_call
from cardgen.progress import Progress, unwatched
from cardgen.proof.proof import Proof
from cardgen.units import number

Part = Literal["cards", "rules", "manifest", "preview"]
PARTS: tuple[Part, ...] = ("cards", "rules", "manifest", "preview")


class Job(NamedTuple):
    """`cards` has one entry for each copy to print."""

    proof: Proof
    printing: Printing
    cards: Sequence[Card]
    progress: Progress = unwatched

    def sheets(self) -> list[SheetFile]:
        kit, decks = self.proof.kit, self.proof.decks
        return [
            file for deck in decks for file in sheet_files(kit, deck, self.cards, self.printing)
        ]


def chosen_cards(game: Game, wanted: str | None = None) -> list[Card]:
    """Every copy of the cards named, or of all cards. "iron:1" asks for one copy."""
    if wanted is None:
        return [card for card in game.printed for _ in range(card.count)]
    copies = Counter[Card]()
    with wrong_call():
        for card, count in _named(game.printed, wanted.split(",")):
            copies[card] += count
    if not copies.total():
        raise UsageError("That is no cards at all. Ask for one copy or more.")
    return list(copies.elements())


def _named(cards: Sequence[Card], parts: list[str]) -> Iterator[tuple[Card, int]]:
    """A name may have commas in it, so the longest run of parts that is a name wins."""
    most = 1 + max(card.name.count(",") for card in cards)
    while parts:
        for length in range(min(most, len(parts)), 0, -1):
            try:
                yield _copies(cards, ",".join(parts[:length]))
                break
            except Fault:
                if length == 1:
                    raise
        parts = parts[length:]


def _copies(cards: Sequence[Card], typed: str) -> tuple[Card, int]:
    name, _, count = typed.rpartition(":")
    try:
        return (card := card_named(cards, typed)), card.count
    except Fault:
        if not (name and count.strip().isdecimal()):
            raise
    return card_named(cards, name), int(number(count, 0, limits.COPIES))


def write_build(
    job: Job, parts: Collection[Part], to: Destination
) -> tuple[list[Written], Sequence[Problem]]:
    """The files, and the notes on putting them in place."""
    files = _files(job, parts, to.folder)
    return files, deliver(job.proof.kit, ((file.name, file.data) for file in files), to).notes


def _files(job: Job, parts: Collection[Part], folder: Path) -> list[Written]:
    """A manifest made by itself lists the files in `folder` that are still up to date."""
    listed = "manifest" in parts
    made = [
        (part, file)
        for part, make in (("cards", _cards), ("rules", _rules), ("preview", _preview))
        if part in parts or listed
        for file in make(job)
    ]
    files = [file for part, file in made if part in parts]
    if not listed:
        return files
    from cardgen.documents.checklist import checklist_pdf

    present = [file for part, file in made if part in parts or _is_in(folder, file)]
    printable = [file for _, file in made if file.name.endswith(".pdf")]
    checklist = Written("manifest.pdf", checklist_pdf(*job[:3], printable), "a checklist")
    manifest = manifest_json(job.proof.game, job.cards, [*present, checklist])
    return [*files, checklist, Written("manifest.json", manifest, "the same for programs")]


def _is_in(folder: Path, file: Written) -> bool:
    return (folder / file.name).is_file() and (folder / file.name).read_bytes() == file.data


def _cards(job: Job) -> Iterator[Written]:
    for file in job.sheets():
        yield Written(file.name, file.pdf(job.progress), file.about, file)


def _rules(job: Job) -> Iterator[Written]:
    if job.proof.rulesheet:
        from cardgen.rulesheet.pages import rulesheet_pdf

        yield rulesheet_pdf(job.proof.kit, job.proof.rulesheet, job.printing.paper)


def _preview(job: Job) -> Iterator[Written]:
    from cardgen.documents.overview import overview_png

    yield Written("preview.png", overview_png(job.proof.decks, job.cards), "the deck at a glance")
