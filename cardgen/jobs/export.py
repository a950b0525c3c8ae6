"""Make one target's pack, with the options that it takes."""

import inspect
from collections.abc import Callable, Mapping
from pathlib import Path
from typing import Any

from cardgen.exports.pack_index import earlier_card_files, with_notes_and_index
from cardgen.exports.target import Target
from cardgen.exports.targets import targets
from cardgen.jobs.load import load_game
from cardgen.jobs.output.destination import destination_for
from cardgen.jobs.output.guarded_write import deliver
from cardgen.jobs.preflight import approve, preflight
from cardgen.jobs.requests import GameChoice, Listener, OutputChoice, PrintChoice
from cardgen.jobs.typed_options import chosen_length, chosen_paper, chosen_printing, chosen_sizes
from cardgen.phrases import suggest
from cardgen.problems import Problem, UsageError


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
    sizes, game = chosen_sizes(choice.sizes), load_game(choice)
    demands = target.demands(sizes or game.sizes)
    checked = preflight(game, demands, listener.progress, with_rulesheet=False)
    approve(checked, output, listener)
    (size,) = demands.sizes
    to = destination_for(game, output, listener, f"{name}-{size.name}")
    pack = target.pack(checked.proof, to.folder, listener.progress)
    # Cards that the deck no longer has are cleared away, unless they were made at another size.
    earlier, earlier_size = earlier_card_files(to.folder, name)
    files = with_notes_and_index(pack, name, game, size)
    clears = earlier if earlier_size == size.name else ()
    return to.folder, deliver(checked, files, to, listener, clears, earlier)


def _target(name: str, options: Mapping[str, Any]) -> tuple[Target, list[Problem]]:
    known = targets()
    if name not in known:
        raise UsageError(f'There is no target "{name}". {suggest(name, known)}')
    if stray := [option for option in options if option not in _options_of(known[name])]:
        takers = ", ".join(other for other in known if stray[0] in _options_of(known[other]))
        raise UsageError(f"--{stray[0]} does nothing for {name}. It is for: {takers}.")
    fields = inspect.signature(known[name]).parameters
    if "printing" in fields:
        printing, warnings = chosen_printing(PrintChoice(**options))
        return known[name](printing), warnings
    values = {field: _read(field, options.get(field)) for field in fields}
    return known[name](**{field: value for field, value in values.items() if value is not None}), []


def _options_of(make: Callable[..., Target]) -> tuple[str, ...]:
    """A target whose one field is `printing` takes all the options of printed sheets."""
    fields = tuple(inspect.signature(make).parameters)
    return PrintChoice._fields if "printing" in fields else fields


def _read(option: str, typed: Any) -> Any:
    match option:
        case "paper":
            return chosen_paper(typed)
        case "bleed":
            return chosen_length("--bleed", typed)
        case "stock":
            return chosen_length("--stock", typed, 0.05, 5)
    return typed
