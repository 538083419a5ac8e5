"""The bridge's own server, for when no app is running: the same ASGI app, called with no socket."""

import threading
from collections.abc import Mapping
from contextlib import ExitStack
from functools import partial

import httpx2
from anyio.from_thread import start_blocking_portal

from mnemo.home import Home
from mnemo.memory import Memory
from mnemo.server.protocol import mcp_app


class Embedded:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._opening = threading.Lock()
        self._memory: Memory | None = None
        self._running = ExitStack()
        app = mcp_app(self._open)
        self._portal = self._running.enter_context(start_blocking_portal())
        lifespan = app.router.lifespan_context(app)
        self._running.enter_context(self._portal.wrap_async_context_manager(lifespan))
        self._client = httpx2.AsyncClient(transport=httpx2.ASGITransport(app), trust_env=False)

    def _open(self) -> Memory:
        """A store that fails to open is tried again at the next request."""
        with self._opening:
            if not self._memory:
                self._memory = Memory(self._home.path)
                self._memory.start_jobs()
            return self._memory

    def post(self, body: bytes, headers: Mapping[str, str]) -> bytes:
        url = "http://127.0.0.1:1/mcp"  # Never dialled; it passes the check of the Host header.
        return self._portal.call(
            partial(self._client.post, url, content=body, headers=headers)
        ).content

    def close(self) -> None:
        self._running.close()
        with self._opening:
            if self._memory:
                self._memory.close()
