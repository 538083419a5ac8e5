"""Calling the running app, and telling one that is busy from one that has fallen silent.

It speaks just the HTTP that our endpoint does: loading `http.client` would take half of a
bridge's start, and parsing headers with it half of each call.
"""

import re
import socket
import time
from collections.abc import Mapping
from contextlib import ExitStack, suppress
from urllib.parse import urlsplit

from mnemo.discovery import Address

APP_WAIT_S = 120
PING_AFTER_S = 2.0
PING_WAIT_S = 4.0
JSON_HEADERS = {"content-type": "application/json", "accept": "application/json, text/event-stream"}
_PING = b'{"jsonrpc": "2.0", "id": 0, "method": "ping"}'
_HEAD = re.compile(rb"(?is)HTTP/1\.[01] (\d+).*?\r\ncontent-length: *(\d+).*?\r\n\r\n")


class AppLink:
    """Connections to the app, kept open between calls. Any thread may use it."""

    def __init__(self, wait_s: float = APP_WAIT_S) -> None:
        self._wait_s = wait_s
        self._idle: list[tuple[Address, socket.socket]] = []

    def ask(self, app: Address, body: bytes, sent: Mapping[str, str]) -> bytes | None:
        """None when the app has gone, is going, or answers neither this nor a ping."""
        deadline = time.monotonic() + self._wait_s
        url = urlsplit(app.url)
        fields = {"host": url.netloc, "authorization": f"Bearer {app.token}", **sent}
        head = "".join(f"{name}: {value}\r\n" for name, value in fields.items())
        request = f"POST {url.path} HTTP/1.1\r\n{head}content-length: {len(body)}\r\n\r\n"
        kept = self._kept(app)
        try:
            with ExitStack() as closer:
                connection = closer.enter_context(kept or socket.socket())
                connection.settimeout(min(PING_AFTER_S + PING_WAIT_S, self._wait_s))
                if not kept:
                    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
                    # As bytes, the host needs no codec to be loaded.
                    connection.connect(((url.hostname or "").encode(), url.port))
                connection.sendall(request.encode() + body)
                status, reply = self._response(app, connection, deadline)
                if status == 401 or status >= 500:
                    return None
                closer.pop_all()
        except TimeoutError:
            return None
        except (OSError, ValueError, TypeError):
            return self.ask(app, body, sent) if kept else None  # The app closes idle connections.
        self._idle.append((app, connection))
        return reply

    def close(self) -> None:
        self._kept(None)

    def _kept(self, app: Address | None) -> socket.socket | None:
        with suppress(IndexError):
            while True:
                peer, connection = self._idle.pop()
                if peer == app:
                    return connection
                connection.close()
        return None

    def _response(
        self, app: Address, connection: socket.socket, deadline: float
    ) -> tuple[int, bytes]:
        received, head = bytearray(), None
        while not head or len(received) < head.end() + int(head[2]):
            if (left := deadline - time.monotonic()) <= 0:
                raise TimeoutError
            connection.settimeout(min(PING_AFTER_S, left))
            try:
                if not (more := connection.recv(1 << 16)):
                    raise ConnectionResetError
            except TimeoutError:
                if deadline - time.monotonic() > PING_WAIT_S and not answers(app):
                    raise
                continue
            received += more
            head = head or _HEAD.match(bytes(received))
        return int(head[1]), bytes(received[head.end() :])


def answers(app: Address) -> bool:
    """The endpoint answers a ping however long its tools take, unless the app is frozen."""
    link = AppLink(PING_WAIT_S)
    reply = link.ask(app, _PING, JSON_HEADERS)
    link.close()
    return b'"result"' in (reply or b"")
