"""A server of our own that answers as Google Sheets is said to."""

import contextlib
import threading
import time
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from measure import workbook

BOOK = workbook(Notes=[("to do",), ("more",)], Ships=[("Name", "Count"), ("Sloop, ½", 2)])
SIGN_IN = b"<!DOCTYPE html><html><title>Sign in</title></html>"
# Status, type, body, and the length that is claimed.
REPLIES = {
    "shared": (200, "application/octet-stream", BOOK, None),
    "published": (200, "text/csv", "name\nŁódź".encode(), None),
    "signs": (200, "text/csv", b"name,count\n=1+1,\n'=x,\n-1,+2", None),
    "bonus": (200, "application/octet-stream", workbook(A=[("name",), ("+1 Attack",)]), None),
    "private": (200, "text/html; charset=utf-8", SIGN_IN, None),
    "disguised": (200, "text/csv", SIGN_IN, None),
    "refused": (401, "text/html", SIGN_IN, None),
    "gone": (404, "text/html", b"", None),
    "down": (500, "text/html", b"", None),
    "empty": (200, "text/csv", b"", None),
    "text": (200, "text/plain", b"name\nx", None),
    "damaged": (200, "application/octet-stream", BOOK[:300], None),
    "cut": (200, "application/octet-stream", BOOK, len(BOOK) + 9),
    "other": (200, "application/octet-stream", workbook(A=[("price",), (3,)]), None),
    "headings": (200, "application/octet-stream", workbook(A=[("name",)]), None),
}
EXPORT, PUBLISHED = "/export?format=xlsx", "/pub?gid=7&single=true&output=csv"


class Sheets(BaseHTTPRequestHandler):
    def do_GET(self):
        if self.path.endswith((EXPORT, PUBLISHED)):
            self.send_response(307)
            self.send_header("Location", f"/content/{self.path.split('/')[-2]}")
            self.end_headers()
            return
        name = self.path.removeprefix("/content/")
        if name in ("silent", "dropped"):
            return time.sleep(name == "silent")
        status, kind, body, length = REPLIES.get(
            name, REPLIES["shared" if name == "slow" else "gone"]
        )
        self.send_response(status)
        self.send_header("Content-Type", kind)
        self.send_header("Content-Length", str(length or len(body)))
        self.end_headers()
        with contextlib.suppress(ConnectionError):
            for part in (body[at : at + 400] for at in range(0, len(body), 400)):
                self.wfile.write(part)
                time.sleep(0.15 * (name == "slow"))

    def log_message(self, *said):
        pass


@contextlib.contextmanager
def sheet_links(monkeypatch):
    """Serve the replies, and give a function that makes the link to one."""
    monkeypatch.setenv("no_proxy", "127.0.0.1")
    with ThreadingHTTPServer(("127.0.0.1", 0), Sheets) as server:
        threading.Thread(target=server.serve_forever, args=(0.01,), daemon=True).start()
        yield lambda path: f"http://127.0.0.1:{server.server_port}/spreadsheets/u/1/d/{path}"
        server.shutdown()
