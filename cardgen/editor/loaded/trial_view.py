"""Load a game as it would be with some files changed, while none is written."""

from collections.abc import Mapping

from cardgen.api.requests import GameRequest
from cardgen.editor.loaded.loaded_game import GameLoadRequest, LoadedGameView, ViewOptions
from cardgen.editor.loaded.row_keys import Revision
from cardgen.host.confined_files import visible_files
from cardgen.host.interface import HostPath
from cardgen.host.preview_host import PreviewHost


def trial_view(
    view: LoadedGameView, contents: Mapping[HostPath, bytes | None], options: ViewOptions
) -> LoadedGameView:
    """Return the game with these `contents`, in which None stands for no file."""
    root = view.game.root.resolve()
    paths = {path.as_posix(): (root / path).resolve() for path in visible_files(root)}
    # A link that leads out of the folder must stay as unreadable as it is in the game.
    files: dict[str, bytes | HostPath | None] = {
        name: path for name, path in paths.items() if path.pure.is_relative_to(root.pure)
    }
    files |= {path.pure.relative_to(root.pure).as_posix(): data for path, data in contents.items()}
    host = PreviewHost(root.host, {name: each for name, each in files.items() if each is not None})
    source = GameLoadRequest.of(GameRequest(host, host.folder / view.source.file.name))
    return LoadedGameView(source, options, None, Revision())
