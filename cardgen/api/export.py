"""Make one export target's pack, with the options that it takes."""

import inspect
from collections.abc import Callable, Mapping, Sequence
from itertools import starmap
from typing import Any, NamedTuple

from cardgen.api.check import PreflightResult, preflight, report_or_raise
from cardgen.api.load import load_decks
from cardgen.api.options import deck_print_settings, paper_or_default, parse_length
from cardgen.api.output_description import destination_for, game_output
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.core import limits
from cardgen.core.diagnostics import Diagnostic, UsageError, as_usage_error
from cardgen.core.messages import Message
from cardgen.core.units import number
from cardgen.exports.notes_and_index import earlier_card_files, with_notes_and_index
from cardgen.exports.registry import targets
from cardgen.exports.target import ExportTarget
from cardgen.game.model import Deck
from cardgen.host.interface import Host
from cardgen.host.output_folder import OutputFile, PendingOutput


class ExportResult(NamedTuple):
    """A pack, and the steps to use it."""

    output: PendingOutput
    steps: Sequence[Message]


class CheckedExport(NamedTuple):
    """A game that is laid out for a target. `changes` tell of decks left out or resized."""

    target: ExportTarget
    checked: PreflightResult
    changes: Sequence[Message]


def check_export(
    name: str,
    options: Mapping[str, Any],
    request: GameRequest,
    output: OutputRequest,
    listener: Listener,
) -> CheckedExport:
    """Report all that is wrong with a pack or missing from it, without making any of its files."""
    make, chosen = _find_target(name, options), load_decks(request)
    target, warnings = _make_target(make, options, request, list(chosen.sizes))
    listener.report(warnings)
    render_options, changes = target.render_options_by_deck(chosen.sizes)
    listener.report([*changes, *chosen.notes])
    checked = preflight(
        chosen.game, render_options, listener.progress, with_rulesheet=False, cache=request.cache
    )
    report_or_raise(checked.diagnostics_with(target.diagnostics(checked.proof)), output, listener)
    return CheckedExport(target, checked, [note.message for note in changes])


def export(
    name: str,
    options: Mapping[str, Any],
    request: GameRequest,
    output: OutputRequest,
    listener: Listener,
) -> ExportResult:
    """Make the pack of the target `name`. `options` has those that were given, as typed."""
    target, checked, changes = check_export(name, options, request, output, listener)
    proof, game = checked.proof, checked.proof.game
    subfolder = f"{name}-{proof.drawn[0].label}" if len(proof.drawn) == 1 else name
    destination = destination_for(game, output, subfolder)
    pack = target.pack(proof, destination.folder, listener.progress)
    if pack.is_tied_to_folder:
        where = Message("step-unpack-zip", folder=str(destination.folder.resolve()))
        pack = pack._replace(steps=[where, *pack.steps])
    listener.report(list(proof.resources.translator.new_notes(game.origin)))
    obsolete, superseded = earlier_card_files(destination.folder, name, proof)
    files = starmap(OutputFile, with_notes_and_index(pack, name, proof, changes))
    return ExportResult(game_output(checked, destination, files, obsolete, superseded), pack.steps)


def target_options(make: Callable[..., ExportTarget]) -> tuple[str, ...]:
    """Name a target's options. One whose field is `settings` takes all those of printed sheets."""
    fields = tuple(inspect.signature(make).parameters)
    return PrintRequest._fields if "settings" in fields else fields


def _find_target(name: str, options: Mapping[str, Any]) -> Callable[..., ExportTarget]:
    """Return what makes a target. Raise a UsageError for an option that it does not take."""
    known = targets()
    if name not in known:
        raise UsageError("export-target-unknown", name=name, known=list(known))
    make = known[name]
    if stray := next((option for option in options if option not in target_options(make)), None):
        takers = [other for other in known if stray in target_options(known[other])]
        option = stray.replace("_", "-")
        raise UsageError("export-option-unused", option=option, target=name, takers=takers)
    return make


def _make_target(
    make: Callable[..., ExportTarget],
    options: Mapping[str, Any],
    request: GameRequest,
    decks: Sequence[Deck],
) -> tuple[ExportTarget, list[Diagnostic]]:
    fields = inspect.signature(make).parameters
    if "settings" in fields:
        settings, warnings = deck_print_settings(request, PrintRequest(**options), decks)
        return make(settings), warnings
    values = {field: _parse_option(request.host, field, options.get(field)) for field in fields}
    return make(**{field: value for field, value in values.items() if value is not None}), []


def _parse_option(host: Host, option: str, typed: Any) -> Any:
    match option:
        case "paper":
            return paper_or_default(host, typed)
        case "bleed":
            return parse_length("bleed", typed)
        case "dpi" if typed is not None:
            with as_usage_error():
                return int(number(str(typed), limits.LEAST_DPI, limits.MOST_DPI))
        case "icc":
            return typed and host.path(str(typed))
        case "stock":
            return parse_length("stock", typed, 0.05, 5)
    return typed
