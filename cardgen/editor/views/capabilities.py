"""What the page can offer for any game: papers, printers, exports, and each element's settings."""

from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

from cardgen.api.export import options_of
from cardgen.api.options import chosen_paper
from cardgen.api.printers import printers
from cardgen.core.diagnostics import GameError
from cardgen.exports.shop_specs import shops
from cardgen.exports.targets import targets
from cardgen.game.schema.elements import ELEMENTS
from cardgen.game.schema.json_schema import schema_of
from cardgen.game.sizes import card_size, card_sizes, paper, papers
from cardgen.host import bundled
from cardgen.host.interface import Host, HostPath

# The page is set in the same fonts that come with cardgen.
FONT_FOLDER = bundled.ASSETS / "fonts"


def offerings(host: Host, usual_paper: str | None) -> dict[str, Any]:
    usual, shop_titles = (
        chosen_paper(host, usual_paper),
        {n: shop.title for n, shop in shops().items()},
    )
    return {
        "paper": usual.name,
        "papers": {each.name: each.title for each in (*map(paper, papers()), usual)},
        "sizes": {name: card_size(name).description for name in card_sizes()},
        "printers": dict(_printers(host)),
        "targets": {
            name: {"shop": shop_titles.get(name, ""), "options": options_of(make)}
            for name, make in targets().items()
        },
        "elements": _element_schemas(),
    }


def _printers(host: Host) -> Iterator[tuple[str, dict[str, str]]]:
    with suppress(GameError):  # Saving one tells of a file that cannot be read.
        for name, printer in printers(host).items():
            yield name, {"paper": printer.paper, "duplex": printer.duplex}


@cache
def _element_schemas() -> dict[str, Any]:
    return {kind: schema_of(model) for kind, model in ELEMENTS.items()}


def games_in(folder: HostPath) -> list[HostPath]:
    """The folder itself if it is a game, and those directly in it."""
    files = (each / bundled.GAME_FILE for each in (folder, *folder.children()))
    found = (file.parent.resolve() for file in files if file.is_file())
    return [each for each in found if not bundled.is_bundled_game(each)]
