"""Describe a game's files to the output folder, which knows nothing of games."""

from collections.abc import Collection, Iterable
from functools import partial

from cardgen.api.check import PreflightResult, preflight
from cardgen.api.requests import OutputRequest
from cardgen.core.progress import unwatched
from cardgen.game.art import picture_files
from cardgen.game.model import Game
from cardgen.host import bundled
from cardgen.host.interface import HostPath
from cardgen.host.output_folder import Destination, OutputFile, PendingOutput, default_destination
from cardgen.host.output_leftovers import InputFiles
from cardgen.host.output_record import GameVariant
from cardgen.printing.manifest import edition_fields


def destination_for(game: Game, request: OutputRequest, subfolder: str = "") -> Destination:
    """Return the folder that the user named, or else a `subfolder` of the variant's own."""
    if request.folder:
        return Destination(request.folder, True, request.replace)
    default = default_destination(game.host, _variant_of(game), request.replace)
    return default._replace(folder=default.folder / subfolder)


def game_output(
    checked: PreflightResult,
    destination: Destination,
    files: Iterable[OutputFile],
    obsolete: Collection[str] = (),
    superseded: Collection[str] = (),
) -> PendingOutput:
    """Put a game's files together with its variant and the files that they were made from."""
    game, resources = checked.proof.game, checked.proof.resources
    inputs = InputFiles(
        game_folder=game.root,
        art_folder=game.edition.art and game.edition.art.resolve(),
        of_cards={*game.sources, *resources.pictures.paths(), *resources.typesetter.fonts.paths()},
        of_rules=[game.markdown.file.path] if game.markdown and game.markdown.file else [],
        find_pictures=partial(_all_pictures, checked),
    )
    return PendingOutput(destination, files, _variant_of(game), inputs, obsolete, superseded)


def _variant_of(game: Game) -> GameVariant:
    is_bundled, edition = bundled.is_bundled_game(game.root), edition_fields(game)
    return GameVariant(
        game=game.name,
        title=game.title,
        game_file=game.origin.file,
        game_path=None if is_bundled else game.root / game.origin.file,
        is_bundled=is_bundled,
        language=game.language.code.casefold(),
        is_translation=game.language.is_translation,
        theme=edition["theme"] or "",
        art=edition["art"] or "",
        art_path=game.edition.art and game.edition.art.resolve(),
    )


def _all_pictures(checked: PreflightResult) -> set[HostPath]:
    """Find the pictures that a game names at any size, and in its rulesheet too."""
    game = checked.proof.game
    paths = {*checked.proof.resources.pictures.paths(), *picture_files(game)}
    if checked.rulesheet is None and game.markdown:
        # The command has left the rulesheet out. Reading it opens its pictures.
        whole = preflight(game, {}, unwatched, with_rulesheet=True)
        paths.update(whole.proof.resources.pictures.paths())
    return paths
