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
from cardgen.core.messages import Message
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
        pack = export(which, options, choice, output, listener)
        unpack = Message("step-unpack-zip", folder=str(pack.folder.resolve()))
        steps = _worded([unpack, *pack.steps] if pack.is_tied_to_folder else pack.steps)
        files = {n: d for n, d in files.items() if which != "box" or n.endswith(".pdf")}
        return Download(f"{folders[0].parent.name}-{folders[0].name}", files, steps, diagnostics)
    printing = PrintRequest(**{k: v for k, v in options.items() if k in PrintRequest._fields})
    if kind == "calibration":
        name, pdf, printed = calibration_page(choice.host, printing, listener)
        return Download(kind, {name: pdf}, _worded([printed.calibration_step]), diagnostics)
    if kind == "rules":
        steps = _worded(write_rulesheet(choice, which, printing.paper, output, listener).steps)
    elif kind == "changed":
        steps = _worded(build_changed(choice, printing, output, listener).steps[:-1])
    else:
        parts = ("cards",) if kind == "cards" else PARTS
        steps = _worded(build(choice, printing, output, listener, parts).steps)
    return Download(f"{folders[0].name}-{kind}", files, steps, diagnostics)


def _worded(steps: Iterable[Message]) -> list[str]:
    return [step.text("preview") for step in steps]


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
