"""Make one target's pack, with the options that it takes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from typing import Any, NamedTuple

from cardgen.api.load import load_decks
from cardgen.api.options import chosen_length, chosen_paper, chosen_printing
from cardgen.api.output.destination import destination_for
from cardgen.api.output.guarded_write import deliver
from cardgen.api.preflight import approve, preflight
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core import limits
from cardgen.core.diagnostics import (
    Diagnostic,
    as_usage_error,
    worded_usage_error,
)
from cardgen.core.messages import Message
from cardgen.core.phrases import suggest
from cardgen.core.units import number
from cardgen.exports.pack_index import earlier_card_files, with_notes_and_index
from cardgen.exports.target import Target
from cardgen.exports.targets import targets
from cardgen.host.interface import Host, HostPath


class ExportResult(NamedTuple):
    """Where a pack was written, and its `steps` and `is_tied_to_folder` as the Pack has them."""

    folder: HostPath
    files: list[HostPath]
    steps: Sequence[Message]
    is_tied_to_folder: bool


def export(
    name: str,
    options: Mapping[str, Any],
    choice: GameRequest,
    output: OutputRequest,
    listener: Listener,
) -> ExportResult:
    """The folder and its new files. `options` has those that were given, as they were typed."""
    target, warnings = _target(choice.host, name, options)
    listener.report(warnings)
    chosen = load_decks(choice)
    render_options, left_out = target.render_options_by_deck(chosen.sizes)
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
    written = deliver(checked, files, to, listener, clears, outdates)
    return ExportResult(to.folder, written, pack.steps, pack.is_tied_to_folder)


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
    if "settings" in fields:
        printing, warnings = chosen_printing(host, PrintRequest(**options))
        return known[name](printing), warnings
    values = {field: _read(host, field, options.get(field)) for field in fields}
    return known[name](**{field: value for field, value in values.items() if value is not None}), []


def options_of(make: Callable[..., Target]) -> tuple[str, ...]:
    """A target whose one field is `settings` takes all the options of printed sheets."""
    fields = tuple(inspect.signature(make).parameters)
    return PrintRequest._fields if "settings" in fields else fields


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
