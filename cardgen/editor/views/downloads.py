"""The files that the page offers, made by the same code as the commands' and kept in memory."""

import io
import zipfile
from collections.abc import Iterator, Mapping, Sequence
from pathlib import PurePath
from types import MappingProxyType
from typing import Any, NamedTuple

from PIL import Image as Pillow

from cardgen.api.build import PARTS, build
from cardgen.api.calibrate import calibration_page
from cardgen.api.export import check_export, export
from cardgen.api.load import load_game
from cardgen.api.playtest import build_changed
from cardgen.api.requests import GameRequest, Listener, OutputRequest, PrintRequest
from cardgen.api.rulesheet import build_rulesheet
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.messages import Message
from cardgen.core.progress import Progress
from cardgen.editor.views.download_names import download_stem
from cardgen.host.output_folder import PendingOutput
from cardgen.render.pixels import page_image, page_sizes, png_bytes

# A page is drawn this much larger and then reduced, since PDFium makes no line under a pixel wide.
_OVERSAMPLING = 1.5

_PageNames = Mapping[str, Sequence[str]]


class DownloadRequest(NamedTuple):
    """What to make: cards, changed, everything[:changed], calibration, rules:FORMAT, export:TARGET.

    `options` are those of the command, as they would be typed.
    """

    kind: str
    options: tuple[tuple[str, Any], ...] = ()

    @property
    def is_pack(self) -> bool:
        """Tell whether it is a folder of files to hand on, and not something to print."""
        return self.kind.startswith("export:") and self.kind != "export:box"


class DownloadBundle(NamedTuple):
    """Finished files by name, the steps to print or use them, and what was reported of them.

    `page_names` are by file, for those that hold cards. `in_folder` gives a ZIP a folder.
    """

    stem: str
    files: Mapping[str, bytes]
    steps: Sequence[Message]
    diagnostics: Sequence[Diagnostic]
    page_names: _PageNames = MappingProxyType({})
    in_folder: bool = False

    def as_one_file(self) -> tuple[str, bytes]:
        """Return a name and the bytes for the only file, or for a ZIP of them all."""
        if len(self.files) == 1:
            ((name, data),) = self.files.items()
            return self.stem + PurePath(name).suffix, data
        if not self.files:
            raise UsageError("download-nothing-changed")
        with zipfile.ZipFile(packed := io.BytesIO(), "w") as archive:
            for name, data in self.files.items():
                path = f"{self.stem}/{name}" if self.in_folder else name
                archive.writestr(zipfile.ZipInfo(path), data, zipfile.ZIP_DEFLATED, 1)
        return f"{self.stem}.zip", packed.getvalue()


def make_download(
    game: GameRequest, request: DownloadRequest, progress: Progress, force: bool = False
) -> DownloadBundle:
    """Make a download. With `force`, cards with errors are marked, and do not stop it."""
    loaded, diagnostics = load_game(game), list[Diagnostic]()
    stem = download_stem(request.kind, dict(request.options), loaded, [*game.decks, *game.sizes])
    # Some packs name their files by full paths. This is where Windows and macOS unpack a ZIP.
    folder = game.host.downloads_folder / stem if request.is_pack else None
    output, steps, page_names = _run_command(
        game._replace(game=loaded),
        request,
        OutputRequest(folder, force=force),
        Listener(progress, diagnostics.extend),
    )
    files = {file.name: file.data for file in output.files}
    if request.kind == "export:box":  # Its notes are on the page, so it needs no ZIP.
        files = {path: data for path, data in files.items() if path.endswith(".pdf")}
    # A variant's files have the usual names, and must not replace those when both are unpacked.
    is_variant = loaded.language.is_translation or bool(loaded.edition.theme)
    in_folder = is_variant and not request.is_pack
    return DownloadBundle(stem, files, steps, diagnostics, page_names, in_folder)


def preview_download(
    game: GameRequest, request: DownloadRequest, progress: Progress
) -> DownloadBundle:
    """Make a download despite any errors. A pack has no pages to show, so it is only checked."""
    if not request.is_pack:
        return make_download(game, request, progress, force=True)
    target, diagnostics = request.kind.partition(":")[2], list[Diagnostic]()
    listener = Listener(progress, diagnostics.extend)
    check_export(target, dict(request.options), game, OutputRequest(force=True), listener)
    return DownloadBundle("", {}, (), diagnostics)


def _run_command(
    game: GameRequest, request: DownloadRequest, output: OutputRequest, listener: Listener
) -> tuple[PendingOutput, Sequence[Message], _PageNames]:
    """Return the download's files, its steps and the names of its pages."""
    (kind, _, argument), options = request.kind.partition(":"), dict(request.options)
    if kind == "export":
        return *export(argument, options, game, output, listener), {}
    sheets = PrintRequest(**{key: options[key] for key in options.keys() & PrintRequest._fields})
    if kind == "calibration":
        page = calibration_page(game.host, sheets, output, listener)
        return page.output, [page.settings.calibration_step], {}
    if kind == "rules":
        return *build_rulesheet(game, argument, sheets.paper, output, listener), {}
    if "changed" in (kind, argument):
        built = build_changed(game, sheets, output, listener, with_documents=kind == "everything")
    else:
        parts = ("cards",) if kind == "cards" else PARTS
        built = build(game, sheets, output, listener, parts, options.get("cards"))
    return built.output, built.steps, built.page_names


def describe_pages(download: DownloadBundle) -> Iterator[dict[str, Any]]:
    """Describe each page of a download's PDFs."""
    for file, pdf in download.files.items():
        names = download.page_names.get(file)
        for index, (width, height) in enumerate(page_sizes(pdf) if file.endswith(".pdf") else ()):
            name = names[index] if names else f"Page {index + 1}"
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
