"""The files that the page offers, made by the same code as the commands' and kept in memory."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from PIL import Image as Pillow

from cardgen.api.build import PARTS, build
from cardgen.api.calibrate import calibration_page
from cardgen.api.export import export
from cardgen.api.playtest import build_changed
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.api.rulesheet import build_rulesheet
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.host.output_folder import PendingOutput
from cardgen.render.pixels import page_image, page_sizes, png_bytes

# A page is drawn this much larger and then reduced, since PDFium makes no line under a pixel wide.
_OVERSAMPLING = 1.5


class DownloadRequest(NamedTuple):
    """What to make: cards, changed, everything, calibration, rules:FORMAT or export:TARGET.

    `options` are those of the command, as they would be typed.
    """

    kind: str
    options: tuple[tuple[str, Any], ...] = ()


class DownloadBundle(NamedTuple):
    """Finished files by name, the steps to print or use them, and what was reported of them."""

    name: str
    files: Mapping[str, bytes]
    steps: Sequence[Message]
    diagnostics: Sequence[Diagnostic]

    def as_one_file(self) -> tuple[str, bytes]:
        """Return the name and bytes of the only file, or of a ZIP of them all."""
        if len(self.files) == 1:
            return next(iter(self.files.items()))
        if not self.files:
            raise UsageError("download-nothing-changed")
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, data in self.files.items():
                archive.writestr(zipfile.ZipInfo(name), data, zipfile.ZIP_DEFLATED, 1)
        return f"{self.name}.zip", packed.getvalue()


def make_download(
    game: GameRequest, request: DownloadRequest, progress: Progress, force: bool = False
) -> DownloadBundle:
    """Make a download. With `force`, cards with errors are marked, and do not stop it."""
    diagnostics: list[Diagnostic] = []
    listener = Listener(progress, diagnostics.extend)
    name, output, steps = _run_command(game, request, OutputRequest(force=force), listener)
    files = {file.name: file.data for file in output.files}
    if request.kind == "export:box":  # Its notes are on the page, so it needs no ZIP.
        files = {path: data for path, data in files.items() if path.endswith(".pdf")}
    return DownloadBundle(name, files, steps, diagnostics)


def _run_command(
    game: GameRequest, request: DownloadRequest, output: OutputRequest, listener: Listener
) -> tuple[str, PendingOutput, Sequence[Message]]:
    """Return the download's name, its files and its steps."""
    (kind, _, argument), options = request.kind.partition(":"), dict(request.options)
    if kind == "export":
        pack = export(argument, options, game, output, listener)
        folder = pack.output.destination.folder
        unpack = Message("step-unpack-zip", folder=str(folder.resolve()))
        steps = [unpack, *pack.steps] if pack.is_tied_to_folder else pack.steps
        return f"{folder.parent.name}-{folder.name}", pack.output, steps
    sheets = PrintRequest(**{key: options[key] for key in options.keys() & PrintRequest._fields})
    if kind == "calibration":
        page = calibration_page(game.host, sheets, output, listener)
        return kind, page.output, [page.settings.calibration_step]
    if kind == "rules":
        made, steps = build_rulesheet(game, argument, sheets.paper, output, listener)
    else:
        if kind == "changed":
            built = build_changed(game, sheets, output, listener)
        else:
            built = build(game, sheets, output, listener, ("cards",) if kind == "cards" else PARTS)
        made, steps = built.output, built.steps
    return f"{made.destination.folder.name}-{kind}", made, steps


def describe_pages(download: DownloadBundle, duplex: str | None = None) -> Iterator[dict[str, Any]]:
    """Describe each page of a download's PDFs. `duplex` is given for sheets of cards."""
    for file, pdf in download.files.items():
        for index, (width, height) in enumerate(page_sizes(pdf) if file.endswith(".pdf") else ()):
            name = f"Sheet {index + 1}" if duplex else f"Page {index + 1}"
            if duplex in ("long", "short"):
                name = f"Sheet {index // 2 + 1}, {'back' if index % 2 else 'front'}"
            yield {"file": file, "index": index, "name": name, "ratio": width / height}


def page_picture(download: DownloadBundle, file: str, index: int, pixels: int) -> bytes:
    """Draw one page as a PNG, whose longer side has so many `pixels`."""
    pdf = download.files.get(file, b"")
    sizes = page_sizes(pdf) if pdf and file.endswith(".pdf") else []
    if not 0 <= index < len(sizes):
        raise UsageError("download-page-gone")
    width, height = (side * pixels / max(sizes[index]) for side in sizes[index])
    image = page_image(pdf, index, (round(width * _OVERSAMPLING), round(height * _OVERSAMPLING)))
    return png_bytes(image.resize((round(width), round(height)), Pillow.Resampling.BOX))
