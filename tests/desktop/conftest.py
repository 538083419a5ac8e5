"""Windows on a real service and store, offscreen. The scheduler is off, so nothing runs unasked."""

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from mnemo.home import Home
from mnemo.server.service import Service
from mnemo.settings import Settings, save_settings
from mnemo_desktop.context import Context
from mnemo_desktop.theme import apply_theme
from mnemo_desktop.translating import apply_language
from mnemo_desktop.windows.main_window import MainWindow


@pytest.fixture
def home(user_home):
    home = Home.from_environment()
    home.create()
    save_settings(home, Settings(port=0, language="en"))
    return home


@pytest.fixture
def service(home):
    service = Service(home, lambda: None)
    service.start()
    service.memory.scheduler.stop()
    yield service
    service.stop()


@pytest.fixture
def memory(service):
    return service.memory


@pytest.fixture
def screen(qtbot):
    """Light and English at the start, and no window left at the end."""
    apply_theme("light")
    apply_language("en")
    yield
    for widget in QApplication.topLevelWidgets():
        widget.hide()
        widget.deleteLater()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)


@pytest.fixture
def context(screen, service):
    context = Context(service)
    yield context
    context.close()


@pytest.fixture
def settle(qtbot, context):
    """Call it to wait until the windows have seen the store as it is and all work is done."""

    def wait():
        context.watcher.look()
        qtbot.waitUntil(lambda: context.workers.idle, timeout=20_000)

    return wait


@pytest.fixture
def window(qtbot, context):
    """The main window, active, with no page open yet: `window.open("search")` returns one."""
    window = MainWindow(context)
    with qtbot.waitActive(window):
        window.show()
        window.activateWindow()
    return window


@pytest.fixture
def press(qtbot, settle):
    """Click a button that the user could click, and wait for the work that it starts."""

    def click(button):
        qtbot.waitUntil(lambda: button.isVisible() and button.isEnabled())
        qtbot.mouseClick(button, Qt.MouseButton.LeftButton)
        settle()

    return click
