"""Download an address. This is the only code that reaches the network."""

import ssl
import time
from http.client import HTTPException, HTTPResponse
from urllib.error import HTTPError, URLError
from urllib.request import urlopen

from cardgen.core import limits
from cardgen.core.diagnostics import InputError
from cardgen.host.interface import HttpReply


def download(address: str, seconds: float, most_bytes: int) -> HttpReply:
    deadline = time.monotonic() + seconds
    try:
        with urlopen(address, timeout=seconds) as reply:
            data = _whole_body(reply, deadline, most_bytes)
            return HttpReply(reply.status, reply.headers.get_content_type(), data)
    except HTTPError as error:
        return HttpReply(error.code, "", b"")
    except (OSError, HTTPException, ValueError) as error:
        reason = error.reason if isinstance(error, URLError) else error
        if isinstance(reason, ssl.SSLCertVerificationError):
            raise InputError("certificate-unverified", reason=reason.verify_message) from None
        if isinstance(reason, TimeoutError):
            raise InputError("download-timed-out", seconds=seconds) from None
        raise InputError("download-failed", reason=str(reason)) from None


def _whole_body(reply: HTTPResponse, deadline: float, most_bytes: int) -> bytes:
    data = bytearray()
    while part := reply.read1(limits.MEGABYTE):
        data += part
        if time.monotonic() > deadline:
            raise TimeoutError
        if len(data) > most_bytes:
            raise InputError("download-too-large", megabytes=most_bytes // limits.MEGABYTE)
    if reply.length:
        raise InputError("download-cut-short")
    return bytes(data)
