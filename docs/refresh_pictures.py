"""Remake the pictures in docs/pictures from real output. Needs the test extra and Chromium."""

import json
import re
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import example_pictures
import pypdfium2
from PIL import Image, ImageChops, ImageDraw, ImageOps
from playwright.sync_api import sync_playwright

from cardgen.scaffold.designs.catalogue import design_names, read_design

DOCS = Path(__file__).resolve().parent
CARDGEN = (sys.executable, "-m", "cardgen")
TABLE = "#e5e3db"


def cardgen(*arguments: str | Path) -> None:
    subprocess.run([*CARDGEN, *arguments], check=True, stdout=subprocess.DEVNULL)


def pages(pdf: Path, count: int, dpi: float = 100) -> list[Image.Image]:
    with pypdfium2.PdfDocument(pdf) as document:
        return [document[n].render(scale=dpi / 72).to_pil().convert("RGB") for n in range(count)]


def side_by_side(*images: Image.Image) -> Image.Image:
    height, gap = images[0].height, 24 * (len(images) > 1)
    scaled = [image.resize((image.width * height // image.height, height)) for image in images]
    size = sum(image.width + gap for image in scaled) + gap, height + 2 * gap
    row, x = Image.new("RGB", size, TABLE), gap
    for image in scaled:
        row.paste(image, (x, gap))
        x += image.width + gap
    return row


def save(name: str, *images: Image.Image, width: int = 1500) -> None:
    row = side_by_side(*images)
    row.thumbnail((width, 2000), Image.Resampling.LANCZOS)
    row.save(DOCS / "pictures" / name, quality=86, optimize=True)


def bundled_games(work: Path) -> None:
    for game in ("adventure", "duel", "shelldry"):
        cardgen("build", game, "--paper", "a4", "--out", work / game)
        save(f"{game}.jpg", Image.open(work / game / "preview.png"))
    work /= "shelldry"
    save("rulesheet.jpg", *pages(work / "rulesheet-a4.pdf", 2))
    sheets = (pages(work / f"cards-{size}-a4.pdf", 2) for size in ("standard", "round"))
    save("sheets.jpg", *(page for pair in sheets for page in pair))
    cardgen("build", "--duplex", "fold", "--only", "cards", "--paper", "a4", "--out", work)
    cardgen("export", "box", "--paper", "a4", "--out", work)
    folded, box = (pages(work / f"{name}-standard-a4.pdf", 1)[0] for name in ("cards", "box"))
    save("fold-and-box.jpg", folded, box)


def designs(work: Path) -> None:
    """Each design's first sample card, over its back."""
    columns = []
    for name in design_names():
        game = str(read_design(name).folder)
        cardgen("export", "png", game, "--bleed", "0", "--dpi", "150", "--out", work / name)
        card = json.loads((work / name / "png.json").read_bytes())["cards"][0]
        columns.append([Image.open(work / name / card[side]) for side in ("front", "back")])
    (width, height), gap = columns[0][0].size, 24
    size = len(columns) * (width + gap) + gap, 2 * (height + gap) + gap
    sheet, corners = Image.new("RGB", size, TABLE), Image.new("L", (width, height))
    ImageDraw.Draw(corners).rounded_rectangle((0, 0, width - 1, height - 1), 18, fill=255)
    for x, sides in enumerate(columns):
        for y, side in enumerate(sides):
            sheet.paste(side, (gap + x * (width + gap), gap + y * (height + gap)), corners)
    save("designs.jpg", sheet, width=2000)


def tiled(work: Path) -> None:
    toml = (DOCS / "printing.md").read_text("utf-8").split("```toml\n")[1].partition("```")[0]
    cardgen(
        "build", example_pictures.game_folder(toml, work), "--paper", "a4", "--out", work / "out"
    )
    save("tiled.jpg", *pages(work / "out" / "cards-mats-500x250mm-a4.pdf", 3))


def examples(work: Path) -> None:
    for path, toml in example_pictures.examples().items():
        path.parent.mkdir(exist_ok=True)
        example_pictures.picture_of(toml, work / path.stem).save(path, optimize=True)


def calibration(work: Path) -> None:
    cardgen("calibrate", "--paper", "a4", "--out", work)
    front, back = pages(work / "calibration-a4.pdf", 2, dpi=400)
    faint = ImageOps.mirror(back).point(lambda value: 130 + value // 2)
    lit = ImageChops.multiply(front, ImageChops.offset(faint, 17, 0))
    close = lit.crop((1330, 700, 2030, 1250))
    save("calibration.png", front, close, width=1200)


def by_hand(work: Path) -> None:
    game, text = work / "my-game", (DOCS / "by-hand.md").read_text(encoding="utf-8")
    cardgen("new", game)
    for name, kind in (("cards.csv", "csv"), ("game.toml", "toml")):
        with (game / name).open("a", encoding="utf-8") as file:
            file.write(re.findall(f"```{kind}\n(.*?)```", text, re.DOTALL)[-1])
    cardgen("build", game, "--out", work)
    save("by-hand.jpg", Image.open(work / "preview.png"))


def customised(work: Path) -> None:
    cardgen("build", "--theme", "light", "--size", "standard", "--out", work / "light")
    save("light.jpg", Image.open(work / "light" / "preview.png"))
    game, text = work / "my-metals", (DOCS / "by-hand.md").read_text(encoding="utf-8")
    cardgen("new", game, "--from", "shelldry")
    with (game / "cards.csv").open("a", encoding="utf-8") as file:
        file.write(re.findall("```csv\n(.*?)```", text, re.DOTALL)[0])
    cardgen("export", "png", game, "--bleed", "0", "--out", work / "sides")
    sides = *sorted(work.glob("sides/fronts/1[12]-*")), *work.glob("sides/backs/01-*")
    save("metals.jpg", *map(Image.open, sides), width=1000)


def house_rules(work: Path) -> None:
    cardgen("new", game := work / "my-rules", "--from", "shelldry")
    example_pictures.add_house_rules(game)
    cardgen("export", "png", game, "--bleed", "0", "--out", work / "sides")
    cardgen("rules", game, "--paper", "a4", "--out", work)
    cardgen("rules", game, "--paper", "a4", "--format", "leaflet", "--out", work)
    sides = *sorted(work.glob("sides/fronts/1[12]-*")), *work.glob("sides/backs/12-*")
    cards = side_by_side(*map(Image.open, sides))
    sheets = pages(work / "rulesheet-a4.pdf", 2, 130)[1], *pages(work / "leaflet-a4.pdf", 2, 130)
    rules = side_by_side(*sheets)
    rules = rules.resize((cards.width, rules.height * cards.width // rules.width))
    both = Image.new("RGB", (cards.width, cards.height + rules.height))
    both.paste(cards)
    both.paste(rules, (0, cards.height))
    save("house-rules.jpg", both)


def spreadsheet_and_pictures(work: Path) -> list[Path]:
    """Write a table as a designer might, whose Art column names some of Shelldry's scenes."""
    table = work / "Ashfall cards v2.csv"
    table.write_text(
        "Card,Guild,Type,Cost,Attack,Health,Art,Ability,Flavour,Qty\n"
        "Roof Runner,Iron,Scout,2,2,1,iron,Cannot be blocked at night.,Stairs are for others.,3\n"
        "Coin Slinger,Steel,Fighter,3,3,2,steel,Pay 1: deal 1 damage.,Keep the change.,2\n"
        "Night Watch,Tin,Guard,1,0,3,tin,Look at the top card of any deck.,Hears a moth blink.,4\n"
        "Dock Brawler,Iron,Fighter,4,4,4,pewter,Must attack if it can.,Paid by the bruise.,2\n"
        "Crowd Stirrer,Tin,Scout,2,1,2,zinc,Ready another card.,One word does it.,3\n",
        encoding="utf-8",
    )
    scenes = DOCS.parent / "assets" / "art" / "shelldry"
    metals = "iron", "steel", "tin", "pewter", "zinc"
    return [table, *(scenes / f"{metal}-scene.svg" for metal in metals)]


def studio(work: Path) -> None:
    """The tutorial's steps, and the guided import."""
    scene = DOCS.parent / "assets" / "art" / "shelldry" / "zinc-scene.svg"
    line = [*CARDGEN, "studio", "--port", "0", "--no-open"]
    with (
        subprocess.Popen(line, stdout=subprocess.PIPE, text=True, cwd=work) as server,
        sync_playwright() as playwright,
    ):
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1400, "height": 800})

        def after(*clicks: str, name: str = "") -> None:
            for selector in clicks:
                page.click(selector)
            page.wait_for_timeout(14_000 if name else 1500)
            if name:
                page.screenshot(path=work / "page.png")
                save(f"studio-{name}.jpg", Image.open(work / "page.png"))

        try:
            page.goto(server.stdout.readline().split()[1])
            after(name="gallery")
            after("#start-add", "#design-blank", "text=Make the game", "#front-lighthouse")
            with page.expect_file_chooser() as chooser:
                page.click("#replace-picture")
            chooser.value.set_files(scene)
            after(name="picture")
            after("#tab-layout", '[id="layer-/title"]', name="layout")
            after("#tab-cards", name="cards")
            after("#tab-print", "#print-box", name="print")
            after("#games", '[id="open-bundled:shelldry"]', name="deck")
            after("#games")
            with page.expect_file_chooser() as chooser:
                page.click("#start-table")
            chooser.value.set_files(spreadsheet_and_pictures(work))
            after("#design-fantasy", name="import")
        finally:
            server.terminate()


def first_look(work: Path) -> None:
    cardgen("build", "--only", "preview", "--cards", "iron,brass,gold", "--out", work)
    studio = Image.open(DOCS / "pictures" / "studio-deck.jpg")
    save("first-look.jpg", Image.open(work / "preview.png").convert("RGB"), studio, width=2000)


if __name__ == "__main__":
    (DOCS / "pictures").mkdir(exist_ok=True)
    makers = bundled_games, designs, tiled, examples, calibration, by_hand, customised, house_rules
    for make in (*makers, studio, first_look):
        with tempfile.TemporaryDirectory() as folder:
            make(Path(folder))
