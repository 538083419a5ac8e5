"""How a second launch asks the first for its window: by connecting to a local socket."""

import ctypes
import hashlib
import logging
import os
import sys
import time

from PySide6.QtCore import QObject, Signal
from PySide6.QtNetwork import QLocalServer, QLocalSocket

from mnemo.discovery import app_is_running, running_endpoint
from mnemo.home import Home

LONGEST_SOCKET_PATH = 100
PATIENCE_S = 5
ANY_PROCESS = -1
log = logging.getLogger(__name__)


def _address(home: Home) -> str:
    path = os.fsencode(home.path.resolve() / "app.sock")
    if os.name == "posix" and len(path) <= LONGEST_SOCKET_PATH:
        return os.fsdecode(path)
    return f"mnemo-{hashlib.sha256(path).hexdigest()[:16]}"


def raise_running_app(home: Home) -> bool:
    """Whether a tray app answered. `mnemo serve` holds the lock too, but does not listen here."""
    if sys.platform == "win32":  # Only the process that the user just started may take the focus.
        ctypes.windll.user32.AllowSetForegroundWindow(ANY_PROCESS)
    deadline = time.monotonic() + PATIENCE_S
    while app_is_running(home) and time.monotonic() < deadline:
        started = running_endpoint(home)  # A tray app listens here before its endpoint.
        caller = QLocalSocket()
        caller.connectToServer(_address(home))
        if caller.waitForConnected(1_000):
            caller.waitForDisconnected(1_000)
            return True
        if started:
            break
        time.sleep(0.05)
    return False


class LaunchListener(QObject):
    launched = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._server = QLocalServer(self)
        self._server.setSocketOptions(QLocalServer.SocketOption.UserAccessOption)
        self._server.newConnection.connect(self._answer)

    def listen(self, home: Home) -> None:
        """For the holder of the app's lock, who knows that any socket there is left by a crash."""
        QLocalServer.removeServer(_address(home))
        if not self._server.listen(_address(home)):
            log.warning("A second launch cannot reach this one: %s", self._server.errorString())

    def close(self) -> None:
        self._server.close()

    def _answer(self) -> None:
        while caller := self._server.nextPendingConnection():
            caller.close()
            caller.deleteLater()
        self.launched.emit()
