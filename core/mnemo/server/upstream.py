"""Choosing who answers a bridge: the app whenever it does, else a child process."""

import threading
from collections.abc import Mapping
from typing import TYPE_CHECKING

from mnemo.discovery import Address, running_endpoint
from mnemo.home import Home
from mnemo.server.link import AppLink, answers

if TYPE_CHECKING:
    from mnemo.server.fallback import Fallback

LOOK_EVERY_S = 1.0


class Upstream:
    """A call may reach both. Its request id makes the store apply it once."""

    def __init__(self, home: Home) -> None:
        self._home = home
        self._link = AppLink()
        self._switching = threading.Lock()
        self._fallback: Fallback | None = None
        self._silent = False
        """The app has left a call unanswered: while the child runs, no other waits for it."""
        self._closed = threading.Event()

    def ask(self, body: bytes, sent: Mapping[str, str]) -> bytes:
        if not (app := self._app()):
            self._silent = False
        elif not (self._silent and self._fallback and not self._fallback.ended):
            if (reply := self._link.ask(app, body, sent)) is not None:
                return reply
            self._silent = self._app() == app
        from mnemo.server.fallback import EndedError

        try:
            return self._child().ask(body, sent)
        except EndedError:
            return self._child().ask(body, sent)

    def close(self) -> None:
        self._closed.set()
        self._link.close()
        if self._fallback:
            self._fallback.close()

    def _app(self) -> Address | None:
        """An outdated one would refuse every write."""
        app = running_endpoint(self._home)
        return None if app and app.outdated else app

    def _child(self) -> "Fallback":
        from mnemo.server.fallback import Fallback

        with self._switching:
            if not self._fallback or self._fallback.ended:
                self._fallback = Fallback()
                threading.Thread(target=self._await_app, args=[self._fallback], daemon=True).start()
            return self._fallback

    def _await_app(self, fallback: "Fallback") -> None:
        """End the child when the app is back, though the assistant may make no call for hours."""
        while not fallback.ended and not self._closed.wait(LOOK_EVERY_S):
            if (app := self._app()) and answers(app):
                break
        self._silent = False
        fallback.close()
