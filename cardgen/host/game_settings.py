"""Give each game a folder in the user's settings, for what the studio keeps about it.

That stays out of the game's own folder, which people share, and which may come from a stranger.
"""

from cardgen.core import limits
from cardgen.core.checksums import checksum
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import remove_folder

_FOLDER = "games"


def game_settings_folder(game_file: HostPath) -> HostPath:
    path = str(game_file.parent.resolve() / game_file.name)
    name = checksum(path.encode(errors="backslashreplace"))[:24]
    return game_file.host.settings_folder / _FOLDER / name


def forget_game(game_file: HostPath) -> None:
    remove_folder(game_settings_folder(game_file))


def forget_old_games(host: Host) -> None:
    """Forget the games that were used longest ago, until the rest are within the limits."""
    folders = sorted((host.settings_folder / _FOLDER).children(), key=last_used, reverse=True)
    room = limits.REMEMBERED_BYTES
    for count, folder in enumerate(folders, 1):
        room -= sum(status.size for name in folder.walk() if (status := (folder / name).status()))
        if room < 0 or count > limits.REMEMBERED_GAMES:
            remove_folder(folder)


def last_used(folder: HostPath) -> float:
    """Return when the studio last wrote in a game's settings folder."""
    return max((s.modified for path in folder.children() if (s := path.status())), default=0)
