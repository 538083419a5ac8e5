"""Listening on loopback, behind a token."""

import asyncio
import hmac
import socket
import sys
import threading
import time
from concurrent.futures import Future

import uvicorn
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Receive, Scope, Send

from mnemo.errors import MnemoError
from mnemo.server.asgi import with_batches

LOOPBACK = "127.0.0.1"


def listen(port: int) -> socket.socket:
    # Without IPPROTO_TCP asyncio leaves Nagle's algorithm on, and each call takes 40 ms more.
    listener = socket.socket(socket.AF_INET, socket.SOCK_STREAM, socket.IPPROTO_TCP)
    try:
        if sys.platform == "win32":
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_EXCLUSIVEADDRUSE, 1)
        else:
            listener.setsockopt(socket.SOL_SOCKET, socket.SO_REUSEADDR, 1)
        listener.bind((LOOPBACK, port))
        listener.listen()
    except OSError:
        listener.close()
        raise
    return listener


class _Server(uvicorn.Server):
    """It sleeps until it is told to stop; uvicorn's own loop wakes ten times a second to ask."""

    def __init__(self, config: uvicorn.Config) -> None:
        super().__init__(config)
        self.stopping: Future[None] = Future()

    async def main_loop(self) -> None:
        await asyncio.wrap_future(self.stopping)


class Endpoint:
    def __init__(self, app: ASGIApp, listener: socket.socket, token: str) -> None:
        self.token = token
        self.url = f"http://{LOOPBACK}:{listener.getsockname()[1]}/mcp"
        self._app = with_batches(app)
        config = uvicorn.Config(
            self._guarded,
            interface="asgi3",
            loop="asyncio",
            http="httptools",
            ws="none",
            log_config=None,  # The default fails in a windowed program, which has no stdout.
            access_log=False,
            proxy_headers=False,
            timeout_graceful_shutdown=2,
        )
        self._server = _Server(config)
        self._thread = threading.Thread(
            target=self._server.run, args=([listener],), name="endpoint", daemon=True
        )

    def start(self) -> None:
        self._thread.start()
        while not self._server.started:
            if not self._thread.is_alive():
                raise MnemoError("The endpoint did not start; the log says why")
            time.sleep(0.005)

    def stop(self) -> None:
        if not self._server.stopping.done():
            self._server.stopping.set_result(None)
        self._thread.join()

    async def _guarded(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] == "http":
            scheme, _, token = dict(scope["headers"]).get(b"authorization", b"").partition(b" ")
            if scheme.lower() != b"bearer" or not hmac.compare_digest(token, self.token.encode()):
                refusal = {"error": "Missing or wrong token; Mnemo's endpoint.json has it"}
                await JSONResponse(refusal, 401, {"WWW-Authenticate": "Bearer"})(
                    scope, receive, send
                )
                return
        await self._app(scope, receive, send)
