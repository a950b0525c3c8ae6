"""Name a download so that it can be told from any other in a folder of downloads."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from cardgen.core.file_names import portable_name, slug
from cardgen.game.model import Game

# File systems allow 255 bytes. This leaves room for an ending, and for a browser's " (2)".
_MOST_BYTES = 200
_KIND_WORDS = {
    "changed": "changed-cards",
    "everything": "cards-and-rules",
    "everything:changed": "changed-cards-and-rules",
    "rules:pdf": "rules",
    "rules:html": "rules",
}
_DUPLEX_WORDS = {"long": "", "short": "short-edge", "manual": "fed-again", "none": "fronts-only"}
_OPTION_WORDS = {
    "cards": "reprint",
    "paper": "{}",
    "back_order": "backs-{}",
    "printer": "for-{}",
    "bleed": "bleed-{}",
    "gap": "gap-{}",
    "offset": "backs-moved",
    "dpi": "{}dpi",
    "stock": "stock-{}",
    "sleeves": "sleeved",
    "nearest_sizes": "nearest-sizes",
    "icc": "shop-profile",
    "url": "online",
}


def download_stem(kind: str, options: Mapping[str, Any], game: Game, chosen: Sequence[str]) -> str:
    """Return a name without its ending, such as "shelldry-round-ink-saver-cards-a4".

    `chosen` are the decks and the size that were asked for.
    """
    what = _KIND_WORDS.get(kind) or kind.removeprefix("export:")
    if not game.has_rulesheet:
        what = what.replace("and-rules", "and-checklist")
    words = [*(() if kind == "calibration" else _game_words(game, chosen)), what]
    words += (form.format(options[key]) for key, form in _OPTION_WORDS.items() if key in options)
    words.append(_DUPLEX_WORDS.get(duplex := options.get("duplex", ""), duplex))
    stem = "-".join(filter(None, map(slug, words)))
    return portable_name(stem.encode()[:_MOST_BYTES].decode(errors="ignore"))


def _game_words(game: Game, chosen: Sequence[str]) -> Iterator[str]:
    # A copy keeps its title, but has a folder such as "my-shelldry".
    yield game.name if slug(game.title) in game.name else game.title
    yield from chosen
    yield game.edition.theme or ""
    yield game.language.code if game.language.is_translation else ""
