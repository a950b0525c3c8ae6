"""Make one target's pack, with the options that it takes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any

from cardgen.api.load import load_decks
from cardgen.api.options import chosen_length, chosen_paper, chosen_printing
from cardgen.api.output.destination import destination_for
from cardgen.api.output.guarded_write import deliver
from cardgen.api.preflight import approve, preflight
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core import limits
from cardgen.core.diagnostics import (
    Diagnostic,
    UsageError,
    as_usage_error,
    worded_diagnostic,
    worded_usage_error,
)
from cardgen.core.phrases import suggest
from cardgen.core.shapes.card_shape import CardSize
from cardgen.core.units import number
from cardgen.exports.pack_index import earlier_card_files, with_notes_and_index
from cardgen.exports.target import Target
from cardgen.exports.targets import targets
from cardgen.game.model import Deck
from cardgen.host.interface import Host, HostPath
from cardgen.proof.proof import RenderOptions


def export(
    name: str,
    options: Mapping[str, Any],
    choice: GameRequest,
    output: OutputRequest,
    listener: Listener,
) -> tuple[HostPath, list[HostPath]]:
    """The folder and its new files. `options` has those that were given, as they were typed."""
    target, warnings = _target(choice.host, name, options)
    listener.report(warnings)
    chosen = load_decks(choice)
    render_options, left_out = _render_options(target, chosen.sizes)
    listener.report([*chosen.notes, *left_out])
    checked = preflight(
        chosen.game,
        render_options,
        listener.progress,
        with_rulesheet=False,
        earlier=choice.pictures,
    )
    proof = checked.proof
    approve(checked.also(target.diagnostics(proof)), output, listener)
    usual_folder = f"{name}-{proof.drawn[0].label}" if len(proof.drawn) == 1 else name
    to = destination_for(chosen.game, output, listener, usual_folder)
    pack = target.pack(proof, to.folder, listener.progress)
    listener.report(list(proof.resources.wording.new_notes(chosen.game.origin)))
    clears, outdates = earlier_card_files(to.folder, name, proof)
    files = with_notes_and_index(pack, name, proof)
    return to.folder, deliver(checked, files, to, listener, clears, outdates)


def _render_options(
    target: Target, sizes: Mapping[Deck, Sequence[CardSize]]
) -> tuple[dict[Deck, RenderOptions], list[Diagnostic]]:
    """Of the decks that the target takes. The others are named, unless it takes none."""
    render_options, refusals = {}, {}
    for deck, own in sizes.items():
        try:
            render_options[deck] = target.render_options(own)
        except UsageError as error:
            refusals[deck.name] = error
    if not render_options:
        each = (f'the deck "{deck}": {why}' for deck, why in refusals.items())
        raise (
            worded_usage_error("\n".join(each))
            if len(refusals) > 1
            else next(iter(refusals.values()))
        )
    return render_options, [
        worded_diagnostic("note", f'the deck "{deck}" is left out', str(why))
        for deck, why in refusals.items()
    ]


def _target(host: Host, name: str, options: Mapping[str, Any]) -> tuple[Target, list[Diagnostic]]:
    known = targets()
    if name not in known:
        raise worded_usage_error(f'There is no target "{name}". {suggest(name, known)}')
    if stray := [option for option in options if option not in options_of(known[name])]:
        takers = ", ".join(other for other in known if stray[0] in options_of(known[other]))
        remedy = f"It is for: {takers}." if takers else "No target takes it."
        raise worded_usage_error(
            f"--{stray[0].replace('_', '-')} does nothing for {name}. {remedy}"
        )
    fields = inspect.signature(known[name]).parameters
    if "printing" in fields:
        printing, warnings = chosen_printing(host, PrintRequest(**options))
        return known[name](printing), warnings
    values = {field: _read(host, field, options.get(field)) for field in fields}
    return known[name](**{field: value for field, value in values.items() if value is not None}), []


def options_of(make: Callable[..., Target]) -> tuple[str, ...]:
    """A target whose one field is `printing` takes all the options of printed sheets."""
    fields = tuple(inspect.signature(make).parameters)
    return PrintRequest._fields if "printing" in fields else fields


def _read(host: Host, option: str, typed: Any) -> Any:
    match option:
        case "paper":
            return chosen_paper(host, typed)
        case "bleed":
            return chosen_length("--bleed", typed)
        case "dpi" if typed is not None:
            with as_usage_error():
                return int(number(str(typed), limits.LEAST_DPI, limits.MOST_DPI))
        case "icc":
            return typed and host.path(str(typed))
        case "stock":
            return chosen_length("--stock", typed, 0.05, 5)
    return typed
