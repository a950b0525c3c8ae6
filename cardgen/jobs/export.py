"""Make one target's pack, with the options that it takes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from pathlib import Path
from typing import Any

from cardgen import limits
from cardgen.card_shapes.card_shape import CardSize
from cardgen.exports.pack_index import earlier_card_files, with_notes_and_index
from cardgen.exports.target import Target
from cardgen.exports.targets import targets
from cardgen.game.model import Deck
from cardgen.jobs.load import load_decks
from cardgen.jobs.output.destination import destination_for
from cardgen.jobs.output.guarded_write import deliver
from cardgen.jobs.preflight import approve, preflight
from cardgen.jobs.requests import GameChoice, Listener, OutputChoice, PrintChoice
from cardgen.jobs.typed_options import chosen_length, chosen_paper, chosen_printing
from cardgen.phrases import suggest
from cardgen.problems import Problem, UsageError, as_usage_error
from cardgen.proof.draw_and_check import Demands
from cardgen.units import number


def export(
    name: str,
    options: Mapping[str, Any],
    choice: GameChoice,
    output: OutputChoice,
    listener: Listener,
) -> tuple[Path, list[Path]]:
    """The folder and its new files. `options` has those that were given, as they were typed."""
    target, warnings = _target(name, options)
    listener.report(warnings)
    chosen = load_decks(choice)
    demands, left_out = _demands(target, chosen.sizes)
    listener.report([*chosen.notes, *left_out])
    checked = preflight(
        chosen.game, demands, listener.progress, with_rulesheet=False, earlier=choice.pictures
    )
    proof = checked.proof
    approve(checked.also(target.problems(proof)), output, listener)
    usual_folder = f"{name}-{proof.drawn[0].label}" if len(proof.drawn) == 1 else name
    to = destination_for(chosen.game, output, listener, usual_folder)
    pack = target.pack(proof, to.folder, listener.progress)
    listener.report(list(proof.materials.wording.new_notes(chosen.game.origin)))
    clears, outdates = earlier_card_files(to.folder, name, proof)
    files = with_notes_and_index(pack, name, proof)
    return to.folder, deliver(checked, files, to, listener, clears, outdates)


def _demands(
    target: Target, sizes: Mapping[Deck, Sequence[CardSize]]
) -> tuple[dict[Deck, Demands], list[Problem]]:
    """Of the decks that the target takes. The others are named, unless it takes none."""
    demands, refusals = {}, {}
    for deck, own in sizes.items():
        try:
            demands[deck] = target.demands(own)
        except UsageError as error:
            refusals[deck.name] = error
    if not demands:
        each = (f'the deck "{deck}": {why}' for deck, why in refusals.items())
        raise UsageError("\n".join(each)) if len(refusals) > 1 else next(iter(refusals.values()))
    return demands, [
        Problem("note", f'the deck "{deck}" is left out', str(why))
        for deck, why in refusals.items()
    ]


def _target(name: str, options: Mapping[str, Any]) -> tuple[Target, list[Problem]]:
    known = targets()
    if name not in known:
        raise UsageError(f'There is no target "{name}". {suggest(name, known)}')
    if stray := [option for option in options if option not in options_of(known[name])]:
        takers = ", ".join(other for other in known if stray[0] in options_of(known[other]))
        remedy = f"It is for: {takers}." if takers else "No target takes it."
        raise UsageError(f"--{stray[0].replace('_', '-')} does nothing for {name}. {remedy}")
    fields = inspect.signature(known[name]).parameters
    if "printing" in fields:
        printing, warnings = chosen_printing(PrintChoice(**options))
        return known[name](printing), warnings
    values = {field: _read(field, options.get(field)) for field in fields}
    return known[name](**{field: value for field, value in values.items() if value is not None}), []


def options_of(make: Callable[..., Target]) -> tuple[str, ...]:
    """A target whose one field is `printing` takes all the options of printed sheets."""
    fields = tuple(inspect.signature(make).parameters)
    return PrintChoice._fields if "printing" in fields else fields


def _read(option: str, typed: Any) -> Any:
    match option:
        case "paper":
            return chosen_paper(typed)
        case "bleed":
            return chosen_length("--bleed", typed)
        case "dpi" if typed is not None:
            with as_usage_error():
                return int(number(str(typed), limits.LEAST_DPI, limits.MOST_DPI))
        case "icc":
            return typed and Path(typed)
        case "stock":
            return chosen_length("--stock", typed, 0.05, 5)
    return typed
