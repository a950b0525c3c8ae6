"""Fades in PDFium, which Chrome and the PNG export use. It misplaces a huge box that is turned."""

import pytest
from measure import RED, near, render, render_poppler, side

FADE = """<linearGradient id="t">
<stop stop-color="red" stop-opacity="0"/><stop offset=".2" stop-color="red"/></linearGradient>"""
PICTURES = {
    "turned.svg": '<path transform="rotate(-20 50 50)" d="M0 40H100V60H0Z" fill="url(#t)"/>',
    "group.svg": """<g opacity=".99" fill="red">
        <path d="M0 0H60V100H0Z"/><path d="M40 0H100V100H40Z"/></g>""",
}
STRIP = 'box = { size = ["40mm", "4mm"] }\nrotate = 20\n'
ELEMENTS = [
    'type = "image"\nsrc = "turned.svg"\nbox = "safe"',
    f'type = "rect"\n{STRIP}fill = {{ angle = 0, stops = ["#ff000000", [0.2, "red"]] }}',
    f'type = "rect"\n{STRIP}fill = {{ type = "radial", stops = [[0.5, "red"], "#ff000000"] }}',
    f'type = "rect"\n{STRIP}fill = "red"\nmask = {{ angle = 0, stops = [0, [0.2, 1]] }}',
    f'type = "image"\nsrc = "group.svg"\nfit = "stretch"\n{STRIP}',
]


@pytest.mark.parametrize("element", ELEMENTS, ids=range(len(ELEMENTS)))
def test_a_turned_strip_that_fades_is_drawn(make, element):
    svg = '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 100 100">{}{}</svg>'
    files = {name: svg.format(FADE, shapes) for name, shapes in PICTURES.items()}
    game = make(f'sizes = ["50x50mm"]\n[layouts.face.strip]\n{element}', files=files)
    pdf = side(game, "--bleed", "0")
    for draw, per_mm in ((render, 4), (render, 24), (render_poppler, 4)):
        assert near(draw(pdf, 0, per_mm).getpixel((25 * per_mm, 25 * per_mm)), RED)
