"""Noticing that the user is at work in a window, so that background jobs give way.

They share the interpreter with the windows: beside the conflict sweep, drawing a list takes several
times as long.
"""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject
from PySide6.QtGui import QGuiApplication, QWindow

INPUT = (QEvent.Type.KeyPress, QEvent.Type.InputMethod, QEvent.Type.MouseMove, QEvent.Type.Wheel)


class Attention(QObject):
    """It filters whole windows; on the application, it would be called for each widget's events."""

    def __init__(self, parent: QObject, give_way: Callable[[], object]) -> None:
        super().__init__(parent)
        self._give_way = give_way
        qt = QGuiApplication.instance()
        assert isinstance(qt, QGuiApplication)
        qt.focusWindowChanged.connect(self._watch)

    def _watch(self, window: QWindow | None) -> None:
        if window:
            window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() in INPUT:
            self._give_way()
        return False
