"""Describe what the page can offer for any game: papers, printers, exports and elements."""

from contextlib import suppress
from functools import cache
from typing import Any, get_args

from cardgen.api.export import target_options
from cardgen.api.options import paper_or_default
from cardgen.api.printers import read_printers
from cardgen.core.diagnostics import GameError
from cardgen.editor.views.deck_summary import describe_size
from cardgen.exports.registry import targets
from cardgen.exports.shops import shops
from cardgen.game.schema.places import Place, capacity
from cardgen.game.sizes import card_size, card_sizes, paper_size, paper_sizes
from cardgen.host.interface import Host
from cardgen.layout.elements.registry import ELEMENTS
from cardgen.scaffold.designs.catalogue import design_names, read_design


def describe_capabilities(host: Host, paper_name: str | None) -> dict[str, Any]:
    default_paper = paper_or_default(host, paper_name)
    shop_titles = {name: shop.title for name, shop in shops().items()}
    return {
        "paper": default_paper.name,
        "papers": {
            each.name: each.title for each in (*map(paper_size, paper_sizes()), default_paper)
        },
        "sizes": {name: card_size(name).description for name in card_sizes()},
        "namedSizes": [describe_size(card_size(name)) for name in card_sizes()],
        "designs": [
            {"name": design.name, "title": design.title, "summary": design.summary}
            for design in map(read_design, design_names())
        ],
        "capacities": {place: capacity(place) for place in get_args(Place)},
        "targets": {
            name: {"shop": shop_titles.get(name, ""), "options": target_options(make)}
            for name, make in targets().items()
        },
        "elements": _element_schemas(),
        "newElements": _new_elements(),
    }


def describe_printers(host: Host) -> dict[str, dict[str, str]]:
    with suppress(GameError):  # An unreadable file of printers is reported when one is saved.
        return {
            name: {"paper": paper, "duplex": duplex, "correction": correction.description.text()}
            for name, (correction, paper, duplex) in read_printers(host).items()
        }
    return {}


@cache
def _element_schemas() -> dict[str, Any]:
    return {
        kind: model.model_json_schema() | {"mainSettings": model.main_settings}
        for kind, model in ELEMENTS.items()
    }


def _new_elements() -> list[str]:
    """List the kinds of element that the studio can add, in the order of their buttons."""
    positions = {kind: model.preset.position for kind, model in ELEMENTS.items() if model.preset}
    return sorted(positions, key=positions.__getitem__)
