"""An SVG's colours print as its designer meant, or the part that cannot be drawn is named."""

import base64
import io

import pytest
from conftest import problems, run
from fontTools.ttLib import TTFont
from measure import color_at, extent, has_pixels, near, render, side

from cardgen.host.bundled import ASSETS

TEAL = (0, 128, 128)
LAYOUT = (
    'layouts.face.art = { type = "image", src = "a.svg", box = ["5mm", "5mm", "40mm", "40mm"] }'
)
SQUARE = '<rect width="40" height="40" {}/>'
CLIPPED = (
    '<clipPath id="all"><rect width="40" height="40"/></clipPath><g clip-path="url(#all)">{}</g>'
)
HTML = '<foreignObject width="40" height="40" {}><div xmlns="http://www.w3.org/1999/xhtml" {}</div></foreignObject>'
EXTENSIBLE = 'requiredFeatures="http://www.w3.org/TR/SVG11/feature#Extensibility"'
MESH = '<meshgradient id="m"><meshrow/></meshgradient>'
OFF_THE_PAGE = '<rect x="50" width="9" height="9" fill="url(#gone)"/>'
PLACED = """<image width="40" height="40" href="data:image/svg+xml,
%3Csvg viewBox='0 0 40 40'>%3Ctext y='{}'>Hi%3C/text>%3C/svg>"/>"""
TEAL_SQUARE = SQUARE.format('fill="teal"')
P3 = "color(display-p3 0.3 0.6 0.4)"


def svg(body, more=""):
    return f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 40 40" {more}>{body}</svg>'


def game_of(make, body, more=""):
    return make(LAYOUT, files={"a.svg": svg(body, more)})


def styled(css, more='class="a"'):
    return f"<style>{css}</style>{SQUARE.format(more)}"


PLAIN = {
    **{
        color: SQUARE.format(f'fill="{color}"')
        for color in (
            "color(display-p3 0.215 0.494 0.498)",
            "oklch(54.3% 0.0927 194.8)",
            "lab(47.99 -30.39 -8.98)",
            "hwb(180 0% 49.8%)",
            "rgb(0 128 128 / 100%)",
            "hsl(0.5turn 100% 25%)",
            "#008080FF",
            "008080",
            "var(--gone, var(--too, teal))",
            "light-dark(teal, var(--dark))",
            "url(#gone) teal",
            "#008080 icc-color(press, 0.8, 0.2, 0.4, 0.1)",
        )
    },
    "the declaration before": SQUARE.format(f'style="fill:teal;fill:{P3}"'),
    "the attribute": SQUARE.format(f'fill="teal" style="fill:{P3}"'),
    "unknown function": SQUARE.format('fill="teal" style="FILL: shade(3)"'),
    "unset variable": SQUARE.format('fill="teal" style="fill:var(--gone)"'),
    "stroke": f'<path d="M0 20h40" stroke-width="40" style="stroke:teal;stroke:{P3}"/>',
    "stop": f'<linearGradient id="g"><stop style="stop-color:teal;stop-color:{P3}"/></linearGradient>'
    + SQUARE.format("fill=\"url('#g')\""),
    "blank": '<g fill="teal">' + SQUARE.format('fill="" stroke="null"') + "</g>",
    "sheet": styled(f".a {{ fill: teal; fill: {P3} }}"),
    "no stand-in": styled("rect { fill: black } .a { fill: oklch(54.3% 0.0927 194.8) }"),
    "specificity": styled(":not(defs) > #b { fill: teal } .a { fill: red }", 'class="a" id="b"'),
    "important": styled(".a { fill: teal !important }", 'class="a" style="fill:red"'),
    "variables": styled(":root { --A: var(--b); --b: 0 128 128 } .a { fill: rgb(var(--A)) }"),
    "dark mode": styled(".a{fill:teal} @media (prefers-color-scheme: dark) { .a{fill:red} }"),
    "screen": styled(".a{fill:red} @media screen { .a{fill:teal} } a:::b{}"),
    "css transform": '<rect width="9" height="9" fill="teal" style="transform:translateX(15px) translateY(15px)"/>',
    "css size": '<rect fill="teal" style="width:40px;height:40px"/>',
    "css path": """<path fill="teal" style="d:path('M0 0h40v40H0z')"/>""",
    "unused mesh": f"<defs>{MESH}</defs>" + SQUARE.format('fill="teal"'),
}
NOT_PLAIN = {
    "flood": f'<filter id="f"><feFlood style="flood-color:teal;flood-color:{P3}"/></filter>'
    + SQUARE.format('filter="url(#f)"'),
    "current": SQUARE.format(f'fill="currentcolor" style="color:teal;color:{P3}"'),
    "variable of a use": '<symbol id="s">' + SQUARE.format('fill="var(--c)"') + "</symbol>"
    '<use href="#s" style="--c:red"/><use href="#s" style="--c:teal"/>',
    "overridden": '<g fill="url(#gone)">' + SQUARE.format('fill="teal"') + "</g>",
    "unused symbol": MESH
    + '<symbol id="s">'
    + SQUARE.format('fill="url(#m)"')
    + "</symbol>"
    + SQUARE.format('fill="teal"'),
    "switch": f"<switch>{HTML.format(EXTENSIBLE, '>Hi')}"
    + SQUARE.format('fill="teal"')
    + "</switch>",
    "empty flowed text": "<flowRoot><flowPara/></flowRoot>" + SQUARE.format('fill="teal"'),
    "diamond that Figma paints": CLIPPED.format(SQUARE.format('fill="teal"'))
    + SQUARE.format('fill="none" data-figma-gradient-fill="GRADIENT_DIAMOND"'),
    "lost fill off the page": TEAL_SQUARE + OFF_THE_PAGE,
    "covered mesh": MESH + SQUARE.format('fill="url(#m)"') + TEAL_SQUARE,
    "lost stroke of no width": SQUARE.format('fill="teal" stroke="url(#gone)" stroke-width="0.0"'),
    "lost filter": SQUARE.format('fill="teal" filter="url(#gone)"'),
    "empty gradient": TEAL_SQUARE + '<linearGradient id="g"/>' + SQUARE.format('fill="url(#g)"'),
    "note beside the page": TEAL_SQUARE
    + '<flowRoot><flowRegion><rect x="50" width="9" height="9"/>'
    "</flowRegion><flowPara>To do</flowPara></flowRoot>",
    "credit under a placed icon": TEAL_SQUARE + PLACED.format(70),
    "blur behind a solid fill": HTML.format("", 'style="backdrop-filter:blur(2px)">') + TEAL_SQUARE,
    "bare HTML": TEAL_SQUARE + HTML.format("", 'style="box-sizing:border-box;background: none">'),
    "no move": SQUARE.format('fill="teal" style="transform:translate3d(0, 0, 0)"'),
    "old Inkscape's blend mode": SQUARE.format('fill="cyan"')
    + '<filter id="f"><feBlend mode="multiply" in2="BackgroundImage"/></filter>'
    + SQUARE.format('fill="#ff8080" style="filter:url(#f)"'),
    "draw.io's notice": SQUARE.format('fill="teal"') + f"<switch><g {EXTENSIBLE}/>"
    '<a href="https://www.drawio.com/doc/faq/svg-export-text-problems">'
    '<text y="99" x="9" font-size="200" font-weight="bold">I</text></a></switch>',
}


@pytest.mark.slow
@pytest.mark.parametrize("form", PLAIN)
@pytest.mark.parametrize("by_resvg", [False, True])
def test_a_colour_prints_by_either_renderer(make, form, by_resvg):
    pdf = side(game_of(make, CLIPPED.format(PLAIN[form]) if by_resvg else PLAIN[form]), "--strict")
    assert near(color_at(pdf, 25, 25), TEAL, 4) and has_pixels(pdf) == by_resvg


@pytest.mark.slow
@pytest.mark.parametrize("form", NOT_PLAIN)
def test_a_sound_drawing_is_not_refused(make, form):
    image = render(side(game_of(make, NOT_PLAIN[form]), "--strict")).crop((25, 25, 175, 175))
    assert all(near(color, TEAL, 4) for _, color in image.getcolors())


def test_a_colour_keeps_its_opacity(make):
    pdf = side(game_of(make, SQUARE.format('fill="rgb(0 0 0 / 25%)"')))
    assert near(color_at(pdf, 25, 25), (191, 191, 191), 3)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("body", "named"),
    [
        (MESH + SQUARE.format('style="fill:url(#m)"'), 'mesh gradient fill, "#m"'),
        ('<hatch id="h"/>' + styled(".a{stroke:url(#h)}"), 'hatch stroke, "#h"'),
        (MESH + '<defs><path id="p" d="M0 0h9v9z"/></defs><use href="#p" fill="url(#m)"/>', "mesh"),
        (SQUARE.format('fill="url(#gone)"'), 'fill that refers to "#gone"'),
        ('<linearGradient id="g" href="#gone"/>' + SQUARE.format('fill="url(#g)"'), '"#gone"'),
        (HTML.format("", 'style="background:conic-gradient(red,blue)">'), "angular"),
        (SQUARE.format('fill="none" data-figma-gradient-fill="GRADIENT_DIAMOND"'), "diamond"),
        (PLACED.format(9), "with text"),
        (HTML.format("", 'style="backdrop-filter:blur(2px)">'), "background blur"),
        (OFF_THE_PAGE + MESH + SQUARE.format('fill="url(#m)"'), "mesh"),
        ('<g id="a" style="--a:x var(--a,y)"><use href="#a"/></g>', "in a loop"),
        (HTML.format("", ">Hi"), "HTML text"),
        (f"<switch>{HTML.format(EXTENSIBLE, '>Hi')}</switch>", "HTML text"),
        (
            f"<switch>{HTML.format(EXTENSIBLE, '>Hi, you')}<text y='9'>Hi...</text></switch>",
            "short",
        ),
        ("<flowRoot><flowPara>Hi</flowPara></flowRoot>", "flowed"),
        (SQUARE.format('fill="none" style="fill:shade(3)"'), 'fill "shade(3)"'),
        (SQUARE.format('stroke="var(--gone)"'), "var(--gone)"),
        (SQUARE.format('style="--a:var(--a)var(--a);fill:var(--a)"'), "var(--a)"),
        (SQUARE.format('style="clip-path:circle(40%)"'), "circle(40%)"),
    ],
)
def test_a_part_that_cannot_be_drawn_is_an_error(make, body, named):
    (found,) = problems(game_of(make, body))
    assert found["severity"] == "error" and named in found["cause"] and "PNG" in found["remedy"]


@pytest.mark.parametrize(
    "body",
    [
        SQUARE.format('fill="teal" mask="url(#gone)"'),
        SQUARE.format('fill="teal" clip-path="url(#gone)"'),
        SQUARE.format('fill="teal" stroke="#gone"'),
        TEAL_SQUARE + '<use href="#gone"/>',
    ],
)
def test_what_every_program_passes_over_is_only_a_warning(make, body):
    game = game_of(make, body)
    assert '"#gone"' in problems(game)[0]["cause"] and near(color_at(side(game), 9, 9), TEAL)


def test_a_sprite_inherits_its_sheets_style(make):
    sheet = svg(SQUARE.format('id="b"'), 'style="display:none;fill:teal"')
    game = make(LAYOUT.replace("a.svg", "a.svg#b"), files={"a.svg": sheet})
    assert near(color_at(side(game, "--strict"), 20, 20), TEAL)


def test_a_warning_is_told_once_for_all_sprites_files_and_elements(make):
    word = '<text y="20" font-family="Papyrus">Hi</text>'
    symbols = "".join(f'<symbol id="{id}" viewBox="0 0 40 40">{word}</symbol>' for id in "xyz")
    layout = LAYOUT.replace("a.svg", "a.svg#{name}") + "\n"
    layout += LAYOUT.replace("face.art", "back.art").replace("a.svg", "b.svg")
    game = make(layout, "name\nx\ny\nz", {"a.svg": svg(symbols), "b.svg": svg(word)})
    assert run("check", game, "--size", "standard", "--size", "tarot").err.count("Papyrus") == 1


def test_text_prints_in_the_font_that_the_svg_carries(make):
    font = TTFont(next((ASSETS / "fonts").glob("*Code*.ttf")))
    font.flavor = "woff2"
    font.save(packed := io.BytesIO())
    source = f"url(data:font/woff2;base64,{base64.b64encode(packed.getvalue()).decode()})"
    body = f'<style>@font-face {{ font-family: "Own"; src: {source} }}</style>'
    body += '<text y="20" font-size="10" font-family="Own" fill="teal">iiiiii</text>'
    left, _, right, _ = extent(render(side(game_of(make, body), "--strict"), 0, 10), TEAL, 10)
    assert right - left == pytest.approx(34, abs=1.5)


@pytest.mark.parametrize("family", ["source code pro", "Courier New"])
def test_a_font_is_found_in_any_capitals_or_a_like_one_is(make, family):
    body = f'<text y="20" font-size="10" font-family="{family}" fill="teal">iiiiii</text>'
    game = game_of(make, body + '<text y="35">\u265e</text>')
    left, _, right, _ = extent(render(side(game), 0, 10), TEAL, 10)
    assert right - left == pytest.approx(34, abs=1.5)
