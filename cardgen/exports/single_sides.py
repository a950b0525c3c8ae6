"""Export each card side as a file of its own: PNG, SVG or PDF."""

from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial

from cardgen.core import limits
from cardgen.core.diagnostics import UsageError
from cardgen.core.file_names import slug
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.core.scene import Group, Scene
from cardgen.core.shapes.card_shape import CardShape, CardSize
from cardgen.core.units import INCH
from cardgen.exports.target import CardIndexEntry, ExportPack, PerDeckTarget
from cardgen.game.model import distinct_faces
from cardgen.proof.drawn_deck import DrawnDeck
from cardgen.proof.game_proof import Proof, RenderOptions
from cardgen.render.pdf.document import write_pdf
from cardgen.render.pixels import png_files


@dataclass(frozen=True)
class _SingleSidesTarget(PerDeckTarget):
    bleed: float = 0

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        return RenderOptions(sizes[:1], self.bleed)

    def _clip_shape(self, size: CardSize) -> CardShape | None:
        """Return the shape outside which a file is transparent, if the card does not fill it."""
        return None if size.shape.fills_box or self.bleed else size.shape

    def _vector_pack(
        self, drawn: DrawnDeck, extension: str, write: Callable[[Scene], bytes], progress: Progress
    ) -> ExportPack:
        sides, cards = side_files(drawn, extension)
        scenes = [drawn.scene(side, self.bleed) for side in sides.values()]
        if shape := self._clip_shape(drawn.size):
            clip = shape.outline(drawn.size.trim)
            scenes = [replace(scene, ops=(Group(scene.ops, clip=clip),)) for scene in scenes]
        files = zip(sides, progress(map(write, scenes), "Exporting", len(scenes)), strict=True)
        return ExportPack(files, [Message("step-single-sides", bleed=self.bleed, dpi=None)], cards)


@dataclass(frozen=True)
class PngTarget(_SingleSidesTarget):
    dpi: int = 300

    def render_options(self, sizes: Sequence[CardSize]) -> RenderOptions:
        page = sizes[0].trim.grown(self.bleed)
        if page.width * page.height * (self.dpi / INCH) ** 2 > limits.PIXELS:
            raise UsageError("export-too-many-pixels", megapixels=limits.PIXELS // 10**6)
        return RenderOptions(sizes[:1], self.bleed, dpi=self.dpi)

    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        sides, cards = side_files(drawn, "png")
        scenes = [drawn.scene(side, self.bleed) for side in sides.values()]
        pngs = png_files(scenes, self.dpi, proof.game.host.workers, self._clip_shape(drawn.size))
        files = zip(sides, progress(pngs, "Exporting", len(sides)), strict=True)
        return ExportPack(
            files, [Message("step-single-sides", bleed=self.bleed, dpi=self.dpi)], cards
        )


class SvgTarget(_SingleSidesTarget):
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        from cardgen.render.svg import write_svg

        return self._vector_pack(drawn, "svg", partial(write_svg, title=proof.game.title), progress)


class PdfTarget(_SingleSidesTarget):
    def deck_pack(self, drawn: DrawnDeck, proof: Proof, progress: Progress) -> ExportPack:
        def write(scene: Scene) -> bytes:
            return write_pdf([scene], proof.game.title, language=proof.game.language.code)

        return self._vector_pack(drawn, "pdf", write, progress)


def side_files(drawn: DrawnDeck, extension: str) -> tuple[dict[str, Group], list[CardIndexEntry]]:
    """Return each side by its file name, and each card's index entry. Equal backs share a file."""
    cards = distinct_faces(drawn.deck.printed)
    digits, back_uses = len(str(len(cards))), Counter(map(drawn.backs.get, cards))
    sides, back_names, entries = dict[str, Group](), dict[Group, str](), list[CardIndexEntry]()
    for number, card in enumerate(cards, 1):
        back = drawn.backs[card]
        label = slug(card.back) if back_uses[back] > 1 else card.id
        back_name = back_names.setdefault(back, f"backs/{number:0{digits}}-{label}.{extension}")
        front_name = f"fronts/{number:0{digits}}-{card.id}.{extension}"
        sides |= {front_name: drawn.fronts[card], back_name: back}
        entries.append(
            CardIndexEntry(card.id, card.name, front_name, back_name, card.count, card.deck)
        )
    return sides, entries
