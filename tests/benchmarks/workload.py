"""Make the benchmark's game folder: workload.py CARDS FOLDER [photos|veil|grain]

Every card has its own name and text. They share 20 pictures, or with "photos" each has a
12-megapixel one of its own. "veil" lays a translucent white over each whole face, and "grain" a
translucent texture, so that a file for a press must flatten all the text.
"""

import csv
import random
import shutil
import sys
from pathlib import Path

from PIL import Image, ImageOps

WORDS = (
    "a ally and attack card damage deck defend discard draw each end enemy gain gold hand if lose "
    "may of play player return reveal shield target the then this three to token top turn two "
    "until when you your"
)
OVERLAYS = {
    "veil": 'type = "rect"\nfill = "white"\nopacity = 0.2',
    "grain": 'type = "image"\nsrc = "grain.png"\nfit = "stretch"',
}


def picture(seed: int, size: tuple[int, int]) -> Image.Image:
    """Noise at several scales, which compresses about as a photograph does."""
    lots, image = random.Random(seed), Image.new("RGB", size)
    for across, weight in ((4, 1), (24, 0.3), (150, 0.14), (900, 0.06)):
        grain = Image.frombytes("RGB", (across, across), lots.randbytes(3 * across**2))
        image = Image.blend(image, grain.resize(size), weight)
    return image


def write_photos(folder: Path, count: int) -> None:
    """Each is a different part of one larger picture, which is far quicker to make."""
    whole = picture(0, (4000 + 2 * count, 3000 + count))
    for n in range(count):
        whole.crop((2 * n, n, 4000 + 2 * n, 3000 + n)).save(folder / f"{n}.jpg", quality=90)


def write_overlay(folder: Path, kind: str) -> None:
    with (folder / "game.toml").open("a", encoding="utf-8") as file:
        file.write(f'\n[layouts.face.overlay]\nbox = "bleed"\n{OVERLAYS[kind]}\n')
    specks = Image.frombytes("L", (275, 375), random.Random(0).randbytes(275 * 375))
    grain = Image.new("RGB", (825, 1125), "#402000")
    grain.putalpha(specks.resize(grain.size).point(lambda value: value // 5))
    grain.save(folder / "grain.png")


def write_game(cards: int, folder: Path, kind: str = "") -> None:
    photos = kind == "photos"
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("game.toml"), folder)
    pictures, lots = cards if photos else 20, random.Random(0)
    if photos:
        write_photos(folder, cards)
    for n in range(0 if photos else pictures):
        picture(n, (900, 700)).save(folder / f"{n}.jpg", quality=88)
    if kind in OVERLAYS:
        write_overlay(folder, kind)
    rings = Image.radial_gradient("L").resize((825, 1125)).point(lambda v: v // 12 % 2 * 255)
    ImageOps.colorize(rings, "#1d3557", "#457b9d").save(folder / "back.png")
    with (folder / "cards.csv").open("w", newline="", encoding="utf-8") as file:
        table = csv.writer(file)
        table.writerow(["name", "cost", "text", "art", "count"])
        for n in range(cards):
            name, text = (" ".join(lots.choices(WORDS.split(), k=words)) for words in (2, 25))
            table.writerow(
                [f"{name.title()} {n + 1}", n % 10, f"{text}.", f"{n % pictures}.jpg", 1]
            )


if __name__ == "__main__":
    write_game(int(sys.argv[1]), Path(sys.argv[2]), *sys.argv[3:])
