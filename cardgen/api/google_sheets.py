"""Download a Google spreadsheet."""

import re
from http import HTTPStatus
from typing import NamedTuple
from urllib.parse import SplitResult, urlsplit

from cardgen.core import limits
from cardgen.core.diagnostics import InputError, worded_error, worded_usage_error
from cardgen.host.interface import Host
from cardgen.source.tables.workbook import is_workbook

_HOST = "docs.google.com"
# So that a server of one's own can stand in for Google's.
_THIS_COMPUTER = ("127.0.0.1", "localhost")
_PATH = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/.*)?", re.ASCII)
_TAB = re.compile(r"\bgid=([0-9]+)")
_PRIVATE = worded_error(
    "the sheet is private: the reply is a sign-in page, or a refusal",
    'In Google Sheets, choose Share, and set General access to "Anyone with the link".',
)


class SheetLink(NamedTuple):
    """A shared link gives all its tabs as a workbook, and a published one a tab as CSV."""

    address: str
    is_workbook: bool


def sheet_link(typed: str) -> SheetLink:
    """From a link as it is pasted."""
    url = _split(typed.strip())
    if not (url and (path := _PATH.fullmatch(url.path))):
        example = f"https://{_HOST}/spreadsheets/d/…"
        raise worded_usage_error(
            f'"{typed}" is not a link to a Google sheet. Paste one like {example}'
        )
    start = f"https://{_HOST}" if url.hostname == _HOST else f"{url.scheme}://{url.netloc}"
    if not path["published"]:
        return SheetLink(f"{start}/spreadsheets/d/{path['id']}/export?format=xlsx", True)
    tab = _TAB.search(f"{url.fragment} {url.query}")
    query = f"gid={tab[1]}&single=true&output=csv" if tab else "output=csv"
    return SheetLink(f"{start}/spreadsheets/d/e/{path['id']}/pub?{query}", False)


def _split(typed: str) -> SplitResult | None:
    try:
        url = urlsplit(typed if "://" in typed else f"https://{typed}")
    except ValueError:
        return None
    return (
        url
        if url.scheme in ("http", "https") and url.hostname in (_HOST, *_THIS_COMPUTER)
        else None
    )


def download(host: Host, link: SheetLink, seconds: float) -> bytes:
    status, content_type, data = host.download(link.address, seconds, limits.TABLE_BYTES)
    if status >= HTTPStatus.MULTIPLE_CHOICES:
        raise _refused(status)
    if content_type == "text/html" or re.match(
        rb"(\xef\xbb\xbf)?\s*<(!doctype|html)", data, re.IGNORECASE
    ):
        raise _PRIVATE
    if not data or is_workbook(data) != link.is_workbook:
        raise worded_error("the reply is not a spreadsheet", "Check the link, and try again.")
    return data


def _refused(status: int) -> InputError:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return _PRIVATE
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return worded_error(
            f"there is no sheet at that link (status {status})", "Copy the link again."
        )
    return worded_error(f"the server answered with the error {status}", "Try again in a while.")
