"""Tell what belongs to a game's present design from what the user has added to the game."""

from collections.abc import Collection, Iterator, Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import Any, NamedTuple

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.core.file_kinds import without_fragment
from cardgen.editor.edits.designs.design_draft import SIDES, DesignDraft
from cardgen.editor.loaded.faces import BOX_FACES
from cardgen.editor.loaded.placed_decks import PlacedDeck, design_of
from cardgen.editor.loaded.translations import rulesheet_texts
from cardgen.game.layout_tables import (
    Table,
    Tables,
    ancestors,
    links,
    reached,
    texts_in,
    words_in,
)
from cardgen.game.themes import BUILT_IN_COLORS, BUILT_IN_FONTS
from cardgen.host import bundled
from cardgen.scaffold.designs.binding import is_own
from cardgen.scaffold.designs.places import PALETTE

_NAMED = ("colors", "fonts")


class Follower(NamedTuple):
    """A layout that rows name: the deck and the side that it is to extend, and what it adds."""

    deck: str
    side: str
    elements: Table


class ReplacedParts:
    """What goes when some decks get another design, which sets the `rulesheet` keys given.

    `layouts` are all that those decks, the box and the masthead are drawn with. Of them, the
    `removed_layouts` are needed by nothing else. `of_cards` are those that rows name.
    """

    def __init__(
        self, draft: DesignDraft, decks: Sequence[PlacedDeck], rulesheet: Collection[str] = ()
    ) -> None:
        self._draft, self._edit, self._decks = draft, draft.edit, decks
        self._tables = tables = dict(draft.layouts)
        self.design, spec = design_of(draft.edit.view), draft.edit.view.definition.spec
        self._written: Mapping[str, Any] = self.design.game if self.design else {}
        keys = {*rulesheet, *self._written.get("rulesheet", ()), "masthead", "masthead_height"}
        sheet = spec.rulesheet_settings
        self.rulesheet = sheet.model_dump(include=keys - {"file"}, exclude_unset=True)
        self.styles = {
            name: style.model_dump(exclude_unset=True)
            for name, style in spec.styles.items()
            if name in self._written.get("styles", ())
        }
        self._sides = dict(self._layouts_of_cards())
        roots = [name for deck in decks for name in draft.sides[deck.name].values()]
        roots += (*texts_in(spec.box.model_dump()), *texts_in(self.rulesheet), *self._sides)
        self.layouts = reached(roots, tables)
        others = draft.roots([deck.name for deck in decks], (*BOX_FACES, *self.rulesheet))
        others |= {*self._of_reference_cards(), *(tables.keys() - self.layouts.keys())}
        self._staying = reached(others, tables)
        self.removed_layouts = [name for name in self.layouts if name not in self._staying]
        self.of_cards = [name for name in self._sides if name not in self._staying]

    def follower(self, name: str) -> Follower:
        """Keep what a card has added to a side. Its changes to the old elements mean nothing."""
        table = self._tables[name]
        added = {
            key: value
            for key, value in table.items()
            if isinstance(value, dict) and "type" in value and "extends" in table
            if not any(links(value)) and not value.keys() & {"before", "after"}
            # A card's own picture goes into the design's place for it.
            if not str(value.get("src")).endswith("-photo")
        }
        return Follower(*self._sides[name], added)

    @cached_property
    def art(self) -> list[str]:
        """The design's own pictures, but for any that the user has put somewhere else."""
        cells = (cell for card in self._edit.game.printed for cell in card.cells.values())
        texts = [*{*cells}, *rulesheet_texts(self._edit.view).values()]
        used, design = self._words | set(words_in(texts)), self.design
        own = (
            name for name in self._written.get("art", ()) if design and is_own(name, design.name)
        )
        return [name for name in own if name in self._edit.game.art.named and name not in used]

    @cached_property
    def files(self) -> dict[str, bytes]:
        """The files of that art which are as the design brought them, and have no other use."""
        named, found = self._edit.game.art.named, {}
        used = {without_fragment(art.src) for name, art in named.items() if name not in self.art}
        used |= set(map(without_fragment, texts_in(self._staying)))
        for name in self.art if self.design else ():
            path = without_fragment(named[name].src)
            with suppress(InputError, OSError):
                data = self._edit.file(path).read(limits.PICTURE_BYTES)
                if path not in used and data == self._bundled_file(name):
                    found[str(path)] = data
        return found

    def themes_with(self, new: Tables) -> dict[str, Table]:
        """Return the game's themes under a new design, with all that the user has added to them."""
        old, of_design = self._draft.themes, self._written.get("themes", {})
        themes = {name: dict(theme) for name, theme in new.items()}
        themes |= {n: dict(t) for n, t in old.items() if n not in new and n not in of_design}
        for kind in _NAMED:
            kept = self._kept_names(kind, new["default"].get(kind, {}) if "default" in new else {})
            for name, theme in themes.items():
                own = old.get(name, {}).get(kind, {})
                theme[kind] = theme.get(kind, {}) | {k: own[k] for k in own if k in kept}
            known = {*themes.get("default", {}).get(kind, ()), *BUILT_IN_COLORS, *BUILT_IN_FONTS}
            for theme in themes.values():
                theme[kind] = {key: value for key, value in theme[kind].items() if key in known}
        return {n: {k: v for k, v in t.items() if v != {}} for n, t in themes.items()}

    def _kept_names(self, kind: str, new: Collection[str]) -> set[str]:
        """Return the colours or fonts that the user added, and the design's that stay in use."""
        old = self._draft.themes.get("default", {}).get(kind, {})
        of_design = self._written.get("themes", {}).get("default", {}).get(kind, {})
        common = {*BUILT_IN_COLORS, *BUILT_IN_FONTS, *PALETTE}
        added = old.keys() - of_design.keys()
        kept: set[str] = (
            added | (old.keys() & self._words - {*BUILT_IN_COLORS, *BUILT_IN_FONTS})
        ) - set(new)
        if self.design:  # With no design to go by, there is no telling what the user added.
            kept |= (added & self._words) - common
        for _ in old:  # One colour may be mixed from others.
            values = [
                t.get(kind, {}).get(name) for t in self._draft.themes.values() for name in kept
            ]
            if not (more := (old.keys() & set(words_in(values))) - kept - set(new)):
                break
            kept |= more
        return kept

    @cached_property
    def _words(self) -> set[str]:
        """All that may name a colour, a font or a picture in what stays."""
        spec, cards = self._edit.view.definition.spec, self._edit.game.printed
        settings = spec.model_dump(include={"styles", "keywords", "languages"})
        columns = {deck.color.column for deck in self._decks}
        return set(
            words_in(
                [
                    self._staying,
                    settings,
                    [art.tint for art in self._edit.game.art.named.values()],
                    [self.follower(name).elements for name in self.of_cards],
                    [card.cells.get(column) for card in cards for column in columns],
                    [deck.kind_colors for deck in self._decks],
                ]
            )
        )

    def _bundled_file(self, name: str) -> bytes | None:
        path = without_fragment(source_of(self._written["art"][name]))
        return bundled.read_bytes(self.design.folder / path) if self.design else None

    def _layouts_of_cards(self) -> Iterator[tuple[str, tuple[str, str]]]:
        """Yield the fronts that rows name, and any side that is built on a deck's usual one.

        A back that is not is a card's own picture, and stays.
        """
        for deck in self._decks:
            usual = self._draft.sides[deck.name]
            for key in SIDES:
                named = {card.layout for card in deck.deck.cards if key == "layout"}
                built = (n for n in self._tables if usual[key] in ancestors(n, self._tables))
                own = reached(usual.values(), self._tables)
                used = {getattr(card, key) for card in deck.deck.cards}
                linked = {to for table in self._tables.values() for _, to in links(table)}
                named |= {name for name in built if name in used or name not in linked}
                for name in self._tables:
                    if name in named and name not in own:
                        yield name, (deck.name, key)

    def _of_reference_cards(self) -> Iterator[str]:
        for deck in self._decks:
            for card in deck.deck.reference:
                yield card.layout
                yield from {card.back} - {deck.definition.settings.back}


def source_of(entry: str | Table) -> str:
    return entry if isinstance(entry, str) else str(entry["src"])
