"""Make the benchmark's game folder: workload.py CARDS FOLDER [photos]

Every card has its own name and text. They share 20 pictures, or with "photos" each has a
12-megapixel one of its own.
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


def write_game(cards: int, folder: Path, photos: bool = False) -> None:
    folder.mkdir(parents=True)
    shutil.copy(Path(__file__).with_name("game.toml"), folder)
    pictures, lots = cards if photos else 20, random.Random(0)
    if photos:
        write_photos(folder, cards)
    for n in range(0 if photos else pictures):
        picture(n, (900, 700)).save(folder / f"{n}.jpg", quality=88)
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
    write_game(int(sys.argv[1]), Path(sys.argv[2]), photos=sys.argv[3:] == ["photos"])
