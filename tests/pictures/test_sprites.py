"""Sprites in a drawing as Inkscape saves it: found by label, and kept in place as layers."""

import pytest
from conftest import problems
from measure import BLUE, GREEN, RED, WHITE, box_of, color_at, near, side

DRAWING = """<?xml version="1.0" encoding="UTF-8" standalone="no"?>
<!-- Created with Inkscape (http://www.inkscape.org/) -->

<svg
   width="40mm"
   height="40mm"
   viewBox="0 0 40 40"
   version="1.1"
   id="svg4729"
   inkscape:version="1.2.2 (b0a8486541, 2022-12-01)"
   sodipodi:docname="parts.svg"
   xmlns:inkscape="http://www.inkscape.org/namespaces/inkscape"
   xmlns:sodipodi="http://sodipodi.sourceforge.net/DTD/sodipodi-0.dtd"
   xmlns:xlink="http://www.w3.org/1999/xlink"
   xmlns="http://www.w3.org/2000/svg"
   xmlns:svg="http://www.w3.org/2000/svg">
  <sodipodi:namedview id="namedview7" pagecolor="#ffffff" inkscape:current-layer="layer2">
    <sodipodi:guide position="20,20" orientation="1,0" id="guide9" inkscape:label="Middle" />
  </sodipodi:namedview>
  <defs id="defs4732">
    <linearGradient id="linearGradient11" inkscape:swatch="solid" inkscape:label="Hat">
      <stop style="stop-color:#0000ff;stop-opacity:1;" offset="0" id="stop9" />
    </linearGradient>
    <filter inkscape:label="Blur" id="filter20" style="color-interpolation-filters:sRGB">
      <feGaussianBlur stdDeviation="0.01" id="feGaussianBlur22" />
    </filter>
  </defs>
  <g inkscape:label="Body" inkscape:groupmode="layer" id="layer2" transform="translate(0,-257)">
    <rect style="fill:#ff0000;stroke-width:0.264583" id="rect234" width="20" height="20"
       x="10" y="272" inkscape:label="Body" />
  </g>
  <g inkscape:groupmode="layer" id="layer3" inkscape:label="Extras" style="display:none"
     sodipodi:insensitive="true">
    <g inkscape:groupmode="layer" id="layer4" inkscape:label="Hat" style="display:none">
      <rect style="fill:url(#linearGradient11)" id="rect234-5" width="10" height="5" x="15" y="10" />
    </g>
    <g inkscape:groupmode="layer" id="layer5" inkscape:label="Layer 2" style="display:inline">
      <rect style="fill:#00ff00;filter:url(#filter20)" id="take_one" width="4" height="8" x="30" y="20" />
    </g>
    <use x="0" y="0" xlink:href="#rect234-5" id="use301" inkscape:label="Großer Hut" />
    <path style="fill:#000000" d="M 1,1 H 2 V 2 Z" id="path77" inkscape:label="Spot" />
    <path style="fill:#000000" d="M 3,1 H 4 V 2 Z" id="path77-3" inkscape:label="Spot" />
  </g>
</svg>
"""


def game_of(make, *elements, cell="", more="", drawing=DRAWING):
    layers = (f'layouts.face.e{n} = {{ type = "image", {e} }}' for n, e in enumerate(elements))
    toml = "\n".join(('sizes = ["40x40mm"]', more, *layers))
    return make(toml, f"name,part\nOne,{cell}", {"parts.svg": drawing})


def picked(make, cell, **more):
    return game_of(make, 'src = "parts.svg#{part}", box = "safe"', cell=cell, **more)


@pytest.mark.parametrize(
    ("cell", "color"),
    [
        *((cell, RED) for cell in ("Body", "body", "layer2", "rect234")),
        *((cell, BLUE) for cell in ("Hat", "GROSSER_hut")),
        *((cell, GREEN) for cell in ("take one", "Take-One", "take_one", "layer 2")),
    ],
)
def test_a_sprite_is_found_by_its_label_or_loosely(make, cell, color):
    assert near(color_at(side(picked(make, cell), "--strict"), 20, 20), color)


def test_suggestions_are_only_the_names_that_a_person_gave(make):
    (problem,) = problems(picked(make, "zzz"))
    names = "Body, Extras, Hat, Layer 2, take_one, Großer Hut, Spot"
    assert problem["remedy"] == f"Use one of: {names}."


def test_a_drawing_with_no_names_is_told_how_to_get_them(make):
    plain = '<svg xmlns="http://www.w3.org/2000/svg"><defs id="defs4732"/><g id="g1"/></svg>'
    (problem,) = problems(picked(make, "defs", drawing=plain))
    assert "Layers and Objects" in problem["remedy"]


def test_a_label_of_two_pictures_is_refused(make):
    (problem,) = problems(picked(make, "spot"))
    assert problem["code"] == "svg-sprite-ambiguous" and "path77, path77-3" in problem["remedy"]


def test_layers_that_keep_the_frame_line_up(make):
    layers = [f'src = "parts.svg#{name}", keep_frame = true' for name in ("Body", "take one")]
    art = 'art.hat = { src = "parts.svg#Hat", keep_frame = true }'
    pdf = side(game_of(make, *layers, 'src = "hat"', more=art))
    assert box_of(pdf, RED) == (10, 15, 30, 35)
    assert box_of(pdf, BLUE) == (15, 10, 25, 15)
    assert box_of(pdf, GREEN) == (30, 20, 34, 28)
    assert color_at(pdf, 1.8, 1.3) == WHITE


def test_one_sprite_may_be_tinted_in_its_frame_and_cropped_too(make):
    framed = 'src = "parts.svg#Body", keep_frame = true, tint = "blue"'
    pdf = side(game_of(make, framed, 'src = "parts.svg#Body", box = ["4mm", "4mm", "5mm", "5mm"]'))
    assert box_of(pdf, BLUE) == (10, 15, 30, 35)
    assert box_of(pdf, RED) == (4, 4, 9, 9)
