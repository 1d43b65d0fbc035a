"""`X-Forwarded-*` headers count only when they come from a proxy that the settings name."""

from typing import Any

from uvicorn.middleware.proxy_headers import ProxyHeadersMiddleware


class TrustedProxies(ProxyHeadersMiddleware):
    """uvicorn corrects the client and the scheme; this also corrects the host."""

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if (client := scope.get("client")) and client[0] in self.trusted_hosts:
            forwarded = dict(scope["headers"]).get(b"x-forwarded-host", b"").partition(b",")[0].strip()
            if forwarded:
                others = [header for header in scope["headers"] if header[0] != b"host"]
                scope["headers"] = [(b"host", forwarded), *others]
        await super().__call__(scope, receive, send)
