"""Each card side alone, as PNG, SVG or PDF."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cardgen.core import limits
from cardgen.core.diagnostics import worded_usage_error
from cardgen.core.file_names import slug
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.card_shape import CardShape, CardSize
from cardgen.core.units import INCH
from cardgen.exports.target import CardFiles, DeckByDeck, Pack
from cardgen.game.model import faces_of
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.proof import Proof, RenderOptions
from cardgen.render.pdf.document import write_pdf
from cardgen.render.png import png_files


@dataclass(frozen=True)
class _Sides(DeckByDeck):
    bleed: float = 0

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        return RenderOptions(sizes[:1], self.bleed)


@dataclass(frozen=True)
class PngSides(_Sides):
    dpi: int = 300

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        page = sizes[0].trim.grown(self.bleed)
        if page.width * page.height * (self.dpi / INCH) ** 2 > limits.PIXELS:
            raise worded_usage_error(
                f"That is over {limits.PIXELS // 10**6} megapixels a card. Lower --dpi."
            )
        return RenderOptions(sizes[:1], self.bleed, dpi=self.dpi)

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        sides, cards = named_sides(drawn, "png")
        scenes = [drawn.scene(side, self.bleed) for side in sides.values()]
        data = png_files(
            scenes, self.dpi, proof.game.host.workers, _cut_out(drawn.size, self.bleed)
        )
        files = zip(sides, progress(data, "Exporting", len(sides)), strict=True)
        return Pack(files, f"{_about(self.bleed)}, at {self.dpi:g} dpi.", cards)


@dataclass(frozen=True)
class SvgSides(_Sides):
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        from cardgen.render.svg import write_svg

        write = partial(write_svg, title=proof.game.title)
        return _vector_pack(drawn, self.bleed, "svg", write, progress)


@dataclass(frozen=True)
class PdfSides(_Sides):
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> Pack:
        def write(scene: Scene) -> bytes:
            return write_pdf([scene], proof.game.title, language=proof.game.language.code)

        return _vector_pack(drawn, self.bleed, "pdf", write, progress)


def _vector_pack(
    drawn: DrawnDeck, bleed: float, ending: str, write: Callable[[Scene], bytes], progress: Progress
) -> Pack:
    sides, cards = named_sides(drawn, ending)
    scenes = [drawn.scene(side, bleed) for side in sides.values()]
    if shape := _cut_out(drawn.size, bleed):
        scenes = [
            replace(s, ops=(Group(s.ops, clip=shape.outline(drawn.size.trim)),)) for s in scenes
        ]
    data = progress(map(write, scenes), "Exporting", len(scenes))
    return Pack(zip(sides, data, strict=True), f"{_about(bleed)}.", cards)


def named_sides(drawn: DrawnDeck, ending: str) -> tuple[dict[str, Group], list[CardFiles]]:
    """Each side by its file name, and each card's entry in the index. Backs are shared."""
    cards = faces_of(drawn.deck.printed)
    digits, sharing = len(str(len(cards))), Counter(map(drawn.backs.get, cards))
    sides, backs, entries = dict[str, Group](), dict[Group, str](), list[CardFiles]()
    for number, card in enumerate(cards, 1):
        back = drawn.backs[card]
        label = slug(card.back) if sharing[back] > 1 else card.id
        backs.setdefault(back, f"backs/{number:0{digits}}-{label}.{ending}")
        front = f"fronts/{number:0{digits}}-{card.id}.{ending}"
        sides |= {front: drawn.fronts[card], backs[back]: back}
        entries.append(CardFiles(card.id, card.name, front, backs[back], card.count, card.deck))
    return sides, entries


def _cut_out(size: CardSize, bleed: float) -> CardShape | None:
    """The shape outside which a file is clear, if the card does not fill it."""
    return None if size.shape.fills_box or bleed else size.shape


def _about(bleed: float) -> str:
    edge = f"{bleed:.4g} mm of bleed round the cut" if bleed else "no bleed"
    return f"Each file is one side of a card, with {edge}"
