"""Answer the page's requests, by plain calls that need no server and no threads."""

import secrets
from collections.abc import Callable, Iterable, Mapping
from dataclasses import replace
from functools import partial
from typing import Any, get_args

from cardgen.api.options import paper_or_default
from cardgen.api.requests import GameRequest
from cardgen.core.diagnostics import Diagnostic, UsageError
from cardgen.core.messages import Audience, Message
from cardgen.editor.edits.columns.removal import describe_removal
from cardgen.editor.edits.pending_edit import EditResult
from cardgen.editor.icon_packs import add_pack, credit_pack, remove_pack
from cardgen.editor.importing.operations import ImportOperations
from cardgen.editor.loaded.icon_library import icon_library
from cardgen.editor.loaded.loaded_game import GameLoadRequest
from cardgen.editor.printing import DownloadedFile, PrintOperations
from cardgen.editor.receipts import (
    Receipts,
    note_saved_on_closing,
    read_unanswered,
    saved_on_closing,
)
from cardgen.editor.registry import GameRegistry
from cardgen.editor.remembered.choices import read_choices, remember_choices
from cardgen.editor.request_context import Json, RequestContext
from cardgen.editor.session import StaleRequest
from cardgen.editor.sheets import download_sheet
from cardgen.editor.uploads import PICTURES, Uploads
from cardgen.editor.views.capabilities import describe_capabilities, describe_printers
from cardgen.editor.views.color_summary import describe_color_uses
from cardgen.editor.views.copied_layers import copy_layers
from cardgen.editor.views.culprits import find_culprit
from cardgen.editor.views.deal import describe_deal
from cardgen.editor.views.deck_summary import describe_decks
from cardgen.editor.views.design_summary import DesignTrials, describe_design, needs_following
from cardgen.editor.views.diagnostics import (
    RequestError,
    check_game,
    describe_diagnostics,
    diagnostics_in,
)
from cardgen.editor.views.directive_choices import directive_questions, list_directives
from cardgen.editor.views.game_summary import describe_game
from cardgen.editor.views.history_summary import describe_bin, describe_history
from cardgen.editor.views.icon_offers import offer_icons
from cardgen.editor.views.icon_search import describe_packs, search_icons
from cardgen.editor.views.layout_summary import (
    describe_card_cells,
    describe_face,
    describe_layouts,
    describe_side_or_face,
)
from cardgen.editor.views.markup import describe_picture, describe_style, draw_sample
from cardgen.editor.views.picture_list import count_pictures
from cardgen.editor.views.rules import describe_hands, describe_odds
from cardgen.editor.views.rulesheet_summary import describe_markdown, describe_page_settings
from cardgen.editor.views.setting_choices import describe_picture_choices, describe_values
from cardgen.editor.views.table_summary import describe_tables
from cardgen.editor.views.tally import describe_tally
from cardgen.editor.views.theme_summary import describe_theme
from cardgen.editor.views.translation_list import describe_translations
from cardgen.host.interface import Host, HostPath

# Bytes are a PNG picture.
Reply = Json | list[Json] | bytes | DownloadedFile


class Editor:
    """All that stands behind the page: its games, its uploads and its print previews.

    `given` is the game that the command named. With a `home` folder for the user's games, this is
    the studio. Without one it is the preview, which writes nothing. `paper` is the default paper.
    """

    def __init__(
        self,
        host: Host,
        given: GameRequest | None = None,
        home: HostPath | None = None,
        paper: str | None = None,
    ) -> None:
        paper_or_default(host, paper)  # A wrong one is refused now, and not on the page.
        if source := given and GameLoadRequest.of(given):
            source.check_request()
        self.is_editable = home is not None
        self.audience: Audience = "studio" if self.is_editable else "preview"
        self.uploads = Uploads(host)
        self.icons = icon_library(host)
        self.imports = ImportOperations(host, self.uploads, self.icons)
        self.printing = PrintOperations(host, self.uploads, self.audience)
        self.designs = DesignTrials()
        self._host, self._paper = host, paper
        self._games = GameRegistry(host, source, home)
        # Versions count from zero in each run, so a page must know when the run is another.
        self._run = secrets.token_hex(4)
        self._edits, self._creations = Receipts[EditResult](), Receipts[Json]()

    def handle(
        self,
        operation: str,
        query: Mapping[str, str],
        body: Mapping[str, Any] | None = None,
        pause: Callable[[], None] = lambda: None,
    ) -> Reply:
        """Perform one of READS or WRITES. `describe_error` words the errors that it raises.

        A read calls `pause` often, so that the caller can put urgent work first, or stop the read
        by raising. A write always runs to its end.
        """
        operations = READS | WRITES if self.is_editable else READS
        if operation not in operations:
            raise UsageError("request-unreadable")
        return operations[operation](self, RequestContext(self._games, query, body or {}, pause))

    def poll(self) -> str:
        """Look for changed files, and return a stamp that changes whenever an open game does.

        A game's state has the `stamp` from just before it was read, so it is at least that new.
        """
        self._games.poll()
        return self._stamp()

    def _stamp(self) -> str:
        return f"{self._run}-{self._games.version}"

    def close(self) -> None:
        """Wait for any edit that is being written, refuse later ones, and drop the uploads."""
        self._games.close()
        self.uploads.clear()

    # Reading.

    def _setup(self, request: RequestContext) -> Json:
        return describe_capabilities(self._host, self._paper) | {
            "editable": self.is_editable,
            "home": str(self._games.home or ""),
            "given": self._games.given is not None,
            "games": [key for key, _ in self._games.folders()],
        }

    def _game_state(self, request: RequestContext) -> Json:
        """Describe the game. If it cannot be read, give the errors and the last one that could."""
        stamp = self._stamp()
        version, view, error = request.snapshot_after_poll()
        return {
            "run": self._run,
            "version": version,
            "stamp": stamp,
            "loadErrors": self._describe(diagnostics_in(error)) if error else None,
            "isSavedOver": self.is_editable and needs_following(request.session.saved_over()),
            "game": view and describe_game(view, self.audience),
            "printers": describe_printers(self._host),
        } | (describe_history(request.session.history_state()) if self.is_editable else {})

    def _opening(self, request: RequestContext) -> Json:
        """Tell which game to show for the one that is asked for, and what was last chosen in it."""
        key = request.text("game")
        if not request.text("original"):
            key = self._games.own_copy(key) or key
        file = self._games.session(key).source.file
        return {"game": key, "choices": read_choices(file)}

    def _check(self, request: RequestContext) -> Json:
        diagnostics = check_game(request.snapshot.require_valid(), request.interruptible())
        return {"diagnostics": self._describe(diagnostics)}

    # Writing.

    def _edit(self, request: RequestContext) -> Json:
        if request.text("run") != self._run:
            raise StaleRequest(Message("stale-run"))
        result = self._edits.once(request.text("id"), partial(self._apply, request))
        return self._after_edit(request, result.message) | {
            "element": result.element,
            "others": result.others,
            "diagnostics": self._describe(result.diagnostics),
        }

    def _apply(self, request: RequestContext) -> EditResult:
        name, batch, series = map(request.text, ("edit", "batch", "series"))
        with self.uploads.consume(batch) as folder:
            upload = self.uploads.single_file(batch) or folder / PICTURES
            return request.session.edit(
                request.options, request.author, name, request.body, upload, series=series
            )

    def _finish_unanswered(self, request: RequestContext) -> Json:
        """Apply the edits that a closed page had no answer to, and then raise the first refusal.

        One that an earlier run did not save is refused, since its keys mean nothing now.
        """
        refusals: list[Exception] = []
        saved = saved_on_closing(self._host)
        for each in read_unanswered(request.body):
            if each.query.get("id") in saved:
                continue
            if each.query.get("run") != self._run:
                typed = str(each.values.get("text") or each.values.get("value") or "")
                message = Message("stale-unanswered", text=typed[:200], is_cut=len(typed) > 200)
                refusals.append(StaleRequest(message))
                continue
            try:
                own = replace(request, query=each.query, body=each.values)
                if each.copy_query:
                    copy = self._create_game(replace(request, query=each.copy_query))["game"]
                    own = replace(own, query=each.query | {"game": copy})
                self._edits.once(own.text("id"), partial(self._apply, own))
                note_saved_on_closing(self._host, own.text("id"))
            except get_args(RequestError) as refusal:
                refusals.append(refusal)
        if refusals:
            raise refusals[0]
        return {}

    def _bring_back(self, request: RequestContext) -> Json:
        result = request.session.bring_back(request.author.tab, request.text("item"))
        return self._after_edit(request, result.message)

    def _remember(self, request: RequestContext) -> Json:
        remember_choices(request.session.source.file, request.body)
        return {}

    def _after_edit(self, request: RequestContext, message: Message) -> Json:
        """Confirm an edit, and add the game's new state, which saves the page a request."""
        return self._confirmation(message) | {"state": self._game_state(request)}

    def _create_game(self, request: RequestContext) -> Json:
        return self._creations.once(request.text("id"), partial(self._create, request))

    def _create_import(self, request: RequestContext) -> Json:
        return self._creations.once(request.text("id"), partial(self.imports.create, request))

    def _create(self, request: RequestContext) -> Json:
        text = request.text
        title = " ".join(text("title").split())
        stem = title or f"my-{text('source')}"
        name = text("name").strip() if "name" in request.query else self._games.free_name(stem)
        with self.uploads.consume(text("batch")) as files:
            key, diagnostics = self._games.create(
                name, text("start"), text("source"), text("cardSize") or None, files, title
            )
        return {"game": key, "diagnostics": self._describe(diagnostics)}

    # Wording.

    def _confirmation(self, message: Message) -> Json:
        return {"code": message.code, "message": message.text(self.audience)}

    def _describe(self, diagnostics: Iterable[Diagnostic]) -> list[Json]:
        return describe_diagnostics(diagnostics, self.audience)


Operation = Callable[[Editor, RequestContext], Reply]

READS: dict[str, Operation] = {
    "setup": Editor._setup,
    "game": Editor._game_state,
    "opening": Editor._opening,
    "bin": lambda _, r: describe_bin(r.session.bin_items()),
    "check": Editor._check,
    "decks": lambda _, r: describe_decks(r.view),
    "design": lambda _, r: describe_design(r.view, r.session.saved_over()),
    "design-picture": lambda editor, r: editor.designs.picture(
        r.view, r.text("design"), r.text("card"), r.side, r.pixels
    ),
    "picture": lambda _, r: r.view.picture(r.text("card"), r.side, r.pixels),
    "art": lambda _, r: r.view.art_picture(r.text("source"), r.pixels),
    "pictures": lambda _, r: count_pictures(r.view, r.interruptible()),
    "icons": lambda editor, r: search_icons(
        editor.icons, r.text("words"), r.text("pack"), r.number("from")
    ),
    "icon-offers": lambda _, r: offer_icons(r.view, r.interruptible()),
    "icon-packs": lambda editor, _: describe_packs(editor.icons),
    "named-picture": lambda _, r: describe_picture(r.view, r.text("name")),
    "style": lambda _, r: describe_style(r.view, r.text("name")),
    "sample": lambda _, r: draw_sample(r.view, r.text("text"), r.pixels),
    "values": lambda _, r: describe_values(r.view),
    "picture-choices": lambda _, r: describe_picture_choices(r.view),
    "side": lambda _, r: describe_side_or_face(r.view, r.text("card"), r.side),
    "face": lambda _, r: describe_face(r.view, r.text("card")),
    "layouts": lambda _, r: describe_layouts(r.view),
    "cells": lambda _, r: describe_card_cells(r.view),
    "copied": lambda _, r: copy_layers(r.view, r.text("card"), r.side, r.text("elements")),
    "tables": lambda _, r: describe_tables(r.view),
    "translations": lambda _, r: describe_translations(r.view),
    "culprit": lambda _, r: find_culprit(r.view, r.text("key"), r.text("card")),
    "tally": lambda _, r: describe_tally(r.view, r.text("table"), r.text("column")),
    "column-removal": lambda _, r: describe_removal(r.view, r.text("table"), r.text("column")),
    "colors": lambda _, r: describe_color_uses(r.view, r.interruptible()),
    "hands": lambda editor, r: describe_hands(r.view, r.text("deck"), editor.audience),
    "odds": lambda editor, r: describe_odds(r.view, r.interruptible(), editor.audience),
    "deal": lambda editor, r: describe_deal(r, editor.audience),
    "markdown": lambda _, r: describe_markdown(r.view),
    "page-settings": lambda _, r: describe_page_settings(r.view),
    "directives": lambda _, r: list_directives(r.view),
    "directive": lambda _, r: directive_questions(r.view, r.text("kind"), r.text("name")),
    "theme": lambda _, r: describe_theme(r.view),
    "preview": lambda editor, r: editor.imports.describe(r),
    "preview-picture": lambda editor, r: editor.imports.picture(r),
    "preview-check": lambda editor, r: editor.imports.check(r),
    "import-picture": lambda editor, r: editor.imports.thumbnail(r),
    "import-icons": lambda editor, r: editor.imports.card_icons(r),
    "pages": lambda editor, r: editor.printing.pages(r),
    "page": lambda editor, r: editor.printing.page_picture(r),
    "download": lambda editor, r: editor.printing.download(r),
}
WRITES: dict[str, Operation] = {
    "edit": Editor._edit,
    "unanswered": Editor._finish_unanswered,
    "undo": lambda editor, r: editor._after_edit(r, r.session.undo(r.author, r.text("step"))),
    "redo": lambda editor, r: editor._after_edit(r, r.session.redo(r.author, r.text("step"))),
    "bring-back": Editor._bring_back,
    "sheet": lambda editor, r: download_sheet(r, editor.uploads),
    "choices": Editor._remember,
    "add-icon-pack": lambda editor, r: add_pack(editor.icons, editor.uploads, r),
    "credit-icon-pack": lambda editor, r: credit_pack(editor.icons, r),
    "remove-icon-pack": lambda editor, r: remove_pack(editor.icons, r),
    "create": Editor._create_game,
    "import": lambda editor, r: editor.imports.plan(r),
    "import-create": Editor._create_import,
    "import-discard": lambda editor, r: editor.imports.discard(r),
    "printed": lambda editor, r: editor._after_edit(r, editor.printing.mark_printed(r)),
    "printer": lambda editor, r: editor._after_edit(r, editor.printing.save_printer(r)),
    "delete-printer": lambda editor, r: editor._after_edit(r, editor.printing.delete_printer(r)),
}
