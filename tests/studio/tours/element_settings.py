"""The settings of each type of element, conditions, and what differs by the kind of card."""

from pathlib import Path

from measure import BLUE, saved
from PIL import Image

CARDS = """name,type,cost,rarity
Bolt,Spell,1,common
Imp,Creature,4,common
Nova,Spell,5,rare
Pit,Trap,,rare
"""
GAME = """format = 1
cards = "cards.csv"

[layouts.back]
ground = { type = "rect", box = "bleed", fill = "navy", by.type.Spell.fill = "teal" }

[layouts.face]
rect = { type = "rect", box = { inset = "3mm" }, fill = "wheat", by.type.Spell.fill = "lightblue" }
image = { type = "image", src = "art/sky.png", box = { size = "30mm" }, clip.radius = "2mm" }
circle = { type = "circle", box = { size = "9mm" }, fill.stops = ["red", "gold"], mask = {} }
hexagon = { type = "hexagon", box = { size = "5mm" }, fill = "navy" }
line = { type = "line", box = ["9mm", "70mm", "45mm", "0"] }
path = { type = "path", d = "M9 75L20 80", stroke = "black" }
group = { type = "group", box = ["9mm", "60mm", "45mm", "9mm"] }

[layouts.face.text]
type = "text"
text = "{name}"
box = ["9mm", "8mm", "45mm", "9mm"]
size = "16pt"
outline.color = "white"
shadow.color = "grey"
when = { type = ["Spell", "Trap"], cost.at_least = 1 }
unless = { rarity = "rare" }
repeat = { over = "cards", where.name = "{name}" }
"""


def tour(page, visit):
    folder = Path("element-settings")
    (folder / "art").mkdir(parents=True)
    (folder / "game.toml").write_text(GAME, "utf-8")
    (folder / "cards.csv").write_text(CARDS, "utf-8")
    (folder / "art" / "sky.png").write_bytes(saved(Image.new("RGB", (600, 600), BLUE)))
    visit(folder)
    page.wait_for_selector("text=Differs by type, so it gives the cards away")
    yield "backs that differ"
    visit(folder, tab="layout", element="/rect")
    page.click("#Scope-kind")
    page.click("#by-kind-fill")
    page.wait_for_selector("#by-kind-fill-2")
    yield "a colour for each type"
    page.click("#other-kinds")
    page.wait_for_selector("[role=menuitem]")
    yield "the other kinds"
    page.keyboard.press("Escape")
    page.click("[id='layer-/text']")
    page.wait_for_selector("#setting-when-cells")
    yield "the cards that show a layer"
    page.click("[id='layer-/image']")
    page.click("#setting-src")
    page.wait_for_selector(".picture-choices label")
    yield "the choice of a picture"
    page.keyboard.press("Escape")
    for name in ("rect", "image", "circle", "line", "path", "group", "text"):
        page.click(f"[id='layer-/{name}']")
        page.wait_for_selector(f"#inspector h3:text-is('{name}')")
        page.click("#more-settings summary")
        page.locator("#setting-unless").scroll_into_view_if_needed()
        yield f"all the settings of a {name}"
