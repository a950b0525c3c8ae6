"""Answer only the page that cardgen served, and let only the one that it opened write."""

import secrets

from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}
_ELSEWHERE = "Use the address that cardgen printed when it started."


class Guard:
    def __init__(self, app: ASGIApp, secret: str) -> None:
        self._app, self._secret = app, secret

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                caching = "no-cache" if "etag" in headers else "no-store"
                headers.update({**_HEADERS, "Cache-Control": caching})
            await send(message)

        refusal = self._refusal(Headers(scope=scope), scope["method"], scope["path"])
        app = JSONResponse({"error": f"{refusal} {_ELSEWHERE}"}, 403) if refusal else self._app
        await app(scope, receive, send_with_headers)

    def _refusal(self, headers: Headers, method: str, path: str) -> str:
        # Another site can point its own name at this machine, but cannot send one of these.
        host = headers.get("host", "").lower()
        if host.split(":")[0] not in ("127.0.0.1", "localhost"):
            return "This server answers only this computer."
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and path != "/":
            return "This server answers only its own page."
        if method in ("GET", "HEAD"):
            return ""
        if headers.get("origin") != f"http://{host}":
            return "Only the studio's own page may make changes."
        given = headers.get("x-cardgen-secret", "").encode()
        is_known = secrets.compare_digest(given, self._secret.encode())
        return "" if is_known else "This page has no key to make changes with."
