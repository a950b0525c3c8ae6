"""Each card side alone, as PNG, SVG or PDF."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import replace

from cardgen.export.pack import Pack, Source
from cardgen.game.cards import slug
from cardgen.render.pdf.document import write_pdf
from cardgen.render.png import png_files
from cardgen.scene import Group, Scene


def sides_pack(source: Source, format: str, bleed: float, dpi: float, note: str = "") -> Pack:
    """A back that cards share is written once. Numbers keep the files apart and in order."""
    deck, cards = source.deck, source.kit.game.printed
    digits, sharing = len(str(len(cards))), Counter(deck.backs.values())
    sides: dict[str, Group] = {}
    backs: dict[Group, str] = {}
    listed: list[dict[str, str | int]] = []
    for number, card in enumerate(cards, 1):
        back = deck.backs[card]
        label = slug(card.back) if sharing[back] > 1 else card.id
        backs.setdefault(back, f"backs/{number:0{digits}}-{label}.{format}")
        front = f"fronts/{number:0{digits}}-{card.id}.{format}"
        sides |= {front: deck.fronts[card], backs[back]: back}
        about = {"id": card.id, "name": card.name, "front": front, "back": backs[back]}
        listed.append({**about, "count": card.count})
    scenes = [deck.scene(side, bleed) for side in sides.values()]
    data = source.progress(_files(source, scenes, format, bleed, dpi), "Exporting", len(scenes))
    edge = f"{bleed:.4g} mm of bleed round the cut" if bleed else "no bleed"
    fine = f", at {dpi:g} dpi" if format == "png" else ""
    about_files = f"Each file is one side of a card, with {edge}{fine}."
    return Pack(zip(sides, data, strict=True), f"{note}\n{about_files}".strip(), listed)


def _files(
    source: Source, scenes: list[Scene], format: str, bleed: float, dpi: float
) -> Iterator[bytes]:
    size, title = source.deck.size, source.kit.game.title
    cut_out = None if size.shape.fills_box or bleed else size.shape
    if format == "png":
        return png_files(scenes, dpi, cut_out)
    if cut_out:
        scenes = [replace(s, ops=(Group(s.ops, clip=cut_out.outline(size.trim)),)) for s in scenes]
    if format == "pdf":
        return (write_pdf([scene], title) for scene in scenes)
    from cardgen.render.svg import write_svg

    return (write_svg(scene, title) for scene in scenes)
