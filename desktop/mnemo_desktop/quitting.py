"""The ways in which the system asks a program to end: ⌘Q, the Dock, a logout."""

from collections.abc import Callable

from PySide6.QtCore import QEvent
from PySide6.QtGui import QSessionManager
from PySide6.QtWidgets import QApplication


class Application(QApplication):
    def __init__(self, arguments: list[str]) -> None:
        self.may_quit: Callable[[], bool] = lambda: True
        """It may ask the user about unsaved text, and then says no for now."""
        super().__init__(arguments)
        self.commitDataRequest.connect(self._session_ending)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Quit and not self.may_quit():
            event.ignore()
            return True
        return super().event(event)

    def _session_ending(self, manager: QSessionManager) -> None:
        if manager.allowsInteraction():
            if self.may_quit():
                manager.release()
            else:
                manager.cancel()
