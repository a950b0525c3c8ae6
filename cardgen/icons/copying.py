"""Copy an icon into a game on the disk, for those who work without the studio."""

from cardgen.core.diagnostics import UsageError
from cardgen.core.file_names import numbered_names, slug
from cardgen.game.art import art_name
from cardgen.game.game_files import find_game_file, read_game_file
from cardgen.host import bundled
from cardgen.host.confined_files import find
from cardgen.host.interface import Host
from cardgen.host.safe_write import refuse_links_out_of, write_files
from cardgen.icons.library import IconLibrary
from cardgen.source.writing.toml_edits import Set, edited_toml


def copy_into_game(host: Host, cell: str, game: str) -> tuple[str, str]:
    """Return the icon's name in [art], and its path. Nothing of the game's is replaced."""
    library, game_file = IconLibrary(host), find_game_file(host, game)
    if bundled.is_bundled_game(game_file):
        raise UsageError("icon-into-bundled", game=game)
    if not (icon := library.named(cell)):
        alike = [each.id for each in library.search(cell)[:5]]
        raise UsageError("icon-name-unknown", name=cell, alike=alike)
    root, (spec, _, _) = game_file.parent, read_game_file(game_file)
    refuse_links_out_of(root, [root / "art"])
    copy = library.for_game(icon.id, [f"art/{file.name}" for file in (root / "art").children()])
    taken = set(map(art_name, spec.art))
    name = next(name for name in numbered_names(slug(icon.name)) if name not in taken)
    settings = find(root, game_file.name).path
    edited = edited_toml(settings.read_bytes(), game_file.name, [Set(("art", name), copy.entry)])
    write_files([(root / copy.path, copy.data), (settings, edited)])
    return name, copy.path
