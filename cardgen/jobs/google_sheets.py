"""Download a Google spreadsheet. This is the only code that reaches the network."""

import re
import ssl
import time
from http import HTTPStatus
from http.client import HTTPException, HTTPResponse
from typing import NamedTuple
from urllib.error import HTTPError, URLError
from urllib.parse import SplitResult, urlsplit
from urllib.request import urlopen

from cardgen import limits
from cardgen.problems import Fault, UsageError
from cardgen.source.tables.workbook import is_workbook

_HOST = "docs.google.com"
# So that a server of one's own can stand in for Google's.
_THIS_COMPUTER = ("127.0.0.1", "localhost")
_PATH = re.compile(r"/spreadsheets(?:/u/\d+)?/d/(?P<published>e/)?(?P<id>[\w-]+)(?:/.*)?", re.ASCII)
_TAB = re.compile(r"\bgid=([0-9]+)")
_AGAIN = "Check your connection, and try again."
_CERTIFICATES = (
    'On a Mac with Python from python.org, run "Install Certificates.command" in its folder under '
    "Applications. Otherwise check the computer's date, or set SSL_CERT_FILE to the certificate "
    "of a proxy that your network uses."
)
_PRIVATE = Fault(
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
        raise UsageError(f'"{typed}" is not a link to a Google sheet. Paste one like {example}')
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


def download(link: SheetLink, seconds: float) -> bytes:
    too_slow = Fault(f"the download timed out after {seconds:g} s", f"{_AGAIN} Or raise --timeout.")
    deadline = time.monotonic() + seconds
    try:
        with urlopen(link.address, timeout=seconds) as reply:
            if reply.headers.get_content_type() == "text/html":
                raise _PRIVATE
            data = _whole(reply, deadline)
    except HTTPError as error:
        raise _refused(error.code) from None
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        if isinstance(reason, ssl.SSLCertVerificationError):
            cause = f"the server's certificate cannot be verified ({reason.verify_message})"
            raise Fault(cause, _CERTIFICATES) from None
        failed = Fault(f"the sheet cannot be downloaded ({reason})", _AGAIN)
        raise too_slow if isinstance(reason, TimeoutError) else failed from None
    if re.match(rb"(\xef\xbb\xbf)?\s*<(!doctype|html)", data, re.IGNORECASE):
        raise _PRIVATE
    if not data or is_workbook(data) != link.is_workbook:
        raise Fault("the reply is not a spreadsheet", "Check the link, and try again.")
    return data


def _whole(reply: HTTPResponse, deadline: float) -> bytes:
    data = bytearray()
    while part := reply.read1(limits.MEGABYTE):
        data += part
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(data) > limits.TABLE_BYTES:
            most = limits.TABLE_BYTES // limits.MEGABYTE
            raise Fault(f"the sheet is over the {most} MB limit", "Take its pictures out.")
    if reply.length:
        raise Fault("the download was cut short", _AGAIN)
    return bytes(data)


def _refused(status: int) -> Fault:
    if status in (HTTPStatus.UNAUTHORIZED, HTTPStatus.FORBIDDEN):
        return _PRIVATE
    if status in (HTTPStatus.NOT_FOUND, HTTPStatus.GONE):
        return Fault(f"there is no sheet at that link (status {status})", "Copy the link again.")
    return Fault(f"the server answered with the error {status}", "Try again in a while.")
