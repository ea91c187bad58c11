"""Connections that say nothing must not use up the files that saving a move needs.

uvicorn's own limit refuses requests and leaves their connections open, so they are counted here, through the
interfaces of asyncio and ASGI alone.
"""

import asyncio
from typing import Any, cast

from starlette.types import ASGIApp, Receive, Scope, Send
from uvicorn.protocols.http.h11_impl import H11Protocol

FIRST_REQUEST_S = 10
# Together well under the 256 open files that macOS allows. Those that are not plain are the pages' sockets.
MOST_CONNECTIONS, MOST_PLAIN_CONNECTIONS = 140, 60


class ConnectionLimit:
    """It stands before the app to know who is being answered, and before the protocol to know who is connected."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self._transports: list[asyncio.Transport] = []  # the oldest first
        self._answering: list[tuple[str, int]] = []

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        self._answering.append(client := scope["client"])
        try:
            await self._app(scope, receive, send)
        finally:
            self._answering.remove(client)

    def protocol(self, **arguments: Any) -> asyncio.Protocol:
        return _Counted(H11Protocol(**arguments), self)

    def admit(self, transport: asyncio.Transport) -> None:
        self._transports = [one for one in (*self._transports, transport) if not one.is_closing()]
        plain = [one for one in self._transports if isinstance(one.get_protocol(), _Counted)]
        if len(self._transports) > MOST_CONNECTIONS:
            transport.abort()
        elif len(plain) > MOST_PLAIN_CONNECTIONS:
            min(plain, key=lambda one: one.get_extra_info("peername") in self._answering).abort()


class _Counted(asyncio.Protocol):
    """Passes everything on to the protocol that speaks HTTP. A page's socket takes the transport away from both."""

    def __init__(self, http: asyncio.Protocol, limit: ConnectionLimit) -> None:
        self._http, self._limit = http, limit

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._http.connection_made(transport)
        self._silence = asyncio.get_running_loop().call_later(FIRST_REQUEST_S, transport.close)
        self._limit.admit(cast(asyncio.Transport, transport))

    def data_received(self, data: bytes) -> None:
        self._silence.cancel()
        self._http.data_received(data)

    def connection_lost(self, error: Exception | None) -> None:
        self._silence.cancel()
        self._http.connection_lost(error)

    def pause_writing(self) -> None:
        self._http.pause_writing()

    def resume_writing(self) -> None:
        self._http.resume_writing()
