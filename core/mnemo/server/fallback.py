"""The child process that answers a bridge while the app does not.

Python cannot unload a model or a library, so only a process that ends gives its memory back. The
child runs `embedded.py`, and ends when its input does, so it cannot outlive the bridge.
"""

import json
import subprocess
import sys
import threading
from collections.abc import Mapping
from concurrent.futures import Future
from contextlib import suppress
from itertools import count

from mnemo.server.headers import FALLBACK_ARGUMENT

END_WAIT_S = 10


class EndedError(Exception):
    """The child ended before it answered."""


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, FALLBACK_ARGUMENT]
    # -P: the working folder is the user's project, and nothing may be imported from there.
    return [sys.executable, "-P", "-m", "mnemo.server.embedded"]


class Fallback:
    """One child. A line to it is `[number, headers, body]`, and one from it `[number, body]`."""

    def __init__(self) -> None:
        self._process = subprocess.Popen(
            _command(),
            stdin=subprocess.PIPE,
            stdout=subprocess.PIPE,
            creationflags=getattr(subprocess, "CREATE_NO_WINDOW", 0),
        )
        self.ended = False
        self._numbers = count()
        self._writing = threading.Lock()
        self._waiting: dict[int, Future[bytes]] = {}
        threading.Thread(target=self._read, daemon=True).start()

    def ask(self, body: bytes, sent: Mapping[str, str]) -> bytes:
        assert self._process.stdin
        number = next(self._numbers)
        reply: Future[bytes] = Future()
        line = json.dumps([number, sent, body.decode()]).encode() + b"\n"
        with self._writing, suppress(OSError):  # Its end is for `_read` to report.
            if self.ended:
                raise EndedError("its own server has ended")
            self._waiting[number] = reply
            self._process.stdin.write(line)
            self._process.stdin.flush()
        return reply.result()

    def close(self) -> None:
        """It first answers what it has been asked."""
        assert self._process.stdin
        with self._writing, suppress(OSError):
            self.ended = True
            self._process.stdin.close()
        for reply in list(self._waiting.values()):
            reply.exception()
        try:
            self._process.wait(END_WAIT_S)
        except subprocess.TimeoutExpired:
            self._process.kill()
            self._process.wait()

    def _read(self) -> None:
        assert self._process.stdout
        with self._process.stdout as lines, suppress(ValueError):  # A kill can cut a line short.
            for number, body in map(json.loads, lines):
                self._waiting.pop(number).set_result(body.encode())
        with self._writing:
            self.ended = True
        while self._waiting:
            self._waiting.popitem()[1].set_exception(EndedError("its own server has ended"))
