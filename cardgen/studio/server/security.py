"""Answer only the page that cardgen served, and let only the one that it opened write."""

import secrets

from starlette import types as asgi
from starlette.datastructures import Headers, MutableHeaders
from starlette.responses import JSONResponse

from cardgen.core.diagnostics import UsageError
from cardgen.core.messages import Audience
from cardgen.editor.views.diagnostics import describe_error

_SECURITY_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; img-src 'self' blob:; base-uri 'none'; frame-ancestors 'none'"
    ),
    "Cross-Origin-Resource-Policy": "same-origin",
    "X-Content-Type-Options": "nosniff",
}


class SecurityMiddleware:
    """Middleware that refuses foreign requests, and adds security headers to every response."""

    def __init__(self, app: asgi.ASGIApp, secret: str, audience: Audience) -> None:
        self._app, self._secret, self._audience = app, secret, audience

    async def __call__(self, scope: asgi.Scope, receive: asgi.Receive, send: asgi.Send) -> None:
        async def send_with_headers(message: asgi.Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                caching = "no-cache" if "etag" in headers else "no-store"
                headers.update({**_SECURITY_HEADERS, "Cache-Control": caching})
            await send(message)

        error = self._reason_to_refuse(Headers(scope=scope), scope["method"], scope["path"])
        app = JSONResponse(describe_error(error, self._audience), 403) if error else self._app
        await app(scope, receive, send_with_headers)

    def _reason_to_refuse(self, headers: Headers, method: str, path: str) -> UsageError | None:
        # Another site can point its own name at this machine, but cannot send one of these.
        host = headers.get("host", "").lower()
        if host.split(":")[0] not in ("127.0.0.1", "localhost"):
            return UsageError("request-from-other-computer")
        if headers.get("sec-fetch-site", "none") not in ("none", "same-origin") and path != "/":
            return UsageError("request-from-other-site")
        if method in ("GET", "HEAD"):
            return None
        if headers.get("origin") != f"http://{host}":
            return UsageError("request-from-other-origin")
        given = headers.get("x-cardgen-secret", "").encode()
        if not secrets.compare_digest(given, self._secret.encode()):
            return UsageError("request-without-secret")
        return None
