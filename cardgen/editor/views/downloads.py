"""The files that the page offers. The commands' own jobs make them, and write nothing."""

import io
import zipfile
from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from PIL import Image as Pillow

from cardgen.api.build import build
from cardgen.api.calibrate import calibration_page
from cardgen.api.export import export
from cardgen.api.playtest import build_changed
from cardgen.api.requests import PARTS, GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.api.rulesheet import write_rulesheet
from cardgen.core.diagnostics import Diagnostic, worded_usage_error
from cardgen.core.progress import Progress
from cardgen.host.interface import HostPath
from cardgen.render.pixels import page_image, page_sizes
from cardgen.render.png import png_bytes

# Drawn this much larger and then reduced, since PDFium makes no line thinner than a pixel.
_FINER = 1.5


class DownloadRequest(NamedTuple):
    """`kind` is cards, changed, everything, calibration, rules:FORMAT or export:TARGET.

    `options` are those of the command, as they would be typed.
    """

    kind: str
    options: tuple[tuple[str, Any], ...] = ()


class Download(NamedTuple):
    """`steps` say how to print or use the files."""

    name: str
    files: Mapping[str, bytes]
    steps: Sequence[str]
    diagnostics: Sequence[Diagnostic]

    def as_one_file(self) -> tuple[str, bytes]:
        if len(self.files) == 1:
            return next(iter(self.files.items()))
        if not self.files:
            raise worded_usage_error(
                "No card has changed since it was printed. There is nothing to print."
            )
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, data in self.files.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
        return f"{self.name}.zip", packed.getvalue()


def printout(
    choice: GameRequest, order: DownloadRequest, progress: Progress, force: bool = False
) -> Download:
    """With `force`, as for a look at the pages, faulty cards are marked and not refused."""
    files, folders, diagnostics = dict[str, bytes](), list[HostPath](), list[Diagnostic]()

    def receive(made: Iterable[tuple[str, bytes]], folder: HostPath) -> None:
        files.update(made)
        folders.append(folder)

    output, listener = (
        OutputRequest(None, force=force, receiver=receive),
        Listener(progress, diagnostics.extend),
    )
    (kind, _, which), options = order.kind.partition(":"), dict(order.options)
    if kind == "export":
        export(which, options, choice, output, listener)
        steps = _notes_as_steps(which, files, folders[0], options)
        files = {n: d for n, d in files.items() if which != "box" or n.endswith(".pdf")}
        return Download(f"{folders[0].parent.name}-{folders[0].name}", files, steps, diagnostics)
    printing = PrintRequest(**{k: v for k, v in options.items() if k in PrintRequest._fields})
    if kind == "calibration":
        name, pdf, printed = calibration_page(choice.host, printing, listener)
        step = f"Print it on both sides of one plain sheet at 100%, and {printed.sides}."
        return Download(kind, {name: pdf}, [step], diagnostics)
    if kind == "rules":
        steps = write_rulesheet(choice, which, printing.paper, output, listener).steps
    elif kind == "changed":
        steps = build_changed(choice, printing, output, listener).steps[:-1]
    else:
        parts = ("cards",) if kind == "cards" else PARTS
        steps = build(choice, printing, output, listener, parts).steps
    return Download(f"{folders[0].name}-{kind}", files, steps, diagnostics)


def _notes_as_steps(
    target: str, files: Mapping[str, bytes], folder: HostPath, options: Mapping[str, Any]
) -> list[str]:
    """Without the list of cards that ends them."""
    paragraphs = files[f"{target}-notes.txt"].decode().split("\n\n")[1:]
    steps = [" ".join(text.split()) for text in paragraphs if not text.startswith(" ")]
    has_orders = any(name.endswith(".xml") for name in files)
    names_its_folder = has_orders or (target == "tts" and "url" not in options)
    return [f"Unpack the ZIP into {folder.resolve()}."] * names_its_folder + steps


def pages_of(made: Download, duplex: str | None = None) -> Iterator[dict[str, Any]]:
    """`duplex` is given for sheets of cards."""
    for file, pdf in made.files.items():
        for index, (width, height) in enumerate(page_sizes(pdf) if file.endswith(".pdf") else ()):
            name = f"Sheet {index + 1}" if duplex else f"Page {index + 1}"
            if duplex in ("long", "short"):
                name = f"Sheet {index // 2 + 1}, {'back' if index % 2 else 'front'}"
            yield {"file": file, "index": index, "name": name, "ratio": width / height}


def page_picture(made: Download, file: str, index: int, pixels: int) -> bytes:
    sizes = page_sizes(made.files[file]) if file in made.files and file.endswith(".pdf") else []
    if not 0 <= index < len(sizes):
        raise worded_usage_error("That page is no longer there. Choose another.")
    width, height = (side * pixels / max(sizes[index]) for side in sizes[index])
    image = page_image(made.files[file], index, (round(width * _FINER), round(height * _FINER)))
    return png_bytes(image.resize((round(width), round(height)), Pillow.Resampling.BOX))
