"""All the icons that a user has, for any game."""

from collections.abc import Collection, Hashable, Mapping
from dataclasses import replace
from functools import cache
from typing import NamedTuple

from cardgen.core.diagnostics import InputError, UsageError
from cardgen.core.file_names import folded_name, numbered_names, portable_name, slug
from cardgen.core.messages import Message
from cardgen.host.interface import Host, HostPath
from cardgen.host.safe_write import write_files
from cardgen.icons import finding, suggesting
from cardgen.icons.iconify import iconify_file, read_iconify_pack
from cardgen.icons.index import PackIndex
from cardgen.icons.model import BUILT_IN, Icon, Pack
from cardgen.icons.noto import noto_pack
from cardgen.icons.pack_draft import PackDraft
from cardgen.icons.pack_sources import PackSource, source_at, source_of
from cardgen.icons.stored_packs import as_stored, pack_file, pack_files, read_stored
from cardgen.icons.svg_packs import read_svg_pack, svg_files


class GameIcon(NamedTuple):
    """An icon as a game keeps it: a file at `path`, and the `entry` for [art] that shows it."""

    path: str
    data: bytes
    entry: dict[str, str]


class AddedPack(NamedTuple):
    """`skipped` says why each icon that could not be used was left out."""

    pack: Pack
    skipped: tuple[Message, ...]
    replaced: bool

    def messages(self) -> list[Message]:
        """Say what was added, what was left out, and whether a credit is wanting."""
        pack, skipped = self.pack, self.skipped
        said = [Message("icon-pack-added", name=pack.name, count=pack.count, again=self.replaced)]
        if skipped:
            said.append(Message("icons-skipped", count=len(skipped), causes=skipped[:3]))
        if not (pack.licence or pack.given_credit):
            said.append(Message("icon-pack-without-licence", name=pack.name))
        return said


class IconLibrary:
    """The added packs, and then the built-in one. Keep it: it reads only packs that change."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._read: dict[tuple[str, Hashable], PackIndex | Message] = {}

    def packs(self) -> list[Pack]:
        return [index.pack for index in self._indexes()]

    def problems(self) -> list[Message]:
        """Say which stored packs cannot be read. Each message has the pack's `name`."""
        return [each for each in self._stored() if isinstance(each, Message)]

    def search(self, query: str, pack: str | None = None) -> list[Icon]:
        """Return every match, the best first. All icons match an empty query."""
        return finding.search([self._index(pack)] if pack else self._indexes(), query)

    def named(self, cell: str) -> Icon | None:
        """Find the icon that a cell names, in any spelling: "lorc/anvil", "GiAnvil" or an emoji."""
        return finding.named(self._indexes(), cell)

    def suggest(self, text: str) -> Icon | None:
        """Choose an icon for a card's name or a column's heading, if one surely fits."""
        return suggesting.suggest(self._indexes(), text)

    def icon(self, icon_id: str) -> Icon:
        return self._find(icon_id)[1]

    def svg(self, icon_id: str) -> bytes:
        """Return plain shapes, with no script or link. One colour is always `currentColor`."""
        pack, icon = self._find(icon_id)
        return pack.read_svg(icon)

    def credit(self, icon_id: str) -> str:
        pack, icon = self._find(icon_id)
        return pack.credit_of(icon.author or pack.author)

    def for_game(self, icon_id: str, taken: Collection[str] = ()) -> GameIcon:
        """Give an icon's file and [art] entry. Its path is none of those that are `taken`."""
        folded = set(map(folded_name, taken))
        stems = numbered_names(slug(self.icon(icon_id).name))
        paths = (f"art/{portable_name(f'{stem}.svg')}" for stem in stems)
        path = next(path for path in paths if folded_name(path) not in folded)
        credit = self.credit(icon_id)
        entry = {"src": path, "credit": credit} if credit else {"src": path}
        return GameIcon(path, self.svg(icon_id), entry)

    def add_pack(
        self, source: HostPath | Mapping[str, bytes], name: str = "", credit: str = ""
    ) -> AddedPack:
        """Add a ZIP, a folder or an Iconify file, by its path or as uploads by theirs.

        It replaces a pack of the same name. An InputError says why it cannot be used.
        """
        files = source_at(source) if isinstance(source, HostPath) else source_of(source)
        draft = _draft(files)
        name = portable_name(slug(name or draft.name) or "icons")
        name = f"{name}-2" if name == BUILT_IN else name
        pack, skipped = draft.cleaned(name)
        if not pack.icons:
            raise InputError("icon-pack-empty", name=files.name, causes=skipped[:1])
        earlier = (each.given_credit for each in self.packs() if each.name == name)
        pack = replace(pack, given_credit=" ".join(credit.split()) or next(earlier, ""))
        replaced = pack_file(self._host, name).exists()
        self._store(pack)
        return AddedPack(pack, tuple(skipped), replaced)

    def set_credit(self, name: str, credit: str) -> None:
        """Give a pack a credit in place of its own, for the icons that are chosen from now on."""
        pack = self._index(name).pack
        if pack.is_built_in:
            raise UsageError("icon-pack-built-in", name=BUILT_IN)
        self._store(replace(pack, given_credit=" ".join(credit.split())))

    def remove_pack(self, name: str) -> None:
        """Games keep their copies of its icons."""
        stored = {file.stem: file for file in pack_files(self._host)}
        if slug(name) == BUILT_IN:
            raise UsageError("icon-pack-built-in", name=BUILT_IN)
        if not (file := stored.get(name) or stored.get(slug(name))):
            raise UsageError("icon-pack-unknown", name=name, known=list(stored))
        write_files([(file, None)])

    def _store(self, pack: Pack) -> None:
        write_files([(pack_file(self._host, pack.name), as_stored(pack))])

    def _find(self, icon_id: str) -> tuple[Pack, Icon]:
        pack, _, key = icon_id.partition(":")
        for index in self._indexes():
            if index.pack.name == pack and key in index.by_key:
                return index.pack, index.by_key[key]
        raise UsageError("icon-not-in-packs", id=icon_id)

    def _index(self, name: str) -> PackIndex:
        indexes = {index.pack.name: index for index in self._indexes()}
        if not (index := indexes.get(name) or indexes.get(slug(name))):
            raise UsageError("icon-pack-unknown", name=name, known=list(indexes))
        return index

    def _indexes(self) -> list[PackIndex]:
        return [*(each for each in self._stored() if isinstance(each, PackIndex)), _built_in()]

    def _stored(self) -> list[PackIndex | Message]:
        files = {(f.name, s.stamp): f for f in pack_files(self._host) if (s := f.status())}
        self._read = {key: self._read.get(key) or _opened(file) for key, file in files.items()}
        return list(self._read.values())


def _draft(source: PackSource) -> PackDraft:
    if svg_files(source):
        return read_svg_pack(source)
    if file := iconify_file(source):
        return read_iconify_pack(source, file)
    raise InputError("icon-pack-empty", name=source.name, causes=())


def _opened(file: HostPath) -> PackIndex | Message:
    try:
        return PackIndex(read_stored(file))
    except InputError as error:
        return error.message


@cache
def _built_in() -> PackIndex:
    return PackIndex(noto_pack())
