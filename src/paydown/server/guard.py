"""Keeps other web sites out. Any page in the user's browser can send requests to loopback."""

import secrets

from starlette.datastructures import Headers
from starlette.responses import PlainTextResponse
from starlette.types import ASGIApp, Receive, Scope, Send


class Guard:
    def __init__(self, app: ASGIApp, port: int, token: str) -> None:
        self._app, self._token = app, token.encode()
        self._hosts = {f"127.0.0.1:{port}", f"localhost:{port}"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        refusal = self._refusal(scope["method"], Headers(scope=scope)) if scope["type"] == "http" else None
        await (PlainTextResponse(refusal, 403) if refusal else self._app)(scope, receive, send)

    def _refusal(self, method: str, headers: Headers) -> str | None:
        host = headers.get("host")
        if host not in self._hosts:  # a site can point its own name at 127.0.0.1
            return "Unknown host name."
        own_origin = headers.get("origin", f"http://{host}") == f"http://{host}"
        if not own_origin or headers.get("sec-fetch-site", "none") not in ("none", "same-origin"):
            return "Requests from other origins are refused."
        if method not in ("GET", "HEAD") and not secrets.compare_digest(
            headers.get("x-paydown-token", "").encode(), self._token
        ):
            return "This page is from an earlier run of the server. Reload it."
        return None
